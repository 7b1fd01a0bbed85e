"""Matching rows of responses to students and their papers, without guessing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper, Record
from byhand.results.corrections import (
    EVERYONE,
    ON_ANSWERS,
    ON_ROWS,
    Decision,
    DecisionRun,
    Entry,
    decisions_doing,
    runs_doing,
)
from byhand.results.names import agree, name_key
from byhand.results.responses import Response
from byhand.results.scans import doubted


class Script(NamedTuple):
    """One student's paper, and what they wrote."""

    paper: Paper
    answers: dict[Column, str]
    # Those on their answers, weakest first.
    decisions: list[Decision]
    # "held" until a person has said which row or version is theirs.
    standing: Literal["sat", "held", "missing", "absent"]
    # Empty unless the table has answers of theirs.
    row: str = ""
    sheet: str = ""


def loose_id(id: str) -> str:
    """What is left of an id once a spreadsheet or a typist has been at it."""
    return id.casefold().removesuffix(".0").lstrip("'0")


class Students:
    def __init__(self, papers: Iterable[Paper]) -> None:
        self.papers = {paper.id: paper for paper in papers}

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Paper]]:
        found = defaultdict(list)
        for paper in self.papers.values():
            found[loose_id(paper.id)].append(paper)
        return found

    @cached_property
    def _by_name(self) -> dict[tuple[str, ...], list[Paper]]:
        found = defaultdict(list)
        for paper in self.papers.values():
            found[name_key(paper.name)].append(paper)
        return found

    def named(self, name: str) -> list[Paper]:
        return self._by_name.get(key, []) if (key := name_key(name)) else []

    def find(self, id: str, name: str = "") -> Paper:
        """007 and 7 are two students; but a spreadsheet drops zeros, and then the name decides."""
        paper = self.papers.get(id)
        if paper and name in ("", paper.name):
            return paper
        alike, named = self._by_loose_id.get(loose_id(id), []) if id else [], self.named(name)
        # A student with no id goes by their name.
        both = [other for other in named if other in alike or (id == name and not paper)]
        if len(both) == 1:
            return both[0]
        if paper:
            return paper
        likely = alike or named
        guess = f" Is it {' or '.join(paper.id for paper in likely[:3])}?" if likely else ""
        raise InputError(f"No student has the id {quoted(id)}.{guess}")

    def rivals(self, paper: Paper, name: str) -> list[Paper]:
        """The other students whose name this is, unless it is `paper`'s too."""
        is_own = name == paper.name or name_key(name) == name_key(paper.name)
        return [] if is_own else self.named(name)


def _clash(paper: Paper, name: str, rivals: Sequence[Paper]) -> str:
    whose = f", who is {' or '.join(rival.id for rival in rivals[:3])}" if rivals else ""
    return f"The id {paper.id} is that of {paper.name}, but the name is {quoted(name)}{whose}."


def _version(text: str) -> str:
    return loose_id(text.casefold().removeprefix("version").removeprefix("v").strip())


def _with_versions(responses: Sequence[Response], versions: Sequence[str]) -> list[Response]:
    """Without a roster, the key and the blank table have a version's number for an id."""
    rows = [
        row
        for row in responses
        if row.answers or row.name or (row.id and _version(row.id) not in versions)
    ]
    if len(versions) == 1:
        rows = [row._replace(version=row.version or versions[0]) for row in rows]
    elif not any(row.version or row.name for row in rows):
        rows = [row._replace(version=row.id) if row.answers else row for row in rows]
    # The blank table's rows, copied for each student and given names.
    if len({row.id for row in rows}) < len(rows) and all(
        row.name and row.id == row.version for row in rows
    ):
        return [row._replace(id=row.name) for row in rows]
    return rows


def _corrected(
    table: Sequence[Response], responses: Sequence[Response], decisions: Iterable[Decision]
) -> list[Response]:
    ids = {str(response.row): response.id for response in table}
    kept = {str(response.row): response for response in responses}
    added = []
    for decision in decisions:
        entry = decision.entry
        if entry.action == "sat":
            added.append(Response(0, entry.id, entry.name, entry.value, {}))
            continue
        # Rows move when a table is edited, so the id beside the number must still be there.
        if entry.row not in ids or (entry.id and loose_id(entry.id) != loose_id(ids[entry.row])):
            whose = f" from {quoted(entry.id)}" if entry.id else ""
            raise decision.error(
                f"Row {entry.row} of the responses has no answers{whose}. Mend or delete this line."
            )
        if entry.action == "ignore":
            kept.pop(entry.row, None)
        elif entry.row in kept and entry.action == "assign":
            kept[entry.row] = kept[entry.row]._replace(id=entry.value, assigned=True)
        elif entry.row in kept:
            kept[entry.row] = kept[entry.row]._replace(version=entry.value)
    return [*kept.values(), *added]


class _Matcher:
    def __init__(self, record: Record, table: Sequence[Response]) -> None:
        self.record, self.table = record, {response.row: response for response in table}
        self.students = Students(record.papers if record.roster else ())
        self.versions = {
            _version(paper.version or paper.id): paper
            for paper in record.papers
            if paper.version or not record.roster
        }
        # Those that hold answers.
        self.rows: dict[str, list[Response]] = defaultdict(list)
        self.papers = dict(self.students.papers)
        self.held: set[str] = set()
        self.queries: list[Entry] = []

    def ask(self, response: Response, problem: str) -> None:
        # With the table's own id, by which a decision on this row will be checked.
        id = self.table.get(response.row, response).id
        self.queries.append(Entry(id, response.name, str(response.row or ""), problem=problem))

    def _student(self, response: Response) -> Paper:
        id, name = response.id, response.name
        if reason := doubted(id):
            raise InputError(f"The id is in doubt: {reason}")
        if not self.record.roster:
            return Paper(id=id or name or f"row {response.row}", name=name, questions=())
        paper = self.students.find(id, name)
        if response.answers and not response.assigned and name not in ("", id, paper.name):
            rivals = self.students.rivals(paper, name)
            if rivals or not agree(name, paper.name):
                self.held.update(other.id for other in (paper, *rivals))
                raise InputError(_clash(paper, name, rivals))
        return paper

    def add(self, response: Response) -> None:
        try:
            paper, version = self._student(response), response.version
        except InputError as error:
            # What has neither answers nor a name is a footer, or a note.
            if response.answers or response.name or not response.row:
                self.ask(response, f"{error} Use assign or ignore.")
            return
        if response.answers:
            self.rows[paper.id].append(response)
        elif paper.id in self.rows:
            return
        if sat := self.versions.get(_version(version)) if version else None:
            paper = structs.replace(paper, version=sat.version or sat.id, questions=sat.questions)
        elif self.versions and (version or (response.answers and not paper.questions)):
            self.held.add(paper.id)
            fault = f"There is no version {quoted(version)}." if version else "No version is given."
            self.ask(response, f"{fault} Use version or ignore.")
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

    def script(
        self,
        paper: Paper,
        own: list[Decision],
        shared: list[Decision],
        absences: Sequence[Decision],
    ) -> Script:
        rows = self.rows.get(paper.id)
        if absences:
            if rows:
                raise absences[0].error(
                    f"{paper.id} has answers in row {rows[0].row}. "
                    "Delete this line or ignore that row."
                )
            return Script(paper, {}, [], "absent")
        if paper.id in self.held:
            return Script(paper, {}, [], "held")
        if rows:
            row = rows[0]
            return Script(paper, row.answers, shared + own, "sat", str(row.row), row.sheet)
        if entered := next((d for d in own if d.entry.action not in ("void", "comment")), None):
            if not paper.questions:
                raise entered.error(f"No version is given for {paper.id}. Add a line with 'sat'.")
            return Script(paper, {}, shared + own, "sat")
        problem = "No answers were found. Use absent, or add them to the response table."
        self.queries.append(Entry(paper.id, paper.name, problem=problem))
        return Script(paper, {}, [], "missing")


def _by_student(students: Students, runs: Iterable[DecisionRun]) -> dict[str, list[Decision]]:
    own: dict[str, list[Decision]] = defaultdict(list)
    for run in runs:
        id, name = run.first.id, run.first.name
        if id != EVERYONE:
            try:
                paper = students.find(id, name)
                if name and (rivals := students.rivals(paper, name)):
                    raise InputError(_clash(paper, name, rivals))
            except InputError as error:
                raise run.decisions[0].error(f"{error} Mend or delete this line.") from None
            id = paper.id
        own[id] += run.decisions
    return own


def match_scripts(
    record: Record, table: Sequence[Response], runs: Sequence[DecisionRun]
) -> tuple[list[Script], list[Entry]]:
    """A script for each student, and what a person must settle about whose row is whose."""
    matcher = _Matcher(record, table)
    responses = table if record.roster else _with_versions(table, list(matcher.versions))
    for response in _corrected(table, responses, decisions_doing(runs, *ON_ROWS, "sat")):
        matcher.add(response)
    matcher.hold_repeats()
    students = Students(matcher.papers.values())
    own = _by_student(students, runs_doing(runs, *ON_ANSWERS))
    absences = _by_student(students, runs_doing(runs, "absent"))
    scripts = [
        matcher.script(paper, own[id], own[EVERYONE], absences.get(id, ()))
        for id, paper in matcher.papers.items()
    ]
    return scripts, matcher.queries
