"""A timed mock exam. Its problems and answers are stored, so it can be reopened at any time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from byhand.errors import InputError
from byhand.marking.credit import earned
from byhand.marking.verdicts import Verdict
from byhand.papers.dealing import set_papers
from byhand.papers.quiz import Quiz, named_questions
from byhand.record.marks import total
from byhand.record.problem import Part
from byhand.study.drill import Drill
from byhand.study.judging import conclude, judged
from byhand.study.plans import Target, target_for
from byhand.study.tasks import Attempt, State, Task, add_attempt, add_task, load_task, save_state

# For a quiz that sets no time.
_MINUTES_A_MARK = 2
# The answers that a page sends when its clock runs out arrive just after the deadline.
_GRACE_SECONDS = 5

# Task id -> part -> what stands in its boxes.
Drafts = Mapping[int, Mapping[str, Sequence[str]]]


class Exam(NamedTuple):
    id: int
    title: str
    started: float
    deadline: float
    handed_in: float | None
    follow_through: bool
    tasks: list[Task]

    def earned(self, task: Task, part: Part) -> float:
        attempt = task.latest(part)
        if not attempt or attempt.verdict not in ("right", "follows", "wrong"):
            return 0
        verdict = Verdict(attempt.verdict, attempt.mistake)
        return earned(task.problem, part, attempt.typed, verdict, self.follow_through)

    def earned_on(self, task: Task) -> float:
        return total(self.earned(task, part) for part in task.parts)

    @property
    def score(self) -> float:
        return total(map(self.earned_on, self.tasks))

    @property
    def marks(self) -> float:
        return total(task.problem.marks for task in self.tasks)

    @property
    def unjudged(self) -> int:
        """Count the written answers that await the student's own verdict."""
        return sum(len(task.state.comparing) for task in self.tasks)


class Exams:
    def __init__(self, drill: Drill) -> None:
        self.database, self.bank, self.clock = drill.database, drill.bank, drill.clock

    def start(self, quiz: Quiz, seed: int | str, minutes: int = 0) -> int:
        paper, settings = set_papers(quiz, self.bank, seed).papers[0], quiz.settings
        asked = named_questions(quiz, self.bank, seed)
        targets = {id: target_for(quiz, question, entry) for id, entry, question in asked if entry}
        now = self.clock()
        deadline = now + 60 * (minutes or settings.time or round(_MINUTES_A_MARK * paper.marks))
        with self.database.transaction():
            row = settings.title, now, deadline, settings.follow_through
            id = self.database.write("INSERT INTO exams VALUES (NULL, ?, ?, ?, NULL, ?)", *row)
            for problem in paper.questions:
                state = State(targets.get(problem.id, Target(problem.kind)))
                add_task(self.database, problem, state, exam=id)
        return id

    def _stored(self, id: int) -> Exam:
        found = self.database.rows("SELECT * FROM exams WHERE id=?", id)
        if not found:
            raise InputError(f"There is no mock exam {id}. Start a new one.")
        ids = self.database.rows("SELECT id FROM tasks WHERE exam=? ORDER BY id", id)
        return Exam._make([*found[0], [load_task(self.database, task) for (task,) in ids]])

    def exam(self, id: int) -> Exam:
        """Return the exam. If its time is up, it is first handed in as it stands."""
        with self.database.transaction():
            exam = self._stored(id)
            if not exam.handed_in and self.clock() > exam.deadline + _GRACE_SECONDS:
                return self.hand_in(id)
            return exam

    def latest(self, most: int, skip: int = 0) -> list[Exam]:
        query = "SELECT id FROM exams ORDER BY id DESC LIMIT ? OFFSET ?"
        return [self.exam(id) for (id,) in self.database.rows(query, most, skip)]

    def last_deadline(self) -> float:
        """Return when the time is up for every exam that is not handed in; 0 if there is none."""
        [(deadline,)] = self.database.rows(
            "SELECT MAX(deadline) FROM exams WHERE handed_in IS NULL"
        )
        return deadline + _GRACE_SECONDS if deadline else 0

    def save(self, id: int, drafts: Drafts) -> Exam:
        with self.database.transaction():
            exam = self.exam(id)
            for task in () if exam.handed_in else exam.tasks:
                changed = {name: list(boxes) for name, boxes in drafts.get(task.id, {}).items()}
                if not changed.items() <= task.state.drafts.items():
                    task.state.drafts |= changed
                    save_state(self.database, task.id, task.state)
            return exam

    def unreadable(self, exam: Exam) -> dict[tuple[int, str], str]:
        """Return why answers cannot be read, by task and part, and nothing of right and wrong."""
        return {
            (task.id, attempt.part): attempt.note
            for task in exam.tasks
            if any(task.typed(part) and not task.latest(part) for part in task.parts)
            for attempt in self._marked(task)
            if attempt.verdict == "unreadable"
        }

    def _marked(self, task: Task) -> list[Attempt]:
        typed = {part.name: text for part in task.parts if (text := task.typed(part))}
        return list(judged(task, typed, self.bank).values())

    def hand_in(self, id: int) -> Exam:
        with self.database.transaction():
            exam = self._stored(id)
            if exam.handed_in:
                return exam
            now = min(self.clock(), exam.deadline)
            for task in exam.tasks:
                for attempt in self._marked(task):
                    if attempt.verdict != "unreadable":
                        add_attempt(self.database, task, attempt, now)
                written = (p.name for p in task.parts if p.in_words and task.typed(p))
                task.state.comparing = list(written)
                self._conclude(task)
            self.database.write("UPDATE exams SET handed_in=? WHERE id=?", now, id)
            return exam._replace(handed_in=now)

    def judge(self, id: int, task_id: int, name: str, right: bool) -> None:
        """Record the student's own verdict on a written answer, after the exam is handed in."""
        with self.database.transaction():
            for task in self.exam(id).tasks:
                if task.id == task_id and name in task.state.comparing:
                    task.state.comparing.remove(name)
                    add_attempt(self.database, task, task.own_verdict(name, right), self.clock())
                    self._conclude(task)

    def _conclude(self, task: Task) -> None:
        # A question that was never reached says nothing of what the student knows.
        if task.attempts and not task.state.comparing:
            conclude(self.database, task, "missed" if task.current else "clean", self.clock())
        save_state(self.database, task.id, task.state)
