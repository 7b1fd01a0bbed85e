"""What a kind is written with. The algorithms are in `byhand.maths`."""

from byhand.errors import InputError
from byhand.maths.exact import Exact, Point, Q
from byhand.problems.figure import Circle, Figure, Marker, Segment
from byhand.problems.givens import Givens, Input
from byhand.problems.inputs import (
    Assignment,
    Centres,
    Count,
    KernelChoice,
    Labels,
    Matrix,
    Metric,
    Number,
    Numbers,
    OnePoint,
    PointNumber,
    Points,
    Positive,
    SettingName,
    Ties,
    one_of,
    read_count,
)
from byhand.problems.kind import Kind, mistake, part, step
from byhand.problems.labels import (
    Name,
    centre_names,
    indexed,
    lettered,
    located,
    numbered,
    worded,
)
from byhand.problems.model import Label, Shape
from byhand.problems.rng import Rng
from byhand.problems.sampling import among, blobs, cluster_sizes, clustered, scattered, tidy
from byhand.problems.settings import placed
from byhand.problems.sketches import scatter, xy
from byhand.reading.numbers import read_rational
from byhand.reading.points import read_numbers, read_point, read_points

__all__ = [
    "Assignment", "Centres", "Circle", "Count", "Exact", "Figure", "Givens", "Input", "InputError",
    "KernelChoice", "Kind", "Label", "Labels", "Marker", "Matrix", "Metric", "Name", "Number",
    "Numbers", "OnePoint", "Point", "PointNumber",
    "Points", "Positive", "Q", "Rng", "Segment", "SettingName",
    "Shape", "Ties", "among", "blobs", "centre_names", "cluster_sizes", "clustered", "indexed",
    "lettered", "located", "mistake", "numbered", "one_of", "part", "placed",
    "read_count", "read_numbers", "read_point", "read_points", "read_rational",
    "scatter", "scattered", "step", "tidy", "worded", "xy",
]  # fmt: skip
