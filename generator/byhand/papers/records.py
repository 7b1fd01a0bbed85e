"""Saving a record, and opening it again."""

from pathlib import Path

import msgspec

from byhand.errors import InputError
from byhand.problems.record import FORMAT, Record


class _Header(msgspec.Struct):
    format: int


def save(record: Record, path: Path) -> None:
    path.write_bytes(msgspec.json.encode(record))


def load(path: Path) -> Record:
    data = path.read_bytes()
    try:
        if (found := msgspec.json.decode(data, type=_Header).format) != FORMAT:
            raise InputError(f"{path} has record format {found}. Upgrade byhand to open it.")
        return msgspec.json.decode(data, type=Record)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{path} is not a byhand record ({error}). Give the record.json that a run wrote."
        ) from None
