"""Turning what a user's kind raises into one line, with the file and the line at fault."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_tb
from typing import Any

from byhand.authoring.bank_folders import BUILT_IN, PACKAGE_PREFIX
from byhand.errors import InputError, KindError

Place = tuple[str, int]


def note_declaration(error: Exception, work: Callable[..., Any]) -> None:
    """Blames the link that `work` declares, for an error that the engine raises about it."""
    if code := getattr(work, "__code__", None):
        vars(error).setdefault("declared_at", (code.co_filename, code.co_firstlineno))


def _place(error: BaseException) -> Place | None:
    """The innermost line of a user's Python or template that the error passed through."""
    # Python and Jinja both give these two for a file that does not parse.
    filename, line = getattr(error, "filename", None), getattr(error, "lineno", None)
    if filename and line:
        return filename, line
    found: Place | None = getattr(error, "declared_at", None)
    for frame, line in walk_tb(error.__traceback__):
        filename, names = frame.f_code.co_filename, frame.f_globals
        if names.get("__name__", "").startswith(PACKAGE_PREFIX):
            found = filename, line
        elif filename.endswith(".j2") and not Path(filename).is_relative_to(BUILT_IN):
            template = names.get("__jinja_template__")
            found = filename, template.get_corresponding_lineno(line) if template else line
    return found


def _cause(error: BaseException, place: Place) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, ModuleNotFoundError) and error.name:
        for dots, folder in enumerate(Path(place[0]).parents[:3], 1):
            if (folder / f"{error.name}.py").is_file():
                return f"Import a module of the bank as in: from {'.' * dots} import {error.name}"
    if templates := getattr(error, "templates", None):
        return f"There is no template {templates[0]} beside it, in its subject or in its bank."
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    # The name of the bank's package would mean nothing to its author.
    message = re.sub(rf"{PACKAGE_PREFIX}\w+\.?", "", message)
    return f"{type(error).__name__}: {message}"


def one_line(error: BaseException, otherwise: Path) -> KindError:
    """`otherwise` is the file to name if the error passed through no line of the user's."""
    place = _place(error)
    where = f"{place[0]}, line {place[1]}" if place else otherwise
    cause = _cause(error, place or (str(otherwise), 0))
    return KindError(f"{where}: {' '.join(cause.split())}")


def raised_in_a_bank(error: BaseException) -> KindError | None:
    """The error as one line, if it passed through the Python of a user's bank."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    is_users = any(name.startswith(PACKAGE_PREFIX) for name in modules)
    return one_line(error, Path()) if is_users else None


@contextmanager
def blaming(path: Path, *, loading: bool = False) -> Iterator[None]:
    """Runs code of the kind in `path`. A built-in kind's fault is ours, and keeps its traceback.

    An InputError is about what a person typed, unless it comes while `loading` or is about a link.
    """
    try:
        yield
    except Exception as error:
        is_about_input = isinstance(error, InputError) and not hasattr(error, "declared_at")
        is_ours = path.is_relative_to(BUILT_IN)
        if is_ours or isinstance(error, KindError) or (is_about_input and not loading):
            raise
        raise one_line(error, path) from error
