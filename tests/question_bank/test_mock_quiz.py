"""The course's mocks keep the form of the papers that they mock, whatever the seed picks."""

from collections import Counter
from functools import cache
from itertools import groupby, permutations

import pytest
from msgspec import structs

from byhand import sheet
from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.authoring.courses import courses
from byhand.papers.dealing import set_papers
from byhand.papers.formats import WRITERS
from byhand.papers.notices import report_tolerances
from byhand.papers.quiz import Quiz, named_questions
from byhand.papers.ready_made import ready_made
from byhand.record.effort import effort
from byhand.record.question import Question
from byhand.study.plans import plan_for

BANK = Bank()
ALL = list(courses(BANK)["mlt"].stages)
EXAMS = [name for name in ALL if "week" not in name]
# Week 3's is a paper for writing on, with several parts to a question and an answer in words.
ONE_ANSWER_EACH = [name for name in ALL if name != "mlt-week-3"]

# Per cent of the marks for one number, one option and all that apply, in the official keys.
FORMS = {"mlt-quiz-1": (44, 37, 20), "mlt-quiz-2": (56, 29, 15), "mlt-end-term": (38, 37, 25)}
# The questions and the marks of a real paper.
SIZES = {"mlt-quiz-1": (16, 50), "mlt-quiz-2": (16, 45), "mlt-end-term": (20, 50)}
QUIZ_1 = {"pca": 30, "kernel-pca": 20, "k-means": 20, "mixtures": 15, "likelihood": 7, "bayes": 4}

# Of the end term's marks, 9% could not be read, and are shared out over the rest.
SORTS = {
    "mlt-quiz-2": {"sums": 80, "statements": 20},
    "mlt-end-term": {"sums": 59, "statements": 21, "weeks 1 to 4": 20},
}
# Per cent of the marks of twelve papers of those two exams, model-labelled.
KINDS = {
    **{"least-squares": 0.5, "fit-geometry": 2.3, "gradient-step": 2.3, "kernel-regression": 3.7},
    **{"ridge": 2.8, "ridge-or-lasso": 2.5, "noise-and-prior": 1.9, "leave-one-out": 3.0},
    **{"validation-choice": 1.1, "knn-predict": 1.6, "knn-error": 1.4, "information-gain": 3.5},
    **{"tree-regions": 1.9, "tree-size": 0.9, "nb-parameters": 3.2, "nb-from-table": 5.6},
    **{"nb-predict": 2.1, "linear-separator": 1.9, "perceptron-run": 2.8, "mistake-bound": 0.5},
    **{"logistic-predict": 3.3, "hard-svm": 3.7, "svm-from-dual": 0.5, "lagrangian": 0.5},
    **{"svm-slack": 2.1, "adaboost-round": 3.3, "bagging": 0.5, "loss-values": 0.5},
    **{"nn-forward": 3.5},
}


@cache
def records(name, seeds):
    return [set_papers(ready_made(name), BANK, seed, 2) for seed in range(seeds)]


def papers(name, seeds=2):
    return [list(paper.questions) for record in records(name, seeds) for paper in record.papers]


def form_of(problem):
    [part] = problem.parts
    form = Asked(problem, part).form
    assert form.style == "tick" or len(form.fields) == 1, problem.kind
    return {"number": 0, "whole": 0, "pick": 1, "tick": 2}[form.style]


def shares(pairs):
    marks = Counter()
    for name, own in pairs:
        marks[name] += own
    return {name: 100 * own / marks.total() for name, own in marks.items()}


def picked(name, seeds):
    """The kinds and requests that the seeds pick, without drawing any numbers."""
    quiz = ready_made(name)
    return [[pair for _, *pair in named_questions(quiz, BANK, seed)] for seed in range(seeds)]


def each_alternative(name):
    """For each question or linked group, a list of small quizzes: one for each alternative."""
    quiz = ready_made(name)
    for _, own in groupby(quiz.questions, lambda question: question.data or [id(question)]):
        lists = [question.alternatives for question in own]
        choices = range(max(map(len, lists)))
        picks = (tuple(own[n % len(own)] for own in lists) for n in choices)
        yield [structs.replace(quiz, questions=questions) for questions in picks]


def check_alternatives(name, seeds, versions):
    longest = 0
    for quizzes in each_alternative(name):
        runs = [set_papers(quiz, BANK, seed, versions) for quiz in quizzes for seed in range(seeds)]
        found = [list(paper.questions) for run in runs for paper in run.papers]
        longest += max(sum(effort(problem).minutes for problem in paper) for paper in found)
        if name in ONE_ANSWER_EACH:
            assert len({tuple((form_of(p), p.marks) for p in paper) for paper in found}) == 1
        for run in runs:
            report_tolerances(run, pytest.fail)
    assert longest <= ready_made(name).settings.time


@pytest.mark.parametrize("name", EXAMS)
def test_alternatives_have_one_form_and_the_longest_fit_the_time(name):
    check_alternatives(name, 1, 1)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ALL)
def test_every_alternative_serves_several_versions_on_several_seeds(name):
    check_alternatives(name, 4, 6)


@pytest.mark.parametrize("name", EXAMS)
def test_an_exam_has_the_real_papers_size_and_forms_of_answer(name):
    for paper in papers(name):
        assert (len(paper), sum(problem.marks for problem in paper)) == SIZES[name]
        found = shares((form_of(problem), problem.marks) for problem in paper)
        assert found == pytest.approx(dict(enumerate(FORMS[name])), abs=2)


@pytest.mark.parametrize("name", ALL)
def test_a_paper_has_linked_questions_fits_its_time_and_gives_nothing_away(name):
    for paper in papers(name):
        assert sum(bool(problem.data) for problem in paper) >= (4 if name in EXAMS else 2)
        assert sum(effort(problem).minutes for problem in paper) <= ready_made(name).settings.time
        assert all(2 * part.marks % 1 == 0 for problem in paper for part in problem.parts)
        assert name not in ONE_ANSWER_EACH or {*map(form_of, paper)} == {0, 1, 2}
        asked = [(p.fingerprint, part.name) for p in paper for part in p.parts]
        assert len(asked) == len(set(asked))
        ideas = [idea for problem in paper for idea in ideas_in(problem)]
        assert len(ideas) == len(set(ideas))
        assert not {f"kind:{problem.kind}" for problem in paper}.intersection(ideas)
        for asker, teller in permutations((problem for problem in paper if problem.data), 2):
            for answer in (asker.answers[part.name] for part in asker.parts):
                is_list = isinstance(answer, list) and len(answer) > 1
                told = [
                    value for value in teller.given.values() if value not in asker.given.values()
                ]
                assert not (is_list and asker.data == teller.data and answer in told)


def test_a_statement_that_gives_a_kinds_formula_stays_off_a_paper_with_that_kind():
    def stated(*others):
        words = Question(kind="true-false", level="easy", shape={"variant": "trees"})
        record = set_papers(Quiz(questions=(words, *others)), BANK, 1, 30)
        return {idea for paper in record.papers for idea in ideas_in(paper.questions[0])}

    assert "kind:tree-size" in stated()
    assert "kind:tree-size" not in stated(Question(kind="tree-size"))


def ideas_in(problem):
    kind = BANK.entry(problem.kind).load()
    return set(kind(kind.given_type.read(problem.given)).reveals())


def topic_of(entry, question):
    if entry.reads:
        weeks = {"mlt-week-1": "pca", "mlt-week-2": "kernel-pca", "mlt-week-3": "k-means"}
        return weeks.get(question.shape["variant"], question.shape["variant"])
    if entry.topic == "estimation":
        return "bayes" if "posterior" in entry.name else "likelihood"
    return entry.topic if entry.topic in QUIZ_1 else "k-means"


def test_quiz_1_gives_each_topic_its_share_on_every_paper():
    for paper in picked("mlt-quiz-1", 50):
        found = shares((topic_of(entry, question), question.marks) for entry, question in paper)
        assert found == pytest.approx(QUIZ_1, abs=2)


def sort_of(entry, question):
    is_early = entry.subject in ("clustering", "pca", "estimation")
    if is_early or question.shape.get("variant") == "mlt-quiz-1":
        return "weeks 1 to 4"
    return "statements" if entry.reads else "sums"


@pytest.mark.parametrize("name", SORTS)
def test_sums_statements_and_early_weeks_have_their_shares_on_every_paper(name):
    for paper in picked(name, 50):
        found = shares((sort_of(entry, question), question.marks) for entry, question in paper)
        assert found == pytest.approx(SORTS[name], abs=2)


def test_the_two_exams_together_set_each_kind_about_as_often_as_real_papers_do():
    asked = [pair for name in SORTS for paper in picked(name, 300) for pair in paper]
    found = shares((entry.name, question.marks) for entry, question in asked)
    assert {kind: found[kind] for kind in KINDS} == pytest.approx(KINDS, abs=1.5)


def test_about_half_the_numbers_of_quiz_1_are_ranges():
    for paper in papers("mlt-quiz-1"):
        numbers = [problem for problem in paper if form_of(problem) == 0]
        ranged = [problem for problem in numbers if problem.parts[0].tolerance]
        assert len(ranged) / len(numbers) == pytest.approx(27 / 59, abs=0.1)


def test_no_family_is_the_usual_one_for_the_mle():
    asked = (q for paper in picked("mlt-quiz-1", 300) for _, q in paper if q.kind == "mle")
    found = shares((str(question.shape), 1) for question in asked)
    assert len(found) >= 7
    assert max(found.values()) < 25


@pytest.mark.parametrize("name", EXAMS)
def test_one_mock_is_not_like_the_next(name):
    outlines = {tuple(entry.name for entry, _ in paper) for paper in picked(name, 20)}
    assert len(outlines) >= 19


def test_the_weeks_drill_every_kind_of_the_subjects_besides_k_means():
    drilled = {t.kind for name in ALL if "week" in name for t in plan_for(BANK, [name]).targets}
    assert {e.name for e in BANK.entries.values() if e.subject != "clustering"} <= drilled


@pytest.mark.parametrize("name", ["estimation", "mixtures"])
def test_marks_are_wholes_or_halves(name):
    [paper] = set_papers(ready_made(name), Bank(), 1, 1).papers
    assert all(2 * part.marks % 1 == 0 for problem in paper.questions for part in problem.parts)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ALL)
def test_a_class_can_be_drawn_and_a_paper_goes_through_every_format(name, tmp_path):
    assert len(set_papers(ready_made(name), BANK, 7, 60).papers) == 60
    sheet(name, seed=7, formats=list(WRITERS), answer_sheet=True, out=tmp_path)
    assert (tmp_path / "questions.pdf").stat().st_size
