"""Documents that are too long for Typst to set at once."""

import pypdfium2

from byhand.formats.pdf import writer as pdf
from printed import page_numbers, page_texts, roster, small, written


def test_a_students_own_file_is_tagged_and_a_joined_file_claims_no_tags(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_PIECE", 1500)
    written(pdf, roster("ABC"), tmp_path, split=True)
    own_files = list((tmp_path / "papers").iterdir())
    assert len(own_files) == 3
    for path in own_files:
        with pypdfium2.PdfDocument(path) as own:
            assert own.is_tagged()
    with pypdfium2.PdfDocument(tmp_path / "questions.pdf") as whole:
        assert not whole.is_tagged()
        assert not list(whole.get_toc())
        assert whole.get_metadata_value("Title") == small().settings.title
    apart = [text for path in sorted(own_files) for text in page_texts(path)]
    assert page_texts(tmp_path / "questions.pdf") == apart


def test_a_key_in_pieces_has_one_heading_and_one_count_of_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_PIECE", 1500)
    path = written(pdf, small(4), tmp_path) / "key.pdf"
    numbers = page_numbers(path)
    assert len(numbers) > 1
    assert numbers == [(number + 1, len(numbers)) for number in range(len(numbers))]
    assert " ".join(page_texts(path)).count(": key") == 1
