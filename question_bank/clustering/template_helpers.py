"""What templates about clusters may call. The steps in `steps/` rely on these."""

from functools import cache

from byhand import kit
from byhand.kit.stories import settings
from byhand.maths.points import squared_gaps

__all__ = ["C", "mu", "mus", "settings", "squared_gaps"]


def _subscript(number: int) -> str:
    return str(number) if number < 10 else f"{{{number}}}"


@cache
def mu(number: int) -> kit.Name:
    """The name of a cluster's centre."""
    return kit.Name(rf"\boldsymbol\mu_{_subscript(number)}", f"mu{number}", f"μ_{number}", True)


def mus(count: int) -> list[kit.Name]:
    """The names of the centres of `count` clusters."""
    return [mu(number) for number in range(1, count + 1)]


def C(number: int) -> kit.Name:
    """The name of a cluster."""
    return kit.Name(f"C_{_subscript(number)}", f"C{number}", f"C_{number}")
