"""The derivative of a small network's loss in one weight, by the chain rule."""

import re
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from byhand import kit
from byhand.kit import Exact, Q, mistake, part
from byhand.maths import matrices
from byhand.maths.exact import exact, total
from byhand.maths.matrices import Matrix

from .forward import Forward, Network, Numbers, Shape, drawn_network

_HELP = (
    "W12 is hidden neuron 1's weight for input 2, U12 the same in a second hidden layer, and v1 an "
    "output weight; b1, c1 and b0 are those layers' biases"
)
_NAME = re.compile(r"([wu]?)(?:(\d)(\d)|(\d{1,2}),(\d{1,2}))|([vbc])(\d{1,2})")


def _read_weight(raw: Any) -> str:
    """Returns a letter and then its numbers, as in "W1,2"."""
    if not (found := _NAME.fullmatch(re.sub(r"[\s_{}()\[\]$]", "", str(raw).lower()))):
        raise kit.InputError(f"That names no weight. {_HELP}.")
    numbers = (str(int(group)) for group in found.groups() if group and group.isdigit())
    return (found[6] or found[1].upper() or "W") + ",".join(numbers)


class Given(Network):
    weight: Annotated[str, kit.Input(_read_weight, f"W11 if left out. {_HELP}")] = "W1,1"
    rate: Annotated[Q | None, kit.described(kit.Positive, "the size of a gradient step")] = None


class Weight(NamedTuple):
    """One weight or bias, and its place in the network."""

    tex: str
    # "hidden", "second" or "output".
    layer: str
    # Both count from 0. A bias has no source.
    neuron: int
    source: int | None


def _located(name: str) -> Weight:
    letter, numbers = name[0], [int(number) for number in name[1:].split(",")]
    tex = f"{letter}_{{{(',' if max(numbers) > 9 else '').join(map(str, numbers))}}}"
    if letter == "v" or name == "b0":
        return Weight(tex, "output", 0, numbers[0] - 1 if letter == "v" else None)
    layer = "hidden" if letter in "Wb" else "second"
    return Weight(tex, layer, numbers[0] - 1, numbers[1] - 1 if numbers[1:] else None)


def _deltas(letter: str, link: str) -> Any:
    return lambda s: kit.subscripted(rf"\{letter}", letter, len(getattr(s, link)))


def _is_rough(chain: "Backpropagation") -> bool:
    return chain.is_rough


class Backpropagation(Forward[Given]):
    headline = "gradient"
    asks_every_layer = False
    shapes = {
        "easy": [Shape(inputs=2, neurons=2, variant="output")],
        "medium": [Shape(inputs=2, neurons=3, variant="linear")],
        "hard": [
            Shape(inputs=2, neurons=3, variant="deep"),
            Shape(inputs=2, neurons=3, variant="sigmoid"),
        ],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        network, neuron = drawn_network(rng, shape), rng.integer(1, shape.neurons)
        if shape.variant == "output":
            weight, rate = f"v{neuron}", None
        else:
            weight = f"W{neuron},{rng.integer(1, shape.inputs)}"
            rate = Q(1, 10) if shape.variant == "sigmoid" else Q(rng.choice((1, 2, 5)), 100)
        if shape.variant == "sigmoid":
            return Given(**network, y=Q(rng.integer(0, 1)), weight=weight, rate=rate)
        miss = rng.choice((-1, 1)) * rng.integer(2, 9)
        return Given(**network, y=cls(Given(**network)).score + miss, weight=weight, rate=rate)

    def validate(self) -> None:
        super().validate()
        given, weight = self.given, self.weight
        rows = self._rows
        is_there = 0 <= weight.neuron < len(rows) and (
            bool(self._biases) if weight.source is None else 0 <= weight.source < len(rows[0])
        )
        if not is_there:
            raise kit.InputError(f"This network has no {given.weight}. {_HELP}.", "weight")
        if given.rate and given.y is None:
            raise kit.InputError("A gradient step needs a loss, so give the label.", "y")

    def fit(self, shape: Shape) -> bool:
        if not (abs(self.fed) > 1 and self.is_fit_forward()):
            return False
        if self.weight.layer == "output":
            return True
        neuron = self.weight.neuron
        if shape.variant == "sigmoid":
            # A sure and right output, or a small weight, would leave a derivative of almost 0.
            margin = self.score if self.target else -self.score
            is_large = margin <= 1 and abs(self.given.output_weights[neuron]) >= Q(2, 5)
            return is_large and self.hidden[neuron] > 0
        return self.hidden[neuron] > 0 and bool(self.gradient)

    @cached_property
    def weight(self) -> Weight:
        return _located(self.given.weight)

    @property
    def _rows(self) -> Matrix:
        """The weights of the layer that the chosen weight is in."""
        weights = getattr(self.given, f"{self.weight.layer}_weights")
        return (weights,) if self.weight.layer == "output" else tuple(weights)

    @property
    def _biases(self) -> Numbers:
        if self.weight.layer != "output":
            return tuple(getattr(self.given, f"{self.weight.layer}_biases"))
        return () if self.given.output_bias is None else (self.given.output_bias,)

    @property
    def old_weight(self) -> Q:
        neuron, source = self.weight.neuron, self.weight.source
        return self._biases[neuron] if source is None else Q(self._rows[neuron][source])

    @property
    def fed(self) -> Q:
        """The value that the chosen weight multiplies."""
        values = {"hidden": self.given.test, "second": self.hidden, "output": self.last}
        return Q(1) if self.weight.source is None else values[self.weight.layer][self.weight.source]

    @property
    def of(self) -> str:
        """What is differentiated, in TeX. With no label, it is the output."""
        return r"\hat y" if self.target is None else "L"

    @property
    def is_rough_backwards(self) -> bool:
        """Whether the backward pass is worked in decimals, as it is for multiples of a sigmoid."""
        return self.is_rough or not isinstance(self.output, Q)

    @property
    def meets_the_bend(self) -> bool:
        """Whether a ReLU is fed exactly 0, where it has no derivative of its own."""
        given, sums = self.given, (*self.hidden_sums, *self.second_sums)
        at_output = given.output_activation == "relu" and not self.score
        return at_output or (given.hidden_activation == "relu" and not all(sums))

    @staticmethod
    def slope(activation: str, value: Exact) -> Exact:
        """An activation's derivative, from the value that it gave out."""
        if activation == "sigmoid":
            return exact(value * (1 - value))
        return Q(int(activation == "linear" or value > 0))

    @property
    def output_factors(self) -> list[Exact]:
        """The factors whose product is the derivative in the output neuron's sum."""
        output, activation = self.output, self.given.output_activation
        if self.target is not None and self.is_cross_entropy:
            return [exact(output - self.target)]
        factors = [] if self.target is None else [2 * self.loss_factor, exact(output - self.target)]
        return [*factors, self.slope(activation, output)]

    @part("number", symbol=r"\delta", rough=_is_rough, between=(None, None))
    def output_delta(self) -> Exact:
        delta: Exact = Q(1)
        for factor in self.output_factors:
            delta = exact(delta * factor)
        return delta

    def passed_back(self, deltas: Numbers, rows: Matrix, values: Numbers | None) -> Numbers:
        """Returns a layer's deltas from the next layer's. With no `values`, no slope is used."""
        sums = (
            total(exact(delta * weight) for delta, weight in zip(deltas, column, strict=True))
            for column in matrices.transposed(rows)
        )
        if values is None:
            return tuple(sums)
        slopes = (self.slope(self.given.hidden_activation, value) for value in values)
        return tuple(exact(each * slope) for each, slope in zip(sums, slopes, strict=True))

    @property
    def _from_output(self) -> tuple[Numbers, Matrix]:
        return (self.output_delta,), (self.given.output_weights,)

    @part("numbers", items=_deltas("gamma", "second"), rough=_is_rough)
    def second_deltas(self) -> Numbers | None:
        if not self.second or self.weight.layer == "output":
            return None
        return self.passed_back(*self._from_output, self.second)

    @property
    def after_hidden(self) -> tuple[Numbers, Matrix]:
        """The deltas and the weights of the layer that the first hidden layer feeds."""
        deltas = self.second_deltas
        return (deltas, self.given.second_weights) if deltas else self._from_output

    @part("numbers", items=_deltas("delta", "hidden"), rough=_is_rough)
    def hidden_deltas(self) -> Numbers | None:
        is_needed = self.weight.layer == "hidden"
        return self.passed_back(*self.after_hidden, self.hidden) if is_needed else None

    @property
    def own_delta(self) -> Exact:
        """The delta of the neuron that the chosen weight belongs to."""
        deltas = self.hidden_deltas or self.second_deltas or (self.output_delta,)
        return deltas[self.weight.neuron]

    @part(
        "number",
        marks=2,
        symbol=lambda s: rf"\frac{{\partial {s.of}}}{{\partial {s.weight.tex}}}",
        rough=_is_rough,
        between=(None, None),
    )
    def gradient(self) -> Exact:
        return exact(self.own_delta * self.fed)

    @part("number", extra_places=1, rough=_is_rough, between=(None, None))
    def new_weight(self) -> Exact | None:
        return self.given.rate and exact(self.old_weight - self.given.rate * self.gradient)

    @mistake("second_deltas")
    def dead_relu_in_second_layer(self) -> Numbers | None:
        is_met = self.second_deltas and self._is_relu and not all(self.second or ())
        return self.passed_back(*self._from_output, None) if is_met else None

    @mistake("hidden_deltas")
    def dead_relu_passes(self) -> Numbers | None:
        is_met = self.hidden_deltas and self._is_relu and not all(self.hidden)
        return self.passed_back(*self.after_hidden, None) if is_met else None

    @mistake("output_delta")
    def factor_two(self) -> Exact | None:
        if self.target is None or self.is_cross_entropy:
            return None
        return exact(self.output_delta * (Q(1, 2) if self.loss_factor == 1 else 2))

    @mistake("output_delta")
    def difference_reversed(self) -> Exact | None:
        return None if self.target is None else -self.output_delta

    @mistake("gradient")
    def input_left_out(self) -> Exact | None:
        return None if self.fed == 1 else self.own_delta

    @mistake("gradient")
    def weight_for_input(self) -> Exact | None:
        return None if self.fed == self.old_weight else exact(self.own_delta * self.old_weight)

    @mistake("new_weight")
    def up_the_gradient(self) -> Exact | None:
        return self.given.rate and exact(self.old_weight + self.given.rate * self.gradient)
