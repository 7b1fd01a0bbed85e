"""A page's type and the room for it, between margins of 2 cm."""

from typing import NamedTuple

# Of the text, in centimetres.
_AREAS = {"a4": (17, 25.4), "letter": (17.59, 23.64)}
_POINTS_A_CENTIMETRE = 72 / 2.54
_PIXELS_A_CENTIMETRE = 96 / 2.54
# In pixels.
_BESIDE = 300


class Page(NamedTuple):
    paper: str = "a4"
    is_compact: bool = False
    large_print: bool = False
    # In ems, where the text stands in columns.
    column: float = 0

    @property
    def size(self) -> int:
        """Of the type, in points."""
        return 18 if self.large_print else 10 if self.is_compact else 11

    @property
    def em(self) -> float:
        """In centimetres."""
        return self.size / _POINTS_A_CENTIMETRE

    @property
    def width(self) -> float:
        """In ems."""
        return self.column or round(_AREAS[self.paper][0] / self.em - 0.3, 1)

    @property
    def height(self) -> float:
        """In centimetres."""
        return _AREAS[self.paper][1]

    @property
    def grid_columns(self) -> int:
        """How many questions fit across the examiner's grid."""
        return int((self.width - 6) / 3.2)

    def picture_width(self, pixels: int, high: int) -> float:
        """In centimetres, for a figure that is drawn `pixels` wide and `high` tall."""
        scale = 1.6 if self.large_print else 0.72 if self.is_compact else 0.9
        # A figure that is a little too wide to stand beside its question is made to.
        if not self.large_print and pixels <= 2.2 * high:
            scale = min(scale, max(_BESIDE / pixels, 0.7))
        most = min(self.width * self.em, 0.6 * self.height * pixels / high)
        return round(min(scale * pixels / _PIXELS_A_CENTIMETRE, most), 2)
