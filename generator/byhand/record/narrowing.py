"""A finished problem cut down to some of its parts."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from byhand.record.problem import Part, Problem, Step


def checks_of(parts: Iterable[Part]) -> str:
    """Return the checks of these parts as one paragraph. A check that they share is said once."""
    return " ".join(dict.fromkeys(part.check for part in parts if part.check))


def carried_prompts(problem: Problem, part: Part) -> list[str]:
    """Return the earlier prompts of an own question that bring numbers which this part may need."""
    earlier = problem.parts[: problem.parts.index(part)] if problem.formulas else ()
    return [other.prompt for other in earlier if any(map(str.isdigit, other.prompt))]


def _steps_for(problem: Problem, names: set[str]) -> tuple[Step, ...]:
    """Return the steps up to the last of these parts, less those that only other parts need."""
    settling = [place for place, step in enumerate(problem.steps) if names & {*step.parts}]
    if not settling:
        return problem.steps
    return tuple(
        step
        for step in problem.steps[: settling[-1] + 1]
        if not step.only_for or names & {*step.parts, *step.only_for}
    )


def asking_only(problem: Problem, parts: Sequence[Part]) -> Problem:
    """Return the problem with `parts` asked in place of its own.

    If that leaves out a part that was asked, the hint, working and check become those of `parts`.
    The watch-out goes, since it names the old parts by their letters.
    """
    names = {part.name for part in parts}
    others = tuple(part for part in problem.chain if part.name not in names)
    narrowed = structs.replace(problem, parts=tuple(parts), other_parts=others)
    if all(part.name in names for part in problem.parts):
        return narrowed
    steps = _steps_for(problem, names)
    solution = "\n\n".join(step.markdown for step in steps) or problem.solution
    unused = {name for name in problem.figures if f"(figure:{name})" in problem.solution}
    unused -= {name for name in unused if f"(figure:{name})" in solution + problem.question}
    return structs.replace(
        narrowed,
        hint=" ".join(part.hint for part in parts if part.hint) or problem.hint,
        solution=solution,
        steps=steps,
        check=checks_of(parts),
        watch_out="",
        figures={name: figure for name, figure in problem.figures.items() if name not in unused},
    )
