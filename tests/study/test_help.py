import re

import pytest

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish
from byhand.authoring.rng import Rng
from byhand.record.run import Style
from byhand.study.route import route_of
from byhand.study.statements import judgements
from byhand.study.words import ALL_RIGHT_SO_FAR
from helpers import KINDS
from study.students import solve, start

# Some arithmetic and its result, on a line of their own or in a row of a table.
WORKED_LINE = re.compile(r"^(?:\$\$|\|).*(?:[-+^]|\\(?:cdot|frac|binom)).*=", re.MULTILINE)


@pytest.mark.parametrize("kind", KINDS)
def test_each_part_gets_its_own_hint_and_steps_and_nothing_beyond(drill, kind):
    task = start(drill, kind, level="medium")
    steps, hints, start_at = task.problem.working, set(), 0
    for part in task.problem.parts:
        end = next(place for place, step in enumerate(steps, 1) if part.name in step.parts)
        opened = list(iter(lambda: drill.next_step(task.id, part.name), None))  # noqa: B023
        assert opened == list(steps[start_at:end]) == drill.task(task.id).opened_steps(part)
        start_at = end
        hints.add(task.hint(part))
        drill.show_answer(task.id, part.name)
    assert len(hints) == len(task.problem.parts)


@pytest.mark.parametrize("name", ["assignment", "objective_before", "centres", "objective"])
def test_every_part_of_a_round_has_values_on_the_way_and_the_next_part_is_asked_whole(drill, name):
    task = solve(drill, start(drill, "lloyd-round"), until=name)
    assert task.can_find
    drill.find(task.id, name)
    added = [part for part in drill.task(task.id).parts if part not in task.problem.parts]
    assert added and {task.goal(part).name for part in added} == {name}


def test_the_first_wrong_term_is_pointed_to(drill):
    task = solve(drill, start(drill, "lloyd-round"), until="objective")
    drill.find(task.id, "objective")
    task = drill.task(task.id)
    terms = task.asked(task.current).entries()
    terms[2] += " + 1"
    note = drill.answer(task.id, task.current.name, ", ".join(terms)).note
    assert note == r"The only entry that is wrong: $\mathbf x_3$."


def test_right_values_on_the_way_leave_the_last_line_to_blame(drill):
    task = solve(drill, start(drill, "lloyd-round"), until="objective")
    drill.answer(task.id, "objective", "123456")
    drill.find(task.id, "objective")
    task = solve(drill, task, until="objective")
    assert task.feedback(task.current).note == ALL_RIGHT_SO_FAR


@pytest.mark.parametrize("kind", ["true-false", "select-all", "pick-one"])
def test_a_right_answer_to_statements_is_gone_through_too(drill, kind):
    task = solve(drill, start(drill, kind, level="medium"))
    found = judgements(task, task.problem.parts[0])
    assert [one.label for one in found] == task.problem.parts[0].worded
    assert {one.is_right for one in found if one.said} == {True}
    assert kind == "pick-one" or all(one.reason and one.truth for one in found)


@pytest.mark.parametrize("kind", KINDS)
def test_every_part_with_more_than_one_line_of_working_has_values_on_the_way(kind):
    entry = Bank().entry(kind)
    for level, shapes in entry.load().shapes.items():
        for shape in shapes:
            outcome = draw(entry, Rng(1), shape)
            problem = finish(entry, outcome, level=level, shape=shape, style=Style())
            route, steps = route_of(problem, 2), list(enumerate(problem.working))
            for part in (
                part
                for part in problem.parts
                if not (part.in_words or Asked(problem, part).form.can_be_guessed)
            ):
                text = "\n".join(step.text for i, step in steps if route.goal_of(i) is part)
                way = [stop for stop in route.stops if stop.goal is part and stop.part is not part]
                assert way or len(WORKED_LINE.findall(text)) <= 1, (part.name, text)
