"""A figure as data. Floats only place ink here; they never decide an answer."""

from typing import Literal, TypeAlias

from msgspec import Struct

XY: TypeAlias = tuple[float, float]
# The roles of segments that are cut at the frame.
ENDLESS = ("boundary", "span")


class Marker(Struct, frozen=True, gc=False):
    at: XY
    # Plain text; what follows an underscore is a subscript, as in "x_1" or "μ_2".
    label: str = ""
    # A ring picks out the point that it is drawn round.
    role: Literal["point", "centre", "old-centre", "query", "noise", "ring"] = "point"
    # Picks the marker's shape and colour; 0 is "in no cluster yet".
    cluster: int = 0


class Segment(Struct, frozen=True, gc=False):
    """A `boundary` (dashed) or a `span` (solid) is cut at the frame, and does not widen it.

    A `move` is an arrow between two markers, and a `direction` one with its label at the tip.
    A `residue` is finely dashed.
    """

    start: XY
    end: XY
    role: Literal["line", "boundary", "span", "move", "direction", "residue"] = "line"
    label: str = ""


class Circle(Struct, frozen=True):
    at: XY
    radius: float


class Curve(Struct, frozen=True, omit_defaults=True):
    """A line through many points, such as a density."""

    points: tuple[XY, ...]
    label: str = ""
    # Picks the colour and the dashes, as a marker's `cluster` does.
    series: int = 0


class Bar(Struct, frozen=True, omit_defaults=True):
    """A bar that rises from the x axis to `top`."""

    top: XY
    label: str = ""


class Region(Struct, frozen=True, omit_defaults=True):
    """A shaded polygon, with its label in the middle."""

    corners: tuple[XY, ...]
    label: str = ""
    # Picks the colour, as a marker's `cluster` does.
    series: int = 0


class Node(Struct, frozen=True, omit_defaults=True):
    """A box or a circle of a diagram, round some lines of text."""

    at: XY
    lines: tuple[str, ...]
    is_round: bool = False
    series: int = 0


class Figure(Struct, frozen=True, omit_defaults=True):
    alt: str
    # "line": a number line, on which y is 0. "plane": a grid with equal scales.
    # "chart": axes with separate scales, for curves and dendrograms.
    # "diagram": nodes and the segments between them, with no axes. Places are in pixels.
    # "picture": the instructor's own PNG or JPEG file, which is in `picture`.
    frame: Literal["line", "plane", "chart", "diagram", "picture"]
    markers: tuple[Marker, ...] = ()
    segments: tuple[Segment, ...] = ()
    circles: tuple[Circle, ...] = ()
    x_title: str = ""
    y_title: str = ""
    # Named ticks in place of numbers on the x axis, written like a marker's label.
    x_ticks: tuple[tuple[float, str], ...] = ()
    curves: tuple[Curve, ...] = ()
    bars: tuple[Bar, ...] = ()
    picture: bytes = b""
    regions: tuple[Region, ...] = ()
    nodes: tuple[Node, ...] = ()
    # What the key calls the markers' groups, if they are not clusters, and the rings.
    groups: tuple[str, ...] = ()
    ring_name: str = ""
