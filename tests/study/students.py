"""Students for the tests: one who knows every answer, and one who slips."""

from byhand.answers import Asked, type_of
from byhand.study.plans import KIND, plan_for

DAY = 24 * 3600


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


def start(drill, *names, seed=1, **options):
    names = [KIND * (name in drill.bank.entries) + name for name in names]
    return drill.start(plan_for(drill.bank, names, seed=seed, **options))


def solve(drill, task, until=None):
    """Answer rightly, up to the part called `until`."""
    while (part := drill.task(task.id).current) and part.name != until:
        attempt = drill.answer(task.id, part.name, part.typed)
        if part.in_words:
            drill.judge(task.id, part.name, True)
        else:
            assert attempt.verdict == "right", (task.problem.kind, part.name, attempt)
    return drill.task(task.id)


def slip(problem, mistake, name):
    """What a student who makes that mistake types for the part `name`."""
    part = next(part for part in problem.chain if part.name == name)
    values = next(made.values for made in problem.mistakes if made.name == mistake)
    return type_of(part).typed(type_of(part).decode(values[name]))


def right_boxes(problem, part):
    return Asked(problem, part).entries()
