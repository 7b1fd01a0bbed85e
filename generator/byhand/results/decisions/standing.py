"""Which decisions stand, whatever the order in which their steps arrived."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from byhand.results.decisions.model import ON_ANSWERS, Decision, Step, Subject


class Decisions:
    """A decision stands unless its step is undone, or a step that is not undone replaces it."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps: dict[str, Step] = {}
        self.undone: set[str] = set()
        # Those that stand. A list is replaced, and never changed, so that it can be compared fast.
        self.on_answers: dict[Subject, list[Decision]] = {}
        self.on_whose: dict[Subject, list[Decision]] = {}
        self.by_id: dict[str, Decision] = {}
        self._made: dict[Subject, list[tuple[str, Decision]]] = defaultdict(list)
        self._replacing_steps: dict[str, list[str]] = defaultdict(list)
        self.add(steps)

    def add(self, steps: Iterable[Step]) -> None:
        """Take in steps. One that is known already, as from a copy of a file, counts once."""
        touched: list[Decision] = []
        for step in steps:
            if step.id in self.steps:
                continue
            self.steps[step.id] = step
            if step.undoes:
                self.undone.add(step.undoes)
                touched += self.steps[step.undoes].decisions if step.undoes in self.steps else ()
            for decision in step.decisions:
                self.by_id[decision.id] = decision
                self._made[decision.subject].append((step.id, decision))
                for id in decision.replaces:
                    self._replacing_steps[id].append(step.id)
            touched += step.decisions
        touched += [self.by_id[id] for own in touched for id in own.replaces if id in self.by_id]
        for subject in {decision.subject for decision in touched}:
            self._sift(subject)

    def is_replaced(self, decision: Decision) -> bool:
        return not self.undone.issuperset(self._replacing_steps.get(decision.id, ()))

    def _sift(self, subject: Subject) -> None:
        standing = [
            decision
            for step, decision in self._made[subject]
            if step not in self.undone
            and decision.action != "withdraw"
            and not self.is_replaced(decision)
        ]
        for index, is_on_answers in ((self.on_answers, True), (self.on_whose, False)):
            if found := [own for own in standing if (own.action in ON_ANSWERS) == is_on_answers]:
                index[subject] = found
            else:
                index.pop(subject, None)


def voices(decisions: Sequence[Decision]) -> list[Decision]:
    """Return those that have a say on one matter. Of a table's lines, only the last has."""
    lines = [decision for decision in decisions if decision.line]
    last = [max(lines, key=lambda decision: decision.line)] if lines else []
    return [*last, *(decision for decision in decisions if not decision.line)]
