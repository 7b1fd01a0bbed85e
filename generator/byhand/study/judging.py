"""The marker's verdicts as attempts, and what a problem's result does to the schedule."""

from collections.abc import Mapping
from contextlib import suppress

from byhand.answers import Asked, type_of
from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.record.problem import Part, Problem
from byhand.study.database import Database
from byhand.study.memory import Result, review
from byhand.study.tasks import Attempt, Task


def _pointer(problem: Problem, part: Part, typed: str) -> str:
    """Where in a list the student went wrong."""
    asked = Asked(problem, part)
    wrong = asked.wrong_entries(typed)
    # With another right answer, an entry that differs from the key's need not be wrong.
    if not wrong or part.also or len(set(asked.type.entry_names(asked.key))) == 1:
        return ""
    if asked.type.is_yes_or_no:
        # To name one would be to answer it.
        return f"You have judged {len(wrong)} of the {len(part.items)} wrongly."
    which = "only" if len(wrong) == 1 and not part.open_ended else "first"
    return f"The {which} entry that is wrong: {wrong[0]}."


def judged(problem: Problem, typed: Mapping[str, str], bank: Bank) -> dict[str, Attempt]:
    """`text` parts are left out: the student judges those."""
    parts = {part.name: part for part in problem.chain if not type_of(part).in_words}
    attempts = {}
    for name, said in mark(problem, {n: t for n, t in typed.items() if n in parts}, bank).items():
        note = said.note
        if said.verdict == "wrong" and not said.mistake:
            note = f"{_pointer(problem, parts[name], typed[name])} {note}".strip()
        attempts[name] = Attempt(name, typed[name], said.verdict, said.mistake, note)
    return attempts


def _missed_statements(task: Task) -> list[str]:
    """Those that the first answer got wrong, or all of them where that cannot be told."""
    problem, statements, part = task.problem, task.statements, task.problem.parts[0]
    if len(statements) < 2 or not task.attempts:
        return statements
    asked, typed = Asked(problem, part), task.attempts[0].typed
    if not asked.type.has_entries:
        with suppress(InputError):
            return [statements[choice - 1] for choice in (asked.read(typed).value, asked.key)]
    verdicts = zip(statements, asked.right_entries(typed), strict=False)
    return [statement for statement, is_right in verdicts if not is_right] or statements


def conclude(database: Database, task: Task, result: Result, now: float) -> None:
    """Reschedule the kind and its statements. Only a task's first result counts."""
    state = task.state
    if state.result:
        return
    state.result = result
    state.missed_statements = _missed_statements(task) if result == "missed" else []
    review(database, task.problem, "", result, now)
    known: Result = "hinted" if state.hint else "clean"
    for statement in task.statements:
        own = "missed" if statement in state.missed_statements else known
        review(database, task.problem, statement, own, now)
