"""A record into a folder of documents."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from byhand.classroom.folder import staged
from byhand.classroom.formats import WRITERS
from byhand.classroom.records import RECORD, save
from byhand.formats.pages.key import write_key_csv
from byhand.formats.pages.layout import Layout
from byhand.record.run import Record


def publish(record: Record, formats: Iterable[str], folder: Path, layout: Layout) -> None:
    # Several formats may have the same thing to say, such as a missing glyph.
    layout = layout._replace(notify=cache(layout.notify))
    with staged(folder) as stage:
        save(record, stage / RECORD)
        write_key_csv(record, stage)
        for name in formats:
            import_module(WRITERS[name]).write(record, stage, layout)
