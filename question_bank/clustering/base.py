"""What every kind about clusters is built on."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from byhand import kit, limits
from byhand.kit import Exact

from .rounding import objectives

G = TypeVar("G", bound=kit.Givens)


class Kind(kit.Kind[G]):
    def __init__(self, given: G, **fixed: Any) -> None:
        super().__init__(given, **fixed)
        if not fixed:
            limits.at_most(self.given_k(), limits.CLUSTERS, "clusters")

    @property
    def k(self) -> int:
        """How many clusters an assignment chooses among."""
        return self.given_k()

    def given_k(self) -> int:
        given = self.given
        centres, assignment = getattr(given, "centres", ()), getattr(given, "assignment", ())
        return getattr(given, "k", 0) or len(centres) or max(assignment, default=0)

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Exact]:
        if not isinstance(value, tuple):
            yield from objectives(self.given, list(earlier.values()), value, places)


def clusters(chain: Kind[Any]) -> list[kit.Label]:
    """The options of a part that puts points in clusters."""
    return kit.numbered(chain.k)


def centres(chain: Kind[Any]) -> list[kit.Name]:
    """The items of a part that gives a centre for each cluster."""
    return kit.centre_names(chain.k)
