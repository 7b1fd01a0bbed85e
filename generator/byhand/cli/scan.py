"""`scan`: from scanned answer sheets to a table of responses."""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import click

from byhand.cli import options
from byhand.cli.output import tell, working

_MOST_SHOWN = 4


@click.command()
@click.argument("record", type=options.PATH, metavar="RECORD.json")
@click.argument("scans", type=options.PATH, nargs=-1, required=True)
@options.file("--out", "DIR", "The folder to write or to add to. Default: a new one in output/.")
@options.flag("--force", "Write into a folder that holds other files, or an edited table.")
@options.flag("--dark-marks", "No mark is faint, so trust blanks in black-and-white scans.")
@options.jobs
def scan(record: Path, scans: tuple[Path, ...], jobs: int | None, **arguments: Any) -> None:
    """Read scanned answer sheets, for `byhand desk` and `byhand mark`.

    SCANS are PDF, PNG, JPEG or TIFF files, or folders of them, in any order.
    `--format answer-sheets` prints the sheets.
    """
    from byhand import api
    from byhand.results.scanning.batches import PAGES

    with working(jobs):
        batch = api.scan(record, scans, notify=tell, **arguments)
    print(batch.folder)
    by_status = defaultdict(list)
    for page in batch.pages:
        by_status[page.status].append(page)
    read, blank = (len(by_status.pop(status, ())) for status in ("read", "blank"))
    read += len(by_status.get("unmarked", ()))
    tell(f"Scripts: {batch.scripts:,}. Pages read: {read:,}. Blank pages ignored: {blank:,}.")
    for status, pages in by_status.items():
        tell(f"{status.capitalize()} ({len(pages):,}):")
        for page in pages[:_MOST_SHOWN]:
            where = (page.file, page.page and f"page {page.page}", page.whose)
            tell(f"  {', '.join(map(str, filter(None, where)))}: {page.note}")
        if pages[_MOST_SHOWN:]:
            tell(f"  The rest are in {batch.folder / PAGES}.")
    if not batch.scripts:
        tell("Error: No answer sheet of this run was read.")
        sys.exit(2)
    tell(f"For a person to read: {batch.doubts:,} in doubt, {batch.handwritten:,} written by hand.")
    paths = (f'"{path}"' if " " in str(path) else str(path) for path in (record, batch.folder))
    command = "desk" if batch.doubts or batch.handwritten or by_status else "mark"
    tell(f"Now run: byhand {command} {' '.join(paths)}")
