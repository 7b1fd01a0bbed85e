"""How long a student waits for the next problem, for a mark and for a step.

    python tests/benchmarks/study.py [PROBLEMS]

A simulated student works through the whole bank at each level, with a new progress file and then
with one of 10,000 attempts. Wall times include saving to disk. Through HTTP they cover the form's
POST and the GET of the page that follows. The exit status is 1 if a 95th percentile is over 50 ms.
"""

import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from threading import Thread
from urllib.parse import urlencode, urlsplit

from byhand.authoring.bank import Bank
from byhand.record.problem import LEVELS
from byhand.serving.server import Server
from byhand.study.database import Database
from byhand.study.dealing import warm_up
from byhand.study.drill import Drill
from byhand.study.plans import plan_for
from byhand.study.web.app import create_app
from byhand.study.web.handling import box_name

LIMIT_MS = 50
STORED = 10_000


class Core:
    def __init__(self, drill):
        self.drill = drill

    def next(self, task):
        self.drill.next(task)

    def answer(self, task, part, boxes):
        self.drill.answer(task.id, part.name, task.asked(part).typed_in(boxes))

    def step(self, task, part):
        self.drill.next_step(task.id, part.name)

    def close(self):
        pass


class Http:
    def __init__(self, drill):
        self.server = Server(create_app(drill), port=0)
        Thread(target=self.server.run, daemon=True).start()
        self.connection = HTTPConnection(urlsplit(self.server.address).netloc)

    def send(self, task, form):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.connection.request("POST", f"/drill/{task.id}", urlencode(form), headers)
        reply = self.connection.getresponse()
        if reply.read() and reply.status == 303:
            self.connection.request("GET", reply.headers["Location"].partition("#")[0])
            (reply := self.connection.getresponse()).read()
        assert reply.status == 200

    def next(self, task):
        self.send(task, {"action": "next"})

    def answer(self, task, part, boxes):
        form = {box_name(task, part, index): text for index, text in enumerate(boxes)}
        self.send(task, form | {"part": part.name})

    def step(self, task, part):
        self.send(task, {"action": "step", "part": part.name})

    def close(self):
        self.connection.close()
        self.server.stop()


def answers(asked, rng):
    """One time in five a declared mistake, and then the right answer."""
    if asked.slips and rng.random() < 0.2:
        yield asked.entries(rng.choice(asked.slips)[1])
    yield asked.entries()


def study(drill, front, problems, seed):
    times, rng = defaultdict(list), random.Random(seed)

    def timed(name, action, *arguments):
        began = time.perf_counter()
        action(*arguments)
        times[name].append(1000 * (time.perf_counter() - began))

    for level in LEVELS:
        task = drill.start(plan_for(drill.bank, list(drill.bank.topics()), level=level, seed=seed))
        for _ in range(problems // len(LEVELS)):
            for part in task.parts:
                if part.in_words:
                    drill.answer(task.id, part.name, "")
                    drill.judge(task.id, part.name, right=True)
                    continue
                if rng.random() < 0.2:
                    timed("next step", front.step, task, part)
                for boxes in answers(task.asked(part), rng):
                    timed("marking", front.answer, task, part, boxes)
            timed("next problem", front.next, task)
            task = drill.latest()
    return times


def grow(database):
    """Copy the history, problems and all, until it holds `STORED` attempts."""
    [(last,)] = database.rows("SELECT MAX(id) FROM tasks")
    with database.transaction():
        while database.rows("SELECT COUNT(*) FROM attempts")[0][0] < STORED:
            [(shift,)] = database.rows("SELECT MAX(id) FROM tasks")
            database.write(
                "INSERT INTO tasks SELECT id + ?, sitting, exam, kind, state, problem "
                "FROM tasks WHERE id <= ?",
                shift,
                last,
            )
            database.write(
                "INSERT INTO attempts SELECT NULL, task + ?, kind, at, part, typed, verdict, "
                "mistake, note FROM attempts WHERE task <= ?",
                shift,
                last,
            )


def main(problems=240):
    worst = 0
    # Both fronts do this while the student reads the first page.
    warm_up(Bank().entries.values())
    print("| Through | Stored at the start | Action | Times | Median (ms) | p95 (ms) | Most (ms) |")
    print("|---|---|---|---|---|---|---|")
    for front_type in (Http, Core):
        with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
            drill = Drill(database, Bank())
            for seed in (1, 2):
                [(stored,)] = database.rows("SELECT COUNT(*) FROM attempts")
                with closing(front_type(drill)) as front:
                    times = study(drill, front, problems, seed)
                for name, taken in sorted(times.items()):
                    p95 = quantiles(taken, n=20)[-1]
                    worst = max(worst, p95)
                    print(
                        f"| {front_type.__name__} | {stored:,} | {name} | {len(taken)} "
                        f"| {median(taken):.1f} | {p95:.1f} | {max(taken):.0f} |"
                    )
                grow(database)
    return worst > LIMIT_MS


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
