"""Where only some parts are asked, the hint, working, check and watch-out are for those."""

import pytest

from byhand.authoring.bank import Bank
from byhand.authoring.choices import as_multiple_choice
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.study.route import route_of
from helpers import KINDS


def drawn(kind):
    entry = Bank().entry(kind)
    return [(entry, draw(entry, Rng(1), shapes[-1])) for shapes in entry.load().shapes.values()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_lone_part_gets_its_own_help_and_nothing_of_later_parts(kind):
    for entry, outcome in drawn(kind):
        whole = finish(entry, outcome)
        for part in whole.parts if len(whole.parts) > 1 else ():
            alone = finish(entry, outcome, ask=[part.name])
            assert (alone.hint, alone.check) == (part.hint, part.check)
            assert part.name in alone.steps[-1].parts
            assert alone.solution.endswith(alone.steps[-1].markdown)
            assert " in (" not in alone.watch_out.partition(", you")[0]
            assert all(f"(figure:{n})" in alone.question + alone.solution for n in alone.figures)
            assert part in [stop.part for stop in route_of(alone, 2).stops]
            later = whole.parts[whole.parts.index(part) + 1 :]
            assert not any(stop.part in later for stop in route_of(alone, 2).stops)


@pytest.mark.parametrize("kind", KINDS)
def test_a_step_that_is_only_for_some_parts_is_kept_in_the_whole_question(kind):
    for entry, outcome in drawn(kind):
        whole = finish(entry, outcome)
        assert all(step.markdown in whole.solution for step in whole.steps)
        assert {name for step in whole.steps for name in step.parts} == set(whole.answers)


def test_the_means_of_an_m_step_come_without_the_weights_or_the_variances():
    entry, outcome = drawn("m-step")[-1]
    whole = finish(entry, outcome)
    for problem in (
        finish(entry, outcome, ask=["new_means"]),
        as_multiple_choice(whole, outcome, Rng(1)),
    ):
        assert [part.name for part in problem.parts] == ["new_means"]
        assert problem.hint.startswith("Weigh every point")
        assert [step.label for step in problem.steps] == ["Effective numbers", "Means"]
        assert "**Weights.**" not in problem.solution and "**Variances.**" not in problem.solution
        assert problem.check.startswith("The new means")
    assert whole.check.startswith("The weights add up to $1$. The new means")
