"""What an instructor's copier and a student see: page counts, and what stays together."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from byhand.formats.latex import writer as latex
from byhand.formats.markdown import writer as markdown
from byhand.formats.pages import paging
from byhand.formats.pages.documents import documents
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.plan import Plan
from byhand.formats.pages.sections import marking_note
from byhand.formats.pages.sheets import question_sheets
from byhand.formats.pdf import writer as pdf
from byhand.formats.pdf.measuring import measured_plan
from byhand.record.problem import Tolerance
from byhand.record.run import Section
from byhand.templating import TEMPLATES
from helpers import record_of
from printed import (
    assert_pages_are_counted,
    assert_within_margins,
    compiled,
    page_texts,
    ready_made,
    roster,
    small,
    with_settings,
    written,
)


def typeset(record, folder, **layout):
    """The students' files alone."""
    wanted = [
        x for x in documents(measured_plan(record), Layout(**layout)) if x.template == "questions"
    ]
    pdf.write_documents(wanted, record, folder, Layout(**layout))
    return folder / "questions.pdf"


@pytest.fixture(params=["pdf", "tex"])
def printed(request, tmp_path):
    if request.param == "pdf":
        return lambda record: typeset(record, tmp_path)
    pdflatex = request.getfixturevalue("pdflatex")
    return lambda record: compiled(pdflatex, written(latex, record, tmp_path) / "questions.tex", 2)


def with_papers(record, change):
    return structs.replace(
        record, papers=tuple(map(change, range(len(record.papers)), record.papers))
    )


def lengthened(record, index):
    """One paper has a question that is far longer than its other versions."""

    def change(number, paper):
        first, *rest = paper.questions
        longer = structs.replace(first, question="More.\n\n" * 70 + first.question)
        return structs.replace(paper, questions=(longer, *rest)) if number == index else paper

    return with_papers(record, change)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("layout", "most"), [("worksheet", 6), ("compact", 4)])
def test_the_mock_quiz_is_short(tmp_path, paper, layout, most):
    record = with_settings(ready_made("mlt-week-3", 2), paper=paper, layout=layout)
    path = typeset(record, tmp_path)
    assert max(assert_pages_are_counted(path, 2)) <= most
    assert_within_margins(path)
    assert ("Working" in " ".join(page_texts(path))) == (layout == "worksheet")


def test_six_questions_fit_two_sides(printed):
    kinds = ["lloyd-round", "kmeanspp-next", "kernel-distance", "true-false", "objective", "elbow"]
    assert len(page_texts(printed(with_settings(record_of(kinds), layout="compact")))) == 2


def test_shuffled_papers_are_equally_long_and_no_question_is_parted(printed):
    rng = random.Random(1)
    record = with_papers(
        with_settings(structs.replace(ready_made("mlt-week-3", 2), shuffle=True), hints=True),
        lambda _, paper: structs.replace(paper, questions=tuple(rng.sample(paper.questions, 10))),
    )
    path = printed(record)
    assert len(set(assert_pages_are_counted(path, 2))) == 1
    titles = [problem.title.replace("'", "’") + " [" for problem in record.papers[0].questions]
    for text in page_texts(path):
        assert text.count("Hint.") == sum(title in text for title in titles) > 0
        assert "More room" not in text


@pytest.mark.parametrize("duplex", [False, True])
def test_papers_are_made_as_long_as_the_longest(printed, duplex):
    record = with_settings(lengthened(small(3), 1), layout="compact", duplex=duplex)
    (pages,) = set(assert_pages_are_counted(printed(record), 3))
    assert pages > 1 and not (duplex and pages % 2)


def test_pieces_and_students_own_files_are_as_long_as_the_longest(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_PIECE", 5000)
    record = with_settings(lengthened(roster("ABCD"), 3), layout="compact")
    (pages,) = set(assert_pages_are_counted(typeset(record, tmp_path, split=True), 4))
    for path in (tmp_path / "papers").iterdir():
        assert assert_pages_are_counted(path, 1) == [pages]
        assert b"StructTreeRoot" in path.read_bytes()


def test_a_paper_says_all_that_the_quiz_and_the_roster_set(printed):
    def change(number, paper):
        questions = tuple(structs.replace(p, section=1) for p in paper.questions)
        own = {
            "large_print": number == 1,
            "extra_time": 15 * number,
            "details": {"Seat": f"B_{number}"},
        }
        return structs.replace(paper, questions=questions, **own)

    settings = {"time": 40, "date": "4 March", "marks_grid": True, "markdown": True}
    record = with_settings(
        with_papers(roster("ABC"), change), title="On **sums** $1+1$", **settings
    )
    record = structs.replace(record, sections=(Section("Part A", "Answer *all*."),))
    path = printed(record)
    plain, large, other = assert_pages_are_counted(path, 3)
    assert plain == other < large
    assert_within_margins(path)
    texts = page_texts(path)
    assert all(record.code in text for text in texts)
    for word in (
        "On sums 1",
        "4 March",
        "40 minutes",
        "B_0",
        "Total",
        "Score",
        "Part A",
        "Answer all",
    ):
        assert word in texts[0] + texts[1]
    assert "55 minutes (15 of them extra)" in texts[plain]
    assert "estimated" not in " ".join(texts)


def test_each_statement_is_printed_once_beside_its_boxes(tmp_path):
    record = record_of(["true-false", "select-all"])
    written(markdown, record, tmp_path)
    questions, solutions = (
        (tmp_path / f"{x}.md").read_text("utf-8") for x in ("questions", "solutions")
    )
    for label in (
        label for problem in record.papers[0].questions for label in problem.parts[0].items
    ):
        (line,) = (line for line in questions.splitlines() if label.text in line)
        assert "☐" in line and label.in_full in solutions
    assert "estimated" in solutions and record.code in solutions


def test_working_space_follows_the_work_unless_the_quiz_sets_it():
    record = record_of(["true-false", "kmeanspp-sequence", "lloyd-run", "objective"])
    (paper,) = record.papers
    *others, last = paper.questions
    paper = structs.replace(paper, questions=(*others, structs.replace(last, space=7)))
    record = structs.replace(record, papers=(paper,))
    none, little, much, _ = Plan(record).rooms.values()
    assert none == 0 < little < much
    assert measured_plan(record).paged(question_sheets(record)[0])[-1][4:6] == (7, 0)


@given(
    st.lists(st.tuples(st.integers(1, 30), st.integers(0, 9)), min_size=1, max_size=9),
    st.integers(0, 3),
)
def test_pages_are_never_empty_and_overflow_only_for_one_question(sizes, more):
    blocks = [paging._Block(3)]
    for height, room in sizes:
        blocks += paging._Block(height, room / 2, room), paging._Block(0, room / 2, room)
    pages = min(paging._fewest_pages(blocks, 25) + more, sum(map(any, blocks)))
    starts = paging._page_starts(tuple(blocks), 25, pages)
    assert len(starts) == pages
    for start, end in pairwise([*starts, len(blocks)]):
        own = [block.height + block.room for block in blocks[start:end] if any(block)]
        assert len(own) == 1 or 0 < sum(own) <= 25


def test_the_paper_states_the_rules_of_marking():
    problem = small().papers[0].questions[1]
    number, *picks = problem.parts
    number = structs.replace(number, tolerance=Tolerance(relative="1/50"), mistake_share=0.5)
    parts = (number, *(structs.replace(part, penalty=1 / 3) for part in picks))
    assert marking_note(problem) == ""
    assert marking_note(structs.replace(problem, parts=parts)) == (
        "In (a), a number within 2% of the exact value is right. "
        "In (a), a known slip of method earns half of the marks. "
        "In (b) and (c), a wrong choice loses 1/3 of its marks, and a blank loses none."
    )


def test_an_unlucky_order_does_not_lengthen_every_paper(tmp_path):
    rng, record = random.Random(2), ready_made("mlt-week-3", 2)
    questions = record.papers[0].questions
    papers = tuple(
        structs.replace(record.papers[0], id=str(n), questions=tuple(rng.sample(questions, 10)))
        for n in range(200)
    )
    record = structs.replace(record, shuffle=True, papers=papers)
    whole = next(documents(measured_plan(record), Layout()))
    by_room = sorted(whole.sheets, key=lambda x: sum(own.room for own in whole.plan.paged(x)))
    pdf.write_documents([whole._replace(sheets=by_room[:2])], record, tmp_path, Layout())
    assert max(assert_pages_are_counted(tmp_path / "questions.pdf", 2)) <= 6


def test_pages_are_planned_for_the_type_of_a_users_own_style(tmp_path):
    style = (TEMPLATES / "typst" / "style.typ.j2").read_text("utf-8")
    (tmp_path / "typst").mkdir()
    (tmp_path / "typst" / "style.typ.j2").write_text(style.replace("11pt", "17pt"), "utf-8")
    record = record_of(["true-false"] * 6)
    (sheet,) = question_sheets(record)
    usual, larger = (
        sum(placed.new_page for placed in measured_plan(record, folder).paged(sheet))
        for folder in (None, tmp_path)
    )
    assert larger > usual
    written(pdf, record, tmp_path, templates=tmp_path)
    assert len(page_texts(tmp_path / "questions.pdf")) == larger + 1


def test_a_long_text_is_not_cut_off_beside_its_figure(tmp_path):
    path = typeset(lengthened(small(1), 0), tmp_path)
    assert_within_margins(path)
    assert " ".join(page_texts(path)).count("More.") == 70
