"""A part's value as Markdown for a solution, and as plain text for a key."""

from collections.abc import Callable, Sequence
from typing import Any

from byhand.maths.points import members, renumbered
from byhand.record.problem import EXACT_TYPES, Label, Part
from byhand.writing.names import cluster_name
from byhand.writing.numbers import (
    fits,
    fixed,
    in_decimals,
    is_decimal,
    is_rational,
    plain,
    tex,
    with_rounding,
)
from byhand.writing.phrases import about, equals, group, linear, listed

# An answer with roots or powers of e whose TeX is longer than this is shown in decimals.
_LONGEST_IRRATIONAL = 140


def _bare(label: Label) -> str:
    """A label inside a formula."""
    shown = label.shown
    return shown.strip("$") if shown.startswith("$") else rf"\text{{{shown}}}"


def _ticked(labels: Sequence[Label], value: Sequence[bool]) -> list[Label]:
    return [label for label, ticked in zip(labels, value, strict=True) if ticked]


def _each(part: Part, texts: Sequence[str]) -> str:
    pairs = zip(part.items, texts, strict=True)
    return "; ".join(f"{item.shown}: {text}" for item, text in pairs)


def _exact(part: Part, value: Any, named: bool, rounding: bool) -> str:
    unwieldy = not (is_rational(value) or fits(value, _LONGEST_IRRATIONAL))

    def show(entry: Any) -> str:
        if not rounding:
            return tex(entry, part.probability)
        if unwieldy and not is_rational(entry):
            return about(entry, part.places or 2)
        return with_rounding(entry, part.places or 2, part.probability)

    if part.type in ("number", "point"):
        return f"${equals(part.symbol if named else '', show(value))}$"
    if not named or not part.items:
        return ", ".join(f"${show(entry)}$" for entry in value)
    if part.type == "points" and part.items[0].typed.startswith("mu"):
        pairs = zip(part.items, value, strict=True)
        return listed(f"${equals(_bare(item), show(entry))}$" for item, entry in pairs)
    return _each(part, [f"${show(entry)}$" for entry in value])


def _clusters(part: Part, value: Sequence[int]) -> str:
    fixed_numbers = part.type == "assignment"
    numbers = value if fixed_numbers else renumbered(value)
    found = members(numbers, len(part.options) if fixed_numbers else max(numbers))
    sets = [group(_bare(part.items[index]) for index in cluster) for cluster in found]
    if fixed_numbers:
        sets = [f"{cluster_name(number).tex}={text}" for number, text in enumerate(sets, 1)]
    return listed(f"${text}$" for text in sets)


def shown(part: Part, value: Any, *, named: bool = True, rounding: bool = True) -> str:
    """Markdown. `named` adds the part's symbol or items, and `rounding` the rounded values."""
    match part.type:
        case "number" | "point" | "numbers" | "points":
            return _exact(part, value, named, rounding)
        case "count":
            return f"${part.symbol}={value}$" if named and part.symbol else f"${value}$"
        case "assignment" | "groups":
            return _clusters(part, value)
        case "truths":
            return _each(part, ["true" if truth else "false" for truth in value])
        case "selection":
            return listed([label.shown for label in _ticked(part.items, value)] or ["none"])
        case "choice":
            return str(part.options[value - 1].shown)
        case "choices":
            return _each(part, [part.options[choice - 1].shown for choice in value])
        case "order":
            return ", ".join(part.options[choice - 1].shown for choice in value)
        case "line":
            return f"${linear(value[:2], 'xy')}={value[2]}$"
        case "text":
            return str(value)


def shown_in_decimals(part: Part, value: Any) -> str:
    return shown(part, in_decimals(value, part.places or 2), named=False, rounding=False)


def _typed_exact(part: Part, value: Any, number: Callable[[Any], str]) -> str:
    def point(entry: Any) -> str:
        inside = ", ".join(map(number, entry))
        return inside if len(entry) == 1 else f"({inside})"

    one = point if part.type in ("point", "points") else number
    return one(value) if part.type in ("number", "point") else ", ".join(map(one, value))


def typed(part: Part, value: Any) -> str:
    """Plain text that the marker reads back as this value."""
    match part.type:
        case "number" | "point" | "numbers" | "points":
            return _typed_exact(part, value, lambda number: plain(number, part.probability))
        case "assignment" | "groups":
            return ", ".join(map(str, value))
        case "truths":
            return ", ".join("T" if truth else "F" for truth in value)
        case "selection":
            return ", ".join(label.typed for label in _ticked(part.items, value)) or "none"
        case "choice":
            return str(part.options[value - 1].typed)
        case "choices" | "order":
            return ", ".join(part.options[choice - 1].typed for choice in value)
        case "line":
            return f"{linear(value[:2], 'xy')}={value[2]}"
        case "count" | "text":
            return str(value)


def typed_rounded(part: Part, value: Any) -> str:
    """The same in decimals; empty where the exact value is in decimals already."""
    if part.type not in EXACT_TYPES or is_decimal(value, part.probability):
        return ""
    places = part.places or 2
    return _typed_exact(
        part, value, lambda n: plain(n) if is_decimal(n, True) else fixed(n, places)
    )
