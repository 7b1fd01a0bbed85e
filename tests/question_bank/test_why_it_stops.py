import re

import pytest
from byhand.question_bank.clustering.lloyd.why_it_stops import LINES as OWN_LINES

from byhand.authoring.conventions import notation
from byhand.errors import InputError
from helpers import record_of, solve

LINES = {
    name: line._replace(claim=notation().filled(line.claim)) for name, line in OWN_LINES.items()
}


def lettered(problem):
    return [label.text for label in problem.parts[0].options]


def numbered(problem):
    return re.findall(r"^\d\. (.*)", problem.question, re.MULTILINE)


def problems(level):
    return [paper.questions[0] for paper in record_of(["why-it-stops"], level, 40).papers]


def test_every_sound_order_is_right_and_the_printed_one_is_not():
    for problem in problems("easy"):
        claims, orders = numbered(problem), [problem.answers["order"], *problem.parts[0].also]
        # Two first lines either way round, and the count in any of five places.
        assert len({tuple(order) for order in orders}) == 10
        assert [1, 2, 3, 4, 5, 6] not in orders
        for order in orders:
            starts = [claims[place - 1].split()[0] for place in order]
            assert starts[-1] == "Therefore"
            assert [w for w in starts if w != "There"] == "With With Hence So Therefore".split()  # noqa: SIM905
        assert claims[problem.answers["choice"] - 1] == LINES[problem.given["line"]].claim


def test_the_gap_is_filled_by_its_own_line_in_any_place():
    found = problems("medium")
    for problem in found:
        line = LINES[problem.given["line"]]
        assert lettered(problem)[problem.answers["choice"] - 1] == line.claim
        assert line.claim not in problem.question
        assert line.because not in problem.question
    assert {problem.answers["choice"] for problem in found} == {1, 2, 3, 4}


@pytest.mark.parametrize("pick", [max, min])
def test_the_words_that_a_candidate_shares_with_the_others_do_not_give_it_away(pick):
    chances = []
    for name in LINES:
        problem = solve("why-it-stops", form="gap", line=name)
        words = [set(re.findall(r"[\w^]+", text)) for text in lettered(problem)]
        shared = [sum(len(own & other) for other in words if other is not own) for own in words]
        picked = [at for at, count in enumerate(shared, 1) if count == pick(shared)]
        chances.append((problem.answers["choice"] in picked) / len(picked))
    assert sum(chances) / len(chances) <= 0.3


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize("flaw", [1, 2, 3])
def test_exactly_the_flawed_line_differs_from_the_proof(name, flaw):
    problem = solve("why-it-stops", form="flaw", line=name, flaw=flaw)
    pairs = enumerate(zip(numbered(problem), LINES.values(), strict=True), 1)
    assert [at for at, (text, line) in pairs if text != line.claim] == [problem.answers["choice"]]
    assert LINES[name].claim in problem.answers["explanation"]
    assert "**Mark scheme.**" in problem.solution


@pytest.mark.parametrize("given", [{"flaw": 4}, {"form": "essay"}, {"line": "seventh"}])
def test_bad_givens_are_refused(given):
    with pytest.raises(InputError):
        solve("why-it-stops", **given)
