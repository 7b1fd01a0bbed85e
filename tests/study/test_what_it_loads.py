"""The drill loads nothing that prints papers or marks a class, and its pages need no server."""

import subprocess
import sys
from pathlib import Path

import byhand.study

STUDY = """
import sys
from pathlib import Path
from byhand.authoring.bank import Bank
from byhand.study import terminal, terminal_progress
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.plans import plan_for

drill = Drill(Database(Path(sys.argv[1])), Bank())
task = drill.start(plan_for(drill.bank, ["mlt-week-3"], steps=True, seed=1))
drill.answer(task.id, task.current.name, "1")
print(*sys.modules)

from byhand.study.web.app import create_app

client = create_app(drill).test_client()
own_numbers = "solve/lloyd-run/example", "pages/clustering/player"
for path in ("", "drill/1", "progress", "exams", "sheet", *own_numbers):
    assert client.get("/" + path, follow_redirects=True).status_code == 200
assert client.post("/exams", data={"quiz": "mlt-week-3"}, follow_redirects=True).status_code == 200
print(*sys.modules)
"""
# What shows a question on a screen.
SHOWING = (
    "terminal",
    "html.fragments",
    "html.style",
    "tex",
    "figures",
    "pages.sections",
    "pages.tokens",
)
PRINTING = ("publishing", "folder", "formats", "roster", "runs", "amending")


def under(modules, *packages):
    starts = tuple(f"{package}." for package in packages)
    return {name for name in modules if f"{name}.".startswith(starts)}


def test_the_drill_loads_nothing_that_prints_papers_or_marks_a_class(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", STUDY, tmp_path], check=True, capture_output=True, text=True
    )
    in_terminal, in_browser = (line.split() for line in done.stdout.splitlines())
    printing = [f"byhand.papers.{name}" for name in PRINTING]
    assert not under(in_browser, "byhand.results", "typst", *printing)
    assert not under(in_browser, "waitress", "byhand.serving.server", "multiprocessing")
    assert not under(in_terminal, "byhand.papers.dealing", "byhand.parallel", "flask")
    showing = under(in_browser, *(f"byhand.formats.{name}" for name in SHOWING))
    packages = {"byhand.formats", "byhand.formats.html", "byhand.formats.pages"}
    # A mock exam is dealt as a paper is, which names the layout's type.
    assert under(in_browser, "byhand.formats") - showing - packages <= {
        "byhand.formats.pages.layout"
    }


def test_the_engines_study_code_names_no_kind():
    for path in Path(byhand.study.__file__).parent.rglob("*.py"):
        assert "lloyd" not in path.read_text("utf-8").lower(), path
