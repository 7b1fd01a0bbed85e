"""The drill in a terminal."""

from collections.abc import Callable
from contextlib import suppress

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from byhand.formats.pages.sections import afterwords, marking_note
from byhand.formats.terminal.writer import renderable
from byhand.record.problem import Part
from byhand.study.drill import Drill
from byhand.study.own_stage import stages_drilled
from byhand.study.plans import Plan
from byhand.study.statements import Judgement, judgements
from byhand.study.tasks import Task
from byhand.study.words import ENDINGS, VERDICTS, score_line

_COMMANDS = {
    "hint": "a nudge for this part",
    "step": "the next step that this part needs, and no more",
    "find": "fill in each value on the way, to find the first that is wrong",
    "answer": "the answer to this part",
    "solution": "the whole worked solution",
    "another": "another problem like this one",
    "next": "a different problem",
    "quit": "stop; everything is saved",
}
_SPELLINGS = {"q": "quit", "exit": "quit", "skip": "next", "?": "help", "steps": "find"}
_COLOURS = {"right": "green", "follows": "green", "wrong": "red"}


class _Leaving(Exception):
    """The student has asked for `another`, `next` or `quit`."""


class TerminalDrill:
    def __init__(self, drill: Drill, console: Console, read: Callable[[str], str] = input) -> None:
        self._drill, self._console, self._input = drill, console, read

    def run(self, plan: Plan, count: int | None = None) -> None:
        """Set problems until the student stops, or has had `count` of them."""
        drill = self._drill
        task, number = drill.start(plan), 1
        self._console.print(Text(plan.title, "bold"))
        if not plan.stage and (own := stages_drilled(drill.database, drill.bank)):
            self._note(f"For your own “{own[0].title}”, run `byhand drill {own[0].name}`.")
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
        """Read a line, and return it with the command that it gives, if it gives one."""
        typed = self._input(prompt).strip()
        word = typed.lower().lstrip(":/")
        word = _SPELLINGS.get(word, word)
        if word in ("another", "next", "quit"):
            raise _Leaving(word)
        return typed, word if word in (*_COMMANDS, "help") else ""

    def _work(self, task: Task, number: int, is_last: bool) -> str:
        """Take the student through one problem, and return what they want after it."""
        problem = task.problem
        self._console.print()
        self._console.rule(Text(f"{number}. {problem.title}", "bold"), align="left", style="blue")
        self._note(" · ".join(filter(None, [problem.level, task.state.reason])))
        self._say(problem.question)
        if rule := marking_note(problem):
            self._note(rule)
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
        if task.is_interim(part) and part.items:
            self._say("\n".join(f"{item.typed}. {item.shown}" for item in part.items))
        if part.columns:
            self._say(f"The numbers of a row, in order: {', '.join(part.columns)}.")
        self._note(task.asked(part).guidance)

    def _turn(self, task: Task, part: Part) -> None:
        typed, command = self._read()
        if command:
            self._obey(command, task, part)
        elif part.in_words:
            self._drill.answer(task.id, part.name, typed)
            self._say(f"**Model answer.** {part.shown}")
            if part.key_points:
                self._say("**Main points.**\n\n" + "\n".join(f"- {x}" for x in part.key_points))
            reply = ""
            while reply not in ("y", "yes", "n", "no"):
                reply = self._read("Did you have the main points? (y/n) ")[0].lower()
            self._drill.judge(task.id, part.name, reply.startswith("y"))
        elif typed and (attempt := self._drill.answer(task.id, part.name, typed)):
            task = self._drill.task(task.id)
            if read := task.as_read(attempt):
                self._console.print(renderable(f"Read as {read}"))
            self._console.print(
                Text(VERDICTS[attempt.verdict], f"bold {_COLOURS.get(attempt.verdict, 'yellow')}")
            )
            if note := (task.feedback(part) or attempt).note:
                self._console.print(renderable(note))
            if attempt.verdict in ("wrong", "repeated"):
                lacking = {"find": not task.can_find, "step": task.next_step is None}
                offers = [name for name in _COMMANDS if not lacking.get(name)]
                self._note(f"Try again, or: {', '.join(offers)}.")

    def _obey(self, command: str, task: Task, part: Part) -> None:
        drill, id = self._drill, task.id
        match command:
            case "hint":
                drill.hint(id, part.name)
                self._say(f"**Hint.** {task.hint(part)}")
            case "step" if step := drill.next_step(id, part.name):
                self._say(step.markdown)
            case "step":
                self._note("This part has no further step. `answer` or `solution` shows the rest.")
            case "find" if task.can_find:
                drill.find(id, part.name)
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

    def _judgement(self, judged: Judgement) -> None:
        self._say(judged.label.in_full)
        colour = {True: "green", False: "red", None: "none"}[judged.is_right]
        if verdict := f"{judged.said} {judged.truth}".strip():
            self._console.print(Text(verdict, f"bold {colour}"))
        if judged.reason:
            self._console.print(renderable(judged.reason))

    def _solution(self, task: Task, has_reasons: bool) -> None:
        if not has_reasons:
            self._say(task.problem.solution)
        answers = (f"{task.label(part)} {part.shown}" for part in task.problem.parts)
        self._say("**Answer.** " + "\n\n".join(answers))
        for label, text in afterwords(task.problem):
            self._say(f"**{label}.** {text}")

    def _end(self, task: Task, is_last: bool) -> None:
        assert task.state.result
        statements = judgements(task, task.problem.parts[0])
        for judged in statements:
            self._judgement(judged)
        has_reasons = any(judged.reason for judged in statements)
        if task.state.solution or (statements and not has_reasons):
            self._solution(task, has_reasons)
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
                self._solution(task, has_reasons)
