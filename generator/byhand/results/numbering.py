"""Columns that are headed as on the paper, such as 1(a). Each paper may number in its own way."""

import re
import unicodedata
from collections.abc import Mapping
from string import ascii_lowercase

from byhand.errors import InputError, quoted
from byhand.formats.responses.columns import Column
from byhand.reading.grid import Row
from byhand.record.run import Paper
from byhand.results.scans import doubt

# The words of the question may follow a bracket, a full stop or a colon.
_NUMBERED = re.compile(
    r"(?:q(?:uestion)?\.? ?)?([1-9]\d{0,2})[. -]{0,2}"
    r"(?:\(?([a-z])(?:[.:)].*)?|(?:(?<=\. )|:)[^(].*)?",
    re.IGNORECASE | re.DOTALL,
)


def numbered_places(header: Row, path: object) -> dict[str, int]:
    """Return each such column's place by its label: "1(a)", or "2" for a lone part."""
    places: dict[str, int] = {}
    for place, heading in enumerate(header.cells):
        if found := _NUMBERED.fullmatch(unicodedata.normalize("NFKC", heading)):
            label = f"{found[1]}({found[2].lower()})" if found[2] else found[1]
            if places.setdefault(label, place) != place:
                raise InputError(
                    f"Row {header.number} of {path} has two columns for {quoted(label)}. Keep one."
                )
    return places


def labels_on(paper: Paper) -> dict[Column, tuple[str, ...]]:
    """Return the labels that each of a paper's parts may have."""
    return {
        Column(problem.id, part.name): (
            (f"{number}({letter})",) if problem.parts[1:] else (f"{number}", f"{number}(a)")
        )
        for number, problem in enumerate(paper.questions, 1)
        for letter, part in zip(ascii_lowercase, problem.parts, strict=False)
    }


def answers_on(paper: Paper, cells: Mapping[str, str]) -> dict[Column, str]:
    """Return the answers that cells, by their labels, give to a paper."""
    answers = {}
    for column, labels in labels_on(paper).items():
        found = [cells[label] for label in labels if label in cells]
        absent = doubt(f"The table has no answers under {labels[0]}.")
        if text := max(found, key=len, default=absent):
            answers[column] = text
    return answers
