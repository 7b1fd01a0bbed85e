"""Random draws that are the same on every machine and Python version."""

import json
import random
import re
import secrets
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, TypeVar

from byhand.errors import InputError

T = TypeVar("T")


def seed_from(seed: int | str | None) -> int | str:
    """Return the seed that a user gave, or else a fresh one.

    A fresh seed is one of too many to search, yet small enough for any JSON reader.
    """
    if seed is None:
        return 10**15 + secrets.randbelow(8 * 10**15)
    text = str(seed).strip()
    if not text or not text.isprintable():
        raise InputError("The seed is empty or unprintable. Give a number or a word.")
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) else text


class Rng:
    """One stream, named by its key.

    Python promises a stable sequence only for `random()`, so every method is built on that.
    """

    def __init__(self, *key: object) -> None:
        digest = sha256(json.dumps([str(piece) for piece in key]).encode()).digest()
        self._next = random.Random(int.from_bytes(digest)).random

    # Hidden from type checkers, which would otherwise allow any name.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # People reach for the names in Python's `random`.
            methods = ", ".join(method for method in vars(Rng) if not method.startswith("_"))
            raise AttributeError(f"rng has no {name}. Its methods are {methods}.")

    def integer(self, low: int, high: int) -> int:
        """Returns a whole number from `low` to `high`, both included."""
        return low + int(self._next() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        return self.shuffled(items)[:count]
