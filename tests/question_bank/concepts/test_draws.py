"""The kinds in words: their draws, and `solve` on chosen ids."""

from collections import Counter
from itertools import combinations

import pytest
from byhand.question_bank.concepts.library import Library

from byhand.authoring.bank import Bank
from byhand.authoring.conventions import notation
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import stored_shape
from byhand.authoring.subjects import subjects
from byhand.errors import InputError
from byhand.papers import ready_made
from byhand.papers.dealing import set_papers
from byhand.papers.quiz import Quiz
from byhand.record.problem import LEVELS
from byhand.record.question import Question
from byhand.record.run import Settings
from helpers import drawn, record_of, solve

KINDS = ["true-false", "select-all", "pick-one", "recall"]
LIBRARY = Library()
# What the weeks and exams cover, besides the items that name them.
COVERS = {
    "mlt-quiz-1": "mlt-week-1 mlt-week-2 mlt-week-3 mlt-week-4",
    "mlt-week-5": "regression",
    "mlt-week-6": "regularisation",
    "mlt-week-7": "neighbours trees",
    "mlt-week-8": "naive-bayes",
    "mlt-quiz-2": "regression regularisation neighbours trees naive-bayes",
    "mlt-week-9": "linear-classifiers",
    "mlt-week-10": "svm",
    "mlt-week-11": "ensembles",
    "mlt-week-12": "networks",
    "mlt-end-term": "regression classifiers linear-models networks",
}
COURSES = LIBRARY.courses
ITEMS = LIBRARY.every("statements", "stems", "prompts")
filled = notation().filled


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
    assert (
        {"lloyd", "seeding", "choosing-k"}
        == easy
        < medium
        < hard
        == set(subjects()["clustering"].topics)
    )


@pytest.mark.parametrize("level", LEVELS)
def test_select_all_has_a_right_and_a_wrong_statement(level):
    for problem in versions("select-all", level, 60):
        assert problem.answers["selection"] == [item.true for item in items(problem)]
        assert set(problem.answers["selection"]) == {True, False}


def test_pick_one_marks_the_right_option_in_any_place():
    problems = [
        p for form in ("stem", "statements") for p in versions("pick-one", count=100, form=form)
    ]
    forms = set()
    for problem in problems:
        found, choice = items(problem), problem.answers["choice"]
        if len(found) == 1:
            forms.add("stem")
            assert problem.parts[0].options[choice - 1].text == filled(found[0].right)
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
@pytest.mark.parametrize("variant", [*COURSES, *LIBRARY.topics, "all-pca", "clustering"])
def test_a_variant_keeps_to_its_syllabus(variant, level):
    for kinds in (["true-false", "pick-one", "recall"], ["select-all", "recall"]):
        for paper in papers(kinds, level, 4, variant=variant):
            assert unrelated(paper)
            names = {variant.removeprefix("all-"), *COVERS.get(variant, "").split()}
            for item in (item for problem in paper for item in items(problem)):
                whole = [item.subject] * (variant not in LIBRARY.topics)
                assert names & {item.topic, *item.courses, *whole}


def test_the_course_of_the_whole_quiz_has_its_shares():
    problems = versions("true-false", count=400, variant="mlt-quiz-1")
    found = [item for problem in problems for item in items(problem)]
    counts = Counter(i.subject if i.subject == "clustering" else i.topic for i in found)
    for name, share in LIBRARY.shares("mlt-quiz-1").items():
        assert abs(100 * counts[name] / len(found) - share) < 4


def demand(problem):
    return problem.id, tuple(sorted((type(i).__name__, i.difficulty) for i in items(problem)))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_all_versions_ask_as_much(kind, level):
    for variant in ["", *COURSES, *LIBRARY.topics]:
        problems = versions(kind, level, 12, **({"variant": variant} if variant else {}))
        assert len(set(map(demand, problems))) == 1, variant


@pytest.mark.parametrize("name", ["concepts", "mlt-week-3", "monash"])
def test_all_versions_of_a_ready_made_quiz_ask_as_much(name):
    quiz = ready_made.ready_made(name)
    questions = tuple(q for q in quiz.questions if q.kind in (*KINDS, "why-it-stops"))
    record = set_papers(Quiz(questions=questions), Bank(), 2027, 100)
    found = {demand(p) for paper in record.papers for p in paper.questions if p.kind in KINDS}
    assert len(found) == len({id for id, _ in found})


def test_a_small_topic_serves_any_number_of_versions():
    assert len(versions("true-false", count=300, variant="seeding")) == 300


def test_a_list_and_a_proof_are_not_of_one_difficulty():
    assert [ITEMS[id].difficulty for id in ("describe-clusters", "why-stops")] == ["easy", "hard"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rounds", "level"), list(enumerate(LEVELS, 1)))
def test_a_shape_of_the_first_release_keeps_its_size_and_difficulty(kind, rounds, level):
    stored = {"points": 3, "dimensions": 0, "k": 0, "rounds": rounds, "kernel": ""}
    stored |= {"variant": "mlt-week-3", "setting": "", "ties": "stay"}
    entry = Bank().entry(kind)
    given = entry.load().draw(Rng(1), stored_shape(entry, stored))
    assert [ITEMS[id].difficulty for id in given.statements] == [level] * 3
    assert all("mlt-week-3" in ITEMS[id].courses for id in given.statements)


def test_a_question_reads_only_the_files_that_it_needs():
    library = Library()
    library.scope("statements", "")
    assert {path.parts[-3:-1] for path in library._items} == {("clustering", "statements")}


@pytest.mark.parametrize("kind", ["true-false", "select-all"])
def test_each_statement_has_its_label_and_its_step(kind):
    problem = drawn(kind)
    (part,) = problem.parts
    for letter, item, label, step in zip(
        "ABCDE", items(problem), part.items, problem.working, strict=False
    ):
        assert (label.shown, label.text) == (letter, filled(item.text))
        assert label.text not in problem.question + part.shown
        assert step.label == f"{letter} is {str(item.true).lower()}"
        assert filled(item.reason) in step.text
    assert [step.parts for step in problem.working] == [()] * (len(part.items) - 1) + [(part.name,)]


def test_the_key_points_are_data():
    assert (
        solve("recall", statements="why-stops").parts[0].key_points == ITEMS["why-stops"].key_points
    )
    points = solve("recall", statements="why-stops, z-scores").parts[0].key_points
    assert [point[:4] for point in points] == ["(A) "] * 3 + ["(B) "] * 2


def test_the_wording_is_in_the_notation_of_the_course():
    ids = {"true-false": "optimum-is-stable", "pick-one": "assign-sends-to", "recall": "two-steps"}
    questions = tuple(Question(kind=kind, given={"statements": id}) for kind, id in ids.items())
    settings = Settings(conventions={"objective": "D", "centre": "exemplar"})
    (paper,) = set_papers(Quiz(questions=questions, settings=settings), Bank(), 1).papers
    for problem in paper.questions:
        (part,) = problem.parts
        labels = [label.text for label in part.worded]
        text = " ".join([problem.question, problem.solution, part.shown, *labels, *part.key_points])
        assert "exemplar" in text
        assert not any(word in text for word in ("centre", "$F", "<<"))
        assert "<<" not in part.typed
    assert "$D$ is the k-means objective" in paper.questions[0].question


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
    for id, statement in LIBRARY.every("statements").items():
        problem = solve("true-false", statements=id)
        assert problem.answers == {"truths": [statement.true]}
        assert filled(statement.reason) in problem.solution
        assert filled(statement.illustration) in problem.solution
        assert solve("select-all", statements=id).answers == {"selection": [statement.true]}
        assert solve("pick-one", statements=id).answers == {"choice": 2 - statement.true}
    for id, stem in LIBRARY.every("stems").items():
        assert filled(stem.right) in solve("pick-one", statements=id).parts[0].shown
    for id, prompt in LIBRARY.every("prompts").items():
        assert solve("recall", statements=id).answers == {"answer": filled(prompt.answer)}


def test_a_question_defines_just_the_symbols_that_it_uses():
    assert "Here" not in solve("true-false", statements="needs-labels").question
    question = solve("true-false", statements="needs-labels, plus-bound-expected").question
    assert "Here $k$ is the number of clusters and $F$ is the k-means objective." in question


def test_a_symbol_of_two_subjects_is_defined_once():
    question = solve("true-false", statements="rank-below-points, variance-by-one-less").question
    assert question.count("$n$ is") == 1


def test_a_solution_defines_the_symbols_that_its_question_did_not():
    problem = solve("true-false", statements="stops-finitely, k-is-input")
    assert "Here" not in problem.question
    assert problem.solution.count("$k$ is the number of clusters") == 1
    assert problem.solution.count("$F$ is the k-means objective") == 1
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
