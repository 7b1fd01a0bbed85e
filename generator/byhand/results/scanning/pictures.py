"""A page of a file as a grey picture."""

import io
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import cv2
import kornia_rs
import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageFile

from byhand.results.scanning import tuning
from byhand.results.scanning.files import FORMATS, Source, check_size, explained, pdf_page
from byhand.results.scanning.locating import Array

_PLAIN_PNG: dict[object, str] = {"L": "mono", "RGB": "rgb"}
_SIXTEEN_BITS_TO_EIGHT = 257
# The shades of a picture are counted over this many pixels each way.
_SAMPLE = 400

# A scan in black and white drops whatever is faint. One that is then made smaller has greys again,
# so a picture with greys is "unknown". A page of a PDF that holds no picture is "drawn".
Tones: TypeAlias = Literal["drawn", "unknown", "black and white"]


class Picture(NamedTuple):
    grey: Array
    tones: Tones


def _tones(grey: Array) -> Tones:
    shades = cv2.resize(grey, (_SAMPLE, _SAMPLE), interpolation=cv2.INTER_NEAREST)
    blacks = np.count_nonzero(shades < tuning.BLACK)
    # Print in a grey scan has grey edges.
    greys = np.count_nonzero(shades < tuning.WHITE) - blacks
    return "black and white" if greys < tuning.FEW_GREYS * blacks else "unknown"


def _reduced(grey: Array, least: int) -> Picture:
    """Make a picture a whole number of times smaller, but no shorter than `least` pixels."""
    # The tones come first, since reducing gives any picture grey edges.
    tones, factor = _tones(grey), min(max(grey.shape) // least, *grey.shape)
    if factor > 1:
        grey = cv2.resize(grey, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    return Picture(grey, tones)


def _decoded(image: Image.Image, least: int) -> Array:
    if (factor := max(image.size) // least) > 1:
        # A JPEG can be decoded at a fraction of its size, in a fraction of the time.
        image.draft("L", (max(image.width // factor, 1), max(image.height // factor, 1)))
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / _SIXTEEN_BITS_TO_EIGHT)
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    # Converting would copy even what is grey already.
    return np.asarray(image if image.mode == "L" else image.convert("L"))


def _pixels(image: ImageFile.ImageFile, path: Path, least: int) -> Array:
    """kornia takes half of Pillow's time over a plain PNG. Pillow has the rest, and the damaged."""
    check_size(*image.size)
    mode = _PLAIN_PNG.get(image.tile[0].args) if image.format == "PNG" and image.tile else None
    if mode and not image.has_transparency_data:
        # It raises nothing more particular.
        with suppress(Exception):
            pixels: Array = kornia_rs.io.decode_image_png_u8(
                path.read_bytes(), image.size[::-1], mode
            )
            return pixels[..., 0] if mode == "mono" else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return _decoded(image, least)


def _from_pdf(source: Source, fineness: int) -> Picture:
    page, least = pdf_page(source), tuning.ENOUGH_PIXELS * fineness
    try:
        objects = list(page.get_objects())
        pictures = [own for own in objects if isinstance(own, pdfium.PdfImage)]
        for picture in pictures:
            check_size(*picture.get_px_size())
        is_alone = len(objects) == 1 and not pdfium.raw.FPDFPage_GetAnnotCount(page)
        # As most scanners write a page. Only the PDF knows which way up a CMYK JPEG's inks go.
        if is_alone and pictures and pictures[0].get_filters(skip_simple=True) == ["DCTDecode"]:
            data = io.BytesIO(pictures[0].get_data(decode_simple=True))
            if (image := Image.open(data, formats=["JPEG"])).mode != "CMYK":
                return _reduced(_pixels(image, source.path, least), least)
        scale = tuning.DRAWN_PIXELS * fineness / max(*page.get_size(), 1)
        grey = np.asarray(page.render(scale, grayscale=True).to_pil().convert("L"))
        if any(own.get_metadata().bits_per_pixel == 1 for own in pictures):
            return Picture(grey, "black and white")
        return Picture(grey, _tones(grey) if pictures else "drawn")
    finally:
        page.close()


def picture_of(source: Source, in_full: bool = False) -> Picture:
    """Load a page at about 150 dpi, or 300 if `in_full`. Raises InputError if it is unreadable."""
    fineness = 2 if in_full else 1
    with explained():
        if source.is_pdf:
            return _from_pdf(source, fineness)
        with Image.open(source.path, formats=FORMATS) as image:
            image.seek(source.page - 1)
            least = tuning.ENOUGH_PIXELS * fineness
            return _reduced(_pixels(image, source.path, least), least)
