"""What shows only over many versions: answers to learn by heart, and unequal work."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from statistics import median

from byhand.checks.faults import Fault, exceeds
from byhand.checks.steps import early_answers
from byhand.maths.exact import leaves
from byhand.record.effort import Effort, effort
from byhand.record.problem import Problem

_COMMONEST = 0.3
# A small count or a choice has few values to take.
_COMMONEST_OF_FEW = 0.6
_EARLY_BY_CHANCE = 0.6
# The share of a shape's versions whose work may be unlike the rest, and what counts as unlike.
_UNLIKE = 0.03
_OPERATIONS_APART, _SHARE_APART = 5, 0.2


class Versions:
    """The draws of one kind at one level."""

    def __init__(self, facts: Collection[str]) -> None:
        self._facts, self._count = facts, 0
        self._answers: dict[str, Counter[str]] = defaultdict(Counter)
        self._few: set[str] = set()
        self._allows_infinity: dict[str, set[bool]] = defaultdict(set)
        self._early: Counter[str] = Counter()
        self._efforts: dict[str, list[Effort]] = defaultdict(list)
        self._demands: dict[str, set[Hashable]] = defaultdict(set)

    def add(self, problem: Problem, shape: str, demand: Hashable) -> None:
        self._count += 1
        for part in problem.parts:
            self._allows_infinity[part.name].add(part.may_be_infinite)
            if part.name not in self._facts and not part.key_points:
                self._answers[part.name][part.typed] += 1
                if [type(entry) for entry in leaves(problem.answers[part.name])] == [int]:
                    self._few.add(part.name)
        self._early.update(early_answers(problem))
        self._efforts[shape].append(effort(problem))
        self._demands[shape].add(demand)

    def faults(self) -> Iterator[Fault]:
        for name, answers in self._answers.items():
            [(typed, times)] = answers.most_common(1)
            if exceeds(times, self._count, _COMMONEST_OF_FEW if name in self._few else _COMMONEST):
                yield Fault("learnt by heart", f"{name} is {typed} in {times} of {self._count}")
        for name, allowed in self._allows_infinity.items():
            if allowed == {True, False}:
                # Only the versions with an infinite key would say how infinity is written.
                detail = f"{name} is sometimes infinite, so declare it with may_be_infinite=True"
                yield Fault("answer given away", detail)
        for detail, times in self._early.items():
            if exceeds(times, self._count, _EARLY_BY_CHANCE):
                yield Fault("answer given away", f"{detail} in {times} of {self._count}")

    def unequal_work(self) -> Iterator[Fault]:
        """Versions of a question share a shape, so only those of one shape are compared."""
        for shape, efforts in self._efforts.items():
            if len(self._demands[shape]) > 1:
                yield Fault("unequal work", f"items of unlike demand ({shape})")
            classes = Counter(each.arithmetic for each in efforts)
            if exceeds(len(efforts) - max(classes.values()), len(efforts), _UNLIKE):
                found = ", ".join(f"{times} with {name}" for name, times in classes.most_common())
                yield Fault("unequal work", f"{found} ({shape})")
            counts = [each.operations for each in efforts]
            apart = _OPERATIONS_APART + _SHARE_APART * (usual := median(counts))
            if exceeds(sum(abs(count - usual) > apart for count in counts), len(counts), _UNLIKE):
                found = f"{min(counts)} to {max(counts)} operations, usually {usual:.0f}"
                yield Fault("unequal work", f"{found} ({shape})")

    def work(self) -> tuple[str, str]:
        """The usual minutes, and the widest spread of one shape's minutes about their median."""
        minutes = [sorted(each.minutes for each in own) for own in self._efforts.values()]
        if not minutes:
            return "", ""
        spread = max((own[-1] - own[0]) / 2 / median(own) for own in minutes)
        return f"{median(each for own in minutes for each in own):.1f}", f"±{spread:.0%}"
