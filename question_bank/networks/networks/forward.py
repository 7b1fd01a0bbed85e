"""The forward pass of a small network, as the links and mistakes that two kinds start with."""

from functools import cached_property
from itertools import product
from typing import Annotated, Any, ClassVar, TypeAlias, TypeVar

from byhand import kit, limits
from byhand.kit import Exact, Point, Q, mistake, part, step
from byhand.kit.expressions import bracketed
from byhand.kit.matrices import neat
from byhand.maths import matrices, rough
from byhand.maths.exact import ZERO, approximate, exact, exp, rounded, sigmoid, symbolic
from byhand.maths.matrices import Matrix

from ..base import Kind, SquaredLoss, signed

Numbers: TypeAlias = tuple[Q, ...]
_MOST_NEURONS = 40
# A larger layer's weights would crowd its picture.
_MOST_LABELLED = 6
_ACTIVATIONS = kit.one_of(
    "relu", "sigmoid", "linear", identity="linear", none="linear", logistic="sigmoid"
)
_LOSSES = kit.one_of("squared", "cross-entropy", logistic="cross-entropy", log="cross-entropy")


def _numbers(help: str) -> kit.Input:
    return kit.described(kit.Numbers, help)


class Network(kit.Givens):
    hidden_weights: Annotated[
        Matrix, kit.described(kit.Matrix, 'a row for each hidden neuron, such as "1 2; 3 -4"')
    ]
    output_weights: Annotated[Point, kit.Input(kit.read_point, "the output neuron's weights")]
    test: Annotated[Point, kit.Input(kit.read_point, 'the input, such as "(1, 3)"')]
    y: Annotated[Q | None, kit.described(kit.Number, "the input's label, for a loss")] = None
    hidden_biases: Annotated[Numbers, _numbers("each hidden neuron's bias, if it has one")] = ()
    output_bias: Annotated[Q | None, kit.described(kit.Number, "the output neuron's bias")] = None
    second_weights: Annotated[
        Matrix,
        kit.described(
            kit.Matrix, "a row for each neuron of a second hidden layer", from_file=False
        ),
    ] = ()
    second_biases: Annotated[Numbers, _numbers("the biases of a second hidden layer")] = ()
    hidden_activation: Annotated[
        str, kit.Input(_ACTIVATIONS.read, "relu (the default), sigmoid or linear")
    ] = "relu"
    output_activation: Annotated[
        str, kit.Input(_ACTIVATIONS.read, "linear (the default), sigmoid or relu")
    ] = "linear"
    loss_function: Annotated[
        str,
        kit.Input(_LOSSES.read, "squared, or cross-entropy, which a sigmoid output has by default"),
    ] = ""
    squared_loss: SquaredLoss = "sum"


N = TypeVar("N", bound=Network)


class Shape(kit.BaseShape, frozen=True):
    least = {"inputs": 2, "neurons": 2}
    most = {"inputs": 4, "neurons": 4}

    inputs: int = 0
    # In the first hidden layer.
    neurons: int = 0
    # The output is "linear" or a "sigmoid". "deep" has a second hidden layer, and "biases" has
    # biases whatever the quiz's rule.
    variant: str = ""
    bias: str = "no"
    squared_loss: str = "sum"


def drawn_network(rng: kit.Rng, shape: Shape) -> dict[str, Any]:
    """Proposes the inputs of a network with ReLU inside, but no label."""
    is_deep, is_sigmoid = shape.variant == "deep", shape.variant == "sigmoid"
    second = 3 if is_deep else 0
    network: dict[str, Any] = {
        "hidden_weights": tuple(signed(rng, shape.inputs, 3) for _ in range(shape.neurons)),
        "second_weights": tuple(signed(rng, shape.neurons, 2) for _ in range(second)),
        "output_weights": signed(rng, second or shape.neurons, *((1, 10) if is_sigmoid else (4,))),
        "test": signed(rng, shape.inputs, 3 if is_deep or is_sigmoid else 5),
        "output_activation": "sigmoid" if is_sigmoid else "linear",
        "squared_loss": shape.squared_loss,
    }
    if shape.bias == "yes" or shape.variant == "biases":
        network["hidden_biases"] = signed(rng, shape.neurons, 4)
        network["second_biases"] = signed(rng, second, 4)
        network["output_bias"] = signed(rng, 1, 4)[0]
    return network


def _sums(weights: Matrix, values: Numbers, biases: Numbers) -> Numbers:
    sums = matrices.applied(weights, values)
    return tuple(a + b for a, b in zip(sums, biases, strict=True)) if biases else sums


def _range_of_activation(chain: Any) -> tuple[int | None, int | None]:
    """Bounds for options: no hidden neuron gives a value that its activation cannot."""
    return {"relu": (0, None), "sigmoid": (0, 1)}.get(chain.given.hidden_activation, (None, None))


def _activated(activation: str, value: Q) -> Q:
    if activation == "sigmoid":
        return rough.sigmoid(value)
    return max(value, ZERO) if activation == "relu" else value


def _names(letter: str, link: str) -> Any:
    return lambda s: kit.subscripted(letter, letter, len(getattr(s, link)))


def _as_factor(value: Exact) -> str:
    """A long number keeps six places in a product, so that the result is right to its four."""
    number = approximate(value)
    return kit.tex(number if neat(number) else rounded(number, 6) or rough.significant(number, 2))


def _shown(value: Exact) -> str:
    """A number as the plain text of a figure."""
    return f"{float(rounded(value, 3)):g}".replace("-", "−")


class Forward(Kind[N]):
    # Whether the hidden neurons' values and the loss are asked for, and not just the output.
    asks_every_layer: ClassVar[bool] = True
    template_helpers = {"approximate": approximate, "as_factor": _as_factor, "bracketed": bracketed}

    def validate(self) -> None:
        given, before = self.given, ("test", len(self.given.test))
        for name in ("hidden", "second", "output"):
            weights = getattr(given, f"{name}_weights")
            rows = (weights,) if name == "output" else weights
            limits.at_most(len(rows), _MOST_NEURONS, "neurons in a layer", f"{name}_weights")
            if rows and len(rows[0]) != before[1]:
                raise kit.InputError(
                    f"A neuron needs a weight for each value that it is fed: {before[1]}, from "
                    f"{before[0]}. In {name}_weights it has {len(rows[0])}. A row is a neuron.",
                    f"{name}_weights",
                )
            if len(getattr(given, f"{name}_biases", ())) not in (0, len(rows)):
                raise kit.InputError(
                    f"Give one bias for each row of {name}_weights.", f"{name}_biases"
                )
            before = (f"{name}_weights", len(rows)) if rows else before
        if self.is_cross_entropy and given.output_activation != "sigmoid":
            raise kit.InputError(
                "The cross-entropy needs a probability. Make the output a sigmoid.", "loss_function"
            )
        if self.is_cross_entropy and given.y not in (None, -1, 0, 1):
            raise kit.InputError(
                "The cross-entropy needs the label 0 or 1. For another, use the squared loss.", "y"
            )

    def is_fit_forward(self) -> bool:
        """Whether each layer has just one neuron that is off, and all the sums are small."""
        layers = [sums for sums in (self.hidden_sums, self.second_sums) if sums]
        largest = 3 if self.given.output_activation == "sigmoid" else 40
        return (
            all(all(sums) and sum(value < 0 for value in sums) == 1 for sums in layers)
            and max(abs(value) for sums in layers for value in sums) <= 20
            and 0 < abs(self.score) <= largest
        )

    @property
    def is_cross_entropy(self) -> bool:
        usual = "cross-entropy" if self.given.output_activation == "sigmoid" else "squared"
        return (self.given.loss_function or usual) == "cross-entropy"

    @property
    def target(self) -> Q | None:
        """The label. For the cross-entropy, -1 is the class 0."""
        y = self.given.y
        return ZERO if y == -1 and self.is_cross_entropy else y

    @cached_property
    def is_rough(self) -> bool:
        """Sigmoids of sums of sigmoids have no exact form worth writing, so decimals are used."""
        sums = (*self.hidden_sums, *(self.second_sums or ()))
        return self.given.hidden_activation == "sigmoid" and any(sums)

    def _layer(self, sums: Numbers) -> Numbers:
        return tuple(_activated(self.given.hidden_activation, value) for value in sums)

    @part("numbers", ask=False, items=_names("a", "hidden_sums"))
    def hidden_sums(self) -> Numbers:
        return _sums(self.given.hidden_weights, self.given.test, self.given.hidden_biases)

    @part(
        "numbers",
        ask=lambda s: s.asks_every_layer,
        items=_names("h", "hidden"),
        rough=lambda s: s.is_rough,
        between=_range_of_activation,
    )
    def hidden(self) -> Numbers:
        return self._layer(self.hidden_sums)

    @step
    def second_sums(self) -> Numbers:
        hidden = tuple(map(approximate, self.hidden))
        return _sums(self.given.second_weights, hidden, self.given.second_biases)

    @part(
        "numbers",
        ask=lambda s: s.asks_every_layer,
        items=_names("g", "second"),
        rough=lambda s: s.is_rough,
        between=_range_of_activation,
    )
    def second(self) -> Numbers | None:
        return self._layer(self.second_sums) or None

    @property
    def last(self) -> Numbers:
        """The values that the output neuron is fed."""
        return tuple(map(approximate, self.second or self.hidden))

    @step
    def score(self) -> Q:
        bias = self.given.output_bias or ZERO
        return _sums((self.given.output_weights,), self.last, (bias,))[0]

    def _output_at(self, score: Q) -> Exact:
        activation = self.given.output_activation
        is_exact_sigmoid = activation == "sigmoid" and not self.is_rough
        return sigmoid(score) if is_exact_sigmoid else _activated(activation, score)

    @part(
        "number",
        marks=lambda s: 2 if s.asks_every_layer else 1,
        symbol=r"\hat y",
        rough=lambda s: s.is_rough,
        between=lambda s: (0, 1) if s.given.output_activation == "sigmoid" else (None, None),
    )
    def output(self) -> Exact:
        return self._output_at(self.score)

    @property
    def loss_factor(self) -> Q:
        return Q(1, 2) if self.given.squared_loss == "half" else Q(1)

    def _cross_entropy(self, label: Q) -> Exact | None:
        # Imported here, since a network with rational answers has no need of it.
        import sympy

        margin = self.score if label else -self.score
        if self.output != self._output_at(self.score):
            # The student's own probability is carried on.
            chance = approximate(self.output if label else 1 - self.output)
            return exact(-sympy.log(symbolic(chance))) if 0 < chance < 1 else None
        return (
            rough.logistic_loss(margin) if self.is_rough else sympy.log(1 + symbolic(exp(-margin)))
        )

    @part("number", ask=lambda s: s.asks_every_layer, symbol="L", rough=lambda s: s.is_rough)
    def loss(self) -> Exact | None:
        if (label := self.target) is None:
            return None
        if self.is_cross_entropy:
            return self._cross_entropy(label)
        return exact(self.loss_factor * (self.output - label) ** 2)

    def drawing(self, with_values: bool = False) -> kit.Figure | None:
        """The network with its weights, or with the values of its neurons."""
        given = self.given
        blocks = [b for b in (given.hidden_weights, given.second_weights) if b]
        blocks.append((given.output_weights,))
        layers = [("x", given.test), ("h", self.hidden), ("g", self.second), ("ŷ", (self.output,))]
        texts = [
            [
                (letter if letter == "ŷ" else f"{letter}_{j}")
                + (f"\n{_shown(value)}" if with_values else "")
                for j, value in enumerate(values, 1)
            ]
            for letter, values in layers
            if values
        ]
        labels = {
            (number, a, b): _shown(block[b][a])
            for number, block in enumerate(blocks)
            if len(block) * len(block[0]) <= _MOST_LABELLED
            for a, b in product(range(len(block[0])), range(len(block)))
        }
        alt = f"A network with layers of {', '.join(str(len(layer)) for layer in texts)} neurons"
        alt += ", and the value of each neuron." if with_values else "."
        return kit.network_diagram(alt, texts, labels)

    @property
    def _is_relu(self) -> bool:
        return self.given.hidden_activation == "relu"

    @mistake(
        "hidden",
        says=r"You left out the ReLU that gives $\mathbf h$. It turns a negative sum into $0$.",
    )
    def no_relu(self) -> Numbers | None:
        return self.hidden_sums if self._is_relu and min(self.hidden_sums) < 0 else None

    @mistake(
        "hidden_sums",
        says=r"You read $\mathbf W$ down its columns. A neuron's weights are one row.",
    )
    def weights_transposed(self) -> Numbers | None:
        given = self.given
        turned = matrices.transposed(given.hidden_weights)
        if len(turned) != len(turned[0]) or turned == given.hidden_weights:
            return None
        return _sums(turned, given.test, given.hidden_biases)

    @mistake("hidden_sums", says="You left out the hidden neurons' biases.")
    def biases_left_out(self) -> Numbers | None:
        given = self.given
        return _sums(given.hidden_weights, given.test, ()) if any(given.hidden_biases) else None

    @mistake("second", says="You left out the ReLU of the second hidden layer.")
    def no_second_relu(self) -> Numbers | None:
        return self.second_sums if self._is_relu and min(self.second_sums, default=0) < 0 else None
