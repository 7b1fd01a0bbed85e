"""A drill that belongs to some courses, and so sets everything as they do."""

from collections.abc import Sequence

from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.record.run import Style
from byhand.study.plans import Plan, Target, plan_for


def _targets_of(courses: Sequence[str], bank: Bank) -> tuple[Target, ...]:
    return plan_for(bank, courses).targets if courses else ()


def style_for(kind: str, courses: Sequence[str], bank: Bank) -> Style:
    """Return the notation of the first course that sets the kind, or else of the first course."""
    targets = _targets_of(courses, bank)
    setting = [target for target in targets if target.kind == kind] or targets
    return setting[0].style if setting else Style()


def as_courses_set(plan: Plan, courses: Sequence[str], bank: Bank) -> Plan:
    """Return the plan with each kind that no course brought into it set as `courses` set it."""
    own, targets = _targets_of(courses, bank), list[Target]()
    for target in plan.targets:
        same_kind = [each for each in own if each.kind == target.kind]
        if target == Target(target.kind, target.weight) and same_kind:
            share = target.weight / len(same_kind)
            targets += (structs.replace(each, weight=share) for each in same_kind)
        elif target.style == Style() and target not in own and own:
            targets.append(structs.replace(target, style=(same_kind or own)[0].style))
        else:
            targets.append(target)
    return structs.replace(plan, targets=tuple(targets))
