from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byhand.errors import InputError
from byhand.formats.pages.soundness import MarkdownError, check_markdown
from byhand.formats.pdf.typesetting import typeset
from byhand.formats.tex import symbols as tex_symbols
from byhand.formats.tex.mathml import mathml
from byhand.formats.tex.parser import parse
from byhand.formats.tex.spelling import tex as to_tex
from byhand.formats.tex.spelling import typst
from byhand.formats.tex.unicode import formula_text
from printed import compiled, page_texts

EVERY_SHAPE = [
    *(f"a {symbol} b" for symbol in tex_symbols.SYMBOLS),
    *(rf"{command}{{1,2}}{{a;b:c}}_k" for command in tex_symbols.COMMANDS),
    *(rf"{command}{{a \# b_c <~|*[}}" for command in tex_symbols.TEXTS),
    *(rf"\left{mark} x\right{mark}+\big{mark}" for mark in tex_symbols.DELIMITERS),
    *(rf"{size}( x" for size in tex_symbols.SIZES),
    *(
        rf"\begin{{{name}}}[1]&-2\cr [3]&\\*\\[2pt]\end{{{name}}}"
        for name in tex_symbols.TABLES.keys() - {"array", "gathered"}
    ),
    r"\begin{gathered}a=1\\b=22\end{gathered}",
    r"\begin{array}{|r|ll|}\hline 1&2&3\\\hline 4&5&6\\\hline\end{array}",
    r"\begin{array}{c|cc}1\\\hline 4\end{array}",
    r"\sqrt[3]{x}+\sqrt2+x'_1+x_1'+{}^2+\!^2+\frac{}{}+1{,}000",
    r"\displaystyle\sum\limits_{i\not=j}\left(μ\middle|σ≤2\right)\stackrel{?}{=}\hat{\mathbf x}_1",
]


# A browser shows an error for one of these elements with any other number of children.
CHILDREN = dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2)
CHILDREN |= {"msubsup": 3, "munderover": 3}


def to_typst(tex):
    return typst(parse(tex))


@pytest.mark.parametrize(
    ("tex", "typst"),
    [
        (r"\frac{4}{3}^2", "frac(4,3)^(2)"),
        (r"\frac{1,2}{3}", r"frac(1 \, 2,3)"),
        (r"\frac12", "frac(1,2)"),
        (r"x^23", "x^(2) 3"),
        (r"e^{-1/2}", r"e^(− 1 \/ 2)"),
        (r"e^{(a)}", r"e^(\( a \))"),
        (r"a<-1", "a < − 1"),
        (r"pi", "p i"),
        (r"\mathbf x_{12}", "bold(upright(x))_(12)"),
        (r"\left\lVert x\right\rVert^2", "lr(‖ x ‖)^(2)"),
        (r'x\text{#read("a")}', r'x"#read(\"a\")"'),
    ],
)
def test_a_formula_keeps_its_meaning(tex, typst):
    assert to_typst(tex) == typst


@pytest.mark.parametrize(
    "tex",
    [
        r"\input{a}",
        r"\write18{a}",
        r"^^5cinput a",
        r"\text{\input{a}}",
        r"\begin{document}\end{document}",
        '#read("a")',
        "5%",
        r"\foo",
        r"\begin{array}{@{\input{a}}c}1\end{array}",
        r"\begin{cases}1&2&3\end{cases}",
        r"a\\b",
        "x^2'",
        "\U000f0000",
        r"\frac{1}",
        r"\left(1",
        "a}",
        "x^1^2",
        "x^{" * 2000,
        r"\mathbf" * 2000,
    ],
)
def test_what_is_not_known_is_refused(tex):
    with pytest.raises(InputError, match="cannot be typeset"):
        to_typst(tex)


def test_every_known_command_is_set_by_typst_without_an_empty_box():
    source = "\n\n".join(f"${to_typst(tex)}$" for tex in EVERY_SHAPE)
    assert typeset(source, pdf_standards="a-2b").startswith(b"%PDF")


def test_every_known_command_is_set_by_pdflatex(pdflatex, tmp_path):
    body = "\n\n".join(f"${to_tex(parse(tex))}$" for tex in EVERY_SHAPE)
    path = tmp_path / "all.tex"
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    path.write_text(preamble + body + r"\end{document}", encoding="utf-8")
    assert page_texts(compiled(pdflatex, path))


def test_every_known_command_has_mathml_and_plain_text():
    for tex in (*EVERY_SHAPE, r"\text{'`^}"):
        for element in ElementTree.fromstring(f"<p>{mathml(tex)}</p>").iter():
            assert len(element) == CHILDREN.get(element.tag, len(element)), tex
        assert "\\" not in formula_text(tex)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Fine $x$.\nNot $\\input{a}$.", 2, r"\\input"),
        ("a\n\n| $x$ |\n|---|\n| $y$ |\n| $\\foo$ |", 6, "foo"),
        ("a\n\n- b\n\n$$\n\\def\n$$", 6, "def"),
        ("a\nb ![c](/etc/passwd)", 2, "picture"),
        ("a\n\n# b", 3, "heading"),
    ],
)
def test_a_users_markdown_is_refused_with_its_line(text, line, cause):
    with pytest.raises(MarkdownError, match=cause) as caught:
        check_markdown(text)
    assert caught.value.line == line


TOKENS = [*"{}^_&#$'\"(),;:.x1 -", r"\frac", r"\left", r"\right", r"\text{a}", r"\sqrt", "[", "]"]


@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=6).map("".join), max_size=30))
def test_whatever_is_accepted_compiles_and_reads_back_the_same(formulas):
    accepted = []
    for formula in formulas:
        try:
            row = parse(formula)
        except InputError:
            continue
        assert to_typst(to_tex(row)) == typst(row)
        assert mathml(formula) and formula_text(formula) is not None
        accepted.append(f"${typst(row)}$")
    assert typeset("\n\n".join(accepted))
