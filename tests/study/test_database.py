import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.study.database import FILE, VERSION, Database, data_folder
from byhand.study.drill import Drill
from byhand.study.exams import Exams
from byhand.study.own_stage import own_stage
from byhand.study.plans import for_review, plan_for
from byhand.study.progress import progress
from byhand.study.web.app import create_app
from study.students import solve

# Gives wrong answers, and prints a line for each that was marked.
STUDENT = """
import sys
from pathlib import Path
from byhand.authoring.bank import Bank
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.plans import plan_for

print("ready", flush=True)
input()
drill = Drill(Database(Path(sys.argv[1])), Bank())
task = drill.start(plan_for(drill.bank, ["kernel-distance"]))
for number in range(int(sys.argv[2])):
    print(drill.answer(task.id, "squared_distance", str(-1 - number)).verdict, flush=True)
"""


def students(folder, count, answers):
    """They all open the file at the same moment."""
    command = [sys.executable, "-c", STUDENT, folder, str(answers)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, **pipes) for _ in range(count)]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * count
    for process in processes:
        print(file=process.stdin, flush=True)
    return processes


def stored_answers(folder):
    with closing(Database(folder)) as database:
        assert database.rows("PRAGMA integrity_check") == [("ok",)]
        return database.rows("SELECT COUNT(*) FROM attempts")[0][0]


def test_a_killed_process_loses_no_marked_answer(tmp_path):
    [process] = students(tmp_path, 1, 100_000)
    marked = [process.stdout.readline() for _ in range(15)]
    process.kill()
    marked += process.stdout.readlines()
    process.communicate()
    assert stored_answers(tmp_path) - marked.count("wrong\n") in (0, 1)


def test_two_processes_at_once_lose_nothing(tmp_path):
    for process in students(tmp_path, 2, 30):
        assert process.communicate()[0] == "wrong\n" * 30
    assert stored_answers(tmp_path) == 60


def test_a_failed_change_leaves_nothing_behind(drill):
    with pytest.raises(KeyboardInterrupt), drill.database.transaction():
        drill.database.write("INSERT INTO sittings VALUES (NULL, '{}')")
        raise KeyboardInterrupt
    assert drill.database.rows("SELECT * FROM sittings") == []


@contextmanager
def opened(name, folder, clock):
    """Each of these files was written by the release of its schema: never regenerate one."""
    with closing(sqlite3.connect(folder / FILE)) as connection:
        connection.executescript(Path(__file__).with_name(name).read_text("utf-8"))
    Database(folder).close()
    with closing(Database(folder)) as database:
        yield Drill(database, Bank(), clock)


@pytest.mark.parametrize("name", ["version_1_course.sql", "version_2.sql"])
def test_a_course_and_its_exams_open_whole(name, tmp_path, clock):
    with opened(name, tmp_path, clock) as drill:
        ours = {"objective": "WCSS", "centre": "centroid", "ties": "lowest"}
        task = drill.task(1)
        assert task.current.name == "centres" and task.current.name in task.state.hints
        [step] = task.opened_steps(task.route.stops[0].part)
        assert task.problem.solution.startswith(step.text) and step.text != task.problem.solution
        assert task.next_step is None
        fresh = drill.another(solve(drill, task))
        assert "centroid" in fresh.problem.question and fresh.problem.given["ties"] == "lowest"
        running, done = Exams(drill).latest(5)
        assert (done.score, done.marks) == (7.5, 8)
        client = create_app(drill).test_client()
        assert 'value="2x-3y=-8"' in client.get(f"/exams/{running.id}").text
        for path in ("", "progress", "drill/1", "drill/3", f"exams/{done.id}"):
            assert client.get(f"/{path}").status_code == 200
        assert Exams(drill).hand_in(running.id).score == 2
        clock.now += 3600
        plan = for_review(plan_for(drill.bank), drill.bank, drill.due())
        assert {t.kind for t in plan.targets if t.style.conventions == ours} == {
            "lloyd-run",
            "true-false",
        }


def test_a_released_file_opens_on_the_course_that_was_drilled(tmp_path, clock):
    with opened("version_2.sql", tmp_path, clock) as drill:
        assert own_stage(drill.database, drill.bank).name == "monash"


def test_a_version_1_file_opens_whole(tmp_path, clock):
    with opened("version_1.sql", tmp_path, clock) as drill:
        task = drill.latest()
        assert (task.current.name, task.attempts[-1].mistake) == ("objective", "before-update")
        assert drill.next(solve(drill, task)).problem.kind == "lloyd-round"
        [exam] = Exams(drill).latest(5)
        assert Exams(drill).hand_in(exam.id).score == 4
        assert progress(drill.database, drill.bank, clock.now).answers == 6


def test_a_later_version_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(InputError, match="Upgrade byhand"):
        Database(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_a_damaged_file_is_named_with_a_remedy(tmp_path):
    (tmp_path / FILE).write_text("not a database" * 100, encoding="utf-8")
    with pytest.raises(InputError, match=r"study\.sqlite3.*BYHAND_DATA"):
        Database(tmp_path)


def test_a_setting_moves_the_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("BYHAND_DATA", raising=False)
    assert data_folder().name == "byhand"
    monkeypatch.setenv("BYHAND_DATA", str(tmp_path))
    assert data_folder() == tmp_path
