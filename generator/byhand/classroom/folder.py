"""Filling an output folder so that a failed run leaves what was there untouched."""

import filecmp
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from byhand.classroom.records import RECORD
from byhand.errors import InputError

FEEDBACK = "feedback"
_STAGE = ".byhand-"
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
    # Windows shells leave ~ to the program.
    out = Path(os.path.expanduser(out))  # noqa: PTH111
    nearest = next((path for path in (out, *out.parents) if os.path.lexists(path)), None)
    if nearest and not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder. Give --out a folder.")
    # The scratch folder of a run that was killed holds nothing that was printed.
    if not force and out.exists() and any(not p.name.startswith(_STAGE) for p in out.iterdir()):
        raise InputError(
            f"{out} is not empty, and may hold the only key to a printed exam. "
            "Name another folder, or add --force."
        )
    return out


def _clashes(stage: Path, folder: Path) -> Iterator[Path]:
    """What `folder` has under a staged name but with other contents, relative to both."""
    for new in stage.iterdir():
        old = folder / new.name
        if new.is_dir() and old.is_dir():
            yield from (new.name / inner for inner in _clashes(new, old))
        elif old.exists() and not filecmp.cmp(old, new, shallow=False):
            yield Path(new.name)


def _set_aside(stage: Path, folder: Path) -> None:
    """Keep the old record, and move away the files that would be lost or would mislead."""
    # One may be a .tex that was edited, or a table of responses that was filled in.
    leaving = set(_clashes(stage, folder))
    if Path(RECORD) in leaving:
        # An old key.pdf beside a new questions.md would be a wrong key.
        leaving |= set(map(Path, _OF_ONE_RUN))
    if (stage / FEEDBACK).exists():
        # Likewise the page of a student who no longer has marks.
        leaving.add(Path(FEEDBACK))
    if (stage / RECORD).exists() and (folder / RECORD).is_file():
        (folder / RECORD).rename(_unused(folder / "record-old.json"))
    shelf = _unused(folder / "old")
    # Sorted, so that a folder goes before what is in it.
    for name in sorted(leaving):
        if (folder / name).exists():
            (shelf / name).parent.mkdir(parents=True, exist_ok=True)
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
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=_STAGE, dir=folder) as stage:
            yield Path(stage)
            _set_aside(Path(stage), folder)
            _move_in(Path(stage), folder)
    finally:
        # This stops at the first that holds anything.
        with suppress(OSError):
            for path in made:
                path.rmdir()
