"""What a type of answer does. All else that is known of a part comes from its form."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, Protocol

from byhand.answers.fields import Form
from byhand.maths.exact import LISTS, leaves
from byhand.record.problem import Part, Value


class Answer(NamedTuple):
    # Normalised, with None for an entry that is left blank.
    value: Any
    # For each number in it, whether it was typed as a decimal.
    decimals: tuple[bool, ...] = ()
    # False for clusters that the student did not number.
    numbered: bool = True

    @property
    def blanks(self) -> int:
        return sum(entry is None for entry in leaves(self.value))


class Chance(Protocol):
    def integer(self, low: int, high: int) -> int: ...


def either_way(rng: Chance, most: int) -> int:
    """A whole number from 1 to `most`, or its negative."""
    return rng.integer(1, most) * (2 * rng.integer(0, 1) - 1)


class AnswerType:
    """A type of answer, for one part. A value is normalised unless it is called stored.

    The defaults suit whole numbers, alone or in a list, which are compared entry by entry.
    """

    def __init__(self, part: Part) -> None:
        self.part = part

    # Store

    @classmethod
    def normalised(cls, value: Any) -> Any:
        """A kind's value in the one form that compares equal: tuples, and `Q` for a rational."""
        if isinstance(value, LISTS):
            return tuple([cls.normalised(entry) for entry in value])
        return value if isinstance(value, (bool, str)) else int(value)

    def decode(self, stored: Value) -> Any:
        """A record's value. Text is read, never evaluated: a record may come from anyone."""
        return self.normalised(stored)

    # Ask

    def form(self, key: Value) -> Form:
        """What the part is answered in. The stored key gives only sizes that the question fixes."""
        raise NotImplementedError

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        """The answer in tidied text. `like` is a stored value of the size that is wanted."""
        raise NotImplementedError

    # Judge

    def compare(self, answer: Answer, value: Any, rough: bool = False) -> list[bool | None]:
        """For each entry, whether it is that of `value`, or None if it is blank.

        An answer that is right only as a whole counts as one entry. `rough` says that `value` may
        have been cut short, as wrong values are.
        """
        pairs = zip_longest(leaves(answer.value), leaves(value))
        return [None if said is None else said == wanted for said, wanted in pairs]

    def stands_for(self, answer: Answer, value: Any, rough: bool = False) -> bool:
        """Whether every entry is right. None, for a chain that led nowhere, matches nothing."""
        return value is not None and not answer.blanks and all(self.compare(answer, value, rough))

    def alike(self, a: Any, b: Any) -> bool:
        """Whether one answer could stand for both. None stands for, say, the direction (0, 0)."""
        return bool(a == b)

    def meant(self, answer: Answer, value: Any) -> Any:
        """What to work on with, for an answer that stands for `value`."""
        return value

    def remark(self, answer: Answer, key: Any) -> str:
        """A word on a wrong answer, with no blank, that no declared mistake explains."""
        return ""

    # Write

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        """Markdown. `named` adds the part's symbol or items, and `rounding` the rounded values."""
        raise NotImplementedError

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        """What stands in each field of the form; in decimals if `rounded`."""
        return [str(entry) for entry in leaves(value)]

    def typed(self, value: Any, rounded: bool = False) -> str:
        """One line of plain text that is read back as this value."""
        return ", ".join(filter(None, self.entries(value, rounded)))

    # Vary

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """A value that differs a little from `value`, for an option; later attempts go further."""
        entries = list(value)
        entries[rng.integer(0, len(entries) - 1)] = rng.integer(1, len(self.part.options))
        return tuple(entries)
