"""Reading an input in every way that it allows, so that a person and not a guess picks one."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from byhand.errors import AmbiguousInput, InputError, Reading

T = TypeVar("T")


class Ask(Protocol):
    def __call__(self, question: str, /, *meanings: str) -> int:
        """The position of the meaning to go on with. The reader is run once for each."""


def settled(read: Callable[[Ask], T], typed: Callable[[T], str]) -> T:
    """What `read` gives, if all its readings that succeed agree. `typed` writes one down."""
    waiting: list[tuple[int, ...]] = [()]
    found: list[tuple[T, list[tuple[str, str]]]] = []
    errors = []

    def ask(question: str, /, *meanings: str) -> int:
        if len(answered) == len(picks):
            waiting.extend((*picks, other) for other in range(len(meanings) - 1, 0, -1))
            picks.append(0)
        pick = picks[len(answered)]
        answered.append((question, meanings[pick]))
        return pick

    while waiting:
        picks, answered = list(waiting.pop()), list[tuple[str, str]]()
        try:
            found.append((read(ask), answered))
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    readings: dict[str, Reading] = {}
    for value, answers in found if found[1:] else ():
        text = typed(value)
        readings.setdefault(text, Reading("; ".join(meaning for _, meaning in answers), text))
    if len(readings) <= 1:
        return found[0][0]
    # The two first readings part at the first question that they answer differently.
    pairs = zip(found[0][1], found[1][1], strict=False)
    question, _ = next((one for one, other in pairs if one != other), found[0][1][0])
    raise AmbiguousInput(question, readings.values())
