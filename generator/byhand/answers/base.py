"""What every type of answer can do. As it stands, it suits whole numbers in a list."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias

from byhand.answers.fields import Form
from byhand.errors import InputError, quoted
from byhand.maths.exact import LISTS, ZERO, Q, approximate, leaves
from byhand.reading.text import tidied
from byhand.record.problem import Label, Part, Value

# The least and the greatest value that is worth offering as an option.
Bounds: TypeAlias = tuple[int | None, int | None]

UsualItems: TypeAlias = Literal["", "points", "rows"]

_SPARE_LENGTH = 1_000
_RAISED_POINT = re.compile(r"(?<![\w./^)·])\d+[·⋅∙]\d+(?![^\s,;)\]%])")
# A value this many times the right one is not worked on: it could make a power of e explode.
_WILDEST = 10_000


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
    """From 1 to `most`, or its negative."""
    return rng.integer(1, most) * (2 * rng.integer(0, 1) - 1)


def _size(value: Any) -> Q:
    return max(abs(approximate(number)) for number in leaves(value))


class AnswerType:
    """A type of answer, for one part. A value is normalised unless it is called stored."""

    # Its entries are exact numbers, for which a student may give decimals.
    is_exact: ClassVar[bool] = False
    # It takes arithmetic.
    is_numeric: ClassVar[bool] = False
    # It is one number, so that values have an order.
    is_scalar: ClassVar[bool] = False
    # A person judges it.
    in_words: ClassVar[bool] = False
    # It picks among a few things, so that luck can get it, or hit on a mistake's value.
    can_be_guessed: ClassVar[bool] = False
    # Each entry is a yes or a no, so that to call one wrong is to answer it.
    is_yes_or_no: ClassVar[bool] = False
    # Each entry is right or wrong by itself.
    has_entries: ClassVar[bool] = False
    # Each entry is a question of its own, which earns its share with or without method marks.
    shares_marks: ClassVar[bool] = False
    # It can be asked as multiple choice: it is not a choice already, nor too open for one.
    takes_options: ClassVar[bool] = True
    # What its items are where a kind names none, and whether its options are then the clusters.
    usual_items: ClassVar[UsualItems] = ""
    picks_clusters: ClassVar[bool] = False

    def __init__(self, part: Part) -> None:
        self.part = part

    # Storing

    @classmethod
    def normalised(cls, value: Any) -> Any:
        """A kind's value in the one form that compares equal: tuples, and `Q` for a rational."""
        if isinstance(value, LISTS):
            return tuple([cls.normalised(entry) for entry in value])
        return value if isinstance(value, (bool, str)) else int(value)

    def decode(self, stored: Value) -> Any:
        """Text is read, never evaluated: a record may come from anyone."""
        return self.normalised(stored)

    # Reading

    def prepared(self, typed: str) -> str:
        """The text, tidied, if it is of a sensible length."""
        if len(typed) > _SPARE_LENGTH + 3 * max(len(self.part.shown), len(self.part.typed)):
            raise InputError("This is too long for an answer. Give the result alone.")
        if self.is_numeric and (raised := _RAISED_POINT.search(typed)):
            raise InputError(
                f"{quoted(raised[0])} could be a decimal or a product. Write it with . or *."
            )
        text = re.sub(r"(?<!\.)\.$", "", tidied(typed).strip("'`‘’ "))
        # After the entries of a list, a last comma may stand before a blank.
        if not (text := text if self.part.items else re.sub(r"(?<=\d)[,;]$", "", text)):
            raise InputError("No answer is given.")
        return text

    def read(self, text: str, like: Value, points: Sequence[Value] = ()) -> Answer:
        """`text` is prepared. `like` is a stored value of the size wanted; `points` are given."""
        raise NotImplementedError

    def guidance(self) -> str:
        """How to type it, in a line of plain text. Examples are fixed, and tell nothing."""
        raise NotImplementedError

    def _for_each(self) -> str:
        names = [item.typed for item in self.part.items] or ["each"]
        return "for " + (
            ", ".join(names) if len(names) < 4 else f"each of {names[0]} to {names[-1]}"
        )

    # Comparing

    def stands_for(self, answer: Answer, value: Any, rough: bool = False) -> bool:
        """`rough` says that `value` may have been cut short, as wrong values are.

        None, for a chain that led nowhere, matches nothing.
        """
        return value is not None and not answer.blanks and self._matches(answer, value, rough)

    def _matches(self, answer: Answer, value: Any, rough: bool) -> bool:
        return self.alike(answer.value, value)

    def alike(self, a: Any, b: Any) -> bool:
        """Whether one answer could stand for both values."""
        return bool(a == b)

    def meant(self, answer: Answer, value: Any) -> Any:
        """What to work on with, for an answer that stands for `value`."""
        return value

    def workable(self, answer: Answer, key: Any) -> Any:
        """A student's value in a form that every chain can take, or None if it has none."""
        if answer.blanks or _size(answer.value) > _WILDEST * (1 + _size(key)):
            return None
        is_whole = all(isinstance(entry, int) for entry in leaves(answer.value))
        return answer.value if self.is_exact or is_whole else None

    def is_rounding_of(self, answer: Answer, value: Any) -> bool:
        """Stricter than `stands_for`: every typed digit must be one of `value`."""
        return False

    def is_misrounded(self, answer: Answer, value: Any) -> bool:
        """Whether the answer is `value` with digits dropped, or with too few places."""
        return False

    def is_near(self, answer: Answer, value: Any, units: int, share: Q = ZERO) -> bool:
        """Whether each decimal is within some units of the last place, plus a share of its size."""
        return False

    def right_entries(self, answer: Answer, value: Any) -> list[bool | None]:
        """For each entry, whether it is that of `value`, or None if it is blank."""
        pairs = zip(leaves(answer.value), leaves(value), strict=True)
        return [None if said is None else said == wanted for said, wanted in pairs]

    def entry_names(self, value: Any) -> list[str]:
        """Markdown."""
        return [item.shown for item in self.part.items]

    def share(self, answer: Answer, value: Any) -> Q:
        """How much of an answer that has entries is right."""
        entries = self.right_entries(answer, value)
        return Q(entries.count(True), len(entries))

    def remark(self, answer: Answer, key: Any) -> str:
        """A word on a wrong answer, with no blank, that no declared mistake explains."""
        return ""

    # Showing

    def shown(self, value: Any, *, named: bool = True, rounding: bool = True) -> str:
        """Markdown. `named` adds the part's symbol or items, and `rounding` the rounded values."""
        raise NotImplementedError

    def _each(self, texts: Sequence[str]) -> str:
        pairs = zip(self.part.items, texts, strict=True)
        return "; ".join(f"{item.shown}: {text}" for item, text in pairs)

    def as_a_slip(self, value: Any) -> str:
        """Markdown for a wrong value, as the student who made the mistake would have it."""
        return self.shown(value, named=False)

    def typed(self, value: Any) -> str:
        """Plain text that is read back as this value."""
        return ", ".join(self.entries(value))

    def joined(self, texts: Any) -> str:
        """The text of a value, from that of each number in it."""
        if isinstance(texts, str):
            return texts
        return f"({', '.join(texts)})" if texts[1:] else str(texts[0])

    def typed_rounded(self, value: Any) -> str:
        """The same in decimals; empty where that makes no difference."""
        return ""

    # Filling in

    def form(self, key: Value) -> Form:
        """The stored key gives only sizes that the question fixes."""
        raise NotImplementedError

    def _symbol(self) -> list[Label | None]:
        """The label of a lone row."""
        return [Label("Your answer", f"${self.part.symbol}$ =") if self.part.symbol else None]

    def entries(self, value: Any, rounded: bool = False) -> list[str]:
        """What stands in each field of the form."""
        return [self.part.options[choice - 1].typed for choice in leaves(value)]

    def gaps(self, key: Any) -> Form | None:
        """The form for a system that compares each field alone; None if none would be sound."""
        return self.form(key)

    def in_gaps(self, value: Any, key: Any) -> tuple[Any, ...]:
        """A `Q`, an option's position or a tick for each gap, however the value is written."""
        return tuple([choice - 1 for choice in leaves(value)])

    def gap_places(self, key: Any) -> int | None:
        """None where a number in a gap must be exact."""
        return self.part.places

    def spellings(self, value: Any) -> list[str] | None:
        """Each way to type it, for a system that compares text; None if there are too many."""
        return None if self.is_numeric else [self.typed(value)]

    def list_guidance(self) -> str:
        """Markdown: how to type just one of those spellings."""
        options = ", ".join(f"`{option.typed}`" for option in self.part.options)
        return f"{self._listing(options)}, with commas between and no spaces."

    def _listing(self, options: str) -> str:
        return f"Type one of {options or '`T`, `F`'} {self._for_each()}"

    # For a page's script, which looks an answer up among values that are marked already

    def outline(self) -> dict[str, Any]:
        """JSON data: how templates/practice/marking.js is to compare, if not entry by entry."""
        return {}

    def measured(self, value: Any) -> list[Any]:
        """The floats that it compares."""
        return [float(approximate(number)) for number in leaves(value)]

    def rearranged(self, key: Any) -> Sequence[Any]:
        """A few wrong values that get a remark."""
        return ()

    # Multiple choice

    def near(self, rng: Chance, value: Any, attempt: int) -> Any:
        """A value that differs a little from `value`; later attempts go further."""
        entries = list(value)
        entries[rng.integer(0, len(entries) - 1)] = rng.integer(1, len(self.part.options))
        return tuple(entries)

    def bounds(self, key: Any) -> Bounds:
        return None, None

    def is_plausible(self, value: Any, key: Any, bounds: Bounds) -> bool:
        """Whether one has to do the question to rule `value` out."""
        (low, high), numbers = bounds, [approximate(number) for number in leaves(value)]
        return (low is None or min(numbers) >= low) and (high is None or max(numbers) <= high)

    def as_options(self, values: Sequence[Any]) -> list[str]:
        """Markdown in which the right one does not stand out."""
        return [self.shown(value, named=False, rounding=False) for value in values]
