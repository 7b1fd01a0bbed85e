"""An instructor's one-off question as a finished problem."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from typing import Any

from msgspec import structs

from byhand.answers import with_key
from byhand.answers.values import encode
from byhand.escaping import markdown_text
from byhand.reading.numbers import read_stored
from byhand.record.figure import Figure
from byhand.record.marks import stored
from byhand.record.problem import LETTERS, Label, Part, Problem, Step, Tolerance
from byhand.record.question import OneOff, OwnPart
from byhand.record.run import OWN
from byhand.writing.numbers import places_for

_TRUTHS = ("True", "False")


def _part(own: OwnPart, solution: str, precision: int) -> tuple[Part, Any]:
    labels = tuple(Label(a, text=text) for a, text in zip(LETTERS, own.options, strict=False))
    # A sentence put straight after a table would join its last row.
    lead = own.text and own.text + ("\n\n" if "\n" in own.text else " ")
    marks = 1 if own.marks is None else stored(own.marks)
    part = Part(own.id, "text", marks, None, own.text, "", "", hint=own.hint)
    value: Any
    if own.answer is not None:
        value = read_stored(own.answer)
        part = structs.replace(part, type="number", places=places_for(value, precision))
        # A key of 5.83 may itself be rounded, and 35/6 is then no less right.
        if own.decimals >= (part.places or 0):
            part = structs.replace(part, tolerance=Tolerance(f"1/{2 * 10**own.decimals}"))
    elif isinstance(own.right, tuple):
        value = tuple(place in own.right for place in range(1, len(labels) + 1))
        prompt = f"{lead}Tick all that apply."
        part = structs.replace(part, type="selection", items=labels, prompt=prompt)
    elif own.options == _TRUTHS:
        value, labels = own.right, tuple(Label(word[0], word) for word in _TRUTHS)
        part = structs.replace(part, type="choice", options=labels)
    elif labels:
        value, prompt = own.right, f"{lead}Choose one option."
        part = structs.replace(part, type="choice", options=labels, prompt=prompt)
    else:
        value = solution or "; ".join(own.key_points) or "The quiz gives no model answer."
        part = structs.replace(part, key_points=own.key_points)
    part = with_key(part, value)
    if part.worded and isinstance(value, int):
        part = structs.replace(part, shown=f"{part.shown}: {own.options[value - 1]}")
    return part, encode(value)


def _steps(own: OneOff) -> Iterator[Step]:
    """Words to be judged have their solution as their answer, so no step says it again."""
    worked = [part.answer is not None or bool(part.options) for part in own.parts]
    if own.solution and (len(own.parts) > 1 or worked[0] or own.parts[0].solution):
        yield Step("", own.solution)
    for letter, part, is_worked in zip(LETTERS.lower(), own.parts, worked, strict=False):
        if part.solution and is_worked:
            yield Step(f"Part ({letter})", part.solution)


# It is the same on every paper.
@lru_cache(maxsize=256)
def one_off_problem(id: str, own: OneOff, precision: int) -> Problem:
    """Its picture is only named. The record holds the file."""
    whole = own.solution if len(own.parts) == 1 else ""
    made = [_part(part, part.solution or whole, own.precision or precision) for part in own.parts]
    parts, alt = tuple(part for part, _ in made), " ".join(own.alt.split()) or "A picture"
    link = own.picture and f"\n\n![{markdown_text(alt)}](figure:{own.picture})"
    asked = (own.text, own.picture, [(part.text, part.options) for part in own.parts])
    return Problem(
        id=id,
        kind=OWN,
        topic=OWN,
        title="",
        level=None,
        shape=None,
        given={},
        fingerprint=sha256(ascii(asked).encode()).hexdigest()[:16],
        answers={part.name: value for part, value in made},
        parts=parts,
        other_parts=(),
        headline=parts[-1].name,
        mistakes=(),
        question=(own.text + link).lstrip(),
        hint=own.hint or " ".join(part.hint for part in parts if part.hint),
        solution="\n\n".join(step.markdown for step in _steps(own)),
        check="",
        watch_out="",
        figures={own.picture: Figure(alt, "picture")} if own.picture else {},
    )
