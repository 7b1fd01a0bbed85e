import pytest
from hypothesis import given
from hypothesis import strategies as st

from byhand.errors import InputError
from byhand.formats.pdf.typesetting import typeset
from byhand.formats.tex import symbols as tex_symbols
from byhand.formats.tex.formulas import joined, pieces_of, to_typst
from printed import compiled, page_texts

EVERY_SHAPE = [
    *(f"a {symbol} b" for symbol in tex_symbols.SYMBOLS),
    *(rf"{command}{{x}}" for command in tex_symbols.WRAPPERS),
    *(rf"{command}{{1,2}}{{a;b:c}}" for command in tex_symbols.STACKS),
    *(rf"\{command}{{a \# b_c}}" for command in tex_symbols.TEXTS),
    *(rf"\left{mark} x\right{mark}" for mark in tex_symbols.DELIMITERS),
    *(rf"\begin{{{name}}}1&-2\cr [3]&\end{{{name}}}" for name in tex_symbols.MATRICES),
    r"\sqrt[3]{x}+\sqrt2+x'_1+{}^2+1{,}000",
]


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
    body = "\n\n".join(f"${joined(pieces_of(tex)).tex}$" for tex in EVERY_SHAPE)
    path = tmp_path / "all.tex"
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    path.write_text(preamble + body + r"\end{document}", encoding="utf-8")
    assert page_texts(compiled(pdflatex, path))


TOKENS = [*"{}^_&#$'\"(),;:.x1 -", r"\frac", r"\left", r"\right", r"\text{a}", r"\sqrt", "[", "]"]


@given(st.lists(st.lists(st.sampled_from(TOKENS), max_size=6).map("".join), max_size=30))
def test_whatever_is_accepted_compiles_and_reads_back_the_same(formulas):
    accepted = []
    for formula in formulas:
        try:
            whole = joined(pieces_of(formula))
        except InputError:
            continue
        assert joined(pieces_of(whole.tex)).typst == whole.typst
        accepted.append(f"${whole.typst}$")
    assert typeset("\n\n".join(accepted))
