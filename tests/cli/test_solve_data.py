import json

import pytest

from byhand.cli.problems import solve


@pytest.fixture
def solved(tmp_path, capsys):
    def run(kind, table, *more):
        (tmp_path / "data.csv").write_text(table)
        arguments = [kind, "--data", str(tmp_path / "data.csv"), "--format", "json", *more]
        solve.main(arguments, standalone_mode=False)
        printed = capsys.readouterr()
        return json.loads(printed.out)["given"], " ".join(printed.err.split())

    return run


def test_the_columns_that_were_used_go_to_standard_error(solved):
    table = "No,Name,Age,Pay\n1,Ann,25,40\n2,Bo,40,90\n3,Cy,55,52\n"
    given, told = solved("lloyd-round", table, "--columns", "pay", "--centres", "Bo, Ann")
    assert (given["points"], given["centres"]) == ([["40"], ["90"], ["52"]], [["90"], ["40"]])
    assert "Ann(40), Bo(90), Cy(52). Columns used: 'Pay'." in told


def test_a_table_of_distances_fills_the_distances(solved):
    given, _ = solved("hierarchical", ",A,B,C\nA,0\nB,2,0\nC,3,4,0\n")
    assert given["distances"] == [["0", "2", "3"], ["2", "0", "4"], ["3", "4", "0"]]
    assert given["labels"] == ["A", "B", "C"] and "points" not in given


def test_the_wrong_entries_of_an_answer_are_named(capsys):
    arguments = ["lloyd-round", "--points", "0, 2, 4, 10", "--centres", "1, 9", "--format", "json"]
    solve.main([*arguments, "--answer", "assignment=2, 1, 1, 2"], standalone_mode=False)
    note = json.loads(capsys.readouterr().out)["verdicts"]["assignment"]["note"]
    assert note.endswith(r"Wrong at: $\mathbf x_1$.")
