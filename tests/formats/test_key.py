import csv

import pytest

from byhand.formats.pages.file_names import file_stems
from byhand.formats.pages.key import answer_table, holder_table, write_key_csv
from byhand.formats.pages.sheets import Sheet, solution_sheets
from byhand.formats.spreadsheet import as_text
from helpers import record_of, solve
from printed import holding, roster, small


def csv_rows(record, folder):
    write_key_csv(record, folder)
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_columns_go_by_question_whatever_the_order(tmp_path):
    record = roster(shuffled=True)
    table = answer_table(solution_sheets(record))
    for paper, row, line in zip(record.papers, table.rows, csv_rows(record, tmp_path), strict=True):
        assert (line["id"], line["name"]) == (paper.id, paper.name)
        for number, problem in enumerate(paper.questions, 1):
            cell = row[table.header.index([problem.id])]
            assert cell[0] == f"**Q{number}**"
            assert line[f"{problem.id} (number on the paper)"] == str(number)
            answers = [text for text in cell if text.startswith("(")]
            for part, text in zip(problem.parts, answers, strict=True):
                assert text[4:].startswith(part.typed)
                assert line[f"{problem.id}.{part.name}"].removeprefix("'") == part.typed


def test_a_dealt_version_is_in_the_key_once():
    sheets = solution_sheets(roster("ABCDE", versions=2))
    assert [row[0] for row in answer_table(sheets).rows] == [["1"], ["2"]]
    assert [[cell[0] for cell in row] for row in holder_table(sheets).rows] == [
        ["A (000)", "1"],
        ["C (002)", "1"],
        ["E (004)", "1"],
        ["B (001)", "2"],
        ["D (003)", "2"],
    ]


def test_one_paper_has_a_row_for_each_question():
    table = answer_table(solution_sheets(small(1)))
    assert table.header == [["Question"], ["Version 1"]]
    assert len(table.rows) == 2


def test_multiple_choice_is_keyed_by_letter(tmp_path):
    record = record_of(["lloyd-round"], choices=True)
    problem = record.papers[0].questions[0]
    letter = "ABCDEFGH"[[option.right for option in problem.options].index(True)]
    assert list(csv_rows(record, tmp_path)[0].values()) == ["1", letter]


def test_numbers_have_a_column_of_decimals(tmp_path):
    problem = solve("kmeanspp-next", points=[0, 1, 2, 3], centres=[0], target=3)
    (row,) = csv_rows(holding(problem), tmp_path)
    assert (row["q0.probability"], row["q0.probability (decimal)"]) == ("'2/7", "0.286")


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+x", "-3/4", "@a", " =1", "\tx", "3/4", "1-2", "1 1/2", "1:30", "MARCH1", "2e5"],
)
def test_a_formula_or_a_date_is_marked_as_text(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("cell", ["007", "-3.5", "(1, 2)", "1, 2", "May Li", "x2", "", -3])
def test_other_cells_are_left_alone(cell):
    assert as_text(cell) == cell


def test_file_names_are_legal_and_distinct():
    students = [("con", ""), ("a/b", "x"), ("A:B", "X"), ("..", ""), ("7", "கமலா"), ("8", "李" * 99)]
    stems = file_stems(Sheet(id, name, "", ()) for id, name in students)
    assert stems == ["paper-con", "a-b-x", "A-B-X_2", "paper", "7-கமலா", "8-" + "李" * 39]
