"""What a kind is written with. The algorithms are in `byhand.maths`."""

from byhand.authoring.givens import Givens, Input
from byhand.authoring.links import Slip, mistake, part, step
from byhand.authoring.rng import Rng
from byhand.authoring.shapes import BaseShape
from byhand.errors import InputError
from byhand.kit.inputs import (
    Assignment,
    Centres,
    Count,
    DataTable,
    Distances,
    KernelChoice,
    Labels,
    Matrices,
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
    Whole,
    described,
    one_of,
    read_count,
    read_matrix,
    read_whole,
)
from byhand.kit.kind import Kind
from byhand.kit.sampling import among, blobs, cluster_sizes, clustered, scattered, tidy
from byhand.kit.shapes import Shape
from byhand.kit.sketches import frame_for, scatter, xy
from byhand.kit.stories import placed
from byhand.maths.exact import Exact, Point, Q
from byhand.reading.numbers import read_rational
from byhand.reading.points import read_numbers, read_point, read_points
from byhand.record.figure import Bar, Circle, Curve, Figure, Marker, Segment
from byhand.record.problem import Label, ShapeFields
from byhand.writing.names import (
    Name,
    indexed,
    lettered,
    located,
    numbered,
    subscripted,
    worded,
)
from byhand.writing.numbers import tex
from byhand.writing.phrases import group

__all__ = [
    "Assignment",
    "Bar",
    "BaseShape",
    "Centres",
    "Circle",
    "Count",
    "Curve",
    "DataTable",
    "Distances",
    "Exact",
    "Figure",
    "Givens",
    "Input",
    "InputError",
    "KernelChoice",
    "Kind",
    "Label",
    "Labels",
    "Marker",
    "Matrices",
    "Matrix",
    "Metric",
    "Name",
    "Number",
    "Numbers",
    "OnePoint",
    "Point",
    "PointNumber",
    "Points",
    "Positive",
    "Q",
    "Rng",
    "Segment",
    "SettingName",
    "Shape",
    "ShapeFields",
    "Slip",
    "Ties",
    "Whole",
    "among",
    "blobs",
    "cluster_sizes",
    "clustered",
    "described",
    "frame_for",
    "group",
    "indexed",
    "lettered",
    "located",
    "mistake",
    "numbered",
    "one_of",
    "part",
    "placed",
    "read_count",
    "read_matrix",
    "read_numbers",
    "read_point",
    "read_points",
    "read_rational",
    "read_whole",
    "scatter",
    "scattered",
    "step",
    "subscripted",
    "tex",
    "tidy",
    "worded",
    "xy",
]
