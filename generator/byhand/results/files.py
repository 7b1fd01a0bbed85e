"""Which files a class is marked from, given the paths that a user named."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from byhand.errors import InputError
from byhand.formats.responses.columns import RESPONSES

_DESK = "desk.csv"


def table_at(responses: Path | None) -> Path | None:
    """`responses` is a table, or a folder that holds one, as a scanner's does."""
    return responses / RESPONSES if responses and responses.is_dir() else responses


def desk_file(record: Path, table: Path | None) -> Path:
    """Where the desk keeps its decisions. They name rows, so each table has its own."""
    if table is None:
        return (record if record.is_dir() else record.parent) / _DESK
    is_usual = table.stem == Path(RESPONSES).stem
    return table.with_name(_DESK if is_usual else f"{table.stem}-{_DESK}")


def corrections_for(
    record: Path,
    table: Path | None,
    named: str | PathLike[str] | None,
    notify: Callable[[str], None],
) -> Path | None:
    """The file that the user named, or else the desk's."""
    desk = desk_file(record, table)
    if named:
        if desk.exists() and not desk.samefile(named):
            notify(f"The desk's decisions in {desk} are not read, as --corrections is given.")
        return Path(named)
    if desk.exists():
        notify(f"With the desk's decisions in {desk}.")
        return desk
    if table is None:
        raise InputError(
            "There is nothing to mark. Give a table of responses or a scan folder, "
            "or enter the scripts with `byhand desk`."
        )
    return None
