"""The pages in the files that a user names."""

import os
import struct
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from hashlib import file_digest
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from PIL import Image, UnidentifiedImageError

from byhand.errors import InputError

MOST_BYTES = 2_000_000_000
MOST_PIXELS = 120_000_000
MOST_PAGES = 100_000
# PDFium keeps every page that it has drawn until the file is closed.
_PAGES_AN_OPENING = 16
FORMATS = ("PNG", "JPEG", "TIFF")
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
# Pillow raises any of these on a damaged file.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError, struct.error)
# A PDF says what it is within this many bytes.
_PDF_HEADER = 1024


class Source(NamedTuple):
    """One page of a file."""

    path: Path
    # Of the file's bytes.
    digest: str
    # From 1.
    page: int
    is_pdf: bool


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
def explained() -> Iterator[None]:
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


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _too_large()


def pages_of(path: Path) -> list[Source]:
    """List a file's pages, or raise an InputError that says what is wrong with it."""
    with explained(), path.open("rb") as file:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"It has over {MOST_BYTES:,} bytes. Scan the pile in batches.")
        if is_pdf := b"%PDF-" in file.read(_PDF_HEADER):
            with pdfium.PdfDocument(path) as document:
                count = len(document)
        else:
            with Image.open(file, formats=FORMATS) as image:
                # A phone's JPEG may hold a second picture, which is no page.
                count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
        if count > MOST_PAGES:
            raise InputError(f"It has over {MOST_PAGES:,} pages. Scan the pile in batches.")
        file.seek(0)
        digest = file_digest(file, "sha256").hexdigest()[:20]
    return [Source(path, digest, page, is_pdf) for page in range(1, count + 1)]


@lru_cache(maxsize=1)
def _document(path: Path, digest: str, opening: int, process: int) -> Any:
    """Forked workers must not share an open file."""
    return pdfium.PdfDocument(path)


def close() -> None:
    _document.cache_clear()


def pdf_page(source: Source) -> Any:
    opening = source.page // _PAGES_AN_OPENING
    return _document(source.path, source.digest, opening, os.getpid())[source.page - 1]
