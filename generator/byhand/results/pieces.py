"""What a source of scripts hands over: pieces of students' work, which are nobody's yet.

A piece is the least that one student must have written: a row of a table, one scanned page,
or a hand-in. Matching, deciding and scoring know pieces, and not where they came from.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Protocol

import msgspec

from byhand.formats.responses.columns import Column
from byhand.results.accounts import Account
from byhand.results.lateness import Late

# The evidence for a part of which byhand has seen nothing: no text and no picture.
NOTHING = "nothing"
# Stands for the student's name and id where a column is asked for.
WHOSE = Column("", "")


def digest(*facts: object) -> str:
    """Return a short name for some JSON data, which changes if any of it does."""
    return sha256(msgspec.json.encode(facts, enc_hook=str)).hexdigest()[:12]


def no_picture(column: Column) -> Path | None:
    return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Piece:
    # Names it for as long as its source lasts, whoever it turns out to belong to.
    source_name: str
    # The same for a person, such as "Row 4".
    label: str
    # Where a person can find the original, such as a page of a file.
    origin: str = ""
    # What it says about its student and their paper.
    id: str = ""
    name: str = ""
    version: str = ""
    # The id of the student for whom its sheet was printed.
    printed_for: str = ""
    # The cells that hold something. One that a person must read is written by `scans.doubt`.
    answers: Mapping[Column, str] = field(default_factory=dict)
    # The marker's own cells. A source that students fill in must leave this empty.
    verdicts: Mapping[Column, str] = field(default_factory=dict)
    # The parts that it has room for; None for the whole paper.
    parts: frozenset[Column] | None = None
    # Whether nothing is answered on it, or on the other pages of its sheet.
    is_blank: bool = False
    # Why it cannot be marked as it stands, in plain sentences.
    fault: str = ""
    # Why it may not be its student's answers. It counts only once a person has given it to someone.
    question: str = ""
    # The ids of the students whose it may be, who get no total until then.
    may_be: tuple[str, ...] = ()
    # Its cells by the labels on a paper, such as "1(a)". `answers` then waits for the paper.
    numbered: Mapping[str, str] = field(default_factory=dict)
    # Whether its answers are just as they were typed, with no spreadsheet in between.
    is_verbatim: bool = False
    late: Late | None = None
    # Who uploaded it, and what Canvas needs a file of feedback on it to be called.
    account: Account = field(default_factory=Account)
    reply_name: str = ""
    # Its row in a table, by which a line of corrections can name it. A sheet's pages share one.
    row: int = 0
    # A digest of its answers, where `source_name` is only what somebody typed and may be shared.
    contents: str = ""
    has_namesake: bool = False
    # Gives the file that shows a part, or with WHOSE the name. It must pickle.
    picture: Callable[[Column], Path | None] = no_picture
    # Where a page was scanned several times with the same marks, each of those scans.
    scans: tuple["Piece", ...] = ()
    # Whether a picture may show two students' sheets at once.
    has_mixed_pictures: bool = False
    # Whether it was added to a scan folder of 0.2.0, and so is newer than any line of desk.csv.
    is_newer_than_old_desk: bool = False
    _evidence: dict[Column, str] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def key(self) -> str:
        """What a decision calls it. `PieceIndex` finds it by that."""
        return f"{self.source_name}#{self.contents}{'!' if self.has_namesake else ''}"

    def holds(self, column: Column) -> bool:
        return self.parts is None or column in self.parts

    def overlaps(self, other: "Piece") -> bool:
        return self.parts is None or other.parts is None or bool(self.parts & other.parts)

    def evidence(self, column: Column) -> str:
        """Return a digest of all that it says and shows of a part, or with WHOSE of its owner."""
        if column not in self._evidence:
            said = [self.answers.get(column, ""), self.verdicts.get(column, "")]
            if column == WHOSE:
                said = [self.id, self.name, self.version]
            # A person looked at the upload itself, so any other in its place needs a new look.
            if self.question:
                said.append(self.contents)
            path = self.picture(column)
            shown = sha256(path.read_bytes()).hexdigest() if path else ""
            self._evidence[column] = digest(*said, shown) if any(said) or shown else NOTHING
        return self._evidence[column]


def told_apart(pieces: Sequence[Piece]) -> list[Piece]:
    """Give pieces that have the same `source_name` keys of their own."""
    names, seen = Counter(piece.source_name for piece in pieces), Counter[str]()
    apart = []
    for piece in pieces:
        if names[piece.source_name] > 1:
            twins = seen[piece.key]
            seen[piece.key] += 1
            piece = replace(piece, has_namesake=True, contents=f"{piece.contents}{twins or ''}")
        apart.append(piece)
    return apart


class PieceIndex:
    """Finds the piece that a decision names, even after its table has been sorted or edited."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._by_key: dict[str, Piece] = {}
        self._by_name: dict[str, list[Piece]] = defaultdict(list)
        self._contents: set[str] = set()
        for piece in pieces:
            self._by_key[piece.key] = piece
            self._by_name[piece.source_name].append(piece)
            self._contents.add(piece.contents)

    def find(self, key: str) -> Piece | None:
        """Return the piece with this name and these answers, or else its edited self.

        A piece counts as edited only if its name is its own alone, and its old answers have not
        turned up under another name.
        """
        if piece := self._by_key.get(key):
            return piece
        name, _, contents = key.rpartition("#")
        named = self._by_name.get(name, [])
        if same := [piece for piece in named if piece.contents == contents.rstrip("!")]:
            return same[0]
        is_edited = len(named) == 1 and "!" not in contents and contents not in self._contents
        return named[0] if is_edited else None


class Work(NamedTuple):
    """All that a source holds."""

    pieces: list[Piece]
    # The parts that it has a place for.
    columns: Collection[Column] = ()
    # Whether it says which run it answers.
    names_run: bool = True
    # Whether students filled it in themselves, so that no empty column can have been forgotten.
    blanks_are_meant: bool = False


class Source(Protocol):
    """Where scripts come from. `sources.source_at` picks one for a path."""

    def stamp(self) -> object:
        """Return something quick to get that changes whenever `read` would."""

    def read(self) -> Work: ...

    def beside(self, name: str) -> Path | None:
        """Return where such a file about this source is kept; None for beside the record."""


def file_stamp(path: Path | None) -> tuple[int, int] | None:
    """Return what tells that a file has changed, or None if there is no such file."""
    try:
        status = path.stat() if path else None
    except FileNotFoundError:
        return None
    return (status.st_mtime_ns, status.st_size) if status else None
