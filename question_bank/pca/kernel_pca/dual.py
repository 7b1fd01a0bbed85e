"""From the top eigenpair of a centred Gram matrix to a component's coefficients."""

from typing import Annotated, Any, TypeAlias

from byhand import kit
from byhand.kit import Exact, Point, Q, mistake, part
from byhand.kit.expressions import read_vector
from byhand.maths import matrices
from byhand.maths.exact import approximate, rounded
from byhand.maths.points import dot
from byhand.maths.spectra import Root, Spectrum, rough_unit, roughly

from ..eigenvectors import Leading

# The squared cosine between two vectors that are parallel but for their rounding.
_PARALLEL = 1 - Q(1, 10**12)

Eigenvalue: TypeAlias = Annotated[
    Q, kit.described(kit.Positive, "the largest eigenvalue of the centred Gram matrix, if known")
]
Eigenvector: TypeAlias = Annotated[
    Point,
    kit.Input(
        read_vector,
        'its eigenvector, of any length, such as "(1,1,-2)"',
    ),
]


Sign: TypeAlias = Annotated[
    str,
    kit.Input(
        kit.one_of("either", "positive").read,
        "of the first coefficient that is not 0: either (the default) or positive",
    ),
]


def is_signed(chain: Any) -> bool:
    """Drawn problems fix the sign, since Moodle and Canvas can mark only one list of numbers."""
    return bool(chain.given.eigenvector or chain.given.sign == "positive")


def check_pair(value: Q | None, vector: Point) -> None:
    if bool(value) != bool(vector):
        raise kit.InputError(
            "eigenvalue and eigenvector go together. Give both, or neither.",
            "eigenvector" if value else "eigenvalue",
        )
    if vector and not any(vector):
        raise kit.InputError("The zero vector is no eigenvector. Give another.", "eigenvector")


def check_top(spectrum: Spectrum, value: Q | None, vector: Point) -> None:
    top, rows = spectrum.roots[0], spectrum.rows
    if top.near <= 0:
        raise kit.InputError(
            "The centred points are all zero, so they have no first component.", "points"
        )
    is_pair = len(vector) == len(rows) and matrices.applied(rows, vector) == matrices.scaled(
        vector, top.near
    )
    if value and not (value == top.near and is_pair):
        raise kit.InputError(
            "That is not the top eigenpair of these points' centred Gram matrix, whose largest "
            f"eigenvalue is about {float(top.near):.6g}. Leave the pair out, and it is worked out.",
            "eigenvalue",
        )


def given_pair(value: Q, vector: Point) -> Leading:
    return Leading(Root(value, value), [vector])


def found_pair(spectrum: Spectrum, is_rough: bool = False) -> Leading:
    """`is_rough` says that the matrix itself was rounded."""
    root = spectrum.roots[0]
    basis = spectrum.vectors(root)
    if is_rough:
        return Leading(Root(root.near, roughly(root.near), False, False), [*map(rough_unit, basis)])
    return Leading(root, basis)


def scaled_for(first: Leading, value: Exact) -> tuple[Exact, ...]:
    if (near := approximate(value)) <= 0:
        raise ArithmeticError("only a positive eigenvalue has a root")
    return first.over_root(first.vector, near * dot(first.vector, first.vector))


def _along_the_eigenvector(chain: Any, wrong: tuple[Exact, ...]) -> tuple[Exact, ...] | None:
    """Coefficients are a positive multiple of the eigenvector, so an option is one too.

    Any other list becomes the coefficients for the whole eigenvalue that gives about its length.
    """
    near, vector = tuple(map(approximate, wrong)), chain.first.vector
    along, square = dot(near, vector), dot(near, near)
    if along <= 0:
        return None
    if along**2 >= _PARALLEL * square * dot(vector, vector):
        return wrong
    return scaled_for(chain.first, max(rounded(1 / square, 0), Q(1)))


@part(
    "point",
    marks=2,
    symbol=r"\boldsymbol\alpha",
    extra_places=2,
    as_option=_along_the_eigenvector,
    also=lambda s: [] if is_signed(s) else [matrices.scaled(s.coefficients, -1)],
    rough=lambda s: s.first.is_rough,
)
def coefficients(chain: Any) -> tuple[Exact, ...]:
    return scaled_for(chain.first, chain.top)


@mistake(
    "coefficients",
    says="You took the unit eigenvector itself. Divide it by the root of its eigenvalue.",
)
def root_left_out(chain: Any) -> tuple[Exact, ...]:
    return scaled_for(chain.first, Q(1))


@mistake("coefficients", says="You did not scale the eigenvector to length $1$ first.")
def not_unit(chain: Any) -> tuple[Exact, ...]:
    first: Leading = chain.first
    return scaled_for(first, approximate(chain.top) / dot(first.vector, first.vector))


@mistake(
    "coefficients",
    says="You took the other sign. That is the same component, but the question fixes the sign.",
)
def other_sign(chain: Any) -> tuple[Exact, ...] | None:
    return matrices.scaled(chain.coefficients, -1) if is_signed(chain) else None
