"""The counts that the class report plots."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from byhand.classroom.scripts.columns import Column
from byhand.classroom.scripts.scoring import Outcome, Result, Score

_MOST_BINS = 12


class PartTally(NamedTuple):
    column: Column
    outcomes: Counter[Outcome]
    # Of the marks that are settled; None if none are.
    share: float | None


class MistakeTally(NamedTuple):
    question: str
    name: str
    sentence: str
    students: int


class Bin(NamedTuple):
    low: int
    # The next bin's `low`.
    high: int
    students: int


def by_part(columns: Sequence[Column], results: Sequence[Result]) -> list[PartTally]:
    """The hardest first, without those that are void."""
    scores: dict[Column, list[Score]] = {column: [] for column in columns}
    for result in results:
        for score in result.scores:
            if score.outcome != "void":
                scores[score.column].append(score)
    tallies = []
    for column, found in scores.items():
        offered = sum(score.out_of for score in found if score.marks is not None)
        share = sum(score.marks or 0 for score in found) / offered if offered else None
        if found:
            tallies.append(PartTally(column, Counter(score.outcome for score in found), share))
    return sorted(tallies, key=lambda tally: (tally.share is None, tally.share))


def by_mistake(results: Sequence[Result]) -> list[MistakeTally]:
    """The commonest first. A student counts once, however many parts a mistake spoilt."""
    counts: Counter[tuple[str, str]] = Counter()
    sentences: dict[tuple[str, str], str] = {}
    for result in results:
        made = {(s.column.question, s.mistake): s.note for s in result.scores if s.mistake}
        counts.update(made.keys())
        sentences |= made
    return [MistakeTally(*key, sentences[key], count) for key, count in counts.most_common()]


def histogram(results: Sequence[Result]) -> list[Bin]:
    most = int(max((result.out_of for result in results), default=0))
    width = ceil((most + 1) / _MOST_BINS)
    counts = Counter(int(result.so_far // width) for result in results)
    return [
        Bin(low, min(low + width, most + 1), counts[low // width])
        for low in range(0, most + 1, width)
    ]
