"""Reading a pile of answer sheets."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from byhand.api.arguments import File, listed
from byhand.errors import InputError
from byhand.formats.pages.layout import ignore
from byhand.papers.folder import target
from byhand.record import storage

if TYPE_CHECKING:
    from byhand.results.scanning.batches import Batch


def scan(
    record: File,
    scans: File | Iterable[File],
    *,
    out: File | None = None,
    force: bool = False,
    dark_marks: bool = False,
    notify: Callable[[str], None] = ignore,
) -> "Batch":
    """Read files and folders of scans into a folder that `mark_class` takes, or add to one."""
    if not all(map(find_spec, ("cv2", "kornia_rs"))):
        raise InputError(
            'Scanning needs OpenCV and kornia. In byhand\'s folder, run: pip install ".[scan]" '
            "(or anywhere: pip install opencv-python-headless kornia-rs)"
        )
    from byhand.results.scanning.batches import add_batch

    # A folder that is not empty may be one to add to.
    folder, stored = target(Path(out) if out else None, True, "scan"), storage.load(Path(record))
    if not stored.answer_sheets.layouts:
        raise InputError(
            f"No answer sheets were printed from {record}. Give the record.json that is beside "
            "answer-sheets.pdf. `byhand reprint RECORD --format answer-sheets` writes both."
        )
    paths = [Path(path) for path in listed(scans)]
    return add_batch(stored, paths, folder, force, dark_marks, notify)
