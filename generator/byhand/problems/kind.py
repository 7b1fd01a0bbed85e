"""What a kind is: a chain of steps over some givens, and the mistakes that break a link of it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from byhand.problems.givens import Givens
from byhand.problems.labels import Name, point_names
from byhand.problems.model import Label, Level, PartType, Shape
from byhand.problems.rng import Rng

T = TypeVar("T")
G = TypeVar("G", bound=Givens)
Bounds = tuple[int | None, int | None]
Labeller = Callable[[Any], Iterable[Label | Name]]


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
    also: Callable[[Any], Iterable[Any]] | None
    between: Bounds | Callable[[Any], Bounds] | None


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
    also: Callable[[Any], Iterable[Any]] | None = None,
    between: Bounds | Callable[[Any], Bounds] | None = None,
) -> Callable[[Callable[[Any], T]], Link[T]]:
    """Declare a link that a student can be asked for. It is left out where its value is None.

    With `ask=False` it is asked only in step-by-step drills, or when a quiz file names it.
    `items` names the entries of a list (by default the points, or the centres for "points"),
    `options` what a choice is among, and `also` any other right values. Functions get the chain.
    `open_ended` hides the length of a list of numbers.
    `between` bounds the multiple-choice options; by default they keep a positive value's sign.
    """
    asking = Asking(
        type, marks, ask, symbol, items, options, probability, open_ended, also, between
    )
    return lambda work: Link(work, asking)


def mistake(link: str) -> Callable[[Callable[[Any], Any]], Slip]:
    """Declare a slip: the wrong value of `link`, or None where it cannot be made.

    The links below are worked out again from that value. List the likeliest slip first.
    """
    return lambda work: Slip(link, work)


class Kind(Generic[G]):
    """Subclass this in a bank. An instance is the worked chain for one set of givens."""

    # The shapes that a question may take at each level.
    shapes: ClassVar[dict[Level, list[Shape]]]
    # The part for multiple choice and for Canvas.
    headline: ClassVar[str]
    # Values of `Shape.variant` that a quiz may ask for, besides those in `shapes`.
    variants: ClassVar[tuple[str, ...]] = ()
    # Ideas that every problem of this kind gives away, so that no other question may use them.
    reserves: ClassVar[frozenset[str]] = frozenset()
    # How many distinct problems `byhand check` expects at easy, and above.
    pool: ClassVar[tuple[int, int]] = (1_000, 10_000)
    # How many mistakes `byhand check` expects it to declare.
    least_mistakes: ClassVar[int] = 3

    given_type: ClassVar[type[Givens]]
    links: ClassVar[dict[str, Link[Any]]] = {}
    slips: ClassVar[dict[str, Slip]] = {}

    def __init_subclass__(cls) -> None:
        own = vars(cls)
        cls.links = cls.links | {n: v for n, v in own.items() if isinstance(v, Link)}
        cls.slips = cls.slips | {n: v for n, v in own.items() if isinstance(v, Slip)}
        for base in own.get("__orig_bases__", ()):
            for argument in getattr(base, "__args__", ()):
                if isinstance(argument, type):
                    cls.given_type = argument

    def __init__(self, given: G, **fixed: Any) -> None:
        self.given = given
        self.__dict__.update(fixed)

    @classmethod
    def draw(cls, rng: Rng, shape: Shape) -> G:
        """Propose givens. `fit` decides whether they are kept."""
        raise NotImplementedError(f"{cls.__name__} needs a draw method")

    @classmethod
    def draw_avoiding(cls, rng: Rng, shape: Shape, revealed: frozenset[str]) -> G:
        """For kinds whose questions can give each other away; see `reveals`."""
        return cls.draw(rng, shape)

    def fit(self, shape: Shape) -> bool:
        """Whether these drawn givens make a good question to do by hand."""
        return True

    def validate(self) -> None:
        """Raise InputError for a user's givens that make no problem of this kind."""

    def reveals(self) -> Iterable[str]:
        """Ideas that no later question on the same paper may use."""
        return ()

    def identity(self) -> Hashable:
        """What makes this problem differ from another, whatever the order of its data."""
        return self.given.unordered()

    @cached_property
    def names(self) -> Sequence[Name]:
        """The names of the given points."""
        return point_names(len(self.given.listed_points()), getattr(self.given, "labels", ()))

    @property
    def k(self) -> int:
        """How many clusters an assignment chooses among."""
        return self.given.cluster_count()

    def replacing(self, link: str, value: Any) -> Self:
        """The chain with one link changed, and those below it worked out again."""
        known = {}
        for name in self.links:
            if name == link:
                break
            if name in self.__dict__:
                known[name] = self.__dict__[name]
        return type(self)(self.given, **known, **{link: value})
