"""The faults of one finished problem."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import msgspec
from msgspec import structs

from byhand.answers import Asked
from byhand.answers.values import encode
from byhand.authoring.bank import Bank
from byhand.authoring.finishing import solved
from byhand.checks.equations import FORMULA, false_equations
from byhand.checks.prose import awkward, not_portable
from byhand.formats.tex.parser import parse
from byhand.marking.marker import mark
from byhand.record.problem import Problem


class Fault(NamedTuple):
    category: str
    detail: str


def exceeds(count: float, among: float, share: float) -> bool:
    """Whether `count` is above that share by more than the luck of a few draws explains."""
    return count > among * share + 2.5 * sqrt(among * share * (1 - share)) + 0.5


def _markdown(problem: Problem) -> str:
    parts = [
        text
        for part in problem.chain
        for text in (part.prompt, part.shown, part.hint, *part.key_points, *part.columns)
    ]
    interims = (interim for step in problem.working for interim in step.interims)
    parts += [text for one in interims for text in (one.label, *one.rows, *one.columns)]
    parts += [label.text for part in problem.chain for label in part.worded]
    slips = [mistake.sentence for mistake in problem.mistakes]
    options = [option.shown for option in problem.options or ()]
    own = [problem.question, problem.hint, problem.solution, problem.check, problem.watch_out]
    return "\n\n".join(filter(None, [*own, *parts, *slips, *options]))


@lru_cache(maxsize=20_000)
def _translation_faults(formula: str) -> tuple[Fault, ...]:
    try:
        parse(formula)
    except ValueError as error:
        return (Fault("math lost", f"{formula}: {error}"),)
    return ()


def text_faults(problem: Problem) -> Iterator[Fault]:
    markdown = _markdown(problem)
    yield from (Fault("false equation", formula) for formula in false_equations(markdown))
    yield from (Fault("not portable", detail) for detail in not_portable(markdown))
    yield from (Fault("awkward wording", detail) for detail in awkward(markdown))
    for formula in FORMULA.findall(markdown):
        yield from _translation_faults(formula)
    for mistake in problem.mistakes:
        if not mistake.sentence.startswith("You"):
            yield Fault("awkward wording", f'{mistake.name} does not start with "You"')


def key_faults(problem: Problem, bank: Bank) -> Iterator[Fault]:
    """Finds keys that the marker rejects, and givens that solve to other answers when read back."""
    for part in problem.chain:
        for text in filter(None, (part.typed, part.rounded) if not part.in_words else ()):
            if (verdict := mark(problem, {part.name: text}, bank)[part.name]).verdict != "right":
                yield Fault("key rejected", f"{part.name} = {text} is {verdict.verdict}")
    stored = msgspec.json.decode(msgspec.json.encode(problem), type=Problem)
    if encode(solved(bank.entry(problem.kind), stored.given).answers) != stored.answers:
        yield Fault("key rejected", f"solving {stored.given} again gives other answers")


def option_faults(problem: Problem, bank: Bank) -> Iterator[Fault]:
    for part in problem.chain:
        if len({label.typed.lower() for label in part.options}) < len(part.options):
            yield Fault("options clash", f"two options of {part.name} have one name")
    options = problem.options or ()
    texts = [option.shown for option in options]
    if len(set(texts)) < len(texts):
        yield Fault("options clash", f"two look the same: {texts}")
    if options:
        as_number = structs.replace(problem, options=msgspec.UNSET)
        name = problem.headline
        if next(o.value for o in options if o.right) != problem.answers[name]:
            yield Fault("options clash", f"the right one is not the answer: {texts}")
        if Asked(as_number, problem.parts[0]).form.style in ("number", "whole"):
            for option in options:
                verdict = mark(as_number, {name: option.shown.strip("$")}, bank)[name].verdict
                if (verdict == "right") != option.right:
                    yield Fault("options clash", f"{option.shown} is marked {verdict}: {texts}")
