"""A drill that belongs to some courses, and so sets everything as they do."""

from collections.abc import Sequence

from msgspec import Struct, structs

from byhand.authoring.bank import Bank
from byhand.record.run import Style
from byhand.study.plans import Plan, Target, plan_for


class OwnCourses(Struct, frozen=True, eq=False):
    """Some ready-made quizzes, and their targets. A site stores those, as they are slow to find."""

    names: tuple[str, ...] = ()
    targets: tuple[Target, ...] = ()

    @classmethod
    def named(cls, names: Sequence[str], bank: Bank) -> "OwnCourses":
        return cls(tuple(names), plan_for(bank, names).targets if names else ())

    def _setting(self, kind: str) -> list[Target]:
        return [target for target in self.targets if target.kind == kind]

    def style_for(self, kind: str) -> Style:
        """Return the notation of the first course that sets the kind, or else of the first."""
        return next((target.style for target in (*self._setting(kind), *self.targets)), Style())

    def applied_to(self, plan: Plan) -> Plan:
        """Return the plan with each kind that no course brought into it set as these set it."""
        targets = list[Target]()
        for target in plan.targets:
            setting = self._setting(target.kind)
            if target == Target(target.kind, target.weight) and setting:
                share = target.weight / len(setting)
                targets += (structs.replace(each, weight=share) for each in setting)
            elif target.style == Style() and target not in setting:
                targets.append(structs.replace(target, style=self.style_for(target.kind)))
            else:
                targets.append(target)
        return structs.replace(plan, targets=tuple(targets))
