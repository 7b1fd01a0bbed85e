"""The pieces of a question and its solution that every format shows, as Markdown."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from statistics import mode
from typing import NamedTuple

from byhand.answers import Asked
from byhand.answers.intervals import tolerance_text
from byhand.record.marks import exact
from byhand.record.problem import LETTERS, Part, Problem, Tolerance
from byhand.writing.numbers import places_text
from byhand.writing.phrases import listed

_LABELS = [f"({letter})" for letter in LETTERS.lower()]


class Ask(NamedTuple):
    # "(a)", or empty when the question has one part.
    label: str
    part: Part


def asks(problem: Problem) -> list[Ask]:
    return list(map(Ask, _LABELS if len(problem.parts) > 1 else [""], problem.parts))


@lru_cache(maxsize=256)
def marks_text(marks: float) -> str:
    return f"{marks:g} mark{'' if marks == 1 else 's'}"


def lettered_options(problem: Problem, part: Part | None = None) -> list[tuple[str, str]]:
    """Return the letter and text of each option or statement, of one part or of the problem."""
    parts = [part] if part else problem.parts
    worded = [(label.shown, label.text) for own in parts for label in own.worded]
    return worded + [(LETTERS[i], option.shown) for i, option in enumerate(problem.options or ())]


@lru_cache(maxsize=256)
def _rounding_note(each: tuple[int | None, ...], fractions: bool) -> str:
    """Return the sentence on rounding, where `each` holds the decimal places of each part."""
    rounding = {label: places for label, places in zip(_LABELS, each, strict=False) if places}
    if not rounding:
        return ""
    fewest = min(rounding.values())
    places = places_text(fewest)
    more = [
        f"{count} in {listed([label for label, own in rounding.items() if own == count])}"
        for count in sorted(set(rounding.values()) - {fewest})
    ]
    places += f" ({'; '.join(more)})" if more else ""
    answers = "answers" if len(each) > 1 else "answer"
    if fractions:
        return f"Give exact values, or round only the final {answers} to {places}."
    return f"Enter decimals, not fractions, and round only the final {answers} to {places}."


class Rounding(NamedTuple):
    """The rule for numbers that a paper states once, above its questions."""

    places: int
    tolerance: Tolerance | None

    @property
    def text(self) -> str:
        rule = "Unless a question says otherwise, give exact values, or round only final answers"
        leeway = f" A number {tolerance_text(self.tolerance)} is right." if self.tolerance else ""
        return f"{rule} to {places_text(self.places)}.{leeway}"


def usual_rounding(problems: Iterable[Problem]) -> Rounding | None:
    """Return the commonest decimal places, with the tolerance if every number has one."""
    parts = [part for problem in problems if not problem.options for part in problem.parts]
    if not (numbers := [(part.places, part.tolerance) for part in parts if part.places]):
        return None
    places, tolerances = zip(*numbers, strict=True)
    return Rounding(mode(sorted(places)), mode(tolerances) if all(tolerances) else None)


def _other_places(problem: Problem, usual: int) -> str:
    """Return a sentence for the parts that are not rounded as the rest of the paper is."""
    where: dict[int, list[str]] = {}
    for label, part in asks(problem):
        if part.places and part.places != usual:
            where.setdefault(part.places, []).append(label)
    clauses = [
        places_text(places) + f" in {listed(labels)}" * (len(labels) < len(problem.parts))
        for places, labels in where.items()
    ]
    return f"If you round, keep {', and '.join(clauses)}." if clauses else ""


def share_text(share: float) -> str:
    """Return a share as it stands in "loses half of its marks"."""
    return {1: "all", 0.5: "half"}.get(share, str(exact(share)))


def _penalty_rule(problem: Problem, part: Part) -> str:
    is_each = Asked(problem, part).form.is_true_or_false
    what, whose = ("each", "share of the marks") if is_each else ("a", "marks")
    loss = f"{what} wrong choice loses {share_text(part.penalty)} of its {whose}"
    return f"{loss}, and a blank loses none" if part.penalty else ""


def _tolerance_rule(stated: Tolerance | None, part: Part) -> str:
    if not part.tolerance or part.tolerance == stated:
        return ""
    return f"a number {tolerance_text(part.tolerance)} is right"


_RULES: tuple[Callable[[Part], str], ...] = (
    lambda part: "each right entry earns its share of the marks" * part.entry_marks,
    lambda part: (
        f"a known slip of method earns {share_text(part.mistake_share)} of the marks"
        * bool(part.mistake_share)
    ),
)


def marking_note(problem: Problem, stated: Tolerance | None = None) -> str:
    """Return plain text on the tolerance, method marks and negative marks that a quiz has set.

    It leaves out a tolerance that the paper has `stated` already.
    """
    if not any(p.tolerance or p.entry_marks or p.mistake_share or p.penalty for p in problem.parts):
        return ""
    sentences = []
    rules: list[Callable[[Part], str]] = [
        partial(_tolerance_rule, stated),
        *_RULES,
        partial(_penalty_rule, problem),
    ]
    for rule in rules:
        where: dict[str, list[str]] = {}
        for label, part in asks(problem):
            if text := rule(part):
                where.setdefault(text, []).append(label)
        for text, labels in where.items():
            text = text if len(labels) == len(problem.parts) else f"in {listed(labels)}, {text}"
            sentences.append(f"{text[0].upper()}{text[1:]}.")
    return " ".join(sentences)


def entry_note(problem: Problem, fractions: bool = True, stated: Rounding | None = None) -> str:
    """Return a note on how to answer, and how that is marked.

    Paper takes `fractions`, but Moodle and Canvas do not. On a paper that has `stated` its rule
    for rounding, the note says only where this question differs.
    """
    if problem.options:
        how = "Choose one option."
    elif stated:
        how = _other_places(problem, stated.places)
    else:
        how = _rounding_note(tuple([part.places for part in problem.parts]), fractions)
    return f"{how} {marking_note(problem, stated.tolerance if stated else None)}".strip()


def option_notes(problem: Problem) -> list[str]:
    """Return a sentence for each wrong option that a named mistake leads to."""
    sentences = {mistake.name: mistake.sentence for mistake in problem.mistakes}
    return [
        f"If you chose {LETTERS[i]}, {says[0].lower()}{says[1:]}"
        for i, option in enumerate(problem.options or ())
        if (says := sentences.get(option.mistake or ""))
    ]


def afterwords(problem: Problem) -> list[tuple[str, str]]:
    """Return the label and text of each paragraph that follows the answer."""
    warning = " ".join(option_notes(problem)) or problem.watch_out
    labelled = (("Check", problem.check), ("Watch out", warning))
    return [(label, text) for label, text in labelled if text]
