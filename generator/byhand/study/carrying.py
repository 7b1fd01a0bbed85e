"""Follow-through for a value on the way: what it comes to from the student's own earlier values.

Those values were all accepted, so they differ from the key only by rounding, by scale or by the
choice between two right answers.
"""

from collections.abc import Iterator
from typing import Any

from jinja2 import UndefinedError

from byhand.authoring.bank import Bank
from byhand.authoring.outcome import BROKEN_CHAIN
from byhand.authoring.wording import Wording
from byhand.marking.following import Follower
from byhand.record.problem import Part, Value
from byhand.study.route import value_of
from byhand.study.tasks import Task

# A template may rely on exact values, and an older problem may have other steps and labels.
_CANNOT_FOLLOW = (*BROKEN_CHAIN, ValueError, TypeError, AttributeError, UndefinedError)


def _changed_values(task: Task) -> Iterator[tuple[Part, Any, Any]]:
    """Yield each accepted answer that is not exactly the key: its part, the key and its value."""
    accepted = task.accepted()
    for part in (stop.part for stop in task.route.stops):
        if part.name not in accepted or part.in_words:
            continue
        asked = task.asked(part)
        answer = asked.read(accepted[part.name])
        if part.places is not None:
            own = answer.value
        else:
            own = next((x for x in asked.rights if asked.type.stands_for(answer, x)), asked.key)
        if own != asked.key:
            yield part, asked.key, own


def _pieces(key: Any, own: Any) -> Iterator[tuple[Any, Any]]:
    """Yield the two values, and each pair of their rows and numbers that differ."""
    if key != own:
        yield key, own
        if isinstance(key, tuple):
            for pair in zip(key, own, strict=False):
                yield from _pieces(*pair)


def carried_on(task: Task, part: Part, bank: Bank) -> Value | None:
    """Return the stored value of the interims in `part` as the student would work them out.

    The kind's chain and template are run again with the student's values put in. The result is
    None where the student has kept to the key, or where that cannot be done.
    """
    try:
        changed = list(_changed_values(task))
        if not changed or not (chain := Follower(task.problem, bank).chain):
            return None
        own_parts = {part.name: own for part, _, own in changed if not task.is_interim(part)}
        own_values: dict[Any, Any] = {}
        for earlier, key, own in changed:
            # The entries of a multiple are no roundings of the key's, and stand for nothing else.
            own_values.update([(key, own)] if task.asked(earlier).form.up_to else _pieces(key, own))
        own_chain = type(chain)(chain.given, **own_parts)
        entry, stop = bank.entry(task.problem.kind), task.route.stop(part)
        steps = Wording(entry, own_chain, task.state.target.style, own_values).steps
        label = task.problem.working[stop.step].label
        again = {x.label: x for step in steps if step.label == label for x in step.interims}
        return value_of([again[interim.label] for interim in stop.interims])
    except _CANNOT_FOLLOW:
        return None
