"""A question that a run's seed picks from several, so that one run is not like the next."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import log
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.authoring.rng import Rng
from byhand.errors import InputError, quoted
from byhand.reading.quiz_values import as_list, keyed
from byhand.record.question import Question

Table = dict[str, Any]

# These are about the question's place on the paper, and so the same whichever is picked.
_OF_THE_PLACE = ("id", "count", "data", "one_of")


def _listed_under(table: Table) -> list[Table]:
    """Return the tables of `one_of`, each with the keys that stand above the list."""
    common = {key: value for key, value in table.items() if key != "one_of"}
    tables = []
    for entry in as_list(table["one_of"]):
        own = {"kind": entry} if isinstance(entry, str) else keyed(entry)
        if misplaced := [key for key in _OF_THE_PLACE if key in own]:
            raise InputError(f"{misplaced[0]} is for the whole question. Move it out of one_of.")
        tables.append(common | own)
    if not tables:
        raise InputError('one_of is empty. List some, as in one_of = ["ridge", "least-squares"].')
    return tables


def _weighted(table: Table) -> Iterator[tuple[Table, float]]:
    """Yield a table for each variant that this one lists, with an equal share of its weight."""
    weight = table.get("weight", 1)
    if type(weight) not in (int, float) or not 0 < weight <= 1000:
        raise InputError(f"weight = {quoted(weight)} will not do. Give more than 0, up to 1000.")
    own = {key: value for key, value in table.items() if key != "weight"}
    if not isinstance(variants := own.get("variant"), list):
        yield own, weight
        return
    if not variants:
        raise InputError("variant lists none. Name some, or leave it out.")
    yield from ((own | {"variant": variant}, weight / len(variants)) for variant in variants)


def read_question(table: Any, read_one: Callable[[Table], Question]) -> Question:
    """Return the question of a quiz file's table, with its alternatives if it lists any."""
    values = keyed(table)
    if "one_of" not in values and not isinstance(values.get("variant"), list):
        return read_one(values)
    tables = _listed_under(values) if "one_of" in values else [values]
    weighted = [pair for own in tables for pair in _weighted(own)]
    limits.at_most(len(weighted), limits.QUESTIONS, "alternatives")
    alternatives = tuple(
        structs.replace(read_one(own), alternative=place, weight=weight)
        for place, (own, weight) in enumerate(weighted)
    )
    return structs.replace(alternatives[0], one_of=alternatives)


def check_shared(questions: Sequence[Question]) -> None:
    """Questions on the same data are picked together, so their lists must be equally long."""
    for data, group in groupby(questions, lambda question: question.data):
        weights = {tuple(own.weight for own in q.one_of) for q in group if q.one_of}
        if data and len(weights) > 1:
            raise InputError(
                f"The questions with data = {quoted(data.id)} all take their first alternative, "
                "or all their second, and so on. Give each as many, with the same weights."
            )


def usual_name(question: Question) -> str:
    """Return what a question with no id is called after, whichever alternative is picked."""
    kinds = {own.kind for own in question.alternatives}
    return question.kind if len(kinds) == 1 else "one-of"


def in_turn(question: Question, seed: int | str, first_id: str) -> list[Question]:
    """Return the alternatives in the order in which the question's copies take them.

    Each is the first with a chance in proportion to its weight.
    """
    if not question.one_of:
        return [question]
    rng = Rng(seed, "one of", question.data.id if question.data else first_id)
    return sorted(question.one_of, key=lambda own: -log(rng.integer(1, 2**32) / 2**32) / own.weight)
