import struct

import pypdfium2
import pytest

from byhand.formats.figures import pictures, svg
from byhand.record.figure import Figure, Marker


def figure_to(x):
    return Figure("", "plane", (Marker((0, 0), "μ_1", "centre"), Marker((x, 3), "x_1")))


def test_a_png_has_the_figures_size():
    png = pictures.png(figure_to(4))
    _, width, height = svg.drawing(figure_to(4))
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (width * pictures.SCALE, height * pictures.SCALE)


def test_a_batch_is_the_same_as_one_at_a_time():
    figures = [figure_to(x) for x in (*range(45), 3)]
    made = pictures.pngs(figures)
    assert len(set(made)) == 45
    assert [made[n] for n in (0, 44, 45)] == [pictures.png(figures[n]) for n in (0, 44, 45)]
    assert pictures.pngs([]) == []


def test_a_pdf_is_one_page_with_the_labels_as_text():
    (page,) = pypdfium2.PdfDocument(pictures.pdf(figure_to(4)))
    assert page.get_width() == pytest.approx(svg.drawing(figure_to(4)).width * 0.75)
    assert "μ" in page.get_textpage().get_text_range()
