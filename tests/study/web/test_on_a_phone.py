"""One page holds the drill's pages of every kind. Each browser opens it, and it checks itself."""

import json
import re
from contextlib import closing
from pathlib import Path
from queue import Queue
from threading import Thread

import pytest
from flask import request

from byhand.authoring.bank import Bank
from byhand.papers.quiz import quiz_of
from byhand.serving.server import Server
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.exams import Exams
from byhand.study.web.app import create_app
from helpers import KINDS
from other_browsers import in_firefox, in_webkit
from study.students import start

pytestmark = pytest.mark.sweep

WIDTH = 375
MAIN = re.compile(r"<main id=\"main\"(.*)</main>", re.DOTALL)
# A frame, since no desktop window can be made as narrow as a phone.
FRAME = (
    f'<iframe src="/every" scrolling="no" width="{WIDTH}" height="700" style="border:0"></iframe>'
)


def every_kind(drill):
    client, mains = create_app(drill).test_client(), []
    for kind in KINDS:
        for level in ("medium", "hard"):
            task = start(drill, kind, level=level)
            drill.solution(task.id)
            page = client.get(f"/drill/{task.id}").text
            mains.append(f'<main id="{kind} {level}"{MAIN.search(page)[1]}</main>')
    numeric = [kind for kind in KINDS if kind not in ("select-all", "pick-one")]
    for half in (numeric[::2], numeric[1::2], ["select-all", "pick-one"]):
        exam = client.get(f"/exams/{Exams(drill).start(quiz_of(half, level='hard'), 1)}").text
        mains.append(f'<main id="paper"{MAIN.search(exam)[1]}</main>'.replace('id="exam" a', "a"))
    checker = '<script type="module" src="/layout.js"></script>'
    return MAIN.sub(lambda _: "".join(mains) + checker, page)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The address, and the queue that reports arrive on."""
    reports = Queue()
    with closing(Database(tmp_path_factory.mktemp("data"))) as database:
        drill = Drill(database, Bank())
        app, page = create_app(drill), every_kind(drill)
        script = Path(__file__).with_name("layout.js").read_text("utf-8")
        app.add_url_rule("/frame", "frame", lambda: FRAME)
        app.add_url_rule("/every", "every", lambda: page)
        app.add_url_rule("/layout.js", "js", lambda: (script, {"Content-Type": "text/javascript"}))
        app.post("/report")(lambda: reports.put(json.loads(request.data)) or "")
        # This copy of the site lets its pages be framed.
        app.after_request_funcs.clear()
        server = Server(app, 0)
        Thread(target=server.run, daemon=True).start()
        yield f"{server.address}frame", reports
        server.stop()


def check(reports):
    report = reports.get(timeout=240)
    assert report["faults"] == []
    assert report["widths"] == [WIDTH, WIDTH]
    assert report["formulas"] > 20 * len(KINDS) and report["stacked"]
    # Scrolling is the last resort.
    assert report["scrolling"] < len(KINDS) / 2


def test_nothing_is_clipped_or_overlaps_in_chromium(served, page):
    address, reports = served
    page.goto(address, timeout=240_000)
    check(reports)


@pytest.mark.parametrize("opened_in", [in_firefox, in_webkit])
def test_nothing_is_clipped_or_overlaps_in_other_browsers(served, tmp_path, opened_in):
    address, reports = served
    with opened_in(address, tmp_path):
        check(reports)
