"""The `byhand` command."""

import gc
import io
import os
import sys

import click

from byhand.cli import bank, mark, problems, scan, sheets, study
from byhand.cli.output import tell
from byhand.errors import InputError, quoted


@click.group(
    commands=[
        *(sheets.sheet, sheets.reprint, problems.solve, problems.show),
        *(scan.scan, mark.mark, mark.desk),
        *(study.drill, study.serve, study.site, study.progress),
        *(bank.list_kinds, bank.check, bank.new),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="byhand", message="%(prog)s %(version)s")
def app() -> None:
    """k-means exam practice, solved exactly and worked by hand."""


def main() -> None:
    # Most of what a run allocates lives to its end, so frequent collections only cost time.
    gc.set_threshold(1_000_000, 10, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="byhand")
    except InputError as error:
        tell(f"Error: {error}")
        sys.exit(2)
    except UnicodeEncodeError as error:
        # Python keeps the bytes of an argument that it cannot decode, and no file can hold them.
        tell(f"Error: {quoted(error.object)} is not valid text. Type it again, in UTF-8.")
        sys.exit(2)
    except OSError as error:
        where = f": {os.fsdecode(error.filename)}" if error.filename else ""
        tell(
            f"Error: {error.strerror or error}{where}. Check the path and the disk, and try again."
        )
        sys.exit(2)
    except Exception as error:
        from byhand.authoring.kind_errors import raised_in_a_bank

        if not (fault := raised_in_a_bank(error)):
            raise
        tell(f"Error: {fault}")
        sys.exit(2)
    finally:
        # Spares the collector a last pass over everything as Python exits.
        gc.freeze()
