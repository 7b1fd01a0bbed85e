"""The sizes past which input is refused at once. docs/reference/limits.md lists them for users."""

from collections.abc import Iterable
from math import lcm
from typing import Any

from byhand.errors import InputError

POINTS = 1_000
DIMENSIONS = 20
CLUSTERS = 20
DIGITS = 18
# In the common denominator of one input, which every sum of its numbers carries.
DENOMINATOR_DIGITS = 50
ROUNDS = 200
# Points times coordinates times clusters, for a run to convergence.
RUN_SIZE = 50_000
# For kinds that print a value for every pair of points.
PAIRED_POINTS = 40
# For kinds that measure every pair, or every feature, but print only a summary.
SUMMED_POINTS = 200
# Each pair of points adds a power of e to every exact sum.
RBF_POINTS = 20
KERNEL_DEGREE = 10
KERNEL_DIGITS = 120
PAPERS = 50_000
QUESTIONS = 200
PROBLEMS = 250_000
PLACES = 12
FILE_BYTES = 20_000_000
# The files in a zip or folder of hand-ins, the largest that is opened, and all that are opened.
HAND_IN_FILES = 100_000
HAND_IN_BYTES = 500_000
HAND_INS_BYTES = 1_000_000_000


def at_most(count: int, limit: int, what: str, field: str = "") -> None:
    if count > limit:
        raise InputError(
            f"There are {count:,} {what}, and the limit is {limit:,}. Use fewer.", field
        )


def check_size(points: int, dimensions: int, clusters: int, limit: int, what: str) -> None:
    if (size := points * dimensions * clusters) > limit:
        raise InputError(
            f"Points times coordinates times clusters is {points:,} x {dimensions} x {clusters} = "
            f"{size:,}, and the limit for {what} is {limit:,}. Use fewer of one of them.",
            "points",
        )


def check_denominators(rows: Iterable[Iterable[Any]]) -> None:
    common = 1
    for denominator in {int(number.denominator) for row in rows for number in row}:
        if (common := lcm(common, denominator)) >= 10**DENOMINATOR_DIGITS:
            raise InputError(
                f"The fractions have a common denominator of over {DENOMINATOR_DIGITS} digits. "
                "Round them to decimals."
            )
