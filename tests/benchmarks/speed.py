"""Whole-process timings of the command line. docs/performance.md has the results.

python tests/benchmarks/speed.py [--peer "COMMAND"] [--repeat N] [SECTION]...

The peer is run as COMMAND FORMAT VERSIONS OUT_DIR, and must make the same four questions.
The sections are sheets, commands, kinds, features, classes and scale. `classes` also times the
byhand command of another release, if --other names one.
"""

import argparse
import compileall
import gc
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from importlib.resources import files
from pathlib import Path

BYHAND = [str(Path(sys.executable).with_name("byhand"))]
OWN_QUESTIONS = Path(__file__).resolve().with_name("own_questions.toml")
KINDS = ("lloyd-round", "kmeanspp-next", "kernel-distance", "true-false")
FOUR = [word for kind in KINDS for word in ("--kind", kind)]
SHEETS = [(200, "md"), (200, "html"), (200, "moodle"), (30, "pdf"), (1, "pdf"), (1, "md")]
OTHER_FORMATS = [
    "tex",
    "docx",
    "practice",
    "canvas",
    "anki",
    "responses",
    "scheme",
    "answer-sheets",
]


def tree_memory(pid):
    """Megabytes held by a process and its descendants, with shared pages counted once (Linux)."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text().split()
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        return int(rollup[rollup.index("Pss:") + 1]) / 1024 + sum(map(tree_memory, children))
    except (OSError, ValueError):
        return 0


def once(command, memory=False):
    """Seconds and peak megabytes, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        start, peak, over = time.perf_counter(), [0], threading.Event()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(list(map(str, command)), cwd=folder, **quiet)

        def watch():
            while memory and not over.wait(0.25):
                peak.append(tree_memory(process.pid))

        threading.Thread(target=watch).start()
        status = process.wait()
        seconds = time.perf_counter() - start
        over.set()
    if status:
        raise SystemExit(f"Failed: {command}")
    return seconds, max(peak)


def timed(command, repeat):
    return statistics.median(once(command)[0] for _ in range(repeat))


def sheet(versions, format):
    return [*BYHAND, "sheet", *FOUR, "--versions", versions, "--format", format, "--out", "out"]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def sheets(options):
    head("Four-question sheet", "byhand", "Peer", "Times faster")
    for versions, format in SHEETS:
        ours = timed(sheet(versions, format), options.repeat)
        compared = ["", ""]
        if options.peer:
            command = [*shlex.split(options.peer), format, versions, "out"]
            theirs = timed(command, options.repeat if versions == 1 else 1)
            compared = [f"{theirs:.2f} s", f"{theirs / ours:.1f}"]
        row(f"{versions} as {format}", f"{ours:.2f} s", *compared)


def commands(options):
    from sklearn.datasets import load_iris

    with tempfile.TemporaryDirectory() as name:
        folder, iris = Path(name), load_iris().data
        (folder / "iris.csv").write_text("\n".join(",".join(map(str, r)) for r in iris))
        write_roster(folder / "class.csv", 300)
        made = [*BYHAND, "sheet", *FOUR, "--roster", "class.csv", "--format", "md,responses"]
        subprocess.run([*made, "--out", "run"], cwd=folder, check=True, capture_output=True)
        record, responses = folder / "run/record.json", folder / "run/responses.csv"
        fill_with_answers(record, responses)
        starts = " ".join(f"({','.join(map(str, r))})" for r in iris[:3])
        runs = {
            "`python -c 'import click'`": [sys.executable, "-c", "import click"],
            "`--help`": [*BYHAND, "--help"],
            "`list`": [*BYHAND, "list"],
            "`show lloyd-run`": [*BYHAND, "show", "lloyd-run"],
            "`solve lloyd-run`, 150 rows by 4": [
                *(*BYHAND, "solve", "lloyd-run", "--data", folder / "iris.csv"),
                *("--centres", starts),
            ],
            "`reprint`, 300 papers as md": [*BYHAND, "reprint", record, "--format", "md"],
            "`mark`, 300 students": [*BYHAND, "mark", record, responses],
            "`solve principal-components`, 150 rows by 4": [
                *(*BYHAND, "solve", "principal-components", "--data", folder / "iris.csv")
            ],
            "`sheet mlt-quiz-1`": [*BYHAND, "sheet", "mlt-quiz-1"],
            "30 versions as pdf, compact": [*sheet(30, "pdf"), "--layout", "compact"],
            "`check lloyd-round`": [*BYHAND, "check", "lloyd-round"],
            **{f"200 versions as {format}": sheet(200, format) for format in OTHER_FORMATS},
        }
        head("Command", "Time")
        for label, command in runs.items():
            row(label, f"{timed(command, options.repeat):.2f} s")


def fill_with_answers(record, responses):
    """Every other student is right; the rest copy from a neighbour, which is slower to mark."""
    import csv

    from byhand.record.storage import load

    papers = load(record).papers
    with responses.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for number, cells in enumerate(rows):
        for problem in papers[number - number % 2].questions:
            cells |= {f"{problem.id}.{part.name}": part.typed for part in problem.parts}
    with responses.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def write_roster(path, students):
    path.write_text("id,name\n" + "".join(f"{1000 + n},Student {n}\n" for n in range(students)))
    return path


def classes(options):
    head("600 students", "Time", "The other release")
    with tempfile.TemporaryDirectory() as name:
        roster = write_roster(Path(name, "class.csv"), 600)
        commands = [BYHAND, *([[options.other]] if options.other else [])]
        # A seed picks the shapes, and so the work. The releases take turns, as a machine drifts.
        for format, seeds in (("md", range(1, 8)), ("pdf", range(1, 3))):
            job = ["sheet", "mlt-week-3", "--roster", roster, "--format", format, "--seed"]
            turns = [[once([*command, *job, seed])[0] for command in commands] for seed in seeds]
            medians = (statistics.median(times) for times in zip(*turns, strict=True))
            row(f"`mlt-week-3` as {format}", *(f"{median:.1f} s" for median in medians))


def _milliseconds_to_make(entry, shape, draws):
    from byhand.authoring.drawing import draw
    from byhand.authoring.finishing import finish
    from byhand.authoring.rng import Rng

    def make(seed):
        finish(entry, draw(entry, Rng(seed), shape), shape=shape)

    # The first loads the kind, and any library that it needs.
    make("first")
    start = time.process_time()
    for _ in range(draws):
        make(random.getrandbits(60))
    return 1000 * (time.process_time() - start) / draws


def kinds(options):
    """Every shape of every kind is tried briefly, and the slowest kinds' worst again at length."""
    from byhand.authoring.bank import Bank

    gc.disable()
    worst = {}
    for entry in Bank().entries.values():
        shapes = dict.fromkeys(x for own in entry.load().shapes.values() for x in own)
        times = {shape: _milliseconds_to_make(entry, shape, 3) for shape in shapes}
        worst[entry] = max(times.items(), key=lambda pair: pair[1])
        gc.collect()
    slowest = sorted(worst, key=lambda entry: -worst[entry][1])[:12]
    again = {entry: _milliseconds_to_make(entry, worst[entry][0], 30) for entry in slowest}
    gc.enable()
    head("Draw, solve and word", "Slowest shape", "CPU time, mean of 30")
    for entry in sorted(again, key=again.get, reverse=True):
        row(entry.name, worst[entry][0].described(), f"{again[entry]:.1f} ms")
    median = statistics.median(milliseconds for _, milliseconds in worst.values())
    row(f"median of {len(worst)} kinds", "", f"{median:.1f} ms")


def _cpu_of_children():
    return sum(os.times()[2:4])


def features(options):
    """Own questions, homework, the site and the end-term mock, at the usual size and ten times."""
    from byhand.browser.runtime import is_cached

    head("Work", "Time", "CPU time")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def measure(label, *arguments):
            used = _cpu_of_children()
            seconds, _ = once([*BYHAND, *arguments])
            row(label, f"{seconds:.1f} s", f"{_cpu_of_children() - used:.1f} s")

        for students in (60, 600):
            roster, run = write_roster(folder / "class.csv", students), folder / f"own-{students}"
            own = ["sheet", OWN_QUESTIONS, "--roster", roster, "--format"]
            measure(f"Own questions, `sheet` for {students}", *own, "md,responses", "--out", run)
            fill_with_answers(run / "record.json", run / "responses.csv")
            measure(f"Own questions, `mark` for {students}", "mark", run, run / "responses.csv")
            mock = ["sheet", "mlt-end-term", "--roster", roster, "--format"]
            measure(f"`mlt-end-term` as md for {students}", *mock, "md")
            if students == 60:
                measure(f"`mlt-end-term` as pdf for {students}", *mock, "pdf")
            if is_cached():
                measure(f"Own questions as homework for {students}", *own, "homework")
        for draws in (50, 500):
            check = ["check", OWN_QUESTIONS, "--draws", draws]
            measure(f"Own questions, `check` with {draws} draws", *check)
        # Without Pyodide in the cache, these would time its download.
        if is_cached():
            measure("`site` of one week", "site", "mlt-week-3", "--out", "site")
            measure("`site` of everything", "site", "--out", "site")


def scale(options):
    head("Four-question papers", "Time", "Peak memory")

    def measure(label, command):
        seconds, megabytes = once(command, memory=True)
        row(label, f"{seconds:.1f} s", f"{megabytes:,.0f} MB")

    for papers in options.papers:
        with tempfile.TemporaryDirectory() as name:
            run, roster = Path(name, "run"), write_roster(Path(name, "class.csv"), papers)
            made = [*BYHAND, "sheet", *FOUR, "--roster", roster, "--format", "md,responses"]
            measure(f"`sheet`, {papers:,} as md", [*made, "--out", run])
            measure(f"`reprint`, {papers:,} as md", [*BYHAND, "reprint", run, "--format", "md"])
            fill_with_answers(run / "record.json", run / "responses.csv")
            measure(f"`mark`, {papers:,}", [*BYHAND, "mark", run, run / "responses.csv"])


if __name__ == "__main__":
    every = (sheets, commands, kinds, features, classes, scale)
    sections = {section.__name__: section for section in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*")
    parser.add_argument("--peer")
    parser.add_argument("--other")
    parser.add_argument("--papers", type=int, nargs="+", default=[1000, 10_000, 50_000])
    parser.add_argument("--repeat", type=int, default=5)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for package in ("byhand", "byhand.question_bank"):
        compileall.compile_dir(str(files(package)), quiet=1)
    for name in options.sections or sections:
        sections[name](options)
