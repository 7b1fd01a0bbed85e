"""A kind's inputs: how they are declared, read from text or JSON, and checked."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, get_args, get_type_hints

from msgspec import Struct, structs

from byhand import limits
from byhand.answers.values import encode
from byhand.errors import InputError, unknown
from byhand.maths.exact import Point
from byhand.reading.points import read_labelled_points
from byhand.record.problem import Value
from byhand.writing.names import point_names

_SPELLINGS = {"centers": "centres", "centroids": "centres"}
_NAMING = ("points", "labels")


@dataclass(frozen=True)
class Input:
    """Annotates a field of `Givens`. `read` takes typed text or JSON data."""

    read: Callable[[Any], Any]
    help: str
    # Whether the value is a point or a list of points in the problem's space.
    spatial: bool = False


class Givens(Struct):
    """Subclass this with fields of the types in `byhand.kit.inputs`."""

    @classmethod
    def inputs(cls) -> dict[str, Input]:
        return _inputs(cls)

    @classmethod
    def required(cls) -> list[str]:
        return [field.name for field in structs.fields(cls) if field.required]

    @classmethod
    def read(cls, raw: Mapping[str, Any]) -> Self:
        inputs = cls.inputs()
        values: dict[str, Any] = {}
        # Points first, because centres may be given by the points' names.
        for spelt, value in sorted(raw.items(), key=lambda pair: pair[0] not in _NAMING):
            name = _SPELLINGS.get(spelt, spelt).replace("-", "_")
            if name not in inputs:
                raise unknown("input", spelt, inputs)
            if name in values:
                raise InputError(f"{name} is given twice. Keep one.")
            try:
                named = _named_points(value, values) if name == "centres" else ()
                values[name] = named or inputs[name].read(value)
                if name == "points" and "labels" in inputs and "labels" not in raw:
                    values["labels"] = inputs["labels"].read(read_labelled_points(value)[1])
            except InputError as error:
                raise InputError(f"In {name}: {error}") from None
        for name in cls.required():
            if name not in values:
                raise InputError(f"The input {name!r} is missing. Give {inputs[name].help}.")
        given = cls(**values)
        given._check_dimensions()
        given._check_counts()
        return given

    def encoded(self) -> dict[str, Value]:
        """As JSON data that `read` takes back, without the inputs that were left out."""
        return {
            name: encode(value)
            for name, value in structs.asdict(self).items()
            # A count is never 0, so that stands for one that was left out.
            if value not in (None, (), "") and not (type(value) is int and value == 0)
        }

    def listed_points(self) -> tuple[Point, ...]:
        """The points that labels and assignments refer to."""
        return getattr(self, "points", ())

    def cluster_count(self) -> int:
        centres, assignment = getattr(self, "centres", ()), getattr(self, "assignment", ())
        return getattr(self, "k", 0) or len(centres) or max(assignment, default=0)

    def unordered(self) -> Hashable:
        """The data without their order or their names."""
        data = structs.asdict(self)
        for name in ("labels", "setting", "target"):
            data.pop(name, None)
        if data.get("assignment") and data.get("points"):
            clusters: dict[int, list[Point]] = {}
            for point, cluster in zip(data["points"], data.pop("assignment"), strict=True):
                clusters.setdefault(cluster, []).append(point)
            data["points"] = tuple(tuple(sorted(cluster)) for cluster in clusters.values())
        return tuple(tuple(sorted(v)) if _is_nested(v) else v for v in data.values())

    def _check_dimensions(self) -> None:
        sizes = {
            name: len(value[0] if _is_nested(value) else value)
            for name, declared in self.inputs().items()
            if declared.spatial and (value := getattr(self, name))
        }
        if len(set(sizes.values())) > 1:
            found = ", ".join(f"{size} in {name}" for name, size in sizes.items())
            raise InputError(
                f"The numbers of coordinates differ: {found}. Give every point the same number, "
                'and put brackets round each point, as in "(0,0) (2,0)".'
            )

    def _check_counts(self) -> None:
        limits.at_most(self.cluster_count(), limits.CLUSTERS, "clusters")
        count = len(self.listed_points())
        for name in ("assignment", "labels"):
            entries = len(getattr(self, name, ()))
            if count and entries and entries != count:
                raise InputError(
                    f"The length of {name} is {entries}, but the number of points is {count}. "
                    "Give one for each point."
                )


def _named_points(raw: Any, values: Mapping[str, Any]) -> tuple[Point, ...]:
    """The points that text such as "A1, C1" or "x1 x4" names; none if it is not all names."""
    points = values.get("points", ())
    names = point_names(len(points), values.get("labels", ()))
    by_name = {name.typed.lower(): point for name, point in zip(names, points, strict=False)}
    words = raw.replace(",", " ").split() if isinstance(raw, str) else raw
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        return ()
    keys = [word.replace("_", "").lower() for word in words if word != "and"]
    return tuple(by_name[key] for key in keys) if by_name.keys() >= set(keys) else ()


def _is_nested(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], tuple)


@cache
def _inputs(given_type: type[Givens]) -> dict[str, Input]:
    hints = get_type_hints(given_type, include_extras=True)
    return {name: _declared(name, hints[name]) for name in given_type.__struct_fields__}


def _declared(name: str, hint: Any) -> Input:
    # `Number | None` holds the annotation one level down.
    for candidate in (hint, *get_args(hint)):
        if marks := getattr(candidate, "__metadata__", ()):
            found: Input = marks[-1]
            return found
    raise TypeError(f"The field {name} needs a type such as Points, or Annotated[T, Input]")
