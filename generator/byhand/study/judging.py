"""The marker's verdicts as attempts, and what a problem's result does to the schedule."""

from collections.abc import Mapping

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.escaping import markdown_text
from byhand.marking.marker import mark
from byhand.study.database import Database
from byhand.study.memory import Result, review
from byhand.study.statements import missed_statements
from byhand.study.tasks import Attempt, Task, as_json


def _pointer(asked: Asked, typed: str) -> str:
    """Where in a list the student went wrong."""
    part, wrong = asked.part, asked.wrong_entries(typed)
    # With another right answer, an entry that differs from the key's need not be wrong.
    if not wrong or part.also or len(set(asked.entry_names)) == 1:
        return ""
    if asked.form.is_a_choice:
        # To name one would be to answer it.
        return f"You have judged {len(wrong)} of the {len(part.items)} wrongly."
    which = "only" if len(wrong) == 1 and not part.open_ended else "first"
    return f"The {which} entry that is wrong: {wrong[0]}."


def _wrong(asked: Asked, typed: str, note: str) -> Attempt:
    return Attempt(
        asked.part.name, typed, "wrong", None, f"{_pointer(asked, typed)} {note}".strip()
    )


def judged(task: Task, typed: Mapping[str, str], bank: Bank) -> dict[str, Attempt]:
    """Interims are left out, and so are answers in words, which the student judges."""
    problem, attempts = task.problem, {}
    parts = {part.name: part for part in problem.chain if not part.in_words}
    for name, said in mark(problem, {n: t for n, t in typed.items() if n in parts}, bank).items():
        if said.verdict == "wrong" and not said.mistake:
            attempts[name] = _wrong(Asked(problem, parts[name]), typed[name], said.note)
        else:
            # A mistake that is only suspected is told, but not counted.
            mistake = None if said.hedged else said.mistake
            attempts[name] = Attempt(name, typed[name], said.verdict, mistake, said.note)
    return attempts


def judged_interim(asked: Asked, typed: str) -> Attempt:
    try:
        answer = asked.read(typed)
    except InputError as error:
        return Attempt(asked.part.name, typed, "unreadable", None, markdown_text(str(error)))
    if asked.type.stands_for(answer, asked.key):
        return Attempt(asked.part.name, typed, "right", None, "")
    return _wrong(asked, typed, asked.remark(answer))


def conclude(database: Database, task: Task, result: Result, now: float) -> None:
    """Reschedule the kind and its statements. Only a task's first result counts."""
    state = task.state
    if state.result:
        return
    state.result, target = result, as_json(state.target)
    state.missed_statements = missed_statements(task) if result == "missed" else []
    review(database, task.problem, "", target, result, now)
    known: Result = "hinted" if state.hints else "clean"
    for statement in task.statements:
        own = "missed" if statement in state.missed_statements else known
        review(database, task.problem, statement, target, own, now)
