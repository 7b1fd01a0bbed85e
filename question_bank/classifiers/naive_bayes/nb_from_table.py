"""Naive Bayes from a table of binary or categorical features: estimates, and a posterior."""

from typing import Annotated, NamedTuple

from byhand import kit
from byhand.errors import quoted
from byhand.kit import Point, Q, categories, mistake, part, step

from ..classes import class_items, class_of_interest, class_options
from .deciding import bernoulli_factors, likeliest, multiplied, normalised


class Given(kit.Givens):
    points: categories.Points
    y: kit.Classes
    test: categories.OnePoint = ()
    smoothing: Annotated[
        str, kit.one_of("no", "yes", none="no", false="no", true="yes", laplace="yes")
    ] = "no"
    smoothed_by: Annotated[
        str,
        kit.described(
            Annotated[str, kit.one_of("ones", "add-one")],
            "with smoothing: ones for (s + 1)/(n + 1), or add-one for (s + 1)/(n + 2)",
        ),
    ] = "ones"
    labels: kit.Labels = ()
    categorical: Annotated[
        str, kit.yes_or_no("yes if numbers such as 1, 2 and 3 stand for categories")
    ] = ""


class Shape(kit.BaseShape, frozen=True):
    least = {"points": 6, "classes": 2}
    most = {"points": 20, "dimensions": 6, "classes": 3}

    points: int = 0
    dimensions: int = 0
    classes: int = 2
    # "plain" or "smoothed".
    variant: str = "plain"
    smoothed_by: str = "ones"


class Added(NamedTuple):
    """What smoothing adds to a count, to each feature's divisor, and to a prior's count."""

    above: int
    below: list[int]
    to_prior: int


class NbFromTable(kit.Kind[Given]):
    headline = "posterior"
    pool = (500, 5_000)
    draws_compared = 2
    shapes = {
        "easy": [Shape(points=9, dimensions=2)],
        "medium": [Shape(points=11, dimensions=3)],
        "hard": [
            Shape(points=9, dimensions=4, variant="smoothed"),
            Shape(points=11, dimensions=3, classes=3),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        sizes = [min(3, shape.points // shape.classes)] * shape.classes
        while sum(sizes) < shape.points:
            sizes[rng.integer(0, shape.classes - 1)] += rng.integer(1, shape.points - sum(sizes))
        test = [rng.integer(0, 1) for _ in range(shape.dimensions)]
        is_smoothed = shape.variant == "smoothed"
        # Smoothing is needed where a class has never shown a 1 that the new point has.
        unseen = rng.integer(0, shape.classes - 1), rng.integer(0, shape.dimensions - 1)
        test[unseen[1]] = 1
        rows = []
        for place, size in enumerate(sizes):
            columns = []
            for feature in range(shape.dimensions):
                is_unseen = is_smoothed and (place, feature) == unseen
                ones = 0 if is_unseen else rng.integer(1, size - 1)
                columns.append(rng.shuffled([Q(i < ones) for i in range(size)]))
            label = str(place + (shape.classes > 2))
            rows += [(point, label) for point in zip(*columns, strict=True)]
        points, y = zip(*rng.shuffled(rows), strict=True)
        smoothing = "yes" if is_smoothed else "no"
        return Given(points, kit.ClassList(y), tuple(map(Q, test)), smoothing, shape.smoothed_by)

    def validate(self) -> None:
        given = self.given
        for name, points in (("points", given.points), ("test", [given.test])):
            others = [value for point in points for value in point if value not in (0, 1)]
            if others and not self.is_categorical:
                raise kit.InputError(
                    f"A feature has the value {others[0]}, but binary features take only 0 and 1. "
                    "If the numbers stand for categories, set categorical to yes. "
                    "For Gaussian features, give their means and variances to nb-predict.",
                    name,
                )
        if self.is_categorical:
            self._validate_categories()
        if len(given.y.classes) < 2:
            raise kit.InputError("All the points have one class. Give two or more classes.", "y")

    def _validate_categories(self) -> None:
        if not self.test:
            raise kit.InputError("Give the new point, whose values are to be counted.", "test")
        for feature, (value, known) in enumerate(zip(self.test, self.values, strict=True), 1):
            if value not in known:
                raise kit.InputError(
                    f"Feature {feature} is never {quoted(value)} in the table. "
                    f"Give one of its values: {quoted(', '.join(known), 200)}.",
                    "test",
                )

    def fit(self, shape: Shape) -> bool:
        is_mixed = shape.dimensions == 1 or len(set(self.given.test)) == 2
        posterior = self.posterior or Q(0)
        return (
            is_mixed
            and len(self.sizes) == shape.classes
            and len(set(self.estimates)) == shape.classes
            and not self.winners[1:]
            and Q(1, 20) < posterior < Q(19, 20)
            and posterior.denominator <= 100 * shape.dimensions
        )

    @step
    def is_categorical(self) -> bool:
        return self.given.categorical == "yes" or categories.has_words(self.given.points)

    def _comparable(self, point: categories.Values) -> categories.Values:
        return categories.as_text(point) if self.is_categorical else point

    @step
    def points(self) -> list[categories.Values]:
        return list(map(self._comparable, self.given.points))

    @step
    def test(self) -> categories.Values:
        return self._comparable(self.given.test)

    @step
    def values(self) -> list[list[str]]:
        """The values that each feature can take."""
        columns = zip(*self.points, strict=True)
        return [sorted(set(each)) if self.is_categorical else ["0", "1"] for each in columns]

    @step
    def counted(self) -> categories.Values:
        """The value of each feature whose probability is estimated."""
        return self.test if self.is_categorical else (1,) * len(self.values)

    @step
    def members(self) -> list[list[categories.Values]]:
        """The training points of each class."""
        pairs = list(zip(self.points, self.given.y, strict=True))
        return [[point for point, label in pairs if label == own] for own in self.given.y.classes]

    @step
    def sizes(self) -> list[int]:
        return list(map(len, self.members))

    @step
    def counts(self) -> list[list[int]]:
        """For each class and feature, the number of points that have the counted value."""
        return [
            [sum(point[j] == value for point in own) for j, value in enumerate(self.counted)]
            for own in self.members
        ]

    def _added_by(self, rule: str) -> Added:
        if rule == "ones":
            return Added(1, [1] * len(self.values), 1)
        return Added(1, list(map(len, self.values)), 0)

    @step
    def added(self) -> Added:
        if self.given.smoothing == "no":
            return Added(0, [0] * len(self.values), 0)
        # Categories have no point of all ones.
        return self._added_by("add-one" if self.is_categorical else self.given.smoothed_by)

    @part("numbers", items=lambda s: class_items(s.given.y), probability=True)
    def priors(self) -> list[Q]:
        counts = [size + self.added.to_prior for size in self.sizes]
        return [Q(count, sum(counts)) for count in counts]

    def _shares(self, sizes: list[int]) -> list[Point]:
        above, below, _ = self.added
        return [
            tuple(Q(count + above, size + more) for count, more in zip(counts, below, strict=True))
            for counts, size in zip(self.counts, sizes, strict=True)
        ]

    @part("points", marks=2, items=lambda s: class_items(s.given.y), probability=True)
    def estimates(self) -> list[Point]:
        return self._shares(self.sizes)

    @step
    def factors(self) -> list[list[Q]]:
        if self.is_categorical:
            return list(map(list, self.estimates))
        test = self.given.test
        return [bernoulli_factors(own, test) for own in self.estimates] if test else []

    @part("numbers", items=lambda s: class_items(s.given.y), ask=False, extra_places=2)
    def scores(self) -> list[Q] | None:
        if not self.factors:
            return None
        pairs = zip(self.priors, self.factors, strict=True)
        return [multiplied([prior, *factors]) for prior, factors in pairs]

    @step
    def target(self) -> int:
        return class_of_interest(self.given.y)

    @part("number", marks=2, probability=True)
    def posterior(self) -> Q | None:
        return normalised(self.scores, self.target)

    @step
    def winners(self) -> list[int]:
        return likeliest(self.scores, self.posterior, self.target)

    @part(
        "choice",
        marks=0.5,
        options=lambda s: class_options(s.given.y),
        also=lambda s: [place + 1 for place in s.winners],
    )
    def label(self) -> int | None:
        return self.winners[0] + 1 if self.winners else None

    @mistake("posterior")
    def joint_for_posterior(self) -> Q | None:
        return self.scores[self.target] if self.scores and any(self.scores) else None

    @mistake("factors")
    def zeros_skipped(self) -> list[list[Q]] | None:
        if self.is_categorical:
            return None
        test = self.given.test
        return [[p for p, value in zip(own, test, strict=True) if value] for own in self.factors]

    @mistake("estimates")
    def divided_by_all(self) -> list[Point]:
        return self._shares([len(self.given.points)] * len(self.sizes))

    @mistake("scores")
    def no_prior(self) -> list[Q] | None:
        return list(map(multiplied, self.factors)) or None

    @mistake("added")
    def other_smoothing(self) -> Added | None:
        if self.given.smoothing == "no" or self.is_categorical:
            return None
        return self._added_by("add-one" if self.given.smoothed_by == "ones" else "ones")
