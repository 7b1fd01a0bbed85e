"""The pieces of a question and its solution that every format shows, as Markdown."""

from typing import NamedTuple

from byhand.record.problem import LETTERS, Part, Problem
from byhand.writing.numbers import places_text


class Ask(NamedTuple):
    # "(a)", or empty when the question has one part.
    label: str
    part: Part


def asks(problem: Problem) -> list[Ask]:
    several = len(problem.parts) > 1
    return [Ask(f"({LETTERS[i].lower()})" * several, part) for i, part in enumerate(problem.parts)]


def marks_text(marks: float) -> str:
    return f"{marks:g} mark{'' if marks == 1 else 's'}"


def lettered_options(problem: Problem) -> list[tuple[str, str]]:
    """Each multiple-choice option's letter and text."""
    return [(LETTERS[i], option.shown) for i, option in enumerate(problem.options or ())]


def entry_note(problem: Problem, fractions: bool = True) -> str:
    """How to write the answers. Paper takes fractions; Moodle and Canvas do not."""
    if problem.options:
        return "Choose one option."
    rounding = {ask.label: ask.part.places for ask in asks(problem) if ask.part.places}
    if not rounding:
        return ""
    fewest = min(rounding.values())
    places = places_text(fewest)
    more = [f"{count} in {label}" for label, count in rounding.items() if count != fewest]
    places += f" ({', '.join(more)})" if more else ""
    answers = "answers" if len(problem.parts) > 1 else "answer"
    if fractions:
        return f"Give exact values, or round only the final {answers} to {places}."
    return f"Enter decimals, not fractions, and round only the final {answers} to {places}."


def option_notes(problem: Problem) -> list[str]:
    """Which mistake gives which wrong option."""
    sentences = {mistake.name: mistake.sentence for mistake in problem.mistakes}
    return [
        f"If you chose {LETTERS[i]}, y{sentences[option.mistake][1:]}"
        for i, option in enumerate(problem.options or ())
        if option.mistake
    ]


def afterwords(problem: Problem) -> list[tuple[str, str]]:
    """The labelled paragraphs that follow the answer."""
    warning = " ".join(option_notes(problem)) or problem.watch_out
    labelled = (("Check", problem.check), ("Watch out", warning))
    return [(label, text) for label, text in labelled if text]
