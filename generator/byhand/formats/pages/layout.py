"""How a record is laid out, apart from what it says."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from byhand.authoring.bank import Bank


def ignore(message: str) -> None:
    """Does nothing with a message. Unlike a lambda, it can be sent to another process."""


class Layout(NamedTuple):
    # A questions file for each paper as well.
    split: bool = False
    # LaTeX without a preamble.
    fragment: bool = False
    # A folder whose templates override the built-in ones of the same name.
    templates: Path | None = None
    # Told of anything that the user should know but that stops nothing.
    notify: Callable[[str], None] = ignore
    # The kinds, for formats that quote the marker. None for the built-in ones alone.
    bank: Bank | None = None
    # The folder of Pyodide's npm package. None to take it from the cache or the network.
    runtime: Path | None = None
