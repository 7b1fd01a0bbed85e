import ctypes
from io import BytesIO

import pypdfium2
import pytest
from pypdfium2 import raw

from byhand.formats.pdf import writer as pdf
from byhand.formats.pdf.joining import join
from byhand.formats.pdf.typesetting import typeset
from printed import page_numbers, page_texts, small, written

# Text that looks like what is renumbered, or like the end of an object.
ALT = r"see 1 0 R (2 0 R ((3 0 R))) ) \\ /StructParents 0 endobj"


def piece(number, **options):
    square = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
    picture = f'#image(bytes("{square}"), alt: "{number} {ALT}")'
    return typeset(
        f"= Paper {number} (1 0 R)\n== Part\n#pagebreak()\n{picture} end {number}", **options
    )


def descriptions(element):
    buffer = ctypes.create_string_buffer(999)
    if size := raw.FPDF_StructElement_GetAltText(element, buffer, 999):
        yield buffer.raw[: size - 2].decode("utf-16-le")
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        if child := raw.FPDF_StructElement_GetChildAtIndex(element, index):
            yield from descriptions(child)


@pytest.mark.parametrize("tagged", [True, False])
def test_pages_bookmarks_and_tags_survive(tagged):
    join((piece(number, pdf_tags=tagged) for number in range(3)), file := BytesIO())
    assert [text[:5] for text in page_texts(file.getvalue())[1::2]] == ["end 0", "end 1", "end 2"]
    with pypdfium2.PdfDocument(file.getvalue()) as whole:
        marks = [(mark.get_title(), mark.get_dest().get_index()) for mark in whole.get_toc()]
        assert marks == [(x, 2 * n) for n in range(3) for x in (f"Paper {n} (1 0 R)", "Part")]
        assert whole.is_tagged() == tagged
        for number in range(3 * tagged):
            tree = raw.FPDF_StructTree_GetForPage(page := whole[2 * number + 1])
            tops = [raw.FPDF_StructTree_GetChildAtIndex(tree, i) for i in range(3)]
            found = [text for top in tops if top for text in descriptions(top)]
            assert found == [f"{number} {ALT}".replace("\\\\", "\\")]
            raw.FPDF_StructTree_Close(tree)
            page.close()


def test_a_key_in_pieces_has_one_heading_and_one_count_of_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_PIECE", 1500)
    monkeypatch.setattr(pdf, "MOST_TAGGED", 10_000)
    notes = []
    path = written(pdf, small(4), tmp_path, notify=notes.append) / "key.pdf"
    numbers = page_numbers(path)
    assert len(numbers) > 1
    assert numbers == [(number + 1, len(numbers)) for number in range(len(numbers))]
    assert " ".join(page_texts(path)).count(": key") == 1
    assert any("solutions.pdf is too long to be tagged" in note for note in notes)
