"""What the scheme says of each asked part, as Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from byhand.answers import Asked
from byhand.answers.options import as_a_slip
from byhand.answers.values import each_number
from byhand.formats.pages.sections import asks
from byhand.reading.numbers import read_stored
from byhand.record.marks import share
from byhand.record.problem import Interim, Part, Problem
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
    # Each wrong answer to expect, and what it means.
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
    """Labels that start alike are shortened, as in "The cost of $C_1$: 4; $C_2$: 9"."""
    before: list[str] = []
    for interim in interims:
        words = interim.label.split(" ")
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


def _wrong_answers(asked: Asked) -> Iterator[tuple[str, str]]:
    """The name of each mistake that spoils the part, and the answer that it gives."""
    for name, value in asked.slips:
        if asked.is_lettered:
            if letter := asked.entries(value)[0]:
                yield name, f"**{letter}**"
        elif not any(asked.type.alike(value, right) for right in asked.rights):
            yield name, as_a_slip(asked.part, value)


def _answer(asked: Asked) -> str:
    part = asked.part
    if part.key_points:
        return "*Key points:* " + " ".join(f"•\u00a0{point}" for point in part.key_points)
    others = [asked.type.shown(value, named=False) for value in asked.rights[1:]]
    return "; or ".join([part.shown, *others * (not asked.is_lettered)])


def entries(problem: Problem) -> list[Entry]:
    ways, found = _ways(problem), []
    # A mistake's first sentence says what the student did; the rest teaches.
    deeds = {m.name: m.sentence.removeprefix("You ").partition(". ")[0] for m in problem.mistakes}
    for label, part in asks(problem):
        asked, earned = Asked(problem, part), share(part.marks, part.mistake_share)
        meanings = defaultdict(list)
        for name, wrong in _wrong_answers(asked):
            meanings[wrong].append(deeds[name].removesuffix("."))
        award = f" (give {earned:.3g})" * bool(earned)
        slips = [(wrong, f"{', or '.join(own)}{award}.") for wrong, own in meanings.items()]
        found.append(Entry(label, part, _answer(asked), ways.get(part.name, []), slips))
    return found
