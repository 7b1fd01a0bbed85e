"""Setting the papers of a quiz: versions, or one for each student."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import structs

from byhand import limits, parallel
from byhand.authoring.bank import Bank, OwnEntry
from byhand.authoring.kind import Kind
from byhand.authoring.rng import Rng
from byhand.errors import InputError
from byhand.formats.pages.layout import ignore
from byhand.papers import cautions
from byhand.papers.formula_sheet import default_title, formula_sections, formula_sheet
from byhand.papers.make_up import avoiding, sat_before
from byhand.papers.questions import Avoid, draw_questions, fixed_outcome
from byhand.papers.quiz import Quiz, Slot, slots, with_bank_pictures
from byhand.papers.seating import Seat, seated_versions
from byhand.papers.students import Student
from byhand.record.on_disk import held, packed, unpacked
from byhand.record.problem import Problem
from byhand.record.run import Earlier, Paper, Record, content_digest, run_code

Notify = Callable[[str], None]
_PAPERS_A_CORE = 12


class _Drawn(NamedTuple):
    """A paper as a worker hands it over: as JSON, which costs far less than a pickle."""

    data: bytes
    digest: bytes
    # By question id.
    fingerprints: dict[str, str]


def _memory(slot: Slot) -> int:
    """How many earlier versions a question must differ from: all, unless its pool is small."""
    if slot.shape is None:
        return 0
    kind = slot.entry.load()
    pool = kind.pool[slot.question.level != "easy"]
    if kind.may_repeat or pool >= Kind.pool[0]:
        return limits.PAPERS
    return pool // (2 * len(kind.shapes[slot.question.level]))


def _given_away(quiz: Quiz, questions: Sequence[Slot]) -> frozenset[str]:
    """The ideas that every paper reveals, whatever is drawn."""
    formulas = formula_sections(questions).values() if quiz.formula_sheet else ()
    ideas = {idea for sections in formulas for section in sections for idea in section.reveals}
    for slot in questions:
        kind = slot.entry.load()
        # A statement of this family tells how the kind's question is answered.
        ideas |= {*kind.reserves, f"kind:{slot.entry.name}"}
        if slot.question.given and kind.reveals is not Kind.reveals:
            ideas.update(fixed_outcome(slot, quiz.settings).chain.reveals())
    return frozenset(ideas)


def _packed(problems: Sequence[Problem]) -> _Drawn:
    fingerprints = {problem.id: problem.fingerprint for problem in problems}
    return _Drawn(packed(problems), content_digest(problems), fingerprints)


def _papers(
    quiz: Quiz, questions: Sequence[Slot], seed: int | str, avoid: Avoid, ids: Sequence[str]
) -> list[_Drawn]:
    papers = draw_questions(questions, quiz.settings, seed, avoid, ids)
    if quiz.shuffle:
        for id, problems in zip(ids, papers, strict=True):
            # Questions that share their data move as one.
            groups = [list(own) for _, own in groupby(problems, lambda p: p.data or [p.id])]
            mixed = Rng(seed, "order", id).shuffled(groups)
            problems[:] = sorted(chain.from_iterable(mixed), key=attrgetter("section"))
    return list(map(_packed, papers))


class Setter:
    """Draws a quiz's papers. None of the `earlier` problems may come again."""

    def __init__(
        self,
        quiz: Quiz,
        questions: Sequence[Slot],
        seed: int | str,
        earlier: Earlier,
        notify: Notify,
    ) -> None:
        if any(slot.question.data for slot in questions):
            from byhand.papers.groups import with_agreed_shapes

            questions = with_agreed_shapes(questions, quiz.settings.conventions, seed)
        self._pictures, self._questions, self._notify = quiz.pictures, questions, notify
        self._draw = partial(_papers, quiz, questions, seed)
        self._draw_some = partial(draw_questions, settings=quiz.settings, seed=seed)
        self._avoid = Avoid(_given_away(quiz, questions))
        self.digests: dict[str, bytes] = {}
        if earlier.fingerprints:
            self._avoid = avoiding(earlier, self._avoid.revealed, self._draw, notify)

    def _redrawn(self, id: str, paper: _Drawn, seen: Mapping[str, Container[str]]) -> _Drawn:
        """The workers wait for this, so it draws only the repeats and what may depend on them."""
        old = unpacked(paper.data, {})
        kinds = {problem.kind for problem in old if problem.fingerprint in seen[problem.id]}
        affected = {
            slot.id
            for slot in self._questions
            if slot.entry.name in kinds or slot.entry.load().reveals is not Kind.reveals
        }
        shared = [slot.question.data for slot in self._questions if slot.id in affected]
        some = [
            slot
            for slot in self._questions
            if slot.id in affected or (slot.question.data and slot.question.data in shared)
        ]
        (drawn,) = self._draw_some(some, avoid=self._avoid._replace(used=seen), ids=[id])
        new = {problem.id: problem for problem in drawn}
        return _packed([new.get(problem.id, problem) for problem in old])

    def _in_turn(self, ids: Sequence[str], all_different: bool) -> Iterator[bytes]:
        memories = {slot.id: _memory(slot) if all_different else 0 for slot in self._questions}
        seen: dict[str, dict[str, None]] = {id: {} for id in memories}
        again: set[str] = set()
        # For each own question with variables, the versions that it has had.
        own = (x for x in self._questions if isinstance(x.entry, OwnEntry) and x.shape is not None)
        had = {slot.id: set[str]() for slot in own}
        drawn = parallel.batched(partial(self._draw, self._avoid), ids, "Drawing", _PAPERS_A_CORE)
        for id, paper in zip(ids, drawn, strict=True):
            if any(mark in seen[question] for question, mark in paper.fingerprints.items()):
                paper = self._redrawn(id, paper, seen)
            for question, mark in paper.fingerprints.items():
                had.get(question, set()).add(mark)
                earlier = seen[question]
                if mark in earlier:
                    # Its kind has run out, and to go on trying would draw every paper twice.
                    memories[question] = 0
                earlier[mark] = None
                while len(earlier) > memories[question]:
                    del earlier[next(iter(earlier))]
                if mark in self._avoid.earlier:
                    again.add(question)
            self.digests[id] = paper.digest
            yield paper.data
        for caution in cautions.about_versions(self._questions, had, len(ids)):
            self._notify(caution)
        if again:
            self._notify(f"Too few are left for {', '.join(sorted(again))}, so some come again.")

    def problems(
        self, ids: Sequence[str], scratch: Path | None, all_different: bool = False
    ) -> dict[str, Sequence[Problem]]:
        """With `all_different`, a paper that repeats an earlier one's numbers is drawn again."""
        papers = held(self._in_turn(ids, all_different), len(ids), self._pictures, scratch)
        return dict(zip(ids, papers, strict=True))


def dealt_version(seed: int | str, student_id: str, versions: int) -> int:
    """From the id alone, so that a late enrolment moves nobody. Sequential ids deal evenly."""
    stem = student_id.rstrip("0123456789")
    block, place = divmod(int(student_id[len(stem) :] or 0), versions)
    return (place + Rng(seed, "deal", stem, block).integer(0, versions - 1)) % versions + 1


def check_size(papers: int, questions: int) -> None:
    limits.at_most(papers, limits.PAPERS, "papers")
    limits.at_most(papers * questions, limits.PROBLEMS, "problems")


def set_papers(
    quiz: Quiz,
    bank: Bank,
    seed: int | str,
    versions: int | None = None,
    students: Sequence[Student] | None = None,
    sittings: Sequence[Record] = (),
    notify: Notify = ignore,
    scratch: Path | None = None,
    seats: Mapping[str, Seat] | None = None,
) -> Record:
    """Given the file `scratch`, a large run keeps its problems there."""
    if versions is not None and versions < 1:
        raise InputError(f"{versions} versions make no papers. Use 1 or more.")
    size, questions = versions or len(students or ()) or 1, slots(quiz, bank, seed)
    check_size(max(size, len(students or ())), len(questions))
    for caution in cautions.about_questions(questions):
        notify(caution)
    quiz = with_bank_pictures(quiz, questions)
    own_papers = bool(students) and not versions
    ids = [s.id for s in students] if students and own_papers else [*map(str, range(1, size + 1))]
    earlier = sat_before(sittings, bank, Earlier())
    setter = Setter(quiz, questions, seed, earlier, notify)
    by_id = setter.problems(ids, scratch, all_different=not own_papers)
    papers, seated = [], {} if own_papers else seated_versions(seats or {}, ids, {}, notify)
    for id, name in students or [Student(id, "") for id in ids]:
        version = "" if own_papers else str(dealt_version(seed, id, size)) if students else id
        version = seated.get(id, version)
        papers.append(Paper(id=id, name=name, version=version, questions=by_id[version or id]))
    formulas = formula_sections(questions) if quiz.formula_sheet else {}
    if quiz.formula_sheet and not formulas:
        notify("There is no formula sheet for these questions.")
    title = quiz.settings.title or default_title(questions)
    return Record(
        seed=seed,
        code=run_code((paper.id, setter.digests[paper.version or paper.id]) for paper in papers),
        settings=structs.replace(quiz.settings, title=title),
        roster=bool(students),
        shuffle=quiz.shuffle,
        questions={slot.id: msgspec.to_builtins(slot.question) for slot in questions},
        formula_sheet=formula_sheet(formulas, quiz.settings, bank.subjects),
        sections=quiz.sections,
        arrangements=quiz.arrangements,
        earlier=earlier,
        pictures=quiz.pictures,
        papers=tuple(papers),
    )
