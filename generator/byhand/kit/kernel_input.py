"""A kernel as people give it: by name and settings, or as a formula such as (x.y + 1)^2."""

import json
import re
from itertools import pairwise
from math import factorial
from typing import Any

from byhand import limits
from byhand.errors import InputError, quoted, unknown
from byhand.maths.exact import Exact, Q, exact, exp, symbolic
from byhand.maths.kernels import Kernel
from byhand.reading.counts import read_count, read_positive
from byhand.reading.expressions import evaluate
from byhand.reading.numbers import read_rational
from byhand.reading.text import tidied

HELP = '"linear", "polynomial degree=2 offset=1", "rbf sigma=1" (or gamma=0.5) or "(x.y+1)^2"'
_LONGEST = 200
_NAMES = {"poly": "polynomial", "quadratic": "polynomial", "gaussian": "rbf"}
_FIELDS = {"linear": (), "polynomial": ("degree", "offset"), "rbf": ("sigma", "gamma")}
_SPELLINGS = {
    "d": "degree",
    "p": "degree",
    "c": "offset",
    "coef0": "offset",
    "σ": "sigma",
    "γ": "gamma",
}
_VECTOR = r"(?<![a-z])[a-z][ij12]?(?![a-z])"
_TRANSPOSED = r"\^ ?(?:t|⊤|\\top|\{(?:t|\\top)\})"
_DOT = re.compile(
    rf"(?<![a-z])[a-z][ij12]?(?: ?{_TRANSPOSED} ?[.*]?| ?[.*@]) ?[a-z][ij12]?(?![a-z])"
    rf"|[<(] ?{_VECTOR} ?, ?{_VECTOR} ?[>)]|\bxy\b"
)
_GAP = re.compile(rf"(?:\|\|?|\() ?{_VECTOR} ?- ?{_VECTOR} ?(?:\|\|?|\))2?\^(?:2|[({{]2[)}}])")


def _refused(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} is no kernel that can be worked here. "
        "Write (x.y + c)^d or exp(-||x - y||^2 / w), with numbers for c, d and w."
    )


def _polynomial(values: list[Exact]) -> dict[str, Any]:
    """Find a polynomial kernel's degree and offset from its values at 0, 1, 2 and so on."""
    differences = [values]
    while differences[-1][1:] and len(set(differences[-1])) > 1:
        differences.append([b - a for a, b in pairwise(differences[-1])])
    if not 1 <= (degree := len(differences) - 1) <= limits.KERNEL_DEGREE:
        return {}
    offset = differences[-2][0] / factorial(degree) - Q(degree - 1, 2)
    if values != [(t + offset) ** degree for t in range(len(values))]:
        return {}
    is_linear = (degree, offset) == (1, 0)
    return {"name": "linear"} if is_linear else {"name": "poly", "degree": degree, "offset": offset}


def _rbf(values: list[Exact]) -> dict[str, Any]:
    _, power = symbolic(values[1]).as_base_exp()
    gamma = -exact(power)
    if not isinstance(gamma, Q) or values != [exp(-gamma * t) for t in range(len(values))]:
        return {}
    return {"name": "rbf", "gamma": gamma}


def _from_formula(raw: str, text: str) -> dict[str, Any]:
    """A function of one dot product or squared distance, which is told by its values."""
    body = text.rpartition("=")[2]
    is_rbf = bool(_GAP.search(body))
    body = (_GAP if is_rbf else _DOT).sub("(x)", body)
    try:
        places = range(4 if is_rbf else limits.KERNEL_DEGREE + 3)
        values = [evaluate(body, variables={"x": Q(t)}) for t in places]
    except InputError:
        raise _refused(raw) from None
    is_rational = all(isinstance(value, Q) for value in values)
    if fields := _rbf(values) if is_rbf else is_rational and _polynomial(values):
        return fields
    raise _refused(raw)


def _from_text(raw: str) -> Any:
    if raw.lstrip().startswith("{"):
        try:
            return json.loads(raw, parse_float=str)
        except (ValueError, RecursionError):
            raise InputError(f'{quoted(raw)} is not JSON. Write "rbf sigma=1".') from None
    limits.at_most(len(raw), _LONGEST, "characters in the kernel")
    spelt = re.sub(r"\\(?:[lr]?Vert|\|)|[‖∥]", "||", raw).replace("′", "'")
    spelt = spelt.replace(r"\langle", "<").replace(r"\rangle", ">").replace(r"\sigma", "sigma")
    # Tidying would take the primes in x'y and k(x, x') for quotation marks.
    spelt = re.sub(r"(?<=[a-z])'(?= ?[a-z])", "^T ", spelt)
    text = " ".join(tidied(re.sub(r"(?<=[a-z])'", "2", spelt)).lower().split())
    if _DOT.search(text.rpartition("=")[2]) or _GAP.search(text):
        return _from_formula(raw, text)
    name, _, rest = re.sub(r"[\s,;:(]+", " ", text, count=1).partition(" ")
    rest = rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest
    first, *pairs = re.split(r"[\s,;]*([^\W\d]\w*(?:\^\(?2\)?)?) ?= ?", rest)
    fields = {_SPELLINGS.get(k, k): v for k, v in zip(pairs[::2], pairs[1::2], strict=True)}
    return {"name": name} | dict.fromkeys(set(first.split()) - {"kernel", "with"}, "") | fields


def _with_rational_width(fields: dict[str, Any]) -> dict[str, Any]:
    """A sigma such as sqrt(2), or its square, as gamma."""
    key = next((key for key in fields if re.fullmatch(r"(?:sigma|σ)\^.*", key)), "sigma")
    given = fields.get(key)
    if not isinstance(given, str) or (key == "sigma" and "sqrt" not in given):
        return fields
    value = evaluate(tidied(given))
    square = exact(symbolic(value) ** 2) if key == "sigma" else value
    if not isinstance(square, Q) or value <= 0:
        raise InputError(f"{key} is {quoted(given)}. Give a number above 0, or the root of one.")
    if "gamma" in fields or (key != "sigma" and "sigma" in fields):
        return {"name": fields["name"], "sigma": 1, "gamma": 1}
    return {k: v for k, v in fields.items() if k != key} | {"gamma": 1 / (2 * square)}


def read_kernel(raw: Any) -> Kernel:
    fields = _from_text(raw) if isinstance(raw, str) else raw
    if not isinstance(fields, dict):
        raise InputError(f'{quoted(raw)} is not a kernel. Write {{"name": "rbf", "sigma": 1}}.')
    spelt = str(fields.get("name", "")).strip().lower()
    name: Any = _NAMES.get(spelt, spelt)
    if name not in _FIELDS:
        raise unknown("kernel", spelt, _FIELDS, f"Write it as {HELP}.")
    fields = _with_rational_width(fields) if name == "rbf" else fields
    allowed = ("name", *_FIELDS[name])
    for field in fields:
        if field not in allowed:
            raise unknown(f"setting of the {name} kernel", field, allowed, f"Write it as {HELP}.")
    degree, offset = read_count(fields.get("degree", 2)), read_rational(fields.get("offset", 1))
    if degree > limits.KERNEL_DEGREE:
        raise InputError(f"The degree is {degree}. Use at most {limits.KERNEL_DEGREE}.")
    if offset < 0:
        raise InputError(f"An offset of {offset} does not give a kernel. Use 0 or more.")
    if "sigma" in fields and "gamma" in fields:
        raise InputError("sigma and gamma both set the RBF kernel's width. Keep one.")
    gamma = read_positive(fields["gamma"]) if "gamma" in fields else None
    return Kernel(name, degree, offset, read_positive(fields.get("sigma", 1)), gamma)
