"""The record of a run: its settings and every finished problem."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType, json, structs

from byhand import limits
from byhand.record.answer_sheets import AnswerSheets
from byhand.record.marks import total
from byhand.record.problem import Problem

FORMAT = 2
# The kind of an instructor's one-off question, which no bank holds.
OWN = "own"
LAYOUTS = ("worksheet", "compact")
# With no vowel or digit, a code spells no word, and no spreadsheet takes it for a date or number.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_FORMAT_1_CONVENTIONS = {"objective": "F", "centre": "centre", "ties": "stay"}

if TYPE_CHECKING:
    # A large run's are read from disk on demand.
    Problems: TypeAlias = Sequence[Problem]
else:
    Problems = tuple[Problem, ...]


class Style(Struct, frozen=True, kw_only=True):
    """The settings that reach a problem's wording."""

    # Symbols, words and rules that a subject declares, where they are not its default.
    conventions: dict[str, str] = {}
    # Decimal places of rounded answers; probabilities get one more.
    precision: Annotated[int, Meta(ge=1, le=limits.PLACES - 1)] = 2


def upgraded_style(old: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a Style or of Settings as format 1 stored them, in today's form."""
    chosen = {n: old[n] for n, usual in _FORMAT_1_CONVENTIONS.items() if old.get(n, usual) != usual}
    return {"conventions": chosen, **old}


class Settings(Style, frozen=True, kw_only=True):
    """Texts here are the user's own, and plain unless `markdown` is set."""

    # A run that is given none takes it from the subjects on the paper.
    title: str = ""
    course: str = ""
    instructions: str = ""
    # Minutes allowed; 0 prints no time.
    time: Annotated[int, Meta(ge=0, le=10_000)] = 0
    paper: Literal["a4", "letter"] = "a4"
    # Print hints on the students' copy.
    hints: bool = False
    # Start each paper on a front side.
    duplex: bool = False
    # Whether a `follows` verdict earns the part's marks.
    follow_through: bool = True
    # "worksheet" leaves room to work; "compact" is for a test with an answer booklet.
    layout: Literal["worksheet", "compact"] = "worksheet"
    date: str = ""
    # Whether the title, the instructions, sections and questions' titles are Markdown with math.
    markdown: bool = False
    # Print a grid for the examiner's marks.
    marks_grid: bool = False
    # Bind its answer sheet into each paper.
    answer_sheet: bool = False


class Section(Struct, frozen=True):
    title: str
    instructions: str = ""


class Arrangements(Struct, frozen=True, omit_defaults=True):
    """What a quiz asks for each student. It is kept for those who enrol later."""

    # Headings of the roster's columns to print.
    roster_columns: tuple[str, ...] = ()
    # For everyone, or for those that the roster's column of this heading names.
    large_print: bool | str = False
    # Minutes, a percentage such as "25%", or the heading of a column that holds those.
    extra_time: int | str = 0


class Earlier(Struct, frozen=True, omit_defaults=True):
    """What the sittings before a make-up asked. It is kept for those who enrol later."""

    fingerprints: tuple[str, ...] = ()
    # What their questions gave away; see `Kind.reveals`.
    ideas: tuple[str, ...] = ()


class Homework(Struct, frozen=True, omit_defaults=True):
    """What a run keeps once it has been written as homework online."""

    # Random, and not from the seed, which may be easy to guess. Papers' links are made from it.
    secret: str
    # The address of the papers' folder, ending in a slash; empty if links are relative.
    base_url: str = ""
    # Whether all students get one link, and type their id.
    one_link: bool = False
    # By a student's id.
    emails: dict[str, str] = {}


class Paper(Struct, frozen=True, kw_only=True):
    # A student's id, or without a roster the version's number.
    id: str
    # The student's name; empty without a roster.
    name: str = ""
    # Papers with one version hold the same problems. Empty when each student has their own.
    version: str = ""
    # Columns of the roster to print, such as the room and the seat.
    details: dict[str, str] = {}
    large_print: bool = False
    # Minutes on top of `Settings.time`.
    extra_time: int = 0
    questions: Problems

    @property
    def marks(self) -> float:
        return total(part.marks for problem in self.questions for part in problem.parts)


def content_digest(problems: Iterable[Problem]) -> bytes:
    """Digest what a paper asks, without the answers, so that no guess can be tried against it."""
    asked = [
        (p.id, p.fingerprint, [x.name for x in p.parts], [x.value for x in p.options or ()])
        for p in problems
    ]
    return sha256(json.encode(asked)).digest()


def run_code(papers: Iterable[tuple[str, bytes]]) -> str:
    """A name such as "KXR-MTB", from each paper's id and `content_digest`."""
    digest = sha256(json.encode(list(papers))).digest()
    letters = "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:6])
    return f"{letters[:3]}-{letters[3:]}"


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: int | str
    # A short name that all of a run's documents print. It is made from the papers if not given.
    code: str = ""
    settings: Settings
    # Whether the papers' ids are students' ids.
    roster: bool = False
    # Whether each paper has its own order, and what the quiz asked for by question id.
    shuffle: bool = False
    questions: dict[str, dict[str, Any]] = {}
    # Markdown for the page of formulas that ends each paper; empty for none.
    formula_sheet: str = ""
    sections: tuple[Section, ...] = ()
    arrangements: Arrangements = Arrangements()
    earlier: Earlier = Earlier()
    # The files of one-off questions' pictures, by the names of their figures.
    pictures: dict[str, bytes] = {}
    answer_sheets: AnswerSheets = AnswerSheets()
    homework: Homework | UnsetType = UNSET
    papers: Annotated[tuple[Paper, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if not self.code:
            digests = ((paper.id, content_digest(paper.questions)) for paper in self.papers)
            structs.force_setattr(self, "code", run_code(digests))


def distinct_papers(record: Record) -> dict[str, Paper]:
    """One paper of each version, by version; or each student's own, by id."""
    return {paper.version or paper.id: paper for paper in record.papers}
