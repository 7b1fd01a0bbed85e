"""A problem's inputs from files and the command line, with the readings that the user picked."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from byhand.authoring.bank import Entry
from byhand.authoring.givens import by_field
from byhand.errors import AmbiguousInput, InputError
from byhand.reading.data import Source
from byhand.reading.files import file_text
from byhand.reading.grid import Table
from byhand.reading.pastes import data_file


def _from_json(path: Path) -> dict[str, Any]:
    text = file_text(path)
    try:
        # As text, 0.1 stays exactly 1/10.
        data = json.loads(text, parse_float=str, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON ({error}). Mend it and try again.") from None
    if not isinstance(data, dict):
        raise InputError(f'{path} must hold an object, such as {{"points": [1, 2, 3]}}.')
    # A whole problem, as `solve --format json` prints it.
    given: dict[str, Any] = data["given"] if isinstance(data.get("given"), dict) else data
    return given


def _filled_by(entry: Entry, file: Source) -> str:
    """The input that knows the table for its own, or else the first that takes any."""
    takers = {
        n: spec.from_file for n, spec in entry.load().given_type.inputs().items() if spec.from_file
    }
    if not takers:
        raise InputError(f"{entry.name} takes no table. See: byhand solve KIND --help")
    if isinstance(file.content, Table) and not file.columns:
        for name, test in takers.items():
            if callable(test) and test(file.content):
                return name
    return next(iter(takers))


def gathered(
    entry: Entry,
    typed: Mapping[str, Any],
    given: Path | None = None,
    data: Path | None = None,
    columns: str = "",
) -> dict[str, Any]:
    """What is typed overrides the table, and that the JSON file."""
    if columns and not data:
        raise InputError("--columns names columns of the --data file. Give that too.")
    table = {}
    if data:
        try:
            file = data_file(data, columns)
        except AmbiguousInput:
            # As text it raises the same doubt where it is read, and there a reading can be picked.
            file = Source(file_text(data), columns)
        name = _filled_by(entry, file)
        if name in typed:
            raise InputError(f"--{name} and --data both give the {name}. Keep one.")
        table[name] = file
    return (_from_json(given) if given else {}) | table | dict(typed)


def with_readings(
    entry: Entry, raw: Mapping[str, Any], picks: Iterable[int], notes: dict[str, str] | None = None
) -> dict[str, Any]:
    """`raw`, with each input that has several readings replaced by the next one that is picked."""
    raw, waiting = dict(raw), list(picks)
    while True:
        try:
            entry.load().given_type.read(raw, notes)
        except AmbiguousInput as doubt:
            if not waiting:
                raise
            pick, count = waiting.pop(0), len(doubt.readings)
            if pick not in range(1, count + 1):
                message = f"{doubt.field} has no reading {pick!r}. Pick one from 1 to {count}."
                raise InputError(message, doubt.field) from None
            raw = by_field(entry.load().given_type, raw)
            raw[doubt.field] = doubt.readings[pick - 1].text
        else:
            return raw
