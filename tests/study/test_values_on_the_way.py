"""Values on the way are marked as answers are, over the whole bank and from both sides."""

import re
from fractions import Fraction

import pytest
from msgspec import structs

from byhand.answers.values import each_number
from byhand.authoring.bank import Bank
from byhand.authoring.drawing import draw
from byhand.authoring.finishing import finish, solved
from byhand.authoring.rng import Rng
from byhand.maths.exact import Q, approximate, leaves, rounded
from byhand.record.problem import Interim, Step
from byhand.study.carrying import carried_on
from byhand.study.judging import judged, judged_on_the_way
from byhand.study.plans import Target
from byhand.study.tasks import State, Task
from helpers import KINDS

BANK = Bank()


def task_for(problem):
    return Task(1, 1, None, State(Target(problem.kind), steps=True), problem, [])


def drawn(kind, seeds=(1,)):
    entry = BANK.entry(kind)
    for level, shapes in entry.load().shapes.items():
        for shape in shapes:
            for seed in seeds:
                outcome = draw(entry, Rng(seed), shape)
                yield task_for(finish(entry, outcome, level=level, shape=shape))


def given(kind, **numbers):
    return task_for(finish(BANK.entry(kind), solved(BANK.entry(kind), numbers)))


def verdict(task, part, typed):
    if task.is_interim(part):
        return judged_on_the_way(task, part, typed, BANK)
    return judged(task, task.accepted() | {part.name: typed}, BANK)[part.name]


def accept(task, part, typed):
    attempt = verdict(task, part, typed)
    assert attempt.accepted, (task.problem.given, part.prompt, typed, attempt)
    task.attempts.append(attempt)


def in_decimals(task, part):
    return task.asked(part).form.text(task.asked(part).entries(rounded=True))


def rounding_until(task, words):
    """Answer in decimals up to the stop whose prompt holds `words`, and return its part."""
    for part in (stop.part for stop in task.route.stops):
        if words in " ".join([part.prompt, *(item.shown for item in part.items)]):
            return part
        accept(task, part, in_decimals(task, part))
    raise AssertionError(f"nothing on the way says {words!r}")


def check_both_sides(task):
    for part in (stop.part for stop in task.route.stops if not stop.part.in_words):
        asked = task.asked(part)
        if task.is_interim(part):
            assert verdict(task, part, part.typed).verdict == "right"
            own, rights = carried_on(task, part, BANK), [asked.key]
            assert own is not None or not is_rounded(task), part.prompt
            if own is not None:
                rights.append(asked.type.decode(own))
                assert verdict(task, part, asked.form.text(asked.entries(rights[1], True))).accepted
            check_near_misses(task, part, rights)
        accept(task, part, in_decimals(task, part))


def so_far(task):
    parts = {stop.part.name: stop.part for stop in task.route.stops}
    return [(parts[attempt.part], attempt) for attempt in task.attempts]


def is_rounded(task):
    return any(
        part.places is not None
        and task.asked(part).read(attempt.typed).value != task.asked(part).key
        for part, attempt in so_far(task)
    )


def check_near_misses(task, part, rights):
    """The first entry, then the last, is put three units of its last place past what is right."""
    asked, unit = task.asked(part), Q(1, 10**part.places)
    if part.type == "direction":
        unit = 10 * max(map(abs, asked.key))
    by_entry = list(zip(*map(leaves, rights), strict=True))
    for place in {0, len(by_entry) - 1}:
        if part.type == "direction" and not any(asked.key[:place] + asked.key[place + 1 :]):
            continue
        entries = asked.entries(rounded=True)
        wrong = rounded(max(map(approximate, by_entry[place])) + 3 * unit, part.places)
        entries[place] = f"{float(wrong):.{part.places}f}"
        attempt = verdict(task, part, asked.form.text(entries))
        assert attempt.verdict == "wrong", (part.prompt, part.typed, entries, attempt)


@pytest.mark.parametrize("kind", KINDS)
def test_right_and_carried_values_are_accepted_and_near_misses_are_not(kind):
    for task in drawn(kind):
        check_both_sides(task)


@pytest.mark.sweep
@pytest.mark.parametrize("kind", KINDS)
def test_the_same_on_more_draws(kind):
    for task in drawn(kind, range(2, 6)):
        check_both_sides(task)


@pytest.mark.parametrize("kind", KINDS)
def test_a_label_says_what_it_asks_for_and_a_grid_heads_its_columns(kind):
    for task in drawn(kind):
        for part, _, _, interims in task.route.stops:
            for interim in interims:
                words = re.sub(r"\$.*?\$", "symbol", interim.label).split()
                assert len(words) >= 4 and "term" not in words, interim.label
            if part.type == "points" and len(rows := task.asked(part).form.rows) > 1:
                width = len(rows[0].fields)
                assert len(task.columns(part)) == width * (width > 1)


@pytest.mark.parametrize(
    ("vector", "square"), [("(2, 3)", 13), ("(6, 9)", 117), ("(-2, -3)", 13), ("(1, 1.5)", 3.25)]
)
def test_any_multiple_is_an_eigenvector_and_its_own_length_follows(vector, square):
    task = given("principal-components", covariance="5 6; 6 10")
    part = rounding_until(task, "An eigenvector")
    for wrong in ("(3, 2)", "(2, -3)", "(0, 0)"):
        assert verdict(task, part, wrong).verdict == "wrong"
    accept(task, part, vector)
    length = task.current
    assert verdict(task, length, str(square + 1)).verdict == "wrong"
    accept(task, length, str(square))


@pytest.mark.parametrize("kind", ["kernel-pca", "pca-by-gram", "principal-components"])
def test_a_student_with_another_multiple_of_the_eigenvector_gets_to_the_end(kind):
    tried = 0
    for task in drawn(kind):
        if not any(stop.part.type == "direction" and stop.interims for stop in task.route.stops):
            continue
        tried += 1
        part = rounding_until(task, "An eigenvector")
        vector = [-3 * entry for entry in task.asked(part).key]
        accept(task, part, f"({', '.join(map(str, vector))})")
        accept(task, task.current, str(sum(entry**2 for entry in vector)))
        is_either_sign = task.problem.given.get("sign") == "either"
        while part := task.current:
            key = task.asked(part).key
            factor = -3 if "each times its entry" in part.prompt else 1
            if part.name in ("coefficients", "coordinate") and is_either_sign:
                factor = -1
            value = each_number(lambda number: factor * number, key)  # noqa: B023
            accept(task, part, task.asked(part).type.typed(value))
    assert tried


def test_sums_of_em_follow_from_the_responsibilities_that_were_accepted():
    moved = 0
    for task in drawn("em-round", range(1, 9)):
        if "new_means" not in task.problem.answers:
            continue
        part = rounding_until(task, "responsibility times point")
        typed = re.findall(r"[\d.]+", task.accepted()["responsibilities"])
        points = [Fraction(point) for point in task.problem.given["points"]]
        sums = [
            sum(Fraction(r) * x for r, x in zip(typed[j::2], points, strict=True)) for j in (0, 1)
        ]
        attempt = verdict(task, part, ", ".join(f"{float(one):.3f}" for one in sums))
        assert attempt.accepted
        moved += attempt.verdict == "follows"
    assert moved


def test_distances_follow_from_centres_that_were_accepted_in_decimals():
    task = given("lloyd-run", points="0, 1, 3, 9, 41, 60, 61", centres="0, 7")
    part = rounding_until(task, "In round 2")
    assert task.accepted()["first_centres"] == "1.33, 42.75"
    rows = [((x - 1.33) ** 2, (x - 42.75) ** 2) for x in (0, 1, 3, 9, 41, 60, 61)]
    typed = ", ".join(f"({a:.2f}, {b:.2f})" for a, b in rows)
    assert verdict(task, part, typed).verdict == "follows"
    slipped = verdict(task, part, typed.replace(f"{rows[-1][1]:.2f}", "300"))
    assert slipped.note == r"The only entry that is wrong: $\mathbf x_7$."


@pytest.mark.parametrize(("key", "typed"), [("36/77", "0.42"), ("26/305", "26/244")])
def test_a_large_neighbour_buys_a_small_value_no_leeway(key, typed):
    step = Step("", "", (), (Interim("The total", "77"), Interim("The chance", key)))
    task = task_for(structs.replace(next(drawn("kmeanspp-sequence")).problem, steps=(step,)))
    assert verdict(task, task.current, f"77, {key}").verdict == "right"
    assert verdict(task, task.current, f"77, {typed}").verdict == "wrong"
