"""Saving and loading progress, and the links that lead into the pages."""

import re
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest
from msgspec import structs

from byhand.papers.quiz import quiz_of
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.exams import Exams
from byhand.study.sharing import shared_problem, shared_text
from helpers import KINDS
from study.students import solve, start


@pytest.fixture
def phone(tmp_path, drill, clock):
    """The same student's drill on another device."""
    with closing(Database(tmp_path / "phone")) as database:
        yield Drill(database, drill.bank, clock)


def load(client, data):
    form = {"file": (BytesIO(data), "saved.sqlite3")}
    return client.post("/progress/load", data=form, follow_redirects=True)


def replace(client, asking):
    choice = re.search(r'name="choice" value="(\w+)"', asking.text)[1]
    return client.post("/progress/replace", data={"choice": choice}, follow_redirects=True)


def kinds_met(drill):
    return [kind for (kind,) in drill.database.rows("SELECT kind FROM memories ORDER BY kind")]


def test_a_file_that_holds_all_that_is_here_is_loaded_unasked(client, drill, phone):
    solve(drill, start(drill, "lloyd-round"))
    saved = client.get("/progress/save")
    assert re.search(r"attachment.*\.sqlite3", saved.headers["Content-Disposition"])
    phone.database.replace_with(drill.database)
    solve(phone, start(phone, "kernel-distance"))
    assert "Loaded." in load(client, phone.database.as_bytes()).text
    assert kinds_met(drill) == ["kernel-distance", "lloyd-round"]
    assert "Replace your progress?" in load(client, saved.data).text


def answered(drill):
    solve(drill, start(drill, "lloyd-round"))


def gave_up(drill):
    drill.solution(start(drill, "lloyd-round").id)


def typed_in_an_exam(drill):
    exams = Exams(drill)
    exam = exams.exam(exams.start(quiz_of(["kernel-distance"]), 1))
    exams.save(exam.id, {exam.tasks[0].id: {exam.tasks[0].parts[0].name: ["7"]}})


@pytest.mark.parametrize("work", [answered, gave_up, typed_in_an_exam])
def test_work_that_the_file_lacks_is_replaced_only_on_a_yes(client, drill, phone, clock, work):
    work(drill)
    # The file is the later of the two, and still lacks that work.
    clock.now += 60
    solve(phone, start(phone, "kmeanspp-next"))
    before = drill.database.as_bytes()
    asking = load(client, phone.database.as_bytes())
    assert "Replace your progress?" in asking.text
    assert drill.database.as_bytes() == before
    assert "Loaded." in replace(client, asking).text
    assert kinds_met(drill) == ["kmeanspp-next"]


def test_a_yes_does_not_cover_work_that_was_done_since_the_question(client, drill, phone):
    answered(drill)
    asking = load(client, phone.database.as_bytes())
    solve(drill, start(drill, "kernel-distance"))
    assert "Replace your progress?" in replace(client, asking).text
    assert len(kinds_met(drill)) == 2


@pytest.mark.parametrize("sample", sorted(Path(__file__).parents[1].glob("version_*.sql")))
def test_a_file_of_any_release_loads(client, drill, sample):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(sample.read_text("utf-8"))
        [(count,)] = old.execute("SELECT COUNT(*) FROM attempts")
        assert "Loaded." in load(client, old.serialize()).text
    assert drill.database.rows("SELECT COUNT(*) FROM attempts") == [(count,)]


def changed(data, statement):
    with closing(sqlite3.connect(":memory:")) as file:
        # Without its mark of a write-ahead log, a file can be opened in memory.
        file.deserialize(data[:18] + b"\1\1" + data[20:])
        file.executescript(statement)
        return file.serialize()


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "not a progress file"),
        (lambda data: b"%PDF-1.7" + data, "not a progress file"),
        (lambda data: changed(data, "PRAGMA user_version = 0"), "not a progress file"),
        (lambda data: changed(data, "PRAGMA user_version = 99"), "newer byhand"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: changed(data, "DROP TABLE memories"), "damaged"),
        (lambda data: changed(data, "UPDATE tasks SET problem = '{}'"), "damaged"),
    ],
)
def test_any_other_file_is_refused_and_changes_nothing(client, drill, spoil, words):
    answered(drill)
    before = drill.database.as_bytes()
    reply = load(client, spoil(before))
    assert reply.status_code == 400 and words in reply.text
    assert drill.database.as_bytes() == before


def test_a_page_from_before_a_load_cannot_answer_the_problem_that_took_its_number(
    client, drill, phone
):
    old, new = start(drill, "lloyd-round", seed=1), start(phone, "lloyd-round", seed=2)
    load(client, phone.database.as_bytes())
    form = {"problem": old.problem.fingerprint, "part": old.current.name, "action": "answer"}
    assert old.id == new.id and client.post(f"/drill/{old.id}", data=form).status_code == 400
    assert not drill.task(new.id).state.shown


def test_a_link_starts_a_drill_but_not_an_exams_clock(client, drill):
    reply = client.get("/drill?name=kernel-distance&level=hard", follow_redirects=True)
    assert (drill.latest().problem.kind, drill.latest().problem.level) == (
        "kernel-distance",
        "hard",
    )
    assert "Share this problem" in reply.text
    page = client.get("/exams/new?quiz=mlt-week-3&seed=7&minutes=20").text
    assert 'name="seed" value="7"' in page and "in 20 minutes" in page
    assert Exams(drill).latest(1) == []


@pytest.mark.parametrize("name", [*KINDS, "mlt-week-3", "monash"])
def test_a_shared_link_gives_the_very_problem(drill, name):
    task = start(drill, name, level="hard")
    target, problem = shared_problem(shared_text(task), drill.bank)
    assert problem == task.problem
    assert target == structs.replace(task.state.target, weight=1)


def test_a_shared_link_is_opened_fresh_and_one_cut_short_says_so(client, drill, phone):
    theirs = solve(phone, start(phone, "lloyd-run"))
    link = f"/problem/{shared_text(theirs)}"
    assert "Shared with you" in client.get(link, follow_redirects=True).text
    assert drill.latest().problem == theirs.problem and not drill.latest().attempts
    for cut in (1 + len("/problem/"), 40, -20):
        assert "cut short" in client.get(link[:cut]).text
