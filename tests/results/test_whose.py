"""The right student, on the right version of the right run."""

import openpyxl
import pytest
from msgspec import structs

from byhand.errors import InputError
from byhand.formats.pages.layout import Layout
from byhand.formats.responses import writer as blank
from byhand.results.classes import mark_class
from byhand.results.reports import write_reports
from helpers import record_of
from results.classes import HEADER, RIGHT, SMALL, class_of, save_table, table, totals

PAIR = class_of({"1001": "Ann Lee", "1002": "Bob Ray"})


@pytest.fixture(scope="module")
def versions():
    record = record_of(["kernel-distance"], versions=2)
    return record, *(paper.questions[0].parts[0].typed for paper in record.papers)


def test_swapped_ids_go_to_settle(run):
    responses = f"{HEADER}1002;Ann Lee;{RIGHT}1001;Bob Ray;;16/3"
    marked = run(responses, record=PAIR)
    assert totals(marked) == ["to settle"] * 2
    assert [entry.row for entry in marked.queries] == ["2", "3"]
    assert "who is 1001" in marked.queries[0].problem
    assert totals(run(responses, "1002;2;;;assign;1001\n1001;3;;;assign;1002", record=PAIR)) == [
        3,
        2,
    ]
    assert totals(run(responses, "1002;2;;;assign;1002\n1001;3;;;assign;1001", record=PAIR)) == [
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("listed", "typed", "is_theirs"),
    [
        ("Zoë Müller", "MULLER, zoe", True),
        ("Seán O’Brien", "Sean O Brien", True),
        ("Łukasz Sørensen", "Sorensen Lukasz", True),
        ("Mary-Jane van Dam", "M. van Dam", True),
        ("王小明", "小明 王", True),
        ("Ann Marie Fox", "Ann Fox", True),
        ("Ann Marie Lee", "Lee, Ann", False),
        ("Ann Fox", "Ann Fax", False),
        ("Ann Fox", "B. Fox", False),
        ("कमला", "कमल", False),
    ],
)
def test_other_spellings_of_a_name(run, listed, typed, is_theirs):
    record = class_of({"1": listed, "2": "Ann Lee"})
    marked = run(f"{HEADER}1;{typed};{RIGHT}", record=record)
    assert totals(marked)[0] == (3 if is_theirs else "to settle")


def test_a_decision_that_names_another_student_is_to_settle(tmp_path):
    (tmp_path / "c.csv").write_text("id,name,action\n1001,Bob Ray,absent", "utf-8")
    marked = mark_class(PAIR, None, tmp_path / "c.csv")
    assert totals(marked) == ["missing"] * 2
    assert "who is 1002" in marked.queries[0].problem


def test_without_a_roster_a_row_with_no_answers_is_a_student(run, versions):
    record, first, _ = versions
    responses = f"id;name;version;kernel-distance-1\n8;Ann;1;{first}\n9;Cy;;\n2;;2;"
    assert totals(run(responses, record=record)) == [4, "missing"]
    assert totals(run(responses, "9;;;;absent", record=record)) == [4, "absent"]


@pytest.mark.parametrize("rows", ["2;Bob;;{}", "2;;;{}\n8;;1;1"])
def test_an_id_is_not_taken_for_a_blank_version(run, versions, rows):
    record, first, _ = versions
    responses = "id;name;version;kernel-distance-1\n" + rows.format(first)
    assert totals(run(responses, record=record))[0] == "to settle"
    assert totals(run(responses, "2;2;;;version;1", record=record))[0] == 4


def test_the_blank_table_without_a_roster_takes_names(versions, tmp_path):
    record, first, second = versions
    blank.write(record, tmp_path, Layout())
    one, two = table(tmp_path / "responses.csv")
    answer = next(heading for heading in one if "." in heading)
    rows = [one | {"name": "Ann", answer: first}, two | {"name": "Bo", answer: second}]
    save_table(tmp_path / "r.csv", rows)
    assert totals(mark_class(record, tmp_path / "r.csv")) == [4, 4]
    save_table(tmp_path / "r.csv", [*rows, two | {"name": "Cy", answer: first}])
    assert totals(mark_class(record, tmp_path / "r.csv")) == [4, 4, 0]


def test_tables_of_another_run_are_refused(tmp_path):
    blank.write(SMALL, tmp_path, Layout())
    write_reports(mark_class(SMALL, tmp_path / "responses.csv"), tmp_path / "marks")
    other = structs.replace(SMALL, code="BBB-CCC")
    for name in ("responses.csv", "responses.xlsx"):
        with pytest.raises(InputError, match=f"{SMALL.code}.*BBB-CCC"):
            mark_class(other, tmp_path / name)
    with pytest.raises(InputError, match="BBB-CCC"):
        mark_class(other, None, tmp_path / "marks/to-settle.csv")


def test_a_comma_that_pushes_an_answer_under_the_runs_name_is_held(run):
    marked = run(f"id,q.centres,q.objective,byhand run {SMALL.code}\n7,1,2,3")
    assert totals(marked)[1] == "to settle"


def test_the_blank_workbook_keeps_text_as_text(tmp_path):
    blank.write(SMALL, tmp_path, Layout())
    path = tmp_path / "responses.xlsx"
    book = openpyxl.load_workbook(path)
    assert book.properties.created.year == book.properties.modified.year == 2000
    sheet = book.active
    assert (sheet["A2"].value, sheet["B4"].data_type) == ("007", "s")
    spans = [span for span in sheet.column_dimensions.values() if span.number_format == "@"]
    assert {column for span in spans for column in range(span.min, span.max + 1)} >= {1, 2, 3, 4}
    first = path.read_bytes()
    blank.write(SMALL, tmp_path, Layout())
    assert path.read_bytes() == first
    sheet["D2"] = "16/3"
    book.save(path)
    assert totals(mark_class(SMALL, path)) == [2, "missing", "missing"]
