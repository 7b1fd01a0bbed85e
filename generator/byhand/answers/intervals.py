"""How far from the key a number is still right. The marker and the exports share this rule."""

from byhand.maths.exact import ZERO, Exact, Q, approximate, is_infinite
from byhand.reading.numbers import read_stored
from byhand.record.problem import Part, Tolerance
from byhand.writing.numbers import places_text, plain


def leeway(value: Exact, tolerance: Tolerance | None) -> Q:
    """How far any number may be from `value`, be it a decimal or not."""
    if tolerance is None or is_infinite(value):
        return ZERO
    relative = read_stored(tolerance.relative) * abs(approximate(value))
    return Q(max(read_stored(tolerance.absolute), relative))


def margin(value: Exact, places: int, tolerance: Tolerance | None = None) -> Q:
    """How far a decimal may be: at least half a unit of the last place, ends included."""
    return max(Q(1, 2 * 10**places), leeway(value, tolerance))


def tolerance_text(tolerance: Tolerance) -> str:
    """A tolerance in words, such as "within 0.05 or 2% of the exact value"."""
    absolute, percent = read_stored(tolerance.absolute), 100 * read_stored(tolerance.relative)
    sizes = [plain(absolute)] * bool(absolute) + [f"{plain(percent)}%"] * bool(percent)
    return f"within {' or '.join(sizes) or 0} of the exact value"


def precision_text(part: Part) -> str:
    """How exact the part's numbers must be, such as "exact or to 2 decimal places"."""
    if part.places is None:
        return "exact"
    usual = f"exact or to {places_text(part.places)}"
    text = tolerance_text(part.tolerance) if part.tolerance else usual
    return f"{text} (inf for infinity)" if part.may_be_infinite else text
