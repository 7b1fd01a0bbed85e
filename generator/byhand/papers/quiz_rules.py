"""A problem with the marks, marking rules, wording and room that its quiz gives it."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import UNSET, structs

from byhand.answers import Asked
from byhand.authoring.bank import OwnEntry
from byhand.errors import unknown
from byhand.escaping import markdown_text
from byhand.formats.figures.links import FIGURE_LINK
from byhand.papers.quiz import Slot
from byhand.record.marks import exact, stored
from byhand.record.problem import Part, Problem, Tolerance
from byhand.record.question import Question

_UNITS = tuple(Fraction(1, parts) for parts in (2, 4, 10, 100))


@lru_cache(maxsize=256)
def shared_out(marks: float, weights: tuple[float, ...]) -> tuple[float, ...]:
    """About in proportion, in the largest unit of which every part can have one."""
    whole, count = exact(marks), len(weights)
    if not whole:
        return (0,) * count
    unit = next((unit for unit in _UNITS if whole >= count * unit), whole / count)
    *running, weight = accumulate(map(exact, weights if any(weights) else (1,) * count))
    ends = [0]
    for done, so_far in enumerate(running, 1):
        nearest = int(whole * so_far / weight / unit + Fraction(1, 2))
        ends.append(min(max(nearest, ends[-1] + 1), whole // unit - (count - done)))
    edges = [*(end * unit for end in ends), whole]
    return tuple(stored(end - start) for start, end in pairwise(edges))


def _check_parts(problem: Problem, names: Iterable[str]) -> None:
    asked = [part.name for part in problem.parts]
    for name in names:
        if name not in asked:
            raise unknown("part", name, asked)


def _marks(problem: Problem, slot: Slot) -> Sequence[float]:
    marks, own = slot.question.marks, tuple(part.marks for part in problem.parts)
    if slot.printed_marks.keys() == {part.name for part in problem.parts}:
        marks = dict(slot.printed_marks)
    if isinstance(marks, Mapping):
        _check_parts(problem, marks)
        return [stored(marks.get(part.name, part.marks)) for part in problem.parts]
    return own if marks is None else shared_out(marks, own)


def _wider(asked: Tolerance | None, rounding: Tolerance | None) -> Tolerance | None:
    """A quiz's tolerance does not take away what a one-off's rounded key allows."""
    if not (asked and rounding):
        return asked or rounding
    return Tolerance(max(asked.absolute, rounding.absolute, key=Fraction), asked.relative)


def _ruled(problem: Problem, part: Part, marks: float, slot: Slot) -> Part:
    """A choice may be docked, and earns nothing for being a known mistake."""
    asked, question, is_own = Asked(problem, part), slot.question, isinstance(slot.entry, OwnEntry)
    is_choice = (question.penalty or question.mistake_share) and asked.form.is_a_choice
    tolerance = _wider(question.tolerance, part.tolerance if is_own else None)
    return structs.replace(
        part,
        marks=marks,
        tolerance=tolerance if part.places is not None and not problem.options else None,
        entry_marks=question.entry_marks and bool(asked.entry_names),
        mistake_share=0 if is_choice or not problem.mistakes else question.mistake_share,
        penalty=question.penalty if is_choice else 0,
    )


def _without_figures(markdown: str) -> str:
    return "\n\n".join(b for b in markdown.split("\n\n") if not FIGURE_LINK.fullmatch(b))


def set_out(problem: Problem, slot: Slot) -> Problem:
    """With all that the quiz asks but its own words."""
    question, marks = slot.question, zip(problem.parts, _marks(problem, slot), strict=True)
    return structs.replace(
        problem,
        parts=tuple(_ruled(problem, *pair, slot) for pair in marks),
        question=problem.question if question.figure else _without_figures(problem.question),
        space=question.space,
        section=question.section,
        data=question.data.id if question.data else UNSET,
    )


def _stem(problem: Problem, question: Question) -> str:
    """The text of its shared data. A question that the quiz words has that in it already."""
    if not question.data or question.one_off:
        return ""
    from byhand.authoring.own.shared import stem_text

    return stem_text(question.data, problem.data_values or {})


def with_quiz_rules(problem: Problem, slot: Slot, is_markdown: bool) -> Problem:
    problem, question = set_out(problem, slot), slot.question
    stem = _stem(problem, question)
    if not (question.title or question.note or question.prompts or stem):
        return problem
    _check_parts(problem, question.prompts)
    written = str.strip if is_markdown else markdown_text
    prompts = {name: written(text) for name, text in question.prompts.items()}
    return structs.replace(
        problem,
        title=question.title or problem.title,
        question="\n\n".join(filter(None, (stem, written(question.note), problem.question))),
        parts=tuple(
            structs.replace(part, prompt=prompts.get(part.name, part.prompt))
            for part in problem.parts
        ),
    )
