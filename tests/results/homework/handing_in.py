"""A small class's homework, and its hand-ins as Moodle, Canvas and forms pass them on."""

import csv
import json
import zlib
from base64 import b64encode
from zipfile import ZipFile, ZipInfo

from msgspec import structs

import byhand
from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.formats.homework.links import paper_tag
from byhand.papers.dealing import set_papers
from byhand.papers.quiz import quiz_of
from byhand.papers.students import Student
from byhand.record.run import Homework
from byhand.record.storage import save

NAMES = {"007": "Ann Lee", "7": "Bo Ñandú", "s3": "Cy O'Neil", "s4": "Di Wu"}
KINDS = ["lloyd-round", "kmeanspp-next"]


def homework_for(names=NAMES, kinds=KINDS, versions=None):
    students = [Student(*pair) for pair in names.items()] if names else None
    record = set_papers(quiz_of(kinds), Bank(), 1, versions, students=students)
    emails = {id: f"u{number}@example.edu" for number, id in enumerate(names or ())}
    return structs.replace(record, homework=Homework("a secret", emails=emails))


RECORD = homework_for()
FULL = RECORD.papers[0].marks


def right_boxes(paper):
    return {
        f"{problem.id}.{part.name}": Asked(problem, part).entries()
        for problem in paper.questions
        for part in problem.parts
    }


def hand_in(owner, record=RECORD, first_only=False, **changes):
    """Return the text of a student's hand-in, which is all right unless it is changed."""
    paper = next(paper for paper in record.papers if paper.id == owner)
    answers = dict(list(right_boxes(paper).items())[: 1 if first_only else None])
    fields = {"run": record.code, "paper": paper_tag(record.homework, owner), "id": owner}
    data = json.dumps(fields | {"answers": answers} | changes).encode()
    return f"byhand-hand-in-1-\n{b64encode(data).decode().rstrip('=')}\n-{zlib.crc32(data):08x}-end"


def first_marks(record=RECORD):
    return record.papers[0].questions[0].parts[0].marks


def moodle(name, number, file="answers.html"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def zipped(path, files, minutes=None):
    """With `minutes`, the zip is as Moodle writes it, and has each file's minute of upload."""
    with ZipFile(path, "w") as archive:
        for place, (name, text) in enumerate(files.items()):
            entry = ZipInfo(name, (2027, 1, 8, 12, minutes[place] if minutes else place % 60, 0))
            if minutes:
                entry.create_system, entry.create_version = 6, 3
            archive.writestr(entry, text)
    if minutes:
        # Python raises the version that it names as the maker's.
        data = path.read_bytes()
        path.write_bytes(data.replace(b"PK\x01\x02\x14\x06", b"PK\x01\x02\x03\x06"))
    return path


def as_table(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


WORKSHEET_HEADER = [
    *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"),
    *("Grade can be changed", "Last modified (submission)", "Online text"),
    *("Last modified (grade)", "Feedback comments"),
]


def participant(number, name, email, status="Submitted for grading", time="-"):
    who = [f"Participant {number}", name, email]
    return [*who, status, "", "100.00", "Yes", time, "=1+1", "-", "Keep this"]


class Marked:
    """What `mark` makes of some submissions."""

    def __init__(self, folder, submissions, record=RECORD, **options):
        save(record, folder / "record.json")
        self.notes = []
        self.results, self.to_settle, self.folder = byhand.mark_class(
            folder,
            submissions,
            out=folder / "marks",
            force=True,
            notify=self.notes.append,
            **options,
        )
        self.totals = {
            r.script.paper.id: r.so_far if r.status == "marked" else r.status
            for r in self.results
            if r.status != "missing"
        }
        self.problems = " ".join(x.problem for x in self.to_settle if x.piece)

    @property
    def feedback(self):
        with ZipFile(self.folder / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}
