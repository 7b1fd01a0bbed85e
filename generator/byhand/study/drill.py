"""The drill that the terminal and the browser both run.

Every change is one transaction, which is saved before it is shown.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import msgspec
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.errors import InputError
from byhand.record.problem import LEVELS, Part, Problem, Step
from byhand.study.choosing import GAP, Knowledge, Pick, choose
from byhand.study.database import Database
from byhand.study.dealing import deal
from byhand.study.habits import habits
from byhand.study.judging import conclude, judged, judged_on_the_way
from byhand.study.memory import Memory, Result, memories
from byhand.study.plans import Plan
from byhand.study.progress import remembered
from byhand.study.tasks import (
    Attempt,
    State,
    Task,
    add_attempt,
    add_task,
    as_json,
    decoded_state,
    load_task,
    save_state,
)
from byhand.study.words import FILL_IN_THE_REST

# How far back a sitting is searched for misses and for numbers that were used.
_LOOK_BACK = 40


class Drill:
    def __init__(
        self, database: Database, bank: Bank, clock: Callable[[], float] = time.time
    ) -> None:
        self.database, self.bank, self.clock = database, bank, clock

    def start(self, plan: Plan) -> Task:
        """Open a sitting, and deal its first problem."""
        return self._deal(self._open_sitting(plan))

    def start_with(self, plan: Plan, problem: Problem, state: State) -> Task:
        """Open a sitting whose first problem was dealt elsewhere."""
        with self.database.transaction():
            return add_task(self.database, problem, state, sitting=self._open_sitting(plan))

    def _open_sitting(self, plan: Plan) -> int:
        return self.database.write("INSERT INTO sittings VALUES (NULL, ?)", as_json(plan))

    def due(self, course: str = "") -> list[Memory]:
        known = remembered(self.database, self.bank, course)
        return [memory for memory in known if memory.due <= self.clock()]

    def plan(self, sitting: int) -> Plan:
        [(text,)] = self.database.rows("SELECT plan FROM sittings WHERE id=?", sitting)
        return msgspec.json.decode(text, type=Plan)

    def task(self, id: int) -> Task:
        task = load_task(self.database, id)
        if task.sitting is None:
            raise InputError(f"Problem {id} belongs to a mock exam. Open it from the exam's page.")
        return task

    def latest(self) -> Task | None:
        """Return the problem at which the last sitting stopped, if there was a sitting."""
        found = self.database.rows(
            "SELECT id FROM tasks WHERE sitting IS NOT NULL ORDER BY id DESC LIMIT 1"
        )
        return self.task(found[0][0]) if found else None

    def score(self, task: Task) -> Counter[Result]:
        """Count the results of the problems in the task's sitting."""
        found = self.database.rows(
            "SELECT json_extract(state, '$.result') AS result, COUNT(*) FROM tasks "
            "WHERE sitting=? AND result IS NOT NULL GROUP BY result",
            task.sitting,
        )
        return Counter(dict(found))

    def next(self, task: Task) -> Task:
        assert task.sitting
        return self._deal(task.sitting)

    def another(self, task: Task) -> Task:
        """Deal a problem of the same kind, level and shape, with new numbers."""
        assert task.sitting and task.problem.level
        pick = Pick(task.state.target, task.problem.level, "Another like that", task.problem.shape)
        return self._deal(task.sitting, pick)

    def _deal(self, sitting: int, pick: Pick | None = None) -> Task:
        database, plan = self.database, self.plan(sitting)
        known = Knowledge(self.bank, memories(database), habits(database, self.bank), self.clock())
        [(count,)] = database.rows("SELECT COUNT(*) FROM tasks WHERE sitting=?", sitting)
        recent = database.rows(
            "SELECT id, kind, state, json_extract(problem, '$.fingerprint') FROM tasks "
            "WHERE sitting=? ORDER BY id DESC LIMIT ?",
            sitting,
            _LOOK_BACK,
        )
        rng = Rng(plan.seed, "drill", count)
        states = ((id, decoded_state(state)) for id, _, state, _ in recent[GAP:])
        waiting = [id for id, state in states if state.result == "missed" and not state.returned]
        missed = self.task(waiting[-1]) if waiting and not pick else None
        if missed:
            pick = _pick_again(missed, plan, known)
        latest, seen = [row[1] for row in recent], {row[3] for row in recent}
        pick, problem = _deal_or_fall_back(plan, pick, known, latest, seen, rng)
        with database.transaction():
            if missed:
                with self._changing(missed.id) as old:
                    old.state.returned = True
            state = State(pick.target, pick.reason, plan.steps)
            return add_task(database, problem, state, sitting=sitting)

    @contextmanager
    def _changing(self, id: int) -> Iterator[Task]:
        """Load the task afresh, as another window may have moved it on, and save it afterwards."""
        with self.database.transaction():
            task = self.task(id)
            yield task
            if not task.current:
                self._conclude(task, "hinted" if task.state.hints else "clean")
            save_state(self.database, id, task.state)

    def _conclude(self, task: Task, result: Result) -> None:
        conclude(self.database, task, result, self.clock())

    def answer(self, id: int, name: str, typed: str, boxes: Sequence[str] = ()) -> Attempt | None:
        """Mark the part `name`. An unreadable, unfinished or repeated answer is not counted.

        The result is None for an answer in words, and for a part that is no longer the current one.
        """
        with self._changing(id) as task:
            if not (part := _if_current(task, name)):
                return None
            task.state.drafts[name] = list(boxes or [typed])
            if part.in_words:
                task.state.comparing.append(name)
                return None
            attempt = self._verdict(task, part, typed)
            task.state.uncounted = None if attempt.is_counted else attempt
            if attempt.is_counted:
                self._record(task, attempt)
            return attempt

    def _verdict(self, task: Task, part: Part, typed: str) -> Attempt:
        latest = task.latest(part)
        if latest and latest.typed.split() == typed.split():
            return latest._replace(verdict="repeated")
        if task.asked(part).is_unfinished(typed):
            # To say whether the entries so far are right would let a student guess for free.
            return Attempt(part.name, typed, "unfinished", None, FILL_IN_THE_REST)
        if task.is_interim(part):
            return judged_on_the_way(task, part, typed, self.bank)
        return judged(task, task.accepted() | {part.name: typed}, self.bank)[part.name]

    def judge(self, id: int, name: str, right: bool) -> None:
        """Record the student's own verdict on an answer in words, after the model answer."""
        with self._changing(id) as task:
            if _if_current(task, name) and name in task.state.comparing:
                task.state.shown.append(name)
                self._record(task, task.own_verdict(name, right))

    def _record(self, task: Task, attempt: Attempt) -> None:
        add_attempt(self.database, task, attempt, self.clock())
        if not attempt.accepted:
            self._conclude(task, "missed")

    def keep_draft(self, id: int, name: str, boxes: Sequence[str]) -> None:
        with self._changing(id) as task:
            if _if_current(task, name):
                task.state.drafts[name] = list(boxes)

    def hint(self, id: int, name: str) -> None:
        with self._changing(id) as task:
            if _if_current(task, name) and name not in task.state.hints:
                task.state.hints.append(name)

    def find(self, id: int, name: str) -> None:
        """Ask for the values on the way to the part, to find the first that is wrong."""
        with self._changing(id) as task:
            if _if_current(task, name) and task.can_find:
                task.state.finding.append(name)

    def next_step(self, id: int, name: str) -> Step | None:
        """Open the next step that the part needs, if there is one."""
        with self._changing(id) as task:
            if not _if_current(task, name) or (place := task.next_step) is None:
                return None
            task.state.opened.append(place)
            self._conclude(task, "missed")
            return task.problem.working[place]

    def show_answer(self, id: int, name: str) -> None:
        with self._changing(id) as task:
            if _if_current(task, name):
                task.state.shown.append(name)
                self._conclude(task, "missed")

    def solution(self, id: int) -> None:
        with self._changing(id) as task:
            task.state.solution = True
            self._conclude(task, "missed")


def _if_current(task: Task, name: str) -> Part | None:
    part = task.current
    return part if part and part.name == name else None


def _deal_or_fall_back(
    plan: Plan, pick: Pick | None, known: Knowledge, latest: Sequence[str], seen: set[str], rng: Rng
) -> tuple[Pick, Problem]:
    """Deal the pick, or else another, and return the one that was dealt with its problem.

    A stored shape may be one that is drawn no more, and a topic may have too few statements.
    """
    while True:
        pick = pick or choose(plan, known, latest, rng)
        try:
            return pick, deal(pick, known, seen, rng)
        except InputError:
            if pick.shape:
                pick = pick._replace(shape=None)
                continue
            others = tuple(target for target in plan.targets if target != pick.target)
            # A kind that is broken must say so, and not be passed over.
            if not (others and known.bank.entry(pick.target.kind).reads):
                raise
            plan, pick = structs.replace(plan, targets=others), None


def _pick_again(missed: Task, plan: Plan, known: Knowledge) -> Pick:
    """Pick a missed problem's shape again, unless the student's level has dropped below it."""
    problem = missed.problem
    assert problem.level
    level = min(problem.level, known.level(plan, missed.state.target), key=LEVELS.index)
    shape = problem.shape if level == problem.level else None
    reason = "Back after a miss"
    return Pick(missed.state.target, level, reason, shape, missed.state.missed_statements)
