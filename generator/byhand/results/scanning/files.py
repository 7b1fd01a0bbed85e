"""The pages in the files that a user names, as grey pictures."""

import io
import os
import struct
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import pypdfium2 as pdfium
from PIL import Image, ImageFile, UnidentifiedImageError

from byhand.errors import InputError
from byhand.results.scanning import tuning

MOST_BYTES = 2_000_000_000
MOST_PIXELS = 120_000_000
MOST_PAGES = 100_000
# PDFium keeps every page that it has drawn until the file is closed.
_PAGES_AN_OPENING = 16
_FORMATS = ("PNG", "JPEG", "TIFF")
_PLAIN_PNG: dict[object, str] = {"L": "mono", "RGB": "rgb"}
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
# Pillow raises any of these on a damaged file.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, struct.error)
# A PDF says what it is within this many bytes.
_PDF_HEADER = 1024
_SIXTEEN_BITS_TO_EIGHT = 257
# The shades of a picture are counted over this many pixels each way.
_SAMPLE = 400

# A scan in black and white drops whatever is faint. One that is then made smaller and saved as
# JPEG has grey edges, and is "stark": only the student's ink tells it from a scan in grey.
Tones: TypeAlias = Literal["grey", "stark", "black and white"]


class Source(NamedTuple):
    """One page of a file."""

    path: Path
    # Of the file's bytes.
    digest: str
    # From 1.
    page: int
    is_pdf: bool


class Picture(NamedTuple):
    grey: Image.Image
    tones: Tones


def files_in(paths: Iterable[Path], out: Path) -> Iterator[Path]:
    """Yield the files, and those in the folders at any depth, but for hidden ones and `out`'s."""
    out = out.resolve()
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} is not there. Check its name.")
        if not path.is_dir():
            yield path
        elif path.resolve() == out:
            raise InputError(f"{path} holds the scans. Give --out another folder.")
        for inner in sorted(path.rglob("*")):
            names = inner.relative_to(path).parts
            is_hidden = any(name.startswith(".") or name.lower() in _LITTER for name in names)
            is_own = out in inner.resolve().parents and out not in path.resolve().parents
            if inner.is_file() and not is_hidden and not is_own:
                yield inner


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # Pillow warns of odd tags, and of sizes that are checked here.
            warnings.simplefilter("ignore")
            yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise InputError(
            "It is not a PDF, PNG, JPEG or TIFF file, or is damaged. Save it as one of those."
        ) from None
    except PermissionError:
        raise InputError("You may not open it. Check its permissions.") from None
    except (pdfium.PdfiumError, *_DAMAGE) as error:
        locked = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        if getattr(error, "err_code", None) in locked:
            raise InputError("It is encrypted. Save a copy with no password.") from None
        raise InputError("It is damaged or cut short. Copy or scan it again.") from None


def _too_large() -> InputError:
    return InputError(f"It has over {MOST_PIXELS:,} pixels. Scan it at 300 dpi.")


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _too_large()


def pages_of(path: Path) -> list[Source]:
    """List a file's pages, or raise an InputError that says what is wrong with it."""
    with _explained(), path.open("rb") as file:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"It has over {MOST_BYTES:,} bytes. Scan the pile in batches.")
        if is_pdf := b"%PDF-" in file.read(_PDF_HEADER):
            with pdfium.PdfDocument(path) as document:
                count = len(document)
        else:
            with Image.open(file, formats=_FORMATS) as image:
                # A phone's JPEG may hold a second picture, which is no page.
                count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if count > MOST_PAGES:
            raise InputError(f"It has over {MOST_PAGES:,} pages. Scan the pile in batches.")
        file.seek(0)
        digest = file_digest(file, "sha256").hexdigest()[:20]
    return [Source(path, digest, page, is_pdf) for page in range(1, count + 1)]


def _tones(grey: Image.Image, is_jpeg: bool) -> Tones:
    shades = grey.resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST).histogram()
    # Print in a grey scan has grey edges.
    if sum(shades[tuning.BLACK : tuning.WHITE]) < tuning.FEW_GREYS * sum(shades[: tuning.BLACK]):
        return "black and white"
    black, white = shades[: tuning.BLACK], shades[tuning.WHITE :]
    are_pure = all(2 * sum(own[: tuning.JPEG_ERROR]) > sum(own) for own in (black, white[::-1]))
    return "stark" if is_jpeg and are_pure else "grey"


def _grey(image: Image.Image, in_full: bool) -> Picture:
    is_jpeg = image.format == "JPEG"
    _check_size(*image.size)
    least = tuning.ENOUGH_PIXELS * (1 + in_full)
    if (factor := max(image.size) // least) > 1:
        # A JPEG can be decoded at a fraction of its size, in a fraction of the time.
        image.draft("L", (max(image.width // factor, 1), max(image.height // factor, 1)))
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / _SIXTEEN_BITS_TO_EIGHT)
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    # Converting would copy even what is grey already.
    image = image if image.mode == "L" else image.convert("L")
    # The tones come first, since reducing gives any picture grey edges.
    tones = _tones(image, is_jpeg)
    return Picture(image.reduce(max(max(image.size) // least, 1)), tones)


@lru_cache(maxsize=1)
def _document(path: Path, digest: str, opening: int, process: int) -> Any:
    """Forked workers must not share an open file."""
    return pdfium.PdfDocument(path)


def close() -> None:
    _document.cache_clear()


def _pdf_page(source: Source, in_full: bool) -> Picture:
    opening = source.page // _PAGES_AN_OPENING
    page = _document(source.path, source.digest, opening, os.getpid())[source.page - 1]
    try:
        objects = list(page.get_objects())
        pictures = [own for own in objects if isinstance(own, pdfium.PdfImage)]
        for picture in pictures:
            _check_size(*picture.get_px_size())
        is_alone = len(objects) == 1 and not pdfium.raw.FPDFPage_GetAnnotCount(page)
        # As most scanners write a page. Only the PDF knows which way up a CMYK JPEG's inks go.
        if is_alone and pictures and pictures[0].get_filters(skip_simple=True) == ["DCTDecode"]:
            data = io.BytesIO(pictures[0].get_data(decode_simple=True))
            if (image := Image.open(data, formats=["JPEG"])).mode != "CMYK":
                return _grey(image, in_full)
        scale = tuning.DRAWN_PIXELS * (1 + in_full) / max(*page.get_size(), 1)
        grey = page.render(scale, grayscale=True).to_pil().convert("L")
        if any(own.get_metadata().bits_per_pixel == 1 for own in pictures):
            return Picture(grey, "black and white")
        return Picture(grey, _tones(grey, any("DCTDecode" in x.get_filters() for x in pictures)))
    finally:
        page.close()


def _unpacked(png: ImageFile.ImageFile, path: Path) -> Image.Image:
    """kornia takes half of Pillow's time over a plain PNG. Pillow has the rest, and the damaged."""
    import kornia_rs

    _check_size(*png.size)
    mode = _PLAIN_PNG.get(png.tile[0].args) if png.tile else None
    if mode and not png.has_transparency_data:
        # It raises nothing more particular.
        with suppress(Exception):
            pixels = kornia_rs.io.decode_image_png_u8(path.read_bytes(), png.size[::-1], mode)
            return Image.fromarray(pixels[..., 0] if mode == "mono" else pixels)
    return png


def picture_of(source: Source, in_full: bool = False) -> Picture:
    """Load a page at about 150 dpi, or 300 if `in_full`. Raises InputError if it is unreadable."""
    with _explained():
        if source.is_pdf:
            return _pdf_page(source, in_full)
        with Image.open(source.path, formats=_FORMATS) as image:
            image.seek(source.page - 1)
            return _grey(_unpacked(image, source.path) if image.format == "PNG" else image, in_full)
