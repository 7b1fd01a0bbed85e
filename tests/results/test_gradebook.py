"""The files are read as the importers read them.

Canvas: lib/gradebook_importer.rb. Moodle: grade/import/csv/classes/load_data.php.
"""

import csv
from types import SimpleNamespace

import pytest

from byhand.errors import InputError
from byhand.papers.roster import class_list
from byhand.record.storage import save
from byhand.results.gradebook import Gradebook
from results.classes import HEADER, RIGHT, class_of, table

FIELDS = ("script", "status", "scores", "out_of")
CLASS = {"1": "Ann Lee", "2": "Zoë Ray", "3": "Cy Fox", "4": "Di Wu", "5": "Ed Po"}
RECORD = class_of(CLASS, title="Quiz 1")
RESPONSES = f"{HEADER}1;;{RIGHT}2;;;77\n3;;;1/0\n5;;;16/3"
# Canvas's own ids are the students' ids too, but in another order.
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Ray, Zoe",1,2,zr,A,EX,
"Lee, Ann",2,1,al,A,-1.50,15.00
"Fox, Cy",4,3,cf,A,,
"Wu, Di",3,4,dw,A,,
"Student, Test",5,,9f3,A,,
"""
MOODLE = """\
Vorname;Nachname;ID-Nummer;Institution;E-Mail-Adresse;Aufgabe: Essay (Punkte);Zuletzt geladen
Zoë;Ray;2;=cmd;z@example.org;-;1798888888
Ann;Lee;1;;a@example.org;7,50;1798888888
Cy;Fox;3;;c@example.org;-;1798888888
Gil;Oz;;;g@example.org;-;1798888888
"""


@pytest.fixture
def graded(run, tmp_path):
    def write(export, column=None, corrections="4;;;;absent", record=RECORD, responses=RESPONSES):
        (tmp_path / "export.csv").write_text(export, "utf-8-sig")
        results = run(responses, corrections, record=record).results
        Gradebook(tmp_path / "export.csv", "Quiz 1", column).write(results, tmp_path, print)
        with (tmp_path / "gradebook.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))
        assert len({len(row) for row in rows}) == 1
        return rows

    return write


def test_canvas(graded, tmp_path):
    rows = graded(CANVAS)
    assert [row[-1] for row in rows] == ["Quiz 1", "", "3", "0", "3", "", "", ""]
    given = [[cell.strip() for cell in row] for row in csv.reader(CANVAS.splitlines())]
    assert [row[:-1] for row in rows] == [row[:5] for row in given]
    left_out = table(tmp_path / "gradebook-left-out.csv")
    assert [(row["name"], row["why"][:9]) for row in left_out] == [
        ("Fox, Cy", "to settle"),
        ("Wu, Di", "absent"),
        ("Student, Test", "no studen"),
        ("Ed Po", "no one ro"),
    ]


def test_moodle_in_another_language(graded):
    rows = graded(MOODLE)
    assert [row[-1] for row in rows] == ["Quiz 1", "0", "3", "-", "-"]
    assert rows[0][4:] == ["E-Mail-Adresse", "Zuletzt geladen", "Quiz 1"]
    assert rows[1][:6] == ["Zoë", "Ray", "2", "", "z@example.org", "1798888888"]


def test_a_column_of_that_title_is_filled_but_other_grades_are_not_lost(graded):
    export = CANVAS.replace("Essay", "Quiz 1").replace("EX", "")
    with pytest.raises(InputError, match="already holds other grades"):
        graded(export)
    assert [row[5] for row in graded(export, "Quiz 1")[2:5]] == ["3", "0", "3"]
    assert graded(export, "Quiz 2")[0][5:] == ["Quiz 2"]
    empty = MOODLE.replace("Essay", "Quiz 1").replace("7,50", "3,00")
    assert [row[-1] for row in graded(empty)] == ["Aufgabe: Quiz 1 (Punkte)", "0", "3", "-", "-"]


def moodle(*headings):
    header = ",".join(["First name,Last name,ID number,Email address", *headings])
    return f"{header}\nAnn,Lee,1,a@example.org{',-' * len(headings)}\n"


@pytest.mark.parametrize(
    ("headings", "filled"),
    [
        (["Quiz 1 (Real)", "Quiz 1 (Feedback)"], "Quiz 1 (Real)"),
        (["Quiz: Quiz 1 (Real)", "Quiz: Quiz 1 (Percentage)"], "Quiz: Quiz 1 (Real)"),
        (["Week 9: Quiz 1 (Real)"], "Quiz 1"),
        (["Resit: Quiz 1 (Real)", "Quiz 1 (Real)"], "Quiz 1 (Real)"),
        (["Quiz 1 (resit) (Real)"], "Quiz 1"),
    ],
)
def test_only_the_grades_of_the_item_of_that_name_are_filled(graded, headings, filled):
    assert [row[4:] for row in graded(moodle(*headings))] == [[filled], ["3"]]


@pytest.mark.parametrize("other", ["Quiz 1 (Real)", "Assignment: Quiz 1 (Real)"])
def test_two_items_of_that_name_are_refused(graded, other):
    with pytest.raises(InputError, match="one in full"):
        graded(moodle("Quiz 1 (Real)", "Quiz 1 (Feedback)", other))


@pytest.mark.parametrize("blank", [1, 2, 3])
def test_students_with_no_id_number_are_found_as_the_class_list_found_them(graded, tmp_path, blank):
    names = ["Ann Lee", "Cy Fox", "Di Wu", "Ed Po"]
    export = "First name,Last name,ID number,Email address,Course total (Real)\n" + "".join(
        f"{name.replace(' ', ',')},{n if n > blank else ''},{n}@example.org,-\n"
        for n, name in enumerate(names, 1)
    )
    (tmp_path / "roster.csv").write_text(export, "utf-8")
    students = dict(class_list(tmp_path / "roster.csv").students)
    responses = HEADER + "".join(f"{id};;{RIGHT}" for id in students)
    rows = graded(export, None, "", class_of(students), responses)
    assert [row[-1] for row in rows[1:]] == ["3"] * 4


@pytest.mark.parametrize("column", [None, "Quiz 1"])
def test_canvas_keeps_an_excusal_and_an_assignment_that_is_not_theirs(graded, tmp_path, column):
    export = CANVAS.replace("Essay", "Quiz 1").replace("-1.50", "N/A")
    assert [row[-1] for row in graded(export, column)[3:5]] == ["EX", "N/A"]
    reasons = [row["why"] for row in table(tmp_path / "gradebook-left-out.csv")]
    assert "excused" in reasons[0] and "not assign" in reasons[1]


def test_a_year_in_a_title_is_not_taken_for_an_assignments_id(tmp_path):
    def heading(existing):
        (tmp_path / "export.csv").write_text(CANVAS.replace("Essay (71)", existing), "utf-8")
        book = Gradebook(tmp_path / "export.csv", "Midterm (2027)")
        return book.header[book.place]

    assert heading("Essay (2027)") == heading("Midterm (2027)") == "Midterm 2027"
    for existing in ("Midterm (2027) (88)", "Midterm 2027 (88)"):
        assert heading(existing) == existing


def test_notes_and_other_grades_are_left_out_so_that_importing_cannot_change_them(graded):
    export = CANVAS.replace("Essay (71)", "Notes").replace("EX", "+25% time")
    assert not {"Notes", "+25% time", "'+25% time"} & {c for row in graded(export) for c in row}


def test_a_negative_total_does_not_block_moodles_import(run, tmp_path):
    results = run(f"{HEADER}1;;{RIGHT}", record=RECORD).results
    below = [SimpleNamespace(**{n: getattr(r, n) for n in FIELDS}, so_far=-0.5) for r in results]
    for export, grade in ((moodle(), "0"), (CANVAS, "-0.5")):
        (tmp_path / "export.csv").write_text(export, "utf-8")
        said = []
        Gradebook(tmp_path / "export.csv", "Quiz 1").write(below, tmp_path, said.append)
        assert grade in [row["Quiz 1"] for row in table(tmp_path / "gradebook.csv")]
        assert ("Ann Lee (-0.5)" in " ".join(said)) == (grade == "0")


def test_a_part_void_for_one_student_does_not_count_against_them(graded):
    rows = graded(CANVAS, corrections="1;;q;centres;void")
    assert rows[4][-1] == "3"


def test_no_grade_goes_to_another_name_or_to_a_repeated_row(graded):
    assert [row[-1] for row in graded(MOODLE.replace("Ann;Lee", "Bob;Roy"))][1:3] == ["0", "-"]
    twice = graded(MOODLE + MOODLE.splitlines()[2])
    assert [row[-1] for row in twice[1:]] == ["0", "-", "-", "-", "-"]


def test_a_class_list_of_names_or_of_emails(graded):
    for id in ("Ann Lee", "A@example.org"):
        rows = graded(MOODLE, None, "", class_of({id: "Ann Lee"}), f"{HEADER}{id};;{RIGHT}")
        assert [row[-1] for row in rows[1:3]] == ["-", "3"]


def test_without_names_two_columns_of_ids_are_refused(graded):
    with pytest.raises(InputError, match="Two columns"):
        graded(CANVAS, None, "", class_of({"1": "", "2": ""}), f"{HEADER}1;;{RIGHT}")


@pytest.mark.parametrize(
    ("export", "column", "words"),
    [
        (CANVAS, "Final Score 1", "cannot import"),
        (CANVAS.replace("Section", "Group"), None, "no gradebook"),
        (CANVAS.lower(), None, "no gradebook"),
        ("id,total\n1,2", None, "no gradebook"),
        ("First name,Last name,ID number\nAl,Roy,1", None, "No row"),
        (MOODLE + "a;b;c;d;e;f;g;h", None, "more cells"),
    ],
)
def test_what_would_not_import_is_refused(graded, export, column, words):
    with pytest.raises(InputError, match=words):
        graded(export, column)


def test_from_the_command_line(byhand, tmp_path):
    save(RECORD, tmp_path / "record.json")
    (tmp_path / "r.csv").write_text(RESPONSES, "utf-8")
    (tmp_path / "export.csv").write_text(CANVAS, "utf-8")
    done = byhand("mark", "record.json", "r.csv", "--gradebook", "export.csv", "--out", "marks")
    assert "2 grades out of 3 for Canvas" in done.stderr
    assert table(tmp_path / "marks/gradebook.csv")[3]["Quiz 1"] == "3"
