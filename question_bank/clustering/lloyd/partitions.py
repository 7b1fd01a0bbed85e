"""Lists of partitions, as people type them."""

import json
import re
from typing import Annotated, Any, TypeAlias

from byhand import kit, limits

from ..algorithms.stability import Partition

_FORM = 'partitions such as "{1, 2} {6, 9}; {1} {2, 6, 9}"'
MOST_PARTITIONS = 12


def _nested(text: str) -> Any:
    if text.lstrip().startswith("["):
        try:
            return json.loads(text, parse_float=str)
        except (ValueError, RecursionError):
            raise kit.InputError(f"The square brackets are not JSON. Give {_FORM}.") from None
    pieces = (re.split(r"\}[\s,]*(?:and\s*)?\{|\|", piece) for piece in re.split("[;\n]", text))
    return [[c.strip("{} \t\r") for c in piece] for piece in pieces if "".join(piece).strip()]


def _read_partitions(raw: Any) -> tuple[Partition, ...]:
    entries = _nested(raw) if isinstance(raw, str) else raw
    if not (entries and isinstance(entries, list | tuple)):
        raise kit.InputError(f"There is no list of partitions. Give {_FORM}.")
    limits.at_most(len(entries), MOST_PARTITIONS, "partitions")
    partitions = []
    for label, clusters in zip(kit.lettered(len(entries)), entries, strict=True):
        try:
            partitions.append(_read_partition(clusters))
        except kit.InputError as error:
            raise kit.InputError(f"In partition {label.typed}: {error}") from None
    if len({len(cluster[0]) for partition in partitions for cluster in partition}) > 1:
        raise kit.InputError("The numbers of coordinates differ. Give every point the same number.")
    limits.check_denominators(p for each in partitions for cluster in each for p in cluster)
    return tuple(partitions)


def _read_partition(clusters: Any) -> Partition:
    listed = isinstance(clusters, list | tuple) and clusters
    if not (listed and all(c and isinstance(c, str | list | tuple) for c in clusters)):
        raise kit.InputError(f"Every cluster must be a list of at least one point. Give {_FORM}.")
    limits.at_most(len(clusters), limits.CLUSTERS, "clusters")
    partition = tuple(map(kit.read_points, clusters))
    limits.at_most(sum(map(len, partition)), limits.PAIRED_POINTS, "points")
    return partition


Partitions: TypeAlias = Annotated[
    tuple[Partition, ...], kit.Input(_read_partitions, _FORM, unordered=True)
]
