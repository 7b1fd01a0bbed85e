"""The sizes past which input is refused at once. docs/limits.md lists them for users."""

from byhand.errors import InputError

POINTS = 1_000
DIMENSIONS = 20
CLUSTERS = 20
DIGITS = 18
ROUNDS = 200
# For kinds that print a value for every pair of points.
PAIRED_POINTS = 40
KERNEL_DEGREE = 10
PAPERS = 50_000
QUESTIONS = 200
PROBLEMS = 250_000
PLACES = 12
FILE_BYTES = 20_000_000


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"There are {count:,} {what}, and the limit is {limit:,}. Use fewer.")
