"""The base class of a kind: the engine's chain, with the helpers that templates may use."""

from typing import TypeVar

from byhand.authoring import kind
from byhand.authoring.givens import Givens
from byhand.kit.sketches import scatter
from byhand.kit.stories import settings
from byhand.maths.points import squared_gaps
from byhand.writing.names import centre_name, centre_names, cluster_name

G = TypeVar("G", bound=Givens)


class Kind(kind.Kind[G]):
    """Subclass this in a bank. An instance is the worked chain for one set of givens."""

    helpers = {
        "C": cluster_name,
        "mu": centre_name,
        "mus": centre_names,
        "scatter": scatter,
        "settings": settings,
        "squared_gaps": squared_gaps,
    }

    @property
    def k(self) -> int:
        """How many clusters the inputs `k`, `centres` or `assignment` speak of."""
        centres, assignment = (getattr(self.given, name, ()) for name in ("centres", "assignment"))
        return getattr(self.given, "k", 0) or len(centres) or max(assignment, default=0)

    def sizes(self) -> dict[str, int]:
        points = self.given.listed_points()
        return {"points": len(points), "dimensions": len(points[0]) if points else 0, "k": self.k}
