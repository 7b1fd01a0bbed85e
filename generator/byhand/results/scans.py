"""What a scanner hands to the marker: a folder of responses, doubts and crops."""

import re
from hashlib import sha256
from pathlib import Path

from byhand.formats.responses.columns import Column

# The heading of the column that names the folder of a row's crops.
SHEET = "sheet"
# For the crop of the student's name and id.
WHOSE = Column("", "")
HANDWRITTEN = "Written by hand."

_DOUBT = re.compile(r"\[doubt\b:? *(.*?)\]?", re.IGNORECASE | re.DOTALL)


def doubt(reason: str) -> str:
    """The cell for an answer or an id that a person must read. `reason` is a plain sentence."""
    return f"[doubt: {reason}]"


def doubted(cell: str) -> str:
    """The reason, if the cell is a doubt."""
    found = _DOUBT.fullmatch(cell)
    return found[1] or "The scanner could not read this." if found else ""


def _file_name(text: str) -> str:
    """Legal on Windows, and distinct even where case is ignored."""
    readable = re.sub(r"[^a-z0-9]+", "-", text.lower())[:40]
    return f"{readable}-{sha256(text.encode()).hexdigest()[:10]}".lstrip("-")


def crop_path(folder: Path, sheet: str, column: Column) -> Path:
    return folder / "crops" / _file_name(sheet) / f"{_file_name(column.heading)}.png"
