"""Whether a wrong answer is one slip away from the value that was due."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from byhand import limits
from byhand.answers import Answer, Asked
from byhand.answers.closeness import gap, is_right
from byhand.maths.exact import Exact, Q, approximate, exact, leaves, rounded, symbolic
from byhand.maths.points import renumbered
from byhand.record.problem import Part

# A slip in one term of a long sum moves it by no more than this share.
_SMALL_SHARE = Q(1, 20)
# In a number of this many digits, any one may be wrong: the rest are not right by luck.
_LONG = 3

# Given the right numbers of an answer, says whether the script shows that the student did the work.
ShowsWork: TypeAlias = Callable[[Iterable[Exact]], bool]


def _miswritten(whole: int) -> Iterator[int]:
    """A whole number with one digit wrong, or with two neighbouring digits swapped."""
    if abs(whole) >= 10**limits.DIGITS:
        # Nobody works with such a number digit by digit.
        return
    digits, sign = str(abs(whole)), -1 if whole < 0 else 1
    for place in range(len(digits)):
        yield from (whole + 10**place, whole - 10**place)
        if len(digits) >= _LONG:
            yield from (sign * int(digits[:place] + d + digits[place + 1 :]) for d in "0123456789")
    for place in range(len(digits) - 1):
        swapped = digits[:place] + digits[place + 1] + digits[place] + digits[place + 2 :]
        yield sign * int(swapped)


def _small_slips(value: Q) -> Iterator[Q]:
    """A number with the wrong sign, its decimal point moved, or a slip above or below its bar."""
    top, bottom = int(value.numerator), int(value.denominator)
    yield from (-value, 10 * value, Q(value) / 10)
    yield from (Q(other, bottom) for other in _miswritten(top))
    if bottom > 1:
        yield from (Q(top, other) for other in _miswritten(bottom) if other)


def _small_slips_within(tree: Any) -> Iterator[Any]:
    """An expression with a slip in one of its numbers, or in the sign of one of its terms."""
    if tree.is_Rational:
        yield from (symbolic(other) for other in _small_slips(exact(tree)) if other)
        return
    yield -tree
    for place, branch in enumerate(tree.args):
        for other in _small_slips_within(branch):
            yield tree.func(*tree.args[:place], other, *tree.args[place + 1 :])


def _is_small_slip(part: Part, said: Exact, is_decimal: bool, due: Exact) -> bool:
    # A sum that is out by 1 moves a whole mean by a fraction.
    is_whole = rounded(due, 0) == due
    if gap(said, due) <= max(_SMALL_SHARE * gap(due, 0), 1 if is_whole else 0):
        return True
    slips = [*_small_slips(approximate(due))]
    if (decimal := rounded(due, part.places or 0)) != due:
        unit = Q(1, 10 ** (part.places or 0))
        slips += [unit * other for other in _miswritten(int(decimal / unit))]
    return any(is_right(part, said, is_decimal, slip, rough=True) for slip in slips)


def _picks_differ_once(asked: Asked, answer: Answer, due: Any) -> bool:
    """Whether one pick is wrong, or two have changed places."""
    pairs = list(zip(leaves(answer.value), leaves(due), strict=True))
    if asked.value_form.up_to or not answer.numbered:
        # The groups have no names, so the point that has strayed is alone in its pairing.
        counts = Counter(pairs)
        rests = ([x for x in counts if x != lone] for lone in counts if counts[lone] == 1)
        return any(renumbered(a for a, _ in x) == renumbered(b for _, b in x) for x in rests)
    wrong = [(said, wanted) for said, wanted in pairs if said != wanted]
    return len(wrong) == 1 or (len(wrong) == 2 and wrong[0] == wrong[1][::-1])


def _numbers_differ_once(part: Part, answer: Answer, due: Any, shows_work: ShowsWork) -> bool:
    said, wanted = leaves(answer.value), leaves(due)
    decimals = answer.decimals or [False] * len(said)
    entries = list(zip(said, decimals, wanted, strict=True))
    wrong = [place for place, entry in enumerate(entries) if not is_right(part, *entry)]
    # A number that stands in several places, as in a symmetric matrix, is worked out once.
    is_one_number = len({(abs(said[place]), abs(wanted[place])) for place in wrong}) == 1
    if is_one_number and _is_small_slip(part, *entries[wrong[0]]):
        return True
    width = len(leaves(due[0])) if isinstance(due, tuple) else 1
    is_one_entry = is_one_number or len({place // width for place in wrong}) == 1
    return is_one_entry and shows_work(x for place, x in enumerate(wanted) if place not in wrong)


def is_one_slip(asked: Asked, answer: Answer, due: Any, shows_work: ShowsWork) -> bool:
    """Whether one entry alone is wrong: by a small slip, or by any amount beside real work."""
    part, form = asked.part, asked.value_form
    if due is None or len(leaves(answer.value)) != len(leaves(due)):
        return False
    if part.symbols:
        slips = _small_slips_within(symbolic(due))
        return any(asked.type.stands_for(answer, exact(slip)) for slip in slips)
    if form.can_be_guessed:
        return _picks_differ_once(asked, answer, due)
    ways = [due]
    if form.up_to:
        # Any multiple of a line or a direction is the same answer, so each entry may set the scale.
        pairs = zip(map(approximate, answer.value), map(approximate, due), strict=True)
        ways += [tuple(approximate(x) * a / b for x in due) for a, b in pairs if a and b]
    return any(_numbers_differ_once(part, answer, way, shows_work) for way in ways)
