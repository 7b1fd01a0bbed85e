"""A finished problem: plain data that every format and the marker work from.

These classes are the record's format. Add fields with defaults; never rename or remove one.
`omit_defaults` goes by identity, which a worker process keeps only for empty and small values.
"""

from typing import Any, Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from byhand.record.figure import Figure
from byhand.record.marks import total

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

# JSON data. Exact numbers are strings that sympy reads; counts and choices (from 1) are integers.
Value: TypeAlias = Any
# What all versions of a question share, such as how many points there are.
ShapeFields: TypeAlias = dict[str, int | str]

# Each is a class in `byhand.answers`, which says how its values are stored.
PartType: TypeAlias = Literal[
    "number", "count", "numbers", "point", "points", "assignment", "groups", "truths",
    "selection", "choice", "choices", "order", "line", "matrix", "direction", "expression", "text",
]  # fmt: skip
_TYPES_WITH_PLACES = {"number", "numbers", "point", "points", "matrix", "direction"}

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Label(Struct, frozen=True, gc=False, omit_defaults=True):
    """The name of an item or an option."""

    # As a student types it: "x1", "B", "core".
    typed: str
    # In Markdown, where that differs.
    markdown: str = ""
    # The coordinates, if it names a point.
    point: tuple[str, ...] = ()
    # Markdown: the statement or option that a letter stands for.
    text: str = ""
    # Whether it is the symbol of its value, as a mean's is, and not just something that has one.
    is_symbol: bool = False

    @property
    def shown(self) -> str:
        return self.markdown or self.typed

    @property
    def in_full(self) -> str:
        """Markdown, for beside its box."""
        return f"**{self.shown}.** {self.text}" if self.text else self.shown


class Tolerance(Struct, frozen=True, omit_defaults=True):
    """How far from the key a number may be: the larger of the two. Each is an exact number."""

    absolute: str = "0"
    # A share of the key's size.
    relative: str = "0"


class Variable(Struct, frozen=True, omit_defaults=True):
    """A symbol of an expression, such as "p" or "lambda", and the open interval that it lies in."""

    name: str
    # Exact numbers, or None for no end.
    low: str | None = None
    high: str | None = None


class Part(Struct, frozen=True, gc=False, omit_defaults=True):
    """One thing that can be asked for. Its value is in `Problem.answers`."""

    name: str
    type: PartType
    marks: int | float
    # A decimal is right within half a unit of this place. None where nothing is rounded.
    places: int | None
    # The request and the right answer, in Markdown.
    prompt: str
    shown: str
    # The right answer as plain text, exact and (where that differs) rounded.
    typed: str
    rounded: str = ""
    # TeX for the left of an answer box, such as "F".
    symbol: str = ""
    items: tuple[Label, ...] = ()
    options: tuple[Label, ...] = ()
    probability: bool = False
    # Whether the length of a list is part of the answer, so that it gets one box and no more.
    open_ended: bool = False
    # Whether a count can pass 99 for some numbers of its question, whatever it is for these.
    may_be_large: bool = False
    # Other values that are right too.
    also: tuple[Value, ...] = ()
    # Markdown. Empty where the problem's own hint serves.
    hint: str = ""
    # Markdown: what an answer in words must say.
    key_points: tuple[str, ...] = ()
    # Widens what `places` allows, and never narrows it.
    tolerance: Tolerance | None = None
    # Method marks: whether each right entry earns its share, and the share for a named mistake.
    entry_marks: bool = False
    mistake_share: float = 0
    # The share of its marks that a wrong choice loses. A blank loses none.
    penalty: float = 0
    # Whether the value is only approximate, as it has no short exact form.
    rough: bool = False
    # For a direction: whether its length must be 1, and vectors of which any combination is right.
    unit: bool = False
    span: tuple[Value, ...] = ()
    symbols: tuple[Variable, ...] = ()
    # Markdown: a heading for each column of its boxes, where those are not a point's coordinates.
    columns: tuple[str, ...] = ()
    # Markdown: those sentences of the problem's check that are about this part.
    check: str = ""
    # Whether infinity is among the possible answers, so that digits alone will not do.
    may_be_infinite: bool = False

    @property
    def in_words(self) -> bool:
        """Whether the answer is prose, which only a person can mark."""
        return self.type == "text"

    @property
    def worded(self) -> list[Label]:
        """The items and options that have a text, which every format shows once."""
        return [label for label in (*self.items, *self.options) if label.text]


class Mistake(Struct, frozen=True, gc=False):
    name: str
    # Markdown that starts with "You".
    sentence: str
    # The parts that it makes wrong, in the order of the chain.
    values: dict[str, Value]


class Option(Struct, frozen=True):
    """One of the lettered options of a multiple-choice question."""

    value: Value
    right: bool
    mistake: str | None
    shown: str


class Interim(Struct, frozen=True, gc=False, array_like=True):
    """A value on the way to an answer, such as one term of a sum."""

    # Markdown.
    label: str
    # An exact number, or a list of them for a point. With `rows`, one of those for each row.
    value: Value
    # Markdown: the names of a table's rows, and of the numbers in a row.
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    # Whether any multiple of it is right too.
    is_direction: bool = False


class Step(Struct, frozen=True, gc=False):
    """One step of a solution. The steps between two that settle parts lead up to the second."""

    # Markdown. The label has no full stop, and is empty where a solution is all one step.
    label: str
    text: str
    # The names of the parts that it settles.
    parts: tuple[str, ...] = ()
    interims: tuple[Interim, ...] = ()
    # The parts that need it, where not all the later ones do.
    only_for: tuple[str, ...] = ()

    @property
    def markdown(self) -> str:
        if not self.label:
            return self.text
        # A table, a list, a figure or a displayed formula needs a block of its own.
        apart = self.text.startswith(("|", "- ", "1. ", "![", "$$"))
        return f"**{self.label}.**" + ("\n\n" if apart else " ") + self.text


class Problem(Struct, frozen=True, kw_only=True):
    id: str
    kind: str
    topic: str
    title: str
    # None for a user's own numbers.
    level: Level | None
    shape: ShapeFields | None
    given: dict[str, Value]
    # Equal for two problems that differ only in the order of their data.
    fingerprint: str
    # Every part's value, in the order of the chain.
    answers: dict[str, Value]
    # What the question asks for, and the working that it does not.
    parts: tuple[Part, ...]
    other_parts: tuple[Part, ...]
    headline: str
    mistakes: tuple[Mistake, ...]
    # For multiple choice, `parts` is the headline part alone, typed as the right letter.
    options: tuple[Option, ...] | UnsetType = UNSET
    # Markdown. A figure is a paragraph of the form ![alt](figure:NAME).
    question: str
    hint: str
    solution: str
    check: str
    watch_out: str
    figures: dict[str, Figure]
    # The solution again, in steps. Read it through `working`.
    steps: tuple[Step, ...] = ()
    # Centimetres of working space, where the quiz sets that.
    space: float | None = None
    # Its place among `Record.sections`, from 1; 0 for none.
    section: int = 0
    # The name of the data that it shares with its neighbours on the paper.
    data: str | UnsetType = UNSET
    # The values of that data's own variables, if it has any.
    data_values: dict[str, Value] | UnsetType = UNSET
    # Of an instructor's own question: a `OneOff` without its wording, for follow-through.
    formulas: dict[str, Any] | UnsetType = UNSET

    @property
    def working(self) -> tuple[Step, ...]:
        """The steps. A solution that declares none is one step, which settles every part."""
        return self.steps or (Step("", self.solution, tuple(self.answers)),)

    @property
    def marks(self) -> float:
        return total(part.marks for part in self.parts)

    @property
    def chain(self) -> list[Part]:
        """All parts, asked or not, in the order in which one works them out."""
        by_name = {part.name: part for part in (*self.parts, *self.other_parts)}
        return [by_name[name] for name in self.answers]


def takes_places(type: PartType) -> bool:
    """Whether a part of this type has `places`, as its numbers may be given as decimals."""
    return type in _TYPES_WITH_PLACES


def lacks_places(stored: Part) -> bool:
    """Whether the format requires decimal places of this part, and it has none."""
    return takes_places(stored.type) and (stored.places is None or stored.places < 0)
