"""The boxes and buttons in which a part is answered on a page, and the text that they come to."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from byhand.answers.guidance import entry_help
from byhand.errors import InputError
from byhand.formats.pages.sections import lettered_options
from byhand.reading.numbers import with_decimal_point
from byhand.record.problem import Label, Part, Problem
from byhand.writing.numbers import places_text

_TRUTHS = (Label("T", "True"), Label("F", "False"))
_NONE = Label("none", "None of these")


class Row(NamedTuple):
    # What the row is for; None where the part has one row.
    item: Label | None
    # The positions of its boxes among the part's.
    boxes: range


class Form(NamedTuple):
    # "typed": text boxes. "pick": one of `options` a row. "tick": a tick a row. "written": prose.
    style: Literal["typed", "pick", "tick", "written"]
    rows: list[Row]
    options: Sequence[Label] = ()

    @property
    def size(self) -> int:
        return self.rows[-1].boxes.stop


def _rows(items: Sequence[Label | None], width: int = 1) -> list[Row]:
    return [Row(item, range(i * width, (i + 1) * width)) for i, item in enumerate(items)]


def form_for(problem: Problem, part: Part) -> Form:
    one = _rows([None])
    if problem.options and part in problem.parts:
        options = [Label(x, f"**{x}** {text}") for x, text in lettered_options(problem)]
        return Form("pick", one, options)
    value = problem.answers[part.name]
    match part.type:
        case "text":
            return Form("written", one)
        case "choice":
            return Form("pick", one, part.options)
        case "assignment" | "groups" | "choices":
            return Form("pick", _rows(part.items), part.options)
        case "truths":
            return Form("pick", _rows(part.items), _TRUTHS)
        case "order":
            places = [Label(f"Place {place}") for place in range(1, len(value) + 1)]
            return Form("pick", _rows(places), part.options)
        case "selection":
            return Form("tick", _rows([*part.items, _NONE]))
        case "point":
            return Form("typed", _rows([None], len(value)))
        case "points" if part.items:
            return Form("typed", _rows(part.items, len(value[0])))
        case "numbers" if not part.open_ended:
            return Form("typed", _rows(part.items))
    return Form("typed", one)


def box_help(part: Part, form: Form) -> str:
    """How to fill in text boxes."""
    if form.size == 1:
        return entry_help(part)
    return f"One number a box, in order: exact, or to {places_text(part.places or 0)}."


def _entry(box: str) -> str:
    """Beside other boxes, a decimal comma would pass for the end of an entry."""
    with suppress(InputError):
        return with_decimal_point(box.strip())
    return box.strip()


def joined(problem: Problem, part: Part, boxes: Sequence[str]) -> str:
    """One line, as a student would type it for the marker."""
    form, entries = form_for(problem, part), []
    if form.size == 1:
        return boxes[0].strip()
    for row in form.rows:
        if texts := [text for index in row.boxes if (text := _entry(boxes[index]))]:
            entries.append(f"({', '.join(texts)})" if len(row.boxes) > 1 else texts[0])
    return ", ".join(entries)
