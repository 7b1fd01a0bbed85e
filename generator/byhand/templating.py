"""Finding and caching Jinja templates."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

TEMPLATES = Path(str(files("byhand.templates")))


def environment(first: Iterable[Path] = (), **options: Any) -> Environment:
    """A Jinja environment that looks in the folders `first`, then among the built-in templates."""
    return Environment(
        loader=FileSystemLoader([*first, TEMPLATES], encoding="utf-8-sig"),
        # Compiling the templates would otherwise be a good part of a one-sheet run.
        bytecode_cache=FileSystemBytecodeCache(pattern="byhand-stock-%s.cache"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **options,
    )
