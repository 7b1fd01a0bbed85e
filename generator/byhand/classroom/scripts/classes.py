"""Marking a whole class: from a record and a response table to results."""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.classroom.scripts.columns import Column, columns_of
from byhand.classroom.scripts.corrections import EVERYONE, Decision, Entry, read_corrections
from byhand.classroom.scripts.matching import match_scripts
from byhand.classroom.scripts.responses import Responses, read_responses
from byhand.classroom.scripts.scoring import Result, Scorer
from byhand.formats.pages.layout import ignore
from byhand.formats.pages.tokens import parse
from byhand.marking.following import Follower
from byhand.record.run import Record

_SCRIPTS_A_CORE = 50
# From this many rows up, a column that is empty in all was more likely forgotten than skipped.
_ENOUGH_ROWS = 5


class Marked(NamedTuple):
    record: Record
    columns: list[Column]
    results: list[Result]
    # What a person has still to settle, and what they have settled.
    queries: list[Entry]
    decisions: list[Decision]


def plain(note: str) -> str:
    """A Markdown note as text for a spreadsheet."""
    pieces = (piece for block in parse(note) for piece in block.children or ())
    return "".join(" " if piece.type == "softbreak" else piece.content for piece in pieces)


def _unfilled(record: Record, columns: Sequence[Column], responses: Responses) -> list[Column]:
    filled = {column for response in responses.rows for column in response.answers}
    if len(responses.rows) < _ENOUGH_ROWS:
        filled.update(responses.columns)
    # Answers in words are often left on the paper, and each is listed in any case.
    filled.update(
        Column(problem.id, part.name)
        for paper in record.papers
        for problem in paper.questions
        for part in problem.parts
        if part.type == "text"
    )
    return [column for column in columns if column not in filled]


def _on_answers(results: Sequence[Result], unfilled: Collection[Column]) -> Iterator[Entry]:
    empty: dict[Column, None] = {}
    for result in results:
        paper, row = result.script.paper, result.script.row
        for score in result.scores:
            if score.marks is None and score.column in unfilled and not score.typed:
                empty[score.column] = None
            elif score.marks is None:
                problem = f"{plain(score.note)} Use answer, accept, reject or override."
                yield Entry(paper.id, paper.name, row, *score.column, score.typed, problem)
    for question, part in empty:
        problem = "Nobody has an answer here. Fill the column in, or use void or reject."
        yield Entry(EVERYONE, question=question, part=part, problem=problem)


def _warn_of_unfollowed(record: Record, bank: Bank, notify: Callable[[str], None]) -> None:
    chained = {
        problem.kind: problem
        for paper in record.papers
        for problem in paper.questions
        if len(problem.parts) > 1
    }
    for kind, problem in chained.items():
        if kind not in bank.entries:
            notify(f"{kind} is marked without follow-through. Give its folder with --bank.")
        elif not Follower(problem, bank).chain:
            notify(f"{kind} has changed since this record, so it is marked without follow-through.")


def mark_class(
    record: Record,
    responses: Path,
    corrections: Path | None = None,
    bank: Bank | None = None,
    notify: Callable[[str], None] = ignore,
) -> Marked:
    bank, columns = bank or Bank(), columns_of(record)
    table = read_responses(responses, record, notify)
    decisions = read_corrections(corrections, columns) if corrections else []
    scripts, queries = match_scripts(record, table.rows, decisions)
    _warn_of_unfollowed(record, bank, notify)
    scorer = Scorer(record.settings, bank, _unfilled(record, columns, table))
    scores = parallel.mapped(scorer.scores, scripts, "Marking", _SCRIPTS_A_CORE)
    results = [Result(*pair) for pair in zip(scripts, scores, strict=True)]
    queries += _on_answers(results, scorer.unfilled)
    return Marked(record, columns, results, queries, decisions)
