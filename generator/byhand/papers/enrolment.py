"""Papers for students who enrol after a run. Every stored paper stays as it is."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.errors import InputError, quoted
from byhand.papers.dealing import Notify, Setter, check_size, dealt_version
from byhand.papers.make_up import stored_quiz
from byhand.papers.quiz import Slot, slots
from byhand.papers.seating import Seat, seated_versions
from byhand.papers.students import Student
from byhand.record.run import Paper, Record

_PAPERS_COMPARED = 20


def newcomers(record: Record, students: Sequence[Student], notify: Notify) -> list[Student]:
    if not record.roster:
        raise InputError("That run had no roster, so its versions serve late students too.")
    names = {paper.id: paper.name for paper in record.papers}
    new = [student for student in students if student.id not in names]
    if not new:
        raise InputError("Everyone on the roster has a paper already. Give the longer list.")
    # A spreadsheet that drops the zeros of 007 would otherwise get that student a second paper.
    listed = {student.id for student in students}
    missing = {name: id for id, name in names.items() if name and id not in listed}
    for id, name in new:
        if name in missing:
            raise InputError(
                f"{quoted(name)} has the id {quoted(missing[name])} in the record and {quoted(id)} "
                "on the roster. Mend the id, or list both if they are two students."
            )
    for id, name in students:
        if name and names.get(id, name) != name:
            notify(f"The paper of {quoted(id)} keeps the name {quoted(names[id])}.")
    return new


def _as_printed(slot: Slot, papers: Sequence[Paper]) -> Slot:
    """With the stored papers' parts and marks, whatever its kind would now choose."""
    problems = [next(q for q in paper.questions if q.id == slot.id) for paper in papers]
    marks, *others = ({part.name: part.marks for part in q.parts} for q in problems)
    if any(other != marks for other in others):
        return slot
    ask = slot.question.ask if problems[0].options else tuple(marks)
    return slot._replace(question=structs.replace(slot.question, ask=ask), printed_marks=marks)


def late_papers(
    record: Record,
    students: Sequence[Student],
    bank: Bank,
    notify: Notify,
    scratch: Path | None = None,
    seats: Mapping[str, Seat] | None = None,
) -> list[Paper]:
    first = record.papers[0]
    check_size(len(record.papers) + len(students), len(first.questions))
    if first.version:
        held = {paper.version: paper.questions for paper in record.papers}
        versions = sorted(held, key=lambda version: (len(version), version))
        printed = {paper.id: paper.version for paper in record.papers}
        dealt = {id: versions[dealt_version(record.seed, id, len(held)) - 1] for id, _ in students}
        dealt |= seated_versions(seats or {}, versions, printed, notify)
        return [
            Paper(id=id, name=name, version=dealt[id], questions=held[dealt[id]])
            for id, name in students
        ]
    quiz, sample = stored_quiz(record), record.papers[:_PAPERS_COMPARED]
    questions = [_as_printed(slot, sample) for slot in slots(quiz, bank, record.seed)]
    setter = Setter(quiz, questions, record.seed, record.earlier, notify)
    by_id = setter.problems([student.id for student in students], scratch)
    return [Paper(id=id, name=name, questions=by_id[id]) for id, name in students]
