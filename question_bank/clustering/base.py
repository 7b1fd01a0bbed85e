"""What every kind about clusters is built on."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from msgspec import structs

from byhand import kit, limits
from byhand.kit import Exact

from .rounding import objectives

G = TypeVar("G", bound=kit.Givens)
S = TypeVar("S", bound=kit.Shape)


class Kind(kit.Kind[G]):
    def __init__(self, given: G, **fixed: Any) -> None:
        super().__init__(given, **fixed)
        if not fixed:
            limits.at_most(super().k, limits.CLUSTERS, "clusters")

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Exact]:
        if not isinstance(value, tuple):
            yield from objectives(self.given, list(earlier.values()), value, places)


def told(shape: S, *stories: str) -> list[S]:
    """A shape bare, and in each of these stories."""
    return [structs.replace(shape, setting=story) for story in ("", *stories)]


def yes_to(purpose: str) -> kit.Input:
    return kit.Input(kit.one_of("no", "yes").read, f"no, or yes to {purpose}")


def clusters(chain: Kind[Any]) -> list[kit.Label]:
    """The options of a part that puts points in clusters."""
    return kit.numbered(chain.k)


def centres(chain: Kind[Any]) -> list[kit.Name]:
    """The items of a part that gives a centre for each cluster."""
    return kit.centre_names(chain.k)
