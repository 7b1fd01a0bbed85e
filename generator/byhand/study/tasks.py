"""A problem that was put to the student, and what they have done with it."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

import msgspec

from byhand.errors import InputError
from byhand.formats.pages.sections import asks
from byhand.record.problem import Part, Problem
from byhand.study.database import Database
from byhand.study.memory import Result
from byhand.study.working import step_after, steps_of


class Attempt(NamedTuple):
    part: str
    typed: str
    verdict: Literal["right", "follows", "wrong", "unreadable"]
    mistake: str | None
    # Markdown.
    note: str

    @property
    def accepted(self) -> bool:
        return self.verdict in ("right", "follows")


class State(msgspec.Struct, omit_defaults=True):
    """This is stored. Add fields with defaults; never rename or remove one."""

    # Why it was chosen, for the student.
    reason: str = ""
    # Which of the sitting's targets it was drawn for.
    target: int = 0
    # Whether every value of the chain is asked for.
    steps: bool = False
    # Part -> what stands in its answer boxes.
    drafts: dict[str, list[str]] = {}
    hint: bool = False
    # How many steps of the solution are open.
    opened: int = 0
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

    @property
    def parts(self) -> list[Part]:
        return self._chain_to_walk() if self.state.steps else list(self.problem.parts)

    def _chain_to_walk(self) -> list[Part]:
        """The chain, without the values on the way to a part that is behind the student."""
        chain, asked = self.problem.chain, self.problem.parts
        behind = max((i for i, part in enumerate(chain) if self.is_settled(part)), default=0)
        return [p for i, p in enumerate(chain) if i >= behind or p in asked or self.is_settled(p)]

    @property
    def statements(self) -> list[str]:
        return list(self.problem.given.get("statements", ()))

    def latest(self, part: Part) -> Attempt | None:
        return next((a for a in reversed(self.attempts) if a.part == part.name), None)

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
        """Its letter on paper, "Step." for a value on the way, and nothing for a lone part."""
        return next((ask.label for ask in asks(self.problem) if ask.part == part), "Step.")

    @property
    def opened_steps(self) -> list[str]:
        return steps_of(self.problem)[: self.state.opened]

    @property
    def has_unopened_steps(self) -> bool:
        return self.state.opened < len(steps_of(self.problem))

    def open_step(self) -> None:
        """Open the next step that the student needs, and with it those that they have done."""
        done = takewhile(lambda part: part != self.current, self.problem.chain[:-1])
        needed = (step_after(self.problem, part) for part in done if self.is_settled(part))
        self.state.opened = max([self.state.opened, *needed]) + 1

    @property
    def can_step(self) -> bool:
        """Whether step mode would ask for anything more before the current part."""
        first = next((part for part in self._chain_to_walk() if not self.is_settled(part)), None)
        return self.current not in (None, first)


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
        raise InputError(f"There is no problem {id} in {database.path}. Start a new drill.")
    sitting, exam, state, problem = found[0]
    finished = msgspec.json.decode(problem, type=Problem)
    return Task(id, sitting, exam, decoded_state(state), finished, [Attempt(*a) for a in attempts])


def save_state(database: Database, id: int, state: State) -> None:
    database.write("UPDATE tasks SET state=? WHERE id=?", as_json(state), id)


def add_attempt(database: Database, task: Task, attempt: Attempt, now: float) -> None:
    row = task.id, task.problem.kind, now, *attempt
    database.write("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
    task.attempts.append(attempt)
