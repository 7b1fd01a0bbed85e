"""Problems to export, and what a student would enter for them."""

import re
from decimal import Decimal
from functools import cache
from html.parser import HTMLParser
from math import lcm

import pytest
import sympy
from msgspec import structs

from byhand.answers import Asked
from byhand.formats.exports.forms import Typed, form_of
from byhand.formats.exports.gaps import gaps_of
from byhand.marking.marker import mark
from byhand.maths.exact import leaves
from byhand.record.problem import Mistake
from byhand.record.run import Paper, Record, Settings
from helpers import drawn, record_of

EVERY_WAY = [
    pytest.param(level, choices, marks=() if level == "medium" else pytest.mark.sweep)
    for level in ("easy", "medium", "hard")
    for choices in (False, True)
]
AWKWARD = '/O\'Brien & Co_1 <b>50%</b> #2 "李雷" ]]> {1:NM:=3} a::b *c*'
# Keys, with the places that are asked for.
KEYS = [
    ("16/3", 2),
    ("-16/3", 2),
    ("169/40", 2),
    ("-169/40", 2),
    ("42249999999/10000000000", 2),
    ("42250000001/10000000000", 2),
    ("1/32", 3),
    ("1/32", 4),
    ("1/200", 2),
    ("-1/3000", 4),
    ("0", 2),
    ("7", 2),
    ("2/3", 3),
    ("37037035/3", 2),
    ("2 - 2*exp(-1/2)", 2),
    ("-sqrt(13)", 3),
    ("2*exp(-8)", 3),
]


@cache
def every_kind(level, choices):
    return record_of(level=level, choices=choices)


def record_with(*problems, **settings):
    numbered = [structs.replace(problem, id=f"q{n}") for n, problem in enumerate(problems)]
    paper = Paper(id="1", questions=tuple(numbered))
    return Record(seed=1, settings=Settings(**settings), papers=(paper,))


def keyed(key, places, wrong=(), **fields):
    """A problem whose one part has this key, and a mistake for each wrong value."""
    problem = drawn("kernel-distance")
    part = structs.replace(problem.parts[0], places=places, **fields)
    mistakes = [Mistake(f"m{n}", f"You slipped {n}.", {part.name: x}) for n, x in enumerate(wrong)]
    return structs.replace(
        problem,
        question="Find it.",
        parts=(part,),
        other_parts=(),
        answers={part.name: key},
        mistakes=tuple(mistakes),
    )


def decimal(number, places):
    return round(Decimal(str(sympy.sympify(number).evalf(40))), places)


def decimals_round(key, places, step=4):
    """Every decimal of `step` places from well below the key's margin to well above it."""
    reach = 10 ** max(step - places, 0) // 2 + 3
    middle = decimal(key, step)
    return [f"{middle + Decimal(n).scaleb(-step):f}" for n in range(-reach, reach + 1)]


def is_right(problem, part, text):
    return mark(problem, {part.name: text})[part.name].verdict == "right"


def _first_positive(numbers):
    return [-n for n in numbers] if next(filter(None, numbers), 0) < 0 else numbers


def entries(part, value, note=""):
    """For each blank: a number's text, an option's position, or the positions of the ticks.

    It is what a student enters who has `value`, and does as the question's `note` says.
    """
    match part.type:
        case "expression":
            at = re.findall(r"\$\\?([a-z]+)(?:_\{?(\d)\}?)?=(.*?)\$", note.replace(" ", ""))
            text = re.sub(r"\b(?!exp|log|sqrt|pi)([a-z]+)_?(\d?)\b", r"v_\1\2", value)
            number = sympy.sympify(text).subs({f"v_{x}{n}": sympy.Rational(v) for x, n, v in at})
            number *= 10 ** int("".join(re.findall(r"by \$10\^\{(\d+)", note)) or 0)
            return [f"{decimal(number, 9):f}"]
        case "direction":
            vector = sympy.Matrix(_first_positive(list(map(sympy.sympify, value))))
            if "whole" in note:
                vector /= next(filter(None, vector), 1)
                return [str(n) for n in _first_positive(list(vector * lcm(*(n.q for n in vector))))]
            vector = vector if part.unit else vector.normalized()
            return [f"{decimal(number, part.places):f}" for number in vector]
        case "number" | "numbers" | "point" | "points" | "matrix":
            if "Take the sign" in note:
                value = _first_positive(list(map(sympy.sympify, leaves(value))))
            return ["inf" if n == "oo" else f"{decimal(n, part.places):f}" for n in leaves(value)]
        case "count" | "line":
            return [str(number) for number in leaves(value)]
        case "truths":
            return [0 if truth else 1 for truth in value]
        case "selection":
            return [[index for index, ticked in enumerate(value) if ticked] or [len(value)]]
        case "groups":
            return [value.index(group) for group in value][1:]
    return [option - 1 for option in leaves(value)]


def attempts(problem, part):
    """The right values and the known wrong ones as entries, each with our marker's verdict."""
    if problem.options:
        return [([index], option.right) for index, option in enumerate(problem.options)]
    asked, form = Asked(problem, part), form_of(problem, part)
    key = problem.answers[part.name]
    wrong = [mistake.values.get(part.name) for mistake in problem.mistakes]
    found = []
    for value in (key, *part.also, *(value for value in wrong if value is not None)):
        exact = asked.type.decode(value)
        if part.type == "expression" and not gaps_of(asked).filled(exact):
            continue
        entered, text = entries(part, value, form.note), asked.type.typed(exact)
        if len(entered) == len(entries(part, key, form.note)):
            said = text
            if part.places is not None and part.type != "direction":
                said = ", ".join(entered) if part.open_ended else asked.form.text(entered)
            entered = [text.replace(" ", "")] if isinstance(form.blanks[0], Typed) else entered
            found.append((entered, is_right(problem, part, said)))
    return found


class Shown(HTMLParser):
    """The text, tags and pictures of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.pictures = "", set(), []
        self.feed(html)
        self.close()

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "img":
            assert dict(attrs)["alt"]
            self.pictures.append(dict(attrs)["src"])
