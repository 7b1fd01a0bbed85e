"""`drill`, `serve` and `progress`: self-study."""

from typing import Annotated

from typer import Argument, Option

from byhand.cli.options import BankOption, Level, SeedOption
from byhand.cli.output import tell


def drill(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="Courses, topics or kinds. Default: let byhand choose."),
    ] = None,
    level: Annotated[
        Level | None, Option(case_sensitive=False, help="Default: it rises as you succeed.")
    ] = None,
    steps: Annotated[
        bool, Option("--steps", help="Fill in every value on the way to the answer.")
    ] = False,
    count: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after this many problems.")
    ] = None,
    seed: SeedOption = None,
    bank: BankOption = None,
) -> None:
    """Practise in the terminal, and learn where you went wrong."""
    import io
    import sys
    from contextlib import closing, suppress

    from rich.console import Console

    from byhand.problems.bank import Bank
    from byhand.study.database import Database
    from byhand.study.drill import Drill
    from byhand.study.plans import plan_for
    from byhand.study.terminal import TerminalDrill

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    if sys.stdin.isatty():
        # Gives `input` arrow keys and history. A Windows console has them without it.
        with suppress(ImportError):
            import readline  # noqa: F401

    kinds = Bank(bank or ())
    plan = plan_for(kinds, names or (), level=level, steps=steps, seed=seed)
    with closing(Database()) as database:
        TerminalDrill(Drill(database, kinds), Console(highlight=False)).run(plan, count)


def serve(
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="Default: 8642, or any that is free."),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    bank: BankOption = None,
) -> None:
    """Practise in the browser: drills, mock exams, your own problems."""
    import webbrowser
    from contextlib import closing
    from threading import Thread

    from byhand.problems.bank import Bank
    from byhand.study.database import Database
    from byhand.study.drill import Drill
    from byhand.study.web.server import Server

    kinds = Bank(bank or ())
    with closing(Database()) as database:
        server = Server(Drill(database, kinds), port)
        print(server.address, flush=True)
        tell("Only this computer can open that address. Press Ctrl-C to stop.")
        if not no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()


def progress(bank: BankOption = None) -> None:
    """Show mastery by topic, your commonest mistakes and what is due."""
    import time
    from contextlib import closing

    from rich.console import Console

    from byhand.problems.bank import Bank
    from byhand.study.database import Database
    from byhand.study.progress import progress
    from byhand.study.terminal_progress import print_progress

    with closing(Database()) as database:
        report = progress(database, Bank(bank or ()), time.time())
    print_progress(Console(highlight=False), report)
    tell(f"\nKept in {database.path}")
