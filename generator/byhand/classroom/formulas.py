"""The formula sheet: the sections that a paper's kinds need."""

from collections.abc import Iterable

import msgspec

from byhand.authoring.conventions import notation
from byhand.authoring.subjects import BUILT_IN
from byhand.authoring.wording import in_notation, tidied
from byhand.record.run import Style


class Section(msgspec.Struct):
    title: str
    text: str
    # Empty for a section that is always shown.
    kinds: frozenset[str]
    # The ideas that it gives away.
    reveals: frozenset[str] = frozenset()


def formula_sections(kinds: Iterable[str]) -> list[Section]:
    data = (BUILT_IN / "clustering/formulas.toml").read_bytes()
    sections = msgspec.toml.decode(data, type=dict[str, list[Section]])["section"]
    asked = set(kinds)
    return [section for section in sections if not section.kinds or section.kinds & asked]


def formula_sheet(sections: Iterable[Section], style: Style) -> str:
    text = "\n\n".join(f"**{section.title}.** {tidied(section.text)}" for section in sections)
    return in_notation(notation(style.conventions).filled(text), style)
