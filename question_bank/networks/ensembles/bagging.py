"""Bootstrap samples, and what comes of combining the models that are trained on them."""

from collections import Counter
from math import comb
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Q, mistake, part, step
from byhand.kit.matrices import neat
from byhand.maths import rough
from byhand.maths.exact import ZERO

from ..base import Kind

Numbers = tuple[Q, ...]
# A power with more digits than this is worked in decimals.
_MOST_DIGITS = 60
_MOST_MODELS = 1_000
_NO_VOTES = kit.ClassList()


class Given(kit.Givens):
    n: Annotated[int, kit.described(kit.Count, "the number of training points")] = 0
    draws: Annotated[int, kit.described(kit.Count, "the size of a sample; n if left out")] = 0
    votes: Annotated[
        kit.ClassList, kit.Input(kit.read_classes, 'each model\'s label, such as "1, -1, 1"')
    ] = _NO_VOTES
    probabilities: Annotated[
        Numbers, kit.described(kit.Numbers, "each model's probability of class 1")
    ] = ()
    predictions: Annotated[
        Numbers, kit.described(kit.Numbers, "each regression model's prediction")
    ] = ()
    models: Annotated[
        int, kit.described(kit.Count, "the number of models, for an accuracy or a variance")
    ] = 0
    accuracy: Annotated[
        Q | None, kit.described(kit.Number, "the chance that each independent model is right")
    ] = None
    variance: Annotated[
        Q | None, kit.described(kit.Positive, "the variance of each model's prediction")
    ] = None
    correlation: Annotated[
        Q | None, kit.described(kit.Number, "that of any two models' predictions; 0 if left out")
    ] = None


class Shape(kit.BaseShape, frozen=True):
    least = {"models": 3}
    most = {"models": 9}

    models: int = 0
    # What is known of the models: "votes", "probabilities", "accuracy" or "variance".
    variant: str = ""


def _power(base: Q, exponent: int) -> Q:
    if not base or exponent * len(str(base.denominator)) <= _MOST_DIGITS:
        return base**exponent
    return rough.significant(rough.exp(exponent * rough.log(base)))


def _options(chain: "Bagging") -> list[kit.Label]:
    labels = chain.classes
    return [kit.Label(label, labels.printed(label)) for label in labels.classes]


class Bagging(Kind[Given]):
    headline = "left_out"
    template_helpers = {"comb": comb}
    pool = (300, 3_000)
    shapes = {
        "easy": [Shape(models=7, variant="votes")],
        "medium": [Shape(models=5, variant="probabilities")],
        "hard": [Shape(models=5, variant="accuracy"), Shape(models=8, variant="variance")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "votes":
            votes = kit.read_classes([rng.choice((-1, 1)) for _ in range(shape.models)])
            return Given(rng.choice((3, 6, 7, 9, 11, 12, 13, 14)), rng.integer(3, 4), votes)
        n = rng.integer(21, 60)
        draws = rng.integer(n // 2, 3 * n // 2)
        if shape.variant == "probabilities":
            chances = tuple(Q(rng.integer(1, 19), 20) for _ in range(shape.models))
            return Given(n, draws, probabilities=chances)
        if shape.variant == "accuracy":
            return Given(n, draws, models=shape.models, accuracy=Q(rng.integer(11, 18), 20))
        variance, correlation = Q(2 * rng.integer(2, 20)), Q(rng.integer(1, 8), 10)
        return Given(n, draws, models=shape.models, variance=variance, correlation=correlation)

    def validate(self) -> None:
        given = self.given
        lists = [name for name in ("votes", "probabilities", "predictions") if getattr(given, name)]
        if lists[1:]:
            raise kit.InputError(f"Give {lists[0]} or {lists[1]}, but not both.", lists[1])
        is_of_models = given.accuracy is not None or given.variance is not None
        if not given.n and (given.draws or not (lists or is_of_models)):
            raise kit.InputError(
                "Give n, the number of training points. The models' votes, probabilities or "
                "predictions can be combined without it.",
                "n",
            )
        for name, chances in (
            ("probabilities", given.probabilities),
            ("accuracy", [given.accuracy]),
        ):
            if any(chance is not None and not 0 <= chance <= 1 for chance in chances):
                raise kit.InputError("A probability lies from 0 to 1. Write 70% as 0.7.", name)
        if is_of_models and not given.models:
            raise kit.InputError("Give the number of models too.", "models")
        limits.at_most(given.models, _MOST_MODELS, "models", "models")
        if given.correlation is None:
            return
        if given.variance is None:
            raise kit.InputError("A correlation needs the models' variance too.", "variance")
        if not (least := Q(-1, max(given.models - 1, 1))) <= given.correlation <= 1:
            raise kit.InputError(
                f"A correlation that so many models share lies from {least} to 1.", "correlation"
            )

    def fit(self, shape: Shape) -> bool:
        if shape.variant == "probabilities":
            return self.average != Q(1, 2)
        return shape.variant != "votes" or (len(self.tally) == 2 and len(self.winners) == 1)

    @step
    def draws(self) -> int:
        return self.given.draws or self.given.n

    @property
    def is_rough(self) -> bool:
        """Whether the chance of being left out is a fraction that nobody would write in full."""
        return self.given.n > 1 and (self.draws > 8 or self.given.n**self.draws > 50_000)

    @property
    def limit(self) -> Q:
        """What the chance of being left out nears, as the points and the draws grow in step."""
        return rough.exp(-Q(self.draws, self.given.n))

    @step
    def missed_once(self) -> Q | None:
        return 1 - Q(1, self.given.n) if self.given.n else None

    @part("number", marks=2, probability=True, rough=lambda s: s.is_rough)
    def left_out(self) -> Q | None:
        return None if self.missed_once is None else _power(self.missed_once, self.draws)

    @part("number", rough=lambda s: s.is_rough, between=lambda s: (1, min(s.given.n, s.draws)))
    def distinct(self) -> Q | None:
        return None if self.left_out is None else self.given.n * (1 - self.left_out)

    @part("number", probability=True)
    def average(self) -> Q | None:
        values = self.given.probabilities or self.given.predictions
        return sum(values, ZERO) / len(values) if values else None

    @property
    def classes(self) -> kit.ClassList:
        """What the label is chosen among. Where all models agree, there is still a choice."""
        votes = self.given.votes
        if votes.classes[1:]:
            return votes
        known = (pair for pair in (("0", "1"), ("-1", "1")) if set(votes) <= set(pair))
        return kit.ClassList(next(known, (*votes[:1], f"not {''.join(votes[:1])}")))

    @step
    def tally(self) -> Counter[str]:
        return Counter(self.given.votes)

    @step
    def winners(self) -> list[int]:
        """The numbers of the options that are right, of which a tie gives several."""
        if self.given.probabilities and self.average is not None:
            return [2 if self.average >= Q(1, 2) else 1]
        most = max(self.tally.values(), default=None)
        return [n for n, label in enumerate(self.classes.classes, 1) if self.tally[label] == most]

    @part("choice", options=_options, also=lambda s: s.winners)
    def label(self) -> int | None:
        return self.winners[0] if self.winners else None

    def _chance_of(self, right: int) -> Q:
        accuracy, models = self.given.accuracy or ZERO, self.given.models
        return comb(models, right) * accuracy**right * (1 - accuracy) ** (models - right)

    @step
    def majorities(self) -> dict[int, Q]:
        """The chance of each number of right models that is over half of them."""
        if self.given.accuracy is None:
            return {}
        models = self.given.models
        return {right: self._chance_of(right) for right in range(models // 2 + 1, models + 1)}

    @part("number", marks=2, probability=True, rough=lambda s: not neat(s.majority_right))
    def majority_right(self) -> Q | None:
        if not self.majorities:
            return None
        chance = sum(self.majorities.values(), ZERO)
        return rough.significant(chance) if self.given.models > 9 else chance

    @part("number", marks=2)
    def average_variance(self) -> Q | None:
        variance, shared = self.given.variance, self.given.correlation or 0
        return variance and shared * variance + (1 - shared) * variance / self.given.models

    def drawing(self) -> kit.Figure:
        models = self.given.models
        bars = tuple(
            kit.Bar((float(right), round(float(self._chance_of(right)), 4)))
            for right in range(models + 1)
        )
        alt = "A bar chart of the chance of each number of models that are right."
        return kit.Figure(alt, "chart", bars=bars, x_title="models right", y_title="chance")

    @mistake("left_out")
    def chance_of_being_in(self) -> Q | None:
        return None if self.left_out is None else 1 - self.left_out

    @mistake("distinct")
    def counted_those_left_out(self) -> Q | None:
        return None if self.left_out is None else self.given.n * self.left_out

    @mistake("left_out")
    def one_draw(self) -> Q | None:
        return self.missed_once if self.draws > 1 else None

    @mistake("left_out")
    def without_replacement(self) -> Q | None:
        return 1 - Q(self.draws, self.given.n) if 1 < self.draws < self.given.n else None

    @mistake("left_out")
    def limit_for_chance(self) -> Q | None:
        return rough.exp(Q(-1)) if self.given.n else None

    @mistake("average")
    def counted_votes(self) -> Q | None:
        chances = self.given.probabilities
        return Q(sum(2 * chance >= 1 for chance in chances), len(chances)) if chances else None

    @mistake("majority_right")
    def bare_majority(self) -> Q | None:
        return rough.significant(next(iter(self.majorities.values()))) if self.majorities else None

    @mistake("majority_right")
    def orders_left_out(self) -> Q | None:
        chances = [p / comb(self.given.models, right) for right, p in self.majorities.items()]
        return rough.significant(sum(chances, ZERO)) if chances else None

    @mistake("average_variance")
    def taken_as_independent(self) -> Q | None:
        given = self.given
        return given.variance / given.models if given.variance and given.correlation else None
