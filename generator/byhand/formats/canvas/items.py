"""A problem as one Canvas item, which can take one number, one choice, or a row of menus."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import structs

from byhand.formats.exports.forms import Blank, Form, Number, Pick, Row, Span, Typed, form_of
from byhand.formats.exports.notes import CANVAS_INFINITY
from byhand.maths.exact import Q
from byhand.record.narrowing import asking_only
from byhand.record.problem import Problem
from byhand.writing.numbers import in_full

# Canvas rounds what a student enters to this many places.
_ENTRY_PLACES = 4
# It reads a key as a float.
_DIGITS = 12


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
    return asking_only(problem, [structs.replace(part, marks=problem.marks)])


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else ending}"


def _most_telling(form: Form) -> tuple[Number, str]:
    """The number that most mistakes would change, and the words that ask for it."""
    numbers = [
        (blank, down, across)
        for down, row in enumerate(form.rows, 1)
        for across, blank in enumerate(row.blanks, 1)
        if isinstance(blank, Number)
    ]
    number, down, across = max(
        numbers, key=lambda found: (len(found[0].wrong), any(x.value for x in found[0].right))
    )
    label, blanks = form.rows[down - 1]
    if len(numbers) == 1:
        return number, ""
    if form.is_matrix:
        return number, f"the entry in row {down}, column {across}"
    if len(form.rows) == 1:
        return number, f"its {_ordinal(across)} coordinate"
    if len(blanks) > 1:
        return number, f"the {_ordinal(across)} of the numbers for {label}"
    return (
        number,
        f"the {_ordinal(down)} of these values" if label.isdigit() else f"the value for {label}",
    )


def _in_digits(number: Number, scale: int) -> Number:
    """The number multiplied by `scale`, with the stand-in for infinity that the question names."""

    def entered(span: Span) -> Span:
        stand_in = Q(CANVAS_INFINITY if span.value > 0 else -CANVAS_INFINITY)
        return Span(*(stand_in if span.is_infinite else end * scale for end in span))

    wrong = [(entered(span), sentence) for span, sentence in number.wrong]
    return Number(list(map(entered, number.right)), wrong, number.places)


def _one_number(problem: Problem, form: Form) -> Item:
    number, which = _most_telling(form)
    note = f"{form.note} **Enter only {which}.**" if which else form.note
    shift = 0
    if number.places and number.places > _ENTRY_PLACES:
        shift = -3 * ((_ENTRY_PLACES - number.places) // 3)
        number = Number(number.right, [], number.places - shift)
        note += f" **Multiply your answer by {10**shift:,} before you round and enter it.**"
    number = _in_digits(number, 10**shift)
    return Item(problem, "numerical", Form([Row("", [number])], note.strip(), form.listed))


def _fits_a_float(number: Number) -> bool:
    sizes = (abs(span.value) for span in number.right if not span.is_infinite)
    return all(size * 10 ** (number.places or 0) < 10**_DIGITS for size in sizes)


def _as_text(number: Number) -> Typed:
    """Turn a blank for a whole number into one for text, with or without thousands commas."""
    wholes = (int(span.value) for span in number.right)
    return Typed(list(dict.fromkeys(text for n in wholes for text in (str(n), f"{n:,}"))))


def _one_right(pick: Pick) -> Pick:
    """Drop the options that tie with the key: a Canvas choice has one right answer."""
    kept = [index for index in range(len(pick.options)) if index not in pick.right[1:]]
    wrong = {new: pick.wrong[old] for new, old in enumerate(kept) if old in pick.wrong}
    return Pick(pick.style, [pick.options[i] for i in kept], [kept.index(pick.right[0])], wrong)


def _changed(form: Form, blanks: Iterable[Blank]) -> Form:
    each = iter(blanks)
    return form._replace(rows=[Row(label, [next(each) for _ in old]) for label, old in form.rows])


def item_of(problem: Problem) -> Item:
    problem = _headline_only(problem)
    form = form_of(problem, problem.parts[0]) or Form([])
    numbers = [blank for blank in form.blanks if isinstance(blank, Number)]
    match blanks := form.blanks:
        case [Number(places=None), _, *_]:
            return Item(problem, "fill_in_multiple_blanks", _changed(form, map(_as_text, numbers)))
        case [Number(), *_] if all(map(_fits_a_float, numbers)):
            return _one_number(problem, form)
        case [Number(places=None)]:
            typed = _changed(form, map(_as_text, numbers))
            return Item(problem, "short_answer", typed._replace(note="Type all the digits."))
        case [Typed()]:
            return Item(problem, "short_answer", form)
        case [Pick("ticks")]:
            return Item(problem, "multiple_answers", form)
        case [Pick(style), *_]:
            picks = [_one_right(blank) for blank in blanks if isinstance(blank, Pick)]
            type = "multiple_choice" if style == "buttons" else "multiple_dropdowns"
            if all(len(pick.options) > 1 for pick in picks):
                return Item(problem, type, _changed(form, picks))
    return Item(problem, "essay", Form([], listed=problem.parts[0].worded))


def ranges(number: Number) -> list[tuple[str, str]]:
    """The least and greatest entry for each right value."""
    return [(in_full(span.low), in_full(span.high)) for span in number.right]
