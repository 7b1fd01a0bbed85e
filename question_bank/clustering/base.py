"""What every kind about clusters is built on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypeVar

from msgspec import structs

from byhand import kit, limits
from byhand.kit import Exact

from .rounding import objectives
from .template_helpers import mus

G = TypeVar("G", bound=kit.Givens)
S = TypeVar("S", bound=kit.Shape)


class Shape(kit.Shape, frozen=True):
    ties: Literal["stay", "lowest"] = "stay"


class Kind(kit.Kind[G]):
    def __init__(self, given: G, **fixed: Any) -> None:
        super().__init__(given, **fixed)
        if not fixed:
            source = next((n for n in ("k", "centres", "assignment") if getattr(given, n, 0)), "")
            limits.at_most(_clusters_in(given), limits.CLUSTERS, "clusters", source)

    @property
    def k(self) -> int:
        """The number of clusters. A kind that works it out replaces this with a link."""
        return _clusters_in(self.given)

    def usual_rows(self, part: str, count: int) -> Iterable[kit.Label | kit.Name]:
        are_centres = re.search("centres|means|medoids", part)
        return mus(count) if are_centres else kit.numbered(count)

    def usual_options(self, value: Any) -> Iterable[kit.Label | kit.Name]:
        return kit.numbered(self.k)

    def shape_fields(self) -> dict[str, int]:
        return super().shape_fields() | {"k": self.k}

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Exact]:
        if not isinstance(value, tuple):
            yield from objectives(self.given, list(earlier.values()), value, places)


def _clusters_in(given: kit.Givens) -> int:
    """How many clusters the inputs `k`, `centres` or `assignment` speak of."""
    centres, assignment = (getattr(given, name, ()) for name in ("centres", "assignment"))
    return getattr(given, "k", 0) or len(centres) or max(assignment, default=0)


def told(shape: S, *stories: str) -> list[S]:
    """Returns the shape with no story, and then set in each of these stories."""
    return [structs.replace(shape, setting=story) for story in ("", *stories)]


def yes_to(purpose: str) -> kit.Input:
    return kit.yes_or_no(f"no, or yes to {purpose}")


def clusters(chain: Kind[Any]) -> list[kit.Label]:
    """The options of a part that puts points in clusters."""
    return kit.numbered(chain.k)


def centres(chain: Kind[Any]) -> list[kit.Name]:
    """The items of a part that gives a centre for each cluster."""
    return mus(chain.k)
