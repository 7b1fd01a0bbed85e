"""The losses of a classifier's scores, and which curve is which loss."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.kit.expressions import bracketed
from byhand.maths import matrices, rough
from byhand.maths.exact import ZERO, rounded

from ..base import Kind, SquaredLoss, signed

Numbers = tuple[Q, ...]
# Each loss against the margin, for drawing.
CURVES: dict[str, Callable[[float], float]] = {
    "zero-one": lambda u: float(u < 0),
    "hinge": lambda u: max(0.0, 1 - u),
    "perceptron": lambda u: max(0.0, -u),
    "squared": lambda u: (1 - u) ** 2,
    "logistic": lambda u: math.log1p(math.exp(-u)),
}
_LOSS = kit.one_of(*CURVES, zero_one="zero-one", **{"0-1": "zero-one", "0/1": "zero-one"})


def _read_losses(raw: Any) -> tuple[str, ...]:
    words = raw if isinstance(raw, list | tuple) else re.findall(r"[^\s,;]+", str(raw))
    names = (word for word in words if str(word).lower() not in ("loss", "losses", "and"))
    return tuple(dict.fromkeys(map(_LOSS.read, names)))


class Given(kit.Givens):
    y: kit.TwoClasses
    scores: Annotated[
        Numbers, kit.described(kit.Numbers, "each point's score", per_point="values")
    ] = ()
    points: kit.Points = ()
    weights: Annotated[
        Point, kit.Input(kit.read_point, "the weights that give the points' scores", spatial=True)
    ] = ()
    losses: Annotated[
        tuple[str, ...], kit.Input(_read_losses, f"some of {', '.join(CURVES)}; all if left out")
    ] = ()
    curves: Annotated[
        tuple[str, ...], kit.Input(_read_losses, "losses to draw as A, B, C and so on, to be named")
    ] = ()
    squared_loss: SquaredLoss = "sum"


class Shape(kit.BaseShape, frozen=True):
    least = {"points": 3}
    most = {"points": 8}

    points: int = 0
    # The scores are "whole" numbers or "decimals", or come from "weights".
    # "curves" also asks which curve is which.
    variant: str = ""
    squared_loss: str = "sum"


_ASKED = {
    "whole": ("hinge", "perceptron", "squared"),
    "decimals": ("zero-one", "hinge", "squared", "logistic"),
    "curves": ("hinge",),
    "weights": ("hinge", "perceptron", "squared", "logistic"),
}


class LossValues(Kind[Given]):
    headline = "hinge"
    template_helpers = {"bracketed": bracketed}
    shapes = {
        "easy": [Shape(points=4, variant="whole")],
        "medium": [Shape(points=4, variant="decimals"), Shape(points=5, variant="curves")],
        "hard": [Shape(points=4, variant="weights")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        count, variant = shape.points, shape.variant
        y = kit.read_classes(
            rng.shuffled([1, -1, *(rng.choice((-1, 1)) for _ in range(count - 2))])
        )
        rest: dict[str, Any] = {"losses": _ASKED[variant], "squared_loss": shape.squared_loss}
        if variant == "weights":
            points = tuple(signed(rng, 2, 3) for _ in range(count))
            return Given(y, points=points, weights=signed(rng, 2, 1, 10), **rest)
        scores = signed(rng, count, 9) if variant == "whole" else signed(rng, count, 3, 10)
        curves = tuple(rng.sample(CURVES, 4)) if variant == "curves" else ()
        return Given(y, scores, curves=curves, **rest)

    def validate(self) -> None:
        given = self.given
        if bool(given.scores) == bool(given.points and given.weights):
            raise kit.InputError("Give either the scores, or points and weights.", "scores")
        if len(self.scores) != len(given.y):
            raise kit.InputError(
                f"The length of scores is {len(given.scores)}, but that of y is {len(given.y)}. "
                "Give one for each point.",
                "scores",
            )

    def fit(self, shape: Shape) -> bool:
        margins = self.margins
        is_inside = shape.variant == "whole" or any(0 < margin < 1 for margin in margins)
        return (
            min(margins) < 0
            and max(margins) > 1
            and is_inside
            and all(margins)
            and len(set(margins)) == len(margins)
        )

    @property
    def losses(self) -> list[str]:
        return [name for name in CURVES if name in (self.given.losses or CURVES)]

    @property
    def named(self) -> list[str]:
        """The losses that the question has to define."""
        return list(CURVES) if self.given.curves else self.losses

    @part(
        "choices",
        marks=2,
        items=lambda s: kit.lettered(len(s.given.curves)),
        options=list(CURVES),
    )
    def curves(self) -> list[int] | None:
        return [list(CURVES).index(name) + 1 for name in self.given.curves] or None

    @step
    def scores(self) -> Numbers:
        return self.given.scores or matrices.applied(self.given.points, self.given.weights)

    @part(
        "numbers",
        ask=lambda s: not s.given.scores and len(s.scores) <= 12,
        items=lambda s: kit.subscripted("u", "u", len(s.scores)),
    )
    def margins(self) -> Numbers:
        return tuple(y * score for y, score in zip(self.given.y.signs, self.scores, strict=True))

    def terms(self, loss: str, margins: Sequence[Q] = ()) -> list[Q]:
        """Each point's loss. A score of 0 predicts +1."""
        margins = margins or self.margins
        if loss == "zero-one":
            pairs = zip(margins, self.given.y.signs, strict=True)
            return [Q(int(margin < 0 or (margin == 0 and y < 0))) for margin, y in pairs]
        if loss == "squared":
            return [(1 - margin) ** 2 for margin in margins]
        if loss == "logistic":
            return list(map(rough.logistic_loss, margins))
        return [max(ZERO, (loss == "hinge") - margin) for margin in margins]

    def _total(self, loss: str, margins: Sequence[Q] = ()) -> Q | None:
        return sum(self.terms(loss, margins), ZERO) if loss in self.losses else None

    @part("count", may_be_large=True)
    def zero_one(self) -> int | None:
        return None if (total := self._total("zero-one")) is None else int(total)

    @part("number")
    def hinge(self) -> Q | None:
        return self._total("hinge")

    @part("number")
    def perceptron(self) -> Q | None:
        return self._total("perceptron")

    @step
    def divisor(self) -> int:
        return {"sum": 1, "half": 2, "mean": len(self.scores)}[self.given.squared_loss]

    @part("number")
    def squared(self) -> Q | None:
        return None if (total := self._total("squared")) is None else total / self.divisor

    @part("number", rough=True)
    def logistic(self) -> Q | None:
        return self._total("logistic")

    def drawing(self, is_lettered: bool = False) -> kit.Figure:
        """The losses against the margin. With letters for names, it is the question's figure."""
        names = self.given.curves if is_lettered else self.losses
        curves = []
        for series, name in enumerate(names, 1):
            label = chr(ord("A") + series - 1) if is_lettered else name
            # The squared loss would flatten the others if it ran as far as they do.
            low = -1 if name == "squared" else -3
            curve = kit.curve(CURVES[name], low, 3, label, series)
            if name == "zero-one":
                curve = kit.Curve(((-3.0, 1.0), (0.0, 1.0), (0.0, 0.0), (3.0, 0.0)), label, series)
            curves.append(curve)
        values = (
            f"{curve.label} has the heights "
            + ", ".join(f"{CURVES[name](u):.2g}" for u in (-1, 0.5, 2))
            for name, curve in zip(names, curves, strict=True)
        )
        alt = f"Losses against the margin. At the margins -1, 0.5 and 2: {'; '.join(values)}."
        return kit.Figure(alt, "chart", curves=tuple(curves), x_title="margin u", y_title="loss")

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Any]:
        if name == "logistic":
            yield sum(
                rounded(term, places) for term in self.terms(name, earlier.get("margins", ()))
            )

    @mistake("margins")
    def label_left_out(self) -> Numbers | None:
        return self.scores if self.scores != self.margins else None

    @mistake("hinge")
    def negative_terms_kept(self) -> Q | None:
        return None if self.hinge is None else sum((1 - u for u in self.margins), ZERO)

    @mistake("hinge")
    def only_mistakes_counted(self) -> Q | None:
        return None if self.hinge is None else sum((1 - u for u in self.margins if u < 0), ZERO)

    @mistake("hinge")
    def one_left_out(self) -> Q | None:
        return None if self.hinge is None else sum(self.terms("perceptron"), ZERO)

    @mistake("squared")
    def right_points_spared(self) -> Q | None:
        return self.squared and sum((u**2 for u in self.terms("hinge")), ZERO) / self.divisor

    @mistake("logistic")
    def sign_in_exponent(self) -> Q | None:
        return self._total("logistic", [-margin for margin in self.margins])

    @mistake("logistic")
    def base_ten(self) -> Q | None:
        return self.logistic and self.logistic / rough.log(Q(10))

    @mistake("curves")
    def hinge_for_perceptron(self) -> list[int] | None:
        swapped = [{2: 3, 3: 2}.get(number, number) for number in self.curves or ()]
        return swapped if self.curves and swapped != self.curves else None
