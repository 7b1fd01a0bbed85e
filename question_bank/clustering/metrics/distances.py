"""The distance from a point to each centre by several measures, and the nearest under each."""

from typing import Annotated, Any

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.maths.exact import smallest
from byhand.maths.lines import difference

from .. import base, mistakes
from ..algorithms import metrics
from ..base import Shape
from ..template_helpers import mus

_MEASURE = kit.one_of(*metrics.MEASURES, manhattan="cityblock")
_ASKED = {
    "": ("euclidean", "cityblock"),
    "weighted": ("euclidean", "weighted"),
    "binary": ("hamming", "weighted"),
    "all": metrics.MEASURES,
}


def _read_measures(raw: Any) -> tuple[str, ...]:
    words = raw if isinstance(raw, list | tuple) else str(raw).replace(",", " ").split()
    return tuple(map(_MEASURE.read, words))


class Given(kit.Givens):
    point: kit.OnePoint
    centres: kit.Centres
    weights: kit.Numbers = ()
    measures: Annotated[
        tuple[str, ...], kit.Input(_read_measures, f"any of {', '.join(metrics.MEASURES)}")
    ] = ()


def _centres(chain: "Distances") -> list[kit.Name]:
    return mus(chain.k)


def _to_centres(chain: "Distances") -> list[kit.Label]:
    names = enumerate(_centres(chain), 1)
    return [kit.Label(str(number), f"to ${name.tex}$") for number, name in names]


class Distances(base.Kind[Given]):
    headline = "least_distance"
    shapes = {
        "easy": [Shape(dimensions=2, k=3)],
        "medium": [
            Shape(dimensions=2, k=3, variant="weighted"),
            Shape(dimensions=6, k=3, variant="binary"),
        ],
        "hard": [Shape(dimensions=4, k=3, variant="all")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.dimensions < 2 or shape.k < 2:
            raise kit.InputError("Measures can disagree only with dimensions and k of 2 or more.")
        low, high = {"binary": (0, 1), "all": (-2, 3)}.get(
            shape.variant, (0, 9 if shape.variant else 14)
        )
        query, *centres = kit.scattered(rng, shape.k + 1, shape.dimensions, low, high)
        weights = [Q(rng.integer(1, 5)) for _ in query] if shape.variant else []
        return Given(query, tuple(centres), tuple(weights), _ASKED[shape.variant])

    def validate(self) -> None:
        weights, size = self.given.weights, len(self.given.point)
        if (weights or "weighted" in self.measures) and len(weights) != size:
            raise kit.InputError(
                f"The length of weights is {len(weights)}, but the number of coordinates is "
                f"{size}. Give one weight for each coordinate.",
                "weights",
            )
        if weights and (min(weights) < 0 or not any(weights)):
            raise kit.InputError(
                f"In weights: {min(weights)} is too small. Use 0 or more, and some above 0.",
                "weights",
            )

    def fit(self, shape: Shape) -> bool:
        # The sums are in the order of their roots, and far quicker to compare.
        closest = [smallest([each.sum for each in found]) for found in self.working.values()]
        return closest[0] != closest[-1] and all(len(tied) == 1 for tied in closest)

    @step
    def binary(self) -> bool:
        return all(set(p) <= {0, 1} for p in (self.given.point, *self.given.centres))

    @step
    def measures(self) -> list[str]:
        """The measures that were asked for, or else all that suit the givens."""
        unsuited = {"hamming": not self.binary, "weighted": not self.given.weights}
        wanted = self.given.measures or [m for m in metrics.MEASURES if not unsuited.get(m)]
        return [measure for measure in metrics.MEASURES if measure in wanted]

    @step
    def gaps(self) -> list[Point]:
        return [difference(self.given.point, centre) for centre in self.given.centres]

    @step
    def working(self) -> dict[str, list[metrics.Distance]]:
        return {
            measure: [metrics.distance(measure, gaps, self.given.weights) for gaps in self.gaps]
            for measure in self.measures
        }

    def _each(self, measure: str, field: str = "value") -> list[Exact] | None:
        return [getattr(found, field) for found in self.working.get(measure, ())] or None

    @part("numbers", items=_to_centres, between=(0, None))
    def euclidean(self) -> list[Exact] | None:
        return self._each("euclidean")

    @part("numbers", items=_to_centres, between=(0, None))
    def cityblock(self) -> list[Exact] | None:
        return self._each("cityblock")

    @part("numbers", items=_to_centres)
    def hamming(self) -> list[Exact] | None:
        return self._each("hamming")

    @part("numbers", items=_to_centres)
    def weighted(self) -> list[Exact] | None:
        return self._each("weighted")

    @step
    def closest(self) -> list[list[int]]:
        return [smallest(getattr(self, measure)) for measure in self.measures]

    @part("choices", items=lambda s: kit.worded(*map(str.title, s.measures)), options=_centres)
    def nearest(self) -> list[int]:
        return [tied[0] + 1 for tied in self.closest]

    @part("number")
    def least_distance(self) -> Exact:
        return getattr(self, self.measures[-1])[self.nearest[-1] - 1]

    @mistake("nearest")
    def same_centre(self) -> list[int]:
        return [self.nearest[0]] * len(self.measures)

    @mistake("weighted")
    def squared_weights(self) -> list[Exact] | None:
        if not self.weighted:
            return None
        squares = [weight**2 for weight in self.given.weights]
        return [metrics.distance("weighted", gaps, squares).value for gaps in self.gaps]

    def _without_roots(self) -> dict[str, list[metrics.Distance]]:
        return {
            measure: [metrics.Distance(each.terms, each.sum, each.sum) for each in found]
            for measure, found in self.working.items()
        }

    no_root = mistakes.no_root("working", _without_roots)

    @mistake("cityblock")
    def signs_kept(self) -> list[Q] | None:
        return [abs(sum(gaps, Q(0))) for gaps in self.gaps] if self.cityblock else None

    @mistake("cityblock")
    def squared_gaps(self) -> list[Q] | None:
        return self._each("euclidean", "sum") if self.cityblock else None

    @mistake("hamming")
    def counted_matches(self) -> list[Exact] | None:
        return [len(self.given.point) - count for count in self.hamming or ()] or None
