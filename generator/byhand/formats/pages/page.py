"""A page's type and the room for it, between margins of 2 cm."""

from typing import NamedTuple

# The width and height of the text, in centimetres.
_AREAS = {"a4": (17, 25.4), "letter": (17.59, 23.64)}
_POINTS_A_CENTIMETRE = 72 / 2.54
_PIXELS_A_CENTIMETRE = 96 / 2.54
# The most pixels across that a figure can have and still stand beside its question.
_BESIDE = 300


class Page(NamedTuple):
    paper: str = "a4"
    is_compact: bool = False
    large_print: bool = False
    # In ems, where the text stands in columns.
    column: float = 0

    @property
    def size(self) -> int:
        """The size of the type, in points."""
        return 18 if self.large_print else 10 if self.is_compact else 11

    @property
    def em(self) -> float:
        """The length of an em, in centimetres."""
        return self.size / _POINTS_A_CENTIMETRE

    @property
    def width(self) -> float:
        """The width of the text, in ems."""
        return self.column or round(_AREAS[self.paper][0] / self.em - 0.3, 1)

    @property
    def height(self) -> float:
        """The height of the text, in centimetres."""
        return _AREAS[self.paper][1]

    @property
    def grid_columns(self) -> int:
        """How many questions fit across the examiner's grid."""
        return int((self.width - 6) / 3.2)

    def picture_width(self, wide: int, high: int) -> float:
        """The printed width in centimetres of a figure that is `wide` by `high` pixels."""
        scale = 1.6 if self.large_print else 0.72 if self.is_compact else 0.9
        # A figure that is a little too wide to stand beside its question is made to.
        if not self.large_print and wide <= 2.2 * high:
            scale = min(scale, max(_BESIDE / wide, 0.7))
        most = min(self.width * self.em, 0.6 * self.height * wide / high)
        return round(min(scale * wide / _PIXELS_A_CENTIMETRE, most), 2)
