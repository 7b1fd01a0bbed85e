"""Reading the numbers of the examples that statements cite."""

import re
from fractions import Fraction

from byhand.question_bank.concepts.examples import PLACEHOLDER
from byhand.question_bank.concepts.library import Library


def examples(subject):
    return Library().glossaries[subject].examples


def parse(text):
    """A list of points, or a matrix's rows. A number is a point with one coordinate."""
    rows = re.findall(r"\(([^)]*)\)", text) or text.split(";" if ";" in text else ",")
    return [tuple(map(Fraction, row.split(","))) for row in rows]


def flat(value):
    if isinstance(value, list | tuple):
        return [number for entry in value for number in flat(entry)]
    return [value]


class Values:
    """An example's values, which remembers those that a check has used."""

    def __init__(self, example, read=parse):
        self.example, self.read, self.used = example, read, {"text"}

    def __getattr__(self, name):
        self.used.add(name)
        return self.read(self.example[name])

    def assert_all_checked(self):
        assert self.used == set(self.example)
        assert {"text", *PLACEHOLDER.findall(self.example["text"])} == set(self.example)
        assert not re.search(r"(?<!\^)\d", self.example["text"])


def as_array(text):
    import numpy as np

    return np.array(parse(text), dtype=float).squeeze()


def assert_cited_and_checked(subject, checks):
    """Every false statement has an example, and every example a use and a check."""
    found = [s for s in Library().every("statements").values() if s.subject == subject]
    assert all(statement.example for statement in found if not statement.true)
    assert {s.example for s in found} - {""} == set(examples(subject)) == set(checks)
