"""Late enrolments, and what a roster's columns put on a paper."""

from pathlib import Path

import pytest

import byhand
from byhand.record.storage import load

ROUND = '[[question]]\nkind = "lloyd-round"\n'
QUIZ = f'time = 50\nroster_columns = ["Seat"]\nlarge_print = "large"\nextra_time = "extra"\n{ROUND}'
CLASS = "id,name,seat,Large,Extra\n007,Student One,A1,yes,25%\n8,Student Two,,,\n"
LATE = "9,Student Three,B2,No,10 min\n"


@pytest.fixture
def roster(tmp_path):
    def write(text):
        (tmp_path / "class.csv").write_text(text, "utf-8")
        return tmp_path / "class.csv"

    return write


def needs(made):
    return [(p.details, p.large_print, p.extra_time) for p in made.record.papers]


def test_a_rosters_columns_change_the_paper_and_no_number(run, roster):
    made = run(QUIZ, roster=roster(CLASS + LATE), seed=1)
    assert needs(made) == [({"Seat": "A1"}, True, 13), ({}, False, 0), ({"Seat": "B2"}, False, 10)]
    plain = run(ROUND, roster=roster(CLASS + LATE), seed=1)
    assert [p.questions for p in made.record.papers] == [p.questions for p in plain.record.papers]


def test_large_print_and_extra_time_can_be_added_after_the_run(run, roster, tmp_path):
    first = run(ROUND, roster=roster(CLASS)).folder
    options = {"formats": "md", "out": tmp_path / "again", "force": True}
    some = byhand.reprint(first, roster=roster(CLASS), large_print="large", **options)
    assert needs(some) == [({}, True, 0), ({}, False, 0)]
    assert needs(byhand.reprint(some.folder, extra_time=5, **options)) == [
        ({}, True, 5),
        ({}, False, 5),
    ]
    assert needs(byhand.reprint(first, large_print=True, **options)) == [({}, True, 0)] * 2
    with pytest.raises(byhand.InputError, match="--roster"):
        byhand.reprint(first, large_print="large", **options)


@pytest.mark.parametrize(("cell", "slip"), [("yes", "maybe"), ("25%", "0.25"), ("25%", "yes")])
def test_a_cell_in_doubt_is_refused(run, roster, cell, slip):
    with pytest.raises(byhand.InputError, match=f"for '007': '{slip}' will not do"):
        run(QUIZ, roster=roster(CLASS.replace(cell, slip)))


@pytest.mark.parametrize("versions", [None, 2])
def test_adding_a_student_gives_what_the_longer_list_would_have(run, roster, tmp_path, versions):
    # With seats, a version depends on who sits nearby.
    quiz, early = QUIZ.replace("Seat", "Tutor"), CLASS.replace("007", "9").replace("seat", "tutor")
    first = run(quiz, roster=roster(early), versions=versions, seed=1)
    longer = roster(early + LATE.replace("9", "10"))
    added = byhand.sheet(add_to=first.folder, roster=longer, formats="md", out=tmp_path / "more")
    assert added.record.code == first.record.code
    assert (
        load(added.folder).papers
        == run(quiz, roster=longer, versions=versions, seed=1).record.papers
    )


def test_a_student_is_added_to_a_format_1_record_on_its_terms(roster, tmp_path):
    old = Path(__file__).parents[1] / "data" / "record-1-notation.json"
    longer = roster("id,name\n3,Student Three\n2,Student Two\n")
    *kept, new = byhand.sheet(
        add_to=old, roster=longer, formats="md", out=tmp_path / "a"
    ).record.papers
    assert tuple(kept) == load(old).papers

    def terms(paper):
        return {(q.id, part.name): part.marks for q in paper.questions for part in q.parts}

    assert terms(new) == terms(kept[0])
    assert all("centroid" in problem.question for problem in new.questions)


@pytest.mark.parametrize(
    ("longer", "options", "message"),
    [
        (CLASS, {}, "has a paper already"),
        (CLASS.replace("007", "7"), {}, "has the id '007' in the record"),
        (CLASS + LATE, {"seed": 0}, "from the record"),
    ],
)
def test_an_addition_in_doubt_is_refused(run, roster, tmp_path, longer, options, message):
    first = run(QUIZ, roster=roster(CLASS)).folder
    with pytest.raises(byhand.InputError, match=message):
        byhand.sheet(add_to=first, roster=roster(longer), out=tmp_path / "more", **options)
