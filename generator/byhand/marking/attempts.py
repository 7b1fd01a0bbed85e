"""The rule of follow-through, which docs/marking.md gives in the same words.

1. Credit is carried on from a known mistake, a rounding or one slip, and from nothing else.
2. A slip is one wrong entry. It must be small, unless the student has two other numbers right.
3. Nothing is earned where both answers only repeat 0, 1 or numbers that are on the page already.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from byhand.answers import Answer, Asked
from byhand.answers.closeness import is_misrounded
from byhand.errors import InputError
from byhand.marking.following import Follower
from byhand.marking.slips import is_one_slip
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import Exact, leaves
from byhand.reading.numbers import read_stored
from byhand.record.problem import Problem

# One number can be right by luck, as where two papers share it.
_PROOF_OF_WORK = 2


@dataclass(frozen=True, eq=False)
class Attempt:
    asked: Asked
    answer: Answer
    # The value that the answer stands for, with which the chain is worked again.
    value: Any
    # The part's value if it is worked rightly from the student's earlier answers.
    due: Any
    # Whether one of the kind's mistakes gives it, from the key or from the earlier answers.
    is_known_mistake: bool


def _printed_numbers(problem: Problem) -> set[Exact]:
    numbers = set()
    for entry in leaves(list(problem.given.values())):
        with suppress(InputError):
            numbers.add(abs(read_stored(str(entry))))
    return numbers


def is_filler(asked: Asked, value: Any) -> bool:
    """Whether it is what one writes in place of a blank: 0s and 1s, or one pick throughout."""
    entries = leaves(value)
    if asked.value_form.can_be_guessed:
        return len(entries) > 1 and len(set(entries)) == 1
    return all(entry in (0, 1) for entry in entries)


def _numbers(attempts: Iterable[Attempt]) -> set[Exact]:
    """The numbers that these answers hold, without their signs. A pick is no number."""
    values = [x.value for x in attempts if not x.asked.value_form.can_be_guessed]
    return set(map(abs, leaves(values)))


class Attempts:
    """A student's answers to one problem so far, and what may be carried on from them."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._attempts: list[Attempt] = []
        self._earned: set[Attempt] = set()
        # A wrong answer is looked into only once something follows from it.
        self._credible: dict[Attempt, bool] = {}

    def add(self, attempt: Attempt, verdict: Verdict) -> None:
        self._attempts.append(attempt)
        if verdict.verdict != "wrong":
            self._earned.add(attempt)
        elif verdict.consistent:
            # It came from the answers above it, so it is no slip, however near the key it is.
            self._credible[attempt] = False

    def carry_to(self, attempt: Attempt) -> bool:
        """Whether the next answer, which is right given the earlier ones, earns its marks."""
        if attempt.due == attempt.asked.key:
            return True
        sources = [earlier for earlier in self._attempts if self._is_credible(earlier)]
        if self._only_repeats(attempt):
            sources = [x for x in sources if x in self._earned or not self._only_repeats(x)]
        return self._rests_on(attempt, sources)

    def _above(self, attempt: Attempt) -> list[Attempt]:
        return list(takewhile(lambda earlier: earlier is not attempt, self._attempts))

    def _rests_on(self, attempt: Attempt, sources: list[Attempt]) -> bool:
        """Whether what is due stays the same with only these of the earlier answers."""
        if sources == self._above(attempt):
            return True
        values = {source.asked.part.name: source.value for source in sources}
        due = self._follower.value(attempt.asked.part.name, values)
        return due is not None and bool(due == attempt.due)

    def _is_credible(self, attempt: Attempt) -> bool:
        if attempt not in self._credible:
            self._credible[attempt] = attempt in self._earned or self._is_explained(attempt)
        return self._credible[attempt]

    def _is_explained(self, attempt: Attempt) -> bool:
        """Whether it is a known mistake, a rounding or a slip, from the key or credible work."""
        asked, answer, above = attempt.asked, attempt.answer, self._above(attempt)

        def shows_work(right_numbers: Iterable[Exact]) -> bool:
            numbers = _numbers(self._earned.intersection(above)) | set(map(abs, right_numbers))
            return len(numbers - self._free_numbers) >= _PROOF_OF_WORK

        def is_near(value: Any) -> bool:
            is_rounding = is_misrounded(asked.part, answer, value)
            return is_rounding or is_one_slip(asked, answer, value, shows_work)

        if any(asked.type.stands_for(answer, value, rough=True) for _, value in asked.slips):
            return True
        if any(map(is_near, asked.rights)):
            return True
        if attempt.is_known_mistake or (attempt.due != asked.key and is_near(attempt.due)):
            return self._rests_on(attempt, list(filter(self._is_credible, above)))
        return False

    @cached_property
    def _free_numbers(self) -> set[Exact]:
        """The numbers that anyone can write with no work, without their signs."""
        return {0, 1} | _printed_numbers(self._follower.problem)

    def _only_repeats(self, attempt: Attempt) -> bool:
        """Whether it is filler, or its numbers are all on the page where the key's are not."""
        if is_filler(attempt.asked, attempt.value):
            return True
        if attempt.asked.value_form.can_be_guessed:
            return False
        seen = self._free_numbers | _numbers(self._above(attempt))

        def is_seen(value: Any) -> bool:
            return seen.issuperset(map(abs, leaves(value)))

        return is_seen(attempt.value) and not is_seen(attempt.asked.key)
