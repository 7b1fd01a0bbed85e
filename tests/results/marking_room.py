"""A class that sits a two-page test, a scanner that is told what it sees, and markers' tabs."""

import re
import shutil
from base64 import b64decode
from html.parser import HTMLParser
from itertools import count
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode

from msgspec import structs
from PIL import Image
from werkzeug.datastructures import MultiDict

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.formats.responses.columns import Column
from byhand.record.answer_sheets import PageCode, name_of
from byhand.record.storage import load
from byhand.results.classes import Marking, mark_class
from byhand.results.desk.app import create_app
from byhand.results.pieces import WHOSE
from byhand.results.reports import write_reports
from byhand.results.scanning import batches
from byhand.results.scanning.readings import Reading, SheetPage
from byhand.results.scans import HANDWRITTEN

SAMPLES = Path(__file__).parents[1] / "data"
# Students 1 to 7. Of those, 1, 2, 4 and 6 have version 2. It is out of 12.
ROSTER = load(SAMPLES / "scan-folder-1")
_ONE, _TWO = ROSTER.papers[2], ROSTER.papers[0]
NO_ROSTER = structs.replace(
    ROSTER,
    roster=False,
    papers=tuple(structs.replace(x, id=x.version, name="", version="") for x in (_ONE, _TWO)),
)
OWN_PAPERS = structs.replace(
    ROSTER, papers=tuple(structs.replace(paper, version="") for paper in ROSTER.papers)
)
DISTANCE = Column("kernel-distance-1", "squared_distance")
ESSAY = Column("recall-1", "answer")
# The only part on page 2, for 2 marks.
LAST = Column("lloyd-round-1", "objective")


def pages_of(record, paper_id, writer, bubbled="", **readings):
    """Both pages, with every answer right but for `readings`. Each crop names its writer."""
    paper = next(paper for paper in record.papers if paper.id == paper_id)
    asked = {(q.id, part.name): Asked(q, part) for q in paper.questions for part in q.parts}
    (name, layout), *_ = record.answer_sheets.layouts.items()
    pages = []
    for number, placed in enumerate(layout.pages, 1):
        read = {WHOSE: Reading((bubbled,) if bubbled else ())}
        for part in ((own.question, own.part) for own in placed if own.question):
            own = readings.get(part[1], tuple(asked[part].entries()) if part != ESSAY else None)
            own = Reading(doubt=HANDWRITTEN) if own is None else own
            read[part] = own if isinstance(own, Reading) else Reading(own)
        crops = {part: f"{writer}:{part[1]}:{number}".encode() for part in read}
        code = PageCode(record.code, name_of(paper.id), name, number)
        pages.append(SheetPage(code, False, read, crops))
    return pages


class _Forms(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.forms = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        own = dict(attributes)
        if tag == "form":
            self.forms.append((own.get("action"), MultiDict(), set()))
        elif tag in ("input", "button", "select") and self.forms:
            _, fields, controls = self.forms[-1]
            controls.update([own.get("name"), (own.get("name"), own.get("value"))])
            is_sent = tag == "input" and (own.get("type") != "checkbox" or "checked" in own)
            if is_sent:
                fields.add(own["name"], own.get("value") or "")


class Tab:
    """Sends the forms of the page that it last loaded, however old that is, as a browser does."""

    def __init__(self, app, marker, only=()):
        self.client, self.who = app.test_client(), {"marker": marker, "only": only}

    def _show(self, reply, status):
        assert status in (None, reply.status_code), reply.text
        self.reply, self.html = reply, reply.text
        self.text = " ".join(re.sub(r"<[^>]*>", "", reply.text).split())
        return self

    def open(self, path="/", status=200, **arguments):
        address = f"{path}?{urlencode(self.who | arguments, doseq=True)}"
        return self._show(self.client.get(address, follow_redirects=True), status)

    def answer(self, id, column):
        return self.open("/answer", id=id, **column._asdict())

    def send(self, status=200, to="", **typed):
        """Fills in the first form that has such boxes and buttons, and sends it."""
        action, fields, _ = next(
            (action, fields, controls)
            for action, fields, controls in _Forms(self.html).forms
            if action.startswith(to)
            and all(
                (name, value) in controls if name == "do" else name in controls
                for name, value in typed.items()
            )
        )
        for name, value in typed.items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return self._show(self.client.post(action, data=fields, follow_redirects=True), status)

    def values(self, name):
        """Returns the values of the page's boxes and buttons that have this name."""
        controls = (own for _, _, found in _Forms(self.html).forms for own in found)
        return sorted(own[1] for own in controls if isinstance(own, tuple) and own[0] == name)

    def undo(self, status=200):
        return self.send(status, step=self.values("step")[0])


class Room:
    def __init__(self, folder, record=ROSTER):
        self.folder, self.record, self.numbers = folder, record, count()
        self.run, self.source, self.messages = folder / "run", folder / "scans", []
        self.run.mkdir(parents=True, exist_ok=True)

    def scan(self, *pages):
        number = next(self.numbers)
        Image.new("L", (number + 1, 1)).save(path := self.folder / f"batch-{number}.png")
        with patch.object(batches, "_read_page", lambda *_: pages):
            return batches.add_batch(self.record, [path], self.source, False, False, print)

    def table(self, text):
        self.source = self.folder / "responses.csv"
        self.source.write_text(text, "utf-8")

    def desk(self, has_source=True):
        source = self.source if has_source else None
        self.marking = Marking(self.record, self.run, source, None, Bank(), self.messages.append)
        return create_app(self.marking, "byhand mark", "Someone")

    def marked(self, corrections=None):
        source = self.source if self.source.exists() else None
        return mark_class(self.record, source, corrections, None, self.messages.append, self.run)

    def totals(self, corrections=None):
        results = self.marked(corrections).results
        found = {r.script.paper.id: r.so_far if r.status == "marked" else r.status for r in results}
        return {id: total for id, total in found.items() if total != "missing"}

    def key_of(self, label):
        self.marking.refresh()
        return next(k for k, own in self.marking.matched.pieces.items() if own.piece.label == label)

    def written(self):
        shutil.rmtree(out := self.folder / "marks", ignore_errors=True)
        write_reports(self.marked(), out)
        return out

    def writers_in_feedback(self):
        """Returns, by student, whose handwriting their feedback shows."""
        return {
            path.stem.split("-")[0]: {
                b64decode(crop).decode().split(":")[0]
                for crop in re.findall(r'"data:image/png;base64,([^"]*)"', path.read_text("utf-8"))
            }
            for path in (self.written() / "feedback").iterdir()
        }
