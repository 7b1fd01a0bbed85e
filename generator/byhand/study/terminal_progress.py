"""The progress report in a terminal."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from byhand.formats.terminal.writer import renderable
from byhand.study.progress import Progress
from byhand.study.words import plural

_BAR = 10


def _bar(share: float, colour: str) -> Text:
    filled = round(share * _BAR)
    return Text.assemble(("█" * filled, colour), ("░" * (_BAR - filled), "dim"), f" {share:4.0%}")


def _titled(title: str, tried: int, size: int, style: str = "") -> Text:
    return Text.assemble((title, style), (f" ({tried} of {size} tried)", "dim"))


def _mastery(progress: Progress) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("", "Mastery", "Level", "Right", "Review"):
        table.add_column(heading, no_wrap=bool(heading))
    for course in progress.courses:
        title = _titled(course.name, course.tried, course.size, "bold")
        table.add_row(title, _bar(course.mastery, "green"))
    table.add_row()
    for subject, topics in progress.subjects.items():
        if not any(topic.tried for topic in topics):
            continue
        tried, size = sum(len(t.tried) for t in topics), sum(topic.size for topic in topics)
        table.add_row(_titled(subject, tried, size, "bold"))
        for topic in (topic for topic in topics if topic.tried):
            title = _titled(f"  {topic.title}", len(topic.tried), topic.size)
            table.add_row(title, _bar(topic.mastery, "green"))
            for kind in topic.tried:
                right = f"{kind.right}/{kind.answers}" if kind.answers else "-"
                row = kind.level, right, progress.when(kind)
                table.add_row(Text(f"    {kind.kind}"), _bar(kind.mastery, "blue"), *row)
    return table


def print_progress(console: Console, progress: Progress) -> None:
    if not progress.kinds:
        console.print("Nothing is recorded yet. Start with `byhand drill` or `byhand serve`.")
        return
    counts = f"{plural(progress.answers, 'answer')}, {progress.right:,} right"
    console.print(Text(counts if progress.answers else "No answer yet", "bold"))
    console.print("", _mastery(progress), "", Text("Commonest mistakes", "bold"), sep="\n")
    mistakes = Table.grid(padding=(0, 2))
    for tally in progress.mistakes:
        mistakes.add_row(f"{tally.problems}×", Text(tally.name), renderable(tally.sentence))
    console.print(mistakes if progress.mistakes else "None that has a name.")
    console.print("", Text("Due for review", "bold"), sep="\n")
    for kind in progress.due:
        statements = f" ({plural(kind.due_statements, 'statement')})" * bool(kind.due_statements)
        console.print(Text(f"{kind.kind}{statements}"))
    if progress.due:
        console.print(
            Text("`byhand drill --review` asks these, each as your course sets it.", "dim")
        )
    else:
        console.print(Text(progress.next_review))
