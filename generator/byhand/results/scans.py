"""How a scan folder writes its doubts and names its pictures."""

import re
from hashlib import sha256
from pathlib import Path

from byhand.formats.responses.columns import Column
from byhand.results.pieces import WHOSE
from byhand.results.scanning.readings import OF_THE_SCAN

# The heading of the column that names the folder of a row's crops.
SHEET = "sheet"
HANDWRITTEN = "Written by hand."
# Only in folders of format 1, where one picture then shows both scans.
SCANS_DIFFER = "Two scans of this page differ."

_DOUBT = re.compile(r"\[doubt\b:? *(.*?)\]?", re.IGNORECASE | re.DOTALL)


def doubt(reason: str) -> str:
    """Return the cell for an answer or an id that a person must read, given a plain sentence."""
    return f"[doubt: {reason}]"


def doubted(cell: str) -> str:
    """Return the reason if the cell is a doubt, and otherwise nothing."""
    if found := _DOUBT.fullmatch(cell):
        return found[1] or "The scanner could not read this."
    return ""


def reason_for_student(cell: str) -> str:
    """Return the reason for a cell's doubt if it is about what the student did, or else nothing."""
    reason = doubted(cell)
    return "" if reason in (*OF_THE_SCAN, HANDWRITTEN, SCANS_DIFFER) else reason


def safe_file_name(text: str) -> str:
    """Return a name that is legal on Windows, and distinct even where case is ignored."""
    readable = re.sub(r"[^a-z0-9]+", "-", text.lower())[:40]
    return f"{readable}-{sha256(text.encode()).hexdigest()[:10]}".lstrip("-")


def name_on_page(page: int) -> Column:
    """Return what stands for the name and id on one page of a sheet, in `crop_path`."""
    return WHOSE if page == 1 else Column("", str(page))


def crop_path(folder: Path, sheet: str, column: Column) -> Path:
    return folder / "crops" / safe_file_name(sheet) / f"{safe_file_name(column.heading)}.png"
