"""From students' pieces of work to their scripts: which paper each sat, and where they stand.

Whatever contradicts itself becomes a question for a person, and nothing here stops a command.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from msgspec import structs

from byhand.errors import quoted
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper, Record
from byhand.results.decisions.model import (
    EVERYONE,
    SAME_OR_SPLIT,
    Decision,
    Query,
    Seen,
)
from byhand.results.decisions.standing import Decisions, voices
from byhand.results.decisions.wording import who_did_what
from byhand.results.numbering import answers_on
from byhand.results.pieces import Piece, PieceIndex
from byhand.results.placing import Placed, Placing, disagree
from byhand.results.students import Students, version_key, versions_of


class Script(NamedTuple):
    """One student's paper, and all that they wrote."""

    # With the student's id and name, and the questions that they sat.
    paper: Paper
    # "held" until a person has said which pieces, or which paper, are theirs.
    standing: Literal["sat", "held", "missing", "absent"]
    # No two hold the same part. A script that was typed at the desk has none.
    pieces: tuple[Piece, ...] = ()
    # Those on their own answers.
    decisions: Sequence[Decision] = ()
    # The version that they sat, or where each student has their own paper, its student's id.
    sat: str = ""
    # Whether a question is open that may change their total.
    is_queried: bool = False
    # Whether a picture of theirs may prove to be another student's.
    has_doubtful_pictures: bool = False

    def piece_with(self, column: Column) -> Piece | None:
        return next((piece for piece in self.pieces if piece.holds(column)), None)


class Matched(NamedTuple):
    scripts: list[Script]
    queries: list[Query]
    # By key, each piece, with what a person is shown of it and the id that it goes to, if any.
    pieces: dict[str, Placed]
    # The decisions on answers that are for everyone.
    shared: list[Decision]


class Matcher:
    """Holds what does not change between one decision and the next."""

    def __init__(self, record: Record, pieces: Sequence[Piece]) -> None:
        self.record, self.pieces = record, pieces
        self.roster = Students(record.papers if record.roster else ())
        self.versions = versions_of(record)
        self.index = PieceIndex([*pieces, *(own for piece in pieces for own in piece.scans[1:])])
        self._on_papers: dict[tuple[str, str], Piece] = {}

    def paper_called(self, text: str) -> Paper | None:
        """Return a version's paper, or where each student has their own, a student's by id."""
        if self.versions:
            return self.versions.get(version_key(text))
        return self.roster.papers.get(text)

    def on_paper(self, piece: Piece, paper: Paper) -> Piece:
        """Return a piece with any cells that go by a paper's numbering set against that paper."""
        if not piece.numbered:
            return piece
        if (piece.key, paper.id) not in self._on_papers:
            answers = answers_on(paper, piece.numbered)
            self._on_papers[piece.key, paper.id] = replace(piece, answers=answers)
        return self._on_papers[piece.key, paper.id]

    def match(self, decisions: Decisions) -> Matched:
        """Return a script for each student, and what a person must settle about whose is whose."""
        placing = Placing(self.record, self.roster, self.index)
        placing.place_all(self.pieces, decisions)
        maker = _ScriptMaker(self, placing, decisions)
        shared = maker.on_students.get(EVERYONE, [])
        return Matched(maker.scripts(), placing.queries, placing.placed, shared)


class _ScriptMaker:
    def __init__(self, matcher: Matcher, placing: Placing, decisions: Decisions) -> None:
        self.matcher, self.placing = matcher, placing
        self.attendance = placing.by_student(decisions.on_whose)
        self.on_pieces = placing.by_piece(decisions.on_answers)
        self.on_students = placing.by_student(decisions.on_answers)

    def _paper_of_piece(self, placed: Placed, own: Paper) -> Paper | None:
        """Return the paper that a piece answers. If that is not known, ask and return None."""
        piece = placed.piece
        said = placed.said("version") if placed.decisions else []
        printed = self.placing.roster.papers.get(piece.printed_for, own)
        stated = piece.version if self.matcher.versions else ""
        version = said[0].value if said else stated
        if disagree(said):
            problem = f"Markers disagree: {who_did_what(said)}"
        elif printed.questions and version in ("", printed.version):
            return printed
        elif version and (paper := self.matcher.paper_called(version)):
            return paper
        elif version:
            problem = f"There is no version {quoted(version)}."
        elif piece.is_blank:
            return own
        else:
            problem = "No version is given."
        self.placing.held.add(own.id)
        self.placing.ask(placed, problem, "version or ignore")
        return None

    def _paper_sat(self, own: Paper, written: Sequence[Placed]) -> Paper:
        """Return the paper that a student sat: by their pieces, or else by a person's word."""
        sat = voices([x for x in self.attendance.get(own.id, ()) if x.action == "sat"])
        if sat and not written:
            paper = self.matcher.paper_called(sat[0].value)
            if paper and not disagree(sat):
                return paper
            self.placing.held.add(own.id)
            problem = "They cannot both be right." if paper else "There is no such paper."
            self.placing.ask_about_decisions(sat, problem)
            return own
        found = [
            self._paper_of_piece(placed, own)
            for placed in written or self.placing.owned[own.id][:1]
        ]
        papers = {paper.version or paper.id: paper for paper in found if paper}
        if len(papers) > 1 and own.id not in self.placing.held:
            self.placing.held.add(own.id)
            for placed in written:
                self.placing.ask(placed, "The student's pages are of different papers.", "version")
        return next(iter(papers.values()), own)

    def _decisions_on(self, id: str, written: Sequence[Placed]) -> list[Decision]:
        decisions = self.on_students.get(id, [])
        for placed in written:
            decisions = decisions + self.on_pieces.get(placed.piece.key, [])
        return decisions

    def _script(self, own: Paper) -> Script:
        id = own.id
        written = [placed for placed in self.placing.owned[id] if not placed.piece.is_blank]
        sat = self._paper_sat(own, written)
        paper, sat_name = own, sat.version or sat.id
        if sat is not own:
            version = sat.version or ("" if self.matcher.record.roster else sat.id)
            paper = structs.replace(own, version=version, questions=sat.questions)
        for placed in (placed for placed in written if placed.piece.fault):
            self.placing.held.add(id)
            self.placing.ask(placed, placed.piece.fault, "ignore, or mend it")
        decisions = self._decisions_on(id, written)
        is_typed = any(x.action not in ("void", "comment") for x in decisions)
        if absences := [x for x in self.attendance.get(id, ()) if x.action == "absent"]:
            if not (written or is_typed):
                return Script(paper, "absent", sat=sat_name)
            self.placing.held.add(id)
            where = written[0].piece.label if written else "Typed at the desk"
            self.placing.ask_about_decisions(absences, f"But there are answers of theirs: {where}.")
        if id in self.placing.held:
            return Script(paper, "held", sat=sat_name)
        if written or (is_typed and paper.questions):
            pieces = tuple(self.matcher.on_paper(placed.piece, sat) for placed in written)
            is_mixed = any(piece.has_mixed_pictures for piece in pieces)
            return Script(paper, "sat", pieces, decisions, sat_name, has_doubtful_pictures=is_mixed)
        problem, actions = "No answers were found.", "absent, or blank for each question"
        if is_typed:
            problem, actions = "No version is given.", "sat"
        elif any(placed.piece.parts is not None for placed in self.placing.owned[id]):
            problem = "Their sheet is blank."
        self.placing.queries.append(Query(problem, actions, Seen(student=id), id, own.name))
        return Script(paper, "missing", sat=sat_name)

    def _ask_about_rescans(self, scripts: Sequence[Script]) -> set[str]:
        """Ask whether scans that agree are two sheets, if a student could be hidden that way."""
        if self.matcher.record.roster and all(x.standing != "missing" for x in scripts):
            return set()
        owners = set()
        for placed in self.placing.placed.values():
            count = len(placed.piece.scans) if placed.owner else 0
            if count and not any(own.judged in ("", str(count)) for own in placed.said("same")):
                owners.add(placed.owner)
                problem = f"It was scanned {count} times with the same marks. Is it one sheet?"
                self.placing.ask(placed, problem, SAME_OR_SPLIT)
        return owners

    def scripts(self) -> list[Script]:
        scripts = [self._script(paper) for paper in self.placing.students.values()]
        rescanned = self._ask_about_rescans(scripts)
        return [
            script._replace(
                is_queried=script.paper.id in self.placing.queried,
                has_doubtful_pictures=script.has_doubtful_pictures or script.paper.id in rescanned,
            )
            for script in scripts
        ]
