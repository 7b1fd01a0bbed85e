"""A paper as a web page, with the drill's answer boxes."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from byhand.answers import Asked
from byhand.formats.homework import hand_in
from byhand.formats.homework.keyless import without_key
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.html.style import stylesheet
from byhand.formats.pages import sections, sheets
from byhand.record.figure import Figure
from byhand.record.problem import Part, Problem
from byhand.templating import TEMPLATES, environment

FONT = "math.woff"


class Boxes:
    """A question as the macros of web/boxes.html take it. It holds nothing of the key."""

    state = SimpleNamespace(drafts={})

    def __init__(self, number: int, problem: Problem) -> None:
        self.id, self.problem = number, without_key(problem)

    def asked(self, part: Part) -> Asked:
        return Asked(self.problem, part)

    def is_interim(self, part: Part) -> bool:
        return False

    def columns(self, part: Part) -> tuple[str, ...]:
        return self.asked(part).column_headings

    @property
    def for_the_check(self) -> str:
        return msgspec.json.encode(self.problem).decode()


def _text(*paths: str) -> str:
    return "\n".join((TEMPLATES / path).read_text("utf-8") for path in paths)


@cache
def style(font_url: str = "") -> str:
    shared = _text("web/static/frame.css", "web/static/controls.css", "homework/paper.css")
    return stylesheet(font_url) + shared


@cache
def script() -> str:
    # A page that is opened from a file cannot load modules.
    fitting = _text("web/static/fit.js").replace("export function", "function")
    return fitting + _text("homework/hand-in.js", "homework/paper.js")


def _blocks(markdown: str, figures: Mapping[str, Figure] | None = None) -> Markup:
    return Markup(to_html(markdown, figures or {}))


@lru_cache(maxsize=1)
def _jinja(templates: Path | None) -> Environment:
    jinja = environment([templates] if templates else [], autoescape=True)
    jinja.filters |= {
        "blocks": _blocks,
        "inline": lambda markdown: Markup(inline_html(markdown)),
        "plain": lambda markdown: Markup(inline_html(markdown)).striptags(),
    }
    jinja.globals |= {
        "Boxes": Boxes,
        "box_name": lambda boxes, part, index: f"{boxes.problem.id}.{part.name}-{index}",
        "facts": sheets.facts,
        "marker": f"{hand_in.MARKER}{hand_in.FORMAT}",
        "script": script,
        "sections": sections,
        "style": style,
    }
    return jinja


def render(template: str, templates: Path | None, **names: Any) -> bytes:
    return _jinja(templates).get_template(f"homework/{template}").render(names).encode()
