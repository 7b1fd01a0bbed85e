"""Random sequences of batches, decisions, reassignments and kills, by two markers.

The test keeps its own account, by the physical sheet, of what the desk has acknowledged.
"""

import random
import re

import pytest

from results.marking_room import ESSAY, LAST, NO_ROSTER, ROSTER, Room, Tab, pages_of

WRITERS = ("1", "2", "4", "6")
STEPS = 60


class Exam:
    def __init__(self, folder, seed):
        self.rng = rng = random.Random(seed)
        self.room = Room(folder, record := (ROSTER, NO_ROSTER)[seed % 2])
        self.unscanned, self.scanned, self.id_used, self.assigned = [], [], {}, set()
        for writer in WRITERS:
            # Some use another's sheet or id, and some of those give the very same answers.
            id = self.id_used[writer] = rng.choice([writer, "1"])
            paper, bubbled = (id, "") if record.roster else ("2", id)
            own = {
                name: (rng.choice([writer, writer, "9"]),)
                for name in ("squared_distance", "objective")
            }
            self.unscanned += pages_of(record, paper, writer, bubbled, **own)
        rng.shuffle(self.unscanned)
        # By writer and part: each acknowledged decision's marks, and the ones that it had seen.
        self.made = {}
        self.history = {"A": [], "B": []}
        # By marker: a tab on an answer, whose sheet it shows, and the decisions that it shows.
        self.pending = {}
        self.scan()
        self.kill()

    def scan(self):
        count = self.rng.randint(1, 3)
        pages, self.unscanned = self.unscanned[:count], self.unscanned[count:]
        if pages:
            self.room.scan(*pages)
            self.scanned += pages

    def kill(self):
        for path in self.room.source.glob("decisions/*"):
            if self.rng.random() < 0.5:
                path.write_bytes(path.read_bytes() + b'\n{"format":1,"run":"')
        # Sometimes the two share a desk, and sometimes each has their own.
        first = self.room.desk()
        self.desks = {"A": first, "B": self.rng.choice([first, self.room.desk()])}
        for marker, (tab, *_) in self.pending.items():
            tab.client = self.desks[marker].test_client()

    def standing(self, sheet):
        made = self.made.get(sheet, [])
        replaced = {id(old) for own in made for old in own["saw"]}
        return [own for own in made if id(own) not in replaced]

    def look(self, marker):
        tab = Tab(self.desks[marker], marker)
        column = self.rng.choice([ESSAY, LAST])
        tab.open("/answer", None, id=self.rng.choice(WRITERS), **column._asdict())
        picture = re.search(r'src="(/picture[^"]*)"', tab.html)
        if picture and tab.reply.request.path == "/answer":
            writer = tab.client.get(picture[1].replace("&amp;", "&")).text.split(":")[0]
            self.pending[marker] = tab, (writer, column), self.standing((writer, column))

    def decide(self, marker):
        if marker not in self.pending:
            self.look(marker)
        if marker in self.pending:
            tab, sheet, saw = self.pending.pop(marker)
            # No two decisions give the same marks, so that none can pass for another.
            marks = round(self.rng.uniform(0.1, 1.9), 4)
            saw = saw + [own for own in self.standing(sheet) if own["marker"] == marker]
            tab.send(None, marks=str(marks))
            if f"gave {marks} marks" in tab.text:
                decision = {"marks": marks, "saw": saw, "marker": marker}
                self.made.setdefault(sheet, []).append(decision)
                self.history[marker].append((sheet, decision))
            else:
                assert "Nothing was saved" in tab.text or tab.reply.status_code == 404

    def undo(self, marker):
        if self.history[marker] and self.history[marker][-1]:
            sheet, decision = self.history[marker].pop()
            assert (
                f"gave {decision['marks']} marks"
                in Tab(self.desks[marker], marker).open().undo().text
            )
            self.made[sheet] = [own for own in self.made[sheet] if own is not decision]

    def misplaced(self):
        self.room.marking.refresh()
        for placed in self.room.marking.matched.pieces.values():
            column = ESSAY if placed.piece.holds(ESSAY) else LAST
            writer = placed.piece.picture(column).read_bytes().decode().split(":")[0]
            if placed.piece.scans or not placed.said("assign"):
                yield placed.piece, writer

    def reassign(self, marker):
        if found := list(self.misplaced()):
            piece, writer = self.rng.choice(found)
            tab = Tab(self.desks[marker], marker).open("/piece", key=piece.key)
            form = {"do": "split"} if piece.scans else {"do": "assign", "assign": writer}
            tab.send(**form, **{"with": []} if tab.values("with") and not piece.scans else {})
            self.history[marker].append(None)
            if not piece.scans:
                self.assigned.add((writer, 1 if piece.holds(ESSAY) else 2))

    def check_feedback(self):
        """Another's crop is there only while all that is known says that it is the student's."""
        pages = [(x.crops["", ""].decode().split(":")[0], x.code.page) for x in self.scanned]
        for id, writers in self.room.writers_in_feedback().items():
            under_id = [page for page in pages if self.id_used[page[0]] == id]
            unassigned = [page for page in under_id if page not in self.assigned]
            numbers = [number for _, number in unassigned]
            is_known = len(set(numbers)) < len(numbers)
            assert writers <= {id, *(() if is_known else (writer for writer, _ in unassigned))}

    def check_marks(self):
        """Every script that is marked has just the marks that were given to its own sheets."""
        for result in self.room.marked().results:
            for score in (own for own in result.scores if own.column in (ESSAY, LAST)):
                piece = result.script.piece_with(score.column)
                writer = piece and piece.picture(score.column).read_bytes().decode().split(":")[0]
                given = [own["marks"] for own in self.standing((writer, score.column))]
                if len(given) == 1:
                    assert score.marks == pytest.approx(given[0])
                elif given or score.column == ESSAY:
                    assert score.marks is None
                else:
                    assert score.marks in (0, 2, None)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(4, 30))]
)
def test_no_decision_is_lost_or_lands_on_another_script(tmp_path, seed):
    exam = Exam(tmp_path, seed)
    acts = [
        exam.look,
        exam.decide,
        exam.undo,
        exam.reassign,
        lambda _: exam.scan(),
        lambda _: exam.kill(),
    ]
    for step in range(STEPS):
        (act,) = exam.rng.choices(acts, [4, 7, 1, 3, 2, 1])
        act(exam.rng.choice("AB"))
        exam.check_marks()
        if step % 10 == 0:
            exam.check_feedback()
    while exam.unscanned:
        exam.scan()
    while list(exam.misplaced()):
        exam.reassign("A")
    exam.check_marks()
    assert exam.room.writers_in_feedback() == {writer: {writer} for writer in WRITERS}
    assert exam.made
