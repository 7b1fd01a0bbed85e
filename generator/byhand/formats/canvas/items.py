"""A problem as one Canvas item, which can take one number, one choice, or a row of menus."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from byhand.formats.exports.decimals import decimal_text, margin
from byhand.formats.exports.forms import Blank, Form, Number, Pick, Row, Typed, form_of
from byhand.record.problem import Part, Problem

# Canvas rounds what a student enters to this many places.
_ENTRY_PLACES = 4


class Item(NamedTuple):
    # With the headline as its only part, which carries all the marks.
    problem: Problem
    # Canvas's `question_type`, without its "_question".
    type: str
    form: Form


def _headline_only(problem: Problem) -> Problem:
    if len(problem.parts) == 1:
        return problem
    part = next(part for part in problem.parts if part.name == problem.headline)
    # The warning speaks of parts by their letters.
    alone = structs.replace(part, marks=problem.marks)
    return structs.replace(problem, parts=(alone,), watch_out="")


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def _most_telling(part: Part, form: Form) -> tuple[Number, str]:
    """The number that most mistakes would change, and the sentence that asks for it."""
    numbers = [
        (blank, row, place)
        for row in form.rows
        for place, blank in enumerate(row.blanks, 1)
        if isinstance(blank, Number)
    ]
    number, row, place = max(numbers, key=lambda found: (len(found[0].wrong), any(found[0].right)))
    if len(numbers) == 1:
        return number, ""
    if len(row.blanks) == 1 and row.label.isdigit():
        return number, f"**Enter only the {_ordinal(form.rows.index(row) + 1)} of these values.**"
    if len(row.blanks) == 1:
        return number, f"**Enter only the value for {row.label}.**"
    if part.type == "point":
        return number, f"**Enter only its {_ordinal(place)} coordinate.**"
    return number, f"**Enter only the {_ordinal(place)} of the numbers for {row.label}.**"


def _one_number(problem: Problem, form: Form) -> Item:
    part = problem.parts[0]
    number, note = _most_telling(part, form)
    if number.places and number.places > _ENTRY_PLACES:
        shift = -3 * ((_ENTRY_PLACES - number.places) // 3)
        number = Number([key * 10**shift for key in number.right], {}, number.places - shift)
        note += f" **Multiply your answer by {10**shift:,} before you round and enter it.**"
        problem = structs.replace(problem, parts=(structs.replace(part, places=number.places),))
    return Item(problem, "numerical", Form([Row("", [number])], note.strip()))


def _one_right(pick: Pick) -> Pick:
    """Without the options that tie with the key: a Canvas choice has one right answer."""
    kept = [index for index in range(len(pick.options)) if index not in pick.right[1:]]
    wrong = {new: pick.wrong[old] for new, old in enumerate(kept) if old in pick.wrong}
    return Pick(pick.style, [pick.options[i] for i in kept], [kept.index(pick.right[0])], wrong)


def _changed(form: Form, blanks: Sequence[Blank]) -> Form:
    """The form with these blanks, one to a row."""
    rows = [Row(row.label, [blank]) for row, blank in zip(form.rows, blanks, strict=True)]
    return Form(rows, form.note)


def item_of(problem: Problem) -> Item:
    problem = _headline_only(problem)
    part = problem.parts[0]
    form = form_of(problem, part) or Form([])
    match blanks := form.blanks:
        case [Number(), *_] if part.type == "line":
            wholes = [Typed([decimal_text(x.right[0])]) for x in blanks if isinstance(x, Number)]
            return Item(problem, "fill_in_multiple_blanks", _changed(form, wholes))
        case [Number(), *_]:
            return _one_number(problem, form)
        case [Typed()]:
            return Item(problem, "short_answer", form)
        case [Pick("ticks")]:
            return Item(problem, "multiple_answers", form)
        case [Pick(style), *_]:
            picks = [_one_right(blank) for blank in blanks if isinstance(blank, Pick)]
            type = "multiple_choice" if style == "buttons" else "multiple_dropdowns"
            if all(len(pick.options) > 1 for pick in picks):
                return Item(problem, type, _changed(form, picks))
    return Item(problem, "essay", Form([]))


def ranges(number: Number) -> list[tuple[str, str]]:
    """The least and greatest entry for each right value."""
    half = margin(number.places)
    return [(decimal_text(key - half), decimal_text(key + half)) for key in number.right]
