"""Linear relations between numbered vectors, such as x3 = 2x1 - x2: reading and drawing them."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

from byhand import kit, limits
from byhand.errors import InputError, quoted
from byhand.kit import Point, Q
from byhand.kit.expressions import read_formulas, tidied

from . import whole_data

MOST_VECTORS = 40
_HELP = 'relations between points, such as "x3 = 2x1 - x2; x4 = x1", or features: "f2 = 3f1 + 1"'
_TERM = re.compile(r"([+-])(?:\(?([\d.]+(?:/\d+)?)\)?\*?)?(?:([a-z])_?\(?(\d{1,3})\)?)?(?:/(\d+))?")


class Term(NamedTuple):
    coefficient: Q
    # A constant has no letter, and the number 0.
    letter: str
    number: int


class Relation(NamedTuple):
    left: tuple[Term, ...]
    right: tuple[Term, ...]

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.left + self.right

    def row(self, count: int) -> Point:
        """The left side less the right, from the last vector down, with the constant at the end."""
        entries = [Q(0)] * (count + 1)
        for side, way in ((self.left, 1), (self.right, -1)):
            for term in side:
                entries[count - term.number] += way * term.coefficient
        return tuple(entries)


def _side(text: str) -> tuple[Term, ...]:
    terms = []
    for piece in re.findall(r"[+-][^+-]*", text if text[:1] in ("+", "-") else f"+{text}"):
        found = _TERM.fullmatch(piece)
        if not (found and (found[2] or found[3])) or int(found[4] or 1) * int(found[5] or 1) == 0:
            raise InputError(
                f"{quoted(piece.lstrip('+'))} is no multiple of a vector. Give {_HELP}."
            )
        coefficient = kit.read_rational(found[1] + (found[2] or "1")) / int(found[5] or 1)
        terms.append(Term(coefficient, found[3] or "", int(found[4] or 0)))
    return tuple(terms)


def relation_of(text: str) -> Relation:
    bare = re.sub(r"\\(?:mathbf|boldsymbol)", "", text)
    sides = re.sub(r"[\s{}]", "", tidied(bare).lower()).split("=")
    if len(sides) != 2:
        raise InputError(f"{quoted(text)} needs one equals sign. Give {_HELP}.")
    return Relation(*map(_side, sides))


def _read(raw: Any) -> tuple[str, ...]:
    texts = tuple(text for each in read_formulas(raw) for text in each.split(",") if text.strip())
    limits.at_most(len(texts), MOST_VECTORS, "relations")
    terms = [term for text in texts for term in relation_of(text).terms]
    if len({term.letter for term in terms} - {""}) != 1:
        raise InputError(f"Use one letter for all the vectors. Give {_HELP}.")
    limits.at_most(max(term.number for term in terms), MOST_VECTORS, "vectors")
    return texts


Relations: TypeAlias = Annotated[tuple[str, ...], kit.Input(_read, _HELP)]


def _solved_for_last(row: Sequence[int], letter: str) -> str:
    """`row` has a coefficient for each vector, and adds up to 0."""
    *others, (number, own) = [(j, entry) for j, entry in enumerate(row, 1) if entry]
    way = 1 if own > 0 else -1
    right = "".join(f"{-way * entry:+}{letter}{j}" for j, entry in others)
    return f"{abs(own)}{letter}{number}={right or 0}"


def drawn_relations(rng: kit.Rng, count: int, letter: str) -> tuple[str, ...]:
    """Draws four relations, of which up to two follow from the first two."""
    independent = min(rng.integer(2, 4), count - 2)
    # Where every relation's sides have equal sums of coefficients, centring takes a direction away.
    is_balanced = rng.chance(0.5)
    rows = []
    for last in range(count - independent, count):
        row, first = [0] * count, rng.choice((-3, -2, -1, 2, 3))
        second = 1 - first if is_balanced else whole_data.signed(rng, 1, 3)
        for place, entry in zip(rng.sample(range(last), 2), (first, second), strict=True):
            row[place] = -entry
        row[last] = 1
        rows.append(row)
    multiples = rng.sample((-2, -1, 1, 2), 4 - independent)
    following = [whole_data.mixed((multiple, 1), rows[:2]) for multiple in multiples]
    ordered = rows[:2] + rng.shuffled(rows[2:] + following)
    return tuple(_solved_for_last(row, letter) for row in ordered)
