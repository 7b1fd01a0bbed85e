"""From a figure's link in wording to the figure."""

import re
from collections.abc import Iterator, Mapping

from byhand.errors import InputError, quoted
from byhand.record.figure import Figure

FIGURE_LINK = re.compile(r"!\[([^\n]*?)\]\(figure:([^)\s]*)\)")


def figure_named(name: str, figures: Mapping[str, Figure]) -> Figure:
    if name not in figures:
        raise InputError(
            f"A problem shows the figure {quoted(name)} but does not hold it. "
            "Use the record as a run wrote it."
        )
    return figures[name]


def shown_in(markdown: str, figures: Mapping[str, Figure]) -> Iterator[Figure]:
    return (figure_named(name, figures) for _, name in FIGURE_LINK.findall(markdown))
