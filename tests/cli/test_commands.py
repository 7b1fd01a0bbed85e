import json
import subprocess
import sys

import pytest

RUN = ["lloyd-run", "--points", "1, 2, 3, 10, 11, 12", "--centres", "1, 2"]


def test_a_bare_sheet_writes_a_mixed_quiz(byhand, tmp_path):
    done = byhand("sheet", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    folder = tmp_path / done.stdout.strip()
    assert folder.parent.name == "output"
    for name in ("questions", "solutions", "key"):
        assert all((folder / f"{name}.{suffix}").stat().st_size for suffix in ("md", "tex", "pdf"))
    record = json.loads((folder / "record.json").read_bytes())
    assert len({problem["kind"] for problem in record["papers"][0]["questions"]}) == 5
    assert str(record["seed"]) in done.stderr
    assert str(record["seed"]) not in (folder / "questions.tex").read_text("utf-8")


def test_reprint_gives_the_same_documents(byhand, tmp_path):
    byhand("sheet", "--versions", 2, "--choices", "--format", "md,tex", "--out", "a")
    byhand("reprint", "a/record.json", "--format", "md,tex", "--out", "b")
    for path in (tmp_path / "a").glob("*.*"):
        assert path.read_bytes() == (tmp_path / "b" / path.name).read_bytes()


def test_json_output_can_be_given_back(byhand, tmp_path):
    printed = byhand("solve", *RUN, "--format", "json").stdout
    (tmp_path / "problem.json").write_text(printed, "utf-8")
    assert json.loads(printed)["answers"]["trace"] == ["246", "446/5", "1042/25", "4"]
    assert (
        byhand("solve", "lloyd-run", "--given", "problem.json", "--format", "json").stdout
        == printed
    )


def test_negative_and_decimal_points_and_american_spelling(byhand):
    arguments = ["--points", "-0.1, -3, 0.2", "--centers=-3,0", "--format", "json"]
    answers = json.loads(byhand("solve", "lloyd-round", *arguments).stdout)["answers"]
    assert answers["centres"] == [["-3"], ["1/20"]]


def test_answers_are_marked(byhand):
    answers = ["--answer", "objective=41.68", "--answer", "centres=2, 11", "--answer", "rounds=1/0"]
    verdicts = json.loads(byhand("solve", *RUN, *answers, "--format", "json").stdout)["verdicts"]
    assert {name: (v["verdict"], v["mistake"]) for name, v in verdicts.items()} == {
        "objective": ("wrong", "before-update"),
        "centres": ("right", None),
        "rounds": ("unreadable", None),
    }


def test_points_come_from_a_table(byhand, tmp_path):
    (tmp_path / "data.csv").write_text("name;height;weight\nA;1,5;2\nB;2,5;2\nC;9;9\n")
    arguments = ["--data", "data.csv", "--centres", "(0,0) (9,9)", "--format", "json"]
    problem = json.loads(byhand("solve", "lloyd-round", *arguments).stdout)
    assert problem["answers"]["centres"] == [["2", "2"], ["9", "9"]]


def test_a_kinds_help_lists_its_inputs(byhand):
    assert "--kernel" in byhand("solve", "kernel-distance", "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["solve", "lloyd-round", "--points", "(1,2) (3)", "--centres", "(0,0)"], "coordinate"),
        (
            ["solve", "lloyd-round", "--points", "(1,2) (3,4)", "--centres", "1, 2, 3"],
            "same number",
        ),
        (["solve", "lloyd-round", "--points", "", "--centres", "1"], "In points"),
        (["solve", "lloyd-round", "--pionts", "1", "--centres", "1"], "Did you mean 'points'"),
        (["solve", "kmeanspp-next", "--points", "1, 1", "--centres", "1"], "Add a point"),
        (["solve", "lloyd-run", "--given", "missing.json"], "missing.json"),
        (["sheet", "--kind", "loyd-round"], "Did you mean 'lloyd-round'"),
        (["sheet", "--format", "pfd"], "Did you mean 'pdf'"),
        (["sheet", "--versions", "1000000000"], "limit"),
        (["sheet", "--count", "0"], "1 or more"),
        (["sheet", "--kind", ""], "byhand list"),
        (["sheet", "--title", "a\udcffb"], "not valid text"),
        (["new", "quiz", ""], "cannot name a quiz"),
    ],
)
def test_bad_input_exits_2_with_the_remedy(byhand, tmp_path, arguments, remedy):
    done = byhand(*arguments, status=2)
    assert remedy in done.stderr
    assert not done.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [["--help"], ["list"]])
def test_help_and_list_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "byhand", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not any(f" {name}\n" in imports for name in ("sympy", "jinja2", "rich", "flask"))


def test_an_own_kind_is_loaded_only_when_its_bank_is_named(byhand, tmp_path):
    byhand("new", "kind", "my-spread", "--bank", "mine")
    byhand("sheet", "--kind", "my-spread", "--bank", "mine", "--format", "md", "--out", "a")
    (tmp_path / "mine" / "my_spread.py").write_text("open('ran', 'w')")
    (tmp_path / "quiz.toml").write_text('[[question]]\nkind = "my-spread"')
    assert "--bank" in byhand("sheet", "quiz.toml", status=2).stderr
    byhand("reprint", "a/record.json", "--format", "pdf", "--out", "b")
    assert not (tmp_path / "ran").exists()
    assert (tmp_path / "b" / "solutions.pdf").exists()


def test_check_exits_1_on_a_fault(byhand, tmp_path):
    byhand("new", "kind", "spread")
    assert "No faults" in byhand("check", "spread", "--bank", ".", "--draws", 3).stdout
    template = tmp_path / "spread.md.j2"
    template.write_text(template.read_text("utf-8").replace("on its own", "as $1+1=3$"), "utf-8")
    assert "1+1=3" in byhand("check", "spread", "--bank", ".", "--draws", 3, status=1).stdout


def test_file_names_do_not_depend_on_the_locale(byhand, tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n7,Дмитрий\n", encoding="utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    sheet = "sheet lloyd-round --roster class.csv --split --format md,pdf,html --out quiz"
    byhand(*sheet.split(), **plain)
    byhand("mark", "quiz", "quiz/key.csv", "--out", "marks", **plain)
    names = {path.name for path in tmp_path.glob("*/*/7-*")}
    assert names == {"7-Дмитрий.md", "7-Дмитрий.pdf", "7-Дмитрий.html"}
    assert len(list(tmp_path.glob("marks/feedback/7-Дмитрий.html"))) == 1
