"""Jinja groups powers unlike Python, which can put a wrong number into printed working."""

from pathlib import Path

import pytest
from jinja2 import Environment, nodes

BANK = Path(__file__).parents[2] / "question_bank"


def misread_powers(text):
    """The lines with `-a ** 2` or `a ** b ** c`, which Jinja works from the left."""
    tree = Environment(variable_start_string="<<", variable_end_string=">>").parse(text)
    powers = tree.find_all(nodes.Pow)
    return [power.lineno for power in powers if isinstance(power.left, nodes.Neg | nodes.Pow)]


@pytest.mark.parametrize(
    ("power", "lines"),
    [("-(a - b) ** 2", [1]), ("a ** b ** c", [1]), ("-((a - b) ** 2)", []), ("a - b ** 2", [])],
)
def test_such_a_power_is_found(power, lines):
    assert misread_powers(f"<< {power} >>") == lines


def test_no_template_of_the_bank_has_one():
    texts = {path: path.read_text("utf-8") for path in BANK.rglob("*.j2")}
    found = {path: misread_powers(text) for path, text in texts.items() if "**" in text}
    assert found
    assert {path: lines for path, lines in found.items() if lines} == {}
