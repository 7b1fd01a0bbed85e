"""The base class of a kind: the engine's chain, with the helpers that templates may use."""

import re
from collections.abc import Iterable
from typing import TypeVar

from byhand.authoring import kind
from byhand.authoring.givens import Givens
from byhand.kit.sketches import scatter
from byhand.kit.stories import settings
from byhand.maths.points import squared_gaps
from byhand.record.problem import Label
from byhand.writing.names import Name, centre_name, centre_names, cluster_name, numbered

G = TypeVar("G", bound=Givens)


class Kind(kind.Kind[G]):
    """Subclass this in a bank. An instance is the worked chain for one set of givens."""

    template_helpers = {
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

    def usual_rows(self, part: str, count: int) -> Iterable[Label | Name]:
        are_centres = re.search("cent(re|er|roid)s|means|medoids", part)
        return centre_names(count) if are_centres else numbered(count)

    def usual_options(self) -> Iterable[Label | Name]:
        return numbered(self.k)

    def shape_fields(self) -> dict[str, int]:
        points = self.given.listed_points()
        return {"points": len(points), "dimensions": len(points[0]) if points else 0, "k": self.k}
