"""What the marker says of an answer."""

from typing import Literal

from msgspec import Struct


class Verdict(Struct, frozen=True):
    verdict: Literal["right", "follows", "wrong", "unreadable"]
    # The name of the first declared mistake that gives this answer, and that no other rules out.
    mistake: str | None = None
    # Markdown for the student, which never holds the right answer: the mistake's sentence,
    # a word about rounding, or why the answer cannot be read.
    note: str = ""
    # Whether a guess could have hit on the mistake's value, so that it is only suspected.
    hedged: bool = False
    # Whether a wrong answer is right given the student's earlier answers, which are too far from
    # the key for follow-through to credit it. A person may accept it.
    consistent: bool = False
