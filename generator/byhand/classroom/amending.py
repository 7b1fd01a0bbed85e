"""New wording and marks for papers that are already printed. Every number stays."""

from collections.abc import Callable
from functools import partial

import msgspec
from msgspec import structs

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.authoring.choices import with_options
from byhand.authoring.conventions import rules
from byhand.authoring.finishing import solved
from byhand.authoring.shapes import stored_shape
from byhand.classroom.formulas import formula_sections, formula_sheet
from byhand.classroom.make_up import stored_questions
from byhand.classroom.questions import dressed, with_marks, worded
from byhand.classroom.quiz import Quiz, Slot, named_questions
from byhand.errors import InputError
from byhand.record.run import Paper, Record, Settings

_FIXED = ("kind", "level", "choices", "shape", "given")
_REMEDY = "That would need new numbers: change it back, or make a new run with `byhand sheet`."


def _matched(record: Record, quiz: Quiz, bank: Bank) -> dict[str, Slot]:
    edited = {id: question for id, _, question in named_questions(quiz, bank, record.seed)}
    stored = {problem.id: (question, problem) for question, problem in stored_questions(record)}
    if odd := sorted(edited.keys() ^ stored.keys()):
        raise InputError(f"Question {odd[0]} is in only one of the quiz and the record. {_REMEDY}")
    if rules(quiz.settings.conventions) != rules(record.settings.conventions):
        raise InputError(f"The quiz changes the tie rule. {_REMEDY}")
    slots = {}
    for id, (old, problem) in stored.items():
        for field in _FIXED:
            # Level and choices may have come from the command line, and not from the file.
            left_out = field in ("level", "choices") and field not in edited[id].stated
            if not left_out and getattr(old, field) != getattr(edited[id], field):
                raise InputError(f"The quiz changes the {field} of question {id}. {_REMEDY}")
        question = structs.replace(edited[id], level=old.level, choices=old.choices)
        entry = bank.entry(problem.kind)
        slots[id] = Slot(
            id, entry, question, stored_shape(entry, problem.shape) if problem.shape else None
        )
    return slots


def _reworded(slots: dict[str, Slot], settings: Settings, paper: Paper) -> tuple[Paper, set[str]]:
    """The paper, and the questions whose stored wording had to stay."""
    problems, kept = [], set()
    for old in paper.questions:
        slot = slots[old.id]
        new = worded(slot, solved(slot.entry, old.given), settings)
        if new.answers != old.answers or (old.options and new.headline != old.headline):
            kept.add(old.id)
            problems.append(with_marks(old, slot.question.marks))
        else:
            new = with_options(new, old.options) if old.options else new
            problems.append(dressed(new, slot.question))
    return structs.replace(paper, questions=tuple(problems)), kept


def amended(record: Record, quiz: Quiz, bank: Bank, notify: Callable[[str], None]) -> Record:
    slots = _matched(record, quiz, bank)
    reword = partial(_reworded, slots, quiz.settings)
    results = list(parallel.mapped(reword, record.papers, "Rewording", 12))
    for id in sorted({id for _, kept in results for id in kept}):
        notify(f"Question {id} keeps its wording: its kind no longer gives the recorded answers.")
    papers = tuple(paper for paper, _ in results)
    kinds = (slot.entry.name for slot in slots.values())
    formulas = formula_sections(kinds) if quiz.formula_sheet or record.formula_sheet else []
    return structs.replace(
        record,
        settings=quiz.settings,
        questions={id: msgspec.to_builtins(slot.question) for id, slot in slots.items()},
        formula_sheet=formula_sheet(formulas, quiz.settings),
        papers=papers,
    )
