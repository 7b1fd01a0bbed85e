"""The figures of a dendrogram and of DBSCAN's clusters."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs

from byhand import kit
from byhand.kit import Exact, Point
from byhand.maths.exact import approximate

from ..algorithms import linkage


def dendrogram(merges: Sequence[linkage.Merge], names: Sequence[kit.Name], k: int) -> kit.Figure:
    order, assignment = linkage.leaf_order(merges), linkage.cut(merges, k)
    tops: dict[linkage.Cluster, tuple[float, float]] = {
        (index,): (float(place), 0.0) for place, index in enumerate(order, 1)
    }
    leaves = [kit.Marker(at, cluster=assignment[i]) for (i, *_), at in tops.items()]
    levels = [0.0, *(float(approximate(merge.height)) for merge in merges)]
    lines = []
    for merge, y in zip(merges, levels[1:], strict=True):
        a, b = (tops[half] for half in merge.pair)
        lines += [kit.Segment(*ends) for ends in pairwise((a, (a[0], y), (b[0], y), b))]
        tops[merge.union] = (a[0] + b[0]) / 2, y
    if k > 1:
        y = (levels[-k] + levels[1 - k]) / 2
        lines.append(kit.Segment((0.0, y), (len(order) + 1.0, y), "boundary"))
    ticks = tuple((float(place), names[i].drawn) for place, i in enumerate(order, 1))
    alt = f"A dendrogram of {len(order)} points, cut where k is {k}."
    return kit.Figure(alt, "chart", tuple(leaves), tuple(lines), y_title="Height", x_ticks=ticks)


def with_noise(plain: kit.Figure, cores: Sequence[Point], radius: Exact) -> kit.Figure:
    """A scatter with its points of no cluster drawn as noise, and a circle round each core."""
    markers = (m if m.cluster else structs.replace(m, role="noise") for m in plain.markers)
    circles = (kit.Circle(kit.xy(p), float(radius)) for p in cores)
    return structs.replace(plain, markers=tuple(markers), circles=tuple(circles))
