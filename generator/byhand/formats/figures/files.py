"""From a figure's link in wording to its file."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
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


class FigureFolder:
    """The figures beside some documents. It is made when the first is saved."""

    def __init__(self, beside: Path) -> None:
        self._beside = beside

    @cached_property
    def _path(self) -> Path:
        (path := self._beside / FIGURES).mkdir(parents=True, exist_ok=True)
        return path

    def save(self, name: str, content: Callable[[], bytes]) -> None:
        """`name` is a hash of what the file shows, so a file that is there is not made again."""
        with suppress(FileExistsError), (self._path / name).open("xb") as file:
            file.write(content())
