"""The base class of a kind: the engine's chain, with helpers for figures and matrices."""

from typing import TypeVar

from byhand.authoring import kind
from byhand.authoring.givens import Givens
from byhand.kit.matrices import HELPERS
from byhand.kit.sketches import scatter

G = TypeVar("G", bound=Givens)


class Kind(kind.Kind[G]):
    """Subclass this in a bank. An instance is the worked chain for one set of givens."""

    template_helpers = {**HELPERS, "scatter": scatter}

    def shape_fields(self) -> dict[str, int]:
        points = self.given.listed_points()
        return {"points": len(points), "dimensions": len(points[0]) if points else 0}
