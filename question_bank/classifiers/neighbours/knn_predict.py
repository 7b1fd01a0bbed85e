"""The k nearest neighbours of a new point, and their vote or their mean."""

from math import hypot
from typing import Annotated

from msgspec import structs

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step
from byhand.kit.expressions import named
from byhand.maths.exact import approximate, rough_sqrt
from byhand.maths.points import mean

from ..algorithms.neighbours import commonest, is_cut_in_a_tie, nearest_first, separation
from ..classes import class_options


class Given(kit.Givens):
    points: kit.Points
    y: kit.ClassesOrTargets
    k: kit.Count
    test: kit.OnePoint
    metric: kit.Metric = "euclidean"
    task: Annotated[
        str,
        kit.described(
            Annotated[str, kit.one_of("vote", "mean", classification="vote", regression="mean")],
            "vote if y holds classes, or mean if it holds targets; by default, as y suggests",
        ),
    ] = ""
    labels: kit.Labels = ()


class Shape(kit.BaseShape, frozen=True):
    least = {"points": 4, "k": 2, "classes": 2}
    most = {"points": 15, "dimensions": 4, "k": 7, "classes": 4}

    points: int = 0
    dimensions: int = 0
    k: int = 0
    classes: int = 2
    metric: str = "euclidean"
    # "vote" or "mean".
    variant: str = "vote"


def _chosen(positions: list[int], count: int) -> list[bool]:
    return [position in positions for position in range(count)]


class KnnPredict(kit.Kind[Given]):
    headline = "prediction"
    shapes = {
        "easy": [Shape(points=5, dimensions=2, k=3)],
        "medium": [
            Shape(points=7, dimensions=2, k=3),
            Shape(points=6, dimensions=2, k=3, variant="mean"),
        ],
        "hard": [
            Shape(points=9, dimensions=2, k=5, classes=3, metric="cityblock"),
            Shape(points=7, dimensions=3, k=4, variant="mean"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.k >= shape.points:
            raise kit.InputError("k must be less than the number of points. Change the shape.")
        low, high = (0, 6) if shape.points <= 5 else (-3, 5)
        points = list(kit.scattered(rng, shape.points + 1, shape.dimensions, low, high))
        # The new point lies among the others, and not off in a corner.
        middle = mean(points)
        test = min(points[:3], key=lambda point: separation(point, middle, shape.metric))
        points.remove(test)
        if shape.variant == "mean":
            # Targets rise with the first feature, so that near points are alike.
            y = [2 * (int(point[0]) - low) + rng.integer(1, 9) for point in points]
        else:
            first = int(shape.classes > 2)
            y = rng.shuffled([first + i % shape.classes for i in range(shape.points + 1)])[1:]
        labels = kit.ClassList(map(str, y))
        return Given(tuple(points), labels, shape.k, test, shape.metric, shape.variant)

    def validate(self) -> None:
        given = self.given
        if given.k > len(given.points):
            raise kit.InputError(
                f"k is {given.k}, which is more than the number of points, {len(given.points)}. "
                "Use a smaller k.",
                "k",
            )
        if given.task == "mean" and not given.y.numbers:
            raise kit.InputError("Words have no mean. Give numbers, or ask for the vote.", "y")
        if "vote" in self.tasks:
            limits.at_most(len(given.y.classes), limits.CLUSTERS, "classes", "y")

    def fit(self, shape: Shape) -> bool:
        has_targets = len(self.given.y.classes) > max(shape.classes, len(self.given.y) // 2)
        return (
            has_targets == (shape.variant == "mean")
            and all(self.distances)
            and not (self.is_tied or self.winners[1:])
            and len(set(self.neighbour_labels)) > 1
        )

    @step
    def tasks(self) -> tuple[str, ...]:
        """Whole numbers that repeat, as in 1, 2, 2, 3, may be classes or targets. Both are done."""
        y = self.given.y
        if self.given.task:
            return (self.given.task,)
        if not y.numbers or set(y) <= {"0", "1"} or set(y) <= {"-1", "1"}:
            return ("vote",)
        is_whole = all(number.denominator == 1 for number in y.numbers)
        could_be_classes = is_whole and len(set(y)) < min(len(y), limits.CLUSTERS)
        return ("vote", "mean") if could_be_classes else ("mean",)

    def _distances(self, metric: str) -> list[Q]:
        return [separation(point, self.given.test, metric) for point in self.given.points]

    @part("numbers", marks=2, between=(0, None))
    def distances(self) -> list[Q]:
        return self._distances(self.given.metric)

    @step
    def ranking(self) -> list[int]:
        return nearest_first([approximate(distance) for distance in self.distances])

    @step
    def is_tied(self) -> bool:
        return is_cut_in_a_tie(self.distances, self.ranking, self.given.k)

    @part("selection")
    def neighbours(self) -> list[bool]:
        return _chosen(self.ranking[: self.given.k], len(self.ranking))

    @step
    def nearest(self) -> list[int]:
        return [position for position in self.ranking if self.neighbours[position]]

    @step
    def neighbour_labels(self) -> list[str]:
        return [self.given.y[position] for position in self.nearest]

    @step
    def winners(self) -> list[int]:
        if "vote" not in self.tasks:
            return []
        return commonest(map(self.given.y.classes.index, self.neighbour_labels))

    @part(
        "choice",
        options=lambda s: class_options(s.given.y),
        also=lambda s: [place + 1 for place in s.winners],
    )
    def label(self) -> int | None:
        return self.winners[0] + 1 if "vote" in self.tasks else None

    @step
    def targets(self) -> list[Q]:
        numbers = self.given.y.numbers if "mean" in self.tasks else ()
        return [numbers[position] for position in self.nearest] if numbers else []

    @part(
        "number",
        symbol=r"\hat y",
        between=lambda s: (int(min(s.given.y.numbers) // 1), -int(-max(s.given.y.numbers) // 1)),
    )
    def prediction(self) -> Q | None:
        return sum(self.targets, Q(0)) / len(self.targets) if "mean" in self.tasks else None

    def picture(self) -> kit.Figure | None:
        """The points, with the neighbours ringed and the edge of the neighbourhood drawn."""
        given, by_class = self.given, "vote" in self.tasks
        drawn = kit.class_plot(
            given.points,
            given.y if by_class else kit.ClassList(["any"] * len(given.y)),
            self.names,
            query=[(given.test, named("x"))],
            ringed=self.nearest,
            ring_name="neighbour",
        )
        if drawn and not by_class:
            markers = tuple(structs.replace(marker, cluster=0) for marker in drawn.markers)
            alt = drawn.alt.replace(" of class any", "")
            drawn = structs.replace(drawn, alt=alt, markers=markers, groups=())
        if not drawn or drawn.frame != "plane":
            return drawn
        (x, y), (last_x, last_y) = kit.xy(given.test), kit.xy(given.points[self.nearest[-1]])
        if given.metric == "euclidean":
            radius = round(hypot(last_x - x, last_y - y), 6)
            return structs.replace(drawn, circles=(kit.Circle((x, y), radius),))
        reach = float(self.distances[self.nearest[-1]])
        corners = [(x + reach, y), (x, y + reach), (x - reach, y), (x, y - reach)]
        edges = (kit.Segment(corners[i - 1], corners[i], "residue") for i in range(4))
        return structs.replace(drawn, segments=tuple(edges))

    @mistake("nearest")
    def nearest_alone(self) -> list[int]:
        return self.nearest[:1]

    @mistake("nearest")
    def all_points(self) -> list[int]:
        return self.ranking

    @mistake("distances")
    def other_distance(self) -> list[Q]:
        return self._distances("euclidean" if self.given.metric == "cityblock" else "cityblock")

    @mistake("distances")
    def roots_taken(self) -> list[Q] | None:
        return list(map(rough_sqrt, self.distances)) if self.given.metric == "euclidean" else None

    @mistake("prediction")
    def not_divided(self) -> Q | None:
        return sum(self.targets, Q(0)) if self.targets else None
