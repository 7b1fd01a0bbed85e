"""What a student is shown and told. The desktop and the browser both run this very file."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from byhand.answers import Asked, type_of
from byhand.papers.ready_made import ready_made
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.exams import Exams
from byhand.study.judging import judged
from byhand.study.plans import KIND, plan_for
from byhand.study.site.asking import send
from byhand.study.site.contents import Contents
from byhand.study.web.app import create_app


@contextmanager
def _drill(contents):
    bank = msgspec.json.decode(Path(contents).read_bytes(), type=Contents).bank()
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        drill = Drill(database, bank, clock=lambda: 1_800_000_000.0)
        app = create_app(drill, is_static=True)
        app.jinja_env.globals["token"] = lambda size: ""
        yield drill, app


def _scripts(problem):
    """Yield a right script, one for each known mistake, and some that show no work."""
    right = {part.name: part.typed for part in problem.parts}
    yield right
    for mistake in problem.mistakes:
        parts = [part for part in problem.parts if part.name in mistake.values]
        yield right | {
            part.name: type_of(part).typed(type_of(part).decode(mistake.values[part.name]))
            for part in parts
        }
    for text in ("1", "0.33, 2", "sqrt(2)/3", "?"):
        yield dict.fromkeys(right, text)


def of_kind(contents, kind, levels, seeds):
    lines = []
    with _drill(contents) as (drill, app):
        for level in levels:
            for seed in seeds:
                plan = plan_for(drill.bank, [KIND + kind], level=level, steps=True, seed=seed)
                task = drill.start(plan)
                lines.append(msgspec.json.encode(task.problem).decode())
                lines += (repr(judged(task, typed, drill.bank)) for typed in _scripts(task.problem))
                lines.append(repr(drill.answer(task.id, task.current.name, task.current.typed)))
                drill.solution(task.id)
                lines += send(app, f"/drill/{task.id}")[1].text.splitlines()
    return lines


def of_exam(contents, quiz, seed):
    """Sit a paper with every third part wrong, and return its problems, verdicts and marks."""
    with _drill(contents) as (drill, _):
        exams = Exams(drill)
        id, drafts = exams.start(ready_made(quiz, drill.bank), seed), {}
        for task in exams.exam(id).tasks:
            for number, part in enumerate(task.parts, task.id):
                boxes = list(Asked(task.problem, part).entries())
                drafts.setdefault(task.id, {})[part.name] = (
                    boxes if number % 3 else ["1", *boxes[1:]]
                )
        exams.save(id, drafts)
        exam = exams.hand_in(id)
        marked = ((task.problem, task.attempts, exam.earned_on(task)) for task in exam.tasks)
        return [*(msgspec.json.encode(each).decode() for each in marked), str(exam.score)]
