"""Running Typst."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from byhand.errors import InputError

if TYPE_CHECKING:
    import typst

# Typst keeps what it has laid out until it has not been used in so many compilations.
_KEPT_FOR = 11


@cache
def fonts(system: bool) -> "typst.Fonts":
    """Typst's own fonts, and with `system` those of this machine too."""
    import typst

    return typst.Fonts(include_system_fonts=system)


def installed() -> set[str]:
    """The names of the font families on this machine."""
    return set(fonts(True).families())


@contextmanager
def _compiler(
    source: str, system_fonts: bool, templates: Path | None
) -> Iterator["typst.Compiler"]:
    """A compiler that can read no files but the user's templates, and whose errors are ours."""
    import typst

    # Looking through the system's fonts takes longer than a paper, but a template may name any.
    found = fonts(system_fonts or templates is not None)
    with tempfile.TemporaryDirectory() as empty:
        root = str(templates.resolve()) if templates else empty
        try:
            yield typst.Compiler(source.encode(), root=root, font_paths=found)
        except RuntimeError as error:
            cause = getattr(error, "message", error)
            remedy = (
                f"Mend the templates in {root}" if templates else "Check the question's wording"
            )
            raise InputError(f"Typst could not set the pages: {cause}. {remedy}.") from None


def typeset(
    source: str, system_fonts: bool = False, templates: Path | None = None, **options: Any
) -> bytes:
    """The source as a PDF."""
    with _compiler(source, system_fonts, templates) as compiler:
        return cast(bytes, compiler.compile(**options))


def query(source: str, label: str, system_fonts: bool, templates: Path | None) -> list[Any]:
    """The values of the source's metadata that bear `label`, in order."""
    with _compiler(source, system_fonts, templates) as compiler:
        return list(json.loads(compiler.query(label, field="value")))


def free_memory() -> None:
    """Makes Typst drop what it has laid out, which it does only as a compilation ends."""
    import typst

    for _ in range(_KEPT_FOR):
        typst.Compiler(b"", font_paths=fonts(False)).compile(format="svg")
