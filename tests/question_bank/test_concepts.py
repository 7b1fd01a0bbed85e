"""The kinds in words: their draws, and `solve` on chosen ids."""

from collections import Counter
from itertools import combinations

import pytest
from byhand.question_bank.concepts.items import COURSES, TOPICS, prompts, statements, stems

from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.classroom.papers import set_papers
from byhand.classroom.quiz import Question, Quiz
from byhand.errors import InputError
from byhand.record.problem import LEVELS
from helpers import drawn, record_of, solve

KINDS = ["true-false", "select-all", "pick-one", "recall"]
ITEMS = {**statements(), **stems(), **prompts()}


def items(problem):
    return [ITEMS[id] for id in problem.given.get("statements", ())]


def papers(kinds, level="medium", versions=1, **shape):
    questions = tuple(Question(kind=kind, level=level, shape=shape) for kind in kinds)
    return [p.questions for p in set_papers(Quiz(questions=questions), Bank(), 1, versions).papers]


def versions(kind, level="medium", count=200, **shape):
    return [paper[0] for paper in papers([kind], level, count, **shape)]


def unrelated(paper):
    found = [item for problem in paper for item in items(problem)]
    return all(a.families.isdisjoint(b.families) for a, b in combinations(found, 2))


@pytest.mark.parametrize("level", LEVELS)
def test_true_false_versions_differ_and_have_no_pattern(level):
    problems = versions("true-false", level)
    assert len({frozenset(p.given["statements"]) for p in problems}) == 200
    assert all(p.answers["truths"] == [item.true for item in items(p)] for p in problems)
    assert {sum(p.answers["truths"]) for p in problems} == {1, 2, 3}
    for place in range(4):
        assert 75 < sum(p.answers["truths"][place] for p in problems) < 125
    assert {item.difficulty for p in problems for item in items(p)} == {level}


def test_the_topics_widen_with_the_level():
    easy, medium, hard = (
        {item.topic for p in versions("true-false", level, 60) for item in items(p)}
        for level in LEVELS
    )
    assert {"lloyd", "seeding", "choosing-k"} == easy < medium < hard == set(TOPICS)


@pytest.mark.parametrize("level", LEVELS)
def test_select_all_has_a_right_and_a_wrong_statement(level):
    for problem in versions("select-all", level, 60):
        assert problem.answers["selection"] == [item.true for item in items(problem)]
        assert set(problem.answers["selection"]) == {True, False}


def test_pick_one_marks_the_right_option_in_any_place():
    problems = versions("pick-one")
    forms = set()
    for problem in problems:
        found, choice = items(problem), problem.answers["choice"]
        if len(found) == 1:
            forms.add("stem")
            assert f"**{'ABCD'[choice - 1]}.** {found[0].right}\n" in problem.question + "\n"
        else:
            odd = found.pop(choice - 1).true
            forms.add(odd)
            assert all(item.true != odd for item in found)
            assert f"is **{str(odd).lower()}**" in problem.question
    assert forms == {"stem", True, False}
    assert all(30 < n < 70 for n in Counter(p.answers["choice"] for p in problems).values())


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kinds", [KINDS * 3, ["select-all"] * 8, ["recall"] * 8])
def test_nothing_on_a_long_paper_gives_anything_away(kinds, level):
    assert all(map(unrelated, papers(kinds, level, 12)))


def test_later_questions_keep_clear_of_the_proof():
    reserved = Bank().entry("why-it-stops").load().reserves
    for paper in papers(["why-it-stops", *KINDS], "easy", 30):
        assert all(reserved.isdisjoint(item.families) for p in paper for item in items(p))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", [*COURSES, *TOPICS])
def test_a_variant_keeps_to_its_syllabus(variant, level):
    for kinds in (["true-false", "pick-one", "recall"], ["select-all", "recall"]):
        for paper in papers(kinds, level, 25, variant=variant):
            assert unrelated(paper)
            assert all(variant in (i.topic, *i.courses) for p in paper for i in items(p))


def test_only_the_statements_that_clash_are_replaced():
    kind = Bank().entry("true-false").load()
    (shape,) = kind.shapes["medium"]
    for seed in range(50):
        alone = kind.draw(Rng(seed), shape).statements
        beside = kind.draw_avoiding(Rng(seed), shape, ITEMS[alone[1]].families).statements
        assert [a == b for a, b in zip(alone, beside, strict=True)] == [True, False, True, True]


def test_too_many_questions_are_refused():
    with pytest.raises(InputError, match=r"run out of ideas.*fewer"):
        papers(["true-false"] * 40)


@pytest.mark.parametrize("count", [1, 7])
def test_points_counts_the_statements(count):
    (problem,) = versions("true-false", count=1, points=count)
    assert len(problem.answers["truths"]) == count
    assert problem.marks == count / 2
    assert versions("recall", count=1, points=count)[0].marks == 3 * count


@pytest.mark.parametrize("shape", [{"points": 1}, {"points": 27}, {"rounds": 9}])
def test_an_impossible_shape_is_refused(shape):
    with pytest.raises(InputError):
        papers(["select-all"], **shape)


@pytest.mark.parametrize("kind", KINDS)
def test_a_drawn_question_is_solved_again_from_its_givens(kind):
    for problem in (drawn(kind, seed=seed) for seed in range(6)):
        again = solve(kind, **problem.given)
        assert (again.question, again.answers) == (problem.question, problem.answers)


def test_every_item_can_be_solved_alone():
    for id, statement in statements().items():
        problem = solve("true-false", statements=id)
        assert problem.answers == {"truths": [statement.true]}
        assert statement.reason in problem.solution
        assert statement.illustration in problem.solution
        assert solve("select-all", statements=id).answers == {"selection": [statement.true]}
        assert solve("pick-one", statements=id).answers == {"choice": 2 - statement.true}
    for id, stem in stems().items():
        assert stem.right in solve("pick-one", statements=id).parts[0].shown
    for id, prompt in prompts().items():
        assert solve("recall", statements=id).answers == {"answer": prompt.answer}


def test_a_question_defines_just_the_symbols_that_it_uses():
    assert "Here" not in solve("true-false", statements="needs-labels").question
    question = solve("true-false", statements="needs-labels, plus-bound-expected").question
    assert "Here $k$ is the number of clusters and $F$ is the k-means objective." in question


def test_a_solution_defines_the_symbols_that_its_question_did_not():
    problem = solve("true-false", statements="stops-finitely, k-is-input")
    assert "Here" not in problem.question
    assert "Here $k$ is the number of clusters and $F$ is the k-means" in problem.solution
    assert "Here" not in solve("true-false", statements="finds-global").solution


def test_an_easy_question_keeps_to_the_courses_when_easy_items_run_short():
    for paper in papers(["why-it-stops", "true-false", "pick-one"], "easy", 30):
        assert all(item.courses for problem in paper for item in items(problem))


@pytest.mark.parametrize(
    ("kind", "ids", "message"),
    [
        ("true-false", "needs-lables", "Did you mean 'needs-labels'"),
        ("true-false", "", "not a list of ids"),
        ("true-false", 3, "not a list of ids"),
        ("true-false", "cycles, cycles", "given twice"),
        ("recall", "cycles", "Unknown id"),
        ("pick-one", "cycles, needs-labels", "exactly one true"),
        ("pick-one", "cycles, order-of-steps", "that id alone"),
    ],
)
def test_bad_ids_are_refused(kind, ids, message):
    with pytest.raises(InputError, match=message):
        solve(kind, statements=ids)


def test_asking_for_choices_leaves_them_as_they_are():
    assert record_of(KINDS, choices=True).papers == record_of(KINDS).papers
