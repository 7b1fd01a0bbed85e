"""One problem at a time."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.given_files import with_readings
from byhand.authoring.rng import seed_from
from byhand.papers.dealing import set_papers
from byhand.papers.questions import own_problem
from byhand.papers.quiz import quiz_of
from byhand.record import problem as model
from byhand.record.problem import Level

if TYPE_CHECKING:
    from byhand.marking.verdicts import Verdict

from byhand.api.arguments import File, listed


class Problem(model.Problem, frozen=True):
    """A finished problem. It prints as Markdown, and displays itself in Jupyter."""

    def markdown(self, solution: bool = True) -> str:
        from byhand.formats.markdown.writer import problem_text

        return problem_text(self, solution)

    def __str__(self) -> str:
        return self.markdown()

    def _repr_markdown_(self) -> str:
        return self.markdown()


def _displayed(problem: model.Problem) -> Problem:
    return Problem(**structs.asdict(problem))


def kinds(banks: Iterable[File] = ()) -> dict[str, list[str]]:
    """The names of the kinds, by topic."""
    topics = Bank(listed(banks)).topics()
    return {topic: [entry.name for entry in entries] for topic, entries in topics.items()}


def solve(
    kind: str, /, *, banks: Iterable[File] = (), reading: int | Iterable[int] = (), **given: Any
) -> Problem:
    """Work a problem with your own numbers, given as Python values or as typed text.

    `reading` picks one of the readings that an `AmbiguousInput` has listed, by its number.
    """
    entry = Bank(listed(banks)).entry(kind)
    if reading != () and "reading" in entry.load().given_type.inputs():
        given["reading"] = reading
    elif reading:
        given = with_readings(entry, given, reading if isinstance(reading, Iterable) else [reading])
    return _displayed(own_problem(entry, given))


def draw(
    kind: str,
    level: Level = "medium",
    seed: int | str | None = None,
    *,
    choices: bool = False,
    banks: Iterable[File] = (),
) -> Problem:
    """One random problem: the one that `byhand show` gives for this seed."""
    record = set_papers(quiz_of([kind], 1, level, choices), Bank(listed(banks)), seed_from(seed))
    return _displayed(record.papers[0].questions[0])


def mark(
    problem: model.Problem, answers: Mapping[str, object], *, banks: Iterable[File] = ()
) -> "dict[str, Verdict]":
    """A verdict for each answer, by the name of its part.

    For an answer in words, give a person's verdict as `True` or `False`.
    """
    from byhand.marking import marker

    return marker.mark(problem, answers, Bank(listed(banks)))
