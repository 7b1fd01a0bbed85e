"""The marker's verdicts as attempts, and what a problem's result does to the schedule."""

from collections.abc import Mapping

from msgspec import structs

from byhand.answers import Asked
from byhand.authoring.bank import Bank
from byhand.marking.marker import mark
from byhand.marking.verdicts import Verdict
from byhand.record.problem import Part, Value
from byhand.study.carrying import carried_on
from byhand.study.database import Database
from byhand.study.memory import Result, review
from byhand.study.statements import missed_statements
from byhand.study.tasks import Attempt, Task, as_json
from byhand.study.words import FOLLOWS_ON_THE_WAY


def _where_it_is_wrong(asked: Asked, typed: str) -> str:
    """Return a sentence that points to the first wrong entry of a list, if one can be named."""
    part, wrong = asked.part, asked.wrong_entries(typed)
    # With another right answer, an entry that differs from the key's need not be wrong.
    if not wrong or part.also or len(set(asked.entry_names)) == 1:
        return ""
    if asked.form.is_a_choice:
        # To name one would be to answer it.
        return f"You have judged {len(wrong)} of the {len(part.items)} wrongly."
    which = "only" if len(wrong) == 1 and not part.open_ended else "first"
    return f"The {which} entry that is wrong: {wrong[0]}."


def _as_attempt(asked: Asked, typed: str, said: Verdict) -> Attempt:
    note = said.note
    if said.verdict == "wrong" and not said.mistake:
        note = f"{_where_it_is_wrong(asked, typed)} {note}".strip()
    # A mistake that is only suspected is told, but not counted.
    mistake = None if said.hedged else said.mistake
    return Attempt(asked.part.name, typed, said.verdict, mistake, note)


def judged(task: Task, typed: Mapping[str, str], bank: Bank) -> dict[str, Attempt]:
    """Mark the problem's own parts in `typed`, except those in words, which the student judges."""
    parts = {part.name: part for part in task.problem.chain if not part.in_words}
    verdicts = mark(task.problem, {n: text for n, text in typed.items() if n in parts}, bank)
    return {
        name: _as_attempt(task.asked(parts[name]), typed[name], said)
        for name, said in verdicts.items()
    }


def _marked_against(task: Task, part: Part, key: Value, typed: str, bank: Bank) -> Attempt:
    """Mark `typed` as the answer to a problem of no kind, whose one part has this key."""
    alone = structs.replace(
        task.problem, kind="", parts=(part,), other_parts=(), answers={part.name: key}, mistakes=()
    )
    return _as_attempt(Asked(alone, part), typed, mark(alone, {part.name: typed}, bank)[part.name])


def judged_on_the_way(task: Task, part: Part, typed: str, bank: Bank) -> Attempt:
    """Mark a value on the way against its key, and then against the student's own working."""
    attempt = _marked_against(task, part, task.route.problem.answers[part.name], typed, bank)
    if attempt.verdict != "wrong" or (own := carried_on(task, part, bank)) is None:
        return attempt
    following = _marked_against(task, part, own, typed, bank)
    if following.accepted:
        return following._replace(verdict="follows", note=FOLLOWS_ON_THE_WAY)
    # Point to an entry that is wrong by the way that the student is nearer to.
    asked = task.asked(part)
    answer = asked.read(typed)
    is_nearer = asked.share(answer, asked.type.decode(own)) > asked.share(answer, asked.key)
    return following if is_nearer else attempt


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
