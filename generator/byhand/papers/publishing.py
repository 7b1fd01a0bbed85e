"""A record into a folder of documents."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from pathlib import Path

from byhand.formats.pages.key import write_key_csv
from byhand.formats.pages.layout import Layout
from byhand.papers.folder import SCRATCH, staged
from byhand.papers.formats import TYPESET, WRITERS
from byhand.record.run import Record
from byhand.record.storage import RECORD, save

# Where a large run's problems wait, in the stage, until the record is saved.
WAITING = f"{SCRATCH}problems"


def write_run(record: Record, formats: Collection[str], stage: Path, layout: Layout) -> Record:
    # Several formats may have the same thing to say, such as a missing glyph.
    layout = layout._replace(notify=cache(layout.notify))
    if "answer-sheets" in formats or record.settings.answer_sheet:
        from byhand.formats.answer_sheets.layout import with_answer_sheets

        record = with_answer_sheets(record)
    record = save(record, stage / RECORD)
    (stage / WAITING).unlink(missing_ok=True)
    write_key_csv(record, stage)
    for name in sorted(formats, key=TYPESET.__contains__):
        import_module(WRITERS[name]).write(record, stage, layout)
    return record


def publish(
    record: Record, formats: Collection[str], folder: Path, layout: Layout, force: bool = False
) -> None:
    with staged(folder, force) as stage:
        write_run(record, formats, stage, layout)
