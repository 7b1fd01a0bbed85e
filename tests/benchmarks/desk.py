"""How long a step at the desk takes with 600 students. docs/performance.md has the results.

python tests/benchmarks/desk.py [CHROMIUM]

Every script of `mlt-week-3` is typed in, and then its answer in words is judged. A step over HTTP
is the form's POST and the GET of the next page. In the browser it runs from the key's submitting
the form until the next page has loaded. The exit status is 1 if a 95th percentile over HTTP is
above 50 ms.
"""

import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import sync_playwright
from speed import BYHAND, head, row, write_roster

import byhand

LIMIT_MS = 50
STUDENTS = 600
IN_BROWSER = 200


def posted(connection, address, form):
    """Milliseconds, and the address of the next page."""
    start, headers = time.perf_counter(), {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", address, urlencode(form), headers)
    (reply := connection.getresponse()).read()
    assert reply.status == 303
    connection.request("GET", after := reply.headers["Location"])
    connection.getresponse().read()
    return 1000 * (time.perf_counter() - start), after


def typed_in(connection, papers):
    """Every other student is right. The rest copy from a neighbour, which is slower to mark."""
    for number, paper in enumerate(papers):
        form = {
            f"answer {problem.id}.{part.name}": part.typed
            for problem in papers[number - number % 2].questions
            for part in problem.parts
            if not part.in_words
        }
        yield posted(connection, f"/script?id={paper.id}", form)[0]


def judged(connection, count):
    connection.request("GET", "/next")
    (reply := connection.getresponse()).read()
    address = reply.headers["Location"]
    for _ in range(count):
        milliseconds, address = posted(connection, address, {"do": "accept"})
        yield milliseconds


def judged_in_browser(address, chromium):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"{address}next")
        for _ in range(IN_BROWSER):
            # Quicker than anyone reads an answer.
            page.wait_for_timeout(200)
            with page.expect_navigation():
                page.keyboard.press("+")
            yield page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")


def main(chromium="/usr/bin/chromium"):
    with tempfile.TemporaryDirectory() as folder:
        roster = write_roster(Path(folder, "class.csv"), STUDENTS)
        run = byhand.sheet("mlt-week-3", roster=roster, formats="responses", out=f"{folder}/run")
        command = [*BYHAND, "desk", run.folder, "--no-browser", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
            try:
                address = desk.stdout.readline().strip()
                connection = HTTPConnection(urlsplit(address).netloc)
                steps = {
                    "Saving a whole script, over HTTP": [*typed_in(connection, run.record.papers)],
                    "Judging an answer, over HTTP": [*judged(connection, STUDENTS - IN_BROWSER)],
                    "Judging an answer, in Chromium": [*judged_in_browser(address, chromium)],
                }
            finally:
                desk.kill()
    head("Step", "Median", "95th percentile")
    slowest = {name: quantiles(times, n=20)[-1] for name, times in steps.items()}
    for name, times in steps.items():
        row(name, f"{median(times):.0f} ms", f"{slowest[name]:.0f} ms")
    return int(any(slowest[name] > LIMIT_MS for name in steps if "HTTP" in name))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
