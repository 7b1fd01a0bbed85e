"""A part as blanks that another system marks one by one.

Filled in rightly, a form gets full marks; filled in any other way, it does not.
"""

from collections.abc import Sequence
from itertools import permutations
from math import factorial
from typing import Any, Literal, NamedTuple, TypeAlias

from byhand.answers.showing import typed
from byhand.answers.values import decode
from byhand.formats.exports.decimals import decimal_key, fits_a_float, margin
from byhand.formats.pages.sections import lettered_options
from byhand.maths.exact import Q, approximate, leaves
from byhand.maths.lines import standard
from byhand.maths.points import renumbered
from byhand.record.problem import EXACT_TYPES, Label, Part, Problem

_TRUTHS = (Label("True"), Label("False"))
_NONE = Label("None of these")
_MOST_LISTS = 48
_NOTES = {
    "groups": "For each point, choose the first point of its group. That may be the point itself.",
    "line": "Use whole numbers with no common factor, and make the first that is not 0 positive.",
}


class Number(NamedTuple):
    # Decimals. None of the wrong ones is near a right one, and each has its feedback.
    right: list[Q]
    wrong: dict[Q, str]
    # None where the entry must be exact.
    places: int | None


class Pick(NamedTuple):
    # With "ticks" all the right options are wanted; otherwise any one of them.
    style: Literal["menu", "buttons", "ticks"]
    options: Sequence[Label]
    # Positions among the options.
    right: list[int]
    wrong: dict[int, str]


class Typed(NamedTuple):
    right: list[str]


Blank: TypeAlias = Number | Pick | Typed


class Row(NamedTuple):
    # Markdown.
    label: str
    blanks: Sequence[Blank]


class Form(NamedTuple):
    rows: list[Row]
    # Markdown: how to fill it in, where that is not plain.
    note: str = ""

    @property
    def blanks(self) -> list[Blank]:
        return [blank for row in self.rows for blank in row.blanks]


def _entries(part: Part, value: Any) -> tuple[Any, ...]:
    """What goes in each blank: the same for all ways to write one answer."""
    if part.type in (*EXACT_TYPES, "count"):
        return tuple([approximate(number) for number in leaves(value)])
    match part.type:
        case "line":
            return tuple(map(Q, standard(*map(Q, value)))) if any(value[:2]) else ()
        case "groups":
            return tuple([value.index(group) for group in value[1:]])
        case "truths":
            return tuple([int(not truth) for truth in value])
        case "selection":
            return (tuple([i for i, ticked in enumerate(value) if ticked]) or (len(value),),)
    return tuple([option - 1 for option in leaves(value)])


def _number(right: Sequence[Q], slips: Sequence[tuple[Q, str]], places: int | None) -> Number:
    keys, apart = [decimal_key(value, places) for value in right], 2 * margin(places)
    wrong: dict[Q, str] = {}
    for value, sentence in slips:
        key = decimal_key(value, places)
        if fits_a_float(key, places) and all(abs(key - other) > apart for other in keys):
            wrong.setdefault(key, sentence)
    return Number(keys, wrong, places)


def _blank(part: Part, index: int, right: list[Any], slips: list[tuple[Any, str]]) -> Blank:
    if isinstance(right[0], Q):
        return _number(right, slips, part.places)
    if part.type == "selection":
        return Pick("ticks", (*part.items, _NONE), list(right[0]), {})
    options = {"truths": _TRUTHS, "groups": part.items[: index + 2]}.get(part.type, part.options)
    wrong = {option: sentence for option, sentence in reversed(slips) if option not in right}
    return Pick("buttons" if part.type == "choice" else "menu", options, right, wrong)


def _labels(part: Part, key: Any) -> list[str]:
    """One for each row."""
    match part.type:
        case "number" | "count" | "point":
            return [part.symbol and f"${part.symbol}$"]
        case "choice" | "selection":
            return [""]
        case "line":
            return ["$a$", "$b$", "$c$"]
        case "order":
            return [f"Place {place}" for place in range(1, len(key) + 1)]
    labels = [item.shown for item in part.items]
    if len(labels) != len(key):
        labels = [f"Value {number}" for number in range(1, len(key) + 1)]
    return labels[1:] if part.type == "groups" else labels


def _slips(problem: Problem, part: Part, size: int) -> list[tuple[tuple[Any, ...], str]]:
    """The entries that each known mistake gives. One blank of several is only a sign of it."""
    found = [
        (
            _entries(part, decode(part.type, mistake.values[part.name])),
            mistake.sentence if size == 1 else f"Perhaps y{mistake.sentence[1:]}",
        )
        for mistake in problem.mistakes
        if part.name in mistake.values
    ]
    return [(entries, sentence) for entries, sentence in found if len(entries) == size]


def _numberings(groups: Sequence[int]) -> list[list[int]]:
    orders = permutations(range(1, len(set(groups)) + 1))
    return [[order[group - 1] for group in renumbered(groups)] for order in orders]


def _as_one_list(part: Part, values: Sequence[Any]) -> Form | None:
    """For several right lists, whose entries separate blanks would let a student mix."""
    if part.type in (*EXACT_TYPES, "line"):
        return None
    names = ", ".join(item.shown for item in part.items)
    options = ", ".join(f"`{option.typed}`" for option in part.options)
    wanted = {
        "groups": f"Number the groups from 1 as you like, and type the group of each of {names}",
        "order": f"Type all of {options} from first to last",
        "selection": "Type `none`, or those that apply of "
        + ", ".join(f"`{item.typed}`" for item in part.items)
        + " in that order",
        "truths": f"Type `T` or `F` for each of {names}",
    }.get(part.type, f"Type one of {options} for each of {names}")
    lists = sum(factorial(len(set(v))) if part.type == "groups" else 1 for v in values)
    if lists > _MOST_LISTS:
        return None
    if part.type == "groups":
        values = [numbering for value in values for numbering in _numberings(value)]
    texts = [typed(part, value) for value in values]
    spellings = [text.replace(", ", comma) for text in texts for comma in (",", ", ", " ")]
    blank = Typed(list(dict.fromkeys(spellings)))
    return Form([Row("", [blank])], f"{wanted}, with commas between and no spaces.")


def _among_options(problem: Problem) -> Form:
    options = list(enumerate(problem.options or ()))
    sentences = {mistake.name: mistake.sentence for mistake in problem.mistakes}
    pick = Pick(
        "buttons",
        [Label(letter, f"**{letter}.** {text}") for letter, text in lettered_options(problem)],
        [index for index, option in options if option.right],
        {index: sentences[option.mistake] for index, option in options if option.mistake},
    )
    return Form([Row("", [pick])])


def _long_counts(counts: Sequence[int]) -> Form:
    blank = Typed([text for count in counts for text in (str(count), f"{count:,}")])
    return Form([Row("", [blank])], "Type all the digits.")


def form_of(problem: Problem, part: Part) -> Form | None:
    """None where only a person can mark the part soundly."""
    if problem.options:
        return _among_options(problem)
    if part.type == "text":
        return None
    values = [decode(part.type, value) for value in (problem.answers[part.name], *part.also)]
    rights = {_entries(part, value): value for value in values}
    sizes = {len(entries) for entries in rights}
    if len(rights) > 1 and (sizes != {1} or part.type == "selection"):
        return _as_one_list(part, list(rights.values()))
    numbers = (entry for entries in rights for entry in entries if isinstance(entry, Q))
    if not all(fits_a_float(number, part.places) for number in numbers):
        return _long_counts(values) if part.type == "count" else None
    if not (size := sizes.pop()):
        return None
    slips = _slips(problem, part, size)
    blanks = [
        _blank(part, i, [right[i] for right in rights], [(slip[i], say) for slip, say in slips])
        for i in range(size)
    ]
    labels = _labels(part, values[0])
    width = size // len(labels)
    rows = [Row(label, blanks[i * width : (i + 1) * width]) for i, label in enumerate(labels)]
    return Form(rows, _NOTES.get(part.type, ""))
