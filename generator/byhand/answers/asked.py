"""A part of a finished problem: its key, its form, and what a typed answer to it comes to."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from byhand.answers.base import Answer
from byhand.answers.boxes import several_to_a_box
from byhand.answers.closeness import cut_to_size
from byhand.answers.clusters import Groups
from byhand.answers.exactly import written_out
from byhand.answers.fields import Form, rows_of
from byhand.answers.intervals import precision_text
from byhand.answers.labels import row_labels
from byhand.answers.registry import type_of
from byhand.errors import InputError
from byhand.escaping import markdown_text
from byhand.maths.exact import ZERO, Q, approximate, leaves
from byhand.reading.text import tidied, two_readings
from byhand.record.problem import LETTERS, Label, Part, Problem, Value

_SPARE_LENGTH = 1_000
_RAISED_POINT = re.compile(r"(?<![\w./^)·])(\d+)[·⋅∙](\d+)(?![^\s,;)\]%])")
# Reading drops this mark, which on a point changes nothing.
_TRANSPOSED = re.compile(r"ᵀ|\^\{?(?:T|⊤|\\top)")
# A value this many times the right one is not worked on: it could make a power of e explode.
_WILDEST = 10_000


def _size(value: Any) -> Q:
    return max(abs(approximate(number)) for number in leaves(value))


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

    @cached_property
    def value_form(self) -> Form:
        """What the value itself is filled in, even if the question asks for a letter instead."""
        return self.type.form(self.problem.answers[self.part.name])

    @cached_property
    def form(self) -> Form:
        if not self.is_lettered:
            return self.value_form
        options = zip(LETTERS, self.problem.options or (), strict=False)
        labels = [Label(letter, f"**{letter}.** {option.shown}") for letter, option in options]
        return Form(rows_of([None], "pick", labels), "Type the letter of one option.")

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
        return self.form.guidance

    @property
    def box_guidance(self) -> str:
        """How to fill in the form's text boxes, in plain text."""
        if len(self.form.fields) == 1:
            return self.guidance
        return f"One number a box, {precision_text(self.part)}."

    @property
    def column_headings(self) -> tuple[str, ...]:
        """Markdown to head each column of the form's boxes; nothing unless they are a table."""
        form, headings = self.form, self.part.columns
        width = len(form.rows[0].fields)
        if width == 1 or form.is_matrix or not (headings or len(form.rows) > 1):
            return ()
        return headings or tuple(f"Entry {number}" for number in range(1, width + 1))

    @cached_property
    def entry_names(self) -> list[str]:
        """Markdown for each entry that is right or wrong by itself; none if only the whole is."""
        part, form, key = self.part, self.form, self.key
        if self.is_lettered or form.up_to or not isinstance(key, tuple):
            return []
        if form.is_matrix:
            rows, columns = range(1, len(key) + 1), range(1, len(key[0]) + 1)
            return [f"row {row}, column {column}" for row in rows for column in columns]
        if part.items or part.open_ended:
            labelled = zip(row_labels(part.items, len(key)), key, strict=True)
            return [label.shown for label, entry in labelled for _ in leaves(entry)]
        what = "place" if form.write_in else "coordinate"
        return [f"{what} {number}" for number in range(1, len(key) + 1)]

    def prepared(self, typed: str) -> str:
        """The text, tidied. Raises InputError if it is too long, or tidying would change it."""
        part = self.part
        if len(typed) > _SPARE_LENGTH + 3 * max(len(part.shown), len(part.typed)):
            raise InputError("This is too long for an answer. Give the result alone.")
        if not (part.in_words or part.options) and (raised := _RAISED_POINT.search(typed)):
            raise two_readings(raised[0], f"{raised[1]}.{raised[2]}", f"{raised[1]}*{raised[2]}")
        if _TRANSPOSED.search(typed.rpartition("=")[2]) and self.value_form.is_matrix:
            raise InputError("Write the matrix out row by row, with no transpose.")
        text = re.sub(r"(?<!\.)\.$", "", tidied(typed).strip("'`‘’ "))
        # After the entries of a list, a last comma may stand before a blank.
        if not (text := text if part.items else re.sub(r"(?<=\d)[,;]$", "", text)):
            raise InputError("No answer is given.")
        return text

    def typed_in(self, boxes: Sequence[str]) -> str:
        """The text to mark for what stands in the form's boxes.

        A whole answer may stand in the first box, and a whole row in the first of its row.
        """
        boxes = [box.strip() for box in boxes]
        if len(boxes) != len(self.form.fields):
            return " ".join(boxes).strip()
        for text in () if self.form.can_be_guessed else several_to_a_box(self.form.by_row(boxes)):
            with suppress(InputError):
                self.read(text)
                return text
        return self.form.text(boxes)

    def _read(self, text: str, like: Value) -> Answer:
        answer = self.type.read(text, like, self.problem.given.get("points", ()))
        if answer.blanks == len(leaves(answer.value)):
            raise InputError("No answer is given.")
        return answer

    def read(self, typed: str) -> Answer:
        """Raises InputError for text that is no value of the type. A letter is no value."""
        text, key = self.prepared(typed), self.problem.answers[self.part.name]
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

    def is_unfinished(self, typed: str) -> bool:
        """Whether the text can be read, but leaves some entries blank."""
        with suppress(InputError):
            return bool(self.read(typed).blanks)
        return False

    def as_read(self, typed: str) -> str:
        """Markdown for how the text was understood, with ? for a blank; empty if it was not."""
        try:
            answer = self.read(typed)
        except InputError:
            return ""
        if self.part.places is not None:
            return self.type.shown(written_out(answer), named=False, rounding=False)
        if not answer.blanks:
            # Sets that the student did not number are shown with no numbers.
            type = self.type if answer.numbered else Groups(self.part)
            return type.shown(answer.value, named=False)
        each = ("?" if entry is None else self.type.entries((entry,))[0] for entry in answer.value)
        return markdown_text(", ".join(each))

    def workable(self, answer: Answer) -> Any:
        """A student's value in a form that every chain can take, or None if it has none."""
        value = answer.value
        if self.part.symbols:
            return value if self.type.alike(value, value) else None
        if answer.blanks or _size(value) > _WILDEST * (1 + _size(self.key)):
            return None
        if self.part.places is not None:
            return cut_to_size(value)
        return value if all(isinstance(entry, int) for entry in leaves(value)) else None

    def share(self, answer: Answer, value: Any) -> Q:
        """The share of the answer's entries that are those of `value`."""
        if self.form.style != "tick":
            entries = self.type.compare(answer, value)
            return Q(entries.count(True), len(entries))
        # A wrong tick cancels a right one, as in Moodle and Canvas: no tick is no work.
        ticked, wanted = (set(filter(None, self.type.entries(x))) for x in (answer.value, value))
        return Q(max(len(ticked & wanted) - len(ticked - wanted), 0), len(wanted))

    def _by_entry(self, typed: str) -> tuple[Answer, Any] | None:
        """The answer, and the right value that is most like it."""
        if self.entry_names:
            with suppress(InputError):
                answer = self.read(typed)
                return answer, max(self.rights, key=lambda right: self.share(answer, right))
        return None

    def right_entries(self, typed: str) -> list[bool | None]:
        """For each entry, whether it is right, or None if it is blank.

        Empty for an answer that is unreadable, or is right or wrong only as a whole.
        """
        found = self._by_entry(typed)
        return self.type.compare(*found) if found else []

    def wrong_entries(self, typed: str) -> list[str]:
        """The names, in Markdown, of the entries that are wrong and not blank."""
        pairs = zip(self.entry_names, self.right_entries(typed), strict=False)
        return list(dict.fromkeys(name for name, is_right in pairs if is_right is False))

    def share_right(self, typed: str) -> Q:
        """The share of its entries that are right; 0 if it has none that stand alone."""
        found = self._by_entry(typed)
        return self.share(*found) if found else ZERO

    def remark(self, answer: Answer) -> str:
        """A word on a wrong answer that no declared mistake explains."""
        if blanks := answer.blanks:
            return f"{blanks} {'entry has' if blanks == 1 else 'entries have'} no answer."
        return self.type.remark(answer, self.key)
