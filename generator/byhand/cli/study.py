"""`drill`, `serve`, `site` and `progress`: self-study."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from byhand.cli import options
from byhand.cli.output import tell

if TYPE_CHECKING:
    from byhand.record.problem import Level


@click.command()
@click.argument("names", nargs=-1, metavar="[COURSE|SUBJECT|TOPIC|KIND|QUIZ.toml]...")
@click.option("--level", type=options.LEVEL, help="Default: it rises as you succeed.")
@options.flag("--steps", "Fill in every value on the way to the answer.")
@options.flag("--review", "Only what is due, each as your course sets it.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="Stop after this many problems.")
@options.seed
@options.banks
def drill(
    names: tuple[str, ...],
    level: "Level | None",
    steps: bool,
    review: bool,
    count: int | None,
    seed: str | None,
    banks: tuple[Path, ...],
) -> None:
    """Practise in the terminal, and learn where you went wrong."""
    import io
    import sys
    from contextlib import closing, suppress
    from threading import Timer

    from rich.console import Console

    from byhand.authoring.bank import Bank
    from byhand.papers.ready_made import opened
    from byhand.study.database import Database
    from byhand.study.dealing import warm_up
    from byhand.study.drill import Drill
    from byhand.study.plans import for_review, plan_for
    from byhand.study.terminal import TerminalDrill

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    if sys.stdin.isatty():
        # Gives `input` arrow keys and history. A Windows console has them without it.
        with suppress(ImportError):
            import readline  # noqa: F401

    bank = Bank(banks)
    names = tuple(opened(name, bank) for name in names)
    if review and names[1:]:
        raise click.UsageError("--review takes one course, or none.")
    plan = plan_for(bank, names, level=level, steps=steps, seed=seed)
    with closing(Database()) as database:
        study = Drill(database, bank)
        plan = for_review(plan, bank, study.due(*names)) if review else plan
        if sys.stdin.isatty():
            entries = [bank.entry(target.kind) for target in plan.targets]
            # By then the first problem is on the screen.
            warming = Timer(1, warm_up, [entries])
            warming.daemon = True
            warming.start()
        TerminalDrill(study, Console(highlight=False)).run(plan, count)


@click.command()
@click.argument("quizzes", nargs=-1, metavar="[QUIZ.toml]...")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642, or any that is free."
)
@options.flag("--no-browser", "Only print the address.")
@options.banks
def serve(
    quizzes: tuple[str, ...], port: int | None, no_browser: bool, banks: tuple[Path, ...]
) -> None:
    """Practise in the browser: drills, mock exams, your own problems."""
    from contextlib import closing
    from threading import Thread

    from byhand.authoring.bank import Bank
    from byhand.papers.ready_made import opened
    from byhand.serving.server import Server
    from byhand.study.database import Database
    from byhand.study.dealing import warm_up
    from byhand.study.drill import Drill
    from byhand.study.own_courses import OwnCourses
    from byhand.study.web.app import USUAL_PORT, create_app

    bank = Bank(banks)
    courses = [opened(quiz, bank) for quiz in quizzes]
    if odd := [name for name in courses if name not in bank.quizzes]:
        raise click.UsageError(f"{odd[0]} is no quiz file. Give one whose name ends in .toml.")
    with closing(Database()) as database:
        server = Server(
            create_app(Drill(database, bank), OwnCourses.named(courses, bank)), port, USUAL_PORT
        )
        print(server.address, flush=True)
        tell("Only this computer can open that address. Press Ctrl-C to stop.")
        Thread(target=warm_up, args=[bank.entries.values()], daemon=True).start()
        server.run(open_browser=not no_browser)


@click.command()
@click.argument("course", default="", metavar="[COURSE]")
@options.banks
def progress(course: str, banks: tuple[Path, ...]) -> None:
    """Show your mastery, your commonest mistakes and what is due."""
    import time
    from contextlib import closing

    from rich.console import Console

    from byhand.authoring.bank import Bank
    from byhand.study.database import Database
    from byhand.study.progress import progress
    from byhand.study.terminal_progress import print_progress

    with closing(Database()) as database:
        report = progress(database, Bank(banks), time.time(), course)
    print_progress(Console(highlight=False), report)
    tell(f"\nKept in {database.path}")


@click.command()
@click.argument("courses", nargs=-1, metavar="[COURSE]...")
@options.banks
@click.option("--out", type=options.PATH, required=True, metavar="DIR", help="The folder to write.")
@options.file(
    "--runtime", "DIR", "Pyodide's npm package, unpacked. Default: it is downloaded once."
)
def site(
    courses: tuple[str, ...], banks: tuple[Path, ...], out: Path, runtime: Path | None
) -> None:
    """Write the drill as a static site, for any phone, offline too.

    A COURSE is a ready-made quiz or a quiz file. With no course and no bank, it holds everything.
    """
    from byhand.browser.runtime import Runtime
    from byhand.study.site.building import check_folder, site_files, write_site
    from byhand.study.site.contents import contents_for
    from byhand.study.words import plural

    out = out.expanduser()
    check_folder(out)
    contents = contents_for(courses, banks)
    write_site(site_files(contents, Runtime(runtime and runtime.expanduser())), out)
    print(out)
    tell(
        f"The site has {plural(len(contents.kinds), 'kind')}, and these papers: "
        f"{', '.join(contents.quizzes) or 'none'}.\n"
        "It is for practice: whatever is in it can be solved by it, so keep real tests out.\n"
        f"Put the folder on any static host. To try it here: python -m http.server -d {out}"
    )
