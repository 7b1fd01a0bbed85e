"""Multiple choice, for each type that takes it."""

from difflib import SequenceMatcher
from types import SimpleNamespace

import pytest
from msgspec import UNSET, structs

from answers.test_typing import CASES
from byhand.answers import Asked
from byhand.answers.options import as_options
from byhand.authoring.choices import as_multiple_choice
from byhand.authoring.rng import Rng
from byhand.checks.prose import not_portable
from byhand.formats.tex.parser import parse
from byhand.marking.marker import mark
from byhand.record.problem import Tolerance
from helpers import record_of

CHOICES_ALREADY = ("choice", "truths", "selection", "text")
TAKING = [case for case, (p, *_) in CASES.items() if p.parts[0].type not in CHOICES_ALREADY]


def lettered(problem, seed):
    outcome = SimpleNamespace(
        answers={"it": Asked(problem, problem.parts[0]).key},
        mistakes={},
        asking=lambda _: SimpleNamespace(between=None, as_option=None),
        chain=None,
    )
    return as_multiple_choice(structs.replace(problem, headline="it"), outcome, Rng(seed))


@pytest.mark.parametrize("tolerance", [None, Tolerance("1/10"), Tolerance(relative="1/10")])
@pytest.mark.parametrize("case", TAKING)
def test_only_the_right_option_is_right_as_it_is_printed(case, tolerance):
    problem = CASES[case][0]
    part = structs.replace(problem.parts[0], tolerance=tolerance)
    for seed in range(3):
        made = lettered(structs.replace(problem, parts=(part,)), seed)
        assert made.options or case == "groups"
        typed = structs.replace(made, options=UNSET)
        for option in made.options or ():
            verdict = mark(typed, {"it": option.shown})["it"].verdict
            assert verdict == ("right" if option.right else "wrong"), option
            assert not list(not_portable(option.shown))
            assert all(parse(formula) for formula in option.shown.split("$")[1::2])


@pytest.mark.parametrize("kind", ["covariance", "likelihood"])
def test_likeness_to_the_others_does_not_tell_the_right_option(kind):
    ranks = []
    for paper in record_of([kind], versions=60, choices=True).papers:
        options = paper.questions[0].options
        ranked = sorted(
            options,
            key=lambda a: sum(SequenceMatcher(None, a.shown, b.shown).ratio() for b in options),
        )
        ranks.append([option.right for option in ranked].index(True))
    assert max(map(ranks.count, range(4))) <= 27, sorted(ranks)


def test_no_direction_can_be_struck_out_by_its_first_sign():
    for paper in record_of(["principal-components"], versions=8, choices=True).papers:
        problem = paper.questions[0]
        asked = Asked(problem, next(part for part in problem.chain if part.type == "direction"))
        for shown in as_options(asked, [asked.key, tuple(-x for x in asked.key)]):
            assert next(filter(None, asked.read(shown).value)) > 0
