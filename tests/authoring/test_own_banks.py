"""A user's bank has the built-in one's layout, and works in every command."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

import byhand as api
from byhand.authoring import starters
from byhand.authoring.bank import Bank
from byhand.authoring.bank_folders import BUILT_IN
from byhand.papers.quiz import quiz_of
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.plans import plan_for
from byhand.study.web.app import create_app

CODE = "line_fit/line_fit/line_fit_loss.py"
TEMPLATE = "line_fit/line_fit/line_fit_loss.md.j2"
GIVEN = {"x": "1, 2", "y": "3, 1", "slope": 2}


@pytest.fixture
def bank(tmp_path):
    starters.subject("line-fit", tmp_path / "bank")
    return tmp_path / "bank"


def edit(path, old, new):
    """Returns the line of the change."""
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    return text[: text.index(old)].count("\n") + 1


def questions(bank, text):
    (bank.parent / "quiz.toml").write_text(text, "utf-8")
    out = bank.parent / "run"
    run = api.sheet(bank.parent / "quiz.toml", banks=[bank], formats=["md"], out=out, force=True)
    return run.record.papers[0].questions


def test_a_new_subject_works_in_each_command(byhand):
    byhand("new", "subject", "line-fit", "--bank", "mine")
    listing = byhand("list", "--bank", "mine").stdout
    assert "# Line fit\n\n## line-fit\n\n- `line-fit-loss`" in listing
    assert listing.rstrip().endswith("line-fit")
    checked = byhand("check", "line-fit", "--bank", "mine", "--draws", 10, "--jobs", 2)
    assert checked.stdout.endswith("|\n\nNo faults.\n")
    assert "Residuals" in byhand("show", "line-fit-loss", "--bank", "mine").stdout
    typed = ("--x", "1, 2", "--y", "3, 1", "--slope", 2)
    assert "=10" in byhand("solve", "line-fit-loss", "--bank", "mine", *typed).stdout


def test_its_quiz_has_its_statements_and_formulas(bank, tmp_path):
    record = api.sheet("line-fit", banks=[bank], formats=["md"], out=tmp_path / "run").record
    assert "The loss $L$ of the line $y=wx$ is the sum of" in record.formula_sheet
    assert all("line-fit" in id for id in record.papers[0].questions[1].given["statements"])
    untitled = api.sheet(kinds=["line-fit"], banks=[bank], formats=["md"], out=tmp_path / "other")
    assert untitled.record.settings.title == "Line fit quiz"


def test_its_answers_are_marked_with_follow_through(bank):
    problem = api.solve("line-fit-loss", banks=[bank], x="1, 2, 5", y="3, 1, 4", slope=2)
    found = api.mark(problem, {"residuals": "2, -1, -1", "loss": "6"}, banks=[bank])
    assert [verdict.verdict for verdict in found.values()] == ["wrong", "follows"]


def test_it_can_be_drilled_and_sat_on_the_site(bank, tmp_path):
    opened = Bank([bank])
    for name in ("line-fit", "all-line-fit"):
        assert {"line-fit-loss", "true-false"} <= {t.kind for t in plan_for(opened, [name]).targets}
    with closing(Database(tmp_path / "data")) as database:
        client = create_app(Drill(database, opened, time.time)).test_client()
        for page in ("/", "/exams", "/sheet", "/solve/line-fit-loss"):
            response = client.get(page, follow_redirects=True)
            assert (response.status_code, "Line fit" in response.text) == (200, True), page


def test_a_quiz_sets_its_conventions(bank):
    question = '[[question]]\nkind = "line-fit-loss"\n'
    given = '[question.given]\nx = "1, 2"\ny = "3, 1"\nslope = 2\n'
    drawn, own = questions(bank, f'loss = "theta"\nloss_as = "mean"\n{question}{question}{given}')
    assert r"the loss $\theta{}$ is the mean of" in drawn.question
    assert own.answers["loss"] == "5"


def test_nothing_of_it_stays_once_it_is_not_named(bank, tmp_path):
    questions(bank, 'loss = "E"\n[[question]]\nkind = "line-fit-loss"\n')
    (tmp_path / "plain.toml").write_text('loss_as = "mean"\n[[question]]\nkind = "lloyd-run"\n')
    with pytest.raises(api.InputError, match="Unknown key 'loss_as'"):
        api.sheet(tmp_path / "plain.toml", out=tmp_path / "plain")


@pytest.fixture
def rivals(bank):
    """A second subject, with conventions and a symbol that others have too."""
    starters.subject("other-fit", bank)
    subject = bank / "other_fit" / "subject.toml"
    edit(subject, '["L", "E"]', '["R"]')
    edit(
        subject,
        '["sum", "mean"] }',
        '["mean", "sum"] }\nties = { form = "rule", usual = ["first", "last"] }',
    )
    (bank / "line_fit" / "symbols.toml").write_text('"<< our.loss >>" = "the loss"\nn = "the size"')
    (bank / "other_fit" / "symbols.toml").write_text(
        '"<< our.loss >>" = "the risk"\nn = "the rank"'
    )
    for name in ("line", "other"):
        with (bank / f"{name}_fit/statements/{name}-fit.toml").open("a") as file:
            file.write(
                f"[{name}-n]\ntext = 'Always $n>0$.'\ntrue = true\nreason = 'As $n$ counts.'\n"
            )
    return bank


BOTH = "".join(
    f'[[question]]\nkind = "{k}"\n' for k in ("line-fit-loss", "other-fit-loss", "lloyd-run")
)


@pytest.mark.parametrize(
    ("setting", "first", "second", "ties"),
    [
        ("", "$L$ is the sum", "$R$ is the mean", "stay"),
        ('loss = "J"\nloss_as = "sum"', "$J$ is the sum", "$J$ is the sum", "stay"),
        ('ties = "last"', "$L$ is the sum", "$R$ is the mean", "stay"),
        ('ties = "lowest"', "$L$ is the sum", "$R$ is the mean", "lowest"),
    ],
)
def test_subjects_keep_their_own_conventions(rivals, setting, first, second, ties):
    one, other, run = questions(rivals, f"{setting}\n{BOTH}")
    assert (first in one.question, second in other.question) == (True, True)
    assert run.shape["ties"] == ties


def test_statements_side_by_side_keep_their_own_symbols(rivals):
    ids = "line-fit-zero-loss, other-fit-zero-loss, line-n, other-n"
    problem = api.solve("true-false", banks=[rivals], statements=ids)
    assert [item.text[:6] for item in problem.parts[0].items[:2]] == ["If $L=", "If $R="]
    assert problem.question.endswith(
        "$L$ is the loss, $R$ is the risk and $n$ is the size in C (in D it is the rank)."
    )
    assert "Here $n$ is the rank." in problem.steps[3].text


def test_a_statements_topic_may_be_in_another_subject(bank):
    (bank / "line_fit/examples.toml").write_text("[one]\ntext = 'Take $<x>$.'\nx = '7'")
    item = "[mine]\ntext = 'It is so.'\ntrue = false\nreason = 'No.'\nexample = 'one'\n"
    (bank / "line_fit/statements/pca.toml").write_text(item)
    kind = Bank([bank]).entry("true-false").load()
    assert "mine" in set(kind.statement_ids("pca")) & set(kind.statement_ids("all-pca"))
    assert "Take $7$." in api.solve("true-false", banks=[bank], statements="mine").solution


def test_the_default_sheet_and_drill_stay_k_means(bank):
    edit(bank / "line_fit/subject.toml", "title =", 'order = 0\nmixed = ["line-fit-loss"]\ntitle =')
    assert Bank([bank]).subjects.default.name == Bank().subjects.default.name == "clustering"
    for names in (
        [q.kind for q in quiz_of().questions],
        [t.kind for t in plan_for(Bank()).targets],
    ):
        assert {Bank().entry(name).subject for name in names} == {"clustering", ""}


def test_the_default_sheet_reads_only_the_heads_of_other_subjects(tmp_path):
    script = """
import json, sys, byhand
opened = set()
sys.addaudithook(lambda event, args: event == "open" and opened.add(str(args[0])))
byhand.sheet(seed=1, formats="md", out=sys.argv[1])
print(json.dumps(sorted(opened)))
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "run"], capture_output=True)
    opened = json.loads(done.stdout)
    for subject in list(Bank().subjects.values())[1:]:
        own = [path for path in opened if path.startswith(f"{subject.folder}{os.sep}")]
        assert own == [str(BUILT_IN / subject.folder.name / "subject.toml")]


def test_a_new_process_can_take_over_its_questions(bank):
    """As a worker does where processes are not forked."""
    entry = Bank([bank]).entry("line-fit-loss")
    script = """
import pickle, sys
from byhand.authoring.drawing import draw
from byhand.authoring.rng import Rng
entry, shape = pickle.load(sys.stdin.buffer)
print(len(draw(entry, Rng(1), shape).answers["residuals"]))
"""
    sent = pickle.dumps((entry, entry.load().shapes["hard"][0]))
    done = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True)
    assert done.stdout.strip() == b"5", done.stderr


def test_an_installed_package_offers_its_bank(byhand, tmp_path):
    site = tmp_path / "site"
    starters.subject("line-fit", site / "course_bank")
    (site / "course-1.dist-info").mkdir()
    (site / "course-1.dist-info/METADATA").write_text("Name: course\nVersion: 1\n")
    (site / "course-1.dist-info/entry_points.txt").write_text("[byhand.banks]\nc = course_bank\n")
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    byhand("sheet", "line-fit", "--format", "md", "--out", "run", PYTHONPATH=path)
    assert "The loss of a line" in (tmp_path / "run" / "record.json").read_text("utf-8")


def test_a_subjects_own_folder_serves_as_a_bank(bank):
    assert api.solve("line-fit-loss", banks=[bank / "line_fit"], **GIVEN).answers["loss"] == "10"


def test_kinds_in_no_subject_share_a_module_and_steps(tmp_path):
    for folder, word in (("one", "First"), ("two", "Second")):
        for name in ("a", "b"):
            starters.kind(f"{folder}-{name}", tmp_path / folder)
            code, template = (tmp_path / folder / f"{folder}_{name}{x}" for x in (".py", ".md.j2"))
            edit(code, "# The inputs.", "from .statistics import WORD\n# The inputs.")
            edit(code, "    headline", "    word = WORD\n    headline")
            edit(
                template,
                "{% set question %}",
                '{% import "shared.md.j2" as shared %}{% set question %}<< shared.say(s.word) >>',
            )
        (tmp_path / folder / "statistics.py").write_text(f"WORD = {word!r}")
        (tmp_path / folder / "shared.md.j2").write_text("{% macro say(x) %}<< x >>!{% endmacro %}")
    banks = [tmp_path / "one", tmp_path / "two"]
    found = [api.draw(kind, banks=banks).question for kind in ("one-a", "one-b", "two-a")]
    assert [text.partition("!")[0] for text in found] == ["First", "First", "Second"]


ITEMS = 'items=lambda s: kit.subscripted("r", "r", len(s.given.x))'


@pytest.mark.parametrize(
    "items", ['["left", "right"]', 'kit.worded("left", "right")', 'lambda s: ("left", "right")']
)
def test_items_are_a_list_or_a_function(bank, items):
    edit(bank / CODE, ITEMS, f"items={items}")
    problem = api.solve("line-fit-loss", banks=[bank], **GIVEN)
    assert [item.typed for item in problem.parts[0].items] == ["left", "right"]


def test_check_describes_a_shape_by_what_the_kind_set(tmp_path):
    starters.kind("spread", tmp_path)
    assert Bank([tmp_path]).entry("spread").load().shapes["easy"][0].described() == (
        "points 4, dimensions 1"
    )


RETURN = "return fitting.squared_loss(self.residuals, self.given.loss_as)"
# Each has its file, the edit and the cause.
FAULTS = {
    "syntax": (CODE, "class Loss(", "class Loss((", "SyntaxError"),
    "import": (CODE, "from .. import fitting", "import fitting", "from .. import fitting"),
    "randint": (CODE, "rng.integer(2, 5)", "rng.randint(2, 5)", "Its methods are integer,"),
    "link": (CODE, RETURN, "return self.nothing", "no attribute 'nothing'"),
    "float in fit": (CODE, "tidy(self.loss,", "tidy(1 / 3,", "not an exact number"),
    "items": (CODE, ITEMS, 'items="r"', "Give a list of names"),
    "few items": (CODE, ITEMS, 'items=["r"]', "and its items name 1"),
    "type": (CODE, '@part("number",', '@part("real",', "Unknown type of answer"),
    "options": (CODE, '@part("number",', '@part("choice",', "A choice needs options"),
    "mistake": (CODE, '@mistake("residuals")', '@mistake("rests")', "no @step or @part"),
    "module": ("line_fit/fitting.py", "error**2", "eror**2", "NameError"),
    "tag": (TEMPLATE, "{% set hint_loss %}", "{% sett hint_loss %}", "unknown tag 'sett'"),
    "name": (TEMPLATE, "Take the << given.loss_as >>", "<< s.rule >>", "no attribute 'rule'"),
    "missing steps": (TEMPLATE, "steps/fitting", "steps/fit", "steps/fit.md.j2"),
    "macro": ("line_fit/steps/fitting.md.j2", "times(slope, x)", "minus(x)", "TypeError"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_one_line_with_its_file_and_line(bank, fault):
    file, old, new, cause = FAULTS[fault]
    line = edit(bank / file, old, new)
    with pytest.raises(api.InputError) as raised:
        api.draw("line-fit-loss", banks=[bank])
    place = re.escape(f"{(bank / file).resolve()}, line {line}: ")
    assert re.fullmatch(
        f"Question line-fit-loss-1: {place}.*{re.escape(cause)}.*", str(raised.value)
    )


def test_a_float_is_blamed_on_the_part_that_returns_it(bank):
    line = edit(bank / CODE, RETURN, "return 1 / 3") - 2
    with pytest.raises(api.InputError, match=f"loss.py, line {line}: .*not an exact number"):
        api.solve("line-fit-loss", banks=[bank], **GIVEN)


@pytest.mark.parametrize(
    "command",
    [
        ("show", "line-fit-loss"),
        ("solve", "line-fit-loss", "--x", "1", "--y", "3", "--slope", "2"),
        ("sheet", "--kind", "line-fit-loss", "--versions", "300", "--jobs", "2", "--format", "md"),
        ("check", "line-fit-loss", "--jobs", "2"),
        ("drill", "line-fit-loss"),
    ],
    ids=lambda command: command[0],
)
def test_each_command_gives_that_line(bank, byhand, command):
    line = edit(bank / CODE, RETURN, "return self.nothing")
    done = byhand(*command, "--bank", bank, status=1 if command[0] == "check" else 2)
    assert f"line_fit_loss.py, line {line}: AttributeError" in done.stdout + done.stderr
    assert done.stderr.count("\n") <= 1


def test_marking_gives_that_line_and_does_not_just_stop_following_through(bank, tmp_path):
    problem = api.solve("line-fit-loss", banks=[bank], x="1, 2, 5", y="3, 1, 4", slope=2)
    broken = shutil.copytree(bank, tmp_path / "broken")
    line = edit(broken / CODE, RETURN, "return self.nothing")
    with pytest.raises(api.InputError, match=f"loss.py, line {line}: AttributeError"):
        api.mark(problem, {"residuals": "2, -1, -1", "loss": "6"}, banks=[broken])


def test_the_site_gives_that_line(bank, tmp_path):
    line = edit(bank / TEMPLATE, "Take the << given.loss_as >>", "<< s.rule >>")
    with closing(Database(tmp_path / "data")) as database:
        client = create_app(Drill(database, Bank([bank]), time.time)).test_client()
        page = client.get("/solve/line-fit-loss/working", query_string=GIVEN)
    assert f"line_fit_loss.md.j2, line {line}: " in page.text


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("subject.toml", "topics =", "topic =", r"subject\.toml.*unknown field `topic`"),
        ("subject.toml", '"Line fit"', "Line", r"subject\.toml.*line 1"),
        ("formulas.toml", "kinds =", "kind =", r"formulas\.toml.*unknown field `kind`"),
        ("line_fit/line_fit_loss.md.j2", "summary =", "summary", r"loss\.md\.j2.*line 3"),
    ],
)
def test_a_fault_in_a_subjects_file_names_it(bank, file, old, new, message):
    edit(bank / "line_fit" / file, old, new)
    with pytest.raises(api.InputError, match=message):
        api.sheet("line-fit", banks=[bank], formats=["md"], out=bank.parent / "run")


def test_a_kind_in_no_subject_may_print_the_steps_of_k_means(tmp_path):
    starters.kind("spread", tmp_path)
    names = '{% import "steps/lloyd.md.j2" as lloyd %}{% import "pca/steps/eigen.md.j2" as eigen %}'
    shown = (
        "$<< mu(1) >>$ in $<< C(2) >>$: << [lloyd.assign, lloyd.update, lloyd.measure]|length >>"
    )
    edit(tmp_path / "spread.md.j2", "{% set question %}", f"{names}{{% set question %}}{shown}")
    assert api.draw("spread", banks=[tmp_path]).question.startswith(
        r"$\boldsymbol\mu_1$ in $C_2$: 3"
    )


def test_a_kind_of_ones_own_hides_a_built_in_one_but_not_another_of_ones_own(tmp_path):
    for folder in (tmp_path / "mine", tmp_path / "theirs"):
        starters.kind("spread", folder)
        for path in folder.glob("spread.*"):
            path.rename(path.with_name(path.name.replace("spread", "silhouette")))
    assert not Bank([tmp_path / "mine"]).entry("silhouette").is_built_in
    with pytest.raises(api.InputError, match="already a kind called silhouette"):
        Bank([tmp_path / "mine", tmp_path / "theirs"])
