"""Drawn problems and their answers as floats, to hold against numerical libraries."""

import numpy as np
import sympy

from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.marking.marker import mark


def floats(value):
    if isinstance(value, list):
        return np.array([floats(entry) for entry in value])
    return float(sympy.sympify(value))


def draws(kind, each=4):
    entry = Bank().entry(kind)
    for shape in (shape for shapes in entry.load().shapes.values() for shape in shapes):
        for number in range(each):
            yield finish(entry, draw(entry, Rng("fresh", shape, number), shape))


def verdicts(problem, **typed):
    return {name: found.verdict for name, found in mark(problem, typed).items()}
