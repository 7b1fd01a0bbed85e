"""A record into a folder of documents."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from byhand.papers.records import save
from byhand.problems.record import Record
from byhand.render.layout import Layout
from byhand.runs.folder import RECORD, staged
from byhand.runs.formats import WRITERS


def publish(record: Record, formats: Iterable[str], folder: Path, layout: Layout) -> None:
    with staged(folder) as stage:
        save(record, stage / RECORD)
        for name in formats:
            import_module(WRITERS[name]).write(record, stage, layout)
