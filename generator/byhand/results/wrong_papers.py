"""Signs that answers are being marked against the wrong paper: another student's, or run's."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import log10
from typing import NamedTuple, TypeAlias

from byhand.answers import Asked
from byhand.formats.responses.columns import Column
from byhand.record.run import Record, distinct_papers
from byhand.results.scoring import Result

# Fewer students say nothing about a whole class.
_FEWEST_STUDENTS = 5
# A run's own class gets more of its worked answers right than this, and another run's does not.
_NEXT_TO_NOTHING = 0.15
# One chance in a thousand. Each tenfold of papers to match needs one digit more.
_DIGITS_BEYOND_CHANCE = 3
_NUMBER = re.compile(r"(-?\d{1,15}(?:\.\d+)?)(?:/([1-9]\d{0,14}))?")

# An answer's numbers to two places, or its letters if it has no numbers.
Gist: TypeAlias = tuple[float, ...] | str


def _gist(typed: str) -> Gist:
    found = _NUMBER.findall(typed.replace("−", "-"))
    numbers = tuple(round(float(above) / int(below or 1), 2) for above, below in found)
    return numbers or "".join(filter(str.isalpha, typed.casefold()))


def _digits(gist: Gist) -> int:
    numbers = () if isinstance(gist, str) else gist
    return sum(len(f"{abs(number):.2f}".replace(".", "").strip("0")) for number in numbers)


class OtherKey(NamedTuple):
    """A student most of whose wrong answers are right on one other paper."""

    result: Result
    # Its version, or where each student has their own paper, that student's id.
    paper: str
    matching: int
    wrong: int


class _Keys(NamedTuple):
    papers: dict[tuple[Column, Gist], set[str]]
    # The parts whose answers are worked out, and not picked.
    worked: set[Column]
    paper_count: int


class WrongPapers:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._known: dict[str, tuple[Result, OtherKey | None]] = {}

    @cached_property
    def _keys(self) -> _Keys:
        papers, is_worked = defaultdict(set), dict[Column, bool]()
        for name, paper in (distinct := distinct_papers(self._record)).items():
            for problem in paper.questions:
                for part in (part for part in problem.parts if not part.in_words):
                    column = Column(problem.id, part.name)
                    for typed in filter(None, (part.typed, part.rounded)):
                        papers[column, _gist(typed)].add(name)
                    if column not in is_worked:
                        is_worked[column] = not Asked(problem, part).form.can_be_guessed
        return _Keys(dict(papers), set(filter(is_worked.get, is_worked)), len(distinct))

    def _other_key(self, result: Result) -> OtherKey | None:
        keys = self._keys
        wrong = [score for score in result.scores if score.outcome in ("wrong", "follows")]
        matching, digits = Counter[str](), Counter[str]()
        for score in wrong:
            gist = _gist(score.typed)
            papers = keys.papers.get((score.column, gist), set()) - {result.script.sat}
            matching.update(papers)
            if score.column in keys.worked:
                digits.update(dict.fromkeys(papers, _digits(gist)))
        enough = _DIGITS_BEYOND_CHANCE + log10(max(keys.paper_count - 1, 1))
        found = [x for x, n in digits.items() if n >= enough and 2 * matching[x] > len(wrong)]
        best = max(sorted(found), key=lambda paper: matching[paper], default=None)
        return OtherKey(result, best, matching[best], len(wrong)) if best else None

    def other_keys(self, results: Sequence[Result]) -> list[OtherKey]:
        """Return the students whose wrong answers are another paper's key, beyond chance."""
        for result in results:
            known = self._known.get(result.script.paper.id)
            if not known or known[0] is not result:
                self._known[result.script.paper.id] = result, self._other_key(result)
        found = (self._known[result.script.paper.id][1] for result in results)
        return [other for other in found if other]

    def is_next_to_nothing_right(self, results: Sequence[Result]) -> bool:
        """Tell whether a class has so few worked answers right that they may be another run's."""
        sat = [result for result in results if result.script.pieces]
        outcomes = Counter(
            score.outcome
            for result in sat
            for score in result.scores
            if score.typed and score.column in self._keys.worked
        )
        return (
            len(sat) >= _FEWEST_STUDENTS and outcomes["right"] < _NEXT_TO_NOTHING * outcomes.total()
        )


def are_most(others: Sequence[OtherKey], results: Sequence[Result]) -> bool:
    """Tell whether most of a class has another paper's key, as when a column has slipped."""
    sat = sum(bool(result.scores) for result in results)
    return sat >= _FEWEST_STUDENTS and 2 * len(others) > sat
