"""Which bubbles stand for an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from byhand.answers import Asked
from byhand.record.answer_sheets import NO, YES, Panel


class Filled(NamedTuple):
    """How to fill in a panel: the centres of the bubbles to mark, and each box's text."""

    centres: list[tuple[float, float]]
    written: Sequence[str] = ()


def spelled(panel: Panel, entry: str) -> Filled:
    """Fill in a grid. A minus sign is written in the first box if there is room."""
    written = entry if len(entry) <= len(panel.boxes) else entry.lstrip("-")
    columns = zip(panel.columns, written, strict=False)
    centres = [line.centres[line.means.index(x)] for line, x in columns if x != "-"]
    return Filled(panel.lines[0].centres * entry.startswith("-") + centres, written)


def filled(asked: Asked, panels: Sequence[Panel], entries: Sequence[str]) -> list[Filled]:
    """Fill in a part's panels, from a text for each of its fields. The texts must fit."""
    if panels[0].holds == "number":
        return [spelled(*pair) for pair in zip(panels, entries, strict=True)]
    are_ticks = asked.form.style == "tick" and any(entries)
    rest = ((YES if entry else NO) if are_ticks else entry for entry in entries)
    return [
        Filled([line.centres[line.means.index(x)] for line in panel.lines if (x := next(rest))])
        for panel in panels
    ]


def fitting(asked: Asked, panel: Panel, value: object = None) -> list[str]:
    """Return the entries for a value, by default the key: exact if the grid can hold them."""
    exact = asked.entries(value)
    if panel.holds != "number":
        return exact
    symbols, columns = set(panel.lines[-1].means), len(panel.boxes)
    fits = all(len(entry) <= columns and set(entry.lstrip("-")) <= symbols for entry in exact)
    return exact if fits else asked.entries(value, rounded=True)
