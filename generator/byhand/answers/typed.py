"""A typed answer as a value of its part's type. Nothing here knows what is right."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from byhand.answers import picks
from byhand.answers.clusters import clusters
from byhand.answers.labels import Labels
from byhand.answers.quantities import Number, Quantities
from byhand.errors import InputError
from byhand.maths.exact import leaves
from byhand.reading.text import tidied
from byhand.record.problem import Part, Value

_SPARE_LENGTH = 1_000


class Answer(NamedTuple):
    # In the form of `values.normalised`.
    value: Any
    # For each number in it, whether it was typed as a decimal.
    decimals: tuple[bool, ...] = ()
    # False for clusters that the student did not number.
    numbered: bool = True


def _values(numbers: Any) -> Any:
    return numbers.value if isinstance(numbers, Number) else tuple(map(_values, numbers))


def _of_numbers(numbers: Any) -> Answer:
    return Answer(_values(numbers), tuple(number.is_decimal for number in leaves(numbers)))


def prepared(part: Part, typed: str) -> str:
    """The text, tidied, if it is of a sensible length."""
    if len(typed) > _SPARE_LENGTH + 3 * max(len(part.shown), len(part.typed)):
        raise InputError("This is too long for an answer. Give the result alone.")
    text = re.sub(r"(?<!\.)\.$|(?<=\d)[,;]$", "", tidied(typed).strip("'`‘’ "))
    if not text:
        raise InputError("No answer is given.")
    return text


def read_answer(part: Part, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
    """`text` is prepared. `like` is a value of the size wanted, and `points` are the given ones."""
    quantities = Quantities(part, room=len(str(like)))
    items, options = Labels(part.items), Labels(part.options)
    match part.type:
        case "number":
            return _of_numbers(quantities.number(text))
        case "numbers":
            read = quantities.sequence if part.open_ended else quantities.numbers
            return _of_numbers(read(text, len(like)))
        case "point":
            return _of_numbers(quantities.point(text, len(like)))
        case "points":
            return _of_numbers(quantities.points(text, len(like), len(like[0])))
        case "count":
            return Answer(quantities.count(text))
        case "line":
            return Answer(quantities.line(text))
        case "assignment" | "groups":
            found = clusters(text, Labels(part.items, points), options, part.type == "groups")
            return Answer(found.assignment, numbered=found.numbered)
        case "truths":
            return Answer(picks.truths(text, items))
        case "selection":
            return Answer(picks.selection(text, items))
        case "choice":
            return Answer(picks.choice(text, options))
        case "choices":
            return Answer(picks.choices(text, items, options))
        case "order":
            return Answer(picks.order(text, options))
        case "text":
            raise InputError("An answer in words needs a person to judge it.")
