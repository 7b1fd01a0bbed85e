import openpyxl
import pytest

from byhand.errors import InputError
from byhand.papers.roster import class_list

CLASS = [("007", "Zoë O'Brien"), ("7", "Дмитрий Ким"), ("8", "Дмитрий Ким")]


def pairs(roster):
    return [(student.id, student.name) for student in roster.students]


def read(tmp_path, text, encoding="utf-8", columns=""):
    path = tmp_path / "class.csv"
    path.write_bytes(text.encode(encoding))
    return pairs(class_list(path, columns))


def rows(pattern):
    return "".join(pattern.format(id, *name.split()) for id, name in CLASS)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name\n" + rows("{},{} {}\n"), "utf-8"),
        ("Class list;\r\n;\r\nStudent ID;Full Name\r\n" + rows("{};{} {}\r\n;\r\n"), "utf-8-sig"),
        ("Roll No.\tName\tSurname\n" + rows("{}\t{}\t{}\n"), "utf-16"),
        ('"First name","Last name","ID number",Email\n' + rows("{1},{2},{0},\n"), "utf-8"),
        ("First name,Surname,ID number,Username\n" + rows("{1},{2},,{0}\n"), "utf-8"),
        (
            "Student,ID,SIS User ID,Quiz (5)\n,,,Manual Posting\n    Points Possible,,,10\n"
            + rows("{1} {2},{0},x{0},\n")
            + '"Student, Test",99,,\n',
            "utf-8",
        ),
    ],
)
def test_every_way_of_saving_gives_the_same_class(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == CLASS


def test_a_workbook_keeps_text_ids_and_whole_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Week 3"], [], ["ID", "Name"], CLASS[0], [7, CLASS[1][1]], [8.0, CLASS[2][1]]]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert pairs(class_list(tmp_path / "class.xlsx")) == CLASS


def test_a_list_of_names_alone_serves_as_ids(tmp_path):
    assert read(tmp_path, "Name\nA B\nC D\n") == [("A B", "A B"), ("C D", "C D")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,A\n2,B\n1,C\n", "Rows 2 and 4"),
        ("id,name\n1,A\n,B\n", "Row 3 .* no id"),
        ("id,name\n", "no students"),
        ("1,A\n2,B\n", "Head a column 'id'"),
        ("badge,name\n1,A\n", "no column of ids"),
        ("id,name\n2.02411E+11,A\n", "spreadsheet has changed"),
    ],
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n" + rows("{},{} {}\n") + "\nPrinted on 2 Jan 2027\n",
        "name,id\n" + rows("{1} {2},{0}\n") + "Total,3\nPage 1 of 1,\n",
        "```csv\nid,name\n" + rows("{},{} {}\n") + "```\n",
        "| id | name |\n|---|---|\n" + rows("| {} | {} {} |\n"),
        "S.No,Roll No,Name of the Student\n" + rows("1,{},{} {}\n"),
        "ID,Start time,Completion time,Email,Name,Full name,Student number\n"
        + rows("1{0},1/2/27,1/2/27,anonymous,,{1} {2},{0}\n"),
    ],
)
def test_what_is_no_student_or_no_id_is_passed_over(tmp_path, text):
    assert read(tmp_path, text) == CLASS


def test_a_blank_id_falls_back_and_the_columns_are_reported(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Last name,First name,ID number,Email,Room\nPage,A,1,a@x,H1\nDate,B,,b@x,\n")
    roster = class_list(path)
    assert pairs(roster) == [("1", "A Page"), ("b@x", "B Date")]
    assert "'ID number' for 1 and 'Email' for 1" in roster.note
    assert roster.column("room") == {"1": "H1", "b@x": ""}
    with pytest.raises(InputError, match="no column headed 'seat'"):
        roster.column("seat")


def test_the_user_may_name_the_columns(tmp_path):
    text = "Kurs 1\nVorname;Nachname;Matrikelnummer\n" + rows("{1};{2};{0}\n")
    assert read(tmp_path, text, columns="id=Matrikelnummer, name=Vorname+Nachname") == CLASS
    assert read(tmp_path, "id,tutor\n1,A B\n", columns="name=none") == [("1", "")]
    with pytest.raises(InputError, match="--columns"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,Lee, Ann\n", "Row 2 .* quotation marks"),
        ("id,name,room\n1,Lee, Ann,\n2,B,H1\n", "Row 2 .* quotation marks"),
        ("id,Pupil\n1,A B\n", "no column of names, unless it is 'Pupil'"),
        ("id,name\n1,A\nSection B\n2,C\n", "Row 3 .* no name"),
    ],
)
def test_doubt_stops_it(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_a_workbook_gives_ids_as_it_shows_them(tmp_path):
    def saved(id, format):
        book = openpyxl.Workbook()
        book.active.append(["id", "name"])
        book.active.append([id, "A"])
        book.active["A2"].number_format = format
        book.save(tmp_path / "class.xlsx")
        return tmp_path / "class.xlsx"

    assert pairs(class_list(saved(7, "000"))) == [("007", "A")]
    with pytest.raises(InputError, match="spreadsheet has changed"):
        class_list(saved(1.23456789012345e18, "0"))


@pytest.mark.parametrize("ending", ["\r\n", ""])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1252", "Ana Muñoz"), ("cp1252", "Niccolò"), ("cp1250", "Dvořák"), ("cp1254", "Işıl")],
)
def test_a_name_is_right_or_the_run_stops(tmp_path, encoding, name, ending):
    path, text = tmp_path / "class.csv", f"id,name\r\n1,Al\r\n2,{name}{ending}"
    path.write_bytes(text.encode(encoding))
    with pytest.raises(InputError, match="CSV UTF-8"):
        class_list(path)
    for unicode in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_bytes(text.encode(unicode))
        assert pairs(class_list(path)) == [("1", "Al"), ("2", name)]


def test_a_form_in_another_language_gives_the_students_own_numbers(tmp_path):
    header = "Id,Startzeit,Fertigstellungszeit,Name,Student number\n"
    assert read(tmp_path, header + "1,2.1.27 9:00,2.1.27 9:01,Zoë,5001\n") == [("5001", "Zoë")]


def test_a_footer_in_another_language_gets_no_paper(tmp_path):
    assert read(tmp_path, "name\nZoë\nGedruckt am 02.01.2027\n") == [("Zoë", "Zoë")]
    with pytest.raises(InputError, match="'Ende' as its id"):
        read(tmp_path, "id,name\n1,Zoë\nEnde\n")
