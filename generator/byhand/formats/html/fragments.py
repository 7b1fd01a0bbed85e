"""Wording's Markdown as HTML, for our own pages and for other systems'."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any, Literal, NamedTuple, TypeAlias

from markdown_it.presets import commonmark
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from msgspec import structs

from byhand.formats.figures import svg
from byhand.formats.figures.files import figure_named
from byhand.formats.pages import tokens
from byhand.formats.tex import mathml as html_math
from byhand.record.figure import Figure

Math: TypeAlias = Literal["mathml", "tex"]
Image: TypeAlias = Callable[[Figure], str]

_OPTIONS = OptionsDict(commonmark.make()["options"])
# What differs between versions of a question: formulas, figures and numbers in tables.
_VARYING = re.compile(
    r"\$\$(?P<math_block>[^$|\n]+)\$\$|\$(?P<math_inline>[^$|\n]+)\$"
    r"|!\[(?P<image>[^][\\$*_&`<|\n]*)\]\(figure:(?P<name>\w+)\)"
    r"|\| (?P<text>\d[0-9a-z ().]*?)(?= \|)"
)
_MARK = "\ue000"
_STAND_INS = {"math_block": f"$${_MARK}$$", "text": f"| ${_MARK}$"}
# Moodle, Canvas and Anki get none of our CSS.
_CELL_STYLE = "border:1px solid #999;padding:.3em .6em;"


class _Hole(NamedTuple):
    # A token's type.
    type: str
    content: str
    name: str = ""


class _Renderer(RendererHTML):
    """Leaves a NUL, which no parsed text holds, in the place of each formula and figure."""

    def math_inline(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        env["holes"].append(_Hole(found[index].type, found[index].content))
        return "\0"

    math_block = math_inline

    def image(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        alt = "".join(child.content for child in found[index].children or ())
        scheme, _, name = str(found[index].attrs["src"]).partition(":")
        if scheme != "figure":
            # A page loads nothing from elsewhere.
            return escape(alt)
        env["holes"].append(_Hole("image", alt, name))
        return "\0"

    def table_open(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        if env["styled"]:
            return '<div style="overflow-x:auto"><table style="border-collapse:collapse">'
        return '<div class="scroll"><table>'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def td_open(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        cell = found[index]
        style = _CELL_STYLE * env["styled"] + str(cell.attrs.get("style", ""))
        scope = ' scope="col"' * (cell.tag == "th")
        return f'<{cell.tag}{scope} style="{style}">' if style else f"<{cell.tag}{scope}>"

    th_open = td_open


_RENDERER = _Renderer()


@lru_cache(maxsize=2048)
def _rendered(markdown: str, styled: bool) -> tuple[list[str], list[_Hole]]:
    holes: list[_Hole] = []
    html = _RENDERER.render(tokens.parse(markdown), _OPTIONS, {"holes": holes, "styled": styled})
    return html.split("\0"), holes


def _with_holes(markdown: str, styled: bool) -> tuple[list[str], list[_Hole]]:
    """The HTML around the holes, and what goes in them.

    Parsing is most of the work of a class set, so what the versions share is parsed only once.
    """
    holes = []

    def stand_in(found: re.Match[str]) -> str:
        if (kind := found.lastgroup or "") == "name":
            holes.append(_Hole("image", found["image"], found["name"]))
        else:
            holes.append(_Hole(kind, found[kind]))
        return _STAND_INS.get(kind, f"${_MARK}$")

    around, marks = _rendered(_VARYING.sub(stand_in, markdown), styled)
    # Anything unusual, such as a dollar in code, upsets the count.
    if len(marks) == len(holes) and all(mark.content == _MARK for mark in marks):
        return around, holes
    return _rendered(markdown, styled)


def _picture(figure: Figure, alt: str, image: Image | None) -> str:
    if image is None:
        # The text's own description is in the course's words.
        return svg.svg(figure if alt in ("", figure.alt) else structs.replace(figure, alt=alt))
    _, width, _ = svg.drawing(figure)
    return (
        f'<img src="{escape(image(figure))}" alt="{escape(alt or figure.alt)}" '
        f'width="{width}" style="max-width:100%;height:auto" />'
    )


def to_html(
    markdown: str,
    figures: Mapping[str, Figure],
    *,
    math: Math = "mathml",
    image: Image | None = None,
) -> str:
    """With MathML it needs `html_style.stylesheet()`; with "tex" it needs MathJax and no CSS.

    A figure is inline SVG, unless `image` gives the address of a picture of it.
    """
    around, holes = _with_holes(markdown, math == "tex")
    html = [around[0]]
    for (kind, content, name), after in zip(holes, around[1:], strict=True):
        if kind == "text":
            filled = content
        elif kind == "image":
            filled = _picture(figure_named(name, figures), content, image)
        elif math == "tex":
            tex = escape(" ".join(content.split()), quote=False)
            filled = rf"\({tex}\)" if kind == "math_inline" else f"<p>\\[{tex}\\]</p>\n"
        elif kind == "math_block":
            filled = f'<div class="display">{html_math.mathml(content, True)}</div>\n'
        else:
            filled = html_math.mathml(content)
            if after.startswith((",", ".", ";", ":", "?", ")")):
                # Browsers would otherwise start a line with this mark.
                start, _, last = filled.rpartition("<math")
                filled, after = f'{start}<span class="tied"><math{last}{after[0]}</span>', after[1:]
        html += filled, after
    return "".join(html)


@lru_cache(maxsize=4096)
def inline_html(markdown: str, math: Math = "mathml") -> str:
    """A phrase, with no paragraph round it."""
    html = to_html(markdown, {}, math=math).strip()
    return html[3:-4] if html.startswith("<p>") and html.find("</p>") == len(html) - 4 else html
