"""From a worked chain to its sentences, through the kind's template."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, Undefined

from byhand.errors import InputError
from byhand.maths.points import squared_gaps
from byhand.problems import phrases
from byhand.problems.bank import Entry
from byhand.problems.figure import Figure
from byhand.problems.kind import Kind
from byhand.problems.labels import centre_name, centre_names, cluster_name, indexed, named
from byhand.problems.model import LETTERS
from byhand.problems.printing import tex
from byhand.problems.record import Style
from byhand.problems.settings import settings
from byhand.problems.sketches import scatter
from byhand.templating import environment

_BLANK_LINES = re.compile(r"\n\s*\n")
_ROW_OR_ITEM = ("|", "- ", "1. ")
_FORMULA = re.compile(r"\$+[^$]+\$+")
_OBJECTIVE = re.compile(r"(\\text\{[^}]*\}|\\[A-Za-z]+)|F")
_CENTRE = re.compile(r"\b([Cc])entre(?=s?\b)")


def _printed(value: Any) -> Any:
    return value if isinstance(value, (str, Undefined)) else tex(value)


@cache
def wording_environment(folder: Path | None = None) -> Environment:
    """Values print as TeX, between << and >> because TeX has a use for braces."""
    jinja = environment(
        [folder] if folder else [],
        variable_start_string="<<",
        variable_end_string=">>",
        finalize=_printed,
    )
    helpers = {name: getattr(phrases, name) for name in phrases.__all__}
    jinja.filters |= helpers
    jinja.globals |= helpers | {
        "C": cluster_name,
        "LETTERS": LETTERS,
        "indexed": indexed,
        "mu": centre_name,
        "mus": centre_names,
        "named": named,
        "scatter": scatter,
        "settings": settings,
        "squared_gaps": squared_gaps,
        "zip": lambda *lists: list(zip(*lists, strict=True)),
    }
    return jinja


# Prompts and hints come again in every version, which then share one string.
@lru_cache(maxsize=1024)
def tidied(markdown: str) -> str:
    """One line a paragraph and one blank line between blocks, however the template is laid out."""
    if "\n" not in markdown:
        return markdown.strip()
    blocks = []
    for block in _BLANK_LINES.split(markdown.strip()):
        lines = [line.strip() for line in block.strip().split("\n")]
        blocks.append(("\n" if lines[0].startswith(_ROW_OR_ITEM) else " ").join(lines))
    return "\n\n".join(blocks)


def in_notation(markdown: str, style: Style) -> str:
    """Wording is written with F and "centre"; this puts in the course's own symbol and word."""
    if style.objective != "F":
        symbol = "J" if style.objective == "J" else rf"\mathrm{{{style.objective}}}"
        markdown = _FORMULA.sub(
            lambda formula: _OBJECTIVE.sub(lambda found: found[1] or symbol, formula[0]), markdown
        )
    if style.centre != "centre":
        markdown = _CENTRE.sub(lambda found: found[1] + style.centre[1:], markdown)
    return markdown


class Wording:
    """The sections that a kind's template sets, and the figures that they show."""

    def __init__(self, entry: Entry, chain: Kind[Any], style: Style) -> None:
        self.figures: dict[str, Figure] = {}
        self._entry, self._style = entry, style
        template = wording_environment(entry.template.parent).get_template(entry.template.name)
        names = {"s": chain, "given": chain.given, "x": chain.names, "figure": self._figure}
        self._sections = vars(template.make_module(names))

    def _figure(self, figure: Figure | None) -> str:
        if figure is None:
            return ""
        name = str(len(self.figures) + 1)
        self.figures[name] = figure
        return f"\n\n![{figure.alt}](figure:{name})\n\n"

    def optional(self, name: str) -> str:
        return in_notation(tidied(self._sections.get(name, "")), self._style)

    def __getitem__(self, name: str) -> str:
        if not (text := self.optional(name)):
            raise InputError(
                f"{self._entry.template} has no text for {name}. "
                f"Add {{% set {name} %}}...{{% endset %}}."
            )
        return text
