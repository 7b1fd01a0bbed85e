"""Finding whose each piece of work is, without guessing."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from byhand.errors import InputError, quoted
from byhand.record.run import Paper, Record
from byhand.results.decisions.model import (
    EVERYONE,
    OWNERS,
    RESCANS,
    Decision,
    Query,
    Seen,
    Subject,
)
from byhand.results.decisions.standing import Decisions, voices
from byhand.results.decisions.wording import who_did_what
from byhand.results.names import agree
from byhand.results.pieces import WHOSE, Piece, PieceIndex
from byhand.results.scans import doubted
from byhand.results.students import Students

_WHOSE_ACTIONS = "assign or ignore"
_MOST_LISTED = 3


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


def disagree(decisions: Sequence[Decision]) -> bool:
    return len({(decision.action, decision.value) for decision in decisions}) > 1


class Placing:
    """Gives pieces to students, and gathers what a person must settle."""

    def __init__(self, record: Record, roster: Students, index: PieceIndex) -> None:
        self._has_roster, self.roster, self._index = record.roster, roster, index
        self.queries: list[Query] = []
        # By a piece's key.
        self.placed: dict[str, Placed] = {}
        # Each of these goes by a student's id.
        self.students = dict(roster.papers)
        self.owned: dict[str, list[Placed]] = defaultdict(list)
        self.held: set[str] = set()
        self.queried: set[str] = set()

    def place_all(self, pieces: Sequence[Piece], decisions: Decisions) -> None:
        on_whose = self.by_piece(decisions.on_whose)
        for piece in pieces:
            placed = Placed(piece, on_whose.get(piece.key, ()))
            is_split = piece.scans and any(x.action == "split" for x in placed.said(*RESCANS))
            for own in piece.scans if is_split else (piece,):
                self._place(Placed(own, on_whose.get(own.key, ())))
        self._ask_about_shared_ids()
        if not self._has_roster:
            self._add_students_who_sat(decisions)

    def ask(self, placed: Placed, problem: str, actions: str = _WHOSE_ACTIONS) -> None:
        piece = placed.piece
        self.queries.append(Query(problem, actions, placed.seen, piece.id, piece.name, piece))

    def ask_about_decisions(self, decisions: Sequence[Decision], problem: str) -> None:
        """Ask whether to take back some decisions, and give their students no total meanwhile."""
        first = decisions[0]
        self.queried.update(own.value for own in decisions if own.action == "assign")
        self.queried.update(own.student for own in decisions)
        seen = Seen(student=first.student, open=tuple(own.id for own in decisions))
        problem = f"{who_did_what(decisions[:_MOST_LISTED])} {problem}"
        self.queries.append(Query(problem, "withdraw", seen, first.student, first.name))

    def by_piece(self, index: dict[Subject, list[Decision]]) -> dict[str, list[Decision]]:
        """Return the decisions on each piece by its key. Ask about any on a piece that has gone."""
        found: dict[str, list[Decision]] = {}
        lost = []
        for subject, decisions in index.items():
            if not subject.piece:
                continue
            if piece := self._index.find(subject.piece):
                found[piece.key] = found[piece.key] + decisions if piece.key in found else decisions
            else:
                lost.append(decisions)
        if len(lost) > _MOST_LISTED:
            problem = (
                f"Such decisions are about {len(lost)} rows or sheets that are not here. "
                "Check that you gave the table or scan folder on which they were made."
            )
            self.ask_about_decisions([own for some in lost for own in some], problem)
        else:
            for decisions in lost:
                self.ask_about_decisions(decisions, "The row or sheet is no longer there.")
        return found

    def by_student(self, index: dict[Subject, list[Decision]]) -> dict[str, list[Decision]]:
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
                self.ask_about_decisions(decisions, str(error))
                continue
            found[id] = found[id] + decisions if id in found else decisions
        return found

    def _student(self, piece: Piece, id: str) -> Paper:
        if reason := doubted(id):
            raise InputError(f"The id is in doubt: {reason}")
        if self._has_roster:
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
        elif disagree(placed.said(*OWNERS)):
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
                self.ask(placed, str(error))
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
                self.ask(placed, problem)

    def _add_students_who_sat(self, decisions: Decisions) -> None:
        """Without a roster, saying which version someone sat makes them a student."""
        for subject, found in decisions.on_whose.items():
            if not subject.piece and any(decision.action == "sat" for decision in found):
                paper = Paper(id=subject.student, name=subject.name, questions=())
                self.students.setdefault(paper.id, paper)
