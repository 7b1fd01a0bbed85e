"""Which decimals are right. The marker and the LMS exports share this rule."""

from byhand.maths.exact import Exact, Q, approximate


def interval(value: Exact, places: int) -> tuple[Q, Q]:
    """Half a unit of the last place on each side of `value`, ends included."""
    middle, half = approximate(value), Q(1, 2 * 10**places)
    return middle - half, middle + half
