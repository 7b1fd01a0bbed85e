"""Wording's Markdown as HTML, for our own pages and for other systems'."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any, Literal, TypeAlias

from markdown_it.presets import commonmark
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import OptionsDict
from msgspec import structs

from byhand.formats.figures import svg
from byhand.formats.figures.links import figure_named
from byhand.formats.pages import tokens
from byhand.formats.tex import mathml as html_math
from byhand.record.figure import Figure

Math: TypeAlias = Literal["mathml", "tex"]
Image: TypeAlias = Callable[[Figure], str]

_OPTIONS = OptionsDict(commonmark.make()["options"])
# Moodle, Canvas and Anki get none of our CSS.
_CELL_STYLE = "border:1px solid #999;padding:.3em .6em;"


class _Renderer(RendererHTML):
    """Leaves a NUL, which no parsed text holds, in the place of each formula and figure."""

    def math_inline(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        env["holes"].append(tokens.Item(found[index].type, found[index].content))
        return "\0"

    math_block = math_inline

    def image(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        alt = "".join(child.content for child in found[index].children or ())
        scheme, _, name = str(found[index].attrs["src"]).partition(":")
        if scheme != "figure":
            # A page loads nothing from elsewhere.
            return escape(alt)
        env["holes"].append(tokens.Item("image", alt, name))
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
def _rendered(markdown: str, styled: bool) -> tuple[list[str], list[tokens.Item]]:
    holes: list[tokens.Item] = []
    html = _RENDERER.render(tokens.parse(markdown), _OPTIONS, {"holes": holes, "styled": styled})
    return html.split("\0"), holes


def _with_holes(markdown: str, styled: bool) -> tuple[list[str], list[tokens.Item]]:
    """The HTML around the holes, and what goes in them."""
    bare, holes = tokens.skeleton(markdown)
    around, marks = _rendered(bare, styled)
    if tokens.marks_match(marks, holes):
        return around, holes
    return _rendered(markdown, styled)


def _pieces(formula: str, display: bool) -> str:
    """Firefox breaks a line between two pieces only where it is told that it may."""
    return html_math.mathml(formula, display).replace("</math><math", "</math><wbr><math")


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
    return "".join(
        [
            _block(block, figures, math, image) if "](figure:" in block else _bare(block, math)
            for block in tokens.blocks_of(markdown)
        ]
    )


@lru_cache(maxsize=4096)
def _bare(markdown: str, math: Math) -> str:
    """Most blocks have no figure, and many are the same in every version."""
    return _block(markdown, {}, math, None)


def _block(markdown: str, figures: Mapping[str, Figure], math: Math, image: Image | None) -> str:
    around, holes = _with_holes(markdown, math == "tex")
    html = [around[0]]
    for (kind, content, name, _, _), after in zip(holes, around[1:], strict=True):
        if kind == "text":
            filled = content
        elif kind == "image":
            filled = _picture(figure_named(name, figures), content, image)
        elif math == "tex":
            tex = escape(" ".join(content.split()), quote=False)
            filled = rf"\({tex}\)" if kind == "math_inline" else f"<p>\\[{tex}\\]</p>\n"
        elif kind == "math_block":
            filled = f'<div class="display">{_pieces(content, True)}</div>\n'
        else:
            filled = _pieces(content, False)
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
