"""The files are read as the importers read them.

Canvas: lib/gradebook_importer.rb. Moodle: grade/import/csv/classes/load_data.php.
"""

import csv

import pytest

from byhand.errors import InputError
from byhand.record.storage import save
from byhand.results.gradebook import Gradebook
from results.classes import HEADER, RIGHT, class_of, table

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
    assert [row[:-1] for row in rows] == given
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
    assert [row[5] for row in rows[1:3]] == ["-", "7,50"]
    assert rows[1][3] == "'=cmd"


def test_a_column_of_that_title_is_filled_but_other_grades_are_not_lost(graded):
    export = CANVAS.replace("Essay", "Quiz 1")
    with pytest.raises(InputError, match="already holds other grades"):
        graded(export)
    assert [row[5] for row in graded(export, "Quiz 1")[2:5]] == ["3", "0", "3"]
    assert graded(export, "Quiz 2")[0][-3:] == ["Quiz 1 (71)", "Current Score", "Quiz 2"]
    empty = MOODLE.replace("Essay", "Quiz 1").replace("7,50", "3,00")
    assert [row[5] for row in graded(empty)] == ["Aufgabe: Quiz 1 (Punkte)", "0", "3", "-", "-"]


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
