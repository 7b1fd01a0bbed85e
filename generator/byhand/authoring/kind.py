"""What a kind is: a chain of steps over some givens, and the mistakes that break a link of it."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from byhand.authoring.givens import Givens
from byhand.authoring.links import Link, Slip
from byhand.authoring.rng import Rng
from byhand.authoring.subjects import Subjects
from byhand.errors import InputError
from byhand.record.figure import Figure
from byhand.record.problem import Label, Level, Problem, Step
from byhand.record.run import Style
from byhand.writing.names import Name, numbered, point_names

G = TypeVar("G", bound=Givens)


class OwnWording(NamedTuple):
    """What a kind with no template gives in its place."""

    # Markdown, by the names that a template would set.
    sections: dict[str, str]
    steps: list[Step]
    figures: dict[str, Figure]


class Kind(Generic[G]):
    """An instance is the worked chain for one set of givens."""

    # The shapes that a question may take at each level.
    shapes: ClassVar[dict[Level, list[Any]]]
    # The part for multiple choice and for Canvas.
    headline: ClassVar[str]
    # Values of a shape's `variant` that a quiz may ask for, besides those in `shapes`.
    variants: ClassVar[tuple[str, ...]] = ()
    # Ideas that every problem of this kind gives away, so that no other question may use them.
    reserves: ClassVar[frozenset[str]] = frozenset()
    # Parts whose answer is a fact to recall, and so may be the same in every version.
    recalled_parts: ClassVar[tuple[str, ...]] = ()
    # How many distinct problems `byhand check` expects at easy, and above.
    pool: ClassVar[tuple[int, int]] = (1_000, 10_000)
    # Whether a repeated problem is better than a refusal, once new ones are hard to find.
    may_repeat: ClassVar[bool] = False
    # How many repeats it then throws away before it takes one.
    most_repeats: ClassVar[int] = 30
    # Its own decimal places, in place of the quiz's.
    own_precision: ClassVar[int | None] = None
    # How many proposals to try before a shape is refused.
    most_proposals: ClassVar[int] = 20_000
    # How many fit proposals to look through for one on which all the mistakes differ.
    draws_compared: ClassVar[int] = 4
    # How many mistakes `byhand check` expects it to declare.
    least_mistakes: ClassVar[int] = 3

    # What its template may call, besides the phrases that all have and what it inherits.
    template_helpers: ClassVar[dict[str, Any]] = {}

    given_type: ClassVar[type[Givens]]
    links: ClassVar[dict[str, Link[Any]]] = {}
    slips: ClassVar[dict[str, Slip]] = {}

    def __init_subclass__(cls) -> None:
        own = vars(cls)
        cls.links = cls.links | {n: v for n, v in own.items() if isinstance(v, Link)}
        inherited = (getattr(base, "template_helpers", {}) for base in reversed(cls.__mro__))
        cls.template_helpers = {name: helper for each in inherited for name, helper in each.items()}
        cls.slips = cls.slips | {n: v for n, v in own.items() if isinstance(v, Slip)}
        for base in own.get("__orig_bases__", ()):
            for argument in getattr(base, "__args__", ()):
                if isinstance(argument, type):
                    cls.given_type = argument

    def __init__(self, given: G, **fixed: Any) -> None:
        self.given = given
        self.__dict__.update(fixed)

    @classmethod
    def drawing_on(cls, subjects: Subjects) -> type[Self]:
        """Returns the kind with these subjects' items, if its front matter says that it `reads`."""
        return cls

    @classmethod
    def statement_ids(cls, variant: str | None = None) -> Collection[str]:
        """What the input `statements` may hold in this variant; with None, in any."""
        return ()

    @classmethod
    def draw(cls, rng: Rng, shape: Any) -> G:
        """Propose givens. `fit` decides whether they are kept."""
        raise NotImplementedError(f"{cls.__name__} needs a draw method")

    @classmethod
    def draw_avoiding(cls, rng: Rng, shape: Any, revealed: frozenset[str]) -> G:
        """Proposes givens that use none of the ideas which earlier questions have `revealed`."""
        return cls.draw(rng, shape)

    def fit(self, shape: Any) -> bool:
        """Whether these drawn givens make a good question to do by hand."""
        return True

    def validate(self) -> None:
        """Raise InputError for a user's givens that make no problem of this kind."""

    def reveals(self) -> Iterable[str]:
        """Ideas that no later question on the same paper may use."""
        return ()

    def item_demand(self) -> Hashable:
        """What it asks of a student besides arithmetic. All versions of a question share it."""
        return ()

    def identity(self) -> Hashable:
        """What makes this problem differ from another, whatever the order of its data."""
        return self.given.unordered()

    @cached_property
    def names(self) -> Sequence[Name]:
        """The names of the given points."""
        return point_names(len(self.given.listed_points()), self.given.listed_names())

    def usual_rows(self, part: str, count: int) -> Iterable[Label | Name]:
        """The names of a table's rows, where the part gives no `items`."""
        return numbered(count)

    def usual_options(self, value: Any) -> Iterable[Label | Name]:
        """What is chosen among, where a part with this `value` gives no `options`."""
        if not isinstance(value, tuple):
            raise InputError('A choice needs options, such as options=["yes", "no"].')
        return numbered(max(value, default=0))

    def shape_fields(self) -> dict[str, int]:
        """The shape's fields as these givens have them, for a make-up paper with drawn numbers."""
        return {}

    def rounded_ways(
        self, name: str, earlier: Mapping[str, Any], value: Any, places: int
    ) -> Iterable[Any]:
        """What the part `name` comes to, in place of `value`, when people round along the way.

        The marker itself tries rounding the `earlier` parts, and each root or power of e.
        """
        return ()

    def own_wording(self, style: Style, asked: Sequence[str]) -> OwnWording | None:
        """The sentences of a kind that has no template. With no `asked` parts, all are asked."""
        return None

    def last_touches(self, problem: Problem) -> Problem:
        """The problem with whatever the kind adds once it is worded."""
        return problem

    def link_value(self, name: str) -> Any:
        return getattr(self, name)

    def with_links(self, own: Mapping[str, Any]) -> Self:
        """The chain with these values in place of those links."""
        first = next((name for name in self.links if name in own), None)
        if first is None:
            return self
        # The links above the first changed one need no second working.
        chain = self.replacing(first, own[first])
        vars(chain).update(own)
        return chain

    def replacing(self, link: str, value: Any) -> Self:
        """The chain with one link changed, and those below it worked out again."""
        known = {}
        for name in self.links:
            if name == link:
                break
            if name in self.__dict__:
                known[name] = self.__dict__[name]
        return type(self)(self.given, **known, **{link: value})
