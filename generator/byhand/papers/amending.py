"""New wording and marks for papers that are already printed. Every number stays."""

from collections.abc import Callable, Container, Iterator, Mapping
from functools import partial
from pathlib import Path

import msgspec
from msgspec import structs

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.authoring.choices import with_options
from byhand.authoring.conventions import rules
from byhand.authoring.finishing import solved
from byhand.authoring.own.scope import scope_of
from byhand.authoring.own.solving import type_for
from byhand.errors import InputError, quoted, within
from byhand.maths.exact import leaves
from byhand.papers.formula_sheet import formula_sections, formula_sheet
from byhand.papers.make_up import stored_questions
from byhand.papers.questions import worded
from byhand.papers.quiz import Quiz, Slot, entries_for, named_questions, with_bank_pictures
from byhand.papers.quiz_rules import set_out, with_quiz_rules
from byhand.reading.quiz_values import S
from byhand.record.on_disk import held, packed
from byhand.record.problem import Problem
from byhand.record.question import Question, SharedData
from byhand.record.run import Paper, Record, Settings, distinct_papers

_FIXED = ("kind", "level", "choices", "shape", "given")
_OPTIONS = ("title", "date", "layout", "duplex", "answer_sheet", "large_print", "extra_time")
_REMEDY = "That would need new numbers: change it back, or make a new run with `byhand sheet`."
_PAPERS_A_CORE = 12


def _boxes(question: Question) -> list[object]:
    """What a student has filled in for a one-off."""
    parts = question.one_off.parts if question.one_off else ()
    return [(part.id, type_for(part), len(part.options)) for part in parts]


def _printed_variables(question: Question) -> object:
    """All that decides which numbers an own question prints."""
    if not (own := question.one_off):
        return None
    scope = scope_of(own)
    printed = {name for node in scope.printed for name in scope.needed_by(node)}
    formulas = {name: scope.formulas[name] for name in (*scope.drawn, *printed)}
    return formulas, set(scope.conditions.values())


def _drawing(data: SharedData | None) -> SharedData | None:
    return data and structs.replace(data, text="")


def _own_texts(questions: Mapping[str, Question]) -> dict[tuple[str, str, int], str]:
    """The instructor's own wording, by its question, its part and its option's number."""
    texts = {}
    for id, own in ((id, q.one_off) for id, q in questions.items() if q.one_off):
        texts[id, "", 0] = own.text
        for part in own.parts:
            for number, text in enumerate((part.text, *part.options)):
                texts[id, part.id, number] = text
    return texts


def _check_order(printed: Mapping[str, Question], edited: Mapping[str, Question]) -> None:
    """Students have answered by the printed letters, so a text may change but not move."""
    old, new = _own_texts(printed), _own_texts(edited)
    changed = [place for place in old if old[place] != new[place]]
    gone = {old[place] for place in changed} - {""}
    for place in changed:
        if new[place] in gone:
            raise InputError(
                f"The quiz moves {quoted(new[place])} in question {place[0]}, but students answer "
                "by the printed order. Put it back, or make a new run with `byhand sheet`."
            )
    for id, question in printed.items():
        parts = (q.one_off.parts if q.one_off else () for q in (question, edited[id]))
        for before, after in zip(*parts, strict=True):
            # Options that were reworded as they were moved would look just like this.
            keys = [(part.right, part.formula) for part in (before, after)]
            if before.options != after.options and keys[0] != keys[1]:
                raise InputError(
                    f"The quiz changes both the options and the key of question {id}. "
                    "Keep the printed order, and correct them in one reprint each."
                )


def _matched(record: Record, quiz: Quiz, bank: Bank) -> dict[str, Slot]:
    stored = {problem.id: (question, problem) for question, problem in stored_questions(record)}
    picked = {id: question.alternative for id, (question, _) in stored.items()}
    edited = {id: question for id, _, question in named_questions(quiz, bank, record.seed, picked)}
    if odd := sorted(edited.keys() ^ stored.keys()):
        raise InputError(f"Question {odd[0]} is in only one of the quiz and the record. {_REMEDY}")
    for subject in bank.subjects.values():
        for name, rule in rules(subject, quiz.settings.conventions).items():
            if rule != rules(subject, record.settings.conventions)[name]:
                raise InputError(f"The quiz changes the rule for {name}. {_REMEDY}")
    slots = {}
    for id, (old, problem) in stored.items():
        for field in _FIXED:
            # Level and choices may have come from the command line, and not from the file.
            left_out = field in ("level", "choices") and field not in edited[id].stated
            if not left_out and getattr(old, field) != getattr(edited[id], field):
                raise InputError(f"The quiz changes the {field} of question {id}. {_REMEDY}")
        if _drawing(old.data) != _drawing(edited[id].data):
            raise InputError(f"The quiz changes the data of question {id}. {_REMEDY}")
        if _printed_variables(old) != _printed_variables(edited[id]):
            raise InputError(f"The quiz changes the variables of question {id}. {_REMEDY}")
        if _boxes(old) != _boxes(edited[id]):
            raise InputError(
                f"The quiz changes the parts or the number of options of question {id}. "
                "Change them back, or make a new run with `byhand sheet`."
            )
        question = structs.replace(edited[id], level=old.level, choices=old.choices)
        marks = {} if old.one_off or old.marks != question.marks else _marks_of(problem)
        [entry] = entries_for(structs.replace(question, kind=problem.kind, is_topic=False), bank)
        slots[id] = Slot(id, entry, question, None, marks)
    _check_order({id: old for id, (old, _) in stored.items()}, edited)
    return slots


def _marks_of(problem: Problem) -> dict[str, float]:
    return {part.name: part.marks for part in problem.parts}


def _in_place_of(old: Problem, new: Problem, is_drawn: bool) -> Problem:
    """Return the reworded problem with the printed options, and with what tells its draw."""
    if is_drawn:
        new = structs.replace(new, level=old.level, shape=old.shape, fingerprint=old.fingerprint)
    return with_options(new, old.options) if old.options else new


def _corrected(slot: Slot, settings: Settings, old: Problem, ask: list[str]) -> Problem:
    """An own question on the printed numbers. Its key may change, but not the boxes for it."""
    drawn = {name: old.given[name] for name in slot.entry.load().given_type.inputs()}
    new = worded(slot, slot.entry, solved(slot.entry, drawn), settings, ask)
    sizes = [[len(leaves(value)) for value in x.answers.values()] for x in (old, new)]
    if sizes[0] != sizes[1] or (old.options and old.answers != new.answers):
        raise InputError(f"The new key does not fit the printed boxes or options. {_REMEDY}")
    return _in_place_of(old, new, is_drawn=bool(drawn))


def _reworded(slot: Slot, settings: Settings, old: Problem, ask: list[str]) -> Problem | None:
    """None if its kind no longer gives the recorded answers, in the printed order."""
    if slot.question.one_off:
        return _corrected(slot, settings, old, ask)
    try:
        outcome = solved(slot.entry, old.given)
    except InputError:
        return None
    new = worded(slot, slot.entry, outcome, settings, [n for n in ask if n in outcome.answers])
    changed = any(new.answers.get(name) != value for name, value in old.answers.items())
    is_reordered = ask and ask != [part.name for part in new.parts]
    if changed or is_reordered or (old.options and new.headline != old.headline):
        return None
    return _in_place_of(old, new, is_drawn=True)


def _amended_paper(
    slots: dict[str, Slot], asked_anew: set[str], settings: Settings, paper: Paper
) -> tuple[bytes, set[str]]:
    """The paper's problems, and the questions whose stored wording had to stay."""
    problems, kept = [], set()
    for old in paper.questions:
        slot = slots[old.id]
        # A kind's own choice of parts may have changed since the paper was printed.
        ask = [] if old.options or old.id in asked_anew else [part.name for part in old.parts]
        with within(f"Question {old.id}"):
            if new := _reworded(slot, settings, old, ask):
                new = structs.replace(new, data_values=old.data_values)
                problems.append(with_quiz_rules(new, slot, settings.markdown))
            else:
                kept.add(old.id)
                problems.append(set_out(old, slot))
    if (sections := [problem.section for problem in problems]) != sorted(sections):
        raise InputError("These sections would reorder the printed questions. Change them back.")
    return packed(problems), kept


def _is_corrected(old: Problem, new: Problem) -> bool:
    """Whether a formula has changed, which may change the key on other papers than this."""
    return bool(old.given) and old.formulas != new.formulas


def _over(edited: S, printed: S, stated: Container[str]) -> S:
    """What an option may have set stays as it was printed, unless the quiz file states it."""
    kept = (name for name in _OPTIONS if name not in stated and hasattr(printed, name))
    return structs.replace(edited, **{name: getattr(printed, name) for name in kept})


def amended(
    record: Record, quiz: Quiz, bank: Bank, notify: Callable[[str], None], scratch: Path | None
) -> Record:
    slots, kept = _matched(record, quiz, bank), set[str]()
    quiz = with_bank_pictures(quiz, slots.values())
    asked_anew = {p.id for q, p in stored_questions(record) if q.ask != slots[p.id].question.ask}
    distinct = distinct_papers(record)

    def reworded() -> Iterator[bytes]:
        work = partial(_amended_paper, slots, asked_anew, quiz.settings)
        for data, ids in parallel.mapped(work, [*distinct.values()], "Rewording", _PAPERS_A_CORE):
            kept.update(ids)
            yield data

    problems = held(reworded(), len(distinct), quiz.pictures, scratch)
    by_id = dict(zip(distinct, problems, strict=True))
    papers = [structs.replace(p, questions=by_id[p.version or p.id]) for p in record.papers]
    for id in sorted(kept):
        notify(f"Question {id} keeps its wording: its kind no longer gives the recorded answers.")
    for old, new in zip(record.papers[0].questions, papers[0].questions, strict=True):
        if slots[old.id].question.one_off and (
            old.answers != new.answers or _is_corrected(old, new)
        ):
            notify(f"The key to question {old.id} has changed.")
    has_formulas = (quiz if "formula_sheet" in quiz.stated else record).formula_sheet
    formulas = formula_sections(list(slots.values())) if has_formulas else {}
    return structs.replace(
        record,
        settings=_over(quiz.settings, record.settings, quiz.stated),
        arrangements=_over(quiz.arrangements, record.arrangements, quiz.stated),
        questions={id: msgspec.to_builtins(slot.question) for id, slot in slots.items()},
        formula_sheet=formula_sheet(formulas, quiz.settings, bank.subjects),
        sections=quiz.sections,
        pictures=quiz.pictures,
        papers=tuple(papers),
    )
