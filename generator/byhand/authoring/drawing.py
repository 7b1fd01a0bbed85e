"""From a random stream to givens that make a good question."""

from collections.abc import Container
from typing import Any

from byhand.authoring.bank import Entry
from byhand.authoring.kind import Kind
from byhand.authoring.outcome import Outcome, work_out
from byhand.authoring.rng import Rng
from byhand.authoring.shapes import BaseShape
from byhand.errors import DrawError, InputError

# A shape that draws more numbers than this gets fewer proposals.
_USUAL_SIZE = 20


def propose(
    kind: type[Kind[Any]], rng: Rng, shape: BaseShape, revealed: frozenset[str] = frozenset()
) -> Kind[Any] | None:
    """Draws once, and returns the chain if it makes a good question."""
    chain = kind(kind.draw_avoiding(rng, shape, revealed))
    try:
        chain.validate()
        return chain if chain.fit(shape) else None
    except InputError:
        return None


def draw(
    entry: Entry,
    rng: Rng,
    shape: BaseShape,
    used: Container[str] = (),
    revealed: frozenset[str] = frozenset(),
) -> Outcome:
    """A fit problem whose fingerprint is not in `used`.

    A draw that repeats one is thrown away whole, so `used` changes nothing unless it must.
    """
    with entry.blamed():
        return _draw(entry, rng, shape, used, revealed)


def _draw(
    entry: Entry, rng: Rng, shape: BaseShape, used: Container[str], revealed: frozenset[str]
) -> Outcome:
    kind = entry.load()
    candidates: list[tuple[int, Outcome]] = []
    repeats = 0
    # Fewer tries of a large shape, so that a hopeless one fails in seconds.
    tries = kind.most_proposals * _USUAL_SIZE // max(_USUAL_SIZE, shape.size)
    for _ in range(tries):
        if not (chain := propose(kind, rng, shape, revealed)):
            continue
        outcome = work_out(chain)
        candidates.append((outcome.clashes(), outcome))
        if candidates[-1][0] == 0 or len(candidates) == kind.draws_compared:
            best = min(candidates, key=lambda candidate: candidate[0])[1]
            if best.fingerprint not in used or (kind.may_repeat and repeats == kind.most_repeats):
                return best
            candidates, repeats = [], repeats + 1
    if repeats and kind.may_repeat:
        return best
    fields = shape.described()
    if repeats:
        raise DrawError(
            f"{entry.name} has run out of different problems ({fields}). "
            "Ask for fewer versions or questions, or a higher level."
        )
    raise DrawError(
        f"None of {tries:,} draws of {entry.name} was fit to do by hand ({fields}). "
        "Change the shape, or leave it to the level."
    )
