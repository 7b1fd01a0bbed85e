"""How many parameters a fully connected network has."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import prod
from typing import Annotated, Any

from byhand import kit, limits
from byhand.kit import mistake, part, step

from ..base import Kind

_MOST_LAYERS = 30
# A larger layer is not drawn neuron by neuron.
_MOST_DRAWN = 8
# As in 5-10-1, where the dash is no minus sign.
_BETWEEN_SIZES = re.compile(r"(?<=\d)\s*(?:->|[-–→x×])\s*(?=\d)")


def _read_layers(raw: Any) -> tuple[int, ...]:
    if isinstance(raw, str):
        raw = _BETWEEN_SIZES.sub(",", raw)
    layers = tuple(kit.read_count(str(size)) for size in kit.read_numbers(raw))
    if len(layers) < 2:
        raise kit.InputError('Give at least the inputs and the outputs, as in "5, 10, 1".')
    limits.at_most(len(layers), _MOST_LAYERS, "layers")
    return layers


class Given(kit.Givens):
    layers: Annotated[
        tuple[int, ...],
        kit.Input(_read_layers, 'each layer\'s size, from inputs to outputs, such as "5, 10, 1"'),
    ]
    bias: Annotated[
        str,
        replace(
            kit.yes_or_no("whether the neurons have biases: no (the default) or yes"),
            spellings=(("bias", "biases"),),
        ),
    ] = "no"
    budget: Annotated[
        int, kit.described(kit.Count, "a number of parameters, to ask how wide a network it allows")
    ] = 0


class Shape(kit.BaseShape, frozen=True):
    most = {"hidden_layers": 6}

    hidden_layers: int = 0
    # "biases" has them whatever the quiz's rule. "budget" also asks for a width.
    variant: str = ""
    bias: str = "no"


def _count(layers: Sequence[int], has_biases: bool) -> int:
    return sum((before + has_biases) * after for before, after in pairwise(layers))


class NnParameters(Kind[Given]):
    headline = "parameters"
    pool = (300, 3_000)
    shapes = {
        "easy": [Shape(hidden_layers=1, variant="count")],
        "medium": [
            Shape(hidden_layers=3, variant="count"),
            Shape(hidden_layers=2, variant="biases"),
        ],
        "hard": [Shape(hidden_layers=2, variant="budget")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        largest = 8 if shape.hidden_layers == 1 else 20
        hidden = [rng.integer(3, largest) for _ in range(shape.hidden_layers)]
        layers = (rng.integer(2, 12), *hidden, rng.integer(1, 5))
        budget = 10 * rng.integer(20, 120) if shape.variant == "budget" else 0
        return Given(layers, "yes" if shape.variant == "biases" else shape.bias, budget)

    def validate(self) -> None:
        if not self.given.budget:
            return
        if len(self.given.layers) == 2:
            raise kit.InputError("With no hidden layer, there is no width to choose.", "budget")
        if self.given.budget < (least := self.count_at(1)):
            raise kit.InputError(
                f"Even with one neuron in each hidden layer, there are {least} parameters.",
                "budget",
            )

    @property
    def has_biases(self) -> bool:
        return self.given.bias == "yes"

    def count_at(self, width: int) -> int:
        """The number of parameters, if every hidden layer has this width."""
        first, *hidden, last = self.given.layers
        return _count([first, *[width] * len(hidden), last], self.has_biases)

    @property
    def coefficients(self) -> tuple[int, int, int]:
        """`count_at` as a polynomial in the width, from its square down."""
        constant, square = self.count_at(0), len(self.given.layers) - 3
        return square, self.count_at(1) - constant - square, constant

    @step
    def blocks(self) -> list[int]:
        """The number of weights between each layer and the next."""
        return [before * after for before, after in pairwise(self.given.layers)]

    @part("count", ask=False, may_be_large=True)
    def weights(self) -> int:
        return sum(self.blocks)

    @part("count", ask=False, may_be_large=True)
    def bias_count(self) -> int | None:
        return sum(self.given.layers[1:]) if self.has_biases else None

    @part("count", marks=2, may_be_large=True)
    def parameters(self) -> int:
        return self.weights + (self.bias_count or 0)

    @part("count", marks=2, may_be_large=True)
    def width(self) -> int | None:
        budget = self.given.budget
        return bisect_right(range(1, budget + 1), budget, key=self.count_at) if budget else None

    def drawing(self) -> kit.Figure | None:
        layers = self.given.layers
        if max(layers) > _MOST_DRAWN:
            return None
        alt = f"A fully connected network with layers of {', '.join(map(str, layers))} neurons."
        return kit.network_diagram(alt, [[""] * size for size in layers])

    @mistake("weights")
    def one_block_too_many(self) -> int | None:
        hidden = self.given.layers[1:-1]
        return self.weights + hidden[-1] ** 2 if hidden else None

    @mistake("parameters")
    def biases_counted(self) -> int | None:
        return None if self.has_biases else _count(self.given.layers, True)

    @mistake("parameters")
    def biases_left_out(self) -> int | None:
        return self.weights if self.has_biases else None

    @mistake("bias_count")
    def biases_for_inputs(self) -> int | None:
        return sum(self.given.layers) if self.has_biases else None

    @mistake("weights")
    def output_left_out(self) -> int | None:
        return sum(self.blocks[:-1]) or None

    @mistake("weights")
    def counted_paths(self) -> int | None:
        return prod(self.given.layers) if len(self.given.layers) == 3 else None

    @mistake("width")
    def over_budget(self) -> int | None:
        return self.width and self.width + 1
