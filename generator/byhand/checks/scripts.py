"""Made-up scripts for one problem: those that show no work, and those with one honest slip."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, cycle, repeat
from typing import Any, TypeAlias

from byhand.answers import Asked, Field
from byhand.authoring.rng import Rng
from byhand.marking.attempts import is_filler
from byhand.marking.following import Follower
from byhand.maths.exact import Q, exact, leaves, rounded, symbolic
from byhand.record.problem import Problem

# What a student typed, by the name of the part.
Script: TypeAlias = dict[str, str]
# Gives the numbers, or the options counted from 1, that a student puts in the fields of a part.
_Filler: TypeAlias = Callable[[], Iterator[Any]]


def _fillers(problem: Problem, rng: Rng) -> dict[str, _Filler]:
    running = count(1)
    fillers: dict[str, _Filler] = {
        **{f"{n} throughout": partial(repeat, n) for n in (0, 1, 2, 5)},
        "1, 2, 3 in each part": lambda: count(1),
        "1, 2, 3 down the page": lambda: running,
        "digits at random": lambda: iter(lambda: rng.integer(0, 9), None),
    }
    for name, value in problem.given.items():
        with suppress(ValueError, TypeError):
            if numbers := [Q(str(entry)) for entry in leaves(value)]:
                fillers[f"copies of {name}"] = partial(cycle, numbers)
    return fillers


def _entry(field: Field, number: Any) -> str:
    if field.options:
        return field.options[(int(number) - 1) % len(field.options)].typed
    return str(number)


def _filled_in(asked: Asked, numbers: Iterator[Any]) -> str:
    if asked.form.style == "tick":
        return asked.type.typed(tuple(int(next(numbers)) % 2 == 1 for _ in asked.part.items))
    return asked.form.text([_entry(field, next(numbers)) for field in asked.form.fields])


def without_work(problem: Problem, parts: Sequence[Asked], rng: Rng) -> dict[str, Script]:
    """A script for each way of filling the boxes in without reading the question."""
    return {
        way: {asked.part.name: _filled_in(asked, filler()) for asked in parts}
        for way, filler in _fillers(problem, rng).items()
    }


def _miscalculated(number: Q, rng: Rng) -> Q:
    """Give a number the wrong sign, or put its numerator out by 1 or by 10."""
    if number and rng.chance(0.2):
        return -number
    step = 10 if abs(number.numerator) >= 10 and rng.chance(0.3) else 1
    return number + Q(rng.choice((-step, step)), number.denominator)


def _miswritten(tree: Any, rng: Rng) -> Any:
    """An expression with one of its numbers miscalculated, or negated if it has none."""
    if tree.is_Rational:
        return symbolic(_miscalculated(exact(tree), rng) or 2 * exact(tree))
    places = [place for place, branch in enumerate(tree.args) if _has_numbers(branch)]
    if not places:
        return -tree
    branches, place = list(tree.args), rng.choice(places)
    branches[place] = _miswritten(branches[place], rng)
    return tree.func(*branches)


def _has_numbers(tree: Any) -> bool:
    # A 1 in the tree is a minus sign or a fraction's bar on paper.
    return any(atom.is_Rational and abs(atom) != 1 for atom in tree.atoms())


def _with_one_entry_wrong(asked: Asked, value: Any, rng: Rng) -> Any:
    part = asked.part
    if isinstance(value, tuple):
        entries, place = list(value), rng.integer(0, len(value) - 1)
        entries[place] = _with_one_entry_wrong(asked, value[place], rng)
        return tuple(entries)
    if isinstance(value, bool):
        return not value
    if part.options:
        return (value + rng.integer(0, max(len(part.options) - 2, 0))) % len(part.options) + 1
    if isinstance(value, int):
        return value + rng.choice((-1, 1))
    if part.symbols:
        return exact(_miswritten(symbolic(value), rng))
    if isinstance(value, Q) and not part.rough:
        return _miscalculated(value, rng)
    scale = 10 ** (part.places or 0)
    return _miscalculated(rounded(value * scale, 0), rng) / scale


def with_a_slip(follower: Follower, parts: Sequence[Asked], rng: Rng) -> tuple[Script, list[str]]:
    """A script with one declared mistake or one slip, and the later parts that this changes."""
    place = rng.integer(0, len(parts) - 2)
    slipped = parts[place]
    own = {asked.part.name: asked.key for asked in parts[:place]}
    if slipped.slips and rng.chance(0.25):
        own[slipped.part.name] = rng.choice(slipped.slips)[1]
    elif slipped.form.write_in and not slipped.part.items:
        # An order has each name once, so a slip swaps two.
        own[slipped.part.name] = slipped.type.near(rng, slipped.key, 0)
    else:
        own[slipped.part.name] = _with_one_entry_wrong(slipped, slipped.key, rng)
    changed = []
    for asked in parts[place + 1 :]:
        # A slip that leads nowhere, such as a negative variance, cannot be carried on.
        if (value := follower.value(asked.part.name, own)) is None:
            break
        own[asked.part.name] = value
        # Nor has one that leaves only zeros to write, or one cluster, any work to be credited.
        if value != asked.key and not is_filler(asked, value):
            changed.append(asked.part.name)
    kept = (asked for asked in parts if asked.part.name in own)
    return {asked.part.name: asked.type.typed(own[asked.part.name]) for asked in kept}, changed
