"""The links of a kind's chain: steps, parts, and the mistakes that break one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar, overload

from byhand.answers import TYPES
from byhand.answers.options import Bounds
from byhand.errors import unknown
from byhand.record.problem import Label, PartType
from byhand.writing.names import Name

T = TypeVar("T")
# Each symbol's lower and upper end, or None for no end.
Domains = Mapping[str, tuple[Any, Any]]
Labels = Iterable[Label | Name | str]
# The names themselves, or a function from the chain to them.
Labeller = Sequence[Label | Name | str] | Callable[[Any], Labels]


@dataclass(frozen=True)
class Asking:
    """The arguments of `part`."""

    type: PartType
    marks: float | Callable[[Any], float]
    ask: bool | Callable[[Any], bool]
    symbol: str | Callable[[Any], str]
    items: Labeller | None
    options: Labeller | None
    probability: bool
    open_ended: bool
    may_be_large: bool
    also: Callable[[Any], Iterable[Any]] | None
    between: Bounds | Callable[[Any], Bounds] | None
    as_option: Callable[[Any, Any], Any] | None
    key_points: Callable[[Any], Iterable[str]] | None
    rough: bool | Callable[[Any], bool]
    extra_places: int
    unit: bool | Callable[[Any], bool]
    span: Callable[[Any], Iterable[Any]] | None
    symbols: Domains | Callable[[Any], Domains] | None
    may_be_infinite: bool


def settled(setting: Any, chain: object) -> Any:
    """An argument of `part`, which may be a function of the chain."""
    return setting(chain) if callable(setting) else setting


class Link(Generic[T]):
    """A value that is worked out once, from the givens and the links above it."""

    def __init__(self, work: Callable[[Any], T], asking: Asking | None = None) -> None:
        self.work = work
        self.asking = asking

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, chain: None, owner: type) -> Self: ...
    @overload
    def __get__(self, chain: object, owner: type) -> T: ...
    def __get__(self, chain: object, owner: type) -> Self | T:
        if chain is None:
            return self
        value = chain.__dict__[self.name] = self.work(chain)
        return value


@dataclass(frozen=True)
class Slip:
    link: str
    work: Callable[[Any], Any]
    says: str = ""


def step(work: Callable[[Any], T]) -> Link[T]:
    """Declare a link that holds working, for the template to print."""
    return Link(work)


def part(
    type: PartType,
    *,
    marks: float | Callable[[Any], float] = 1,
    ask: bool | Callable[[Any], bool] = True,
    symbol: str | Callable[[Any], str] = "",
    items: Labeller | None = None,
    options: Labeller | None = None,
    probability: bool = False,
    open_ended: bool = False,
    may_be_large: bool = False,
    also: Callable[[Any], Iterable[Any]] | None = None,
    between: Bounds | Callable[[Any], Bounds] | None = None,
    as_option: Callable[[Any, Any], Any] | None = None,
    key_points: Callable[[Any], Iterable[str]] | None = None,
    rough: bool | Callable[[Any], bool] = False,
    extra_places: int = 0,
    unit: bool | Callable[[Any], bool] = False,
    span: Callable[[Any], Iterable[Any]] | None = None,
    symbols: Domains | Callable[[Any], Domains] | None = None,
    may_be_infinite: bool = False,
) -> Callable[[Callable[[Any], T]], Link[T]]:
    """Declare a link that a student can be asked for. It is left out where its value is None.

    With `ask=False` it is asked only in step-by-step drills, or when a quiz file names it.
    `items` names the entries of a list (by default the points, or numbers for rows),
    `options` what a choice is among, and `also` any other right values. Most of these may be the
    value itself or a function of the chain.
    `open_ended` hides the length of a list of numbers.
    A count that `may_be_large` can pass 99, so an answer sheet gives it more than two columns.
    `between` bounds the multiple-choice options; by default they keep a positive value's sign.
    `as_option` gets the chain and a wrong value. It returns that value changed so that it cannot
    be ruled out at a glance, or None. A mistake is an option only if it comes back unchanged.
    `key_points` are what an answer in words must say. A `rough` value is printed with ≈.
    `extra_places` asks for more decimal places than the quiz does, for values that are small.
    A direction may have to be a `unit` vector; any combination of the vectors in `span` is right.
    `symbols` gives the ends of each symbol of an expression, such as `{"p": (0, 1)}`.
    A number that is `math.inf` on some papers `may_be_infinite`, so that all of them allow for it.
    """
    if type not in TYPES:
        raise unknown("type of answer", type, TYPES)
    asking = Asking(
        type, marks, ask, symbol, items, options, probability, open_ended, may_be_large, also,
        between, as_option, key_points, rough, extra_places, unit, span, symbols, may_be_infinite,
    )  # fmt: skip
    return lambda work: Link(work, asking)


def mistake(link: str, says: str = "") -> Callable[[Callable[[Any], Any]], Slip]:
    """Declare a slip: the wrong value of `link`, or None where it cannot be made.

    The links below are worked out again from that value. List the likeliest slip first.
    `says` is its sentence, for a mistake that several kinds share; a template may set another.
    """
    return lambda work: Slip(link, work, says)
