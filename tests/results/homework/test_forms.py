from datetime import datetime

import pytest
from msgspec import structs
from openpyxl import Workbook

from byhand import InputError
from byhand.results.times import read_time
from results.classes import table
from results.homework.handing_in import (
    FULL,
    RECORD,
    Marked,
    as_table,
    first_marks,
    hand_in,
    zipped,
)

HEADER = ["Timestamp", "Email Address", "Paste your hand-in here"]
ANN, BO = "u0@example.edu", "U1@example.edu"
ROWS = [
    ["2027/01/09 1:30:00 PM GMT+1", ANN, hand_in("007")],
    ["2027/01/08 11:59:40 PM GMT+1", ANN, hand_in("007", first_only=True)],
    ["2027/01/08 9:00:00 AM GMT+1", BO, hand_in("7")[:-9]],
    ["2027/01/08 9:05:00 AM GMT+1", BO, hand_in("7")],
]


@pytest.fixture
def marked(tmp_path):
    return lambda rows, record=RECORD, **options: Marked(
        tmp_path, as_table(tmp_path / "form.csv", rows), record, **options
    )


def test_the_latest_paste_counts(marked, tmp_path):
    done = marked([["Week 3"], HEADER, *ROWS])
    assert (done.totals, done.problems) == ({"007": FULL, "7": FULL}, "")
    download = zipped(tmp_path / "form.csv.zip", {"f.csv": (tmp_path / "form.csv").read_bytes()})
    assert Marked(tmp_path, download).totals == done.totals


@pytest.mark.parametrize("text", [hand_in("7")[20:], hand_in("7")[:-9], hand_in("007"), "Sorry"])
def test_a_later_paste_that_cannot_count_goes_to_a_person(marked, text):
    done = marked([HEADER, *ROWS, ["2027/01/08 9:06:00 AM", BO, text]])
    assert done.totals == {"007": FULL, "7": "to settle"}


def test_a_typed_id_does_not_outrank_the_forms_own_address(marked):
    done = marked([["Email", "Your student ID", "Text"], [BO, "007", hand_in("007")]])
    assert done.totals == {"007": "to settle", "7": "to settle"}
    assert "may be 7 or 007" in done.problems


def test_a_workbook_from_microsoft_forms(tmp_path):
    book = Workbook()
    book.active.append(["ID", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name", "Antwort"])
    for number, (begun, sent, text) in enumerate([(1, 9, ROWS[0][2]), (2, 3, ROWS[1][2])], 7):
        times = (datetime(2027, 1, 2, hour, 5) for hour in (begun, sent))
        book.active.append([number, *times, "anonymous", "Lee, Ann", text])
    book.save(tmp_path / "form.xlsx")
    assert Marked(tmp_path, tmp_path / "form.xlsx").totals == {"007": FULL}


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({}, FULL),
        ({"late": "20%"}, FULL * 0.8),
        ({"late": "refuse"}, first_marks()),
        ({"late": "refuse", "excuse": ["007"]}, FULL),
        ({"late": "10%/day", "due": "2027-01-08 12:00"}, FULL * 0.8),
    ],
)
def test_a_rule_for_lateness(marked, options, total):
    done = marked([HEADER, *ROWS], **{"due": "2027-01-08"} | options)
    assert done.totals == pytest.approx({"007": total, "7": FULL})


def test_lateness_is_listed_and_the_student_is_told(marked):
    done = marked([HEADER, *ROWS], due="2027-01-08 23:59", late="50%")
    ann, bo = table(done.folder / "marks.csv")[:2]
    assert (ann["late"], bo["late"]) == ("13 hours 31 minutes late", "")
    assert float(ann["lost for lateness"]) == float(ann["total"]) == FULL / 2
    page = (done.folder / "feedback" / "007-Ann-Lee.html").read_text("utf-8")
    assert "13 hours 31 minutes late, so it loses 50%" in page


@pytest.mark.parametrize(
    ("time", "options", "message"),
    [
        ("2/1/2027 10:00", {"due": "2027-01-08"}, "the day or the month first"),
        ("", {"due": "2027-01-08"}, "does not say when"),
        ("2027-01-02 10:00", {"late": "20%"}, "does not say when"),
        ("", {"due": "8/1/2027"}, "Write it as"),
        ("", {"late": "120%"}, "Write it as"),
        ("", {"late": "5%/day"}, "Give --due"),
        ("", {"excuse": ["nobody"]}, "No student has the id"),
    ],
)
def test_lateness_is_never_guessed(marked, time, options, message):
    with pytest.raises(InputError, match=message):
        marked([HEADER, [time, ANN, hand_in("007")]], **options)


@pytest.mark.parametrize(
    "cell",
    [
        "2027-01-13T00:05:00",
        "2027/01/13 12:05:00 AM GMT-5",
        "13.01.2027, 00:05",
        "13/1/27 0:05",
        "Wednesday, 13 January 2027, 12:05 AM",
        "Wednesday, January 13, 2027, 12:05\u202fAM",
    ],
)
def test_times_as_they_are_written(cell):
    assert read_time(cell) == datetime(2027, 1, 13, 0, 5)


def typed(paper):
    """Return a paper's right answers by the labels that it prints."""
    return {
        f"{number}({letter})" if problem.parts[1:] else f"{number}": part.typed
        for number, problem in enumerate(paper.questions, 1)
        for letter, part in zip("abcdef", problem.parts, strict=False)
    }


@pytest.mark.parametrize(
    "spelt",
    [
        lambda label: label,
        lambda label: "Q" + label.replace("(", "").replace(")", ""),
        lambda label: f"Question {label.replace('(', ' (')}: Find it",
    ],
)
def test_columns_go_by_each_students_own_numbering(marked, spelt):
    ann, bo, *others = RECORD.papers
    bo = structs.replace(bo, questions=bo.questions[::-1])
    answers = {paper.id: typed(paper) for paper in (ann, bo)}
    labels = sorted({label for own in answers.values() for label in own})
    rows = [[id, *(own.get(label, "") for label in labels)] for id, own in answers.items()]
    record = structs.replace(RECORD, papers=(ann, bo, *others))
    assert marked([["1. Week"], ["id", *map(spelt, labels)], *rows], record).totals == {
        "007": FULL,
        "7": FULL,
    }
    lacking = marked([row[:-1] for row in [["id", *labels], *rows]], record)
    assert "to settle" in lacking.totals.values()
    assert f"no answers under {labels[-1]}" in lacking.problems


def test_a_forms_resubmissions_leave_nothing_to_settle(marked):
    answers = typed(RECORD.papers[0])
    first, *later = answers.values()
    done = marked(
        [
            ["Timestamp", "Student ID", "Name", *answers],
            ["13/01/2027 10:00:00", "007", "Ann Lee", first, *later],
            ["02/01/2027 10:00:00", "7", "ann lee", first],
        ]
    )
    assert (done.totals, done.problems) == ({"007": FULL}, "")


def test_an_earlier_row_is_not_final_while_a_later_one_may_be_the_students(marked):
    answers = typed(RECORD.papers[0])
    rows = [
        ["2027-01-02 10:00", "007", "Ann Lee", *answers.values()],
        ["2027-01-03 10:00", "007", "Annie L", *answers.values()],
    ]
    assert marked([["Timestamp", "id", "name", *answers], *rows]).totals == {"007": "to settle"}


@pytest.mark.parametrize("is_pasted", [True, False])
def test_a_row_from_another_address_does_not_replace_a_students_own(marked, is_pasted):
    record = structs.replace(RECORD, homework=structs.replace(RECORD.homework, emails={}))
    answers = {"Text": hand_in("007")} if is_pasted else typed(RECORD.papers[0])
    worse = hand_in("007", first_only=True) if is_pasted else next(iter(answers.values()))

    def totals(second_address):
        rows = [
            ["Timestamp", "Student ID", "Email Address", *answers],
            ["2027-01-02 10:00", "007", ANN, *answers.values()],
            ["2027-01-03 10:00", "007", second_address, worse],
        ]
        return marked(rows, record).totals

    assert totals(ANN.upper()) == {"007": first_marks()}
    assert totals(BO) == {"007": "to settle"}


def test_a_paste_into_the_wrong_box_does_not_hide_who_the_others_are(marked):
    rows = [[hand_in("s3"), "s3"], ["7", hand_in("007")], ["s4", hand_in("s4")]]
    done = marked([["Student ID", "Text"], *rows])
    assert done.totals == {"7": "to settle", "s3": FULL, "s4": FULL}
