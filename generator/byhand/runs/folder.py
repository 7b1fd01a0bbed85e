"""Filling an output folder so that a failed run leaves what was there untouched."""

import filecmp
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from byhand.errors import InputError

RECORD = "record.json"
_SUFFIXES = ("md", "tex", "pdf", "html", "docx", "csv")
_OF_ONE_RUN = (
    *(f"{name}.{suffix}" for name in ("questions", "solutions", "key") for suffix in _SUFFIXES),
    *("moodle.xml", "canvas.zip", "anki.apkg", "practice.html", "papers"),
)


def _unused(path: Path) -> Path:
    numbered = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))
    return next(name for name in numbered if not name.exists()) if path.exists() else path


def target(out: Path | None, force: bool, name: str = "quiz") -> Path:
    """Where a run will go. Call it before the work, so that a refusal comes at once."""
    if out is None:
        return _unused(Path("output") / f"{name}-{datetime.now():%Y%m%d-%H%M%S}")
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder.")
    if not force and out.exists() and any(out.iterdir()):
        raise InputError(
            f"{out} is not empty, and may hold the only key to a printed exam. "
            "Name another folder, or add --force."
        )
    return out


def _same(old: Path, new: Path) -> bool:
    return new.exists() and filecmp.cmp(old, new, shallow=False)


def _set_aside(stage: Path, folder: Path) -> None:
    """Keep the old record, and move away the files that would be lost or would mislead."""
    # One may be a .tex that was edited, or a table of responses that was filled in.
    names = {
        path.name
        for path in stage.iterdir()
        if (folder / path.name).is_file() and not _same(folder / path.name, path)
    }
    record = folder / RECORD
    if record.is_file() and (stage / RECORD).exists():
        if RECORD in names:
            # An old key.pdf beside a new questions.md would be a wrong key.
            names |= {name for name in _OF_ONE_RUN if (folder / name).exists()}
        record.rename(_unused(folder / "record-old.json"))
    shelf = _unused(folder / "old")
    for name in names - {RECORD}:
        shelf.mkdir(exist_ok=True)
        (folder / name).rename(shelf / name)


def _move_in(stage: Path, folder: Path) -> None:
    for source in list(stage.iterdir()):
        destination = folder / source.name
        if source.is_dir() and destination.is_dir():
            _move_in(source, destination)
        else:
            source.replace(destination)


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` only if the block succeeds."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".byhand-", dir=folder) as stage:
            yield Path(stage)
            _set_aside(Path(stage), folder)
            _move_in(Path(stage), folder)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
