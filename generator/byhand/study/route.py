"""The way through a problem: every value that its steps work out, each as a part to ask for."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from byhand.answers import type_of, with_key
from byhand.maths.exact import leaves
from byhand.record.problem import Interim, Label, Part, PartType, Problem, Value
from byhand.writing.numbers import places_for

# The type of an answer by how deeply its value is nested: for one value, and for a list of them.
_TYPE_ALONE: tuple[PartType, ...] = ("number", "point", "matrix")
_TYPE_IN_A_LIST: tuple[PartType, ...] = ("numbers", "points")


class Stop(NamedTuple):
    """One thing to ask for on the way through a problem."""

    part: Part
    # The place of the step that works it out.
    step: int
    # The asked part that it leads to, which may be itself. None after the last.
    goal: Part | None
    # The interims that it asks for. Empty for a part of the problem itself.
    interims: tuple[Interim, ...]


class Route(NamedTuple):
    # The problem, with the interims among its other parts.
    problem: Problem
    stops: list[Stop]

    def stop(self, part: Part) -> Stop:
        return next(stop for stop in self.stops if stop.part.name == part.name)

    def goal_of(self, step: int) -> Part | None:
        """Return the asked part that the step at this place leads to."""
        return next((stop.goal for stop in self.stops if stop.step >= step), None)


def _dimensions(value: Value) -> tuple[int, ...]:
    return (len(value), *_dimensions(value[0])) if isinstance(value, list) else ()


def _unwrapped(value: Value) -> Value:
    """Return a point on a line as a plain number, and any other value as it is."""
    return value[0] if _dimensions(value) == (1,) else value


def value_of(interims: Sequence[Interim]) -> Value:
    """Return the stored value of the one answer that gives all these interims."""
    first = interims[0]
    if first.rows:
        return [_unwrapped(row) for row in first.value]
    values = [_unwrapped(interim.value) for interim in interims]
    return values if len(values) > 1 else values[0]


def _as_part(name: str, interims: Sequence[Interim], precision: int) -> Part:
    first, stored = interims[0], value_of(interims)
    depth, rows, prompt = len(_dimensions(stored)), first.rows, f"{first.label}."
    if len(interims) > 1:
        rows, prompt = tuple(interim.label for interim in interims), "Give these values on the way."
    type = _TYPE_IN_A_LIST[depth - 1] if rows else _TYPE_ALONE[depth]
    part = Part(
        name=name,
        type="direction" if first.is_direction and type == "point" else type,
        marks=0,
        places=0,
        prompt=prompt,
        shown="",
        typed="",
        items=tuple(Label(str(number), row) for number, row in enumerate(rows, 1)),
        columns=first.columns,
    )
    value = type_of(part).decode(stored)
    return with_key(structs.replace(part, places=places_for(value, precision)), value)


def _numbers_as_text(value: Value) -> list[str]:
    return [str(number) for number in leaves(value)]


def _repeating(entries: Sequence[Part | Interim], value: Value) -> slice | None:
    """Return the last run of interims that holds just the numbers of `value`, if there is one."""
    wanted = _numbers_as_text(value)
    for start in reversed(range(len(entries))):
        numbers: list[str] = []
        for end, entry in enumerate(entries[start : start + len(wanted)], start + 1):
            if isinstance(entry, Part):
                break
            numbers += _numbers_as_text(entry.value)
            if numbers == wanted:
                return slice(start, end)
    return None


def _in_order(
    problem: Problem, interims: Sequence[Interim], parts: Sequence[Part]
) -> list[Part | Interim]:
    """Return a step's interims, and then its parts.

    An unasked part takes the place of interims that repeat it, because its mistakes have names.
    """
    entries: list[Part | Interim] = [*interims]
    for part in parts:
        if part in problem.other_parts and (run := _repeating(entries, problem.answers[part.name])):
            entries[run] = [part]
        else:
            entries.append(part)
    return entries


def _grouping_key(entry: Part | Interim) -> object:
    """Return a key that is equal for neighbours that can be the rows of one answer."""
    if isinstance(entry, Part) or entry.rows or entry.is_direction:
        return id(entry)
    dimensions = _dimensions(_unwrapped(entry.value))
    return (dimensions, entry.columns) if len(dimensions) < len(_TYPE_IN_A_LIST) else id(entry)


def _parts_by_step(problem: Problem) -> Iterator[list[Part]]:
    """Yield the parts that each step settles. The last takes any asked part that is left."""
    left, steps = problem.chain, problem.working
    for step in steps:
        is_last = step is steps[-1]
        own = [p for p in left if p.name in step.parts or (is_last and p in problem.parts)]
        left = [part for part in left if part not in own]
        yield own


def route_of(problem: Problem, precision: int) -> Route:
    """Return the route through a problem, with decimals asked for to `precision` places."""
    stops: list[Stop] = []
    added: dict[Part, Value] = {}
    for place, (step, own) in enumerate(zip(problem.working, _parts_by_step(problem), strict=True)):
        for _, (first, *rest) in groupby(_in_order(problem, step.interims, own), _grouping_key):
            if isinstance(first, Part):
                stops.append(Stop(first, place, None, ()))
                continue
            interims = (first, *(entry for entry in rest if isinstance(entry, Interim)))
            # Progress files hold these names. No part of a kind has a full stop in its own.
            part = _as_part(f"way.{len(added) + 1}", interims, precision)
            added[part] = value_of(interims)
            stops.append(Stop(part, place, None, interims))
    goal = None
    for index, stop in reversed(list(enumerate(stops))):
        goal = stop.part if stop.part in problem.parts else goal
        stops[index] = stop._replace(goal=goal)
    whole = structs.replace(
        problem,
        other_parts=(*problem.other_parts, *added),
        answers=problem.answers | {part.name: value for part, value in added.items()},
    )
    return Route(whole, stops)
