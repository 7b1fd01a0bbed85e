"""The `byhand` command."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from byhand.cli import bank, mark, problems, sheets, study
from byhand.cli.output import tell
from byhand.errors import InputError

app = typer.Typer(
    help="k-means exam practice, solved exactly and worked by hand.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Plain help is quick: rich's costs more to import than the rest of --help.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"byhand {version('byhand')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


app.command()(sheets.sheet)
# A kind's inputs are options too, so `solve` reads those, and --help, itself.
app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)(problems.solve)
app.command()(problems.show)
app.command("list")(bank.list_kinds)
app.command()(sheets.reprint)
app.command()(mark.mark)
app.command()(study.drill)
app.command()(study.serve)
app.command()(study.progress)
app.command()(bank.check)
app.command()(bank.new)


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
    except OSError as error:
        where = f": {os.fsdecode(error.filename)}" if error.filename else ""
        tell(
            f"Error: {error.strerror or error}{where}. Check the path and the disk, and try again."
        )
        sys.exit(2)
    finally:
        # Spares the collector a last pass over everything as Python exits.
        gc.freeze()
