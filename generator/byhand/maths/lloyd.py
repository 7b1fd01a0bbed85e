"""Lloyd's loop, with the distance and the update passed in.

Clusters are numbered from 1, as on paper. Positions of points count from 0.
"""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from byhand import limits
from byhand.errors import InputError
from byhand.maths.exact import Exact, Point, Q, smallest, total
from byhand.maths.points import coordinate_sum, mean, members, squared_distance

TieRule: TypeAlias = Literal["stay", "lowest"]
Distance: TypeAlias = Callable[[Point, Point], Exact]
Middle: TypeAlias = Callable[[Sequence[Point]], Point]


class Choice(Struct, frozen=True):
    """Where each point goes, given its distance to each cluster."""

    distances: tuple[tuple[Exact, ...], ...]
    assignment: tuple[int, ...]
    previous: tuple[int, ...] | None
    # Position of a tied point -> the clusters that are equally near.
    ties: dict[int, tuple[int, ...]]

    @property
    def costs(self) -> tuple[Exact, ...]:
        return tuple(row[j - 1] for row, j in zip(self.distances, self.assignment, strict=True))

    @property
    def objective(self) -> Exact:
        return total(self.costs)

    @property
    def moved(self) -> tuple[int, ...]:
        """The points that changed cluster; none in the first round from given centres."""
        pairs = zip(self.previous or self.assignment, self.assignment, strict=True)
        return tuple(index for index, (old, new) in enumerate(pairs) if old != new)


class Assign(Choice, frozen=True):
    points: tuple[Point, ...]
    centres: tuple[Point, ...]


class Update(Struct, frozen=True):
    assignment: tuple[int, ...]
    members: tuple[tuple[int, ...], ...]
    clusters: tuple[tuple[Point, ...], ...]
    centres: tuple[Point, ...]

    @property
    def sums(self) -> tuple[Point, ...]:
        pairs = zip(self.clusters, self.centres, strict=True)
        return tuple(coordinate_sum(cluster) if cluster else kept for cluster, kept in pairs)

    @property
    def has_empty(self) -> bool:
        return not all(self.members)


class Measure(Struct, frozen=True):
    """Each point measured to the centre of its own cluster."""

    points: tuple[Point, ...]
    assignment: tuple[int, ...]
    centres: tuple[Point, ...]
    costs: tuple[Exact, ...]
    objective: Exact

    @property
    def cluster_costs(self) -> tuple[Exact, ...]:
        groups = members(self.assignment, len(self.centres))
        return tuple(total(self.costs[index] for index in group) for group in groups)


class Round(Struct, frozen=True):
    # None for the update that turns a starting assignment into centres.
    assign: Assign | None
    update: Update
    after: Measure


class Run(Struct, frozen=True):
    stages: tuple[Round, ...]
    # The pass that changes nothing.
    confirm: Assign

    @property
    def final(self) -> Round:
        return self.stages[-1]

    @property
    def passes(self) -> list[Assign]:
        return [*(stage.assign for stage in self.stages if stage.assign), self.confirm]

    @property
    def rounds(self) -> int:
        """How many rounds changed the assignment."""
        return len(self.passes) - 1

    @property
    def trace(self) -> tuple[Exact, ...]:
        """The objective after each assign and each update."""
        steps = (step for stage in self.stages for step in (stage.assign, stage.after))
        return tuple(step.objective for step in steps if step)

    @property
    def has_tie(self) -> bool:
        return any(step.ties for step in self.passes)

    @property
    def has_empty(self) -> bool:
        return any(stage.update.has_empty for stage in self.stages)


def choose(
    distances: Sequence[Sequence[Exact]],
    previous: Sequence[int] | None = None,
    ties: TieRule = "stay",
) -> Choice:
    assignment, tied = [], {}
    rational = {type(distance) for row in distances for distance in row} == {Q}
    for index, row in enumerate(distances):
        if rational and row.count(least := min(row)) == 1:
            assignment.append(row.index(least) + 1)
            continue
        nearest = smallest(row)
        cluster = nearest[0] + 1
        if len(nearest) > 1:
            tied[index] = tuple(j + 1 for j in nearest)
            if ties == "stay" and previous and previous[index] in tied[index]:
                cluster = previous[index]
        assignment.append(cluster)
    before = tuple(previous) if previous else None
    return Choice(tuple(map(tuple, distances)), tuple(assignment), before, tied)


def assign(
    points: Sequence[Point],
    centres: Sequence[Point],
    previous: Sequence[int] | None = None,
    ties: TieRule = "stay",
    distance: Distance = squared_distance,
) -> Assign:
    made = choose([[distance(p, centre) for centre in centres] for p in points], previous, ties)
    return Assign(
        made.distances, made.assignment, made.previous, made.ties, tuple(points), tuple(centres)
    )


def update(
    points: Sequence[Point],
    assignment: Sequence[int],
    old_centres: Sequence[Point] = (),
    middle: Middle = mean,
) -> Update:
    """Move each centre to the middle of its points. An empty cluster keeps its old centre."""
    groups = members(assignment, len(old_centres) or max(assignment))
    if not old_centres and not all(groups):
        raise InputError(
            f"The assignment puts no point in cluster {groups.index(()) + 1}, so it has no centre. "
            "Number the clusters from 1 without gaps."
        )
    clusters = tuple(tuple([points[index] for index in group]) for group in groups)
    centres = tuple(middle(each) if each else old_centres[j] for j, each in enumerate(clusters))
    return Update(tuple(assignment), groups, clusters, centres)


def measure(
    points: Sequence[Point],
    assignment: Sequence[int],
    centres: Sequence[Point],
    distance: Distance = squared_distance,
) -> Measure:
    costs = tuple([distance(p, centres[j - 1]) for p, j in zip(points, assignment, strict=True)])
    return Measure(tuple(points), tuple(assignment), tuple(centres), costs, total(costs))


def run(
    points: Sequence[Point],
    centres: Sequence[Point] = (),
    assignment: Sequence[int] = (),
    ties: TieRule = "stay",
    distance: Distance = squared_distance,
    middle: Middle = mean,
) -> Run:
    """Alternate until no point moves, starting from `centres` or else from `assignment`."""
    k = len(centres) or max(assignment)
    limits.check_size(len(points), len(points[0]), k, limits.RUN_SIZE, "a whole run")
    step = assign(points, centres, None, ties, distance) if centres else None
    stages: list[Round] = []
    for _ in range(limits.ROUNDS):
        moved = update(points, step.assignment if step else assignment, centres, middle)
        centres = moved.centres
        # Only a middle that does not suit the distance can bring a run back.
        if len(stages) > 1 and any(stage.update == moved for stage in stages):
            raise InputError(
                "This run never stops: it comes back to clusters that it has left, and goes round "
                "for ever. That can happen where the update does not suit the distance. "
                "Work one round at a time, or try another start."
            )
        stages.append(Round(step, moved, measure(points, moved.assignment, centres, distance)))
        step = assign(points, centres, moved.assignment, ties, distance)
        if step.assignment == moved.assignment:
            return Run(tuple(stages), step)
    raise InputError(f"The run has not settled after {limits.ROUNDS} rounds. Try another start.")
