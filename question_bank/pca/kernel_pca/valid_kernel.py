"""Which functions of two points are kernels."""

from collections.abc import Callable, Iterator

from byhand import kit
from byhand.kit import mistake, part, step
from byhand.maths.exact import sqrt

from ..algorithms import kernel_proofs
from ..base import Kind
from .functions import Function, Functions, function_of, written

# Each family has a form that is a kernel and one that is not, for any a and b from 2 to 7.
# Here p = a^2 + b and q = 2a + b are too large, and m = a^2 - 1 and n = 2a - 1 are not.
_FAMILIES = {
    "numbers": [
        ("{a}xy+{b}", "{a}xy-{b}"),
        ("{a}x^2y^2+{b}xy", "{a}x^2y^2-{ab}xy"),
        ("(x-{a})(y-{a})", "(x-{a})(y+{b})"),
        ("{a}+{b}x^3y^3", "{a}+{b}x^2y^3"),
        ("(x^2+{a})(y^2+{a})", "x^2+y^2+{a}"),
    ],
    "vectors": [
        ("(x.y+{a})^2", "(x.y-{a})^2"),
        ("(x.y+{a})^3", "(x.y-{a})^3"),
        ("exp(-{a}|x-y|^2)", "exp({a}|x-y|^2)"),
        ("{a}x1y1+{b}x2y2", "{a}x1y1-{b}x2y2"),
        ("(x1-{a}x2)(y1-{a}y2)", "x1y2+{a}x2y1"),
        ("{a}(x.y)^2+{b}", "{a}|x-y|^2+{b}"),
    ],
    "disguised": [
        ("(x.y+{a})^2-{m}", "(x.y+{a})^2-{p}"),
        ("(x.y+{a})^2-{n}(x.y)", "(x.y+{a})^2-{q}(x.y)"),
        ("x1y1-{a}x1y2-{a}x2y1+{p}x2y2", "x1y1+{a}x1y2+{a}x2y1+{m}x2y2"),
        ("(x.y+{a})exp(-{b}|x-y|^2)", "(x.y-{a})exp(-{b}|x-y|^2)"),
        ("exp({a}(x.y))+{b}", "exp(-{a}(x.y))+{b}"),
    ],
    "distances": [
        ("exp(-{a}|x-y|)", "exp({a}|x-y|)"),
        ("{b}exp(-|x-y|)", "{b}|x-y|"),
        ("(x.y+{a})^{d}", "(x.y-{a})^{d}"),
        ("exp(-|x-y|^2/{a})", "|x-y|+{a}"),
        ("(x.y)exp(-|x-y|/{a})", "1-{a}|x-y|"),
    ],
}


class Given(kit.Givens):
    functions: Functions


class Shape(kit.BaseShape, frozen=True):
    most = {"functions": 5}

    functions: int = 0
    variant: str = ""


def _labels(chain: "ValidKernel") -> Iterator[kit.Label]:
    letters = kit.lettered(len(chain.functions))
    for letter, function, size in zip(letters, chain.functions, chain.sizes_of_points, strict=True):
        points = "x,y" if size == 1 else r"\mathbf x,\mathbf y"
        yield kit.Label(
            letter.typed, text=f"$<< our.kernel >>({points})={written(function.expression)}$"
        )


class ValidKernel(Kind[Given]):
    headline = "valid"
    variants = ("distances",)
    template_helpers = Kind.template_helpers | {"root_of": sqrt, "written": written}
    shapes = {
        "easy": [Shape(functions=4, variant="numbers")],
        "medium": [Shape(functions=4, variant="vectors")],
        "hard": [Shape(functions=4, variant="disguised")],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        kernels = rng.integer(1, max(1, shape.functions - 1))
        texts = []
        for position, forms in enumerate(rng.sample(_FAMILIES[shape.variant], shape.functions)):
            a, b = rng.integer(2, 7), rng.integer(2, 7)
            numbers = {"ab": a + b, "m": a * a - 1, "n": 2 * a - 1, "p": a * a + b, "q": 2 * a + b}
            texts.append(forms[position >= kernels].format(a=a, b=b, d=2 + b % 3, **numbers))
        return Given(tuple(rng.shuffled(texts)))

    @step
    def functions(self) -> list[Function]:
        return [function_of(text) for text in self.given.functions]

    @property
    def sizes_of_points(self) -> list[int]:
        return [kernel_proofs.dimensions(function.expression) for function in self.functions]

    @part("selection", marks=4, items=_labels)
    def valid(self) -> list[bool]:
        return [function.proof.valid for function in self.functions]

    def _judged(self, passes: Callable[[Function], bool]) -> list[bool] | None:
        ticks = list(map(passes, self.functions))
        return None if ticks == self.valid else ticks

    @mistake("valid")
    def symmetry_only(self) -> list[bool] | None:
        return self._judged(lambda function: function.proof.reason != "asymmetric")

    @mistake("valid")
    def diagonal_only(self) -> list[bool] | None:
        if not any(function.proof.reason == "diagonal" for function in self.functions):
            return None
        return self._judged(
            lambda function: function.proof.reason not in ("asymmetric", "diagonal")
        )

    @mistake("valid")
    def minus_signs_feared(self) -> list[bool] | None:
        return self._judged(lambda function: function.proof.valid and "-" not in function.text)
