"""Making sure that no character is printed as an empty box."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.problems.record import Paper, Record
from byhand.render import tex_symbols
from byhand.render.escaping import one_line, typst_string
from byhand.render.layout import Layout
from byhand.render.typesetting import typeset

_MATH = "".join(symbol.typst for symbol in tex_symbols.SYMBOLS.values())
# Runs of characters that the fonts inside Typst are not known to have.
_UNUSUAL = re.compile(rf"[^\x00-\u017fА-яЁё–—‘’“”€{re.escape(_MATH)}]+")


def _can_print(texts: Iterable[str], system_fonts: bool = True) -> bool:
    """PDF/A forbids the empty box, so Typst itself tells us, after all its shaping."""
    source = "\n\n".join(f"#{typst_string(text)}" for text in texts)
    try:
        typeset(source, system_fonts, pdf_standards="a-2b")
    except InputError as error:
        # Its other rules, such as those on a font's licence, do not concern us.
        return "could not be displayed" not in str(error)
    return True


@lru_cache(maxsize=4096)
def _lacking(run: str) -> str:
    if _can_print([run]):
        return ""
    return next((character for character in run if not _can_print([character])), run[0])


def _remedy(character: str) -> str:
    name = unicodedata.name(character, "")
    script = "CJK" if unicodedata.east_asian_width(character) == "W" else name.split(" ")[0].title()
    if unicodedata.category(character)[0] not in "LM":
        script = "Symbols or Noto Emoji"
    package = "fonts-noto-cjk" if script == "CJK" else "fonts-noto"
    return (
        f"no installed font has U+{ord(character):04X}{f' ({name.lower()})' if name else ''}. "
        f"Install one that has, such as Noto Sans {script} (on Debian and Ubuntu, {package})"
    )


def _first_lacking(text: str) -> str:
    return next(filter(None, map(_lacking, _UNUSUAL.findall(one_line(text)))), "")


def needs_system_fonts(source: str) -> bool:
    """Raises InputError if even those lack a character of `source`."""
    runs = dict.fromkeys(_UNUSUAL.findall(source))
    if not runs or _can_print(runs, system_fonts=False):
        return False
    if not _can_print(runs):
        run = next(filter(_lacking, runs))
        raise InputError(f"{quoted(run)} cannot be printed: {_remedy(_lacking(run))}.")
    return True


def with_printable_names(record: Record, layout: Layout) -> Record:
    """One student's name does not stop a class's papers: it is left for them to write in."""

    def printable(paper: Paper) -> Paper:
        if not (character := _first_lacking(paper.name)):
            return paper
        layout.notify(
            f"The name {quoted(paper.name, 80)} (id {quoted(paper.id)}) is left blank in print: "
            f"{_remedy(character)}, then reprint."
        )
        return structs.replace(paper, name="")

    runs = {run: None for paper in record.papers for run in _UNUSUAL.findall(one_line(paper.name))}
    if not runs or _can_print(runs):
        return record
    return structs.replace(record, papers=tuple(map(printable, record.papers)))
