"""A part of a finished problem: its key, its form, and what a typed answer to it comes to."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from byhand.answers.base import Answer
from byhand.answers.exactly import Exactly
from byhand.answers.fields import Form, rows_of
from byhand.answers.registry import type_of
from byhand.errors import InputError
from byhand.maths.exact import ZERO, Q, leaves
from byhand.record.problem import LETTERS, Label, Part, Problem, Value


class Asked:
    def __init__(self, problem: Problem, part: Part) -> None:
        self.problem, self.part, self.type = problem, part, type_of(part)
        # Whether it is asked as multiple choice.
        self.is_lettered = bool(problem.options) and part.name == problem.parts[0].name

    @cached_property
    def key(self) -> Any:
        return self.type.decode(self.problem.answers[self.part.name])

    @cached_property
    def rights(self) -> list[Any]:
        """The key, and the other right values."""
        return [self.key, *map(self.type.decode, self.part.also)]

    @cached_property
    def slips(self) -> list[tuple[str, Any]]:
        """The name of each mistake that changes this part, and the value that it gives."""
        name, decode = self.part.name, self.type.decode
        return [(m.name, decode(m.values[name])) for m in self.problem.mistakes if name in m.values]

    @property
    def can_be_guessed(self) -> bool:
        return self.is_lettered or self.type.can_be_guessed

    @cached_property
    def form(self) -> Form:
        if not self.is_lettered:
            return self.type.form(self.problem.answers[self.part.name])
        options = zip(LETTERS, self.problem.options or (), strict=False)
        labels = [Label(letter, f"**{letter}.** {option.shown}") for letter, option in options]
        return Form(rows_of([None], "pick", labels))

    def entries(self, value: Any = None, rounded: bool = False) -> list[str]:
        """What stands in each field for a value, by default the key; in decimals if `rounded`."""
        if not self.is_lettered:
            return self.type.entries(self.key if value is None else value, rounded)
        for letter, option in zip(LETTERS, self.problem.options or (), strict=False):
            if option.right if value is None else self.type.decode(option.value) == value:
                return [letter]
        return [""]

    @property
    def guidance(self) -> str:
        """How to type it on one line, in plain text."""
        return "Type the letter of one option." if self.is_lettered else self.type.guidance()

    @property
    def box_guidance(self) -> str:
        """How to fill in the form's text boxes, in plain text."""
        if len(self.form.fields) == 1:
            return self.guidance
        precision = self.type.precision() if isinstance(self.type, Exactly) else "exact"
        return f"One number a box, {precision}."

    def _read(self, text: str, like: Value) -> Answer:
        answer = self.type.read(text, like, self.problem.given.get("points", ()))
        if answer.blanks == len(leaves(answer.value)):
            raise InputError("No answer is given.")
        return answer

    def read(self, typed: str) -> Answer:
        """Raises InputError for text that is no value of the type. A letter is no value."""
        text, key = self.type.prepared(typed), self.problem.answers[self.part.name]
        try:
            return self._read(text, key)
        except InputError:
            # Some values have another length, as the trace of a run that was stopped early has.
            for other in (*self.rights[1:], *(value for _, value in self.slips)):
                if isinstance(other, tuple) and other and len(other) != len(key):
                    with suppress(InputError):
                        answer = self._read(text, other)
                        if self.type.stands_for(answer, other, rough=True):
                            return answer
            raise

    def _by_entry(self, typed: str) -> tuple[Answer, Any] | None:
        """The answer, and the right value that is most like it."""
        if self.type.has_entries and not self.is_lettered:
            with suppress(InputError):
                answer = self.read(typed)
                return answer, max(self.rights, key=lambda right: self.type.share(answer, right))
        return None

    def right_entries(self, typed: str) -> list[bool | None]:
        """For each entry, whether it is right, or None if it is blank.

        Empty for an answer that is unreadable, or is right or wrong only as a whole.
        """
        found = self._by_entry(typed)
        return self.type.right_entries(*found) if found else []

    def wrong_entries(self, typed: str) -> list[str]:
        """The names, in Markdown, of the entries that are wrong and not blank."""
        pairs = zip(self.type.entry_names(self.key), self.right_entries(typed), strict=False)
        return list(dict.fromkeys(name for name, is_right in pairs if is_right is False))

    def share_right(self, typed: str) -> Q:
        """The share of its entries that are right; 0 if it has none that stand alone."""
        found = self._by_entry(typed)
        return self.type.share(*found) if found else ZERO

    def remark(self, answer: Answer) -> str:
        """A word on a wrong answer that no declared mistake explains."""
        if blanks := answer.blanks:
            return f"{blanks} {'entry has' if blanks == 1 else 'entries have'} no answer."
        return self.type.remark(answer, self.key)
