"""Filling an output folder: a run happens whole, or changes nothing."""

import filecmp
import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from byhand import parallel
from byhand.errors import InputError
from byhand.formats.pages.layout import ignore
from byhand.record.storage import RECORD, load

FEEDBACK = "feedback"
# Starts the name of whatever a run makes only for itself.
SCRATCH = ".byhand-"
# Moving files takes far less, so an older lock is one that a killed run left.
_LOCK_SECONDS = 30
_SUFFIXES = ("md", "tex", "pdf", "html", "docx", "csv")
_DOCUMENTS = (
    *(f"{name}.{s}" for name in ("questions", "solutions", "key", "scheme") for s in _SUFFIXES),
    *("moodle.xml", "canvas.zip", "anki.apkg", "practice.html", "papers", "shared.csv"),
    *("answer-sheets.pdf", "answer-sheets-key.pdf", "figures", "solution-figures"),
    *("homework", "homework-links.csv", "homework-papers"),
)
_MARKS = (
    *(FEEDBACK, "gradebook.csv", "gradebook-left-out.csv"),
    *("feedback.zip", "feedback-left-out.csv", "worksheet.csv"),
)
_TYPED_IN = ("responses.csv", "responses.xlsx", "desk.csv", "decisions")
_SCANNED = ("crops", "pages.csv", "scanned.json")
_OF_ONE_SITTING = (*_TYPED_IN, *_SCANNED, "marks.csv", "to-settle.csv", "report.html", *_MARKS)


def _unused(path: Path) -> Path:
    numbered = (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))
    return next(name for name in numbered if not name.exists()) if path.exists() else path


def _contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith(SCRATCH))


def _check_empty(folder: Path) -> None:
    if folder.exists() and _contents(folder):
        raise InputError(
            f"{folder} is not empty, and may hold the only key to a printed exam. "
            "Name another folder, or add --force."
        )


def target(out: Path | None, force: bool, name: str = "quiz") -> Path:
    """Where a run will go. Call it before the work, so that a refusal comes at once."""
    if out is None:
        return _unused(Path("output") / f"{name}-{datetime.now():%Y%m%d-%H%M%S}")
    # Windows shells leave ~ to the program.
    out = Path(os.path.expanduser(out))  # noqa: PTH111
    nearest = next((path for path in (out, *out.parents) if os.path.lexists(path)), None)
    if nearest and not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder. Give --out a folder.")
    if not force:
        _check_empty(out)
    return out


def _arriving(stage: Path, folder: Path) -> Iterator[Path]:
    """The staged files and folders that `folder` lacks or has otherwise, relative to both."""
    for new in _contents(stage):
        old = folder / new.name
        if new.is_dir() and old.is_dir():
            yield from (new.name / inner for inner in _arriving(new, old))
        elif not (old.exists() and filecmp.cmp(old, new, shallow=False)):
            yield Path(new.name)


def _is_same_run(stage: Path, folder: Path) -> bool:
    with suppress(InputError):
        return load(folder).code == load(stage).code
    return False


def _outdated(stage: Path, folder: Path) -> Iterator[str]:
    """What would mislead beside the staged files, such as an old key beside new questions."""
    if (stage / FEEDBACK).exists():
        yield from _MARKS
    new, old = stage / RECORD, folder / RECORD
    if new.exists() and old.is_file() and not filecmp.cmp(old, new, shallow=False):
        yield from _DOCUMENTS
        if any((folder / n).exists() for n in _OF_ONE_SITTING) and not _is_same_run(stage, folder):
            yield from _OF_ONE_SITTING


def _moves(stage: Path, folder: Path) -> list[tuple[Path, Path]]:
    """All that is old leaves before anything arrives. Nothing is overwritten."""
    outdated = set(_outdated(stage, folder))
    arriving = [name for name in _arriving(stage, folder) if name.parts[0] not in outdated]
    arriving += [Path(path.name) for path in _contents(stage) if path.name in outdated]
    old = _unused(folder / "old")
    places = {Path(RECORD): _unused(folder / "record-old.json")}
    leaving = sorted({*arriving, *map(Path, outdated)})
    return [
        *((folder / n, places.get(n, old / n)) for n in leaving if os.path.lexists(folder / n)),
        *((stage / name, folder / name) for name in arriving),
    ]


def _make(folder: Path, undo: ExitStack) -> None:
    """When `undo` unwinds, the folders that this made go again if they are empty."""

    def remove(path: Path) -> None:
        with suppress(OSError):
            path.rmdir()

    for path in (*reversed(folder.parents), folder):
        if not path.exists():
            undo.callback(remove, path)
            path.mkdir(parents=True, exist_ok=True)


def _move_back(source: Path, destination: Path) -> None:
    if not os.path.lexists(source):
        destination.rename(source)


def _carry_out(moves: list[tuple[Path, Path]], stage: Path) -> None:
    with ExitStack() as undo:
        for source, destination in moves:
            _make(destination.parent, undo)
            # Noted first, as Ctrl-C may come just after the move.
            undo.callback(_move_back, source, destination)
            try:
                source.rename(destination)
            except OSError as error:
                name = destination if source.is_relative_to(stage) else source
                raise InputError(
                    f"{name} cannot be replaced ({error.strerror}), so nothing was changed. "
                    "Close it in any program that has it open, and run this again."
                ) from None
        undo.pop_all()


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    lock = folder / f"{SCRATCH}lock"
    while True:
        with suppress(FileExistsError):
            lock.mkdir()
            break
        with suppress(FileNotFoundError):
            if abs(time.time() - lock.stat().st_mtime) > _LOCK_SECONDS:
                lock.rmdir()
        time.sleep(0.02)
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            lock.rmdir()


@contextmanager
def staged(
    folder: Path, force: bool = False, notify: Callable[[str], None] = ignore
) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` only if the block succeeds.

    Without `force`, a folder that another run has filled meanwhile is refused.
    """
    with ExitStack() as undo:
        _make(folder, undo)
        # Not mkdtemp, whose files stay private to their owner on Windows when they are moved out.
        stage = folder / f"{SCRATCH}{secrets.token_hex(4)}"
        stage.mkdir(parents=True)
        undo.callback(shutil.rmtree, stage, ignore_errors=True)
        with parallel.stopping_workers_after():
            yield stage
        with _alone_in(folder):
            if not force:
                _check_empty(folder)
            _carry_out(moves := _moves(stage, folder), stage)
        for source, destination in moves:
            if source.parent == folder and source.name in _TYPED_IN:
                notify(f"The old {source.name} is now {destination}.")
