"""A record into a folder of documents."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from byhand.papers.records import RECORD, save
from byhand.problems.record import Record
from byhand.render.key import write_key_csv
from byhand.render.layout import Layout
from byhand.runs.folder import staged
from byhand.runs.formats import WRITERS


def publish(record: Record, formats: Iterable[str], folder: Path, layout: Layout) -> None:
    # Several formats may have the same thing to say, such as a missing glyph.
    layout = layout._replace(notify=cache(layout.notify))
    with staged(folder) as stage:
        save(record, stage / RECORD)
        write_key_csv(record, stage)
        for name in formats:
            import_module(WRITERS[name]).write(record, stage, layout)
