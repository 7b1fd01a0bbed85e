"""Which matrices can be a covariance or a Gram matrix."""

from collections.abc import Callable
from typing import Any

from byhand import kit, limits
from byhand.kit import mistake, part, step
from byhand.maths import matrices
from byhand.maths.definiteness import Finding, examine
from byhand.maths.matrices import Matrix
from byhand.maths.points import point

from .. import whole_data
from ..base import Kind

MOST_MATRICES = 12
MOST_ROWS = 10
_LARGEST = 20


class Given(kit.Givens):
    matrices: kit.Matrices


class Shape(kit.BaseShape, frozen=True):
    most = {"rows": 3, "matrices": 6}
    least = {"rows": 2, "matrices": 3}

    rows: int = 0
    matrices: int = 0


def _from_squares(rng: kit.Rng, size: int, last: int) -> list[list[int]]:
    """A symmetric matrix with a positive diagonal, whose last pivot has the sign of `last`."""
    while True:
        pivots = [*whole_data.wholes(rng, size - 1, 1, 6 - size), last * rng.integer(1, 5)]
        forms = [
            [0] * i + [1] + [whole_data.signed(rng, 1, 5 - size) for _ in range(size - i - 1)]
            for i in range(size)
        ]
        rows = [
            whole_data.mixed([p * form[i] for p, form in zip(pivots, forms, strict=True)], forms)
            for i in range(size)
        ]
        entries = [abs(entry) for row in rows for entry in row]
        if rows[-1][-1] > 0 and all(entries) and max(entries) <= _LARGEST:
            return rows


def _plainly_wrong(rng: kit.Rng, size: int) -> list[list[int]]:
    rows = _from_squares(rng, size, 1)
    i, j = rng.sample(range(size), 2)
    if rng.chance(0.5):
        rows[i][j] = rng.choice((-rows[i][j], rows[i][j] + 1, rows[i][j] - 1))
    else:
        rows[i][i] *= -1
    return rows


class ValidMatrix(Kind[Given]):
    headline = "valid"
    shapes = {
        "easy": [Shape(rows=2, matrices=4)],
        "medium": [Shape(rows=3, matrices=3)],
        "hard": [Shape(rows=3, matrices=5)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        # One matrix fails at a glance. Each of the others takes the whole test.
        lasts = [
            rng.choice((1, 0)),
            *(rng.choice((1, 0, -1, -1)) for _ in range(shape.matrices - 2)),
        ]
        drawn = [
            _plainly_wrong(rng, shape.rows),
            *(_from_squares(rng, shape.rows, n) for n in lasts),
        ]
        return Given(tuple(tuple(point(*row) for row in rows) for rows in rng.shuffled(drawn)))

    def validate(self) -> None:
        limits.at_most(len(self.given.matrices), MOST_MATRICES, "matrices", "matrices")
        for rows in self.given.matrices:
            limits.at_most(
                max(len(rows), len(rows[0])), MOST_ROWS, "rows or columns in a matrix", "matrices"
            )

    def fit(self, shape: Shape) -> bool:
        return len(set(self.given.matrices)) == shape.matrices

    def identity(self) -> tuple[Any, ...]:
        return tuple(sorted(self.given.matrices))

    @step
    def findings(self) -> list[Finding]:
        return [examine(rows) for rows in self.given.matrices]

    @part("selection", marks=3, items=lambda s: kit.lettered(len(s.findings)))
    def valid(self) -> list[bool]:
        return [finding.valid for finding in self.findings]

    def _judged(self, passes: Callable[[Matrix, Finding], bool]) -> list[bool] | None:
        ticks = list(map(passes, self.given.matrices, self.findings))
        return None if ticks == self.valid else ticks

    @mistake("valid")
    def diagonal_only(self) -> list[bool] | None:
        return self._judged(lambda _, finding: finding.reason in ("squares", "negative"))

    @mistake("valid")
    def definite_only(self) -> list[bool] | None:
        return self._judged(lambda rows, found: found.valid and matrices.rank(rows) == len(rows))

    @mistake("valid")
    def no_negative_entries(self) -> list[bool] | None:
        return self._judged(lambda rows, found: found.valid and min(map(min, rows)) >= 0)

    @mistake("valid")
    def symmetry_unchecked(self) -> list[bool] | None:
        return self._judged(lambda _, finding: finding.reason in ("squares", "asymmetric"))
