"""Making sure that no character is printed as an empty box."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.escaping import one_line, typst_string
from byhand.formats.pages.layout import Layout
from byhand.formats.pdf.typesetting import installed, typeset
from byhand.formats.tex import symbols as tex_symbols
from byhand.record.run import Paper, Record

_SIGNS = (symbol.text for symbol in tex_symbols.SYMBOLS.values())
_MATH = "".join([*_SIGNS, *tex_symbols.ACCENTS.values()])
# Runs of characters that the fonts inside Typst are not known to have.
_UNUSUAL = re.compile(rf"[^\x00-\u017fА-яЁё–—‘’“”€{re.escape(_MATH)}]+")
# Typst's own text font has Devanagari letters but does not join them, so others go before it.
_DEVANAGARI = re.compile("[\u0900-\u097f]")
_DEVANAGARI_FONTS = (
    "Noto Serif Devanagari",
    "Noto Sans Devanagari",
    "Nirmala UI",
    "Mangal",
    "Kohinoor Devanagari",
    "Lohit Devanagari",
)
_PLAIN_FONT = '("New Computer Modern",)'
TEXT_FONTS = (
    r'((name: "New Computer Modern", covers: regex("[^\p{Devanagari}]")), '
    f"{', '.join(map(typst_string, _DEVANAGARI_FONTS))})"
)
# Runs that a font has been found for.
_printable: set[str] = set()


def _can_print(runs: Iterable[str]) -> bool:
    """Whether some font has every character. Typst tells us, as PDF/A forbids the empty box."""
    if not (untried := [run for run in runs if run not in _printable]):
        return True
    if any(map(_DEVANAGARI.search, untried)) and installed().isdisjoint(_DEVANAGARI_FONTS):
        return False
    try:
        source = "\n\n".join(f"#{typst_string(run)}" for run in untried)
        typeset(source, system_fonts=True, pdf_standards="a-2b")
    except InputError as error:
        # Its other rules, such as those on a font's licence, do not concern us.
        if "could not be displayed" in str(error):
            return False
    _printable.update(untried)
    return True


@lru_cache(maxsize=4096)
def _lacking(run: str) -> str:
    """The first character of `run` that no font has, or "" if it can be printed."""
    if _can_print([run]):
        return ""
    return next((character for character in run if not _can_print([character])), run[0])


def _remedy(character: str) -> str:
    name = unicodedata.name(character, "")
    script = name.split(" ")[0].title()
    if script in ("Cjk", "Hangul", "Hiragana", "Katakana"):
        script = "CJK"
    if unicodedata.category(character)[0] not in "LM":
        script = "Symbols or Noto Emoji"
    package = "fonts-noto-cjk" if script == "CJK" else "fonts-noto"
    return (
        f"no installed font has U+{ord(character):04X}{f' ({name.lower()})' if name else ''}. "
        f"Install one that has, such as Noto Sans {script} (on Debian and Ubuntu, {package})"
    )


def _first_lacking(text: str) -> str:
    return next(filter(None, map(_lacking, _UNUSUAL.findall(one_line(text)))), "")


def with_fewest_fonts(source: str) -> str:
    """The source with one text font, unless it needs the slower list that covers Devanagari."""
    return source if _DEVANAGARI.search(source) else source.replace(TEXT_FONTS, _PLAIN_FONT, 1)


def has_unusual_characters(source: str) -> bool:
    """Whether `source` has any that the fonts inside Typst may lack."""
    return bool(_UNUSUAL.search(source))


def needs_system_fonts(source: str) -> bool:
    """Whether `source` needs the installed fonts. Raises InputError if they lack a character."""
    runs = dict.fromkeys(_UNUSUAL.findall(source))
    if not _can_print(runs):
        run = next(filter(_lacking, runs))
        raise InputError(f"{quoted(run)} cannot be printed: {_remedy(_lacking(run))}.")
    return bool(runs)


def with_printable_names(record: Record, layout: Layout) -> Record:
    """The record with a blank for each name that no font can print, so that the rest still do."""

    def printable(paper: Paper) -> Paper:
        if not (character := _first_lacking(paper.name)):
            return paper
        layout.notify(
            f"The name {quoted(paper.name, 80)} (id {quoted(paper.id)}) is left blank in print: "
            f"{_remedy(character)}, then reprint."
        )
        return structs.replace(paper, name="")

    runs = {run: None for paper in record.papers for run in _UNUSUAL.findall(one_line(paper.name))}
    if _can_print(runs):
        return record
    return structs.replace(record, papers=tuple(map(printable, record.papers)))
