"""The formula sheet: the sections that a paper's kinds need."""

from collections.abc import Iterable

import msgspec

from byhand.problems.bank import BUILT_IN
from byhand.problems.record import Style
from byhand.problems.wording import in_notation, tidied


class Section(msgspec.Struct):
    title: str
    text: str
    # Empty for a section that is always shown.
    kinds: frozenset[str]
    # The ideas that it gives away.
    reveals: frozenset[str] = frozenset()


def formula_sections(kinds: Iterable[str]) -> list[Section]:
    data = (BUILT_IN / "formulas.toml").read_bytes()
    sections = msgspec.toml.decode(data, type=dict[str, list[Section]])["section"]
    asked = set(kinds)
    return [section for section in sections if not section.kinds or section.kinds & asked]


def formula_sheet(sections: Iterable[Section], style: Style) -> str:
    text = "\n\n".join(f"**{section.title}.** {tidied(section.text)}" for section in sections)
    return in_notation(text, style)
