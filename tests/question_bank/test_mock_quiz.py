"""`mlt-quiz-1` keeps the form of the paper that it mocks."""

from collections import Counter

import pytest

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.marking.marker import mark
from byhand.papers.dealing import set_papers
from byhand.papers.ready_made import ready_made

# Shares of the marks, in per cent: of formats over nine sittings, and of topics over five.
FORMATS = {"one number": 44, "one option": 37, "all that apply": 20}
TOPICS = {"pca": 30, "kernel-pca": 20, "k-means": 20, "mixtures": 15, "likelihood": 7, "bayes": 4}


@pytest.fixture(scope="module")
def papers():
    records = (set_papers(ready_made("mlt-quiz-1"), Bank(), seed, 4) for seed in range(4))
    return [list(paper.questions) for record in records for paper in record.papers]


def format_of(problem):
    [part] = problem.parts
    style = Asked(problem, part).form.style
    if style in ("number", "whole"):
        assert len(Asked(problem, part).form.fields) == 1
        return "one number"
    return {"pick": "one option", "tick": "all that apply"}[style]


def topic_of(problem):
    topic = problem.shape["variant"] if problem.topic == "concepts" else problem.topic
    if topic == "estimation":
        return "bayes" if "posterior" in problem.kind else "likelihood"
    return topic if topic in TOPICS else "k-means"


@pytest.mark.parametrize(("sort", "wanted"), [(format_of, FORMATS), (topic_of, TOPICS)])
def test_the_marks_are_shared_out_as_on_the_real_paper(papers, sort, wanted):
    for paper in papers:
        marks = Counter()
        for problem in paper:
            marks[sort(problem)] += problem.marks
        assert 11 <= len(paper) <= 16
        assert 40 <= marks.total() <= 50
        shares = {name: 100 * own / marks.total() for name, own in marks.items()}
        assert shares == pytest.approx(wanted, abs=2)


def test_about_half_the_numbers_are_ranges_that_hold_no_known_mistake(papers):
    for paper in papers:
        numbers = [problem for problem in paper if format_of(problem) == "one number"]
        ranged = [problem for problem in numbers if problem.parts[0].tolerance]
        assert len(ranged) / len(numbers) == pytest.approx(27 / 59, abs=0.1)
        for problem in ranged:
            asked = Asked(problem, problem.parts[0])
            for _, value in asked.slips:
                [verdict] = mark(problem, {asked.part.name: asked.type.typed(value)}).values()
                assert verdict.verdict == "wrong", problem.given


def test_the_course_drills_every_kind_of_the_other_weeks():
    quiz = ready_made("mlt-quiz-1")
    covered = {*quiz.also_drills, *(question.kind for question in quiz.questions)}
    assert {e.name for e in Bank().entries.values() if e.subject in ("pca", "estimation")} < covered


@pytest.mark.parametrize("name", ["mlt-quiz-1", "estimation", "mixtures"])
def test_marks_are_wholes_or_halves(name):
    [paper] = set_papers(ready_made(name), Bank(), 1, 1).papers
    assert all(2 * part.marks % 1 == 0 for problem in paper.questions for part in problem.parts)
