import csv
from collections import Counter

import msgspec
import pytest
from msgspec import structs

from byhand import parallel
from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.papers.dealing import dealt_version, set_papers
from byhand.papers.formula_sheet import formula_sections
from byhand.papers.notices import report_shared
from byhand.papers.quiz import Quiz, quiz_of, slots
from byhand.papers.students import Student
from byhand.record.question import Question
from helpers import record_of

QUIZ = quiz_of(["lloyd-round", "kmeanspp-next", "true-false"])


def numbers(record):
    return {(paper.id, q.id): q.given for paper in record.papers for q in paper.questions}


def students(*ids):
    return [Student(str(id), "A Name") for id in ids]


def test_versions_share_a_shape_and_no_numbers():
    # A small pool, so that first draws do repeat.
    problems = [p.questions[0] for p in record_of(["kernel-distance"], "easy", 500, seed=2).papers]
    assert len({str(problem.shape) for problem in problems}) == 1
    assert len({len(problem.given["cluster"]) for problem in problems}) == 1
    assert len({problem.fingerprint for problem in problems}) == 500


def test_adding_a_question_or_a_version_changes_nothing_else():
    before = numbers(record_of(["lloyd-round", "true-false"], versions=3))
    after = numbers(
        record_of(["kmeanspp-next", "lloyd-round", "true-false", "lloyd-round"], versions=5)
    )
    assert before.items() <= after.items()


def test_two_cores_give_what_one_does():
    alone = record_of(["kernel-distance"], "easy", 300)
    with parallel.using(parallel.Settings(2)):
        together = record_of(["kernel-distance"], "easy", 300)
    assert msgspec.json.encode(alone) == msgspec.json.encode(together)


@pytest.mark.parametrize("versions", [None, 4])
def test_a_late_enrolment_changes_nobody_else(versions):
    before = numbers(set_papers(QUIZ, Bank(), 5, versions, students("007", 7, "ab")))
    after = numbers(set_papers(QUIZ, Bank(), 5, versions, students(3, "007", "zz", 7, "ab")))
    assert before.items() <= after.items()


def test_versions_are_dealt_evenly():
    assert set(Counter(dealt_version(1, f"s{n:03}", 4) for n in range(300)).values()) == {75}
    sparse = Counter(dealt_version(1, str(20 * n), 4) for n in range(400))
    assert min(sparse[version] for version in (1, 2, 3, 4)) > 70


def test_shuffling_changes_the_order_and_no_numbers():
    plain = set_papers(QUIZ, Bank(), 5, 8)
    shuffled = set_papers(structs.replace(QUIZ, shuffle=True), Bank(), 5, 8)
    assert numbers(plain) == numbers(shuffled)
    assert len({tuple(q.id for q in paper.questions) for paper in shuffled.papers}) > 1


def test_students_who_share_a_question_are_counted_and_listed(tmp_path):
    question = Question(kind="kernel-distance", level="easy", shape={"points": 2, "dimensions": 1})
    record = set_papers(Quiz(questions=(question,)), Bank(), 1, None, students(*range(200)))
    told = []
    report_shared(record, tmp_path, told.append)
    holders = Counter(paper.questions[0].fingerprint for paper in record.papers)
    sharing = {p.id for p in record.papers if holders[p.questions[0].fingerprint] > 1}
    with (tmp_path / "shared.csv").open(encoding="utf-8-sig") as file:
        assert {row["student"] for row in csv.DictReader(file)} == sharing
    counts = f"{len(sharing)} in kernel-distance-1"
    assert told == [f"Some students share a question: {counts}. shared.csv lists them."]


@pytest.mark.parametrize("seed", range(5))
def test_no_story_is_told_twice_on_a_paper(seed):
    named = Question(kind="lloyd-round", level="hard", shape={"setting": "depots"})
    quiz = quiz_of(["lloyd-round", "boundary", "add-point", "best-split"], 4, "hard")
    found = slots(structs.replace(quiz, questions=(*quiz.questions, named)), Bank(), seed)
    stories = [slot.shape.story for slot in found if slot.shape.story]
    assert len(stories) == len(set(stories))
    assert stories[-1] == "depots"


def test_a_topic_deals_each_kind_before_any_comes_again():
    size = len(Bank().matching("seeding"))
    record = set_papers(quiz_of(["seeding"], size), Bank(), 3)
    assert len({problem.kind for problem in record.papers[0].questions}) == size


@pytest.mark.parametrize("versions", [0, 10**9])
def test_impossible_sizes_are_refused_at_once(versions):
    with pytest.raises(InputError, match="papers"):
        set_papers(QUIZ, Bank(), 1, versions)


def test_no_statement_is_given_away_by_the_formula_sheet_or_a_later_proof():
    kinds = ["true-false", "kmeanspp-next", "kernel-distance", "why-it-stops"]
    record = set_papers(structs.replace(quiz_of(kinds), formula_sheet=True), Bank(), 1, 60)
    statements, proof = (Bank().entry(name).load() for name in ("true-false", "why-it-stops"))
    [sections] = formula_sections(slots(quiz_of(kinds), Bank(), 1)).values()
    on_the_sheet = {idea for section in sections for idea in section.reveals}
    assert on_the_sheet
    for paper in record.papers:
        used = statements(statements.given_type.read(paper.questions[0].given)).reveals()
        assert not set(used) & (on_the_sheet | proof.reserves)


def test_two_questions_on_one_proof_are_reported():
    told = []
    set_papers(quiz_of(["why-it-stops"], 2), Bank(), 1, notify=told.append)
    assert "give each other away" in told[0]


def test_the_formula_sheet_and_title_are_of_the_subjects_on_the_paper():
    def record(*topics):
        return set_papers(structs.replace(quiz_of(topics), formula_sheet=True), Bank(), 1)

    alone, both = record("estimation"), record("estimation", "lloyd")
    assert (alone.settings.title, both.settings.title) == (
        "Estimation quiz",
        "Quiz: k-means, Estimation",
    )
    assert "Cluster $C_j$" not in alone.formula_sheet
    assert "Cluster $C_j$" in both.formula_sheet
    assert both.formula_sheet.endswith(f"## Formulas: Estimation\n\n{alone.formula_sheet}")
