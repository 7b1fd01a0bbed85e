"""How many ways there are to cluster n points."""

from math import comb
from typing import NamedTuple


class Term(NamedTuple):
    """A term of inclusion and exclusion: `choices` ways to bar clusters and leave `allowed`."""

    choices: int
    allowed: int
    value: int


def onto_terms(n: int, k: int) -> list[Term]:
    """Terms that add up to the number of assignments that leave no cluster empty."""
    signed = [(-1) ** barred * comb(k, barred) for barred in range(k)]
    return [Term(c, k - barred, c * (k - barred) ** n) for barred, c in enumerate(signed)]
