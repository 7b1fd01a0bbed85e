"""The curves that a tutor would sketch. Each gives None where floats cannot show it."""

import math
from collections.abc import Callable, Iterable, Sequence

from byhand import kit
from byhand.kit import Exact, Q
from byhand.maths.exact import approximate

from .algorithms.em import Mixture
from .algorithms.likelihoods import Model

Density = Callable[[float], float]

_STEPS = 48
# A likelihood is drawn until its logarithm has fallen this far.
_FALL = 5
# A narrower range, as a share of the numbers in it, would have ticks that all read alike.
_NARROWEST = 1e-4
_LARGEST = 1e9
_MOST_TRIALS = 10**6
_MOST_MARKERS = 40
_LETTERS = {"lambda": "λ", "mu": "μ", "theta": "θ", "alpha": "α"}


def _grid(low: float, high: float, steps: int = _STEPS) -> list[float]:
    return [low + (high - low) * step / steps for step in range(steps + 1)]


def _can_show(low: float, high: float) -> bool:
    size = max(abs(low), abs(high))
    return 1 / _LARGEST < size < _LARGEST and high - low > _NARROWEST * size


def _curve(density: Density, xs: Iterable[float], label: str = "", series: int = 1) -> kit.Curve:
    # Rounding keeps a record short, and the same on every machine.
    points = ((float(f"{x:.7g}"), float(f"{density(x):.4g}")) for x in sorted(set(xs)))
    return kit.Curve(tuple(points), label, series)


def _upright(x: float, height: float) -> kit.Segment:
    x = float(f"{x:.7g}")
    return kit.Segment((x, 0.0), (x, float(f"{height:.4g}")), "residue")


def _reach(model: Model, peak: float, way: int) -> float:
    """How far from its peak the likelihood is worth drawing, down (-1) or up (1)."""
    end, top = model.ends[way > 0], model.log_at(peak)
    room, reach = math.inf if end is None else abs(end - peak), (abs(peak) or 1) * _NARROWEST / 4
    while reach < room and model.log_at(peak + way * reach) > top - _FALL:
        reach *= 1.25
    return min(reach, room)


def likelihood(model: Model, estimate: Exact) -> kit.Figure | None:
    peak = float(approximate(estimate))
    down, up = _reach(model, peak, -1), _reach(model, peak, 1)
    # Room on the left for a likelihood that jumps up from 0.
    low, high = max(peak - max(down, up / 3), -math.inf if model.ends[0] is None else 0), peak + up
    if not _can_show(low, high):
        return None
    xs = [*_grid(low, high), peak, max(low, peak - (high - low) / 1000)]
    top, letter = model.log_at(peak), _LETTERS.get(model.parameter, model.parameter)
    return kit.Figure(
        f"The likelihood against {letter}, with its peak marked.",
        "chart",
        segments=(_upright(peak, 1),),
        curves=(_curve(lambda x: math.exp(min(0, model.log_at(x) - top)), xs),),
        x_title=letter,
        y_title="Likelihood over its peak",
    )


def _about(mean: float, deviation: float, steps: int = 24) -> list[float]:
    return _grid(mean - 3.5 * deviation, mean + 3.5 * deviation, steps)


def _beta(a: float, b: float, label: str, series: int) -> kit.Curve:
    constant, mean = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b), a / (a + b)
    # With a parameter below 1, the density has no bound at that end.
    low, high = (0.01 if parameter < 1 else 0.0 for parameter in (a, b))

    def density(p: float) -> float:
        if not 0 < p < 1:
            return (b if a == 1 else 0) if p == 0 else (a if b == 1 else 0)
        return math.exp(constant + (a - 1) * math.log(p) + (b - 1) * math.log(1 - p))

    near = _about(mean, math.sqrt(mean * (1 - mean) / (a + b + 1)), 36)
    xs = [*_grid(low, 1 - high, 25), *(p for p in near if low < p < 1 - high)]
    return _curve(density, xs, label, series)


def _updating(prior: kit.Curve, posterior: kit.Curve, letter: str) -> kit.Figure:
    alt = f"The densities of the prior and the posterior against {letter}."
    return kit.Figure(alt, "chart", curves=(prior, posterior), x_title=letter, y_title="Density")


def betas(prior: Sequence[Q], posterior: Sequence[Q]) -> kit.Figure | None:
    if sum(posterior) > _MOST_TRIALS:
        return None
    (a, b), (c, d) = map(float, prior), map(float, posterior)
    return _updating(_beta(a, b, "Prior", 2), _beta(c, d, "Posterior", 1), "p")


def _bell(mean: Q, variance: Q, weight: Q = Q(1)) -> Density:  # noqa: B008
    middle, twice = float(mean), 2 * float(variance)
    height = float(weight) / math.sqrt(math.pi * twice)
    return lambda x: height * math.exp(-((x - middle) ** 2) / twice)


def _under_bells(means: Sequence[Q], variances: Sequence[Q], more: Sequence[Q] = ()) -> list[float]:
    """Enough places to draw each of the bells; none if they cannot be shown."""
    spans = [(float(m), math.sqrt(v)) for m, v in zip(means, variances, strict=True)]
    ends = [*(x for span in spans for x in _about(*span, 1)), *map(float, more)]
    low, high = min(ends), max(ends)
    if not _can_show(low, high):
        return []
    narrow = (span for span in spans if 16 * span[1] < high - low)
    return [*_grid(low, high, 64), *(x for span in narrow for x in _about(*span))]


def gaussians(prior: Sequence[Q], mean: Q, variance: Q) -> kit.Figure | None:
    if not (xs := _under_bells((prior[0], mean), (prior[1], variance))):
        return None
    before = _curve(_bell(prior[0], prior[1]), xs, "Prior", 2)
    return _updating(before, _curve(_bell(mean, variance), xs, "Posterior"), "μ")


def _mixed(mixture: Mixture) -> Density:
    bells = list(map(_bell, mixture.means, mixture.variances, mixture.weights))
    return lambda x: sum([bell(x) for bell in bells])


def _on_the_axis(points: Sequence[Q]) -> tuple[kit.Marker, ...]:
    shown = points if len(points) <= _MOST_MARKERS else ()
    return tuple(kit.Marker((float(x), 0.0)) for x in shown)


def components(mixture: Mixture, points: Sequence[Q]) -> kit.Figure | None:
    """A lone point has a line up to the mixture's density there."""
    if not (xs := _under_bells(mixture.means, mixture.variances, points)):
        return None
    whole, bells = _mixed(mixture), map(_bell, mixture.means, mixture.variances, mixture.weights)
    parts = [_curve(bell, xs, f"Component {j}", j + 1) for j, bell in enumerate(bells, 1)]
    return kit.Figure(
        "The density of the mixture, and each component's density times its weight.",
        "chart",
        markers=_on_the_axis(points),
        segments=() if points[1:] else (_upright(float(points[0]), whole(float(points[0]))),),
        curves=(_curve(whole, xs, "Mixture"), *parts),
        x_title="x",
        y_title="Density",
    )


def before_and_after(old: Mixture, new: Mixture, points: Sequence[Q]) -> kit.Figure | None:
    if not (xs := _under_bells(old.means + new.means, old.variances + new.variances, points)):
        return None
    return kit.Figure(
        "The density of the mixture before and after the round, over the points.",
        "chart",
        markers=_on_the_axis(points),
        curves=(_curve(_mixed(old), xs, "Before", 2), _curve(_mixed(new), xs, "After")),
        x_title="x",
        y_title="Density",
    )
