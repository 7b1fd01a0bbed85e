"""Where a student writes: a box or tick boxes for each answer, and room to work.

Sizes depend on the question alone, so that none hints at an answer.
"""

import re
from typing import NamedTuple

from byhand.formats.pages.sections import lettered_options
from byhand.record.problem import Part, Problem, Value

_NUMBER = re.compile(r"-?[\d./]+")
# Labels longer than this, in characters, get a line each.
_SHORT_LABEL = 28
# As much as fits the article class's own margins, for a fragment.
_WIDE = 30
_WIDTHS = {"number": 14, "count": 5, "point": 14, "line": 16, "text": _WIDE}
_WIDTHS_FOR_EACH_ITEM = {"numbers": 5, "points": 9, "assignment": 2.4, "groups": 2.4}


class Blank(NamedTuple):
    """A label in Markdown, and a box to write in or to tick."""

    label: str
    # In ems. A box with no width is for a tick, and stands before its label.
    width: float = 0
    height: float = 2.4


class Row(NamedTuple):
    """Blanks that run on as words do, after an optional lead in Markdown."""

    lead: str
    blanks: list[Blank]


def is_long(label: str) -> bool:
    return len(re.sub(r"\\[A-Za-z]+|[${}_^]", "", label)) > _SHORT_LABEL


def _rows(blanks: list[Blank], lead: str = "") -> list[Row]:
    if any(is_long(blank.label) for blank in blanks):
        return [Row(lead, [])] * bool(lead) + [Row("", [blank]) for blank in blanks]
    return [Row(lead, blanks)]


def _ticks_for_each_item(part: Part, options: list[str]) -> list[Row]:
    ticks = [Blank(option) for option in options]
    return [row for item in part.items for row in _rows(ticks, item.shown)]


def answer_rows(problem: Problem, part: Part) -> list[Row]:
    if problem.options:
        return [Row("", [Blank(f"**{a}.** {text}")]) for a, text in lettered_options(problem)]
    options = [option.shown for option in part.options]
    match part.type:
        case "truths":
            return _ticks_for_each_item(part, ["True", "False"])
        case "choices":
            return _ticks_for_each_item(part, options)
        case "selection":
            return _rows([Blank(item.shown) for item in part.items])
        case "choice":
            return _rows([Blank(option) for option in options])
        case "order":
            places = [Blank(f"{place}.", 4) for place in range(1, len(options) + 1)]
            return [Row("", places)]
        case "numbers" if part.open_ended:
            # A box for each step would tell how many rounds there are.
            return [Row("", [Blank("", _WIDE)])]
        case "numbers" | "points" | "assignment" | "groups":
            width = _WIDTHS_FOR_EACH_ITEM[part.type]
            return _rows([Blank(item.shown, width) for item in part.items] or [Blank("", _WIDE)])
        case _:
            label = part.symbol and f"${part.symbol}$ ="
            return [Row("", [Blank(label, _WIDTHS[part.type], 7 if part.type == "text" else 2.4)])]


def _count_numbers(value: Value) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return sum(map(_count_numbers, value))
    return bool(_NUMBER.fullmatch(str(value)))


def working_room(problem: Problem) -> int:
    """Centimetres of empty page: more for more data and more steps, none without numbers."""
    numbers = _count_numbers(problem.given)
    in_words = all(part.places is None and part.type != "count" for part in problem.chain)
    return 0 if in_words else min(9, round(2 + numbers / 6 + len(problem.answers) / 2))
