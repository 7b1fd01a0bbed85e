"""From a noise model and a prior to the loss, the penalty and λ of the MAP estimate, and back."""

from typing import Annotated, NamedTuple

from msgspec import structs

from byhand import kit
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths.points import dot

from .. import base
from ..algorithms.linear_model import soft_threshold

# How a distribution's width is given: a Gaussian's variance or its sd, or a Laplace scale.
MEASURES = ("variance", "sd", "scale")
# The pairs of noise and prior that "either" stands for. No answer is much likelier than another.
_WITH_LAPLACE = (*[("variance", "scale"), ("scale", "variance")] * 5, ("scale", "scale"))


def _width(help: str) -> kit.Input:
    return kit.described(kit.Positive, help)


class Given(kit.Givens):
    noise_variance: Annotated[Q | None, _width("σ², for Gaussian noise")] = None
    noise_sd: Annotated[Q | None, _width("σ, for Gaussian noise")] = None
    noise_scale: Annotated[Q | None, _width("the scale of Laplace noise")] = None
    prior_variance: Annotated[Q | None, _width("γ², for a Gaussian prior on each weight")] = None
    prior_sd: Annotated[Q | None, _width("γ, for a Gaussian prior on each weight")] = None
    prior_scale: Annotated[Q | None, _width("the scale of a Laplace prior on each weight")] = None
    penalty: Annotated[Q | None, _width("λ, in place of the prior, to find the prior")] = None
    method: Annotated[str, kit.one_of("ridge", "lasso", l2="ridge", l1="lasso")] = ""
    points: kit.Points = ()
    y: kit.Targets = ()


class Shape(kit.BaseShape, frozen=True):
    most = {"points": 5}
    least = {"points": 2}
    leading = ("variant", "noise", "prior")

    points: int = 0
    # What is to be found: the "penalty", the "prior", or the penalty and then the "estimate".
    variant: str = ""
    # One of MEASURES each, or "either" to let the distribution differ between versions.
    noise: str = ""
    prior: str = ""


class Law(NamedTuple):
    """A Gaussian or a Laplace distribution with the mean 0."""

    measure: str
    width: Q

    @property
    def is_gaussian(self) -> bool:
        return self.measure != "scale"

    @property
    def divisor(self) -> Q:
        """What divides the square, or the absolute value, in the density's exponent."""
        return {"variance": 2 * self.width, "sd": 2 * self.width**2}.get(self.measure, self.width)


def _laws(given: Given, role: str) -> list[Law]:
    widths = ((measure, getattr(given, f"{role}_{measure}")) for measure in MEASURES)
    return [Law(measure, width) for measure, width in widths if width is not None]


class NoiseAndPrior(base.Kind[Given]):
    headline = "penalty"
    pool = (150, 150)
    shapes = {
        "easy": [Shape(variant="penalty", noise="variance", prior="variance")],
        "medium": [
            Shape(variant="penalty", noise="sd", prior="sd"),
            Shape(variant="penalty", noise="either", prior="either"),
            Shape(variant="prior", noise="variance", prior="variance"),
            Shape(variant="prior", noise="variance", prior="scale"),
        ],
        "hard": [
            Shape(points=3, variant="estimate", noise="sd", prior="variance"),
            Shape(points=3, variant="estimate", noise="variance", prior="scale"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        some_noise, some_prior = rng.choice(_WITH_LAPLACE)
        noise = some_noise if shape.noise == "either" else shape.noise
        prior = some_prior if shape.prior == "either" else shape.prior
        widths = {
            f"{role}_{measure}": Q(rng.integer(2, 12 if measure == "sd" else 30))
            for role, measure in (("noise", noise), ("prior", prior))
        }
        given = structs.replace(Given(), **widths)
        if shape.variant == "prior":
            asked = {f"prior_{prior}": None, "penalty": cls(given).penalty}
            method = "lasso" if prior == "scale" else "ridge"
            return structs.replace(given, method=method, **asked)
        if shape.variant == "penalty":
            return given
        points = base.small_points(rng, shape.points, 1)
        (slope,) = base.signed(rng, 1, 3)
        y = tuple(slope * x + rng.integer(-2, 2) for (x,) in points)
        return structs.replace(given, points=points, y=y)

    def validate(self) -> None:
        given = self.given
        if len(_laws(given, "noise")) != 1:
            raise kit.InputError(
                "Give one of noise_variance, noise_sd and noise_scale.", "noise_variance"
            )
        if len(_laws(given, "prior")) + (given.penalty is not None) > 1:
            raise kit.InputError(
                "Give only one of prior_variance, prior_sd, prior_scale and penalty.",
                "prior_variance",
            )
        if given.method and given.penalty is None:
            raise kit.InputError("A method goes with a penalty. Give both, or neither.", "method")
        if bool(given.points) != bool(given.y):
            raise kit.InputError("For an estimate, give both points and y.", "y")
        if given.points and not (
            self.noise.is_gaussian and self.prior and len(given.points[0]) == 1
        ):
            raise kit.InputError(
                "An estimate is worked out for one feature, Gaussian noise and a given prior. "
                "Leave the points out to get λ. If both distributions are Gaussian, the kind "
                "ridge then finds the weights.",
                "points",
            )

    def fit(self, shape: Shape) -> bool:
        penalty = self.penalty or self.given.penalty or Q(1)
        if penalty == 1 or not Q(1, 50) <= penalty <= 100 or self.noise == self.prior:
            return False
        if shape.variant != "estimate":
            return kit.tidy(penalty, 1 if shape.variant == "prior" else 25)
        return (
            base.is_multiple_of(penalty, 1 if self.is_ridge else 2)
            and penalty <= 40
            and not base.is_multiple_of(self.estimate, Q(1, 100))
        )

    @step
    def noise(self) -> Law:
        return _laws(self.given, "noise")[0]

    @step
    def prior(self) -> Law | None:
        return next(iter(_laws(self.given, "prior")), None)

    @property
    def is_ridge(self) -> bool:
        return self.prior.is_gaussian if self.prior else self.given.method != "lasso"

    @property
    def asks_forms(self) -> bool:
        """Whether the loss and the penalty are asked by name. Two Gaussians leave no doubt."""
        both_gaussian = self.noise.is_gaussian and self.prior and self.prior.is_gaussian
        return not (both_gaussian or self.given.points)

    @part(
        "choice",
        marks=0.5,
        ask=lambda s: s.asks_forms,
        options=kit.worded("squared errors", "absolute errors"),
    )
    def loss(self) -> int | None:
        return None if self.given.penalty else 1 if self.noise.is_gaussian else 2

    @part(
        "choice",
        marks=0.5,
        ask=lambda s: s.asks_forms,
        options=kit.worded("squared weights", "absolute weights"),
    )
    def regulariser(self) -> int | None:
        return (1 if self.prior.is_gaussian else 2) if self.prior else None

    @part("number", marks=2, symbol=r"\lambda")
    def penalty(self) -> Q | None:
        return self.noise.divisor / self.prior.divisor if self.prior else None

    @part("number", marks=2, symbol=lambda s: r"\gamma^2" if s.is_ridge else "b")
    def prior_width(self) -> Q | None:
        if self.given.penalty is None:
            return None
        return self.noise.divisor / self.given.penalty / (2 if self.is_ridge else 1)

    @step
    def xs(self) -> Point:
        return tuple(x for (x,) in self.given.points)

    @part("number", marks=2, symbol="w", rough=base.if_long("estimate"))
    def estimate(self) -> Q | None:
        if not self.xs or self.penalty is None:
            return None
        sum_xx, sum_xy = dot(self.xs, self.xs), dot(self.xs, self.given.y)
        if self.is_ridge:
            return sum_xy / (sum_xx + self.penalty)
        return soft_threshold(sum_xy, self.penalty / 2) / sum_xx if sum_xx else Q(0)

    @mistake("penalty")
    def ratio_inverted(self) -> Q | None:
        return self.penalty and 1 / self.penalty

    @mistake("prior_width")
    def multiplied_by_penalty(self) -> Q | None:
        return self.prior_width and self.prior_width * (self.given.penalty or 1) ** 2

    @mistake("penalty")
    def sd_for_variance(self) -> Q | None:
        if not (self.prior and "sd" in (self.noise.measure, self.prior.measure)):
            return None
        noise, prior = (
            law._replace(measure="variance") if law.is_gaussian else law
            for law in (self.noise, self.prior)
        )
        return noise.divisor / prior.divisor

    @mistake("penalty")
    def two_left_out(self) -> Q | None:
        if self.penalty is None or self.noise.is_gaussian == self.is_ridge:
            return None
        return self.penalty * (2 if self.is_ridge else Q(1, 2))

    @mistake("prior_width")
    def two_left_out_of_width(self) -> Q | None:
        if self.prior_width is None or self.noise.is_gaussian == self.is_ridge:
            return None
        return self.prior_width * (2 if self.is_ridge else Q(1, 2))

    @mistake("estimate")
    def prior_ignored(self) -> Q | None:
        return dot(self.xs, self.given.y) / dot(self.xs, self.xs) if self.xs else None
