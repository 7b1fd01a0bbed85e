"""A kind's inputs: their class, and the checks that hold for every kind."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Self, get_args, get_type_hints

from msgspec import Struct, StructMeta, structs

from byhand.answers.values import encode
from byhand.authoring.inputs import Input as Input
from byhand.authoring.inputs import input_with, read_inputs
from byhand.errors import InputError, unknown
from byhand.maths.exact import Point
from byhand.record.problem import Value


class _GivensType(StructMeta):
    """What is asked of the class itself. As properties here, these leave their names to fields."""

    @property
    def inputs(cls) -> Callable[[], dict[str, Input]]:
        return lambda: _inputs(cls)

    @property
    def required(cls: Any) -> Callable[[], list[str]]:
        return lambda: list(_required(cls))


class Givens(Struct, metaclass=_GivensType):
    """Subclass this with fields of the types in `byhand.kit.inputs`."""

    @classmethod
    def read(cls, raw: Mapping[str, Any], notes: dict[str, str] | None = None) -> Self:
        """`notes` gains, by field, what was read from a table or worked out from names."""
        inputs = cls.inputs()
        values = read_inputs(inputs, by_field(cls, raw), cls.required(), notes)
        for name in cls.required():
            if name not in values:
                raise InputError(f"The input {name!r} is missing. Give {inputs[name].help}.", name)
        given = cls(**values)
        given._check_dimensions()
        given._check_counts()
        return given

    def encoded(self) -> dict[str, Value]:
        """Return JSON data that `read` takes back, without the inputs that were left out."""
        inputs = type(self).inputs()
        return {
            name: encode(value)
            for name, value in structs.asdict(self).items()
            if value not in (None, (), "")
            # Where 0 cannot be given, as for a count, it stands for one that was left out.
            and not (type(value) is int and value == 0 and not _takes_zero(inputs[name]))
        }

    def listed_points(self) -> tuple[Point, ...]:
        """The points that names and groups refer to."""
        return getattr(self, self._listing(), ())

    def listed_names(self) -> tuple[str, ...]:
        """The names that were given to those points, if any."""
        return getattr(self, input_with(type(self).inputs(), "names"), ())

    def unordered(self) -> Hashable:
        """What identifies the problem, with no order where that does not matter."""
        inputs, listing = type(self).inputs(), self._listing()
        data = {name: getattr(self, name) for name in inputs if inputs[name].identifies}
        if listing in data and inputs[listing].unordered:
            points = data[listing]
            # Whatever belongs to a point moves with it.
            for name in [n for n in data if inputs[n].per_point in ("values", "y") and data[n]]:
                points = tuple(zip(points, data.pop(name), strict=True))
            if data.get(grouping := input_with(inputs, "groups")):
                groups: dict[Any, list[Any]] = {}
                for point, group in zip(points, data.pop(grouping), strict=True):
                    groups.setdefault(group, []).append(point)
                points = tuple(tuple(sorted(group)) for group in groups.values())
            data[listing] = points
        return tuple(tuple(sorted(v)) if v and inputs[n].unordered else v for n, v in data.items())

    def _listing(self) -> str:
        """The input `points`, whatever reads it, or else the first that lists points of its own."""
        own = (n for n, spec in type(self).inputs().items() if spec.spatial and not spec.by_name)
        return next((n for n in ("points", *own) if _is_nested(getattr(self, n, ()))), "")

    def _check_dimensions(self) -> None:
        sizes = {
            name: len(value[0] if _is_nested(value) else value)
            for name, declared in type(self).inputs().items()
            if declared.spatial and (value := getattr(self, name))
        }
        if len(set(sizes.values())) > 1:
            usual = sizes.get(self._listing(), next(iter(sizes.values())))
            found = ", ".join(f"{size} in {name}" for name, size in sizes.items())
            raise InputError(
                f"The numbers of coordinates differ: {found}. Give every point the same number, "
                'and put brackets round each point, as in "(0,0) (2,0)".',
                next(name for name in sizes if sizes[name] != usual),
            )

    def _check_counts(self) -> None:
        count = len(self.listed_points())
        for name, declared in type(self).inputs().items():
            entries = len(getattr(self, name) or ()) if declared.per_point else 0
            if count and entries and entries != count:
                raise InputError(
                    f"The length of {name} is {entries}, but the number of points is {count}. "
                    "Give one for each point.",
                    name,
                )


def by_field(given_type: type[Givens], raw: Mapping[str, Any]) -> dict[str, Any]:
    """`raw` under the fields' own names, in the order of the fields."""
    inputs = given_type.inputs()
    fields = {
        name.replace(*words): name for name in inputs for words in inputs[name].spellings
    } | dict(zip(inputs, inputs, strict=True))
    found = {}
    for spelt, value in raw.items():
        if (name := fields.get(spelt.replace("-", "_"))) is None:
            raise unknown("input", spelt, inputs)
        if name in found:
            raise InputError(f"{name} is given twice. Keep one.", name)
        found[name] = value
    return {name: found[name] for name in inputs if name in found}


@cache
def _takes_zero(declared: Input) -> bool:
    with suppress(InputError):
        return bool(declared.read(0) == 0)
    return False


def _is_nested(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], tuple)


@cache
def _required(given_type: Any) -> tuple[str, ...]:
    return tuple(field.name for field in structs.fields(given_type) if field.required)


@cache
def _inputs(given_type: Any) -> dict[str, Input]:
    for name in given_type.__struct_fields__:
        if name in vars(Givens):
            raise TypeError(f"The field {name} hides a method that all givens have. Rename it")
    hints = get_type_hints(given_type, include_extras=True)
    return {name: _declared(name, hints[name]) for name in given_type.__struct_fields__}


def _declared(name: str, hint: Any) -> Input:
    # `Number | None` holds the annotation one level down.
    for candidate in (hint, *get_args(hint)):
        if marks := getattr(candidate, "__metadata__", ()):
            found: Input = marks[-1]
            return found
    raise TypeError(f"The field {name} needs a type such as Points, or Annotated[T, Input]")
