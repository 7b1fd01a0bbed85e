"""Naming a mistake only as surely as all of a student's answers allow."""

from collections.abc import Mapping

from byhand.answers import Asked
from byhand.marking.verdicts import Verdict
from byhand.record.problem import Mistake, Problem


def could_be_guessed(asked: Asked) -> bool:
    """Whether the answer is one of a few: a pick, or a count of one digit."""
    return asked.form.can_be_guessed or (asked.form.style == "whole" and abs(asked.key) < 10)


def _is_ruled_out(
    problem: Problem, mistake: Mistake, name: str, fitting: Mapping[str, list[str] | None]
) -> bool:
    """The mistake would show in another answer too, and does not."""
    order = list(problem.answers)
    for part in problem.chain:
        if part.name == name or part.name not in fitting or part.name not in mistake.values:
            continue
        asked, fits = Asked(problem, part), fitting[part.name]
        value = asked.type.decode(mistake.values[part.name])
        if fits is None and not any(asked.type.alike(value, right) for right in asked.rights):
            return True
        # A later answer may have gone wrong in a second way, but an earlier one must show it.
        if fits and mistake.name not in fits and order.index(part.name) < order.index(name):
            return True
    return False


def named(
    problem: Problem, asked: Asked, fitting: Mapping[str, list[str] | None]
) -> Verdict | None:
    """The likeliest mistake that gives this answer, unless the other answers rule it out.

    `fitting` has the mistakes that give each answer; None for a right one.
    """
    name, mistakes = asked.part.name, {mistake.name: mistake for mistake in problem.mistakes}
    left = [
        m for m in fitting[name] or () if not _is_ruled_out(problem, mistakes[m], name, fitting)
    ]
    sure = {
        mistake
        for part in problem.chain
        if fitting.get(part.name) and not could_be_guessed(Asked(problem, part))
        for mistake in fitting[part.name] or ()
    }
    for mistake in sorted(left, key=lambda mistake: mistake not in sure):
        sentence = mistakes[mistake].sentence
        if mistake in sure:
            return Verdict("wrong", mistake, sentence)
        return Verdict("wrong", mistake, f"Perhaps {sentence[0].lower()}{sentence[1:]}", True)
    return None
