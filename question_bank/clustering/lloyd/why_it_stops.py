"""The argument that Lloyd's algorithm stops: put it in order, fill a gap or find the flaw."""

import tomllib
from collections.abc import Hashable, Iterable, Sequence
from itertools import permutations
from pathlib import Path
from typing import Annotated, NamedTuple

from byhand import kit
from byhand.kit import part, step
from byhand.kit.bank_files import notation

from .. import base
from ..base import Shape


class Line(NamedTuple):
    name: str
    claim: str
    because: str
    needs: list[str]
    # Each is a false claim and what is wrong with it.
    flaws: list[list[str]]
    rivals: list[list[str]]


_TEXT = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
LINES = {name: Line(name, **fields) for name, fields in tomllib.loads(_TEXT).items()}


def _is_sound(names: Sequence[str]) -> bool:
    return all(need in names[:at] for at, name in enumerate(names) for need in LINES[name].needs)


_SOUND_ORDERS = [names for names in permutations(LINES) if _is_sound(names)]


class Given(kit.Givens):
    form: Annotated[str, kit.one_of("order", "gap", "flaw")] = "order"
    # The line that is asked about, left out or spoilt.
    line: Annotated[str, kit.one_of(*LINES)] = "falls"
    flaw: kit.Count = 1
    # Which arrangement of the lines or the options to use.
    shuffle: kit.Count = 1


class WhyItStops(base.Kind[Given]):
    headline = "choice"
    shapes = {
        "easy": [Shape(variant="order")],
        "medium": [Shape(variant="gap")],
        "hard": [Shape(variant="flaw")],
    }
    # There is one argument, and any of its lines can be the gap.
    pool = (len(LINES), len(LINES))
    least_mistakes = 0
    # The families of statements that the argument gives away, whatever is drawn.
    reserves = frozenset({
        "assign-lowers", "assign-rule", "counting", "final-value", "local", "objective-form",
        "one-point-distance", "rounds", "step-order", "stop-rule", "stopping", "update-lowers",
        "update-rule", "empty", "hard-assignment", "sum-not-mean",
    })  # fmt: skip

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        line = rng.choice(list(LINES.values()))
        if shape.variant == "flaw":
            return Given("flaw", line.name, flaw=rng.integer(1, len(line.flaws)))
        return Given(shape.variant, line.name, shuffle=rng.integer(1, 100_000))

    def validate(self) -> None:
        if self.given.flaw > len(self.line.flaws):
            raise kit.InputError(
                f"There is no flaw {self.given.flaw}. Use 1 to {len(self.line.flaws)}.", "flaw"
            )

    def fit(self, shape: Shape) -> bool:
        return self.given.form != "order" or self.number["stops"] < len(LINES)

    def reveals(self) -> Iterable[str]:
        return self.reserves

    def identity(self) -> Hashable:
        return self.given.form, self.given.line, tuple(map(notation().filled, self.printed))

    @step
    def argument(self) -> list[Line]:
        return list(LINES.values())

    @step
    def line(self) -> Line:
        return LINES[self.given.line]

    @step
    def flaw(self) -> list[str]:
        return self.line.flaws[self.given.flaw - 1]

    @step
    def number(self) -> dict[str, int]:
        """Each line's place in the question, from 1."""
        jumbled = self.given.form == "order"
        names = kit.Rng(self.given.shuffle).shuffled(LINES) if jumbled else LINES
        return {name: place for place, name in enumerate(names, 1)}

    @step
    def printed(self) -> list[str]:
        """The lines as the question has them, with "" for the gap."""
        changed = {"order": self.line.claim, "gap": "", "flaw": self.flaw[0]}[self.given.form]
        return [changed if name == self.line.name else LINES[name].claim for name in self.number]

    @step
    def options(self) -> list[str]:
        if self.given.form != "gap":
            return self.printed
        claims = [self.line.claim, *(claim for claim, _ in self.line.rivals)]
        return kit.Rng(self.given.shuffle).shuffled(claims)

    @step
    def labels(self) -> list[kit.Label]:
        if self.given.form != "gap":
            # Lines have numbers, because the sixth letter is the objective.
            return kit.numbered(len(self.options))
        pairs = zip(kit.lettered(len(self.options)), self.options, strict=True)
        return [kit.Label(letter.typed, text=claim) for letter, claim in pairs]

    @step
    def orders(self) -> list[list[int]]:
        return [[self.number[name] for name in names] for names in _SOUND_ORDERS]

    @part("order", marks=2, options=lambda s: kit.numbered(len(LINES)), also=lambda s: s.orders)
    def order(self) -> list[int] | None:
        return self.orders[0] if self.given.form == "order" else None

    @part("choice", options=lambda s: s.labels)
    def choice(self) -> int:
        if self.given.form == "gap":
            return self.options.index(self.line.claim) + 1
        return self.number[self.line.name]

    def key_points(self) -> list[str]:
        if self.given.form == "gap":
            return [self.line.because]
        return [self.flaw[1], f"It should read: {self.line.claim}"]

    @part("text", marks=2, key_points=key_points)
    def explanation(self) -> str | None:
        """A value is the same for every course. The template shows it in the course's notation."""
        return (
            None if self.given.form == "order" else notation().filled(" ".join(self.key_points()))
        )
