"""The marker's verdicts as attempts, and what a problem's result does to the schedule."""

from collections.abc import Mapping

from byhand.answers.comparing import stands_for
from byhand.answers.typed import Answer, prepared, read_answer
from byhand.answers.values import decode
from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.marking.marker import mark
from byhand.record.problem import Part, Problem
from byhand.study.database import Database
from byhand.study.memory import Result, review
from byhand.study.tasks import Attempt, Task

_ITEMISED = ("numbers", "points", "assignment", "choices")
_YES_OR_NO = ("truths", "selection")


def _read(problem: Problem, part: Part, typed: str) -> Answer | None:
    """None for an answer that only the marker can place, such as an option's letter."""
    key, points = problem.answers[part.name], problem.given.get("points", ())
    try:
        return read_answer(part, prepared(part, typed), key, points)
    except InputError:
        return None


def _wrong_entries(problem: Problem, part: Part, typed: str) -> list[int]:
    """Positions among the part's items."""
    answer = _read(problem, part, typed) if part.type in (*_ITEMISED, *_YES_OR_NO) else None
    if not (answer and answer.numbered and part.items):
        return []
    key = decode(part.type, problem.answers[part.name])
    width = len(answer.decimals) // len(answer.value)
    entries = (
        Answer((entry,), answer.decimals[index * width : (index + 1) * width])
        for index, entry in enumerate(answer.value[: len(key)])
    )
    return [i for i, entry in enumerate(entries) if not stands_for(part, entry, (key[i],))]


def _pointer(problem: Problem, part: Part, typed: str) -> str:
    """Where in a list the student went wrong."""
    wrong = _wrong_entries(problem, part, typed)
    # With another right answer, an entry that differs from the key's need not be wrong.
    if not wrong or part.also or len(part.items) == 1:
        return ""
    if part.type in _YES_OR_NO:
        # To name one would be to answer it.
        return f"You have judged {len(wrong)} of the {len(part.items)} wrongly."
    which = "only" if len(wrong) == 1 and not part.open_ended else "first"
    return f"The {which} entry that is wrong: {part.items[wrong[0]].shown}."


def judged(problem: Problem, typed: Mapping[str, str], bank: Bank) -> dict[str, Attempt]:
    """`text` parts are left out: the student judges those."""
    parts = {part.name: part for part in problem.chain if part.type != "text"}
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
    typed = task.attempts[0].typed
    if part.type == "choice" and (answer := _read(problem, part, typed)):
        return [statements[choice - 1] for choice in (answer.value, problem.answers[part.name])]
    return [statements[index] for index in _wrong_entries(problem, part, typed)] or statements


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
