"""The drill in a terminal."""

from collections.abc import Callable
from contextlib import suppress

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from byhand.answers import Asked, type_of
from byhand.formats.pages.sections import afterwords
from byhand.formats.terminal.writer import renderable
from byhand.record.problem import Part
from byhand.study.drill import Drill
from byhand.study.plans import Plan
from byhand.study.tasks import Task
from byhand.study.words import ENDINGS, VERDICTS, score_line

_COMMANDS = {
    "hint": "a nudge in the right direction",
    "step": "the next step of the working, and no more",
    "find": "fill in each value on the way, to find the first that is wrong",
    "answer": "the answer to this part",
    "solution": "the whole worked solution",
    "another": "another problem like this one",
    "next": "a different problem",
    "quit": "stop; everything is saved",
}
_SPELLINGS = {"q": "quit", "exit": "quit", "skip": "next", "?": "help", "steps": "find"}
_COLOURS = {"right": "green", "follows": "green", "wrong": "red", "unreadable": "yellow"}


class _Leaving(Exception):
    """The student has asked for `another`, `next` or `quit`."""


class TerminalDrill:
    def __init__(self, drill: Drill, console: Console, read: Callable[[str], str] = input) -> None:
        self._drill, self._console, self._input = drill, console, read

    def run(self, plan: Plan, count: int | None = None) -> None:
        """Until the student stops, or has had `count` problems."""
        drill = self._drill
        task, number = drill.start(plan), 1
        self._console.print(Text(plan.title, "bold"))
        self._note(f"Type your answer, or one of: {', '.join(_COMMANDS)}, help.")
        with suppress(KeyboardInterrupt, EOFError):
            while (wish := self._work(task, number, number == count)) != "quit":
                task = drill.another(task) if wish == "another" else drill.next(task)
                number += 1
        self._console.print("", Text(score_line(drill.score(task)), "bold"), sep="\n")
        self._note("Your answers are saved. `byhand progress` shows how you stand.")

    def _note(self, text: str) -> None:
        self._console.print(Text(text, "dim"))

    def _say(self, markdown: str) -> None:
        self._console.print(Padding(renderable(markdown), (1, 0, 0, 0), expand=False))

    def _read(self, prompt: str = "> ") -> tuple[str, str]:
        """What was typed, and the command if it is one."""
        typed = self._input(prompt).strip()
        word = typed.lower().lstrip(":/")
        word = _SPELLINGS.get(word, word)
        if word in ("another", "next", "quit"):
            raise _Leaving(word)
        return typed, word if word in (*_COMMANDS, "help") else ""

    def _work(self, task: Task, number: int, is_last: bool) -> str:
        """One problem. Returns what the student wants after it."""
        problem = task.problem
        self._console.print()
        self._console.rule(Text(f"{number}. {problem.title}", "bold"), align="left", style="blue")
        self._note(" · ".join(filter(None, [problem.level, task.state.reason])))
        self._say(problem.question)
        try:
            asked = None
            while part := task.current:
                if part != asked:
                    self._ask(task, part)
                asked = part
                self._turn(task, part)
                task = self._drill.task(task.id)
            self._end(task, is_last)
        except _Leaving as leaving:
            return "quit" if is_last else str(leaving)
        return "quit" if is_last else "next"

    def _ask(self, task: Task, part: Part) -> None:
        label = task.label(part)
        self._say(f"**{label}** {part.prompt}" if label else part.prompt)
        for option in part.worded:
            self._say(option.in_full)
        self._note(Asked(task.problem, part).guidance)

    def _turn(self, task: Task, part: Part) -> None:
        typed, command = self._read()
        if command:
            self._obey(command, task, part)
        elif type_of(part).in_words:
            self._drill.answer(task.id, part.name, typed)
            self._say(f"**Model answer.** {part.shown}")
            reply = ""
            while reply not in ("y", "yes", "n", "no"):
                reply = self._read("Did you have the main points? (y/n) ")[0].lower()
            self._drill.judge(task.id, part.name, reply.startswith("y"))
        elif typed and (attempt := self._drill.answer(task.id, part.name, typed)):
            self._console.print(
                Text(VERDICTS[attempt.verdict], f"bold {_COLOURS[attempt.verdict]}")
            )
            if attempt.note:
                self._console.print(renderable(attempt.note))
            if attempt.verdict == "wrong":
                offers = [name for name in _COMMANDS if name != "find" or task.can_step]
                self._note(f"Try again, or: {', '.join(offers)}.")

    def _obey(self, command: str, task: Task, part: Part) -> None:
        drill, id = self._drill, task.id
        match command:
            case "hint":
                drill.hint(id)
                self._say(f"**Hint.** {task.problem.hint}")
            case "step" if task.has_unopened_steps:
                self._say(drill.next_step(id))
            case "step":
                self._note("That was the last step of the working.")
            case "find" if task.can_step:
                drill.in_steps(id)
            case "find":
                self._note("There is no smaller step before this one.")
            case "answer":
                drill.show_answer(id, part.name)
                self._say(f"**Answer.** {part.shown}")
            case "solution":
                drill.solution(id)
            case "help":
                table = Table.grid(padding=(0, 2))
                for name, meaning in _COMMANDS.items():
                    table.add_row(Text(name, "bold"), meaning)
                self._console.print(table)

    def _solution(self, task: Task) -> None:
        self._say(task.problem.solution)
        answers = (f"{task.label(part)} {part.shown}" for part in task.problem.parts)
        self._say("**Answer.** " + "\n\n".join(answers))
        for label, text in afterwords(task.problem):
            self._say(f"**{label}.** {text}")

    def _end(self, task: Task, is_last: bool) -> None:
        assert task.state.result
        if task.state.solution:
            self._solution(task)
        colour = "yellow" if task.state.result == "missed" else "green"
        self._console.print("", Text(ENDINGS[task.state.result], colour), sep="\n")
        if is_last:
            return
        while True:
            self._note("Press Enter for the next problem, or: solution, another, quit.")
            typed, command = self._read()
            if not typed:
                return
            if command == "solution":
                self._solution(task)
