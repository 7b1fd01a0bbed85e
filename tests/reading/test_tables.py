import datetime
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand import limits
from byhand.errors import InputError
from byhand.reading.grid import DateText, Row
from byhand.reading.pastes import data_file
from byhand.reading.points import read_data as data_of
from byhand.reading.tables import read_table

COLUMNS = {"id": ["id", "ID number"], "name": ["name"]}


def read_data(path, columns=""):
    rows, names, *_ = data_of(data_file(path, columns))
    points = {"points": [list(map(str, row)) for row in rows]}
    return points | ({"labels": list(names)} if names else {})


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def save(content, encoding="utf-8"):
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


def workbook(path, cells):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("After an empty sheet")
    for place, value in cells.items():
        sheet[place] = value
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ('id,name\n007,"Ng, A"\n', 2),
        ('"id" , "name"\r\n"007" , "Ng, A" \r\n', 2),
        ("ID Number;Name;\r007;Ng, A;\r;;\r", 2),
        ("Quiz 1, spring\n\nid\tname\n\n007\tNg, A", 5),
        ('sep=|\nname|id\nNg, A|="007"\nname|id\n', 3),
    ],
)
def test_a_header_and_its_rows_are_found(saved, text, number):
    _, columns, (row,) = read_table(saved(text)).headed(COLUMNS)
    assert (row.number, row.cell(columns["id"]), row.cell(columns["name"])) == (
        number,
        "007",
        "Ng, A",
    )


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *[(encoding, "Zoë Дмитрий 李雷") for encoding in ("utf-8", "utf-8-sig", "utf-16")],
        ("utf-8", "José"),
        ("cp1252", "José"),
        ("cp1252", "Zoë Müller"),
        ("cp1252", "Seán O’Brien"),
        ("cp1252", "Müller François O’Brien Ñuñez"),
        ("cp1253", "Γιώργος Παπαδόπουλος Ελένη Νικολάου"),
        ("cp1254", "Barış Aydın Işıl Yıldırım Şahin Kılıç Tuğba"),
        ("cp1255", "דוד כהן שרה לוי אברהם"),
        ("cp1256", "محمد أحمد فاطمة الزهراء"),
        ("cp874", "สมชาย ใจดี สุดา รักเรียน"),
        ("cp950", "陳怡君 林志豪 黃雅婷 張家瑋"),
        ("cp1250", "Łukasz Wiśniewski Małgorzata Dąbrowska"),
        ("gbk", "李雷 韩梅梅 王伟"),
        ("cp1251", "Дмитрий Анна Сергей Иванова"),
    ],
)
def test_encodings(saved, encoding, names):
    text = "id,name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(names.split()))
    rows = read_table(saved(text, encoding), may_guess=True).headed(COLUMNS).rows
    assert [row.cells[1] for row in rows] == names.split()


def test_a_workbook_gives_text_and_tells_dates_apart(tmp_path):
    cells = {
        "B3": "007",
        "C3": 12,
        "A3": "#NAME?",
        "D3": 0.1 + 0.2,
        "E3": datetime.date(2026, 2, 3),
    }
    (row,) = read_table(workbook(tmp_path / "a.xlsx", cells)).rows
    assert row == Row(3, ("#NAME?", "007", "12", "0.3", "2026-02-03"))
    assert [isinstance(cell, DateText) for cell in row.cells[1:]] == [False, False, False, True]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("a,b\n1,2", "no 'id' column"),
        ("id,ID\n1,2", "two columns"),
        ('id,name\n1,"A\n2,B\n', "Row 2 .* quotation marks"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"\x89PNG\0\0\0\x01\xff", "not text"),
    ],
)
def test_messages(saved, content, words):
    with pytest.raises(InputError, match=words):
        read_table(saved(content)).headed(COLUMNS)


def test_files_that_are_or_become_huge_are_refused(tmp_path, saved):
    with zipfile.ZipFile(
        tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as bomb:
        for index in range(6):
            bomb.writestr(f"{index}.xml", bytes(limits.FILE_BYTES))
    far = workbook(tmp_path / "far.xlsx", {"A1": 1, "XFD1048576": 1})
    for path in (tmp_path / "bomb.xlsx", far, saved(b"1" * (limits.FILE_BYTES + 1))):
        with pytest.raises(InputError, match=r"too much|larger than"):
            read_table(path)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("1.5,-2\n3,1200\n", None),
        ("1.5 -2\n3   1200\n", None),
        ("# two points\n1.5,-2\n3,1200\n", None),
        ("x;y\n1,5;-2\n3;1.200\n", None),
        ('x,y\n1.5,-2\n3,"1,200"\n', None),
        ("Data for 2026\n\nid,x,y,class\n1,1.5,-2,0\n2,3,1200,1\n", None),
        ("id,x,y\n,cm,kg\n1,1.5,-2\n2,3,1200\n", None),
        (",0,1\n0,1.5,-2\n1,3,1200\n", None),
        ("1.5,-2,Iris-setosa\n3,1200,Iris-setosa\n", None),
        ("Country,2019,2020\nPeru,1.5,-2\nChad,3,1200\n", ["Peru", "Chad"]),
        ("2019,2020\n1.5,-2\n3,1200\n", None),
        ("Sr No,x,y,Cluster ID\n1,1.5,-2,1\n2,3,1200,2\n", None),
        ("Obs,a,b,labels\n1,1.5,-2,0\n2,3,1200,0\n", None),
        ("Customer,Age,Spend\n1,1.5,-2\n2,3,1200\n", None),
        (",a,b\n17,1.5,-2\n4,3,1200\n", None),
        ("a b\n1 1.5 -2\n2 3 1200\n", None),
        ("City,Index,Rent\nOslo,1.5,-2\nRome,3,1200\n", ["Oslo", "Rome"]),
        ("Site,NO,NO2\nA,1.5,-2\nB,3,1200\n", ["A", "B"]),
        ("p,x,y\nMax,1.5,-2\nB,3,1200\nMean,2.25,599\nSD,1,850\n", ["Max", "B"]),
        ("A,1.5,-2\nB,3,1200\nTotal,4.5,1198\n", ["A", "B"]),
        ("A(1.5, -2)\nB(3, 1200)\n", ["A", "B"]),
        ("A,3/2,-2\nB,3,1200\n", ["A", "B"]),
        ("name\tx\ty\nP_1\t1.5\t−2\nP_2\t3\t1.2e3\n", ["P1", "P2"]),
    ],
)
def test_data(saved, text, labels):
    found = read_data(saved(text))
    assert (found["points"], found.get("labels")) == ([["3/2", "-2"], ["3", "1200"]], labels)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n1,2\n3,\n", "Row 3, column 2 .* missing"),
        ("x,y\n1,NA\n3,4\n", "Row 2, column 2 .*'NA'"),
        ("1,oops\n3,4\n", "Row 1, column 2 .*'oops'"),
        ("x;y\n1,200;2\n3;4\n", "'1,200' can be read in two ways"),
        ("x\n1,5\n2,5\n", "one number or two"),
        ("x,y\n1,5,2,5\n", "4 cells"),
        ("x,y\n", "no numbers"),
        ("#N/A,2\n3,4\n", "Row 1, column 1"),
        ("x,y\n1,(2)\n", "minus sign"),
        ("x,y\n1,2\n3,5\n2,2\n6,9\n", "Row 5 .* totals"),
        ("name,x\nA,1\nB,3\n,2\n", "Row 4 .* totals"),
        ("Kunde,x,y\n1,5,2\n2,7,1\n3,4,4\n", "'Kunde' .* row numbers or coordinates"),
        ("Customer,x\n4,5\n9,7\n12,4\n", "row numbers or coordinates"),
        ("x,target\n1,0.5\n4,2.5\n", "classes or coordinates"),
        ("Crop,1,2\nA,5,6\nB,7,9\n", "header or a point"),
        (",A,B,C\nA,0,2,3\nB,2,0,4\nC,3,4,0\n", "distances between points"),
        ("0,2,3\n2,0,4\n3,4,0\n", "distances between points"),
        ("".join(f"{n},5\n" for n in range(9)), "row numbers or coordinates"),
        ("1\n" * 1001, "limit is 1,000"),
    ],
    ids=lambda text: text[:20],
)
def test_doubtful_data_get_a_message(saved, text, words):
    with pytest.raises(InputError, match=words):
        read_data(saved(text))


@settings(max_examples=200)
@given(st.binary(max_size=20) | st.text('01.,;\t"\r\n x-/#=', max_size=24))
def test_any_file_gives_even_points_or_a_message(saved, content):
    with suppress(InputError):
        assert len({len(point) for point in read_data(saved(content))["points"]}) == 1


def test_an_apostrophe_that_keeps_a_cell_as_text_is_dropped(tmp_path):
    path = tmp_path / "points.csv"
    path.write_text("x,y\n'1/2,1\n'-3/4,2\n", "utf-8")
    assert read_data(path) == {"points": [["1/2", "1"], ["-3/4", "2"]]}


def test_whole_measurements_under_a_heading_like_an_id_are_kept(saved):
    table = "City,Index,Rent\nOslo,100,9\nRome,85,7\nBern,92,8\n"
    assert read_data(saved(table))["points"] == [["100", "9"], ["85", "7"], ["92", "8"]]


@pytest.mark.parametrize("columns", ["day, Sales", "1,3"])
def test_the_user_may_name_the_columns(saved, columns):
    path = saved("Day,Cost,Sales\n1,5,2\n2,7,1\n3,4,4\n")
    assert read_data(path, columns)["points"] == [["1", "2"], ["2", "1"], ["3", "4"]]
    with pytest.raises(InputError, match=r"no column headed 'Sale'.*Day, Cost, Sales"):
        read_data(path, "Sale")


def test_leading_zeros_are_not_lost_from_an_old_workbook(tmp_path):
    # The file's signature, the record of the number format 000, and the start of the next record.
    path = tmp_path / "class.xls"
    path.write_bytes(b"\xd0\xcf\x11\xe0" + b"\x1e\x04\x08\0\xa4\0\x03\0\x00000" + b"\xe0\0")
    with pytest.raises(InputError, match="shows 7 as 007"):
        read_table(path)
