"""How long a thousand hand-ins take. docs/performance.md has the results.

python tests/benchmarks/homework.py [QUIZ]

Each student has their own paper. Two in three are right; the rest hand in a neighbour's answers,
which are slower to mark. The exit status is 1 if marking takes over ten seconds.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from speed import BYHAND, FOUR, head, row, write_roster

from byhand.record.storage import load

sys.path.insert(0, str(Path(__file__).parents[1]))
from results.homework import handing_in

LIMIT_SECONDS = 10
STUDENTS = 1_000


def timed(what, folder, *arguments):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.perf_counter(), cpu()
    subprocess.run([*BYHAND, *arguments], cwd=folder, check=True, capture_output=True)
    row(what, f"{(seconds := time.perf_counter() - start):.1f} s", f"{cpu() - used:.1f} s")
    return seconds


def write_downloads(folder):
    record, texts = load(folder / "run"), []
    for number, paper in enumerate(record.papers):
        source = record.papers[number - 1] if number % 3 == 2 else paper
        texts.append(handing_in.hand_in(paper.id, record, answers=handing_in.right_boxes(source)))
    sent = list(enumerate(zip(record.papers, texts, strict=True), 1))
    handing_in.zipped(
        folder / "moodle.zip", {handing_in.moodle(x.name, n): t for n, (x, t) in sent}
    )
    participants = [handing_in.participant(n, x.name, f"{x.id}@example.edu") for n, (x, _) in sent]
    handing_in.as_table(folder / "Grades.csv", [handing_in.WORKSHEET_HEADER, *participants])
    rows = [["2027-01-08 12:00", paper.id, text] for _, (paper, text) in sent]
    handing_in.as_table(folder / "form.csv", [["Timestamp", "Student ID", "Hand-in"], *rows])


def main(quiz):
    head(f"{STUDENTS:,} students", "Time", "CPU time")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        roster = write_roster(folder / "class.csv", STUDENTS)
        options = ["--roster", roster, "--seed", "1", "--format", "homework", "--out", "run"]
        timed("Writing the papers", folder, "sheet", *quiz, *options)
        write_downloads(folder)
        from_moodle = ["moodle.zip", "--worksheet", "Grades.csv"]
        times = [
            timed("Marking Moodle's zip, with feedback.zip", folder, "mark", "run", *from_moodle),
            timed("Marking a form's table", folder, "mark", "run", "form.csv"),
        ]
    return max(times) > LIMIT_SECONDS


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or FOUR))
