"""The Lagrangian of a constrained minimum: its inner maximum at a point, or its saddle point."""

from math import inf
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import read_formulas
from byhand.maths import matrices
from byhand.maths.exact import ZERO, approximate
from byhand.maths.points import dot, point

from .. import base, layouts
from ..polynomials import (
    MOST_VARIABLES,
    Constraint,
    Polynomial,
    Powers,
    read_constraint,
    read_objective,
)

_MOST_CONSTRAINTS = 6
# The share of drawn points that break a constraint. No one answer may be worth guessing.
_INFEASIBLE = 0.28


def _read_constraints(raw: Any) -> tuple[Constraint, ...]:
    if not (texts := read_formulas(raw)):
        raise kit.InputError('Give a constraint, such as "w1 + w2 >= 1".')
    limits.at_most(len(texts), _MOST_CONSTRAINTS, "constraints")
    return tuple(map(read_constraint, texts))


class Given(kit.Givens):
    objective: Annotated[
        Polynomial, kit.Input(read_objective, 'the polynomial to minimise, such as "w1^2 + w2^2"')
    ]
    constraint: Annotated[
        tuple[Constraint, ...],
        kit.Input(_read_constraints, 'such as "w1 + w2 >= 1", with a ; between several'),
    ]
    point: Annotated[
        Point, kit.described(kit.Numbers, "the weights; leave them out to find the minimum")
    ] = ()
    alpha: Annotated[Point, kit.described(kit.Numbers, "a multiplier for each constraint")] = ()


class Shape(kit.BaseShape, frozen=True):
    variant: str = ""


def _constraint(rng: kit.Rng, at: Point, value: int, exponent: int, is_at_most: bool) -> Constraint:
    """A constraint whose function g has this value at a point."""
    a, b = layouts.vector(rng, 2, 3)
    left = Polynomial.of({(exponent, 0): a, (0, 1): b})
    bound = left.at(at) - (value if is_at_most else -value)
    return Constraint(left, "<=" if is_at_most else ">=", Polynomial.of({(): bound}))


def _to_solve(rng: kit.Rng) -> Given:
    """A bowl with one linear constraint, which holds it away from its lowest point."""
    (p, q), (a, b) = (rng.integer(1, 3) for _ in range(2)), layouts.vector(rng, 2, 4)
    alpha, best = rng.integer(1, 6), layouts.vector(rng, 2, 4)
    slopes = (alpha * a - 2 * p * best[0], alpha * b - 2 * q * best[1])
    objective = Polynomial.of({(2, 0): p, (0, 2): q, (1, 0): slopes[0], (0, 1): slopes[1]})
    left, bound = Polynomial.of({(1, 0): a, (0, 1): b}), layouts.inner((a, b), best)
    return Given(objective, (Constraint(left, ">=", Polynomial.of({(): bound})),))


def _function_names(chain: "Lagrangian") -> list[kit.Label]:
    if len(chain.functions) == 1:
        return [kit.Label("g", "$g$")]
    return [name.label() for name in kit.subscripted("g", "g", len(chain.functions))]


class Lagrangian(kit.Kind[Given]):
    headline = "inner_maximum"
    draws_compared = 1
    shapes = {
        "easy": [Shape(variant="one-constraint")],
        "medium": [Shape(variant="two-constraints")],
        "hard": [Shape(variant="solve")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "solve":
            return _to_solve(rng)
        at, is_one = point(*layouts.vector(rng, 2, 4)), shape.variant == "one-constraint"
        terms: dict[Powers, int] = {(2, 0): rng.integer(1, 3), (0, 2): rng.integer(1, 3)}
        values = [rng.integer(1, 9) if rng.chance(_INFEASIBLE) else -rng.integer(int(is_one), 9)]
        if is_one:
            constraint = _constraint(rng, at, values[0], 1, rng.chance(0.5))
            return Given(Polynomial.of(terms), (constraint,), at)
        first, second = rng.shuffled([*values, -rng.integer(1, 9)])
        constraints = (_constraint(rng, at, first, 1, False), _constraint(rng, at, second, 2, True))
        objective = Polynomial.of({**terms, (1, 0): layouts.vector(rng, 1, 4)[0]})
        return Given(objective, constraints, at, point(rng.integer(1, 4), rng.integer(1, 4)))

    def validate(self) -> None:
        given = self.given
        if any(constraint.relation not in ("<=", ">=") for constraint in given.constraint):
            raise kit.InputError(
                'Each constraint needs one <= or >=, as in "w1 + w2 >= 1".', "constraint"
            )
        if given.alpha and (len(given.alpha) != len(given.constraint) or min(given.alpha) < 0):
            raise kit.InputError("Give one multiplier, 0 or more, for each constraint.", "alpha")
        limits.at_most(len(given.point), MOST_VARIABLES, "coordinates", "point")
        if given.point and len(given.point) < self.size:
            raise kit.InputError(
                f"The formulas have {self.size} variables. Give a number for each.", "point"
            )
        if not given.point and (given.alpha or not self.can_be_solved):
            raise kit.InputError(
                "Give a point. Without one, the minimum is found only for one linear constraint "
                "and a quadratic such as w1^2 + 2*w2^2 - w1, in which every variable has a "
                "positive square and none multiplies another.",
                "point",
            )

    def fit(self, shape: Shape) -> bool:
        if shape.variant != "solve":
            return True
        numbers = (*self.lowest, *self.pull)
        return all(numbers) and all(abs(n) < 10 and n.denominator == 1 for n in numbers)

    @property
    def size(self) -> int:
        given = self.given
        formulas = (given.objective, *(f for c in given.constraint for f in (c.left, c.right)))
        return max(1, len(given.point), *(formula.variables for formula in formulas))

    @property
    def can_be_solved(self) -> bool:
        objective = self.given.objective
        return (
            [g.degree for g in self.functions] == [1]
            and objective.degree == 2
            and all(objective.coefficient(j, 2) > 0 for j in range(self.size))
            and all(max(powers) == sum(powers) for powers, _ in objective.terms)
        )

    @step
    def functions(self) -> list[Polynomial]:
        """For each constraint, the function g that it holds to at most 0."""
        return [constraint.standard for constraint in self.given.constraint]

    @part("numbers", items=_function_names)
    def constraint_values(self) -> Point | None:
        return tuple(g.at(self.given.point) for g in self.functions) if self.given.point else None

    @part("number", ask=False, symbol=r"f(\mathbf w)")
    def objective_value(self) -> Q | None:
        return self.given.objective.at(self.given.point) if self.given.point else None

    @part("number", symbol=r"\mathcal L")
    def value(self) -> Q | None:
        if not (self.given.alpha and self.constraint_values):
            return None
        penalty = dot(self.given.alpha, base.rationals(self.constraint_values))
        return approximate(self.objective_value) + penalty

    @part("number", marks=2, may_be_infinite=True)
    def inner_maximum(self) -> Exact:
        if not self.constraint_values:
            return None
        return inf if max(base.rationals(self.constraint_values)) > 0 else self.objective_value

    def _over_curvature(self, formula: Polynomial) -> Point:
        objective = self.given.objective
        return tuple(
            -formula.coefficient(j, 1) / (2 * objective.coefficient(j, 2)) for j in range(self.size)
        )

    @property
    def lowest(self) -> Point:
        """Where the objective is least, without the constraint."""
        return self._over_curvature(self.given.objective)

    @property
    def pull(self) -> Point:
        """How far each unit of the multiplier moves the Lagrangian's lowest point."""
        return self._over_curvature(self.functions[0])

    @property
    def line(self) -> tuple[Q, Q]:
        """The constraint's function at the Lagrangian's lowest point: its constant and slope."""
        [g] = self.functions
        return g.at(self.lowest), g.at(self.pull) - g.coefficient()

    @part("number", marks=2, symbol=r"\alpha")
    def multiplier(self) -> Q | None:
        return None if self.given.point else max(ZERO, -self.line[0] / self.line[1])

    @part("point", symbol=r"\mathbf w")
    def minimiser(self) -> Point | None:
        if self.multiplier is None:
            return None
        multiples = (Q(1), approximate(self.multiplier))
        return matrices.combination(multiples, (self.lowest, self.pull))

    @part("number", between=lambda s: (s.minimum - 1000, s.minimum + 1000))
    def minimum(self) -> Q | None:
        return self.given.objective.at(base.rationals(self.minimiser)) if self.minimiser else None

    @mistake("functions")
    def constraint_reversed(self) -> list[Polynomial]:
        return [Polynomial(()).less(g) for g in self.functions]

    @mistake("inner_maximum")
    def multiplier_of_one(self) -> Q | None:
        values = self.constraint_values
        return approximate(self.objective_value) + sum(values) if values else None

    @mistake("inner_maximum")
    def constraint_ignored(self) -> Q | None:
        return self.objective_value

    @mistake("value")
    def penalty_subtracted(self) -> Q | None:
        return None if self.value is None else 2 * approximate(self.objective_value) - self.value

    @mistake("multiplier")
    def two_left_out(self) -> Q | None:
        """Each square is differentiated without its factor of 2, which doubles both vectors."""
        if self.given.point:
            return None
        constant, slope = self.line
        return max(ZERO, -(2 * constant - self.functions[0].coefficient()) / (2 * slope))
