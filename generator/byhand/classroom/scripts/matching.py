"""Matching rows of responses to students and their papers, without guessing."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import structs

from byhand.classroom.scripts.columns import Column
from byhand.classroom.scripts.corrections import EVERYONE, ON_ANSWERS, ON_ROWS, Decision, Entry
from byhand.classroom.scripts.responses import Response
from byhand.errors import InputError, quoted
from byhand.reading.grid import heading_key
from byhand.record.run import Paper, Record


class Script(NamedTuple):
    """One student's paper, and what they wrote."""

    paper: Paper
    answers: dict[Column, str]
    # Those on their answers, weakest first.
    decisions: list[Decision]
    # "held" until a person has said which row or version is theirs.
    standing: Literal["sat", "held", "missing", "absent"]
    row: str = ""


def _loose(id: str) -> str:
    """What is left of an id once a spreadsheet or a typist has been at it."""
    return id.casefold().removesuffix(".0").lstrip("0")


class _Students:
    def __init__(self, papers: Iterable[Paper]) -> None:
        self.papers = {paper.id: paper for paper in papers}
        self._alike: dict[str, list[Paper]] = {}
        for paper in self.papers.values():
            self._alike.setdefault(_loose(paper.id), []).append(paper)

    def find(self, id: str, name: str = "") -> Paper:
        """007 and 7 are two students; but a spreadsheet drops zeros, and then the name decides."""
        alike = self._alike.get(_loose(id), []) if id else []
        named = [paper for paper in alike if name and heading_key(paper.name) == heading_key(name)]
        if len(named) == 1:
            return named[0]
        if paper := self.papers.get(id):
            return paper
        likely = alike or [paper for paper in self.papers.values() if name and paper.name == name]
        guess = f" Is it {' or '.join(paper.id for paper in likely[:3])}?" if likely else ""
        raise InputError(f"No student has the id {quoted(id)}.{guess}")


def _version(text: str) -> str:
    return _loose(text.casefold().removeprefix("version").removeprefix("v").strip())


def _corrected(responses: Sequence[Response], decisions: Sequence[Decision]) -> list[Response]:
    rows = {str(response.row): response for response in responses}
    kept = dict(rows)
    for decision in decisions:
        entry = decision.entry
        if entry.action not in ON_ROWS:
            continue
        # Rows move when a table is edited, so the id beside the number must still be there.
        if entry.row not in rows or (entry.id and _loose(entry.id) != _loose(rows[entry.row].id)):
            whose = f" from {quoted(entry.id)}" if entry.id else ""
            raise decision.error(
                f"Row {entry.row} of the responses has no answers{whose}. Mend or delete this line."
            )
        if entry.action == "ignore":
            kept.pop(entry.row, None)
        elif entry.row in kept and entry.action == "assign":
            kept[entry.row] = kept[entry.row]._replace(id=entry.value)
        elif entry.row in kept:
            kept[entry.row] = kept[entry.row]._replace(version=entry.value)
    return list(kept.values())


class _Matcher:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.students = _Students(record.papers if record.roster else ())
        self.versions = {
            _version(paper.version or paper.id): paper
            for paper in record.papers
            if paper.version or not record.roster
        }
        self.rows: dict[str, list[Response]] = {id: [] for id in self.students.papers}
        self.papers = dict(self.students.papers)
        self.held: set[str] = set()
        self.queries: list[Entry] = []

    def ask(self, response: Response, problem: str) -> None:
        self.queries.append(Entry(response.id, response.name, str(response.row), problem=problem))

    def _student(self, response: Response) -> tuple[Paper, str]:
        """Whose row it is, and the version that it names."""
        if self.record.roster:
            return self.students.find(response.id, response.name), response.version
        id, version = response.id, response.version
        if not version and len(self.versions) == 1:
            version = next(iter(self.versions))
        elif not version:
            # As in the key, the id is the version's.
            id, version = ("" if response.name else id), id
        id = id or response.name or f"row {response.row}"
        return Paper(id=id, name=response.name, questions=()), version

    def add(self, response: Response) -> None:
        try:
            paper, version = self._student(response)
        except InputError as error:
            self.ask(response, f"{error} Use assign or ignore.")
            return
        self.rows.setdefault(paper.id, []).append(response)
        if sat := self.versions.get(_version(version)) if version else None:
            paper = structs.replace(paper, version=sat.version or sat.id, questions=sat.questions)
        elif self.versions and (version or not paper.questions):
            self.held.add(paper.id)
            self.ask(response, f"There is no version {quoted(version)}. Use version or ignore.")
        if response.overflows:
            self.held.add(paper.id)
            self.ask(
                response,
                "The row has more cells than the header. In the response table, put quotation "
                "marks round answers that hold commas.",
            )
        self.papers[paper.id] = paper

    def hold_repeats(self) -> None:
        for id, rows in self.rows.items():
            if len(rows) > 1:
                self.held.add(id)
                numbers = ", ".join(str(response.row) for response in rows[:5])
                for response in rows:
                    self.ask(
                        response, f"The id is repeated (rows {numbers}). Use ignore or assign."
                    )

    def script(self, paper: Paper, own: list[Decision], shared: list[Decision]) -> Script:
        rows = self.rows[paper.id]
        on_answers = [decision for decision in own if decision.entry.action in ON_ANSWERS]
        absences = [decision for decision in own if decision.entry.action == "absent"]
        if absences and rows:
            raise absences[0].error(
                f"{paper.id} has answers in row {rows[0].row}. Delete this line or ignore that row."
            )
        if paper.id in self.held:
            return Script(paper, {}, [], "held")
        if absences:
            return Script(paper, {}, [], "absent")
        if rows:
            return Script(paper, rows[0].answers, shared + on_answers, "sat", str(rows[0].row))
        if any(decision.entry.action != "void" for decision in on_answers):
            return Script(paper, {}, shared + on_answers, "sat")
        problem = "No answers were found. Use absent, or add them to the response table."
        self.queries.append(Entry(paper.id, paper.name, problem=problem))
        return Script(paper, {}, [], "missing")


def match_scripts(
    record: Record, responses: Sequence[Response], decisions: Sequence[Decision]
) -> tuple[list[Script], list[Entry]]:
    """A script for each student, and what a person must settle about whose row is whose."""
    matcher = _Matcher(record)
    for response in _corrected(responses, decisions):
        matcher.add(response)
    matcher.hold_repeats()
    students = _Students(matcher.papers.values())
    own: dict[str, list[Decision]] = {id: [] for id in (*matcher.papers, EVERYONE)}
    for decision in decisions:
        entry = decision.entry
        if entry.action not in ON_ROWS:
            try:
                id = entry.id if entry.id == EVERYONE else students.find(entry.id, entry.name).id
            except InputError as error:
                raise decision.error(f"{error} Mend or delete this line.") from None
            own[id].append(decision)
    scripts = [
        matcher.script(paper, own[id], own[EVERYONE]) for id, paper in matcher.papers.items()
    ]
    return scripts, matcher.queries
