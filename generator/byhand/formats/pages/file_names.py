"""A file name for each paper."""

import os
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

from byhand.formats.pages.sheets import Sheet

_MOST_BYTES = 120
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in "0123456789¹²³"
}


def _stem(sheet: Sheet) -> str:
    text = f"{sheet.id} {sheet.name}" if sheet.id else f"version {sheet.version}"
    # Letters, digits and the vowel signs of scripts such as Tamil.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text.replace("'", ""))
    stem = unicodedata.normalize("NFC", "-".join("".join(kept).split()))
    stem = stem.encode()[:_MOST_BYTES].decode(errors="ignore") or "paper"
    return f"paper-{stem}" if stem.lower() in _WINDOWS_DEVICES else stem


def on_disk(name: str) -> str:
    """The name that comes out as UTF-8 whatever the locale."""
    return os.fsdecode(name.encode())


def file_stems(sheets: Iterable[Sheet]) -> list[str]:
    """A file name for each sheet: legal on Windows, and distinct even where case is ignored."""
    taken: dict[str, str] = {}
    for stem in map(_stem, sheets):
        names = chain([stem], (f"{stem}_{number}" for number in count(2)))
        free = next(name for name in names if name.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())
