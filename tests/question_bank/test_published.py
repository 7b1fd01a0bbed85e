"""Exercises from course notes, exam papers and textbooks, each with its source."""

import json
from pathlib import Path

import pytest
import sympy

import byhand

CASES = json.loads((Path(__file__).parents[1] / "data" / "published.json").read_text("utf-8"))


def read(value):
    if isinstance(value, list):
        return [read(entry) for entry in value]
    return sympy.sympify(value) if isinstance(value, str) else (type(value), value)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answers_are_reproduced(case):
    answers = byhand.solve(case["kind"], **case["given"]).answers
    for name, value in case["answers"].items():
        assert read(answers[name]) == read(value), name


def test_the_first_run_prints_its_objectives_as_decimals():
    problem = byhand.solve("lloyd-run", **CASES[0]["given"])
    assert "$246$, $89.2$, $41.68$, $4$" in problem.solution
    assert all(f"={value}$" in problem.solution for value in ("246", "89.2", "41.68", "4"))
