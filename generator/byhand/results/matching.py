"""Matching pieces of work to students and their papers, without guessing.

Whatever contradicts itself becomes a question for a person, and nothing here stops a command.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.formats.responses.columns import Column
from byhand.record.run import Paper, Record
from byhand.results.decisions.model import (
    EVERYONE,
    OWNERS,
    RESCANS,
    SAME_OR_SPLIT,
    Decision,
    Query,
    Seen,
    Subject,
)
from byhand.results.decisions.standing import Decisions, voices
from byhand.results.decisions.wording import who_did_what
from byhand.results.names import agree
from byhand.results.numbering import answers_on
from byhand.results.pieces import WHOSE, Piece, PieceIndex
from byhand.results.scans import doubted
from byhand.results.students import Students, version_key, versions_of
from byhand.results.students import loose_id as loose_id

_WHOSE_ACTIONS = "assign or ignore"
_MOST_LISTED = 3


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
    pieces: dict[str, "Placed"]
    # The decisions on answers that are for everyone.
    shared: list[Decision]


class Placed(NamedTuple):
    piece: Piece
    # Those on whose it is, which paper it answers, and its scans.
    decisions: Sequence[Decision]
    # The id of the student that it names by itself, and of the one that it goes to.
    claims: str = ""
    owner: str = ""

    @property
    def seen(self) -> Seen:
        piece, evidence = self.piece, self.piece.evidence(WHOSE)
        return Seen(
            piece=piece.key,
            student=self.owner or self.claims,
            saw=evidence,
            judged=str(len(piece.scans) or ""),
            standing={own.id: own.action for own in self.decisions if own.rests_on(evidence)},
            open=tuple(own.id for own in self.decisions if not own.rests_on(evidence)),
        )

    def said(self, *actions: str) -> list[Decision]:
        return voices([own for own in self.decisions if own.action in actions])


def _clash(paper: Paper, name: str, rivals: Sequence[Paper]) -> str:
    whose = f", who is {' or '.join(rival.id for rival in rivals[:3])}" if rivals else ""
    return f"The id {paper.id} is that of {paper.name}, but the name is {quoted(name)}{whose}."


def _disagree(decisions: Sequence[Decision]) -> bool:
    return len({(decision.action, decision.value) for decision in decisions}) > 1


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
        if piece.numbered and (piece.key, paper.id) not in self._on_papers:
            answers = answers_on(paper, piece.numbered)
            self._on_papers[piece.key, paper.id] = replace(piece, answers=answers)
        return self._on_papers[piece.key, paper.id] if piece.numbered else piece

    def match(self, decisions: Decisions) -> Matched:
        """Return a script for each student, and what a person must settle about whose is whose."""
        matching = _Matching(self, decisions)
        scripts = matching.scripts()
        shared = matching.on_students.get(EVERYONE, [])
        return Matched(scripts, matching.queries, matching.placed, shared)


class _Matching:
    def __init__(self, matcher: Matcher, decisions: Decisions) -> None:
        self.matcher, self.roster = matcher, matcher.roster
        self.queries: list[Query] = []
        self.placed: dict[str, Placed] = {}
        # Each of these goes by a student's id.
        self.students = dict(self.roster.papers)
        self.owned: dict[str, list[Placed]] = defaultdict(list)
        self.held: set[str] = set()
        self.queried: set[str] = set()

        on_whose = self._by_piece(decisions.on_whose)
        for piece in matcher.pieces:
            placed = Placed(piece, on_whose.get(piece.key, ()))
            is_split = piece.scans and any(x.action == "split" for x in placed.said(*RESCANS))
            for own in piece.scans if is_split else (piece,):
                self._place(Placed(own, on_whose.get(own.key, ())))
        self._ask_about_shared_ids()
        self._add_students_who_sat(decisions)
        self.attendance = self._by_student(decisions.on_whose)
        self.on_pieces = self._by_piece(decisions.on_answers)
        self.on_students = self._by_student(decisions.on_answers)

    def _ask(self, placed: Placed, problem: str, actions: str = _WHOSE_ACTIONS) -> None:
        piece = placed.piece
        self.queries.append(Query(problem, actions, placed.seen, piece.id, piece.name, piece))

    def _ask_about_decisions(self, decisions: Sequence[Decision], problem: str) -> None:
        """Ask whether to take back some decisions, and give their students no total meanwhile."""
        first = decisions[0]
        self.queried.update(own.value for own in decisions if own.action == "assign")
        self.queried.update(own.student for own in decisions)
        seen = Seen(student=first.student, open=tuple(own.id for own in decisions))
        problem = f"{who_did_what(decisions[:_MOST_LISTED])} {problem}"
        self.queries.append(Query(problem, "withdraw", seen, first.student, first.name))

    def _by_piece(self, index: dict[Subject, list[Decision]]) -> dict[str, list[Decision]]:
        """Return the decisions on each piece by its key. Ask about any on a piece that has gone."""
        found: dict[str, list[Decision]] = {}
        lost = []
        for subject, decisions in index.items():
            if not subject.piece:
                continue
            if piece := self.matcher.index.find(subject.piece):
                found[piece.key] = found[piece.key] + decisions if piece.key in found else decisions
            else:
                lost.append(decisions)
        if len(lost) > _MOST_LISTED:
            problem = (
                f"Such decisions are about {len(lost)} rows or sheets that are not here. "
                "Check that you gave the table or scan folder on which they were made."
            )
            self._ask_about_decisions([own for some in lost for own in some], problem)
        else:
            for decisions in lost:
                self._ask_about_decisions(decisions, "The row or sheet is no longer there.")
        return found

    def _by_student(self, index: dict[Subject, list[Decision]]) -> dict[str, list[Decision]]:
        found: dict[str, list[Decision]] = {}
        students = Students(self.students.values())
        for (piece, id, name), decisions in index.items():
            if piece:
                continue
            try:
                if id != EVERYONE:
                    paper = students.find(id, name)
                    if name and (rivals := students.rivals(paper, name)):
                        raise InputError(_clash(paper, name, rivals))
                    id = paper.id
            except InputError as error:
                self._ask_about_decisions(decisions, str(error))
                continue
            found[id] = found[id] + decisions if id in found else decisions
        return found

    def _student(self, piece: Piece, id: str) -> Paper:
        if reason := doubted(id):
            raise InputError(f"The id is in doubt: {reason}")
        if self.matcher.record.roster:
            return self.roster.find(id, piece.name)
        return Paper(id=id or piece.name or piece.label.lower(), name=piece.name, questions=())

    def _check_name(self, piece: Piece, paper: Paper) -> None:
        if not piece.is_blank and piece.name not in ("", piece.id, paper.name):
            rivals = self.roster.rivals(paper, piece.name)
            if rivals or not agree(piece.name, paper.name):
                self.held.update(other.id for other in (paper, *rivals))
                raise InputError(_clash(paper, piece.name, rivals))

    def _check_decisions(self, placed: Placed) -> None:
        """Raise InputError if the decisions on a piece disagree, or it has changed under them."""
        evidence = placed.piece.evidence(WHOSE)
        if outdated := [own for own in placed.decisions if not own.rests_on(evidence)]:
            problem, decisions = "Its id, name or version has changed since", outdated
        elif _disagree(placed.said(*OWNERS)):
            problem, decisions = "Markers disagree", placed.said(*OWNERS)
        else:
            return
        self.held.update([placed.claims, *(x.value for x in decisions if x.action == "assign")])
        raise InputError(f"{problem}: {who_did_what(decisions)}")

    def _place(self, placed: Placed) -> None:
        """Find whose a piece is, or ask."""
        piece, paper, fault = placed.piece, None, None
        try:
            paper = self._student(piece, piece.id)
            placed = placed._replace(claims=paper.id)
        except InputError as error:
            fault = error
        self.placed[piece.key] = placed
        try:
            if placed.decisions:
                self._check_decisions(placed)
            if said := placed.said(*OWNERS):
                if said[0].action == "ignore":
                    return
                # A spreadsheet may have dropped the zeros of a line's id; the desk drops none.
                may_be_cut = said[0].line and not said[0].value.startswith("0")
                exact = None if may_be_cut else self.roster.papers.get(said[0].value)
                paper = exact or self._student(piece, said[0].value)
            elif piece.question:
                self.held.update([placed.claims, *piece.may_be])
                raise InputError(piece.question)
            elif paper:
                self._check_name(piece, paper)
            else:
                raise InputError(str(fault))
        except InputError as error:
            # What has neither answers nor a name is a footer, a note or a spare sheet.
            if not piece.is_blank or piece.name:
                self._ask(placed, str(error))
            return
        self.placed[piece.key] = placed = placed._replace(owner=paper.id)
        self.students.setdefault(paper.id, paper)
        self.owned[paper.id].append(placed)

    def _ask_about_shared_ids(self) -> None:
        """Ask about pieces that hold the same part, and about pages whose fellows have moved."""
        moved: dict[str, list[Piece]] = defaultdict(list)
        for placed in self.placed.values():
            if placed.claims and placed.owner not in ("", placed.claims):
                moved[placed.claims].append(placed.piece)
        for id, owned in self.owned.items():
            if len(owned) == 1 and id not in moved:
                continue
            owned = [placed for placed in owned if not placed.piece.is_blank]
            for placed in owned:
                piece = placed.piece
                twins = [
                    x.piece.label for x in owned if x is not placed and x.piece.overlaps(piece)
                ]
                # A page is theirs if its twin has gone to someone else, but not if it had none.
                is_left_over = id in moved and not any(map(piece.overlaps, moved[id]))
                if twins:
                    problem = f"Another script is under the id {id} too: {'; '.join(twins[:3])}."
                elif is_left_over and not placed.said(*OWNERS):
                    problem = f"Another page with the id {id} was not theirs. Whose is this one?"
                else:
                    continue
                self.held.add(id)
                self._ask(placed, problem)

    def _add_students_who_sat(self, decisions: Decisions) -> None:
        """Without a roster, saying which version someone sat makes them a student."""
        for subject, found in () if self.matcher.record.roster else decisions.on_whose.items():
            if not subject.piece and any(decision.action == "sat" for decision in found):
                paper = Paper(id=subject.student, name=subject.name, questions=())
                self.students.setdefault(paper.id, paper)

    def _paper_of_piece(self, placed: Placed, own: Paper) -> Paper | None:
        """Return the paper that a piece answers. If that is not known, ask and return None."""
        piece = placed.piece
        said = placed.said("version") if placed.decisions else []
        printed = self.roster.papers.get(piece.printed_for, own)
        version = said[0].value if said else piece.version if self.matcher.versions else ""
        if _disagree(said):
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
        self.held.add(own.id)
        self._ask(placed, problem, "version or ignore")
        return None

    def _paper_sat(self, own: Paper, written: Sequence[Placed]) -> Paper:
        """Return the paper that a student sat: by their pieces, or else by a person's word."""
        sat = voices([x for x in self.attendance.get(own.id, ()) if x.action == "sat"])
        if sat and not written:
            paper = self.matcher.paper_called(sat[0].value)
            if paper and not _disagree(sat):
                return paper
            self.held.add(own.id)
            problem = "They cannot both be right." if paper else "There is no such paper."
            self._ask_about_decisions(sat, problem)
            return own
        found = [self._paper_of_piece(placed, own) for placed in written or self.owned[own.id][:1]]
        papers = {paper.version or paper.id: paper for paper in found if paper}
        if len(papers) > 1 and own.id not in self.held:
            self.held.add(own.id)
            for placed in written:
                self._ask(placed, "The student's pages are of different papers.", "version")
        return next(iter(papers.values()), own)

    def _decisions_on(self, id: str, written: Sequence[Placed]) -> list[Decision]:
        decisions = self.on_students.get(id, [])
        for placed in written:
            decisions = decisions + self.on_pieces.get(placed.piece.key, [])
        return decisions

    def _script(self, own: Paper) -> Script:
        id = own.id
        written = [placed for placed in self.owned[id] if not placed.piece.is_blank]
        sat = self._paper_sat(own, written)
        paper, sat_name = own, sat.version or sat.id
        if sat is not own:
            version = sat.version or ("" if self.matcher.record.roster else sat.id)
            paper = structs.replace(own, version=version, questions=sat.questions)
        for placed in (placed for placed in written if placed.piece.fault):
            self.held.add(id)
            self._ask(placed, placed.piece.fault, "ignore, or mend it")
        decisions = self._decisions_on(id, written)
        is_typed = any(x.action not in ("void", "comment") for x in decisions)
        if absences := [x for x in self.attendance.get(id, ()) if x.action == "absent"]:
            if not (written or is_typed):
                return Script(paper, "absent", sat=sat_name)
            self.held.add(id)
            where = written[0].piece.label if written else "Typed at the desk"
            self._ask_about_decisions(absences, f"But there are answers of theirs: {where}.")
        if id in self.held:
            return Script(paper, "held", sat=sat_name)
        if written or (is_typed and paper.questions):
            pieces = tuple(self.matcher.on_paper(placed.piece, sat) for placed in written)
            is_mixed = any(piece.has_mixed_pictures for piece in pieces)
            return Script(paper, "sat", pieces, decisions, sat_name, False, is_mixed)
        problem, actions = "No answers were found.", "absent, or blank for each question"
        if is_typed:
            problem, actions = "No version is given.", "sat"
        elif any(placed.piece.parts is not None for placed in self.owned[id]):
            problem = "Their sheet is blank."
        self.queries.append(Query(problem, actions, Seen(student=id), id, own.name))
        return Script(paper, "missing", sat=sat_name)

    def _ask_about_rescans(self, scripts: Sequence[Script]) -> set[str]:
        """Ask whether scans that agree are two sheets, if a student could be hidden that way."""
        if self.matcher.record.roster and all(x.standing != "missing" for x in scripts):
            return set()
        owners = set()
        for placed in self.placed.values():
            count = len(placed.piece.scans) if placed.owner else 0
            if count and not any(own.judged in ("", str(count)) for own in placed.said("same")):
                owners.add(placed.owner)
                problem = f"It was scanned {count} times with the same marks. Is it one sheet?"
                self._ask(placed, problem, SAME_OR_SPLIT)
        return owners

    def scripts(self) -> list[Script]:
        scripts = [self._script(paper) for paper in self.students.values()]
        rescanned = self._ask_about_rescans(scripts)
        for place, script in enumerate(scripts):
            if script.paper.id in self.queried:
                scripts[place] = scripts[place]._replace(is_queried=True)
            if script.paper.id in rescanned:
                scripts[place] = scripts[place]._replace(has_doubtful_pictures=True)
        return scripts
