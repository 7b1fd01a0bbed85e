"""A part's form, made fit for a system that compares each field alone.

Such a system knows one way to write an answer. So where our form allows several, as it does for a
direction, the gaps ask for one of them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from byhand import limits
from byhand.answers import Asked, Field, Form, Row
from byhand.answers.clusters import MOST_RENUMBERED, numberings
from byhand.answers.direction import leading_positive, unit_vector, whole_multiple
from byhand.answers.expression import places_in, value_at
from byhand.answers.fields import rows_of
from byhand.answers.labels import for_each, listing, row_labels
from byhand.maths.exact import Q, approximate, leaves, lowest_terms
from byhand.writing.numbers import places_for, tex
from byhand.writing.phrases import listed

# Shares of the way through a symbol's domain that give plain values.
_PLAIN = (Q(3, 5), Q(3, 4), Q(1, 5), Q(4, 5))
_POSITIVE = "and make the first entry that is not 0 positive."


class Gaps(NamedTuple):
    form: Form
    # For a value, what stands in each gap: a `Q`, an option's position or a tick. Empty for a
    # value that does not fit them.
    filled: Callable[[Any], tuple[Any, ...]]
    # None where a number must be exact.
    places: int | None = None


def _picks(asked: Asked) -> Gaps:
    form = asked.form
    if form.style == "tick":
        return Gaps(form, lambda value: tuple(map(bool, asked.type.entries(value))))
    if form.is_true_or_false and isinstance(asked.key, tuple):
        return Gaps(form, lambda value: tuple(int(not truth) for truth in value))
    return Gaps(form, lambda value: tuple(choice - 1 for choice in leaves(value)))


def _first_of_each_group(asked: Asked) -> Gaps:
    items = asked.part.items
    rows = tuple(
        Row(item, (Field(str(number), "pick", items[: number + 1]),))
        for number, item in enumerate(items[1:], 1)
    )
    note = "For each point, choose the first point of its group. That may be the point itself."
    return Gaps(Form(rows, note=note), lambda value: tuple(map(value.index, value[1:])))


def _one_multiple(asked: Asked) -> Gaps:
    """Whole numbers where those will do, and otherwise the unit vector."""
    part, form = asked.part, asked.form
    whole = lowest_terms if part.places is None else whole_multiple
    if not part.unit and whole(asked.key):
        note = f"{form.note} Use whole numbers with no common factor, {_POSITIVE}".lstrip()
        return Gaps(form._replace(note=note), lambda value: tuple(map(Q, whole(value) or ())))

    def filled(value: Any) -> tuple[Q, ...]:
        return leading_positive(list(map(approximate, value)) if part.unit else unit_vector(value))

    return Gaps(form._replace(note=f"Scale it to length 1, {_POSITIVE}"), filled, part.places)


def _at_one_place(asked: Asked) -> Gaps | None:
    """An expression is asked for as its value at a place where that is no first guess."""
    import sympy

    tried = ((place, value_at(asked.key, place)) for place in places_in(asked.part.symbols, _PLAIN))
    place, size = next(
        ((place, size) for place, size in tried if size not in (0, 1, None)), ((), None)
    )
    if size is None:
        return None
    # A power of 10 brings a tiny value into view.
    shift = -size.adjusted() if size.adjusted() < -3 else 0

    def filled(value: Any) -> tuple[Q, ...]:
        number = value_at(value, place)
        if number is None or abs(number.adjusted() + shift) > limits.DIGITS:
            return ()
        return (Q(*number.scaleb(shift).as_integer_ratio()),)

    if not (key := filled(asked.key)):
        return None
    at = listed(f"${tex(sympy.Symbol(name))}={tex(number)}$" for name, number in place)
    scale = f", multiplied by $10^{{{shift}}}$" if shift else ""
    note = f"Enter the value of your expression at {at}{scale}."
    return Gaps(Form(rows_of([None], "number"), note=note), filled, places_for(key, 1) + 2)


def _numbers(asked: Asked) -> Gaps:
    part, form, key = asked.part, asked.form, asked.key
    if part.open_ended:
        form = Form(rows_of(row_labels(part.items, len(key)), "number", width=len(leaves(key[0]))))

    def filled(value: Any) -> tuple[Q, ...]:
        has_other_rows = form.is_matrix and len(value) != len(key)
        return () if has_other_rows else tuple(map(approximate, leaves(value)))

    return Gaps(form, filled, part.places)


def gaps_of(asked: Asked) -> Gaps | None:
    """The gaps of a part that is not multiple choice; None if none would mark it soundly."""
    part, form = asked.part, asked.form
    if part.in_words or part.span:
        return None
    if part.symbols:
        return _at_one_place(asked)
    if form.up_to:
        return _first_of_each_group(asked) if form.up_to == "renaming" else _one_multiple(asked)
    return _picks(asked) if form.can_be_guessed else _numbers(asked)


def list_spellings(asked: Asked, value: Any) -> list[str] | None:
    """Each way to type a list of picks, for a gap that compares text; None if too many."""
    if not asked.form.can_be_guessed:
        return None
    if asked.form.up_to != "renaming":
        return [asked.type.typed(value)]
    if (count := len(set(value))) > MOST_RENUMBERED:
        return None
    return [asked.type.typed(numbering) for numbering in numberings(value, count)]


def list_guidance(asked: Asked) -> str:
    """Markdown that says how to type just one of those spellings."""
    items, form = asked.part.items, asked.form
    options = ", ".join(f"`{option.typed}`" for option in form.fields[0].options)
    if form.style == "tick":
        what = f"Type `none`, or each of {listing(items)} that applies, in that order"
    elif form.up_to == "renaming":
        what = f"Number the groups from 1 as you like, and type the group {for_each(items)}"
    elif items:
        what = f"Type one of {options} {for_each(items)}"
    else:
        what = f"Type all of {options} from first to last"
    return f"{what}, with commas between and no spaces."
