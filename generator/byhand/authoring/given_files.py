"""A problem's inputs from files as well as from the command line."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from byhand.authoring.bank import Entry
from byhand.errors import InputError
from byhand.reading.files import file_text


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


def _from_table(entry: Entry, path: Path) -> dict[str, Any]:
    from byhand.reading.tables import read_data

    inputs = entry.load().given_type.inputs()
    table = read_data(path)
    name = next((name for name in ("points", "cluster", "members") if name in inputs), None)
    if name is None:
        raise InputError(f"{entry.name} takes no table of points. See: byhand solve KIND --help")
    labels = {"labels": table["labels"]} if "labels" in inputs and "labels" in table else {}
    return {name: table["points"], **labels}


def gathered(
    entry: Entry, typed: Mapping[str, Any], given: Path | None = None, data: Path | None = None
) -> dict[str, Any]:
    """What is typed overrides the table, and that the JSON file."""
    table = _from_table(entry, data) if data else {}
    if clash := sorted((table.keys() - {"labels"}) & typed.keys()):
        raise InputError(f"--{clash[0]} and --data both give the points. Keep one.")
    return (_from_json(given) if given else {}) | table | dict(typed)
