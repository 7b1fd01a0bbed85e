"""Ranking points by their distance, and counting their votes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from byhand.maths.exact import Point, Q
from byhand.maths.points import cityblock, squared_distance


def separation(a: Point, b: Point, metric: str) -> Q:
    """The Manhattan distance, or the squared Euclidean one, which ranks points as its root does."""
    return cityblock(a, b) if metric == "cityblock" else squared_distance(a, b)


def nearest_first(distances: Sequence[Q]) -> list[int]:
    """Positions in order of distance. Of two at one distance, the earlier comes first."""
    return sorted(range(len(distances)), key=distances.__getitem__)


def is_cut_in_a_tie(distances: Sequence[Q], ranking: Sequence[int], k: int) -> bool:
    """Whether the last of the k nearest is no nearer than the first that is left out."""
    return 0 < k < len(ranking) and distances[ranking[k - 1]] == distances[ranking[k]]


def commonest(votes: Iterable[int]) -> list[int]:
    """Every class with the most votes, in the order of their first votes."""
    tally = Counter(votes)
    most = max(tally.values(), default=0)
    return [place for place, count in tally.items() if count == most]
