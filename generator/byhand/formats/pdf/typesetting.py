"""Running Typst."""

import tempfile
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from byhand.errors import InputError

if TYPE_CHECKING:
    import typst

# Typst keeps what it has laid out until it has not been used in so many compilations.
_KEPT_FOR = 11


@cache
def _fonts(system: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=system)


def installed() -> set[str]:
    """The names of the font families."""
    return set(_fonts(True).families())


def typeset(source: str, system_fonts: bool = False, root: str = "", **options: Any) -> bytes:
    """A PDF. Looking through the system's fonts takes longer than setting a paper.

    `root` is the only folder whose files the source may read: the user's own templates.
    """
    import typst

    with tempfile.TemporaryDirectory() as empty:
        try:
            fonts = _fonts(system_fonts)
            compiler = typst.Compiler(source.encode(), root=root or empty, font_paths=fonts)
            return cast(bytes, compiler.compile(**options))
        except typst.TypstError as error:
            remedy = f"Mend the templates in {root}." if root else "Check the question's wording."
            raise InputError(f"Typst could not make the PDF: {error.message}. {remedy}") from None


def forget() -> None:
    """Frees Typst's memory, which it does only as a compilation ends."""
    import typst

    for _ in range(_KEPT_FOR):
        typst.Compiler(b"", font_paths=_fonts(False)).compile(format="svg")
