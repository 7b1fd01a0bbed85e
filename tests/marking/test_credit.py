"""No marks for no work, follow-through for an honest slip, and no mistake named on a guess."""

import pytest
from msgspec import structs

from byhand.answers import Asked
from byhand.marking.credit import earned
from byhand.marking.marker import mark
from helpers import drawn, solve

# Assignment 1, 1, 1, 2; objective 8, then 16/3 about (2/3, 2/3) and (10, 10).
ROUND = solve("lloyd-round", points="(0,0) (2,0) (0,2) (10,10)", centres="(0,0) (10,10)")
# a = 3, b = 8 and s = 5/8.
SILHOUETTE = solve("silhouette", points="0, 3, 7, 9", assignment="1, 1, 2, 2", target=1)
SEEDING = solve("kmeanspp-next", points="1, 3, 6", centres="0", target=1)
PARTS = {part.name for part in SEEDING.parts}


def verdicts(problem, **answers):
    return [found.verdict for found in mark(problem, answers).values()]


@pytest.mark.parametrize(("a", "b", "s"), [(0, 0, 0), (1, 1, 0), (1, 2, "1/2"), (40, 80, "1/2")])
def test_a_formula_applied_to_made_up_numbers_earns_nothing(a, b, s):
    assert verdicts(SILHOUETTE, a=a, b=b, silhouette=s) == ["wrong"] * 3


@pytest.mark.parametrize(("a", "b", "s"), [(4, 8, "1/2"), (3, 9, "2/3"), (3, "7.5", "0.6")])
def test_one_slip_is_carried_on(a, b, s):
    assert verdicts(SILHOUETTE, a=a, b=b, silhouette=s)[-1] == "follows"


@pytest.mark.parametrize(("centre", "verdict"), [(1, "wrong"), (2, "wrong"), (7, "follows")])
def test_a_small_number_is_a_slip_only_near_the_key(centre, verdict):
    # The centre is 8.
    problem = solve("objective", points="3, 6, 11, 12", assignment="1,1,1,1")
    typed = str(sum((x - centre) ** 2 for x in (3, 6, 11, 12)))
    assert verdicts(problem, centres=str(centre), objective=typed) == ["wrong", verdict]


def test_a_slip_may_be_carried_on_with_more_digits_than_were_written():
    problem = solve("objective", points="0, 10, 30", assignment="1, 1, 1")
    # The centre 40/3 is miscounted as 46/3, which gives 478.67; 15.33 would give 478.63.
    found = [verdicts(problem, centres="15.33", objective=f)[1] for f in ("478.67", "478.9")]
    assert found == ["follows", "wrong"]


def test_a_slip_that_lands_on_the_givens_is_carried_on():
    problem = solve("lloyd-round", points="20, 22, 27, 40, 44", centres="21, 37")
    found = verdicts(problem, assignment="1, 1, 2, 2, 2", centres="21, 37")
    assert found == ["wrong", "follows"]


def test_nothing_follows_from_a_slip_in_what_rests_on_a_pattern():
    problem = solve("kmeanspp-next", points="0, 3, 1, 9, 6", centres="0", target=4)
    answers = {"weights": "1, 2, 3, 4, 5", "total": 1, "probabilities": "1, 2, 3, 1, 2"}
    assert verdicts(problem, **answers, probability=1) == ["wrong"] * 4


def test_copying_the_starting_centres_takes_the_later_work_away():
    found = verdicts(
        ROUND, assignment="1,1,1,2", objective_before="8", centres="(0,0) (10,10)", objective="8"
    )
    assert found == ["right", "right", "wrong", "wrong"]


def test_nothing_is_carried_on_from_two_slips_or_from_what_rests_on_them():
    found = mark(ROUND, {"assignment": "1,2,2,2", "centres": "(0,0) (4,4)", "objective": "112"})
    assert [verdict.verdict for verdict in found.values()] == ["wrong"] * 3
    assert "consistent with your earlier answers" in found["objective"].note
    assert [verdict.consistent for verdict in found.values()] == [False, True, True]
    # One cluster throughout is a pattern, but here it is also one slip, and the rest takes work.
    found = verdicts(ROUND, assignment="1,1,1,1", centres="(3,3) (10,10)", objective="136")
    assert found == ["wrong", "follows", "follows"]


def test_a_wild_answer_costs_only_the_parts_that_use_it():
    found = verdicts(ROUND, objective_before="900", centres="(1,1) (10,10)", objective="6")
    assert found == ["wrong", "wrong", "follows"]


def test_a_mistake_that_another_answer_rules_out_is_not_named():
    for mistake in SEEDING.mistakes:
        for part in SEEDING.parts:
            if part.name in mistake.values and len(mistake.values.keys() & PARTS) > 1:
                asked = Asked(SEEDING, part)
                wrong = asked.type.typed(asked.type.decode(mistake.values[part.name]))
                typed = {other.name: other.typed for other in SEEDING.parts} | {part.name: wrong}
                assert mark(SEEDING, typed)[part.name].mistake != mistake.name
    found = mark(ROUND, {"centres": "(2,2) (10,10)", "objective": "16/3"})
    assert found["centres"].mistake is None


def test_a_mistake_in_a_part_that_can_be_guessed_is_only_suspected():
    problem = drawn("lloyd-round", choices=True)
    letter = next("ABCD"[i] for i, option in enumerate(problem.options) if option.mistake)
    found = mark(problem, {"objective": letter})["objective"]
    assert (found.hedged, found.note[:11]) == (True, "Perhaps you")
    assert not mark(ROUND, {"objective": "8"})["objective"].hedged


def marks(problem, name, typed, **policy):
    parts = tuple(structs.replace(part, **policy) for part in problem.parts)
    problem = structs.replace(problem, parts=parts)
    part = next(part for part in parts if part.name == name)
    return earned(problem, part, typed, mark(problem, {name: typed})[name], True) / part.marks


def test_method_marks_are_off_by_default_and_never_for_a_guess():
    assert marks(ROUND, "centres", "(1,2/3) (10,10)") == marks(ROUND, "objective", "8") == 0
    assert marks(ROUND, "centres", "(1,2/3) (10,10)", entry_marks=True) == 0.75
    assert marks(ROUND, "objective", "8", mistake_share=0.5) == 0.5
    assert marks(ROUND, "objective", "77", mistake_share=0.5, entry_marks=True) == 0
    problem = drawn("lloyd-round", choices=True)
    found = [marks(problem, "objective", letter, mistake_share=0.5) for letter in "ABCD"]
    assert sorted(found) == [0, 0, 0, 1]


def test_only_a_wrong_choice_is_docked():
    problem = drawn("lloyd-round", choices=True)
    found = [marks(problem, "objective", letter, penalty=0.25) for letter in [*"ABCD", ""]]
    assert sorted(found) == [-0.25, -0.25, -0.25, 0, 1]
    assert marks(ROUND, "objective", "77", penalty=0.25) == 0
    assert marks(ROUND, "assignment", "2,1,1,2", penalty=0.25) == 0
    problem = drawn("true-false")
    _, second, *rest = problem.answers["truths"]
    typed = ", ".join(["?", "TF"[second], *("FT"[truth] for truth in rest)])
    assert marks(problem, "truths", typed, penalty=0.5) == (2 - 0.5) / 4


def test_a_count_of_one_digit_earns_no_method_mark():
    problem = drawn("elbow", "medium")
    assert len(Asked(problem, problem.parts[0]).slips) > 1
    found = {marks(problem, "elbow", str(k), mistake_share=0.5) for k in range(1, 8)}
    assert found == {0, 1}
