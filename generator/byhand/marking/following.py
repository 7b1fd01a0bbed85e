"""Follow-through: a problem's chain worked again from a student's own values."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec

from byhand.answers.values import encode
from byhand.authoring.bank import Bank
from byhand.authoring.kind import Kind
from byhand.authoring.kind_errors import raised_in_a_bank
from byhand.authoring.outcome import BROKEN_CHAIN, part_values
from byhand.errors import InputError
from byhand.marking.rounding import all_rounded, by_terms
from byhand.record.problem import Part, Problem

# A student's values can be of a sort that no kind was written for, such as a negative square.
_UNWORKABLE = (*BROKEN_CHAIN, ValueError, TypeError, AttributeError)


def kind_of(problem: Problem, bank: Bank | None) -> type[Kind[Any]] | None:
    """Build a problem's kind from its own formulas if it has any, or else take the bank's."""
    if problem.formulas:
        from byhand.authoring.own.kind import stored_kind

        with suppress(ValueError, LookupError, msgspec.ValidationError):
            return stored_kind(problem.formulas)
        return None
    entry = (bank or Bank()).entries.get(problem.kind)
    return entry.load() if entry else None


class Follower:
    """Works only with a kind that the problem or `bank` holds, and that still gives the key."""

    def __init__(self, problem: Problem, bank: Bank | None) -> None:
        self.problem, self.bank = problem, bank

    @cached_property
    def chain(self) -> Kind[Any] | None:
        # A fault in a user's kind is reported, or its marks would be lost in silence.
        if not (kind := kind_of(self.problem, self.bank)):
            return None
        try:
            chain = kind(kind.given_type.read(self.problem.given))
            in_words = {part.name for part in self.problem.chain if part.in_words}
            worked = {n: v for n, v in self.problem.answers.items() if n not in in_words}
            if encode(part_values(chain, worked)) == worked:
                return chain
        except _UNWORKABLE as error:
            if not isinstance(error, InputError) and (fault := raised_in_a_bank(error)):
                raise fault from error
        return None

    def worked(self, own: Mapping[str, Any]) -> Kind[Any]:
        """The chain with the student's `own` values in place of those links."""
        assert self.chain
        return self.chain.with_links(own)

    def value(self, name: str, own: Mapping[str, Any]) -> Any:
        """A part's value given `own` values of earlier ones; None if they lead nowhere."""
        if self.chain:
            with suppress(*_UNWORKABLE):
                return part_values(self.worked(own), [name]).get(name)
        return None

    def slips(self, name: str, own: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        """Each of the problem's mistakes, and the part's value if it is made on top of `own`."""
        for mistake in self.problem.mistakes if self.chain else ():
            with suppress(*_UNWORKABLE):
                chain = self.worked(own)
                slip = chain.slips[mistake.name.replace("-", "_")]
                if slip.link not in own and (wrong := slip.work(chain)) is not None:
                    yield mistake.name, self.value(name, {**own, slip.link: wrong})

    def rounded_ways(self, part: Part, own: Mapping[str, Any], value: Any) -> Iterator[Any]:
        """What `value`, which follows from `own`, becomes when steps before it are rounded."""
        asked = part.places or 0
        for places in sorted({min(2, asked), asked, asked + 1}):
            yield by_terms(value, places, whole_terms=False)
            yield by_terms(value, places, whole_terms=True)
            if self.chain:
                with suppress(*_UNWORKABLE):
                    yield from self._rounded_links(part, own, value, places)

    def _rounded_links(
        self, part: Part, own: Mapping[str, Any], value: Any, places: int
    ) -> Iterator[Any]:
        chain = self.worked(own)
        parts = self.problem.chain
        earlier = parts[: [other.name for other in parts].index(part.name)]
        known = part_values(chain, (other.name for other in earlier))
        yield from chain.rounded_ways(part.name, known, value, places)
        roundable = [other.name for other in earlier if other.places is not None]
        inexact = [name for name in roundable if all_rounded(known[name], places) != known[name]]
        # One link rounded, or every link from some point on.
        for start, name in enumerate(inexact):
            fixed = {**own, name: all_rounded(known[name], places)}
            yield self.value(part.name, fixed)
            for later in inexact[start + 1 :]:
                fixed[later] = all_rounded(self.value(later, fixed), places)
            if inexact[start + 1 :]:
                yield self.value(part.name, fixed)
