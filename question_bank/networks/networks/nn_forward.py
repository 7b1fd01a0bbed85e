"""A small network's output for one input, and its loss."""

from byhand import kit
from byhand.kit import Exact, Q, mistake
from byhand.maths import rough
from byhand.maths.exact import ZERO, exact

from .forward import Forward, Network, Numbers, Shape, drawn_network


class NnForward(Forward[Network]):
    headline = "output"
    shapes = {
        "easy": [Shape(inputs=2, neurons=2, variant="linear")],
        "medium": [
            Shape(inputs=2, neurons=3, variant="sigmoid"),
            Shape(inputs=3, neurons=3, variant="biases"),
        ],
        "hard": [Shape(inputs=3, neurons=3, variant="deep")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Network:
        network = drawn_network(rng, shape)
        if shape.variant == "linear":
            return Network(**network)
        label = rng.integer(0, 1) if shape.variant == "sigmoid" else rng.integer(-20, 20)
        return Network(**network, y=Q(label))

    def fit(self, shape: Shape) -> bool:
        y = self.given.y
        is_near = y is None or self.is_cross_entropy or 2 <= abs(self.score - y) <= 15
        return is_near and self.is_fit_forward()

    @mistake("hidden")
    def sign_dropped(self) -> Numbers | None:
        return None if self.given.hidden_activation != "relu" else tuple(map(abs, self.hidden_sums))

    @mistake("output")
    def no_sigmoid(self) -> Q | None:
        return self.score if self.given.output_activation == "sigmoid" else None

    @mistake("output")
    def sigmoid_reversed(self) -> Q | None:
        return rough.sigmoid(-self.score) if self.given.output_activation == "sigmoid" else None

    @mistake("output")
    def relu_on_output(self) -> Q | None:
        return ZERO if self.given.output_activation == "linear" and self.score < 0 else None

    @mistake("loss")
    def other_label(self) -> Q | None:
        if self.target is None or not self.is_cross_entropy:
            return None
        return rough.logistic_loss(-self.score if self.target else self.score)

    @mistake("loss")
    def other_squared_loss(self) -> Exact | None:
        if self.loss is None or self.is_cross_entropy:
            return None
        return exact(self.loss * (2 if self.given.squared_loss == "half" else Q(1, 2)))
