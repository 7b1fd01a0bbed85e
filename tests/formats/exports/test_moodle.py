from base64 import b64decode
from fractions import Fraction
from itertools import permutations, product

import pytest
from msgspec import structs

from byhand.escaping import markdown_text
from byhand.formats.moodle import writer as moodle
from byhand.formats.moodle.cloze import weights
from byhand.formats.pages.layout import Layout
from byhand.record.problem import Label, Mistake
from formats.exports import moodle_reader
from formats.exports.sitting import (
    AWKWARD,
    EVERY_WAY,
    KEYS,
    Shown,
    attempts,
    decimals_round,
    entries,
    every_kind,
    is_right,
    keyed,
    record_with,
)
from helpers import drawn, record_of, solve


@pytest.fixture
def exported(tmp_path):
    def export(record):
        moodle.write(record, tmp_path, Layout())
        return moodle_reader.read(tmp_path / "moodle.xml")

    return export


def gaps_by_part(question, problem):
    gaps = list(question.gaps)
    for part in problem.parts:
        is_one = problem.options or gaps[0].type == "text"
        size = 1 if is_one else len(entries(part, problem.answers[part.name]))
        yield part, [gaps.pop(0) for _ in range(size)]
    assert not gaps


def accepted(gaps, entered):
    return all(gap.grade(entry) == 1 for gap, entry in zip(gaps, entered, strict=True))


def with_second_part(problem):
    """So that it becomes a cloze question."""
    second = structs.replace(problem.parts[0], name="other", type="count", places=None, also=())
    answers = problem.answers | {"other": 3}
    return structs.replace(problem, parts=(*problem.parts, second), answers=answers)


@pytest.mark.parametrize(("level", "choices"), EVERY_WAY)
def test_every_kind_is_marked_as_our_marker_marks_it(exported, level, choices):
    record = every_kind(level, choices)
    for question, problem in zip(exported(record), record.papers[0].questions, strict=True):
        for field in question.node.iterfind("*[@format='html']"):
            files = {f"@@PLUGINFILE@@/{x.get('name')}": x.text for x in field.iterfind("file")}
            assert set(Shown(field.findtext("text")).pictures) == files.keys()
            assert all(b64decode(file).startswith(b"\x89PNG") for file in files.values())
        assert len(Shown(question.text).pictures) == problem.question.count("(figure:")
        assert "Answer" in question.solution
        assert "$" not in question.text + question.solution
        assert (question.type == "essay") == any(part.type == "text" for part in problem.parts)
        if question.type == "essay":
            continue
        total = sum(gap.weight for gap in question.gaps)
        for part, gaps in gaps_by_part(question, problem):
            assert sum(gap.weight for gap in gaps) * problem.marks == part.marks * total
            for entered, right in attempts(problem, part, as_list=gaps[0].type == "text"):
                assert accepted(gaps, entered) == right, (problem.kind, part.name, entered)


@pytest.mark.parametrize(("key", "places"), [*KEYS, ("1/30000", 5), ("-2*exp(-16)", 7)])
def test_the_accepted_decimals_are_those_that_our_marker_calls_right(exported, key, places):
    problem = keyed(key, places)
    alone, cloze = exported(record_with(problem, with_second_part(problem)))
    assert (alone.type, cloze.type) == ("numerical", "cloze")
    tried = decimals_round(key, places) + decimals_round(key, places, step=places + 1)
    right = [text for text in tried if is_right(problem, problem.parts[0], text)]
    assert 0 < len(right) < len(tried)
    for question in (alone, cloze):
        assert [text for text in tried if question.gaps[0].grade(text)] == right


def test_a_mistake_gets_its_feedback_unless_it_touches_the_key(exported):
    problem = keyed("16/3", 2, wrong=["16", "267/50", "1603/300", "-sqrt(2)", "16"])
    for question in exported(record_with(problem, with_second_part(problem))):
        gap = question.gaps[0]
        assert [(a.text, a.grade, a.feedback) for a in gap.answers] == [
            ("5.333333", 1, ""),
            ("16", 0, "You slipped 0."),
            ("-1.414214", 0, "You slipped 3."),
        ]
        assert gap.match("-1.41").feedback == "You slipped 3."


def test_a_wrong_option_gets_the_feedback_of_its_mistake(exported):
    problem = drawn("lloyd-round", choices=True)
    (question,) = exported(record_with(problem))
    told = [answer.feedback.startswith("You") for answer in question.gaps[0].answers]
    assert any(told)
    assert told == [bool(option.mistake) for option in problem.options]


def test_maths_and_the_signs_of_cloze_survive_in_a_gap(exported):
    options = (Label("a", r"$\frac{1}{2}<\{x\}$"), Label("=b"), Label("%5% & #1 ~ c}"))
    problem = keyed(1, None, type="choice", options=options)
    slip = Mistake("m", r"You took $\sqrt{2}$ ~ #2 & \<b\>\\", {problem.headline: 3})
    (question,) = exported(
        record_with(with_second_part(structs.replace(problem, mistakes=(slip,))))
    )
    answers = question.gaps[0].answers
    assert [(Shown(answer.text).text, answer.grade) for answer in answers] == [
        (r"\(\frac{1}{2}<\{x\}\)", 1),
        ("=b", 0),
        ("%5% & #1 ~ c}", 0),
    ]
    assert Shown(answers[2].feedback).text.strip() == "You took \\(\\sqrt{2}\\) ~ #2 & <b>\\"


def test_groups_are_asked_for_without_their_numbers(exported):
    problem = solve("best-split", points="1, 2, 10, 11, 30", k=3)
    (question,) = exported(record_with(problem))
    _, gaps = next(gaps_by_part(question, problem))
    assert [x.text for x in gaps[1].answers] == [rf"\(\mathbf x_{n}\)" for n in "123"]
    responses = product(*(range(len(gap.answers)) for gap in gaps))
    assert [x for x in responses if accepted(gaps, x)] == [(0, 2, 2, 4)]


def test_tied_splits_are_right_in_any_numbering_but_not_mixed(exported):
    problem = solve("best-split", points="(0,0) (0,2) (2,0) (2,2)", k=2)
    (question,) = exported(record_with(problem))
    part, (gap,) = next(gaps_by_part(question, problem))
    texts = [",".join(groups) for groups in product("12", repeat=4)]
    right = [text for text in texts if is_right(problem, part, text)]
    assert len(right) == 4
    assert [text for text in texts if gap.grade(text)] == right


def test_every_right_order_is_right_and_no_other(exported):
    options = tuple(map(Label, "1234"))
    problem = keyed([1, 2, 3, 4], None, type="order", options=options, also=([2, 1, 4, 3],))
    (question,) = exported(record_with(problem))
    texts = map(", ".join, permutations("1234"))
    assert [x for x in texts if question.gaps[0].grade(x)] == ["1, 2, 3, 4", "2, 1, 4, 3"]


def test_tied_numbers_and_choices_are_all_right(exported):
    count = keyed(2, None, wrong=[3, 4], type="count", also=(3,))
    choice = keyed(2, None, type="choice", options=tuple(map(Label, "ABC")), also=(3,))
    first, second = (question.gaps[0] for question in exported(record_with(count, choice)))
    assert [first.grade(text) for text in ("2", "3", "4", "2.0001")] == [1, 1, 0, 0]
    assert [second.grade(index) for index in range(3)] == [0, 1, 1]


def test_what_floats_or_separate_blanks_would_mark_wrongly_goes_another_way(exported):
    count = keyed(3**40, None, type="count")
    huge = keyed(f"{10**17}/3", 2)
    tied = keyed(["1", "2"], 2, type="point", also=(["3", "4"],))
    first, *others = exported(record_with(count, huge, tied))
    assert [first.gaps[0].grade(str(3**40 + n)) for n in (0, 1)] == [1, 0]
    assert [question.type for question in others] == ["essay", "essay"]


@pytest.mark.parametrize(
    ("marks", "blanks"),
    [((1, 1, 2), (6, 4, 1)), ((0.5, 0, 2.25), (3, 2, 1)), ((3.33, 3.33, 993.34), (149, 11, 13))],
)
def test_weights_keep_the_marks_in_proportion(marks, blanks):
    totals = [weight * count for weight, count in zip(weights(marks, blanks), blanks, strict=True)]
    assert sum(totals) < 100_000
    shares = [Fraction(total, sum(totals)) for total in totals]
    assert shares == pytest.approx([mark / sum(marks) for mark in marks], abs=0.001)


def test_a_category_holds_each_distinct_version_once_and_names_no_student(exported):
    record = record_of(["lloyd-round", "true-false"], versions=3)
    papers = [
        structs.replace(paper, id=f"student{n}", name="Name", questions=paper.questions[::-1])
        for n, paper in enumerate(record.papers * 2)
    ]
    questions = exported(structs.replace(record, roster=True, papers=tuple(papers)))
    titles = [f"0{n} {x.title}" for n, x in enumerate(record.papers[0].questions, 1)]
    assert [(x.category[1], x.name) for x in questions] == [
        (title, f"{title}, version {version}") for title in titles for version in "123"
    ]


def test_two_runs_of_one_title_get_their_own_categories(exported):
    first, second = (exported(record_of(["counting"], seed=seed))[0] for seed in (1, 2))
    assert first.category[0] != second.category[0]


def test_a_users_text_stays_text(exported):
    problem = with_second_part(keyed("1", 2))
    problem = structs.replace(problem, title=AWKWARD, question=markdown_text(AWKWARD + " {#1} {"))
    intro, question = exported(record_with(problem, title=AWKWARD, instructions=AWKWARD + "\x08"))
    assert len(question.category) == len(question.gaps) == 2
    assert "{#" not in question.text
    for html in (intro.text, question.text, question.name, *question.category):
        assert AWKWARD in Shown(html).text
        assert "b" not in Shown(html).tags


def test_hints_are_in_the_question_only_if_the_quiz_says_so(exported):
    problem = structs.replace(keyed("1", 2), hint="Think.")
    shown = [exported(record_with(problem, hints=hints))[0].text for hints in (False, True)]
    assert ["Think." in text for text in shown] == [False, True]
