"""What the subject's kinds share: their base class, and some inputs."""

from typing import Annotated, TypeAlias, TypeVar

from byhand import kit
from byhand.kit import Q

G = TypeVar("G", bound=kit.Givens)

SquaredLoss: TypeAlias = Annotated[
    str,
    kit.Input(
        kit.one_of("sum", "half", "mean", sse="sum", mse="mean").read,
        "the squared loss: the sum of the squared errors (the default), half of it, or their mean",
    ),
]


class Kind(kit.Kind[G]):
    # Small whole numbers give a few thousand problems, which a large class may outnumber.
    pool, may_repeat = (1_000, 3_000), True

    def shape_fields(self) -> dict[str, int]:
        # Few sizes have numbers that are fit to do by hand, so a make-up keeps to the level's.
        return {}


def signed(rng: kit.Rng, count: int, largest: int, denominator: int = 1) -> tuple[Q, ...]:
    """Draws multiples of 1/`denominator` that are not 0, and at most `largest` in size."""
    sizes = [rng.integer(1, largest * denominator) for _ in range(count)]
    return tuple(Q(rng.choice((-1, 1)) * size, denominator) for size in sizes)
