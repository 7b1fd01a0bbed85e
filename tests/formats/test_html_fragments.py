import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from PIL import ImageFont

from byhand.errors import InputError
from byhand.formats.html import style as html_style
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.pages import tokens
from byhand.formats.tex import mathml as html_math
from byhand.record.figure import Figure, Marker
from helpers import KINDS, drawn

FIGURES = {"1": Figure("A grid.", "plane", (Marker((1, 2)),))}


def formula_tree(tex):
    return ElementTree.fromstring(f"<p>{html_math.mathml(tex)}</p>")


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**If** $a<b$, stop", r"<strong>If</strong> \(a&lt;b\), stop"),
        ("$$x^2$$", r"\[x^2\]"),
        ("<script>1</script> & co", "&lt;script&gt;1&lt;/script&gt; &amp; co"),
        ("`$a$` and $b$", r"<code>$a$</code> and \(b\)"),
        (r"\$5 or \$6, and $b$", r"$5 or $6, and \(b\)"),
        ("$a|b$ and $c$", r"\(a|b\) and \(c\)"),
        ("a | 12 | b $c$", r"a | 12 | b \(c\)"),
        ("![a cat](cat.png)", "a cat"),
    ],
)
def test_phrases_with_tex(markdown, html):
    assert inline_html(markdown, math="tex") == html


def test_tables_that_share_a_shape_keep_their_own_cells():
    for a, b in ("12", "34"):
        html = to_html(f"| P | Q |\n|---|---|\n| ${a}$ | {b} (was 1) |", {}, math="tex")
        assert re.findall("<td[^>]*>(.*?)</td>", html) == [rf"\({a}\)", f"{b} (was 1)"]


def test_a_figure_is_inline_or_linked_and_keeps_the_texts_description():
    assert "<title>Centroids.</title>" in to_html("![Centroids.](figure:1)", FIGURES)
    html = to_html('![A "grid" & more](figure:1)', FIGURES, image=lambda figure: "a&b.png")
    assert '<img src="a&amp;b.png" alt="A &quot;grid&quot; &amp; more"' in html
    with pytest.raises(InputError, match="'2'"):
        to_html("![](figure:2)", FIGURES)


def test_a_long_formula_can_break_only_between_terms():
    tex = r"F=-11+(2-13)^2+\frac{100+200}{3}+\left(1+2\right)=400"
    pieces = [re.sub("<.*?>", "", piece) for piece in html_math.mathml(tex).split("</math>")]
    assert pieces == ["F=", "−11+(2−13)2+", "100+2003+", "(1+2)=400", ""]


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\boldsymbol\mu\mathbf x\boldsymbol\Sigma\boldsymbol w\mathbf{12}", "𝝁𝐱𝚺𝒘𝟏𝟐"),
        (r"\mathbb R\mathbb E\mathcal N\mathcal L\boldsymbol\epsilon", "ℝ𝔼𝒩ℒ𝝐"),
        (r"\text{<b> &}<1", "<b>\u00a0&<1"),
    ],
)
def test_each_style_of_letter_is_its_own_character_in_the_font(tex, text):
    assert "".join(formula_tree(tex).itertext()) == text
    assert set(map(ord, text)) <= set(TTFont(BytesIO(html_style.math_font())).getBestCmap())


def test_only_brackets_that_tex_stretches_do_so():
    tree = formula_tree(r"(\frac12)\left[\frac12\right]\begin{vmatrix}1\cr2\end{vmatrix}")
    stretches = [(mark.text, mark.get("stretchy") == "true") for mark in tree.iter("mo")]
    assert stretches == [("(", False), (")", False), *((mark, True) for mark in "[]||")]


def test_a_sign_has_no_space_round_it_and_a_functions_name_has_a_thin_one():
    marks = formula_tree(r"-2\ln x^{a-b}").iter("mo")
    spaces = [(mark.text, mark.get("lspace"), mark.get("rspace")) for mark in marks]
    assert spaces == [("−", "0em", "0em"), ("ln", "0.167em", "0.167em"), ("−", "0em", "0em")]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kinds_formulas_survive_and_are_in_the_font(kind):
    problem = drawn(kind, "hard")
    markdown = f"{problem.question}\n\n{problem.solution}"
    blocks = tokens.parse(markdown)
    found = [*blocks, *(child for block in blocks for child in block.children or ())]
    formulas = [token.content for token in found if token.type.startswith("math")]
    glyphs = TTFont(BytesIO(html_style.math_font())).getBestCmap()
    for tex in formulas:
        shown = unescape(re.sub("<.*?>", "", html_math.mathml(tex)))
        assert {c for c in shown if ord(c) not in glyphs} == set()
    html = to_html(markdown, problem.figures, math="tex")
    assert html.count(r"\(") + html.count(r"\[") == len(formulas)


def test_a_page_gets_the_smaller_font_only_if_that_has_its_characters():
    rule = html_style.font_face_for(inline_html(r"Zoë: $\sqrt{\mathbf x-\boldsymbol\mu_1}$"))
    smaller = b64decode(re.search(r"base64,(.*?)\)", rule)[1])
    assert len(smaller) < len(html_style.math_font()) / 2
    assert html_style.font_face_for(inline_html(r"$\mathcal N$")) == html_style.font_face()
    fonts = [
        ImageFont.truetype(BytesIO(data), 1000, layout_engine=ImageFont.Layout.BASIC)
        for data in (smaller, html_style.math_font())
    ]
    characters = map(chr, TTFont(BytesIO(html_style.math_font())).getBestCmap())
    # A browser sets a lone letter as its italic character.
    for character in [*(c for c in characters if not html_style.UNCOMMON.search(c)), *"𝑥ℎ𝐴𝜇𝜕"]:
        assert fonts[0].getlength(character) == fonts[1].getlength(character), character


def test_the_font_can_stretch_brackets_and_carries_its_licence():
    font = TTFont(BytesIO(html_style.math_font()))
    assert font.getBestCmap()[ord("(")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
    assert "Open Font License" in font["name"].getDebugName(13)
    assert "url(/math.woff)" in html_style.stylesheet("/math.woff")
