"""The formula sheet: the sections that a paper's kinds need."""

from collections.abc import Iterable

import msgspec

from byhand.problems.bank import BUILT_IN
from byhand.problems.model import Problem
from byhand.problems.record import Style
from byhand.problems.wording import in_notation, tidied


class _Section(msgspec.Struct):
    title: str
    text: str
    # Empty for a section that is always shown.
    kinds: frozenset[str]


def formula_sheet(problems: Iterable[Problem], style: Style) -> str:
    data = (BUILT_IN / "formulas.toml").read_bytes()
    sections = msgspec.toml.decode(data, type=dict[str, list[_Section]])["section"]
    kinds = {problem.kind for problem in problems}
    needed = (section for section in sections if not section.kinds or section.kinds & kinds)
    text = "\n\n".join(f"**{section.title}.** {tidied(section.text)}" for section in needed)
    return in_notation(text, style)
