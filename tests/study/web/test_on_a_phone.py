"""One page holds the drill's pages of every kind. Each browser opens it, and it checks itself."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from queue import Queue
from threading import Thread
from urllib.parse import urlsplit

import pytest
from flask import request

from byhand.authoring.bank import Bank
from byhand.papers.quiz import quiz_of
from byhand.serving.server import Server
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.exams import Exams
from byhand.study.web.app import create_app
from helpers import KINDS, missing
from study.students import start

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


@contextmanager
def running(command, home):
    process = subprocess.Popen(
        command, env=os.environ | {"HOME": str(home)}, start_new_session=True
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def test_nothing_is_clipped_or_overlaps_in_chromium(served, page):
    address, reports = served
    page.goto(address, timeout=240_000)
    check(reports)


def test_nothing_is_clipped_or_overlaps_in_firefox(served, tmp_path):
    address, reports = served
    program = shutil.which("firefox-esr") or shutil.which("firefox") or missing("firefox-esr")
    # What Firefox would send to its makers goes to our own server instead, which refuses it.
    proxy = {"type": 1, "failover_direct": False, "allow_bypass": False}
    for scheme in ("http", "ssl"):
        proxy |= {scheme: "127.0.0.1", f"{scheme}_port": urlsplit(address).port}
    settings = {f"network.proxy.{name}": value for name, value in proxy.items()} | {
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.trr.mode": 5,
        "dom.max_script_run_time": 0,
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (tmp_path / "user.js").write_text("".join(lines), "utf-8")
    with running([program, "--headless", "--no-remote", "--profile", tmp_path, address], tmp_path):
        check(reports)


def test_nothing_is_clipped_or_overlaps_in_webkit(served, tmp_path):
    address, reports = served
    found = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    program = next(found, None) or missing("webkit2gtk-driver")
    with running([shutil.which("xvfb-run") or missing("xvfb"), "-a", program, address], tmp_path):
        check(reports)
