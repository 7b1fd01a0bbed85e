"""What a quiz asked for in one question. A record keeps it, for late and make-up papers."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from byhand import limits
from byhand.record.problem import Level, PartType, ShapeFields, Tolerance

# Centimetres of working space: about what a page holds.
MOST_SPACE = 20

Marks = Annotated[float, Meta(ge=0, le=1000)]


class OwnMistake(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    # What a student who makes it works out, and Markdown to tell them.
    formula: str
    says: str = ""


class OwnPart(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Part of an own question. With no answer, formula or options, a person marks it."""

    id: str
    # All text here is Markdown.
    text: str = ""
    solution: str = ""
    hint: str = ""
    key_points: tuple[str, ...] = ()
    marks: Marks | None = None
    # An exact number, and its decimal places if it was written as a decimal.
    answer: str | None = None
    decimals: int = 0
    options: tuple[str, ...] = ()
    # The right option's place from 1, or a list of places where any number may be ticked.
    right: int | tuple[int, ...] = 0
    # A formula that gives the answer, and the type of what it gives.
    formula: str = ""
    type: PartType | None = None
    # TeX for the answer, in the working and beside its box.
    symbol: str = ""
    mistakes: tuple[OwnMistake, ...] = ()


class OneOff(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An instructor's own question. With no variables, it is the same on every paper."""

    text: str
    solution: str = ""
    hint: str = ""
    parts: tuple[OwnPart, ...]
    # Its name among `Record.pictures`, and what it shows.
    picture: str = ""
    alt: str = ""
    precision: Annotated[int, Meta(ge=1, le=limits.PLACES - 1)] | None = None
    # Each name with its formula, which may draw; and the conditions that a draw must meet.
    variables: tuple[tuple[str, str], ...] = ()
    where: tuple[str, ...] = ()
    # Whether << >> in its texts holds formulas.
    has_holes: bool = False


class SharedData(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One set of data for several questions. Each of them holds a copy of this."""

    id: str
    # Markdown that opens their common stem.
    text: str = ""
    # The inputs to share, where those are not the usual ones.
    inputs: tuple[str, ...] = ()
    # The instructor's own numbers, in place of a draw.
    given: dict[str, Any] | None = None
    # As in an own question. A built-in kind takes those that are called as its inputs are.
    variables: tuple[tuple[str, str], ...] = ()
    where: tuple[str, ...] = ()


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """This is stored. Add fields with defaults; never rename or remove one."""

    # A kind or a topic. Where both have the name, `is_topic` decides.
    kind: str
    is_topic: bool = False
    id: str = ""
    count: Annotated[int, Meta(ge=1, le=limits.QUESTIONS)] = 1
    level: Level = "medium"
    # The question's total, or marks by part.
    marks: Marks | dict[str, Marks] | None = None
    # The parts to ask for, in place of the kind's own choice.
    ask: tuple[str, ...] = ()
    choices: bool = False
    # Fields of the kind's shape to fix.
    shape: dict[str, Any] = {}
    # The instructor's own numbers, in place of a draw.
    given: dict[str, Any] | None = None
    one_off: OneOff | None = None
    data: SharedData | None = None
    # The instructor's own text: a heading, a first paragraph, and prompts by part.
    title: str = ""
    note: str = ""
    prompts: dict[str, str] = {}
    # These go to the problem, and the rest to those of its parts that they suit.
    section: int = 0
    space: Annotated[float, Meta(ge=0, le=MOST_SPACE)] | None = None
    figure: bool = True
    tolerance: Tolerance | None = None
    entry_marks: bool = False
    mistake_share: float = 0
    penalty: float = 0
    # Which of `level` and `choices` the quiz file itself sets.
    stated: tuple[str, ...] = ()
    # A make-up paper's shape, in place of a chosen one.
    exact_shape: ShapeFields | None = None
    # The questions from which a run picks one to stand here. A record holds only that one,
    # with its place among them and its weight.
    one_of: "tuple[Question, ...]" = ()
    alternative: int = 0
    weight: float = 1

    @property
    def alternatives(self) -> "tuple[Question, ...]":
        """Every question that may stand in this place."""
        return self.one_of or (self,)
