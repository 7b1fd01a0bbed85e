import json

import pytest

from byhand.cli.problems import solve
from byhand.errors import InputError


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


KIND = """
from byhand import kit


class Given(kit.Givens):
    points: kit.Points
    y: kit.TwoClasses
    inputs: kit.Numbers = ()
    out: kit.Count = 0


class Positives(kit.Kind[Given]):
    headline = "count"
    shapes = {level: [kit.Shape()] for level in ("easy", "medium", "hard")}

    @classmethod
    def draw(cls, rng, shape):
        return Given(kit.scattered(rng, 2, 1, 0, 9), kit.read_classes([1, -1]))

    @kit.part("number")
    def count(self):
        return kit.Q(sum(self.given.y.bits))
"""
WORDING = """{#
title = "Positives"
summary = "how many points are positive"
#}
{% set question %}Some points are << given.y.printed(given.y.classes[-1]) >>.{% endset %}
{% set ask_count %}How many?{% endset %}
{% set hint_count %}Count them.{% endset %}
{% set solution %}{% call step("Count", gives="count") %}$<< s.count >>${% endcall %}{% endset %}
"""
LABELLED = "Hours,Sleep,Result\n4,7,pass\n1,5,fail\n6,8,pass\n"


@pytest.fixture
def bank(tmp_path):
    (tmp_path / "bank").mkdir()
    (tmp_path / "bank" / "positives.py").write_text(KIND)
    (tmp_path / "bank" / "positives.md.j2").write_text(WORDING)
    return "--bank", str(tmp_path / "bank")


def test_a_file_fills_the_points_and_their_labels(solved, bank):
    given, told = solved("positives", LABELLED, *bank, "--inputs", "1, 2")
    assert (given["y"], given["inputs"]) == (["pass", "fail", "pass"], ["1", "2"])
    assert "Of those, 'Result' is y." in told
    given, _ = solved("positives", LABELLED, *bank, "--columns", "sleep", "--y", "Result")
    assert (given["points"], given["y"]) == ([["7"], ["5"], ["8"]], ["pass", "fail", "pass"])


def test_an_input_that_is_named_like_an_option_goes_after_two_dashes(solved, bank):
    assert solved("positives", LABELLED, *bank, "--", "--out", "3")[0]["out"] == 3
    with pytest.raises(InputError, match="after two dashes"):
        solved("positives", LABELLED, *bank, "--out", "3")
