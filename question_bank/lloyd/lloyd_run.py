"""Lloyd's algorithm to convergence, from centres or from a starting assignment."""

from byhand import kit
from byhand.kit import Exact, Point, Shape, mistake, part, step
from byhand.maths import lloyd
from byhand.maths.points import median, rough_euclidean


class Given(kit.Givens):
    points: kit.Points
    centres: kit.Centres = ()
    assignment: kit.Assignment = ()
    ties: kit.Ties = "stay"
    labels: kit.Labels = ()
    setting: kit.SettingName = ""


class LloydRun(kit.Kind[Given]):
    headline = "objective"
    shapes = {
        "easy": [Shape(5, 1, 2, 2), Shape(6, 1, 2, 2), Shape(6, 1, 2, 2, setting="glucose")],
        "medium": [Shape(5, 2, 2, 2), Shape(7, 1, 3, 2), Shape(5, 2, 2, 2, setting="depots")],
        "hard": [
            Shape(6, 2, 2, 2, variant="from-assignment"),
            Shape(6, 2, 3, 2),
            Shape(7, 1, 3, 3),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        small = kit.clustered(rng, shape.points, shape.dimensions, shape.k)
        points = kit.placed(small, shape.setting)
        if shape.variant:
            start = tuple(rng.shuffled(i % shape.k + 1 for i in range(shape.points)))
            return Given(points, (), start, shape.ties, setting=shape.setting)
        # Data points make the usual start, and often a poor one.
        centres = tuple(sorted(rng.sample(points, shape.k)))
        return Given(points, centres, (), shape.ties, setting=shape.setting)

    def validate(self) -> None:
        if bool(self.given.centres) == bool(self.given.assignment):
            raise kit.InputError(
                'A run needs one start: either centres, such as "1, 2", '
                'or an assignment, such as "1, 1, 2".'
            )

    def fit(self, shape: Shape) -> bool:
        run = self.run
        return (
            run.rounds == shape.rounds
            and not (run.has_tie or run.has_empty)
            and kit.tidy([stage.update.centres for stage in run.stages], 4)
            and sum(len(cluster) == 1 for cluster in run.final.update.members) <= shape.k - 2
        )

    @step
    def run(self) -> lloyd.Run:
        given = self.given
        return lloyd.run(given.points, given.centres, given.assignment, given.ties)

    @part("points", ask=False)
    def first_centres(self) -> tuple[Point, ...]:
        return self.run.stages[0].update.centres

    @part("numbers", ask=False, items=lambda s: kit.numbered(len(s.trace)))
    def trace(self) -> tuple[Exact, ...]:
        return self.run.trace

    @part("assignment", marks=2)
    def assignment(self) -> tuple[int, ...]:
        return self.run.final.update.assignment

    @part("points")
    def centres(self) -> tuple[Point, ...]:
        return lloyd.update(self.given.points, self.assignment, self.run.confirm.centres).centres

    @part("number", marks=2, symbol="F")
    def objective(self) -> Exact:
        return lloyd.measure(self.given.points, self.assignment, self.centres).objective

    @part("count")
    def rounds(self) -> int:
        return self.run.rounds

    @mistake("run")
    def stopped_early(self) -> lloyd.Run | None:
        stages = self.run.stages
        return (
            lloyd.Run(stages[:-1], stages[-1].assign) if stages[1:] and stages[-1].assign else None
        )

    @mistake("objective")
    def before_update(self) -> Exact | None:
        return self.trace[-2] if len(self.trace) > 1 else None

    @mistake("objective")
    def unsquared(self) -> Exact:
        return lloyd.measure(
            self.given.points, self.assignment, self.centres, rough_euclidean
        ).objective

    @mistake("centres")
    def median_for_mean(self) -> tuple[Point, ...]:
        return lloyd.update(self.given.points, self.assignment, self.centres, median).centres

    @mistake("objective")
    def mean_for_sum(self) -> Exact:
        return self.objective / len(self.given.points)

    @mistake("rounds")
    def counted_last_pass(self) -> int:
        return self.rounds + 1
