"""What all versions of a question share."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec import Struct, structs

from byhand.record.problem import ShapeFields


class BaseShape(Struct, frozen=True):
    """Subclass this with fields of whole numbers and words, each 0 or "" by default.

    A quiz may fix any field that some shape of the kind sets. `variant` is the usual name for a
    choice that a kind makes once, such as "from-assignment".
    """

    # The least and the most that a quiz may ask for in a field, where that is not 1 and 30.
    least: ClassVar[dict[str, int]] = {}
    most: ClassVar[dict[str, int]] = {}
    # A quiz that sets one of these fields gets a shape with that value, even from another level.
    leading: ClassVar[tuple[str, ...]] = ("variant",)

    def fields(self) -> ShapeFields:
        return structs.asdict(self)

    def described(self) -> str:
        """The fields that are not left at their defaults, as in "points 4, dimensions 2"."""
        defaults = {field.name: field.default for field in structs.fields(self)}
        own = (f"{n} {value}" for n, value in self.fields().items() if value != defaults[n])
        return ", ".join(own) or "its one shape"

    def fixing(self, wanted: Mapping[str, Any]) -> Self:
        """Returns the shape with a quiz's values. Raise InputError if they do not go together."""
        return structs.replace(self, **wanted)

    @classmethod
    def upgraded(cls, fields: ShapeFields) -> ShapeFields:
        """A recorded shape in today's fields, where an earlier release stored others."""
        return fields

    @property
    def story(self) -> str:
        """The real-world context that the question is set in, which a paper tells only once."""
        return ""

    def without_story(self) -> Self:
        return self

    @property
    def size(self) -> int:
        """About how many numbers a proposal draws."""
        return 0
