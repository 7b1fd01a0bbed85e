"""Which column of a gradebook belongs to a quiz, by the way that each system heads its columns."""

import re
from collections.abc import Sequence

from byhand.errors import InputError, quoted

# Canvas's importer skips a column whose heading holds one of these.
_CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
# Canvas takes a number in brackets at the end of a heading for an assignment's id.
_CANVAS_ID = re.compile(r"\s\((\d+)\)$")
# Moodle ends each heading of an item with (Real), (Percentage), (Letter) or (Feedback), translated.
_MOODLE_DISPLAY = re.compile(r" \([^()]+\)$")
# It starts that of an activity with the activity's type. Any other start is part of the name.
_MOODLE_ACTIVITY = re.compile(
    r"^(Assignment|Quiz|Aufgabe|Test|Devoir|Tarea|Cuestionario|Tarefa|Compito|Opdracht)\s?: "
)


def identity_columns(header: Sequence[str], is_canvas: bool) -> list[int]:
    """The columns that say who a row is. Moodle's are translated, and vary by site."""
    if is_canvas:
        return list(range(header.index("Section") + 1))
    return [place for place, heading in enumerate(header) if not _MOODLE_DISPLAY.search(heading)]


def new_heading(title: str, is_canvas: bool) -> str:
    if not title or (is_canvas and _CANVAS_TOTAL.search(title)):
        raise InputError(
            f"A gradebook cannot import a column headed {quoted(title)}. "
            "Give --gradebook-column another name."
        )
    return _CANVAS_ID.sub(r" \1", title) if is_canvas else title


def _canvas_columns(header: Sequence[str], title: str) -> list[int]:
    titles = {title.casefold(), new_heading(title, is_canvas=True).casefold()}
    names = (_CANVAS_ID.sub("", heading).casefold() for heading in header)
    return [place for place, name in enumerate(names) if name in titles]


def _moodle_columns(header: Sequence[str], title: str) -> list[int]:
    """The first column of each item of this name, which holds its grades."""
    found: list[int] = []
    items = [_MOODLE_DISPLAY.sub("", heading) for heading in header]
    for place, item in enumerate(items):
        names = (header[place], item, _MOODLE_ACTIVITY.sub("", item))
        continues = found and items[found[-1]] == item and header[found[-1]] != header[place]
        if title.casefold() in map(str.casefold, names) and not continues:
            found.append(place)
    return found


def quiz_column(header: Sequence[str], title: str, is_named: bool, is_canvas: bool) -> int | None:
    """None if the quiz has no column yet. `is_named` says that the user chose `title`."""
    if is_named and header.count(title) == 1:
        return header.index(title)
    places = (_canvas_columns if is_canvas else _moodle_columns)(header, title)
    if len(places) > 1:
        headings = " and ".join(quoted(header[place]) for place in places[:3])
        raise InputError(f"The gradebook has {headings}. Give --gradebook-column one in full.")
    return places[0] if places else None
