"""Where scripts come from. Each source turns its files into `pieces.Work`."""

from collections.abc import Callable, Sequence
from pathlib import Path

from byhand.formats.responses.columns import RESPONSES, Column
from byhand.record.run import Record
from byhand.results.pieces import Source
from byhand.results.sources.table import ResponseTable


def source_at(
    path: Path, record: Record, columns: Sequence[Column], notify: Callable[[str], None]
) -> Source:
    """Return the source for what a user named: a table, or a scan folder, which holds one."""
    return ResponseTable(path / RESPONSES if path.is_dir() else path, record, columns, notify)
