"""The record of a run: its settings and every finished problem."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from byhand import limits
from byhand.problems.model import Problem

FORMAT = 1


class Style(Struct, frozen=True, kw_only=True):
    """The settings that reach a problem's wording."""

    objective: Literal["F", "J", "SSE", "WCSS"] = "F"
    centre: Literal["centre", "center", "centroid"] = "centre"
    ties: Literal["stay", "lowest"] = "stay"
    # Decimal places of rounded answers; probabilities get one more.
    precision: Annotated[int, Meta(ge=1, le=limits.PLACES - 1)] = 2


class Settings(Style, frozen=True, kw_only=True):
    """Texts here are the user's own, and plain: never Markdown or TeX."""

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


class Paper(Struct, frozen=True, kw_only=True):
    # A student's id, or without a roster the version's number.
    id: str
    # The student's name; empty without a roster.
    name: str = ""
    # Papers with one version hold the same problems. Empty when each student has their own.
    version: str = ""
    questions: tuple[Problem, ...]

    @property
    def marks(self) -> float:
        return sum(problem.marks for problem in self.questions)


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    seed: int | str
    settings: Settings
    # Whether the papers' ids are students' ids.
    roster: bool = False
    # Whether each paper has its own order, and what the quiz asked for by question id.
    shuffle: bool = False
    questions: dict[str, dict[str, Any]] = {}
    # Markdown for the page of formulas that ends each paper; empty for none.
    formula_sheet: str = ""
    papers: Annotated[tuple[Paper, ...], Meta(min_length=1)]
