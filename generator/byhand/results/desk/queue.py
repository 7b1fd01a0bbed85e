"""What still needs this marker, part by part."""

from typing import NamedTuple

from flask import render_template
from flask.typing import ResponseReturnValue

from byhand.errors import InputError
from byhand.formats.responses.columns import Column
from byhand.results.decisions.model import Query
from byhand.results.desk.visit import desk, is_taken, marker, marking
from byhand.results.scoring import Result, Score


class Queue(NamedTuple):
    # By a piece's key, the questions about whose it is or which paper it answers.
    pieces: dict[str, list[Query]]
    # Earlier decisions that something contradicts.
    contradictions: list[Query]
    # The ids of the students, in the order of the class list.
    answers: dict[Column, list[str]]

    @property
    def size(self) -> int:
        return len(self.pieces) + len(self.contradictions) + sum(map(len, self.answers.values()))


def queue() -> Queue:
    pieces: dict[str, list[Query]] = {}
    contradictions = []
    for query in marking().matched.queries:
        if query.piece:
            pieces.setdefault(query.piece.key, []).append(query)
        elif query.seen.open:
            contradictions.append(query)
    answers: dict[Column, list[str]] = {column: [] for column in marking().columns}
    for id, result in marking().results.items():
        for score in result.scores:
            if score.cause and score.needs_a_person:
                answers[score.column].append(id)
    taken = {column: ids for column, ids in answers.items() if ids and is_taken(column.question)}
    return Queue(pieces, contradictions, taken)


def consistent_answers() -> list[tuple[Result, Score]]:
    """Return this marker's answers that follow from the student's own, but earned nothing."""
    return [
        (result, score)
        for result in marking().results.values()
        for score in result.scores
        if score.consistent and is_taken(score.column.question)
    ]


def next_answer(after: tuple[str, Column] | None = None) -> tuple[str, Column] | None:
    """Return the next to settle: down the class, then on to the next part, and round again.

    One that another marker has in front of them comes last.
    """
    open_ = [(id, column) for column, ids in queue().answers.items() for id in ids]
    if after:
        students = {id: place for place, id in enumerate(marking().results)}
        parts = {column: place for place, column in enumerate(marking().columns)}
        here = parts[after[1]], students.get(after[0], 0)
        open_.sort(key=lambda item: (parts[item[1]], students[item[0]]) <= here)
    busy = [item for name, item in desk().looking_at.items() if name != marker()]
    return next((item for item in open_ if item not in (*busy, after)), next(iter(open_), None))


def page(name: str, error: InputError | None = None, **names: object) -> ResponseReturnValue:
    text = render_template(f"{name}.html", queue=queue(), error=error, **names)
    return text, 400 if error else 200
