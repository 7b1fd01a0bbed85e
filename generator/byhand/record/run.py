"""The record of a run: its settings and every finished problem."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from byhand import limits
from byhand.record.problem import Problem

FORMAT = 1


class Style(Struct, frozen=True, kw_only=True):
    """The settings that reach a problem's wording."""

    # Symbols, words and rules that a subject declares, where they are not its default.
    conventions: dict[str, str] = {}
    # Decimal places of rounded answers; probabilities get one more.
    precision: Annotated[int, Meta(ge=1, le=limits.PLACES - 1)] = 2


class Settings(Style, frozen=True, kw_only=True):
    """Texts here are the user's own, and plain unless `markdown` is set."""

    title: str = "k-means quiz"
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
    questions: tuple[Problem, ...]

    @property
    def marks(self) -> float:
        return sum(problem.marks for problem in self.questions)


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: int | str
    # A short name that all of a run's documents print. It does not reveal the seed.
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
    papers: Annotated[tuple[Paper, ...], Meta(min_length=1)]
