"""Where scripts come from. Each source turns its files into `pieces.Work`."""

from collections.abc import Callable, Sequence
from pathlib import Path

from byhand.formats.responses.columns import RESPONSES, Column
from byhand.record.run import Record
from byhand.results.pieces import Source
from byhand.results.scanning.stored import SCANNED
from byhand.results.sources.submissions import Submissions
from byhand.results.sources.table import ResponseTable
from byhand.results.sources.uploads import HandInOptions


def source_at(
    path: Path,
    record: Record,
    columns: Sequence[Column],
    options: HandInOptions,
    notify: Callable[[str], None],
) -> Source:
    """Return the source for what a user named: a table, a scan folder, or files handed in."""
    if path.is_dir() and any((path / name).exists() for name in (RESPONSES, SCANNED)):
        path /= RESPONSES
    is_files = path.is_dir() or path.suffix.lower() in (".zip", ".html", ".htm")
    return (Submissions if is_files else ResponseTable)(path, record, columns, options, notify)
