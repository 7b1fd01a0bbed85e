"""What the scheme says of each asked part, as Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from byhand.answers import Asked
from byhand.answers.values import each_number
from byhand.authoring.bank import Bank
from byhand.formats.pages.sections import asks
from byhand.formats.scheme.expected import Expected, expected
from byhand.reading.numbers import read_stored
from byhand.record.problem import Interim, Mistake, Part, Problem
from byhand.writing.numbers import fits, tex_rounded, with_rounding

# In characters of TeX. A longer value on the way is given in decimals alone, or left out.
_LONGEST_VALUE = 120
# A label's first words are said once for a run of values, if there are this many.
_SHARED_WORDS = 2


class Entry(NamedTuple):
    label: str
    part: Part
    answer: str
    # The values on the way, in order.
    way: list[str]
    # Each wrong answer to expect, and what it means and earns.
    slips: list[tuple[str, str]]


def _value(interim: Interim, places: int) -> str:
    if interim.rows:
        # The rows are in the question's own order, so the page has no need of their names.
        return ", ".join(_value(Interim("", row), places) for row in interim.value)
    value = each_number(read_stored, interim.value)
    is_short = fits(value, _LONGEST_VALUE)
    tex = with_rounding(value, places) if is_short else rf"\approx {tex_rounded(value, places)}"
    return f"${tex}$"


def _listed(interims: Sequence[Interim], places: int) -> Iterator[str]:
    """Labels that start alike are shortened, as in "Cost of $C_1$: 4; $C_2$: 9"."""
    before: list[str] = []
    for interim in interims:
        label = interim.label.removeprefix("The ")
        words = (label[0].upper() + label[1:]).split(" ")
        # Only up to a formula, which is what tells such values apart.
        start = next((i for i, word in enumerate(words) if "$" in word), 0)
        is_shared = start >= _SHARED_WORDS and words[:start] == before[:start]
        label = " ".join(words[start * is_shared :])
        yield f"{label}: {_value(interim, places)}"
        before = words


def _ways(problem: Problem) -> dict[str, list[str]]:
    """For each asked part, what is worked out since the one before."""
    asked = {part.name for part in problem.parts}
    others = {part.name: part.shown for part in problem.other_parts}
    places = max([2, *(part.places or 0 for part in problem.parts)])
    ways, found = {}, list[str]()
    for step in problem.steps:
        found += _listed(step.interims, places)
        if not step.interims:
            results = (others.get(name, "") for name in step.parts)
            found += (f"{step.label}: {x}" for x in results if 0 < len(x) <= _LONGEST_VALUE)
        for name in asked.intersection(step.parts):
            ways[name], found = found, []
    return ways


def _answer(asked: Asked) -> str:
    part = asked.part
    if part.key_points:
        return "*Key points:* " + " ".join(f"•\u00a0{point}" for point in part.key_points)
    others = [asked.type.shown(value, named=False) for value in asked.rights[1:]]
    return "; or ".join([part.shown, *others * (not asked.is_lettered)])


def _deed(mistake: Mistake) -> str:
    """What the student did, for a marker to read. The sentences after the first only teach."""
    deed = mistake.sentence.removeprefix("You ").partition(". ")[0].removesuffix(".")
    return re.sub(r"\byou(r?)\b", lambda found: "their" if found[1] else "they", deed)


def _award(found: Expected, labels: Mapping[str, str]) -> str:
    """The sentence that gives a wrong answer's marks; empty if it earns none."""
    if not (found.marks or found.marks_alone):
        return ""
    award = f" **Give {found.marks:.3g}**"
    if found.first_seen_in and found.marks != found.marks_alone:
        award += f" if {labels[found.first_seen_in]} shows it too"
        if found.marks_alone:
            award += f", or {found.marks_alone:.3g} if the other parts are blank"
    return f"{award}."


def _meaning(deeds: Sequence[str], award: str) -> str:
    said = ", or ".join(deeds)
    return f"{said[0].upper()}{said[1:]}.{award}"


def entries(problem: Problem, follow_through: bool = True, bank: Bank | None = None) -> list[Entry]:
    ways, labels = _ways(problem), {part.name: label for label, part in asks(problem)}
    # For each part: a wrong answer and its marks, and the deeds that lead to both.
    deeds: dict[str, dict[tuple[str, str], list[str]]] = {name: {} for name in labels}
    for found in expected(problem, follow_through, bank or Bank()):
        line = found.shown, _award(found, labels)
        deeds[found.part].setdefault(line, []).append(_deed(found.mistake))
    return [
        Entry(
            labels[part.name],
            part,
            _answer(Asked(problem, part)),
            ways.get(part.name, []),
            [(wrong, _meaning(own, award)) for (wrong, award), own in deeds[part.name].items()],
        )
        for part in problem.parts
    ]
