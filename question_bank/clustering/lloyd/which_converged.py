"""Which partitions Lloyd's algorithm leaves as they are."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import dist
from string import ascii_uppercase

from byhand import kit
from byhand.kit import Point, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import mean, median

from .. import base, mistakes, tidy_means
from ..algorithms.stability import Partition, Trial, trial
from ..base import Shape
from .partitions import Partitions

_STARTS = 12
_LONGEST_SET = 12
# Up to this many points, the means are in halves. With more, some is always a harder fraction.
_FEW = 6
_HALVES = tidy_means.Shape(numbers="halves")


class Given(kit.Givens):
    partitions: Partitions
    ties: kit.Ties = "stay"
    setting: kit.SettingName = ""


def _written(cluster: Sequence[Point]) -> str:
    """A long set is written point by point, so that the line can break."""
    if len(cluster) * len(cluster[0]) <= _LONGEST_SET:
        return f"${kit.group(cluster)}$"
    points = ", ".join(f"${kit.tex(point)}$" for point in cluster)
    return rf"$\lbrace$ {points} $\rbrace$"


def _letters(chain: "WhichConverged") -> list[kit.Label]:
    labels = []
    for letter, partition in chain.lettered():
        *first, last = map(_written, partition)
        labels.append(kit.Label(letter, text=f"{', '.join(first)} and {last}" if first else last))
    return labels


def _cluster_names(chain: "WhichConverged") -> list[kit.Label]:
    return [
        kit.Label(f"{letter}{number}", text=_written(cluster))
        for letter, partition in chain.lettered()
        for number, cluster in enumerate(partition, 1)
    ]


def _midrange(cluster: Sequence[Point]) -> Point:
    return tuple((min(axis) + max(axis)) / 2 for axis in zip(*cluster, strict=True))


def _plausible(
    rng: kit.Rng, points: Sequence[Point], k: int, wanted: int
) -> list[tuple[tidy_means.Members, ...]]:
    """Partitions of sorted points, by position, that take a moment's work to judge."""
    count = len(points)
    if len(points[0]) == 1 and count <= _FEW + 2:
        places = rng.shuffled(combinations(range(1, count), k - 1))
        cuttings = [tidy_means.between((0, *cuts, count)) for cuts in places]
        # A lone point is seldom a cluster that anyone would take for converged.
        return rng.shuffled(sorted(cuttings, key=lambda each: min(map(len, each)) < 2)[:wanted])
    # The partitions that runs begin and end with all look plausible.
    found: dict[tuple[tidy_means.Members, ...], None] = {}
    for _ in range(_STARTS):
        for stage in lloyd.run(points, rng.sample(points, k)).stages:
            if not stage.update.has_empty:
                found[tuple(sorted(stage.update.members))] = None
        if len(found) >= wanted:
            break
    return rng.sample(found, wanted)


def _seems_settled(partition: Partition) -> bool:
    """Whether no point would move. Floats will do, since this only picks out draws to try."""
    clusters = [[tuple(map(float, point)) for point in cluster] for cluster in partition]
    means = [[sum(axis) / len(each) for axis in zip(*each, strict=True)] for each in clusters]
    return all(
        dist(point, own) <= dist(point, other)
        for cluster, own in zip(clusters, means, strict=True)
        for other in means
        if other is not own
        for point in cluster
    )


class WhichConverged(base.Kind[Given]):
    most_proposals = tidy_means.PROPOSALS
    headline = "converged"
    draws_compared = 1
    shapes = {
        "easy": base.told(Shape(points=6, dimensions=1, k=2), "commute", "parcels"),
        "medium": base.told(Shape(points=8, dimensions=1, k=3), "glucose", "rainfall"),
        "hard": base.told(Shape(points=5, dimensions=2, k=2), "depots", "screen-time"),
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 1 < shape.k < shape.points - 1:
            raise kit.InputError(
                f"{shape.points} points have too few partitions into {shape.k} to choose among. "
                "Use at least 2 clusters, and at least 2 more points than clusters."
            )
        # Left to chance, the number that have converged would nearly always be the same.
        wanted = rng.integer(1, 2)
        for _ in range(tidy_means.TRIES):
            given = cls._drawn(rng, shape)
            if sum(map(_seems_settled, given.partitions)) == wanted:
                break
        return given

    @staticmethod
    def _drawn(rng: kit.Rng, shape: Shape) -> Given:
        high = 4 * shape.points if shape.dimensions == 1 else 8
        spots = kit.scattered(rng, shape.points, shape.dimensions, 1, high + 1)
        points = sorted(kit.placed(spots, shape.setting))
        chosen = _plausible(rng, points, shape.k, 4 if shape.k > 2 else 3)
        if shape.points <= _FEW:
            points = list(tidy_means.evened(points, [c for each in chosen for c in each], _HALVES))
        partitions = (
            tuple(sorted(tuple(sorted(points[i] for i in cluster)) for cluster in each))
            for each in chosen
        )
        return Given(tuple(partitions), shape.ties, shape.setting)

    def fit(self, shape: Shape) -> bool:
        if shape.points <= _FEW:
            alike = tidy_means.suits(_HALVES, self.means)
        else:
            alike = bool(20 % tidy_means.denominator(self.means)) and kit.tidy(
                self.means, shape.points // 2 + 1
            )
        return (
            alike
            and len(self.trials) >= 3
            and len(set(self.converged)) == 2
            and not any(each.assign.ties for each in self.trials)
            and tidy_means.are_distinct(self.trials[0].assign.points)
        )

    def lettered(self) -> list[tuple[str, Partition]]:
        return list(zip(ascii_uppercase, self.given.partitions, strict=False))

    def _middles(self, middle: Callable[[Sequence[Point]], Point]) -> list[Point]:
        return [middle(cluster) for partition in self.given.partitions for cluster in partition]

    @part("points", ask=False, items=_cluster_names)
    def means(self) -> list[Point]:
        return self._middles(mean)

    @step
    def trials(self) -> list[Trial]:
        means, given = iter(self.means), self.given
        return [trial(each, [next(means) for _ in each], given.ties) for each in given.partitions]

    @part("truths", marks=3, items=_letters)
    def converged(self) -> list[bool]:
        return [each.converged for each in self.trials]

    @mistake("converged")
    def best_only(self) -> list[bool] | None:
        if sum(self.converged) < 2:
            return None
        least = min(each.assign.objective for each in self.trials if each.converged)
        return [each.converged and each.assign.objective == least for each in self.trials]

    @mistake("converged")
    def looks_separate(self) -> list[bool] | None:
        return [True] * len(self.trials) if not all(self.converged) else None

    median_for_mean = mistakes.median_for_mean("means", lambda s: s._middles(median))

    @mistake("means")
    def midrange_for_mean(self) -> list[Point]:
        return self._middles(_midrange)

    @mistake("converged")
    def reversed(self) -> list[bool]:
        return [not converged for converged in self.converged]
