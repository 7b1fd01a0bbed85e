"""The way through a problem: every value that its steps work out, each as a part to ask for."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from byhand.answers import type_of
from byhand.maths.exact import approximate, leaves
from byhand.record.problem import Interim, Label, Part, PartType, Problem, Tolerance, Value
from byhand.writing.numbers import places_for

# A student who carries rounded values is this far out, and has made no slip worth pointing to.
_DRIFT, _DRIFTS_FROM = Tolerance("1/20"), 2
# By how deeply the value is nested: for one interim, and for several.
_ALONE: tuple[PartType, ...] = ("number", "point", "matrix")
_TOGETHER: tuple[PartType, ...] = ("numbers", "points")


class Stop(NamedTuple):
    part: Part
    # The place of the step that works it out.
    step: int
    # The asked part that it leads to, which may be itself. None after the last.
    goal: Part | None


class Route(NamedTuple):
    # The problem, with the interims among its other parts.
    problem: Problem
    stops: list[Stop]

    def stop(self, part: Part) -> Stop:
        return next(stop for stop in self.stops if stop.part.name == part.name)

    def goal_of(self, step: int) -> Part | None:
        return next((stop.goal for stop in self.stops if stop.step >= step), None)


def _sizes(value: Value) -> tuple[int, ...]:
    return (len(value), *_sizes(value[0])) if isinstance(value, list) else ()


def _bare(value: Value) -> Value:
    """A point on a line is a number."""
    return value[0] if _sizes(value) == (1,) else value


def _as_part(name: str, interims: Sequence[Interim], precision: int) -> tuple[Part, Value]:
    """Interims of one size, asked for together."""
    values = [_bare(interim.value) for interim in interims]
    depth = len(_sizes(values[0]))
    if len(interims) == 1:
        part, stored = Part(name, _ALONE[depth], 0, 0, f"{interims[0].label}.", "", ""), values[0]
    else:
        items = tuple(Label(str(n), interim.label) for n, interim in enumerate(interims, 1))
        prompt, stored = "Give these values on the way.", values
        part = Part(name, _TOGETHER[depth], 0, 0, prompt, "", "", items=items)
    value = type_of(part).decode(stored)
    part = structs.replace(part, places=places_for(value, precision))
    its = type_of(part)
    drifts = its.typed(value, rounded=True) != its.typed(value) and any(
        abs(approximate(number)) >= _DRIFTS_FROM for number in leaves(value)
    )
    shown, typed, tolerance = its.shown(value), its.typed(value), _DRIFT if drifts else None
    return structs.replace(part, shown=shown, typed=typed, tolerance=tolerance), stored


def _texts(value: Value) -> list[str]:
    return [str(number) for number in leaves(value)]


def _merged(
    problem: Problem, interims: Sequence[Interim], parts: list[Part]
) -> list[Part | Interim]:
    """An unasked part stands in for the interims that repeat it, as its mistakes have names."""
    found: list[Part | Interim] = [*interims]
    for part in parts:
        wanted, place = _texts(problem.answers[part.name]), slice(len(found), None)
        for start in range(len(found) if part in problem.other_parts else 0):
            texts: list[str] = []
            for end, interim in enumerate(found[start : start + len(wanted)], start + 1):
                texts += _texts(interim.value) if isinstance(interim, Interim) else [""]
                if texts == wanted:
                    place = slice(start, end)
        found[place] = [part]
    return found


def _likeness(entry: Part | Interim) -> object:
    if isinstance(entry, Interim) and len(sizes := _sizes(_bare(entry.value))) < len(_TOGETHER):
        return sizes
    return id(entry)


def _parts_by_step(problem: Problem) -> Iterator[list[Part]]:
    """The last step takes any part that no step claims."""
    left, steps = problem.chain, problem.working
    for step in steps:
        own = [part for part in left if part.name in step.parts or step is steps[-1]]
        left = [part for part in left if part not in own]
        yield own


def route_of(problem: Problem, precision: int) -> Route:
    found: list[tuple[Part, int]] = []
    added: dict[str, tuple[Part, Value]] = {}
    for place, (step, own) in enumerate(zip(problem.working, _parts_by_step(problem), strict=True)):
        for _, (first, *rest) in groupby(_merged(problem, step.interims, own), _likeness):
            if isinstance(first, Interim):
                # No part of a kind has a full stop in its name.
                name = f"way.{len(added) + 1}"
                like = [entry for entry in rest if isinstance(entry, Interim)]
                added[name] = _as_part(name, [first, *like], precision)
                first = added[name][0]
            found.append((first, place))
    stops, goal = list[Stop](), None
    for part, place in reversed(found):
        goal = part if part in problem.parts else goal
        stops.insert(0, Stop(part, place, goal))
    whole = structs.replace(
        problem,
        other_parts=(*problem.other_parts, *(part for part, _ in added.values())),
        answers=problem.answers | {name: value for name, (_, value) in added.items()},
    )
    return Route(whole, stops)
