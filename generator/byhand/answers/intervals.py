"""How far from the key a number is still right. The marker and the exports share this rule."""

from byhand.maths.exact import ZERO, Exact, Q, approximate
from byhand.reading.numbers import read_stored
from byhand.record.problem import Tolerance
from byhand.writing.numbers import plain


def leeway(value: Exact, tolerance: Tolerance | None) -> Q:
    """For any number, be it a decimal or not."""
    if tolerance is None:
        return ZERO
    relative = read_stored(tolerance.relative) * abs(approximate(value))
    return Q(max(read_stored(tolerance.absolute), relative))


def margin(value: Exact, places: int, tolerance: Tolerance | None = None) -> Q:
    """For a decimal: at least half a unit of the last place, ends included."""
    return max(Q(1, 2 * 10**places), leeway(value, tolerance))


def tolerance_text(tolerance: Tolerance) -> str:
    """ "within 0.05 or 2% of the exact value"."""
    absolute, percent = read_stored(tolerance.absolute), 100 * read_stored(tolerance.relative)
    sizes = [plain(absolute)] * bool(absolute) + [f"{plain(percent)}%"] * bool(percent)
    return f"within {' or '.join(sizes) or 0} of the exact value"
