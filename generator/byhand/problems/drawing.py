"""From a random stream to givens that make a good question."""

from collections.abc import Container, Mapping, Sequence
from hashlib import sha256
from typing import Any

from msgspec import structs

from byhand.errors import DrawError, InputError, unknown
from byhand.problems.bank import Entry
from byhand.problems.kind import Kind
from byhand.problems.model import LEVELS, Level, Shape
from byhand.problems.outcome import Outcome, work_out
from byhand.problems.rng import Rng
from byhand.problems.values import encode

PROPOSALS = 20_000
_USUAL_SIZE = 20
# How many fit proposals to look through for one on which all the mistakes differ.
_CANDIDATES = 4


def _check_wanted(entry: Entry, every: Sequence[Shape], wanted: Mapping[str, Any]) -> None:
    for field in sorted(wanted.keys() - {"ties"}):
        used = {getattr(shape, field) for shape in every}
        used |= set(entry.load().variants) if field == "variant" else set()
        if not any(used):
            raise InputError(f"A question of the kind {entry.name} has no {field}. Leave it out.")
        if isinstance(wanted[field], str) and wanted[field] not in used:
            names = ", ".join(sorted(filter(None, used)))
            raise InputError(f"{entry.name} has no {field} {wanted[field]!r}. Use {names}.")


def choose_shape(entry: Entry, level: Level, rng: Rng, wanted: Mapping[str, Any] = {}) -> Shape:
    """One of the level's shapes, the nearest to `wanted`, with those fields put in."""
    if level not in LEVELS:
        raise unknown("level", level, LEVELS)
    by_level = entry.load().shapes
    every = [shape for shapes in by_level.values() for shape in shapes]
    _check_wanted(entry, every, wanted)
    shapes = by_level[level]
    for field in ("variant", "setting"):
        # These go with the rest of their shape, even one from another level.
        for pool in (shapes, every) if field in wanted else ():
            if matching := [shape for shape in pool if getattr(shape, field) == wanted[field]]:
                shapes = matching
                break

    def misses(shape: Shape) -> int:
        return sum(getattr(shape, field) != value for field, value in wanted.items())

    fewest = min(map(misses, shapes))
    nearest = rng.choice([shape for shape in shapes if misses(shape) == fewest])
    shape = structs.replace(nearest, **wanted)
    if shape != nearest and shape.k > shape.points > 0:
        raise InputError(f"k = {shape.k} is more than {shape.points} points. Change the shape.")
    if shape.dimensions == nearest.dimensions:
        return shape
    if "setting" in wanted:
        raise InputError(f"{shape.setting} needs dimensions = {nearest.dimensions}. Change one.")
    return structs.replace(shape, setting="")


def fingerprint(chain: Kind[Any]) -> str:
    return sha256(repr(encode(chain.identity())).encode()).hexdigest()[:16]


def propose(
    kind: type[Kind[Any]], rng: Rng, shape: Shape, revealed: frozenset[str] = frozenset()
) -> Kind[Any] | None:
    """One proposal, if it is fit."""
    chain = kind(kind.draw_avoiding(rng, shape, revealed))
    try:
        chain.validate()
        return chain if chain.fit(shape) else None
    except InputError:
        return None


def draw(
    entry: Entry,
    rng: Rng,
    shape: Shape,
    used: Container[str] = (),
    revealed: frozenset[str] = frozenset(),
) -> Outcome:
    """A fit problem whose fingerprint is not in `used`.

    A draw that repeats one is thrown away whole, so `used` changes nothing unless it must.
    """
    kind = entry.load()
    candidates: list[tuple[int, Outcome]] = []
    repeats = 0
    # Fewer tries of a large shape, so that a hopeless one fails in seconds.
    tries = PROPOSALS * _USUAL_SIZE // max(_USUAL_SIZE, shape.points * shape.dimensions)
    for _ in range(tries):
        if not (chain := propose(kind, rng, shape, revealed)):
            continue
        outcome = work_out(chain)
        candidates.append((outcome.clashes(), outcome))
        if candidates[-1][0] == 0 or len(candidates) == _CANDIDATES:
            best = min(candidates, key=lambda candidate: candidate[0])[1]
            if fingerprint(best.chain) not in used:
                return best
            candidates, repeats = [], repeats + 1
    fields = ", ".join(f"{name} {value}" for name, value in structs.asdict(shape).items() if value)
    if repeats:
        raise DrawError(
            f"{entry.name} has run out of different problems ({fields}). "
            "Ask for fewer versions or questions, or a higher level."
        )
    raise DrawError(
        f"None of {tries:,} draws of {entry.name} was fit to do by hand ({fields}). "
        "Change the shape, or leave it to the level."
    )
