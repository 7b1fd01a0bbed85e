"""An answer sheet prints what its record says, and can hold every right answer."""

import subprocess
import sys
from itertools import combinations, groupby, pairwise
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import zxingcpp
from msgspec import structs

import byhand
from byhand.answers import Asked
from byhand.formats.answer_sheets.filling import filled, fitting
from byhand.formats.answer_sheets.layout import frame_of, set_out, with_answer_sheets
from byhand.formats.answer_sheets.panels import is_short_count
from byhand.marking.marker import mark
from byhand.record.answer_sheets import NO, name_of
from byhand.record.problem import LEVELS
from byhand.results.scans import HANDWRITTEN
from helpers import record_of

CORE = ["lloyd-round", "kmeanspp-next", "kernel-distance", "true-false"]
POINTS = 72 / 25.4


def on_letter(record, **changes):
    papers = tuple(structs.replace(paper, **changes) for paper in record.papers)
    settings = structs.replace(record.settings, paper="letter")
    return with_answer_sheets(structs.replace(record, papers=papers, settings=settings))


@pytest.fixture(scope="module")
def whole_bank():
    return record_of(level="hard")


def test_every_right_answer_fits_its_bubbles_and_is_right(whole_bank):
    record = with_answer_sheets(whole_bank)
    items = [item for page in set_out(record, record.papers[0]) for item in page if item.asked]
    bubbled = 0
    for asked, group in groupby(items, lambda item: item.asked):
        panels = [item.drawn.panel for item in group]
        if panels[0].holds != "writing":
            bubbled += 1
            entries = []
            for panel, fill in zip(
                panels, filled(asked, panels, fitting(asked, panels[0])), strict=True
            ):
                means = [dict(zip(x.centres, x.means, strict=True)) for x in panel.lines]
                symbols = ["".join(own.get(c, "") for c in fill.centres) for own in means]
                symbols = [symbol * (symbol != NO) for symbol in symbols]
                entries += symbols if panel.holds == "picks" else ["".join(symbols)]
            verdicts = mark(asked.problem, {asked.part.name: asked.form.text(entries)})
            assert verdicts[asked.part.name].verdict == "right", (asked.problem.id, entries)
    assert bubbled > 100


@pytest.mark.parametrize("large_print", [False, True])
def test_every_part_has_room_of_its_own(whole_bank, large_print):
    record = on_letter(whole_bank, large_print=large_print)
    (layout,), frame = record.answer_sheets.layouts.values(), frame_of(record)
    parts = [(q.id, part.name) for q in record.papers[0].questions for part in q.parts]
    on_pages = [dict.fromkeys((x.question, x.part) for x in page) for page in layout.pages]
    assert [part for page in on_pages for part in [*page][1:]] == parts
    for page in layout.pages:
        sizes = (record.answer_sheets.panels[own.panel] for own in page)
        boxes = [
            (p.x, p.y, p.x + s.width, p.y + s.height) for p, s in zip(page, sizes, strict=True)
        ]
        assert all(b[2] <= frame.width + 0.01 and b[3] < frame.height - frame.mark for b in boxes)
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_parts_come_in_reading_order_with_room_between_them(whole_bank):
    record = with_answer_sheets(whole_bank)
    for page in set_out(record, record.papers[0]):
        for a, b in pairwise(page):
            if b.y - b.above == pytest.approx(a.y - a.above, abs=0.02):
                least = 3.9 if a.number == b.number else 4.9
                assert b.x >= a.x + a.drawn.panel.width + least
            else:
                assert (b.x, b.y > a.y + a.drawn.panel.height) == (0, True)


def test_the_mock_quiz_fills_one_page(tmp_path):
    record, _ = byhand.sheet("mlt-quiz-1", seed=1, out=tmp_path, formats="md")
    record = with_answer_sheets(record)
    (page,) = set_out(record, record.papers[0])
    assert max(item.y + item.drawn.panel.height for item in page) > frame_of(record).height - 20


def test_the_core_questions_fit_one_letter_page_in_any_order():
    record = record_of(CORE, "hard")
    for order in ((0, 1, 2, 3), (3, 2, 1, 0), (1, 0, 3, 2), (2, 3, 0, 1)):
        questions = tuple(record.papers[0].questions[n] for n in order)
        (layout,) = on_letter(record, questions=questions).answer_sheets.layouts.values()
        assert len(layout.pages) == 1


def test_all_grids_grow_together_and_past_that_a_person_reads(tmp_path):
    def widths(*answers):
        questions = (f'[[question]]\ntext = "How much?"\nanswer = "{x}"\n' for x in answers)
        (quiz := tmp_path / "quiz.toml").write_text("".join(questions))
        record = with_answer_sheets(byhand.sheet(quiz, out=tmp_path, force=True, formats="md")[0])
        return [len(item.drawn.panel.boxes) for item in set_out(record, record.papers[0])[0][1:]]

    assert widths("1", "-99/7") == widths("123456", "sqrt(2)") == [6, 6]
    assert widths("1", "10000/7") == widths("1", "-999/7") == [8, 8]
    assert widths("1", "1234567890123") == [6, 1]


def count_columns(record):
    record = with_answer_sheets(record)
    items = [item for page in set_out(record, record.papers[0]) for item in page if item.asked]
    return [len(x.drawn.panel.boxes) for x in items if x.asked.form.style == "whole"]


def test_a_counts_columns_follow_from_its_question_and_not_from_its_answer():
    records = [record_of(["lloyd-run", "mixture-density"], "hard", seed=n) for n in range(8)]
    keys = [record.papers[0].questions[1].answers["parameters"] for record in records]
    assert min(keys) < 100 <= max(keys)
    assert {tuple(count_columns(record)) for record in records} == {(2, 6)}


@pytest.mark.parametrize("rounds, columns", [(99, [2, 2]), (100, [6, 6]), (-1, [6, 6])])
def test_a_count_that_outgrows_two_columns_on_one_paper_widens_every_count(rounds, columns):
    record = record_of(["lloyd-run", "elbow"], "hard", versions=2)
    first, (run, elbow) = record.papers[0], record.papers[1].questions
    run = structs.replace(run, answers=run.answers | {"rounds": rounds})
    second = structs.replace(record.papers[1], questions=(run, elbow))
    assert count_columns(structs.replace(record, papers=(first, second))) == columns


@pytest.mark.sweep
@pytest.mark.parametrize("level", LEVELS)
def test_no_kind_gives_two_columns_to_a_count_or_a_mistake_that_needs_more(whole_bank, level):
    kinds = {q.kind for q in whole_bank.papers[0].questions for x in q.parts if x.type == "count"}
    for paper in record_of(sorted(kinds), level, versions=12).papers:
        for asked in (Asked(q, part) for q in paper.questions for part in q.parts):
            if is_short_count(asked):
                values = (asked.key, *(value for _, value in asked.slips))
                assert all(0 <= value < 100 for value in values), asked.problem.id


def test_an_assignments_bubbles_are_headed_cluster(tmp_path):
    _, folder = byhand.sheet(kinds=["lloyd-round"], out=tmp_path, formats="answer-sheets")
    with pdfium.PdfDocument(folder / "answer-sheets.pdf") as document:
        text = document[0].get_textpage().get_text_bounded()
    assert (text.count("Cluster"), text.count("Example")) == (1, 1)


def test_papers_share_a_layout_and_a_code_names_only_run_paper_and_page(tmp_path):
    record, folder = byhand.sheet(kinds=CORE, versions=3, out=tmp_path, formats="answer-sheets")
    (layout,) = record.answer_sheets.layouts
    with pdfium.PdfDocument(folder / "answer-sheets.pdf") as document:
        codes = [zxingcpp.read_barcode(page.render(2).to_pil()).text for page in document]
    assert codes == [f"BYHAND {record.code} {name_of(id)} {layout}/1" for id in "123"]


def test_the_label_beside_each_bubble_is_what_the_record_takes_it_for(tmp_path):
    kinds = ["kmeanspp-sequence", "true-false"]
    record, folder = byhand.sheet(kinds=kinds, out=tmp_path, formats="answer-sheets")
    (layout,), frame = record.answer_sheets.layouts.values(), frame_of(record)
    with pdfium.PdfDocument(folder / "answer-sheets.pdf") as document:
        text, size = document[0].get_textpage(), np.array(document[0].get_size())
        left, top = (size / POINTS - (frame.width, frame.height)) / 2

        def near(x, y, reach):
            x, y = (left + x) * POINTS, size[1] - (top + y) * POINTS
            return text.get_text_bounded(x - reach * POINTS, y - 2, x + reach * POINTS, y + 2)

        *grids, truths = [(own, record.answer_sheets.panels[own.panel]) for own in layout.pages[0]]
        for own, panel in grids:
            line = panel.lines[-1]
            labels = [near(own.x + 2, own.y + y, 2).strip() for _, y in line.centres]
            assert "".join(labels).replace("•", ".") == "".join(line.means)
        own, line = truths[0], truths[1].lines[0]
        assert line.means == ("T", "F")
        heads = [near(own.x + x, own.y + y - 5, 3.5).strip() for x, y in line.centres]
        assert heads == ["True", "False"]


def test_the_label_beside_each_option_is_what_the_record_takes_it_for(tmp_path):
    record, folder = byhand.sheet(kinds=["pick-one"], out=tmp_path, formats="answer-sheets")
    (_, item), frame = set_out(record, record.papers[0])[0], frame_of(record)
    (line,) = item.drawn.panel.lines
    with pdfium.PdfDocument(folder / "answer-sheets.pdf") as document:
        text, size = document[0].get_textpage(), np.array(document[0].get_size())
        corner = (size / POINTS - (frame.width, frame.height)) / 2 + (item.x, item.y)
        places = [(x, size[1] - y) for x, y in (corner + line.centres) * POINTS]
        labels = [text.get_text_bounded(x - 6 * POINTS, y - 2, x, y + 2) for x, y in places]
    assert tuple(label.strip() for label in labels) == line.means == tuple("ABCD")


def test_a_sheet_is_bound_into_each_paper_and_read_from_there(tmp_path):
    (quiz := tmp_path / "quiz.toml").write_text(
        'paper = "letter"\nlayout = "compact"\nanswer_sheet = true\nduplex = true\n'
        '[[question]]\nkind = "true-false"\n'
    )
    (roster := tmp_path / "class.csv").write_text("id,name,large\n1,#A $*_,\n2,B,yes\n")
    run = byhand.sheet(quiz, roster=roster, large_print="large", out=tmp_path / "r", formats="pdf")
    batch = byhand.scan(run.folder, run.folder / "questions.pdf", out=tmp_path / "scan")
    assert [(page.page, page.whose) for page in batch.pages if page.status == "unmarked"] == [
        (3, "#A $*_ (1)"),
        (7, "B (2)"),
    ]
    assert {page.status for page in batch.pages} == {"foreign", "blank", "unmarked"}


def test_a_paper_with_a_bound_sheet_has_no_answer_boxes_of_its_own(tmp_path):
    def first_page(**options):
        kinds, out = ["true-false", "kernel-distance"], tmp_path / str(len(options))
        record, folder = byhand.sheet(kinds=kinds, seed=1, out=out, formats="pdf", **options)
        with pdfium.PdfDocument(folder / "questions.pdf") as document:
            return record, document[0].get_textpage().get_text_bounded()

    (_, plain), (record, bound) = first_page(), first_page(answer_sheet=True)
    assert (plain.count("False"), bound.count("False")) == (4, 0)
    assert ("on the answer sheet" in plain, "on the answer sheet" in bound) == (False, True)
    statements = record.papers[0].questions[0].parts[0].worded
    assert all(f"{label.shown}." in bound for label in statements)


def test_an_old_record_gets_sheets_whose_key_earns_every_mark(tmp_path):
    old = Path(__file__).parents[1] / "data" / "record-1.json"
    with pytest.raises(byhand.InputError, match="No answer sheets were printed"):
        byhand.scan(old, old)
    folder = byhand.reprint(old, formats="answer-sheets", out=tmp_path / "run").folder
    assert not byhand.scan(folder, folder / "answer-sheets-key.pdf", out=tmp_path / "scan").doubts
    marks = byhand.mark_class(folder, tmp_path / "scan", out=tmp_path / "marks")
    scores = [score for result in marks.results for score in result.scores]
    assert {s.outcome for s in scores if s.note != HANDWRITTEN} == {"right"}


def test_printing_needs_no_opencv():
    code = "import sys, byhand.formats.answer_sheets.writer; assert 'cv2' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
