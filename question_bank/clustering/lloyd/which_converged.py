"""Which partitions Lloyd's algorithm leaves as they are."""

from collections.abc import Callable, Sequence

from byhand import kit
from byhand.kit import Point, Shape, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import mean, median
from byhand.maths.stability import Partition, Trial, trial

from .. import base
from .partitions import Partitions

_STARTS = 12


class Given(kit.Givens):
    partitions: Partitions
    ties: kit.Ties = "stay"
    setting: kit.SettingName = ""


def _letters(chain: "WhichConverged") -> list[kit.Label]:
    return kit.lettered(len(chain.given.partitions))


def _cluster_names(chain: "WhichConverged") -> list[kit.Label]:
    pairs = zip(_letters(chain), chain.given.partitions, strict=True)
    return [kit.Label(f"{name.typed}{j + 1}") for name, each in pairs for j in range(len(each))]


def _midrange(cluster: Sequence[Point]) -> Point:
    return tuple((min(axis) + max(axis)) / 2 for axis in zip(*cluster, strict=True))


class WhichConverged(base.Kind[Given]):
    headline = "converged"
    shapes = {
        "easy": [
            Shape(points=6, dimensions=1, k=2),
            Shape(points=6, dimensions=1, k=2, setting="commute"),
        ],
        "medium": [
            Shape(points=8, dimensions=1, k=3),
            Shape(points=8, dimensions=1, k=3, setting="glucose"),
        ],
        "hard": [
            Shape(points=5, dimensions=2, k=2),
            Shape(points=5, dimensions=2, k=2, setting="depots"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 1 < shape.k < shape.points - 1:
            raise kit.InputError(
                f"{shape.points} points have too few partitions into {shape.k} to choose among. "
                "Use at least 2 clusters, and at least 2 more points than clusters."
            )
        high = 4 * shape.points if shape.dimensions == 1 else 8
        spots = kit.scattered(rng, shape.points, shape.dimensions, 0, high)
        points = sorted(kit.placed(spots, shape.setting))
        wanted = 4 if shape.k > 2 else 3
        # Off a line the distances must be squared, which is no pleasure with quarters or fifths.
        finest = 3 if shape.dimensions > 1 and shape.points <= 6 else 5
        # The partitions that runs begin and end with all look plausible.
        found: dict[Partition, None] = {}
        for _ in range(_STARTS):
            for stage in lloyd.run(points, rng.sample(points, shape.k)).stages:
                if not stage.update.has_empty and kit.tidy(stage.update.centres, finest):
                    found[tuple(sorted(stage.update.clusters))] = None
            if len(found) >= wanted:
                break
        return Given(tuple(rng.sample(found, wanted)), shape.ties, shape.setting)

    def fit(self, shape: Shape) -> bool:
        untied = not any(each.assign.ties for each in self.trials)
        return untied and len(self.trials) >= 3 and len(set(self.converged)) == 2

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

    @mistake("means")
    def median_for_mean(self) -> list[Point]:
        return self._middles(median)

    @mistake("means")
    def midrange_for_mean(self) -> list[Point]:
        return self._middles(_midrange)

    @mistake("converged")
    def reversed(self) -> list[bool]:
        return [not converged for converged in self.converged]
