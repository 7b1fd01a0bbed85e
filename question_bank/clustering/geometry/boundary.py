"""The boundary between two centres, and the Voronoi regions of three."""

from itertools import combinations

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import lines, lloyd
from byhand.maths.lines import Line, difference

from .. import base
from ..base import Shape


class Given(kit.Givens):
    centres: kit.Centres
    point: kit.OnePoint = ()
    setting: kit.SettingName = ""


def _in_plane(point: Point) -> Point:
    return (*point, Q(0))[:2]


class Boundary(base.Kind[Given]):
    headline = "line"
    shapes = {
        "easy": base.told(Shape(k=2), "depots", "wells"),
        "medium": [Shape(k=2, variant="side")],
        "hard": base.told(Shape(k=3, variant="regions"), "depots", "wells"),
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.k not in (2, 3):
            raise kit.InputError(
                f"A boundary question has 2 or 3 centres, not {shape.k}. Change k."
            )
        low = -5 if shape.variant and not shape.setting else 0
        point, *centres = kit.scattered(rng, shape.k + 1, 2, low, low + 10)
        return Given(tuple(centres), point if shape.variant == "side" else (), shape.setting)

    def validate(self) -> None:
        centres = self.given.centres
        if self.k not in (2, 3):
            raise kit.InputError(
                f"The number of centres is {self.k}. Give two, or three for their regions, "
                'as in "(0,0) (4,2)".',
                "centres",
            )
        if len(centres[0]) > 2:
            raise kit.InputError(
                f"The centres have {len(centres[0])} coordinates, but a boundary is a line only "
                "in the plane. Give two coordinates, or use nearest-centre.",
                "centres",
            )
        for a, b in combinations(range(self.k), 2):
            if centres[a] == centres[b]:
                raise kit.InputError(
                    f"Centres {a + 1} and {b + 1} are equal, so no line separates them. Move one.",
                    "centres",
                )

    def fit(self, shape: Shape) -> bool:
        if not all(self.line):
            return False
        if self.k == 3:
            # A vertex that is a midpoint would be found without solving anything.
            midpoints = [each.midpoint for each in self.bisectors]
            low = 0 if shape.setting else -10
            near = self.vertex and all(low <= value <= 10 for value in self.vertex)
            halves = kit.tidy(self.vertex or (), 2) and not kit.tidy(self.vertex or (), 1)
            return bool(near) and halves and self.vertex not in midpoints
        if self.assign:
            near, far = sorted(self.assign.distances[0])
            return bool(near < far <= 2 * near)
        return max(map(abs, self.line)) <= 60

    @step
    def centres(self) -> tuple[Point, ...]:
        return tuple(map(_in_plane, self.given.centres))

    @step
    def point(self) -> Point:
        return self.given.point and _in_plane(self.given.point)

    @step
    def bisectors(self) -> list[lines.Bisector]:
        return [lines.bisector(p, q) for p, q in combinations(self.centres, 2)]

    @part("line", marks=2)
    def line(self) -> Line:
        return self.bisectors[0].line

    @part("line")
    def line_13(self) -> Line | None:
        return self.bisectors[1].line if self.k == 3 else None

    @part("line")
    def line_23(self) -> Line | None:
        return self.bisectors[2].line if self.k == 3 else None

    @step
    def meeting(self) -> lines.Meeting | None:
        return lines.meet(self.line, self.line_13) if self.line_13 else None

    @part("point", marks=2)
    def vertex(self) -> Point | None:
        return self.meeting.point if self.meeting else None

    @step
    def assign(self) -> lloyd.Assign | None:
        return lloyd.assign([self.point], self.centres) if self.point else None

    @step
    def sides(self) -> list[Q]:
        """The left-hand side of `line` at the first centre and at the point."""
        return [lines.side(self.line, p) for p in (self.centres[0], self.point) if p]

    @part("choice", options=base.clusters)
    def cluster(self) -> int | None:
        if not self.assign or self.k == 3:
            return self.assign.assignment[0] if self.assign else None
        first, own = (value - self.line[2] for value in self.sides)
        return 1 if first * own >= 0 else 2

    @mistake("line")
    def through_the_centres(self) -> Line:
        across, up = difference(*self.centres[:2])
        return lines.through(self.centres[0], (up, -across))

    @mistake("line")
    def constant_sign(self) -> Line:
        a, b, c = self.line
        return a, b, -c

    @mistake("line")
    def slope_sign(self) -> Line:
        return lines.through(self.bisectors[0].midpoint, (Q(self.line[0]), Q(-self.line[1])))

    @mistake("line")
    def dropped_factor_two(self) -> Line:
        a, b, c = map(Q, self.line)
        return lines.standard(a, b, 2 * c)

    @mistake("line")
    def through_a_centre(self) -> Line:
        return lines.through(self.centres[0], difference(*self.centres[:2]))
