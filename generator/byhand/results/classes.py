"""Marking a whole class: from a record and a response table to results."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.formats.pages.layout import ignore
from byhand.formats.pages.tokens import parse
from byhand.formats.responses.columns import Column, Name, outline_of
from byhand.marking.following import Follower
from byhand.record.problem import Problem
from byhand.record.run import Record
from byhand.results.corrections import (
    EVERYONE,
    Decision,
    DecisionRun,
    Entry,
    read_corrections,
    runs_of,
)
from byhand.results.matching import Script, match_scripts
from byhand.results.responses import Responses, read_responses
from byhand.results.rulings import ruled
from byhand.results.scoring import Result, Score, Scorer, answers_of

_SCRIPTS_A_CORE = 50
# From this many rows up, a column that is empty in all was more likely forgotten than skipped.
_ENOUGH_ROWS = 5


class Marked(NamedTuple):
    record: Record
    columns: dict[Column, Name]
    results: list[Result]
    # What a person has still to settle, and what they have settled.
    queries: list[Entry]
    decisions: list[Decision]
    # Where the responses are, and so their crops if they were scanned.
    folder: Path | None = None


@lru_cache(maxsize=4096)
def plain(note: str) -> str:
    """A Markdown note as text for a spreadsheet."""
    pieces = (piece for block in parse(note) for piece in block.children or ())
    return "".join(" " if piece.type == "softbreak" else piece.content for piece in pieces)


def _on_answers(results: Sequence[Result]) -> Iterator[Entry]:
    empty: dict[Column, None] = {}
    for result in results:
        paper, row = result.script.paper, result.script.row
        for score in result.scores:
            if score.cause == "unfilled":
                empty[score.column] = None
            elif score.cause not in ("", "waiting"):
                problem = f"{plain(score.note)} Use answer, blank, accept, reject or override."
                yield Entry(paper.id, paper.name, row, *score.column, score.typed, problem)
    for question, part in empty:
        problem = "Nobody has an answer here. Fill the column in, or use void or reject."
        yield Entry(EVERYONE, question=question, part=part, problem=problem)


def _warn_of_unfollowed(
    problems: Sequence[Problem], bank: Bank, notify: Callable[[str], None]
) -> None:
    for problem in problems:
        kind = problem.kind
        if kind not in bank.entries:
            notify(f"{kind} is marked without follow-through. Give its folder with --bank.")
        elif not Follower(problem, bank).chain:
            notify(f"{kind} has changed since this record, so it is marked without follow-through.")


class Pile:
    """A class's scripts. When decisions change, only those that they touch are marked again."""

    def __init__(
        self, record: Record, responses: Path | None, bank: Bank, notify: Callable[[str], None]
    ) -> None:
        self.record, self.folder = record, responses.parent if responses else None
        self.columns, chained = outline_of(record)
        self.table = Responses([], [])
        if responses:
            self.table = read_responses(responses, record, list(self.columns), notify)
        _warn_of_unfollowed(chained, bank, notify)
        empty = self.columns.keys() - {c for row in self.table.rows for c in row.answers}
        is_small = sum(bool(row.answers) for row in self.table.rows) < _ENOUGH_ROWS
        unfilled = empty.difference(self.table.columns) if is_small else empty
        self._scorer = Scorer(record.settings, bank, unfilled, empty)
        # By student: the marker's scores, and the result that they last gave.
        self._known: dict[str, tuple[list[Score], Result]] = {}

    def _is_scored(self, script: Script) -> bool:
        if script.paper.id not in self._known:
            return False
        old = self._known[script.paper.id][1].script
        return old == script or (
            old._replace(decisions=script.decisions) == script
            and answers_of(old) == answers_of(script)
        )

    def results(self, runs: Sequence[DecisionRun]) -> tuple[list[Result], list[Entry]]:
        """A result for each student, and what is to settle about whose row is whose."""
        scripts, queries = match_scripts(self.record, self.table.rows, runs)
        new = [script for script in scripts if not self._is_scored(script)]
        scored = parallel.mapped(self._scorer.scores, new, "Marking", _SCRIPTS_A_CORE)
        fresh = {script.paper.id: scores for script, scores in zip(new, scored, strict=True)}
        known = {}
        for script in scripts:
            id = script.paper.id
            if id in fresh or self._known[id][1].script != script:
                scores = fresh[id] if id in fresh else self._known[id][0]
                final = ruled(scores, script.decisions, self.record.settings.follow_through)
                known[id] = scores, Result(script, final)
            else:
                known[id] = self._known[id]
        self._known = known
        return [result for _, result in known.values()], queries


def mark_class(
    record: Record,
    responses: Path | None,
    corrections: Path | None = None,
    bank: Bank | None = None,
    notify: Callable[[str], None] = ignore,
) -> Marked:
    pile = Pile(record, responses, bank or Bank(), notify)
    decisions = read_corrections(corrections, record, list(pile.columns)) if corrections else []
    results, queries = pile.results(runs_of(decisions))
    queries += _on_answers(results)
    return Marked(record, pile.columns, results, queries, decisions, pile.folder)
