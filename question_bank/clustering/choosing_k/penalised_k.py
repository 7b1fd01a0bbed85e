"""Choosing the k that minimises the optimal objective plus a penalty."""

from itertools import pairwise
from typing import Annotated

import sympy

from byhand import kit
from byhand.kit import Exact, Q, mistake, part, step
from byhand.maths.exact import exact, smallest, symbolic, total

from .. import base
from ..algorithms.validity import divided
from ..base import Shape
from . import curves

_ROUND_WEIGHTS = (*range(2, 20), *range(20, 60, 5), *range(60, 150, 10), *range(150, 501, 50))


class Given(curves.Curve, kw_only=True):
    weight: kit.Positive
    # The penalty is the weight times k, k squared or ln k.
    penalty: Annotated[str, kit.one_of("linear", "quadratic", "log", ln="log")] = "linear"
    switch: Annotated[str, base.yes_to("ask at what weight a smaller k first ties")] = "no"


def _size(penalty: str, k: int) -> Exact:
    return exact(sympy.log(k)) if penalty == "log" else Q(k ** (1 if penalty == "linear" else 2))


class PenalisedK(base.Kind[Given]):
    headline = "best_k"
    # k is the largest in the table.
    shapes = {
        "easy": [Shape(k=6)],
        "medium": [Shape(k=6, variant="quadratic")],
        "hard": [Shape(k=7, variant="switch")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if not 4 <= shape.k <= 10:
            raise kit.InputError(f"k, the end of the table, is {shape.k}. Use 4 to 10.")
        penalty = "quadratic" if shape.variant == "quadratic" else "linear"
        values = curves.whole_objectives(kit.scattered(rng, 2 * shape.k, 1, 0, 40), shape.k)
        # A weight between the savings of one cluster and the next makes that k the best.
        k = rng.integer(2, shape.k - 1)
        high, low = (
            (values[j - 2] - values[j - 1]) / (_size(penalty, j) - _size(penalty, j - 1))
            for j in (k, k + 1)
        )
        weights = [weight for weight in _ROUND_WEIGHTS if low < weight < high]
        # With none, `fit` turns the draw down.
        weight = rng.choice(weights or [1])
        switch = "yes" if shape.variant == "switch" else "no"
        return Given(values, rounded="yes", weight=Q(weight), penalty=penalty, switch=switch)

    def validate(self) -> None:
        self.given.check(fewest=2)

    def fit(self, shape: Shape) -> bool:
        inside = len(self.winners) == 1 and 1 < self.best_k < shape.k
        return inside and self.given.weight > 1 and min(self.drops) > 0

    def _penalties(self, form: str) -> list[Exact]:
        weight = symbolic(self.given.weight)
        return [exact(weight * symbolic(_size(form, k))) for k in range(1, len(self.values) + 1)]

    @step
    def values(self) -> tuple[Q, ...]:
        return self.given.values()

    @step
    def penalties(self) -> list[Exact]:
        return self._penalties(self.given.penalty)

    @step
    def drops(self) -> tuple[Q, ...]:
        return curves.drops(self.values)

    @step
    def extras(self) -> list[Exact]:
        """What each cluster after the first adds to the penalty."""
        return [total((after, -before)) for before, after in pairwise(self.penalties)]

    @part("numbers", ask=False, items=lambda s: kit.numbered(len(s.values)))
    def scores(self) -> list[Exact]:
        return [total(pair) for pair in zip(self.values, self.penalties, strict=True)]

    @step
    def winners(self) -> list[int]:
        return [index + 1 for index in smallest(self.scores)]

    @part(
        "count",
        marks=2,
        symbol="k",
        also=lambda s: s.winners,
        between=lambda s: curves.inner_k(s.values, 1),
    )
    def best_k(self) -> int:
        return self.winners[0]

    @part("number")
    def best_score(self) -> Exact:
        return self.scores[self.best_k - 1]

    @step
    def break_evens(self) -> list[Exact]:
        """The weight at which each smaller k ties with the best."""
        k, form, found = self.best_k, self.given.penalty, []
        for smaller in range(1, k if self.given.switch == "yes" else 0):
            saved = total((_size(form, k), -_size(form, smaller)))
            extra = self.values[smaller - 1] - self.values[k - 1]
            found.append(divided(extra, saved))
        return found

    @part("number", marks=2, symbol=r"\lambda")
    def switch(self) -> Exact:
        weights = self.break_evens
        return weights[smallest(weights)[0]] if weights else None

    @mistake("best_k")
    def no_penalty(self) -> int:
        return smallest(self.values)[0] + 1

    @mistake("penalties")
    def no_weight(self) -> list[Exact]:
        return [_size(self.given.penalty, k) for k in range(1, len(self.values) + 1)]

    @mistake("penalties")
    def linear_penalty(self) -> list[Exact] | None:
        return None if self.given.penalty == "linear" else self._penalties("linear")

    @mistake("best_score")
    def objective_only(self) -> Q:
        return self.values[self.best_k - 1]

    @mistake("switch")
    def next_drop(self) -> Q | None:
        later = self.drops[self.best_k - 1 :]
        return later[0] if later and self.switch and self.given.penalty == "linear" else None

    def chart(self) -> kit.Figure:
        return curves.chart(self.scores, "Score", self.best_k)
