"""Signs that an instructor types are printed, and not taken for Markdown's."""

import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byhand import sheet
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.latex import writer as latex
from byhand.formats.pages.soundness import MarkdownError, check_markdown
from byhand.formats.pdf import writer as pdf
from byhand.reading.signs import with_signs_as_text
from printed import compiled, page_texts, worded, written


def shown(text):
    return unescape(inline_html(with_signs_as_text(text), math="tex"))


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4",
        "x*y + z*w",
        "2**3**4",
        "(a+b)*(c+d)*(e+f)",
        "3!*2!*1.5*-2",
        "λ*σ²*μ",
        "(x)_1 + y_{2}",
        "x[1](t) and [0, 1](closed)",
        "[1]: note",
        "> 5",
        ">= 5",
        "> all",
        "- 3",
        "+ 2",
        "*",
        "-",
        "12.",
        "7) seven",
        "---",
        "____",
    ],
)
def test_signs_are_shown_as_typed(text):
    assert shown(text) == text


@given(
    st.lists(st.sampled_from(["2", "x", "(a+1)", "3.5", "[b]", "n!", "β"]), min_size=2), st.data()
)
def test_any_product_keeps_its_stars(factors, data):
    stars = st.sampled_from(["*", "**", " * "])
    text = factors[0] + "".join(data.draw(stars) + factor for factor in factors[1:])
    assert shown(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "*k*-means is **not** _convex_, (**a**) or non-**convex**.",
        "**Note.** *$x$* and **$a*b*c$**",
        "这是**重点**内容",
        "`a*b*c` and snake_case_name and 2\\*3",
        "[notes](https://example.org/a_(1)_b)",
        "$$a*b\n> 1$$",
        "- one\n- two\n\n> A quotation\n\n1. first\n2. second",
    ],
)
def test_markdown_that_is_meant_is_left_alone(text):
    assert with_signs_as_text(text) == text


def test_a_line_that_starts_with_a_comparison_is_no_quotation():
    assert "&gt; 5" in to_html(with_signs_as_text("The count is\n> 5 here."), {})


def test_a_row_whose_last_cells_would_be_lost_is_refused():
    check_markdown("| a | b |\n|---|---|\n| 1 \\| 2 | 3 |\n| 4 |")
    with pytest.raises(MarkdownError, match="more cells") as caught:
        check_markdown("| a | b |\n|---|---|\n| 1 | 2 |\n| $|x|$ | 3 |")
    assert caught.value.line == 4


def test_a_lists_first_number_and_a_links_address_reach_the_paper(pdflatex, tmp_path):
    record = worded(question="See [the notes](https://example.org).\n\n7. seven\n8. eight")
    written(pdf, record, tmp_path)
    texts = [page_texts(tmp_path / "questions.pdf")[0]]
    texts += page_texts(compiled(pdflatex, written(latex, record, tmp_path) / "questions.tex"))[:1]
    for text in texts:
        assert "the notes (https://example.org)" in text
        assert re.search(r"7\. ?seven 8\. ?eight", text)


def test_an_own_question_keeps_its_signs_in_print(tmp_path):
    quiz = tmp_path / "quiz.toml"
    quiz.write_text(
        '[[question]]\ntext = "What is 2*3*4?"\noptions = ["> 23", "< 5", "- 24"]\n'
        'right = "> 23"\n',
        encoding="utf-8",
    )
    sheet(quiz, formats=["pdf"], out=tmp_path / "out")
    text = page_texts(tmp_path / "out" / "questions.pdf")[0]
    assert all(typed in text for typed in ("2*3*4", "> 23", "- 24"))
