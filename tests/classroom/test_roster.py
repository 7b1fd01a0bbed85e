import openpyxl
import pytest

from byhand.classroom.roster import read_roster
from byhand.errors import InputError

CLASS = [("007", "Zoë O'Brien"), ("7", "Дмитрий Ким"), ("8", "Дмитрий Ким")]


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "class.csv"
    path.write_bytes(text.encode(encoding))
    return read_roster(path)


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
    assert read_roster(tmp_path / "class.xlsx") == CLASS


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
