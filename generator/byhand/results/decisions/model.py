"""A decision, what it is about, and the questions that wait for one.

`Decision` and `Step` are the format of a marker's file. Add fields with defaults only.
"""

from typing import NamedTuple

from msgspec import Struct

from byhand.formats.responses.columns import Column
from byhand.results.pieces import NOTHING, Piece

FORMAT = 1
EVERYONE = "*"

# What the student wrote, as a person read it.
READINGS = ("answer", "blank")
MARKINGS = ("accept", "reject", "override")
ON_ANSWERS = (*READINGS, *MARKINGS, "void", "comment", "also")
OWNERS = ("assign", "ignore")
# Whether two scans of a page are of one sheet or of two.
RESCANS = ("same", "split")
SAME_OR_SPLIT = " or ".join(RESCANS)
ON_PIECES = (*OWNERS, "version", *RESCANS)
ACTIONS = (*ON_ANSWERS, *ON_PIECES, "absent", "sat", "confirm", "withdraw")

# The earlier decisions on the same thing that a new one takes the place of. What a student wrote
# stays on record under a person's marks, since later parts may follow from it.
_REPLACES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(READINGS, (*READINGS, *MARKINGS)),
    **dict.fromkeys(MARKINGS, MARKINGS),
    **dict.fromkeys(OWNERS, OWNERS),
    **dict.fromkeys(RESCANS, RESCANS),
    **{action: (action,) for action in ("comment", "version", "sat", "absent", "void", "confirm")},
}


class Decision(Struct, kw_only=True, omit_defaults=True):
    action: str
    value: str = ""
    # The `Piece.key` of what was looked at. Without one, it is about whatever the student wrote.
    piece: str = ""
    # Whose that was at the time, or EVERYONE.
    student: str = ""
    name: str = ""
    question: str = ""
    part: str = ""
    # `Piece.evidence` at the time. A line that someone wrote in a table has none, and always holds.
    saw: str = ""
    # A digest of the reading and the paper for which marks were given.
    judged: str = ""
    # For `also`: the version whose question it is, or with no versions, a student's id.
    paper: str = ""
    # The ids of the decisions that its maker saw, and meant to overrule.
    replaces: tuple[str, ...] = ()
    # These three come from the file that it is read from.
    id: str = ""
    marker: str = ""
    # Its place in a table of corrections, from 1; 0 if it was made at the desk.
    line: int = 0

    @property
    def column(self) -> Column:
        return Column(self.question, self.part)

    @property
    def subject(self) -> "Subject":
        return Subject(self.piece) if self.piece else Subject("", self.student, self.name)

    def rests_on(self, evidence: str) -> bool:
        """Tell whether it still holds, now that the evidence is this."""
        return self.saw in ("", evidence)


class Subject(NamedTuple):
    """A piece by its key, or else a student."""

    piece: str
    student: str = ""
    name: str = ""


class Step(Struct, kw_only=True, omit_defaults=True):
    """What one press at the desk decided. It is one line of a marker's file."""

    format: int
    run: str
    id: str
    marker: str
    # For whoever reads the file. Nothing is settled by it, as computers' clocks differ.
    time: str = ""
    decisions: tuple[Decision, ...] = ()
    # The id of the step that this one takes back.
    undoes: str = ""


class Seen(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a person is shown when they decide. A form or a line of to-settle.csv carries it."""

    piece: str = ""
    student: str = ""
    name: str = ""
    question: str = ""
    part: str = ""
    saw: str = NOTHING
    judged: str = ""
    # The ids of the decisions that stand, each with its action.
    standing: dict[str, str] = {}
    # The ids of those that are in dispute or out of date, which any decision here ends.
    open: tuple[str, ...] = ()

    def ids_replaced_by(self, action: str) -> tuple[str, ...]:
        replaced = _REPLACES.get(action, ())
        ids = tuple(id for id, other in self.standing.items() if other in replaced)
        return ids if action == "comment" else (*ids, *self.open)

    def decide(self, action: str, value: str = "") -> Decision:
        return Decision(
            action=action,
            value=value,
            piece=self.piece,
            student=self.student,
            name=self.name,
            question=self.question,
            part=self.part,
            saw=self.saw,
            judged=self.judged if action in (*MARKINGS, "same") else "",
            replaces=self.ids_replaced_by(action),
        )


class Query(NamedTuple):
    """Something that a person must settle."""

    # In plain sentences, for any reader.
    problem: str
    # The actions that settle it in a table of corrections.
    actions: str
    seen: Seen
    # The student, as far as that is known.
    id: str = ""
    name: str = ""
    piece: Piece | None = None
    question: str = ""
    part: str = ""
    typed: str = ""

    @property
    def is_about_rescans(self) -> bool:
        return self.actions == SAME_OR_SPLIT

    @property
    def row(self) -> str:
        return str(self.piece.row or "") if self.piece else ""
