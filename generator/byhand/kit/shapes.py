"""A ready-made shape for kinds about points."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import structs

from byhand.authoring.shapes import BaseShape
from byhand.errors import InputError


class Shape(BaseShape, frozen=True):
    """A kind sets the fields that it uses. For others, subclass this or `BaseShape`."""

    most = {"points": 30, "dimensions": 6, "k": 8, "rounds": 10}
    leading = ("variant", "setting")

    points: int = 0
    dimensions: int = 0
    k: int = 0
    rounds: int = 0
    kernel: str = ""
    variant: str = ""
    # A real-world context from a subject's stories.toml.
    setting: str = ""

    def fixing(self, wanted: Mapping[str, Any]) -> Self:
        shape = super().fixing(wanted)
        if shape != self and shape.k > shape.points > 0:
            raise InputError(f"k = {shape.k} is more than {shape.points} points. Change the shape.")
        if shape.dimensions == self.dimensions:
            return shape
        if "setting" in wanted:
            raise InputError(f"{shape.setting} needs dimensions = {self.dimensions}. Change one.")
        return shape.without_story()

    @property
    def story(self) -> str:
        return self.setting

    def without_story(self) -> Self:
        return structs.replace(self, setting="")

    @property
    def size(self) -> int:
        return self.points * self.dimensions
