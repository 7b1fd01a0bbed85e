"""The errors that a user can mend."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class InputError(ValueError):
    """Bad input. The message names the value, where it stands and the remedy."""

    def __init__(self, message: str = "", field: str = "") -> None:
        super().__init__(message)
        # The input that is at fault, so that a form can show the message beside it.
        self.field = field


class Reading(NamedTuple):
    """One way to read an input."""

    # Such as "4 points, one in each column".
    meaning: str
    # What to give in place of the input so that it can be read only in this way.
    text: str


class AmbiguousInput(InputError):
    """An input that can be read in two or more ways, among which the user must pick."""

    def __init__(self, question: str, readings: Iterable[Reading] = (), field: str = "") -> None:
        super().__init__(question, field)
        self.question, self.readings = question, tuple(readings)

    def __str__(self) -> str:
        lines = (
            f"  {number}. {meaning}: {quoted(text, 100)}"
            for number, (meaning, text) in enumerate(self.readings, 1)
        )
        remedy = "Write it as one of these, or add --reading 1 (reading=1 in Python) for the first."
        return "\n".join([self.question, *lines, remedy])


class KindError(InputError):
    """A fault in a user's kind. The message is one line, which names the file and its line."""


class DrawError(InputError):
    """No fit problem could be drawn."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """An error in the block says what it is about."""
    try:
        yield
    except InputError as error:
        placed = type(error)(f"{place}: {error}")
        if not isinstance(error, AmbiguousInput):
            vars(placed).update(vars(error))
        raise placed from None


def quoted(value: object, most: int = 40) -> str:
    """A user's value, made short and safe to put in a message."""
    text = str(value)
    return repr(text if len(text) <= most else text[:most] + "...")


def unknown(what: str, name: object, known: Iterable[str], otherwise: str = "") -> InputError:
    """The error for a name that is not among `known`, with the nearest one or the whole list."""
    from difflib import get_close_matches

    names = list(known)
    close = get_close_matches(str(name)[:80].lower(), names, n=1)
    remedy = f"Did you mean {close[0]!r}?" if close else otherwise or f"Use {', '.join(names)}."
    return InputError(f"Unknown {what} {quoted(name)}. {remedy}")
