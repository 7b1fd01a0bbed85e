"""What the marker says of an answer."""

from typing import Literal

from msgspec import Struct


class Verdict(Struct, frozen=True):
    verdict: Literal["right", "follows", "wrong", "unreadable"]
    # The name of the first declared mistake that gives this answer.
    mistake: str | None = None
    # Markdown for the student, which never holds the right answer: the mistake's sentence,
    # a word about rounding, or why the answer cannot be read.
    note: str = ""
