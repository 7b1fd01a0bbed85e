"""A note beside a record that says that its key or marks have been corrected in another."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, json

from byhand.errors import InputError
from byhand.record.run import Record
from byhand.record.storage import RECORD, load

NOTE = "superseded.json"
_RULES = ("marks", "places", "tolerance", "entry_marks", "mistake_share", "penalty")


def marking_rules(record: Record) -> object:
    """Return all that decides a mark. A correction changes every paper, so the first one tells."""
    parts = [
        (problem.answers[part.name], [getattr(part, rule) for rule in _RULES])
        for problem in record.papers[0].questions
        for part in problem.parts
    ]
    # A corrected formula may leave the first paper's key as it was.
    formulas = [problem.formulas for problem in record.papers[0].questions if problem.formulas]
    return (record.code, record.settings.follow_through, parts, *formulas)


def _digest(rules: object) -> str:
    return sha256(json.encode(rules)).hexdigest()[:16]


def _note_beside(path: Path) -> Path:
    return (path if path.is_dir() else path.parent) / NOTE


def _read(note: Path) -> dict[str, str]:
    """Map each outdated record's digest to its correction's folder, relative to the note."""
    try:
        return json.decode(note.read_bytes(), type=dict[str, str]) if note.exists() else {}
    except DecodeError as error:
        raise InputError(f"{note} is damaged ({error}). Delete it.") from None


def leave_note(
    old: Path, old_rules: object, folder: Path, new_rules: object, notify: Callable[[str], None]
) -> None:
    """Notes that the record at `old` is corrected in `folder`."""
    old_digest, new_digest = _digest(old_rules), _digest(new_rules)
    note, place = _note_beside(old), str(folder.resolve())
    # Windows has no relative path between two drives.
    with suppress(ValueError):
        place = os.path.relpath(place, note.parent.resolve())
    try:
        note.write_bytes(json.encode(_read(note) | {old_digest: place}))
        # A correction that is taken back makes an outdated record current again.
        if new_digest in (notes := _read(folder / NOTE)):
            del notes[new_digest]
            (folder / NOTE).write_bytes(json.encode(notes))
    except OSError as error:
        notify(f"{note} cannot be written ({error.strerror}), so nothing there says so.")
    notify(f"The key or the marks have changed. From now on, mark with {folder / RECORD}.")


def warning(path: Path, record: Record) -> str:
    """Empty unless the record at `path` has since been corrected."""
    note = _note_beside(path)
    if (place := _read(note).get(_digest(marking_rules(record)))) is None:
        return ""
    corrected = os.path.normpath(note.parent / place / RECORD)
    return (
        f"The key or the marks in {path} have since been corrected. Use {corrected}, "
        f"or delete {note} to go back to the old ones."
    )


def load_current(path: Path) -> Record:
    """A record to mark with."""
    record = load(path)
    if message := warning(path, record):
        raise InputError(message)
    return record
