"""Options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path)
LEVEL = click.Choice(["easy", "medium", "hard"], case_sensitive=False)


def flag(name: str, help: str) -> Callable[[F], F]:
    return click.option(name, is_flag=True, help=help)


def file(name: str, shown: str, help: str) -> Callable[[F], F]:
    return click.option(name, type=PATH, metavar=shown, help=help)


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


banks = click.option(
    "--bank",
    "banks",
    type=PATH,
    multiple=True,
    metavar="DIR",
    help="A folder of your own kinds and subjects. Its Python code is run.",
)
level = click.option("--level", type=LEVEL, help="Default: medium.")
seed = click.option(
    "--seed", metavar="S", help="The same seed gives the same numbers. Default: a new one."
)
choices = flag("--choices", "Ask as multiple choice.")
out = file("--out", "DIR", "The folder to write. Default: a new one in output/.")
force = flag("--force", "Write into a folder that is not empty. Its record is kept.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="How many cores to use. Default: all."
)
