import pypdfium2
import pytest
from msgspec import structs

from byhand import parallel
from byhand.errors import InputError
from byhand.escaping import typst_string
from byhand.formats.pdf import fonts
from byhand.formats.pdf import writer as pdf
from byhand.formats.pdf.typesetting import typeset
from helpers import KINDS, drawn, missing, record_of
from printed import (
    MARKUP,
    NAMES,
    assert_pages_are_counted,
    assert_within_margins,
    large,
    page_texts,
    roster,
    small,
    with_settings,
    worded,
    written,
)

# Unicode has not given this code point a character, so no font has it.
NO_GLYPH = "\u0378"


def test_each_page_shows_its_version_and_place(tmp_path):
    written(pdf, small(), tmp_path)
    for name in ("questions.pdf", "solutions.pdf"):
        first, second = assert_pages_are_counted(tmp_path / name, papers=2)
        versions = ["Version 2" in text for text in page_texts(tmp_path / name)]
        assert versions == [False] * first + [True] * second
    questions = " ".join(page_texts(tmp_path / "questions.pdf"))
    assert not any(word in questions for word in ("Answer", "Hint", str(small().seed)))


@pytest.mark.parametrize("formulas", ["", "$a=b$"])
def test_duplex_papers_have_an_even_number_of_pages(tmp_path, formulas):
    record = with_settings(small(4), duplex=True, paper="letter")
    written(pdf, structs.replace(record, formula_sheet=formulas), tmp_path)
    path = tmp_path / "questions.pdf"
    assert all(total % 2 == 0 for total in assert_pages_are_counted(path, papers=4))
    assert " ".join(page_texts(path)).count("Formulas") == 4 * bool(formulas)
    with pypdfium2.PdfDocument(path) as document:
        assert document[0].get_size() == (612, 792)


def test_nothing_runs_off_the_page(tmp_path):
    for path in written(pdf, large(), tmp_path).glob("*.pdf"):
        assert_within_margins(path)


def test_every_kind_typesets():
    pdf.prove_typeset(drawn(kind, "hard") for kind in KINDS)
    with pytest.raises(InputError, match="foo"):
        pdf.prove_typeset(worded(solution=r"$\foo$").papers[0].questions)


def test_names_and_settings_come_out_as_typed(tmp_path):
    notes = []
    record = with_settings(roster(), title=MARKUP, instructions="= 1. no\n- <notes>")
    written(pdf, record, tmp_path, split=True, notify=notes.append)
    if notes:
        missing("the Noto fonts package")
    for name, path in zip(NAMES, sorted((tmp_path / "papers").iterdir()), strict=True):
        first = page_texts(path)[0]
        assert MARKUP in first
        assert "= 1. no - <notes>" in first
        # Readers give a shaped script's letters in the order in which they are drawn.
        assert name in first if name in NAMES[:3] else set(name) <= set(first)
    assert b"Devanagari" in path.read_bytes()


def test_a_name_without_a_glyph_is_reported_and_left_blank(tmp_path):
    notes = []
    written(pdf, roster(["Ada", f"Zed{NO_GLYPH}"]), tmp_path, notify=notes.append)
    assert len(notes) == 1
    assert all(word in notes[0] for word in ("Zed", "001", "U+0378", "Install"))
    text = " ".join(page_texts(tmp_path / "questions.pdf"))
    assert "Ada" in text
    assert "Zed" not in text


def test_devanagari_needs_a_font_that_joins_it(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "installed", set)
    with pytest.raises(InputError, match="Noto Sans Devanagari"):
        written(pdf, with_settings(small(), title="परीक्षा"), tmp_path)


def test_a_title_without_a_glyph_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"U\+0378"):
        written(pdf, with_settings(small(), title=NO_GLYPH), tmp_path)


def test_what_needs_no_system_font_has_a_glyph_inside_typst():
    usual = [c for c in map(chr, range(0x3000)) if c.isprintable() and not fonts._UNUSUAL.match(c)]
    assert typeset(f"#{typst_string(' '.join(usual))}", pdf_standards="a-2b")


def test_wording_is_never_code(tmp_path):
    question = '#read("a") **b**(c) ![alt](secret.png) `#x` <i>'
    written(pdf, worded(question=question), tmp_path)
    assert "#read(“a”) b(c) alt #x <i>" in page_texts(tmp_path / "questions.pdf")[0]


def test_a_large_run_is_merged_and_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    record, reports = with_settings(small(4), duplex=True), []
    folders = [tmp_path / name for name in ("whole", "one", "two")]
    for folder in folders:
        folder.mkdir()
    written(pdf, record, folders[0])
    monkeypatch.setattr(pdf, "_PIECE", 11_000)
    monkeypatch.setattr(pdf, "_THREADS", 1)
    written(pdf, record, folders[1])
    with parallel.using(parallel.Settings(2, lambda *report: reports.append(report))):
        written(pdf, record, folders[2])
    assert reports[-1][1] == reports[-1][2] > 2
    assert sorted(path.stem for path in folders[2].iterdir()) == ["key", "questions", "solutions"]
    whole, one, two = (folder / "solutions.pdf" for folder in folders)
    assert page_texts(one) == page_texts(whole)
    # Only the file's id, in its trailer, is made afresh each time that it is saved.
    assert one.read_bytes().rpartition(b"/ID")[0] == two.read_bytes().rpartition(b"/ID")[0] != b""


@pytest.mark.parametrize("piece", [0, 10**6])
def test_a_fault_in_a_users_template_is_told(tmp_path, monkeypatch, piece):
    monkeypatch.setattr(pdf, "_PIECE", piece)
    (tmp_path / "typst").mkdir()
    (tmp_path / "typst" / "style.typ.j2").write_text("#nonsense", encoding="utf-8")
    with pytest.raises(InputError, match=r"nonsense.*Mend the templates"):
        written(pdf, small(), tmp_path, templates=tmp_path)


def test_a_key_starts_under_its_heading_and_has_no_blank_page(tmp_path):
    record = record_of(["lloyd-round", "true-false", "true-false", "true-false"], versions=8)
    for size in (4, 8):
        shorter = structs.replace(record, papers=record.papers[:size])
        written(pdf, with_settings(shorter, duplex=True, paper="letter"), tmp_path)
        assert all("lloyd-round-1" in text for text in page_texts(tmp_path / "key.pdf"))


def test_control_characters_in_a_formula_cannot_end_its_string(tmp_path):
    written(pdf, worded(question="$\\text{a\x03#b}$ and $\\text{a\x03#b}$"), tmp_path)
    assert page_texts(tmp_path / "questions.pdf")[0].count("a #b") == 2
