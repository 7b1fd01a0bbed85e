"""A problem that was put to the student, and what they have done with it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.formats.pages.sections import asks
from byhand.record.problem import Part, Problem, Step
from byhand.study.database import Database
from byhand.study.memory import Result
from byhand.study.plans import Target
from byhand.study.route import Route, route_of
from byhand.study.words import ALL_RIGHT_SO_FAR


class Attempt(NamedTuple):
    part: str
    typed: str
    verdict: Literal["right", "follows", "wrong", "unreadable", "unfinished", "repeated"]
    mistake: str | None
    # Markdown.
    note: str

    @property
    def accepted(self) -> bool:
        return self.verdict in ("right", "follows")

    @property
    def is_counted(self) -> bool:
        return self.accepted or self.verdict == "wrong"


class State(msgspec.Struct, omit_defaults=True):
    """What the student has done with a problem, besides the answers that were counted.

    This is stored. Add fields with defaults; never rename or remove one.
    """

    target: Target
    # Why it was chosen, for the student.
    reason: str = ""
    # Whether every value on the way is asked for, and else the parts for which those are.
    steps: bool = False
    finding: list[str] = []
    # Part -> what stands in its answer boxes.
    drafts: dict[str, list[str]] = {}
    # The latest answer, if it was not counted.
    uncounted: Attempt | None = None
    # The parts whose hints are open, and the places of the steps that are.
    hints: list[str] = []
    opened: list[int] = []
    # The parts whose answers were asked for, and the `text` parts that await the student's verdict.
    shown: list[str] = []
    comparing: list[str] = []
    solution: bool = False
    # Set once, as soon as it is known.
    result: Result | None = None
    missed_statements: list[str] = []
    # Whether a miss has come back.
    returned: bool = False


@dataclass
class Task:
    id: int
    sitting: int | None
    exam: int | None
    state: State
    problem: Problem
    attempts: list[Attempt]

    @cached_property
    def route(self) -> Route:
        return route_of(self.problem, self.state.target.style.precision)

    def asked(self, part: Part) -> Asked:
        return Asked(self.route.problem if self.is_interim(part) else self.problem, part)

    def is_interim(self, part: Part) -> bool:
        return part.name not in self.problem.answers

    @property
    def parts(self) -> list[Part]:
        """Return the asked parts, and the values on the way that the student wants or has given."""
        state = self.state
        if not (state.steps or state.finding):
            return list(self.problem.parts)
        stops, done = self.route.stops, {*state.shown, *self.accepted()}
        behind = max((i for i, stop in enumerate(stops) if stop.part.name in done), default=0)
        return [
            part
            for index, (part, _, goal, _) in enumerate(stops)
            if part is goal
            or part.name in done
            or (index >= behind and (state.steps or (goal and goal.name in state.finding)))
        ]

    @property
    def statements(self) -> list[str]:
        return list(self.problem.given.get("statements", ()))

    def latest(self, part: Part) -> Attempt | None:
        return next((a for a in reversed(self.attempts) if a.part == part.name), None)

    def typed(self, part: Part) -> str:
        """Return what stands in the part's boxes, as the text that the marker takes."""
        return self.asked(part).typed_in(self.state.drafts.get(part.name, ()))

    def columns(self, part: Part) -> tuple[str, ...]:
        return self.asked(part).column_headings

    def as_read(self, attempt: Attempt) -> str:
        """Return Markdown for how a typed answer was understood. Nothing is said of a choice."""
        asked = self.asked(next(part for part in self.parts if part.name == attempt.part))
        return "" if asked.form.is_a_choice else asked.as_read(attempt.typed)

    def feedback(self, part: Part) -> Attempt | None:
        uncounted, latest = self.state.uncounted, self.latest(part)
        if uncounted and uncounted.part == part.name:
            return uncounted
        if latest and not latest.note and part.name in self.state.finding:
            way = {s.part.name for s in self.route.stops if s.goal is part and s.part is not part}
            if way <= self.accepted().keys() - {a.part for a in self.attempts if not a.accepted}:
                return latest._replace(note=ALL_RIGHT_SO_FAR)
        return latest

    def accepted(self) -> dict[str, str]:
        return {attempt.part: attempt.typed for attempt in self.attempts if attempt.accepted}

    def own_verdict(self, name: str, right: bool) -> Attempt:
        written = "".join(self.state.drafts.get(name, ()))
        return Attempt(name, written, "right" if right else "wrong", None, "")

    def is_settled(self, part: Part) -> bool:
        """Whether the student has got the part, or asked to see its answer."""
        return self.state.solution or part.name in self.state.shown or part.name in self.accepted()

    @property
    def current(self) -> Part | None:
        return next((part for part in self.parts if not self.is_settled(part)), None)

    def label(self, part: Part) -> str:
        """Return the part's letter, "Step." for a value on the way, or nothing for a lone part."""
        return next((ask.label for ask in asks(self.problem) if ask.part == part), "Step.")

    def goal(self, part: Part) -> Part:
        return self.route.stop(part).goal or part

    def hint(self, part: Part) -> str:
        return part.hint or self.goal(part).hint or self.problem.hint

    def opened_steps(self, part: Part) -> list[Step]:
        """Return the steps that were opened on the way to the same asked part as this one."""
        route, steps = self.route, self.problem.working
        return [steps[i] for i in self.state.opened if route.goal_of(i) is route.stop(part).goal]

    @property
    def next_step(self) -> int | None:
        """Return the place of the next step to open, unless it would give a later part away."""
        if not (current := self.current):
            return None
        stops, own = self.route.stops, self.route.stop(current)
        before, after = stops[: stops.index(own)], stops[stops.index(own) :]
        done = max((stop.step for stop in before if self.is_settled(stop.part)), default=-1)
        spoilt = {s.step for s in after if s.part is s.goal and s.goal is not own.goal}
        needed = range(min(done + 1, own.step), own.step + 1)
        return next((i for i in needed if i not in self.state.opened and i not in spoilt), None)

    @property
    def can_find(self) -> bool:
        """Whether the current part has values on the way that are not yet asked for."""
        current, state = self.current, self.state
        if not current or state.steps or current.name in state.finding:
            return False
        return current in self.problem.parts and any(
            stop.goal is current and stop.part is not current for stop in self.route.stops
        )


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def add_task(
    database: Database,
    problem: Problem,
    state: State,
    *,
    sitting: int | None = None,
    exam: int | None = None,
) -> Task:
    row = sitting, exam, problem.kind, as_json(state), as_json(problem)
    id = database.write("INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?, ?)", *row)
    return Task(id, sitting, exam, state, problem, [])


def decoded_state(text: str) -> State:
    return msgspec.json.decode(text, type=State)


def load_task(database: Database, id: int) -> Task:
    with database.transaction():
        found = database.rows("SELECT sitting, exam, state, problem FROM tasks WHERE id=?", id)
        attempts = database.rows(
            "SELECT part, typed, verdict, mistake, note FROM attempts WHERE task=? ORDER BY id", id
        )
    if not found:
        raise InputError(f"There is no problem {id} in your progress. Start a new drill.")
    sitting, exam, state, problem = found[0]
    finished = msgspec.json.decode(problem, type=Problem)
    return Task(id, sitting, exam, decoded_state(state), finished, [Attempt(*a) for a in attempts])


def save_state(database: Database, id: int, state: State) -> None:
    database.write("UPDATE tasks SET state=? WHERE id=?", as_json(state), id)


def add_attempt(database: Database, task: Task, attempt: Attempt, now: float) -> None:
    row = task.id, task.problem.kind, now, *attempt
    database.write("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
    task.attempts.append(attempt)
