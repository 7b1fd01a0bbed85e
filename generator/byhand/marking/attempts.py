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
from byhand.record.problem import Problem

# A slip in one term of a sum moves it by less than this share.
_NEAR = Q(1, 4)
# A whole number up to this is as easily written without the working as with it.
_SMALL = 10
_ALIKE_SPELLING = 0.8


def _is_one_digit_off(a: Q, b: Q) -> bool:
    """One digit changed, or two neighbours swapped."""
    x, y = str(a), str(b)
    if a.denominator != 1 or b.denominator != 1 or len(x) != len(y):
        return False
    changed = [place for place, (p, q) in enumerate(zip(x, y, strict=True)) if p != q]
    is_swap = len(changed) == 2 and changed[1] - changed[0] == 1 and sorted(x) == sorted(y)
    return len(changed) == 1 or is_swap


def _is_slip(said: Q, due: Q, places: int) -> bool:
    if abs(said - due) <= _NEAR * abs(due) or due in (-said, 10 * said, said / 10):
        return True
    top, bottom, scale = Q(due.numerator), Q(due.denominator), 10**places
    return (
        abs(said - due) <= 1
        or _is_one_digit_off(said * bottom, top)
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
        return not type.is_numeric or _is_slip(said[0], wanted[0], asked.part.places or 0)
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
        # The parts from which nothing is carried on.
        self.unfounded: set[str] = set()

    @cached_property
    def _givens(self) -> list[list[str]]:
        return [list(map(str, leaves(value))) for value in self._problem.given.values()]

    def _is_a_copy(self, asked: Asked, value: Any) -> bool:
        """Of an earlier answer or of a list of givens, where the right answer is no such copy."""
        if not asked.type.is_exact or value == asked.key:
            return False
        texts = leaves(encode(value))
        return any(value == said and asked.key != key for said, key in self._earlier) or (
            len(texts) > 1 and any(texts == given[: len(texts)] for given in self._givens)
        )

    def _takes_work(self, asked: Asked, value: Any) -> bool:
        numbers = _numbers(value)
        if not all(number.denominator == 1 and abs(number) <= _SMALL for number in numbers):
            return len(numbers) > 1 or not any(str(numbers[0]) in given for given in self._givens)
        return len(set(numbers)) != 1 and not is_filler(asked, value)

    def carry_to(self, asked: Asked, value: Any) -> bool:
        """Whether `value`, which follows from credible slips, has earned the part's marks."""
        if not self._takes_work(asked, value):
            return self._worked > 0
        return self._thin <= self._worked + 1 and not self._is_a_copy(asked, value)

    def add_earned(self, asked: Asked, value: Any) -> None:
        self._worked += self._takes_work(asked, value)
        self._earlier.append((value, asked.key))

    def add_wrong(self, asked: Asked, answer: Answer, value: Any, due: Any, known: bool) -> None:
        """`due` follows from the earlier answers; `known` says that a mistake gives `value`."""
        targets = [target for target in (due, *asked.rights) if target is not None]
        takes_work = self._takes_work(asked, value)
        # Where other answers show work, a small number or a pattern may be an honest result.
        is_copy = self._is_a_copy(asked, value) and (takes_work or len(leaves(value)) > 1)
        is_idle = not self._worked and (is_filler(asked, value) or self._is_a_copy(asked, value))
        if (
            is_copy
            or is_idle
            or not (known or any(_has_few_slips(asked, answer, target) for target in targets))
        ):
            self.unfounded.add(asked.part.name)
        elif takes_work:
            self._worked += 1
        else:
            self._thin += 1
        self._earlier.append((value, asked.key))
