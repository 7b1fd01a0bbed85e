import io
import struct

import numpy
import pypdfium2
import pytest
from PIL import Image

from byhand.errors import InputError
from byhand.formats.figures import pictures, svg
from byhand.formats.figures.pictures import SCALE
from byhand.kit import Q, scatter
from byhand.reading import pictures as own
from byhand.record.figure import Bar, Circle, Curve, Figure, Marker, Segment


def figure_to(x):
    return Figure("", "plane", (Marker((0, 0), "μ_1", "centre"), Marker((x, 3), "x_1")))


def test_a_png_has_the_figures_size():
    png = pictures.png(figure_to(4))
    _, width, height = svg.drawing(figure_to(4))
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (width * SCALE, height * SCALE)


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


def test_a_pdf_holds_no_date():
    assert b"CreationDate" not in pictures.pdf(figure_to(4))


ROLES = ("line", "boundary", "span", "move", "direction", "residue")
WAVES = [Curve(tuple((x / 9, n + (x / 9) ** 2) for x in range(19)), f"c{n}", n) for n in range(4)]


@pytest.mark.parametrize(
    "figure",
    [
        Figure("", "chart", curves=tuple(WAVES), x_title="p", y_title="density"),
        Figure("", "chart", bars=(Bar((1, 5), "λ_1"), Bar((2, -1))), x_ticks=((1, "a"), (2, "b"))),
        Figure(
            "",
            "plane",
            (
                *(Marker((n, 7), f"x_{n}", cluster=n) for n in range(8)),
                Marker((6, 3), "q", "query"),
            ),
            tuple(Segment((0, n), (3, n), role) for n, role in enumerate(ROLES)),
            (Circle((6, 3), 1),),
        ),
        Figure("", "line", (Marker((1, 0), "x_1"), Marker((4, 0), "μ_1", "centre"))),
    ],
)
def test_a_png_has_its_ink_where_a_general_renderer_puts_it(figure):
    ours = Image.open(io.BytesIO(pictures.png(figure))).convert("RGB")
    (page,) = pypdfium2.PdfDocument(pictures.pdf(figure))
    theirs = page.render(6).to_pil().convert("RGB").resize(ours.size, Image.Resampling.BOX)
    a, b = (numpy.asarray(image.reduce(12), float) for image in (ours, theirs))
    assert (255 - a).sum() == pytest.approx((255 - b).sum(), rel=0.12)
    assert abs(a - b).max() < 40


def test_curves_differ_by_their_dashes_and_are_named():
    drawn = svg.svg(Figure("", "chart", curves=tuple(WAVES[1:])))
    paths = [line for line in drawn.splitlines() if "linejoin" in line]
    assert len({path.partition("linejoin")[2].partition(" d=")[0] for path in paths}) == 3
    assert all(f">c{n}<" in drawn for n in (1, 2, 3))


def test_a_scatter_takes_separate_scales_only_where_equal_ones_collapse_it():
    def frame(*points):
        return scatter([tuple(map(Q, point)) for point in points]).frame

    assert frame((25, 40_000), (40, 90_000), (55, 52_000)) == "chart"
    assert frame((0, 0), (9, 1), (4, 1)) == frame((0, 1), (90, 1), (4, 1)) == "plane"


def saved(size, format, **options):
    Image.radial_gradient("L").resize(size).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def test_an_own_picture_serves_every_format():
    figure = Figure("A <cat>", "picture", picture=saved((1120, 200), "JPEG"))
    assert pictures.picture(figure, "pdf") == (figure.picture, "jpg", 560, 100)
    assert Image.open(io.BytesIO(pictures.png(figure))).size == (840, 150)
    assert "data:image/jpeg;base64," in svg.svg(figure)
    assert len(pypdfium2.PdfDocument(pictures.pdf(figure))) == 1


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = own.own_picture(saved((40, 20), "JPEG", exif=exif))
    assert Image.open(io.BytesIO(picture.content)).size == picture[2:] == (20, 40)


def test_a_damaged_or_huge_picture_is_refused():
    for content in (
        b"",
        saved((99, 99), "GIF"),
        *(saved((99, 99), f)[:-200] for f in ("PNG", "JPEG")),
    ):
        with pytest.raises(InputError, match="damaged"):
            own.own_picture(content)
    Image.new("1", (6000, 5000)).save(huge := io.BytesIO(), "PNG")
    for content in (huge.getvalue(), bytes(own.PICTURE_BYTES + 1)):
        with pytest.raises(InputError, match="smaller copy"):
            own.own_picture(content)
