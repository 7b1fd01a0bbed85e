"""The rule of follow-through: credit is carried on only from a credible attempt.

That is a declared mistake, a rounding, or a slip in a digit, a sign or a few entries; and the slip
must leave the later work to be done.
"""

from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from byhand.answers import Answer, Asked
from byhand.answers.values import encode
from byhand.maths.exact import Q, approximate, leaves, rounded
from byhand.record.problem import Part, Problem

# A slip in one term of a sum moves it by less than this share.
_NEAR = Q(1, 4)
# A whole number up to this is as easily written without the working as with it.
_SMALL = 10
# Such a number is by itself a slip only if it is no further than this from a whole number.
_MISCOUNT = 2
_FIRST_GUESSES = (0, 1, 2, 3)
_ALIKE_SPELLING = 0.8


def _is_one_digit_off(a: Q, b: Q) -> bool:
    """One digit changed, or two neighbours swapped."""
    x, y = str(a), str(b)
    if a.denominator != 1 or b.denominator != 1 or len(x) != len(y):
        return False
    changed = [place for place, (p, q) in enumerate(zip(x, y, strict=True)) if p != q]
    is_swap = len(changed) == 2 and changed[1] - changed[0] == 1 and sorted(x) == sorted(y)
    return len(changed) == 1 or is_swap


def _is_narrow(said: Q, due: Q) -> bool:
    is_miscount = due.denominator == said.denominator == 1 and abs(said - due) <= _MISCOUNT
    return is_miscount or said == -due or abs(said - due) <= _NEAR * abs(due)


def _is_slip(said: Q, due: Q, part: Part) -> bool:
    if _is_narrow(said, due) or due in (10 * said, said / 10):
        return True
    places = part.places or 0
    top, bottom, scale = Q(due.numerator), Q(due.denominator), 10**places
    # The fraction with this denominator that a decimal may be a rounding of.
    fraction = rounded(said * bottom, 0) / bottom
    return (
        (abs(said - due) <= 1 and not part.probability)
        or (
            said in (fraction, rounded(fraction, places))
            and _is_one_digit_off(fraction * bottom, top)
        )
        or (bool(said) and _is_one_digit_off(top / said, bottom))
        or _is_one_digit_off(rounded(said, places) * scale, rounded(due, places) * scale)
    )


def _is_close(a: Q, b: Q) -> bool:
    return abs(a - b) <= abs(b) / 50


def _numbers(value: Any) -> list[Q]:
    """Empty for a value that has a symbol in it."""
    entries = leaves(value)
    has_symbols = any(getattr(entry, "free_symbols", None) for entry in entries)
    return [] if has_symbols else list(map(approximate, entries))


def _has_few_slips(asked: Asked, answer: Answer, due: Any) -> bool:
    type, said, wanted = asked.type, _numbers(answer.value), _numbers(due)
    if not (said and wanted):
        spellings = type.typed(answer.value), type.typed(due)
        return SequenceMatcher(None, *spellings).ratio() >= _ALIKE_SPELLING
    if len(said) != len(wanted):
        return False
    if len(said) == 1:
        return asked.form.can_be_guessed or _is_slip(said[0], wanted[0], asked.part)
    pairs = list(zip(said, wanted, strict=True))
    if not type.has_entries:
        # Any multiple of a line or a direction is the same answer.
        scales = {b / a for a, b in pairs if a and b}
        return any(sum(not _is_close(a * by, b) for a, b in pairs) <= 1 for by in scales)
    rights = type.right_entries(answer, due)
    wrong = rights.count(False)
    if not type.is_numeric:
        # To swap two entries is one slip.
        return wrong <= max(1 + (sorted(said) == sorted(wanted)), len(rights) // 3)
    return (
        wrong <= max(1, len(rights) // 2)
        or sorted(said) == sorted(wanted)
        or all(abs(a - b) <= _NEAR * abs(b) for a, b in pairs)
        or all(a == -b for a, b in pairs)
    )


def _is_one_narrow_slip(asked: Asked, value: Any, due: Any) -> bool:
    said, wanted = _numbers(value), _numbers(due)
    wrong = [(a, b) for a, b in zip(said, wanted, strict=False) if not _is_close(a, b)]
    # Picks, lines and directions are not judged by the size of an entry.
    is_sized = asked.type.is_numeric and (asked.type.is_scalar or asked.type.has_entries)
    return not is_sized or (len(wrong) <= 1 and all(_is_narrow(a, b) for a, b in wrong))


def is_filler(asked: Asked, value: Any) -> bool:
    """Whether it is what one writes so as not to leave a blank: 0, all the same, or 1, 2, 3."""
    numbers = _numbers(value)
    if len(numbers) < 3 and asked.type.is_numeric:
        return bool(numbers) and not any(numbers)
    options = len(asked.part.options) or len(numbers)
    counting = [place % options + 1 for place in range(len(numbers))]
    return len(numbers) > 1 and (len(set(numbers)) == 1 or numbers == counting)


class Attempts:
    """What a student's answers to one problem, so far, show of real work."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        # Each earlier answer with its key.
        self._earlier: list[tuple[Any, Any]] = []
        # Answers that took work, and slips that could have been written without any.
        self._worked = self._thin = 0
        self._refused: set[str] = set()
        # Slips that look like guesses, until some other answer shows work.
        self._doubted: set[str] = set()

    @property
    def unfounded(self) -> set[str]:
        """The parts from which nothing is carried on."""
        return self._refused if self._worked else self._refused | self._doubted

    @cached_property
    def _givens(self) -> list[list[str]]:
        return [list(map(str, leaves(value))) for value in self._problem.given.values()]

    def _repeats(self, asked: Asked, value: Any) -> bool:
        """An earlier answer, where the right answer is no such copy."""
        pairs = self._earlier if asked.type.is_exact and value != asked.key else ()
        return any(value == said and asked.key != key for said, key in pairs)

    def _is_given(self, asked: Asked, value: Any) -> bool:
        """Whether it can be copied from the question."""
        texts = leaves(encode(value))
        if not asked.type.is_numeric:
            return False
        if len(texts) == 1:
            return any(str(texts[0]) in given for given in self._givens)
        return any(texts == given[: len(texts)] for given in self._givens)

    def _takes_work(self, asked: Asked, value: Any) -> bool:
        numbers = _numbers(value)
        if self._is_given(asked, value):
            return False
        if all(n == Q(1, 2) or (n.denominator == 1 and abs(n) <= _SMALL) for n in numbers):
            return len(set(numbers)) != 1 and not is_filler(asked, value)
        return True

    def carry_to(self, asked: Asked, value: Any) -> bool:
        """Whether `value`, which follows from credible slips, has earned the part's marks."""
        if self._repeats(asked, value):
            return False
        if not self._takes_work(asked, value):
            is_new = all(value not in leaves(said) for said, _ in self._earlier)
            is_unlikely = asked.type.is_scalar and is_new and value not in _FIRST_GUESSES
            return (self._worked > 0 or is_unlikely) and self._thin <= 1
        return self._thin <= self._worked + 1

    def refuse(self, asked: Asked) -> None:
        self._refused.add(asked.part.name)

    def add_earned(self, asked: Asked, value: Any) -> None:
        self._worked += self._takes_work(asked, value)
        self._earlier.append((value, asked.key))

    def add_wrong(self, asked: Asked, answer: Answer, value: Any, due: Any, known: bool) -> None:
        """`due` follows from credible answers; `known` says that a mistake gives `value`."""
        targets = [target for target in (due, *asked.rights) if target is not None]
        near = [target for target in targets if _has_few_slips(asked, answer, target)]
        is_narrow = known or any(_is_one_narrow_slip(asked, value, target) for target in near)
        is_copy = self._repeats(asked, value) or (
            len(leaves(value)) > 1 and self._is_given(asked, value)
        )
        # Where other answers show work, a pattern may be an honest result.
        is_declared = known and any(_numbers(value))
        is_idle = not (self._worked or is_declared) and is_filler(asked, value)
        if is_idle or not (is_narrow or (near and not is_copy)):
            self.refuse(asked)
        elif self._takes_work(asked, value) and not is_copy:
            self._worked += 1
        else:
            self._thin += 1
            if not is_narrow:
                self._doubted.add(asked.part.name)
        self._earlier.append((value, asked.key))
