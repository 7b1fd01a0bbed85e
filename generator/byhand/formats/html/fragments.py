"""Wording's Markdown as HTML, for our own pages and for other systems'."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any, Literal, NamedTuple, TypeAlias

from markdown_it.common.utils import escapeHtml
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
# Browsers would start a line with one of these, if it were not tied to the formula before it.
_TIED_MARKS = (",", ".", ";", ":", "?", ")")


class _Rendering(NamedTuple):
    """What one text is rendered with. It reaches each rule of the renderer as `env["how"]`."""

    math: Math
    figures: Mapping[str, Figure]
    image: Image | None


def _tex(token: Token) -> str:
    return escape(" ".join(token.content.split()), quote=False)


def _is_tied(found: Sequence[Token], index: int) -> bool:
    """Whether the token at `index` is text that starts with punctuation, after a formula."""
    return (
        0 < index < len(found)
        and found[index - 1].type == "math_inline"
        and found[index].type == "text"
        and found[index].content.startswith(_TIED_MARKS)
    )


class _Renderer(RendererHTML):
    """Each method writes the token of its name."""

    def math_inline(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        if env["how"].math == "tex":
            return rf"\({_tex(found[index])}\)"
        pieces = _pieces(found[index].content, False)
        if not _is_tied(found, index + 1):
            return pieces
        start, _, last = pieces.rpartition("<math")
        return f'{start}<span class="tied"><math{last}{found[index + 1].content[0]}</span>'

    def text(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        is_tied = env["how"].math != "tex" and _is_tied(found, index)
        return escapeHtml(found[index].content[1:] if is_tied else found[index].content)

    def math_block(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        if env["how"].math == "tex":
            return f"<p>\\[{_tex(found[index])}\\]</p>\n"
        return f'<div class="display">{_pieces(found[index].content, True)}</div>\n'

    def image(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        alt = "".join(child.content for child in found[index].children or ())
        if name := tokens.figure_name(found[index]):
            return _picture(figure_named(name, env["how"].figures), alt, env["how"].image)
        # A page loads nothing from elsewhere.
        return escape(alt)

    def table_open(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        if env["how"].math == "tex":
            return '<div style="overflow-x:auto"><table style="border-collapse:collapse">'
        return '<div class="scroll"><table>'

    def table_close(self, *_: Any) -> str:
        return "</table></div>\n"

    def td_open(self, found: Sequence[Token], index: int, _: Any, env: Any) -> str:
        cell = found[index]
        style = (_CELL_STYLE if env["how"].math == "tex" else "") + str(cell.attrs.get("style", ""))
        scope = ' scope="col"' if cell.tag == "th" else ""
        return f'<{cell.tag}{scope} style="{style}">' if style else f"<{cell.tag}{scope}>"

    th_open = td_open


_RENDERER = _Renderer()


def _pieces(formula: str, display: bool) -> str:
    """A formula's MathML, marked where a line may break, which Firefox needs to be told."""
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
    """The text as HTML, which needs `style.stylesheet()` for "mathml" and MathJax for "tex".

    A figure is inline SVG, unless `image` gives the address of a picture of it.
    """
    return "".join(
        [
            _block(block, figures, math, image)
            if "](figure:" in block
            else _without_figures(block, math)
            for block in tokens.blocks_of(markdown)
        ]
    )


@lru_cache(maxsize=16384)
def _without_figures(markdown: str, math: Math) -> str:
    """The HTML of a block with no figure. Many such blocks are the same in every version."""
    return _block(markdown, {}, math, None)


def _block(markdown: str, figures: Mapping[str, Figure], math: Math, image: Image | None) -> str:
    how = _Rendering(math, figures, image)
    return _RENDERER.render(tokens.parse(markdown), _OPTIONS, {"how": how})


@lru_cache(maxsize=4096)
def inline_html(markdown: str, math: Math = "mathml") -> str:
    """The HTML of a phrase, with no paragraph round it."""
    html = to_html(markdown, {}, math=math).strip()
    return html[3:-4] if html.startswith("<p>") and html.find("</p>") == len(html) - 4 else html
