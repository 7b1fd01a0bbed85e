"""A run's seed picks among a question's alternatives, and all its papers keep that pick."""

from collections import Counter
from pathlib import Path

import pytest

from byhand import InputError, reprint, sheet
from byhand.authoring.bank import Bank
from byhand.papers.quiz import adjusted, named_questions
from byhand.papers.quiz_file import parse_quiz
from byhand.study.plans import plan_for

QUIZ = """
[[question]]
marks = 3
level = "easy"
one_of = [
    "covariance",
    { kind = "compression", weight = 2 },
    { kind = "true-false", variant = ["pca", "lloyd"] },
]
"""
LINKED = """
[[question]]
data = "cloud"
one_of = ["covariance", "lloyd-round"]

[[question]]
data = "cloud"
one_of = ["principal-components", "kmeanspp-next"]
"""


def picks(text, seeds):
    quiz = parse_quiz(text, Path("quiz.toml"))
    return [[q for _, _, q in named_questions(quiz, Bank(), seed)] for seed in range(seeds)]


def outline(paper):
    return [(p.id, p.kind, p.shape, p.marks) for p in paper.questions]


def test_alternatives_come_in_proportion_to_their_weights():
    counts = Counter(own.shape.get("variant", own.kind) for (own,) in picks(QUIZ, 2000))
    expected = {"covariance": 500, "compression": 1000, "pca": 250, "lloyd": 250}
    assert counts == pytest.approx(expected, rel=0.15)


def test_copies_of_a_question_take_different_alternatives():
    for questions in picks(QUIZ + "count = 4", 20):
        assert sorted(question.alternative for question in questions) == [0, 1, 2, 3]


def test_questions_on_the_same_data_are_picked_together():
    assert {tuple(question.kind for question in pair) for pair in picks(LINKED, 30)} == {
        ("covariance", "principal-components"),
        ("lloyd-round", "kmeanspp-next"),
    }


@pytest.mark.parametrize("seed", range(4))
def test_versions_make_ups_late_papers_and_reprints_keep_the_pick(run, tmp_path, seed):
    (roster := tmp_path / "class.csv").write_text("id,name\ns1,A\ns2,B\n")
    first = run(QUIZ + "count = 2", seed=seed, roster=roster)
    wanted = outline(first.record.papers[0])
    assert [marks for *_, marks in wanted] == [3, 3]
    roster.write_text("id,name\ns1,A\ns2,B\ns3,C\n")
    late = sheet(add_to=first.folder, roster=roster, formats="md", out=tmp_path / "late")
    again = sheet(make_up=[first.folder], seed=seed + 50, formats="md", out=tmp_path / "again")
    for made in (first, late, again):
        assert all(outline(paper) == wanted for paper in made.record.papers)
        edited = run(QUIZ.replace("marks = 3", "marks = 5") + "count = 2", reprint, made.folder)
        assert outline(edited.record.papers[0]) == [(*same, 5) for *same, _ in wanted]


def test_linked_questions_on_different_parts_of_one_kind_are_one_problem(run):
    question = '[[question]]\nkind = "m-step"\ndata = "fit"\nask = "{}"\n'
    made = run(question.format("new_weights") + question.format("new_means"), seed=1, versions=4)
    givens = [[problem.given for problem in paper.questions] for paper in made.record.papers]
    assert all(first == second for first, second in givens)
    assert len({str(first) for first, _ in givens}) == 4


def test_a_level_from_the_command_line_reaches_every_alternative():
    (question,) = adjusted(parse_quiz(QUIZ, Path("quiz.toml")), "hard", False).questions
    assert {own.level for own in question.alternatives} == {"hard"}


def test_a_course_drills_every_alternative_in_its_proportion(tmp_path):
    (tmp_path / "quizzes").mkdir()
    (tmp_path / "quizzes" / "mine.toml").write_text(QUIZ)
    targets = plan_for(Bank([tmp_path]), ["mine"]).targets
    assert [target.weight for target in targets] == [0.25, 0.5, 0.125, 0.125]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[question]]\none_of = []", "one_of is empty"),
        ("[[question]]\none_of = [3]", "keys and values"),
        ('[[question]]\none_of = [{ kind = "rank", count = 2 }]', "Move it out of one_of"),
        ('[[question]]\none_of = [{ kind = "rank", weight = 0 }]', "weight = "),
        ('[[question]]\nkind = "mle"\nvariant = []', "variant lists none"),
        (LINKED.replace(', "kmeanspp-next"', ""), "Give each as many"),
        ('[[question]]\none_of = ["rank", "rnak"]', "rnak"),
        ('[[question]]\nkind = "true-false"\nvariant = ["pca", "pac"]', "pac"),
    ],
)
def test_a_fault_in_any_alternative_is_named_whatever_the_seed(run, text, words):
    for seed in range(4):
        with pytest.raises(InputError, match=words):
            run(text, seed=seed)
