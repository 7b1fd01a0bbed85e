"""How long a student waits on the static site, in Chromium at phone width.

    python tests/benchmarks/static_site.py [PROBLEMS]

A site of everything is served with no compression. The first visit has 10 Mbit/s, 40 ms for each
request, and the page's CPU slowed four times; Chromium cannot slow a worker's. Then a student
answers PROBLEMS problems (default 60) from all subjects, unthrottled. Times run from the click to
the next painted frame, and include storing. The exit status is 1 if a goal is missed.
"""

import os
import shutil
import sys
import tempfile
import threading
import time
from itertools import chain
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

# In place of this folder, whose study.py would hide the tests of that name.
sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.remove(str(Path(__file__).parent))

from byhand.authoring.bank import Bank
from static_host import Handler, hosting
from study.site.visiting import PHONE, build, fill_in, opening, press, wait_for_python

BYTES_A_SECOND = 10**7 / 8
LATENCY = 0.04
TIMED_CLICK = """async (selector) => {
    const start = performance.now();
    const shown = new Promise((done) => addEventListener("byhand:page", done, { once: true }));
    document.querySelector(selector).click();
    await shown;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


class SlowLine(Handler):
    line = threading.Lock()
    sent = 0

    def copyfile(self, source, output):
        time.sleep(LATENCY)
        while piece := source.read(16_384):
            with self.line:
                time.sleep(len(piece) / BYTES_A_SECOND)
                SlowLine.sent += len(piece)
            output.write(piece)


def first_visit(page, host):
    host.RequestHandlerClass = SlowLine
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(host.address, wait_until="commit")
    page.get_by_role("button", name="Start drill").wait_for()
    yield "First page usable, s", page.evaluate("performance.now()") / 1000, 1.5
    press(page, "Start drill")
    yield "First problem shown, s", page.evaluate("performance.now()") / 1000, 3
    # A root needs sympy, so this is the most that a first mark can fetch, short of numpy.
    fill_in(page.locator(".current"), "sqrt(2)")
    opening(page, page.locator("button[value=check]"))
    fetched = SlowLine.sent
    yield "An answer given at once is marked, s", page.evaluate("performance.now()") / 1000, None
    yield "Fetched by then, MB", fetched / 1e6, 10
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    host.RequestHandlerClass = Handler


def drilling(page, host, count):
    page.wait_for_selector("html[data-idle]", state="attached")
    names = "&".join(f"name=all-{subject}" for subject in Bank().subjects)
    page.goto(f"{host.address}#/drill?{names}&seed=1&level=medium")
    page.wait_for_url("**/drill/2")
    times = {"Marking": [], "Next problem": []}
    for _ in range(count):
        fill_in(page.locator(".current"), "3/7")
        times["Marking"].append(page.evaluate(TIMED_CLICK, "[value=check]"))
        # A problem that is missed comes back, so each mark is followed by two new problems.
        times["Next problem"] += [page.evaluate(TIMED_CLICK, "[value=next]") for _ in range(2)]
    for (name, taken), goal in zip(times.items(), (100, 500), strict=True):
        yield f"{name}, median, ms", median(taken), None
        yield f"{name}, 95th percentile, ms", quantiles(taken, n=20)[-1], goal
    page.reload()
    page.wait_for_selector(".question")
    yield "Next visit: the last problem shown, s", page.evaluate("performance.now()") / 1000, None
    wait_for_python(page)
    yield "Next visit: Python ready, s", page.evaluate("performance.now()") / 1000, None


def main(count=60):
    is_missed = False
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(viewport=PHONE).new_page()
        page.set_default_timeout(300_000)
        with hosting(build(Path(folder))) as host:
            for name, value, goal in chain(first_visit(page, host), drilling(page, host, count)):
                print(f"{name:42}{value:8.2f}" + (f"   goal {goal}" if goal else ""), flush=True)
                is_missed |= bool(goal and value > goal)
    print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return is_missed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
