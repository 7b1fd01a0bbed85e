"""Which bubbles stand for an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from byhand.answers import Asked
from byhand.formats.answer_sheets.panels import TICK
from byhand.record.answer_sheets import Panel


class Filled(NamedTuple):
    """For one panel: the centres of the bubbles to mark, and what to write in each box."""

    centres: list[tuple[float, float]]
    written: Sequence[str] = ()


def spelled(panel: Panel, entry: str) -> Filled:
    digits, columns = entry.lstrip("-"), panel.lines[-len(panel.boxes) :]
    centres = [
        line.centres[line.means.index(symbol)]
        for line, symbol in zip(columns, digits, strict=False)
    ]
    return Filled(panel.lines[0].centres * (digits != entry) + centres, digits)


def filled(asked: Asked, panels: Sequence[Panel], entries: Sequence[str]) -> list[Filled]:
    """`entries` has a text for each field of the part, which must fit."""
    if panels[0].holds == "number":
        return [spelled(*pair) for pair in zip(panels, entries, strict=True)]
    rest = (TICK if entry and asked.form.style == "tick" else entry for entry in entries)
    return [
        Filled([line.centres[line.means.index(x)] for line in panel.lines if (x := next(rest))])
        for panel in panels
    ]


def fitting(asked: Asked, panel: Panel, value: object = None) -> list[str]:
    """The entries for a value, by default the key: exact where the grid can hold that."""
    exact = asked.entries(value)
    if panel.holds != "number":
        return exact
    symbols, columns = set(panel.lines[-1].means), len(panel.boxes)
    fits = all(len(x := entry.lstrip("-")) <= columns and set(x) <= symbols for entry in exact)
    return exact if fits else asked.entries(value, rounded=True)
