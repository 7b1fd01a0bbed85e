"""Students for the tests: one who knows every answer, and one who slips."""

from byhand.answers.showing import typed
from byhand.answers.values import decode
from byhand.maths.exact import leaves
from byhand.study.boxes import form_for
from byhand.study.plans import plan_for

DAY = 24 * 3600


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


def start(drill, *names, seed=1, **options):
    return drill.start(plan_for(drill.bank, names, seed=seed, **options))


def solve(drill, task, until=None):
    """Answer rightly, up to the part called `until`."""
    while (part := drill.task(task.id).current) and part.name != until:
        attempt = drill.answer(task.id, part.name, part.typed)
        if part.type == "text":
            drill.judge(task.id, part.name, True)
        else:
            assert attempt.verdict == "right", (task.problem.kind, part.name, attempt)
    return drill.task(task.id)


def slip(problem, mistake, name):
    """What a student who makes that mistake types for the part `name`."""
    part = next(part for part in problem.chain if part.name == name)
    values = next(made.values for made in problem.mistakes if made.name == mistake)
    return typed(part, decode(part.type, values[name]))


def right_boxes(problem, part):
    if form_for(problem, part).size == 1:
        return [part.typed]
    return boxes_for(problem, part, problem.answers[part.name])


def boxes_for(problem, part, value):
    form = form_for(problem, part)
    if form.size == 1:
        return [typed(part, decode(part.type, value))]
    if form.style == "tick":
        ticks = [*value, not any(value)]
        return [row.item.typed * tick for row, tick in zip(form.rows, ticks, strict=True)]
    if part.type == "truths":
        return ["T" if truth else "F" for truth in value]
    if form.style == "pick":
        return [form.options[choice - 1].typed for choice in value]
    return [*leaves(value), *[""] * form.size][: form.size]
