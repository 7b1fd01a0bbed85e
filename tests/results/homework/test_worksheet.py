import pytest

from byhand import InputError
from results.classes import table
from results.homework.handing_in import (
    FULL,
    RECORD,
    WORKSHEET_HEADER,
    Marked,
    as_table,
    first_marks,
    hand_in,
    homework_for,
    moodle,
    participant,
    zipped,
)

FRIDAY, SUNDAY = "Friday, 8 January 2027, 11:59 PM", "Sunday, 10 January 2027, 9:00 AM"
LATE = "Submitted for grading - 1 day 9 hours late - "
ROWS = [
    participant(57, "Ann Lee", "u0@example.edu", time=FRIDAY),
    participant(58, "Bo Ñandú", "u1@example.edu", LATE, SUNDAY),
    participant(59, "Cy O'Neil", "x@example.edu", f"Extension granted until: {SUNDAY}", SUNDAY),
    participant(60, "Di Wu", "u3@example.edu", "No submission - overdue by: 3 days"),
]
FILES = {
    moodle("Ann Lee", 57): hand_in("007", first_only=True),
    moodle("Bo Ñandú", 58): hand_in("7"),
    moodle("Cy O'Neil", 59): hand_in("s3"),
}


@pytest.fixture
def marked(tmp_path):
    def mark(rows=ROWS, files=FILES, record=RECORD, header=WORKSHEET_HEADER, **options):
        sheet = as_table(tmp_path / "Grades.csv", [header, *rows])
        return Marked(
            tmp_path, zipped(tmp_path / "in.zip", files), record, worksheet=sheet, **options
        )

    return mark


def grades(done, heading="Grade"):
    return [row[heading] for row in table(done.folder / "worksheet.csv")]


def test_grades_are_scaled_and_nothing_else_can_change(marked):
    done = marked()
    assert grades(done) == [f"{100 * first_marks() / FULL:.2f}", "100.00", "100.00", ""]
    assert list(table(done.folder / "worksheet.csv")[0]) == [
        *("Identifier", "Full name", "Grade"),
        *("Last modified (submission)", "Last modified (grade)"),
    ]
    assert table(done.folder / "marks.csv")[1]["late"] == "1 day 9 hours late"
    for name, page in done.feedback.items():
        shown = [who for who in ("Ann Lee", "Bo Ñandú", "Cy O", "Di Wu") if who in page]
        assert [who.replace(" ", "-") for who in shown] == [name[: len(shown[0])]]
    assert [name.split("_")[1] for name in done.feedback] == ["57", "58", "59"]


def test_a_deadline_gives_way_to_moodles_extension(marked):
    assert grades(marked(due="2027-01-08 23:59", late="10%/day"))[1:3] == ["80.00", "100.00"]
    assert grades(marked(late="25%"))[1:3] == ["75.00", "100.00"]


def test_a_worksheet_in_another_language(marked):
    header = [f"Spalte {letter}" for letter in "abcdefghijk"]
    rows = [[row[0].replace("Participant ", "Teilnehmer/in"), *row[1:]] for row in ROWS]
    rows = [[cell.replace("100.00", "20,00") for cell in row] for row in rows]
    assert grades(marked(rows, header=header), "Spalte e")[1:] == ["20.00", "20.00", ""]


def test_a_worksheet_whose_columns_were_moved(marked):
    done = marked([row[::-1] for row in ROWS[:3]], header=WORKSHEET_HEADER[::-1])
    assert grades(done)[1:] == ["100.00", "100.00"]


def test_addresses_tell_namesakes_apart(marked):
    twins = homework_for({"1": "Ann Lee", "2": "Ann Lee"})
    rows = [
        participant(5, "Ann Lee", "u1@example.edu"),
        participant(6, "Ann Lee", "u0@example.edu"),
    ]
    files = {moodle("Ann Lee", number): hand_in("2", twins) for number in (5, 6)}
    done = marked(rows, files, twins)
    assert (done.totals, grades(done)) == ({"1": "to settle", "2": FULL}, ["100.00", ""])


def test_feedback_on_a_paper_test_goes_back_by_the_worksheet(tmp_path):
    problem = RECORD.papers[1].questions[0]
    headings = [f"{x.id}.{part.name}" for x in RECORD.papers[1].questions for part in x.parts]
    responses = as_table(tmp_path / "r.csv", [["id", *headings], ["7", problem.parts[0].typed]])
    sheet = as_table(tmp_path / "Grades.csv", [WORKSHEET_HEADER, *ROWS])
    done = Marked(tmp_path, responses, worksheet=sheet)
    assert list(done.feedback) == ["Bo-Ñandú_58_assignfeedback_file_feedback.html"]
    assert [bool(grade) for grade in grades(done)] == [False, True, False, False]


def test_another_assignments_worksheet_or_another_file_is_refused(marked, tmp_path):
    with pytest.raises(InputError, match="from one assignment"):
        marked([participant(57, "Di Wu", "u3@example.edu"), *ROWS[1:]])
    with pytest.raises(InputError, match="is no grading worksheet"):
        marked([["Ann", "Lee", "007"]])
    sheet = as_table(tmp_path / "Grades.csv", [WORKSHEET_HEADER, *ROWS])
    with pytest.raises(InputError, match="Give it to --worksheet"):
        Marked(tmp_path, tmp_path / "in.zip", gradebook=sheet)
    with pytest.raises(InputError, match="give --worksheet"):
        Marked(tmp_path, tmp_path / "in.zip", due="2027-01-08")


def test_a_worksheet_of_groups_is_refused_as_moodle_would_give_feedback_to_others(marked):
    with pytest.raises(InputError, match="handed in by groups"):
        marked([[*row, "Team 1"] for row in ROWS], header=[*WORKSHEET_HEADER, "Group"])


def test_an_anonymous_worksheet_is_not_blamed_while_all_wait_for_a_person(marked):
    header, *rows = ([row[0], *row[3:]] for row in (WORKSHEET_HEADER, *ROWS))
    done = marked(rows, {moodle("Participant", n): hand_in("007") for n in (57, 58)}, header=header)
    assert (done.totals, grades(done)) == ({"007": "to settle"}, [""] * 4)
