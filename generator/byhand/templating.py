"""Finding and caching Jinja templates."""

from collections.abc import Iterable, MutableMapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

TEMPLATES = Path(str(files("byhand.templates")))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, as Jinja walks all the names at each rendering and at each import.

        A template therefore sees only the globals that were set before it was loaded.
        """
        return {**self.globals, **(d or {})}


def environment(first: Iterable[Path] = (), **options: Any) -> Environment:
    """A Jinja environment that looks in the folders `first`, then among the built-in templates."""
    return _Environment(
        loader=FileSystemLoader([*first, TEMPLATES], encoding="utf-8-sig"),
        # Compiling the templates would otherwise be a good part of a one-sheet run.
        bytecode_cache=FileSystemBytecodeCache(pattern="byhand-stock-%s.cache"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **options,
    )
