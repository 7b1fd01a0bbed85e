"""The Python interface. Bad input raises `InputError`."""

from byhand.api.problems import Problem, draw, kinds, mark, solve
from byhand.api.results import Marks, mark_class
from byhand.api.scans import scan
from byhand.api.sheets import Run, reprint, sheet

__all__ = [
    "Marks",
    "Problem",
    "Run",
    "draw",
    "kinds",
    "mark",
    "mark_class",
    "reprint",
    "scan",
    "sheet",
    "solve",
]
