"""The counts and measures that the class report shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, correlation, fmean, stdev
from typing import NamedTuple

from byhand.formats.responses.columns import Column
from byhand.record.marks import total
from byhand.results.scoring import Outcome, Result, Score

_MOST_BINS = 12
_MOST_STATEMENTS = 15
# Fewer students say nothing of a correlation or of a version.
_FEWEST = 10
# The chance that equal versions are reported as unequal, over the whole report.
_FALSE_ALARM = 0.05


class PartTally(NamedTuple):
    column: Column
    outcomes: Counter[Outcome]
    # Of the marks that are settled; None if none are.
    share: float | None
    # The correlation of its marks with the rest of the paper's.
    discrimination: float | None


class MistakeTally(NamedTuple):
    question: str
    name: str
    sentence: str
    students: int


class StatementTally(NamedTuple):
    column: Column
    # Markdown.
    statement: str
    students: int
    # How many were asked it.
    of: int


class Bin(NamedTuple):
    low: int
    # The next bin's `low`.
    high: int
    students: int


class VersionTally(NamedTuple):
    version: str
    students: int
    # Of the marks, on average.
    share: float
    # The questions on which it fell below the others by more than chance; "" for the whole paper.
    harder: list[str]


def _discrimination(pairs: Sequence[tuple[float, float]]) -> float | None:
    if len(pairs) < _FEWEST:
        return None
    marks = [own for own, _ in pairs]
    rest = [round(whole - own, 9) for own, whole in pairs]
    return correlation(marks, rest) if len(set(marks)) > 1 and len(set(rest)) > 1 else None


def by_part(columns: Iterable[Column], results: Sequence[Result]) -> list[PartTally]:
    """Return how the class did on each part that is not void, the hardest first."""
    scores: dict[Column, list[Score]] = {column: [] for column in columns}
    pairs = defaultdict(list)
    for result in results:
        whole = result.so_far
        for score in result.scores:
            if score.outcome != "void":
                scores[score.column].append(score)
                if score.marks is not None:
                    pairs[score.column].append((score.marks, whole))
    tallies = []
    for column, found in scores.items():
        offered = total(score.out_of for score in found if score.marks is not None)
        share = total(score.marks or 0 for score in found) / offered if offered else None
        if found:
            outcomes = Counter(score.shown_as for score in found)
            tallies.append(PartTally(column, outcomes, share, _discrimination(pairs[column])))
    return sorted(tallies, key=lambda tally: (tally.share is None, tally.share))


def by_mistake(results: Sequence[Result]) -> list[MistakeTally]:
    """Return the mistakes, the commonest first. A student counts once for each that they made."""
    counts: Counter[tuple[str, str]] = Counter()
    sentences: dict[tuple[str, str], str] = {}
    for result in results:
        made = {
            (s.column.question, s.mistake): s.note
            for s in result.scores
            if s.mistake and not s.hedged
        }
        counts.update(made.keys())
        sentences |= made
    return [MistakeTally(*key, sentences[key], count) for key, count in counts.most_common()]


def by_statement(results: Sequence[Result]) -> list[StatementTally]:
    """Return the statements that most students missed, by their words: letters differ by paper."""
    asked: Counter[tuple[Column, str]] = Counter()
    missed: Counter[tuple[Column, str]] = Counter()
    for score in (score for result in results for score in result.scores):
        for entry in score.entries:
            if entry.statement:
                asked[score.column, entry.statement] += 1
                missed[score.column, entry.statement] += entry.outcome != "right"
    commonest = missed.most_common(_MOST_STATEMENTS)
    return [StatementTally(*key, count, asked[key]) for key, count in commonest if count]


def histogram(results: Sequence[Result]) -> list[Bin]:
    """Return bands of totals, each from its `low` up to, but without, its `high`."""
    totals = [result.so_far for result in results]
    least = floor(min([0, *totals]))
    most = floor(max((result.out_of for result in results), default=0))
    width = ceil((most - least + 1) / _MOST_BINS)
    counts = Counter(floor(marks) // width for marks in totals)
    return [
        Bin(low, min(low + width, most + 1), counts[low // width])
        for low in range(least // width * width, most + 1, width)
    ]


def _shares(result: Result) -> dict[str, float]:
    scores = defaultdict(list, {"": result.scores})
    for score in result.scores:
        scores[score.column.question].append(score)
    return {
        question: total(score.marks or 0 for score in found) / offered
        for question, found in scores.items()
        if (offered := total(score.out_of for score in found))
    }


def _below_chance(shares: Mapping[str, Sequence[float]], errors: float) -> set[str]:
    """Return the versions whose mean share is over so many standard errors below everyone's."""
    everyone = [share for own in shares.values() for share in own]
    if len(shares) < 2 or len(set(everyone)) < 2:
        return set()
    mean, spread = fmean(everyone), stdev(everyone)
    return {
        version
        for version, own in shares.items()
        if mean - fmean(own) > errors * spread * sqrt(1 / len(own) - 1 / len(everyone))
    }


def by_version(results: Sequence[Result]) -> list[VersionTally]:
    """Return how each version went, or nothing unless several were each sat by many students.

    A version's mean is held against what dealing the same students at random would give.
    """
    results = [result for result in results if result.script.paper.version and result.out_of]
    sizes = Counter(result.script.paper.version for result in results)
    versions = sorted((v for v in sizes if sizes[v] >= _FEWEST), key=lambda v: (len(v), v))
    if len(versions) < 2:
        return []
    # For each question, the shares that were earned on each version.
    shares: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        for question, share in _shares(result).items():
            shares[question][result.script.paper.version].append(share)
    bar = NormalDist().inv_cdf(1 - _FALSE_ALARM / (len(versions) * len(shares)))
    harder = {question: _below_chance(own, bar) for question, own in shares.items()}
    return [
        VersionTally(
            version,
            sizes[version],
            fmean(shares[""][version]),
            [question for question in harder if version in harder[question]],
        )
        for version in versions
    ]
