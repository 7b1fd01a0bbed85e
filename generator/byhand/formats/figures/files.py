"""From a figure's link in wording to its file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from byhand.errors import InputError, quoted
from byhand.record.figure import Figure

FIGURES = "figures"
FIGURE_LINK = re.compile(r"!\[([^\n]*?)\]\(figure:([^)\s]*)\)")


def figure_named(name: str, figures: Mapping[str, Figure]) -> Figure:
    if name not in figures:
        raise InputError(
            f"A problem shows the figure {quoted(name)} but does not hold it. "
            "Use the record as a run wrote it."
        )
    return figures[name]


def save_figure(folder: Path, name: str, content: Callable[[], bytes]) -> None:
    """`name` is a hash of what the file shows, so a file that is there is not made again."""
    path = folder / FIGURES / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content())
