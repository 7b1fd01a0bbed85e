"""Which problem comes next: a miss of this sitting, then what is due, then what is weak or new."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from byhand.authoring.bank import Bank, Entry
from byhand.authoring.rng import Rng
from byhand.record.problem import Level, ShapeFields
from byhand.study.habits import Habit, mistakes_of
from byhand.study.memory import Memory
from byhand.study.plans import Plan, Target

# How many other problems stand between a miss and its return, or two turns of one kind.
GAP = 2
_HABIT_WEIGHT = 3
_NEW_WEIGHT = 2
_GRAINS = 1_000_000


class Pick(NamedTuple):
    target: Target
    level: Level
    reason: str
    # None for any of the level's shapes.
    shape: ShapeFields | None = None
    # Statements that are to be asked again.
    statements: Sequence[str] = ()


class Knowledge:
    """What is known of the student at one moment."""

    def __init__(
        self, bank: Bank, memories: Sequence[Memory], habits: set[Habit], now: float
    ) -> None:
        self.bank, self.habits, self.now = bank, habits, now
        self.kinds = {memory.kind: memory for memory in memories if not memory.statement}
        self._due: dict[str, list[Memory]] = {}
        # Statements that need no practice yet.
        self.resting: set[str] = set()
        for memory in memories:
            if memory.due <= now:
                self._due.setdefault(memory.kind, []).append(memory)
            elif memory.statement:
                self.resting.add(memory.statement)

    def due(self, target: Target) -> list[Memory]:
        """Return what is due of the target's kind, less the statements of other courses."""
        due = self._due.get(target.kind, ())
        has_statements = any(memory.statement for memory in due)
        ids = (
            self.bank.entry(target.kind).load().statement_ids(target.variant)
            if has_statements
            else ()
        )
        return [memory for memory in due if not memory.statement or memory.statement in ids]

    def level(self, plan: Plan, target: Target) -> Level:
        memory = self.kinds.get(target.kind)
        return target.nearest(plan.level or (memory.level if memory else "easy"))

    def habits_in(self, entry: Entry) -> set[str]:
        known = mistakes_of(entry) if self.habits else {}
        return {name for name, habit in known.items() if habit in self.habits}

    def need(self, entry: Entry) -> float:
        memory = self.kinds.get(entry.name)
        # A mastered kind still comes up, at a fifth of the rate of one that is not known at all.
        need = 2.5 - 2 * memory.mastery(self.now) if memory else _NEW_WEIGHT
        return need * (_HABIT_WEIGHT if self.habits_in(entry) else 1)

    def reason(self, entry: Entry) -> str:
        if entry.name not in self.kinds:
            return "New"
        return "Tests a mistake that you repeat" if self.habits_in(entry) else ""


def choose(plan: Plan, known: Knowledge, latest: Sequence[str], rng: Rng) -> Pick:
    """Pick the next problem. `latest` holds the sitting's kinds so far, the newest first."""
    targets, bank = plan.targets, known.bank
    # In a short list, pausing too many kinds would leave the weights nothing to decide.
    paused = latest[: min(GAP, len({target.kind for target in targets}) // 3)]
    due = [target for target in targets if known.due(target) and target.kind not in latest[:GAP]]
    pool = due or [target for target in targets if target.kind not in paused]
    totals = list(accumulate(t.weight * known.need(bank.entry(t.kind)) for t in pool))
    target = pool[bisect(totals, rng.integer(0, _GRAINS - 1) / _GRAINS * totals[-1])]
    reviews = known.due(target)
    return Pick(
        target,
        known.level(plan, target),
        "Due for review" if reviews else known.reason(bank.entry(target.kind)),
        statements=[memory.statement for memory in reviews if memory.statement],
    )
