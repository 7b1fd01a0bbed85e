"""Choosing a question's shape from what a quiz asks for, or from what a record holds."""

from collections.abc import Container, Mapping
from typing import Any

import msgspec

from byhand.authoring.bank import Entry
from byhand.authoring.rng import Rng
from byhand.authoring.shapes import BaseShape
from byhand.errors import InputError, quoted, unknown
from byhand.record.problem import LEVELS, Level, ShapeFields

_USUAL_MOST = 30


def _all_shapes(entry: Entry) -> list[BaseShape]:
    return [shape for shapes in entry.load().shapes.values() for shape in shapes]


def used_values(entry: Entry) -> dict[str, set[Any]]:
    """The values that the kind's own shapes give each field, for the fields that they set."""
    used: dict[str, set[Any]] = {"variant": set(entry.load().variants)}
    for shape in _all_shapes(entry):
        for field, value in shape.fields().items():
            used.setdefault(field, set()).add(value)
    return {field: values for field, values in used.items() if any(values)}


def _check_wanted(entry: Entry, wanted: Mapping[str, Any]) -> None:
    used, sample = used_values(entry) if wanted else {}, _all_shapes(entry)[0]
    for field, value in sorted(wanted.items()):
        if field not in used:
            raise InputError(f"A question of the kind {entry.name} has no {field}. Leave it out.")
        if isinstance(getattr(sample, field), str):
            if value not in used[field]:
                names = ", ".join(sorted(filter(None, used[field])))
                raise InputError(f"{entry.name} has no {field} {value!r}. Use {names}.")
        elif value not in used[field] or type(value) is not int or not value:
            most = max(sample.most.get(field, _USUAL_MOST), *used[field])
            least = sample.least.get(field, 1)
            if not (type(value) is int and least <= value <= most):
                raise InputError(f"{field} = {quoted(value)} will not do. Use {least} to {most}.")


def choose_shape(
    entry: Entry,
    level: Level,
    rng: Rng,
    wanted: Mapping[str, Any] = {},
    rules: Mapping[str, str] = {},
    told: Container[str] = (),
) -> BaseShape:
    """One of the level's shapes, the nearest to `wanted`, with those fields and `rules` put in.

    Its story is none of those already `told`, unless `wanted` names it.
    """
    if level not in LEVELS:
        raise unknown("level", level, LEVELS)
    _check_wanted(entry, wanted)
    shapes: list[BaseShape] = entry.load().shapes[level]
    for field in shapes[0].leading:
        for pool in (shapes, _all_shapes(entry)) if field in wanted else ():
            if matching := [shape for shape in pool if getattr(shape, field) == wanted[field]]:
                shapes = matching
                break

    def misses(shape: BaseShape) -> int:
        return sum(getattr(shape, field) != value for field, value in wanted.items())

    fewest = min(map(misses, shapes))
    shapes = [shape for shape in shapes if misses(shape) == fewest]
    nearest = rng.choice([shape for shape in shapes if shape.story not in told] or shapes)
    if nearest.story in told and nearest.story not in wanted.values():
        nearest = nearest.without_story()
    ruled = {name: value for name, value in rules.items() if hasattr(nearest, name)}
    with entry.blamed():
        return nearest.fixing({**wanted, **ruled})


def stored_shape(entry: Entry, fields: ShapeFields) -> BaseShape:
    """A recorded problem's shape, to draw another like it."""
    every = _all_shapes(entry)
    try:
        shape = msgspec.convert(every[0].upgraded(fields), type(every[0]))
    except msgspec.ValidationError as error:
        raise InputError(f"Its shape cannot be drawn: {error}.") from None
    for field, size in shape.fields().items():
        if isinstance(size, int):
            # A draw of no points, or in no dimensions, would never end.
            sizes = [getattr(own, field) for own in every]
            least = min(shape.least.get(field, 1), *sizes)
            if not least <= size <= max(shape.most.get(field, _USUAL_MOST), *sizes):
                raise InputError(f"It has {field} = {size}, which cannot be drawn.")
    return shape
