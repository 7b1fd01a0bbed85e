"""Which label vectors a linear model fits exactly, and what changing the data does to a fit."""

from typing import Annotated, NamedTuple

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.matrices import Matrix
from byhand.maths.points import dot

from .. import base
from ..algorithms import linear_model

MOST_CANDIDATES = 12
MOST_POINTS = 12
_LARGEST_ENTRY = 20
_SCALES = (Q(2), Q(3), Q(4), Q(5), Q(10), Q(1, 2))


class Given(kit.Givens):
    points: kit.Points = ()
    candidates: Annotated[
        Matrix, kit.Input(kit.read_matrix, 'label vectors to try, such as "(1,2,3) (0,1,5)"')
    ] = ()
    weights: Annotated[
        Point, kit.described(kit.Numbers, "the best weights before the data are changed")
    ] = ()
    error: Annotated[Q | None, kit.described(kit.Number, "the loss of those weights")] = None
    feature_scale: Annotated[
        Point, kit.described(kit.Numbers, "what multiplies the features: one number, or one each")
    ] = (Q(1),)
    label_scale: Annotated[Q, kit.described(kit.Number, "what multiplies the labels")] = Q(1)
    copies: Annotated[int, kit.described(kit.Count, "how many times each point is listed")] = 1
    bias: base.Bias = "no"
    squared_loss: base.SquaredLoss = "sum"


class Shape(base.Shape, frozen=True):
    # The variant is "exact-fit", "scaling" (all features alike) or "repeating" (each its own way).
    most = {"points": 6, "dimensions": 4}
    least = {"points": 3, "dimensions": 2}


class Relation(NamedTuple):
    """The features of the point at `position` are these multiples of those of earlier points."""

    position: int
    multiples: Point

    def due(self, labels: Point) -> Q:
        return dot(self.multiples, labels[: self.position])


def relations_among(rows: Matrix) -> list[Relation]:
    """Write each row that depends on earlier ones in terms of the independent rows alone."""
    found, independent = [], list[int]()
    for position, row in enumerate(rows):
        columns = matrices.transposed([*(rows[i] for i in independent), row])
        if not (vectors := matrices.null_space(columns)):
            independent.append(position)
            continue
        *earlier, own = vectors[0]
        multiples = dict(zip(independent, earlier, strict=True))
        each = tuple(-multiples.get(i, Q(0)) / own for i in range(position))
        found.append(Relation(position, each))
    return found


def _obeys(labels: Point, relations: list[Relation]) -> bool:
    return all(each.due(labels) == labels[each.position] for each in relations)


def _dependent_points(rng: kit.Rng, shape: Shape) -> tuple[Point, ...]:
    """Draw a few points, and then some that are small combinations of those."""
    has_bias = shape.bias == "yes"
    free = tuple(base.small_points(rng, 2 + has_bias, shape.dimensions))
    points = list(free)
    for _ in range(max(shape.points - len(free), 1)):
        multiples = base.signed(rng, 2, 2)
        # With an intercept, the multiples have to add up to 1.
        points.append(
            matrices.combination((*multiples, *[1 - sum(multiples, Q(0))] * has_bias), free)
        )
    return tuple(points)


def _candidate(rng: kit.Rng, points: tuple[Point, ...], bias: str, is_exact: bool) -> Point:
    rows = linear_model.feature_rows(points, bias)
    labels = list(matrices.applied(rows, base.wholes(rng, len(rows[0]), -3, 3)))
    if is_exact:
        return tuple(labels)
    if len(points) == len(points[0]) and rng.chance(0.5):
        return matrices.combination(base.signed(rng, 2, 2), points[:2])
    (change,) = base.signed(rng, 1, 3)
    if bias == "no" and rng.chance(0.3):
        return tuple(label + change for label in labels)
    labels[rng.integer(1, len(labels) - 1)] += change
    return tuple(labels)


class FitGeometry(base.Kind[Given]):
    headline = "new_weights"
    shapes = {
        "easy": [
            Shape(points=3, dimensions=2, variant="exact-fit"),
            Shape(dimensions=3, variant="scaling"),
        ],
        "medium": [
            Shape(points=3, dimensions=3, variant="exact-fit"),
            Shape(points=4, dimensions=2, variant="exact-fit"),
            Shape(dimensions=2, variant="repeating"),
        ],
        "hard": [
            Shape(points=4, dimensions=4, variant="exact-fit"),
            Shape(points=5, dimensions=3, variant="exact-fit"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "exact-fit":
            points = _dependent_points(rng, shape)
            truths = rng.shuffled([True, False, rng.chance(0.5), rng.chance(0.5)])
            candidates = tuple(_candidate(rng, points, shape.bias, truth) for truth in truths)
            return Given(points, candidates, bias=shape.bias)
        is_repeating = shape.variant == "repeating"
        *scales, label_scale = rng.sample(_SCALES, 1 + (shape.dimensions if is_repeating else 1))
        has_bias = shape.bias == "yes"
        units = [*[Q(1)] * has_bias, *scales * (shape.dimensions // len(scales))]
        multiples = base.signed(rng, shape.weight_count, 9)
        return Given(
            weights=tuple(
                2 * m * u if u < 1 else m * u for m, u in zip(multiples, units, strict=True)
            ),
            error=Q(rng.integer(2, 30)) if is_repeating else None,
            feature_scale=tuple(scales),
            label_scale=label_scale,
            copies=rng.integer(2, 4) if is_repeating else 1,
            bias=shape.bias,
            squared_loss=shape.squared_loss,
        )

    def validate(self) -> None:
        given = self.given
        if bool(given.weights) == bool(given.points or given.candidates):
            raise kit.InputError(
                "Give either points and candidates, to test label vectors, or weights, to see "
                "what changing the data does.",
                "weights",
            )
        if given.weights:
            self._check_changes()
            return
        for name in ("points", "candidates"):
            if not getattr(given, name):
                raise kit.InputError("Give both the points and the candidates.", name)
        limits.at_most(len(given.points), MOST_POINTS, "points", "points")
        limits.at_most(len(given.candidates), MOST_CANDIDATES, "candidates", "candidates")
        if len(given.candidates[0]) != len(given.points):
            raise kit.InputError(
                f"Each candidate has the length {len(given.candidates[0])}, but the number of "
                f"points is {len(given.points)}. Give a label for each point.",
                "candidates",
            )

    def _check_changes(self) -> None:
        given = self.given
        limits.at_most(len(given.weights), limits.DIMENSIONS, "weights", "weights")
        if not (count := len(given.weights) - (given.bias == "yes")):
            raise kit.InputError("Give the intercept, and then each feature's weight.", "weights")
        if len(given.feature_scale) not in (1, count):
            raise kit.InputError(
                f"Give one number for all the features, or one for each of the {count}.",
                "feature_scale",
            )
        if not all(given.feature_scale):
            raise kit.InputError(
                "A feature that is multiplied by 0 is lost, so the old weights no longer tell "
                "the new ones. Give numbers other than 0.",
                "feature_scale",
            )
        if given.error is not None and given.error < 0:
            raise kit.InputError("A squared loss cannot be negative.", "error")

    def fit(self, shape: Shape) -> bool:
        given = self.given
        if given.weights:
            return (
                base.is_multiple_of(self.new_weights, 1) and base.largest_size(given.weights) < 50
            )
        return (
            len(set(given.points)) == len(given.points)
            and len(self.relations) == max(len(given.points) - 2 - (given.bias == "yes"), 1)
            and all(sum(map(bool, each.multiples)) >= 2 for each in self.relations)
            and base.is_multiple_of([each.multiples for each in self.relations], 1)
            and len(set(given.candidates)) == len(given.candidates)
            and all(map(any, given.candidates))
            and base.largest_size((given.points, given.candidates)) <= _LARGEST_ENTRY
            and len(set(self.exact or ())) == 2
        )

    @step
    def relations(self) -> list[Relation]:
        return relations_among(self.rows) if self.rows else []

    @part("selection", marks=3, items=lambda s: kit.lettered(len(s.given.candidates)))
    def exact(self) -> list[bool] | None:
        return [_obeys(labels, self.relations) for labels in self.given.candidates] or None

    @step
    def scales(self) -> Point:
        """What multiplies the feature of each weight. The intercept's feature stays 1."""
        given = self.given
        count = len(given.weights) - (given.bias == "yes")
        each = given.feature_scale * count if len(given.feature_scale) == 1 else given.feature_scale
        return linear_model.features(each, given.bias) if given.weights else ()

    @part("point", marks=2, symbol=lambda s: base.weight_symbol(len(s.scales)) + "'")
    def new_weights(self) -> Point | None:
        pairs = zip(self.given.weights, self.scales, strict=True)
        return tuple(self.given.label_scale * weight / scale for weight, scale in pairs) or None

    @step
    def repeats(self) -> int:
        """What the copies multiply the loss by. They leave a mean as it is."""
        return 1 if self.given.squared_loss == "mean" else self.given.copies

    @part("number", symbol="L'")
    def new_error(self) -> Q | None:
        if self.given.error is None or not self.given.weights:
            return None
        return self.repeats * self.given.label_scale**2 * self.given.error

    @mistake("exact")
    def wrong_span(self) -> list[bool] | None:
        if not self.rows or len(self.rows) != len(self.rows[0]):
            return None
        relations = relations_among(matrices.transposed(self.rows))
        return [_obeys(labels, relations) for labels in self.given.candidates]

    @mistake("relations")
    def one_relation_only(self) -> list[Relation] | None:
        return self.relations[:1] if self.relations[1:] else None

    @mistake("relations")
    def intercept_allowed(self) -> list[Relation] | None:
        if self.given.bias == "yes" or not self.rows:
            return None
        return relations_among(linear_model.feature_rows(self.given.points, "yes"))

    @mistake("scales")
    def grows_with_features(self) -> Point | None:
        return tuple(1 / scale for scale in self.scales) or None

    @mistake("new_weights")
    def labels_ignored(self) -> Point | None:
        return self.new_weights and matrices.scaled(self.new_weights, 1 / self.given.label_scale)

    @mistake("new_weights")
    def grows_with_copies(self) -> Point | None:
        is_repeated = self.given.copies > 1 and self.new_weights
        return matrices.scaled(self.new_weights or (), self.given.copies) if is_repeated else None

    @mistake("new_error")
    def scale_not_squared(self) -> Q | None:
        return self.new_error and self.new_error / abs(self.given.label_scale)
