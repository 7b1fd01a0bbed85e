"""The errors that a user can mend."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the value, where it stands and the remedy."""

    def __init__(self, message: str = "", field: str = "") -> None:
        super().__init__(message)
        # The input that is at fault, so that a form can show the message beside it.
        self.field = field


class DrawError(InputError):
    """No fit problem could be drawn."""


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
