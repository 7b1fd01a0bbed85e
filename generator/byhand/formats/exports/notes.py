"""What an export says of its own marking: to the student, and to the instructor."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal

from byhand.answers import Asked
from byhand.answers.intervals import tolerance_text
from byhand.formats.exports.forms import Form, Number, Pick
from byhand.formats.pages.sections import asks
from byhand.record.problem import Part, Problem
from byhand.writing.numbers import places_text
from byhand.writing.phrases import listed

System = Literal["Moodle", "Canvas"]
# Its number boxes take nothing but digits.
CANVAS_INFINITY = 999_999


def _by_part(problem: Problem, notes: Iterable[Iterable[str]]) -> list[str]:
    """Each note once, with the parts that it is about unless that is all of them."""
    labels: dict[str, list[str]] = {}
    for (label, _), own in zip(asks(problem), notes, strict=True):
        for note in own:
            labels.setdefault(note, []).append(label)
    return [
        note[0].upper() + note[1:] + "."
        if len(about) == len(problem.parts)
        else f"In {listed(about)}, {note}."
        for note, about in labels.items()
    ]


def _is_docked(system: System, form: Form) -> bool:
    picks = (blank for blank in form.blanks if isinstance(blank, Pick))
    return system == "Moodle" and any(pick.style != "ticks" for pick in picks)


def _rules(system: System, part: Part, form: Form, fractions: bool) -> Iterator[str]:
    if isinstance(first := form.blanks[0], Number) and first.places:
        decimal = f"a decimal, rounded only at the end to {places_text(first.places)}"
        if fractions:
            yield f"enter each number as a fraction in lowest terms, such as 17/91, or as {decimal}"
            yield "no other form is read, such as a root or a sum"
        else:
            yield f"enter each number as {decimal}: **{system} cannot read a fraction here**"
        if part.tolerance:
            yield f"a decimal {tolerance_text(part.tolerance)} is right"
        if part.tolerance and system == "Moodle":
            # A gap has room for only so many ways to write each decimal in a wide range.
            yield "write a decimal with a point, and with no sign but the keyboard's minus"
        if part.may_be_infinite:
            yield f"enter {'inf' if system == 'Moodle' else CANVAS_INFINITY} for infinity"
    if part.penalty and _is_docked(system, form):
        yield f"a wrong choice loses {part.penalty:.0%} of its marks, and a blank loses none"


def rules(system: System, problem: Problem, forms: Sequence[Form], fractions: bool) -> str:
    """Markdown for the student. `fractions` says whether the blanks take those."""
    pairs = zip(problem.parts, forms, strict=True)
    return " ".join(_by_part(problem, (_rules(system, *pair, fractions) for pair in pairs)))


def _differences(system: System, asked: Asked, form: Form | None) -> Iterator[str]:
    part = asked.part
    if not (form and form.blanks):
        if not part.in_words:
            yield "a person must mark the answer"
        return
    first, *others = form.blanks
    has_shares = bool(others) or (isinstance(first, Pick) and first.style == "ticks")
    wants_shares = part.entry_marks or asked.form.is_true_or_false
    if has_shares and not wants_shares:
        yield "each right entry earns a share"
    if wants_shares and not has_shares and len(asked.form.fields) > 1:
        yield "no entry earns a share"
    if part.mistake_share and (system == "Canvas" or has_shares):
        yield "a named mistake earns no share"
    if part.penalty and not _is_docked(system, form):
        yield "a wrong choice loses no marks"


def differences(system: System, problem: Problem, forms: Sequence[Form]) -> list[str]:
    """Phrases on where `system` cannot mark as `byhand mark` does. An essay has no forms."""
    pairs = zip_longest(problem.parts, forms)
    found = (x for part, form in pairs for x in _differences(system, Asked(problem, part), form))
    return list(dict.fromkeys(found))


class Differences:
    """Gathers where an export marks a run's questions unlike byhand, for one message."""

    def __init__(self, system: System) -> None:
        self._system = system
        self._questions: dict[str, set[int]] = {}

    def add(self, found: Iterable[tuple[int, list[str]]]) -> None:
        for question, phrases in found:
            for phrase in phrases:
                self._questions.setdefault(phrase, set()).add(question)

    def tell(self, notify: Callable[[str], None]) -> None:
        told = [
            f"{phrase} (question{'s' * (len(numbers) > 1)} {', '.join(map(str, sorted(numbers)))})"
            for phrase, numbers in self._questions.items()
        ]
        if told:
            notify(f"In {self._system}, unlike in byhand mark, {'; '.join(told)}.")
