import json
import re
import subprocess
import sys
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from byhand.errors import InputError
from byhand.papers.questions import own_problem
from byhand.papers.quiz import quiz_of
from byhand.record.problem import LEVELS
from byhand.serving.server import Server
from byhand.study.exams import Exams
from byhand.study.web.app import create_app
from byhand.study.web.fields import as_fields
from byhand.study.web.handling import box_name
from helpers import KINDS, drawn
from study.students import start


def status_of(address, method, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    status = connection.getresponse().status
    connection.close()
    return status


def filled_in(page, task, part):
    """The form as a browser would send it, from controls that are really in the page."""
    form = {"part": part.name}
    for index, text in enumerate(task.asked(part).entries()):
        name = box_name(task, part, index)
        kind = re.search(rf'<(?:input type="(\w+)"|textarea) name="{name}"', page)[1]
        if kind in ("radio", "checkbox") and text:
            assert f'name="{name}" value="{text}"' in unescape(page)
        form[name] = text
    return form


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_answered(client, drill, kind):
    task = start(drill, kind, steps=True, level="easy")
    url = f"/drill/{task.id}"
    for part in task.parts:
        client.post(url, data=filled_in(client.get(url).text, task, part))
        if part.type == "text":
            assert "Model answer." in client.get(url).text
            client.post(url, data={"part": part.name, "action": "had-it"})
    page = client.post(url, data={"action": "solution"}, follow_redirects=True).text
    assert "Solved at the first try." in page
    assert "\\frac" not in page


@pytest.mark.parametrize("kind", KINDS)
def test_a_kinds_example_reads_back_as_the_same_problem(drill, kind):
    problem = drawn(kind, LEVELS[KINDS.index(kind) % 3])
    assert own_problem(drill.bank.entry(kind), as_fields(problem)).answers == problem.answers


def test_a_solved_problem_lists_what_its_letters_stand_for(client):
    page = client.get("/solve/valid-kernel/working", query_string={"functions": "x y; x + y"}).text
    assert "<strong>B.</strong>" in page.partition("Worked solution")[0]


def hide_answers(drill):
    """Put a telltale into everything that the student has not asked for."""
    for id, text in drill.database.rows("SELECT id, problem FROM tasks"):
        problem = json.loads(text)
        problem |= dict.fromkeys(["hint", "solution", "check", "watch_out"], "SECRET")
        for step in problem["steps"]:
            step["text"] = "SECRET"
            step["interims"] = [
                [label, json.loads(re.sub('"[^"]+"', '"987654"', json.dumps(value))), *rest]
                for label, value, *rest in step.get("interims", ())
            ]
        for part in (*problem["parts"], *problem["other_parts"]):
            part |= {"shown": "SECRET", "typed": "SECRET", "rounded": "SECRET", "hint": "SECRET"}
            part["key_points"] = ["SECRET"]
            if part["type"] in ("number", "numbers", "point", "points"):
                value = json.dumps(problem["answers"][part["name"]])
                problem["answers"][part["name"]] = json.loads(re.sub('"[^"]+"', '"987654"', value))
        for mistake in problem["mistakes"]:
            mistake["sentence"] = "SECRET"
        drill.database.write("UPDATE tasks SET problem=? WHERE id=?", json.dumps(problem), id)


def test_no_answer_is_in_a_page_before_it_is_asked_for(client, drill):
    kinds = "kernel-distance", "lloyd-round", "true-false", "recall"
    tasks = [start(drill, kind, steps=steps) for kind in kinds for steps in (False, True)]
    exam = Exams(drill).start(quiz_of(kinds), 1)
    hide_answers(drill)
    first = tasks[0]
    client.post(
        "/drill/1", data={"part": first.current.name, box_name(first, first.current, 0): "-1"}
    )
    for url in (*(f"/drill/{task.id}" for task in tasks), f"/exams/{exam}", "/", "/progress"):
        page = client.get(url)
        assert page.status_code == 200 and not re.search("SECRET|987654|/player\\?", page.text), url
    assert (
        "SECRET"
        in client.post(
            "/drill/1", data={"action": "hint", "part": first.current.name}, follow_redirects=True
        ).text
    )


def test_other_sites_are_refused(address, drill):
    own, port = address.rstrip("/"), urlsplit(address).port
    for headers in (
        {"Host": "other.example"},
        {
            "Host": f"localhost.other.example:{port}",
            "Origin": f"http://localhost.other.example:{port}",
        },
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "image"},
    ):
        assert status_of(address, "GET", "/progress", **headers) == 403
        assert status_of(address, "POST", "/drill", **headers) == 403
    assert drill.latest() is None
    assert status_of(address, "GET", "/", Host=f"localhost:{port}") == 200
    assert status_of(address, "POST", "/drill", Origin=own) == 303


@pytest.mark.parametrize(
    ("url", "form", "status", "says"),
    [
        ("/drill/7", None, 400, "no problem 7"),
        (f"/drill/{10**30}", None, 404, "Not Found"),
        ("/exams/7", None, 400, "no mock exam 7"),
        ("/drill", {"name": "seedng"}, 400, "Did you mean 'seeding'"),
        ("/drill", {"level": "extreme"}, 400, "Unknown level"),
        ("/exams", {"quiz": "mlt-week-3", "minutes": "-5"}, 400, "from 1 to 600"),
        ("/solve/lloyd-round/working?points=1,2", None, 400, "'centres' is missing"),
        (f"/solve?points={'1,' * 300_000}", None, 413, "Too Large"),
        (
            "/pages/clustering/player?points=(1,2,3)&centres=(0,0,0)",
            None,
            400,
            "one or two coordinates",
        ),
        (f"/pages/clustering/player?points={'1,' * 300}1&centres=0", None, 400, "the limit is 300"),
        ("/sheet?versions=11&seed=1", None, 400, "from 1 to 10"),
    ],
    ids=range(11),
)
def test_bad_input_gets_a_page_that_explains(client, url, form, status, says):
    reply = client.post(url, data=form) if form else client.get(url)
    assert reply.status_code == status and says in unescape(reply.text)


def test_typed_text_stays_text(client, drill):
    markup = '"><b id=typed>$x'
    for kind in ("kernel-distance", "recall"):
        task = start(drill, kind)
        form = {"part": task.current.name, box_name(task, task.current, 0): markup}
        page = client.post(f"/drill/{task.id}", data=form, follow_redirects=True).text
        assert "<b id=typed" not in page and markup in unescape(page)
    assert (
        "<b id=typed"
        not in client.get("/solve/lloyd-run/working", query_string={"points": markup}).text
    )


def test_a_port_that_is_taken_is_reported(address, drill):
    with pytest.raises(InputError, match=r"Cannot use port \d+.*--port"):
        Server(create_app(drill), urlsplit(address).port)


def test_serve_prints_an_address_that_answers(tmp_path, monkeypatch):
    monkeypatch.setenv("BYHAND_DATA", str(tmp_path))
    command = [sys.executable, "-m", "byhand", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert status_of(address, "GET", "/") == 200
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("kind", "fields", "fault"),
    [
        ("lloyd-round", {"points": "1, 2"}, "centres"),
        ("lloyd-round", {"points": "(1, 2), (3, 4)", "centres": "(1, 2, 3), (0, 0, 0)"}, "centres"),
        ("lloyd-round", {"points": "1, 2, x(", "centres": "1, 2"}, "points"),
        ("m-step", {"points": "1, 2", "responsibilities": "0.5 0.9; 0.2 0.3"}, "responsibilities"),
        ("principal-components", {"covariance": "1 2; 3 4"}, "covariance"),
    ],
)
def test_an_error_in_homework_stands_at_its_field(client, kind, fields, fault):
    page = client.get(f"/solve/{kind}/working", query_string=fields).text
    assert re.findall(r'id="(\w+)"[^>]*aria-invalid', page) == [fault]
    assert page.count('role="alert"') == 1
