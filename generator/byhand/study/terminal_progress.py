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


def _mastery(progress: Progress) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("Topic and kind", "Mastery", "Level", "Right", "Review"):
        table.add_column(heading, no_wrap=heading != "Topic and kind")
    for topic in progress.topics:
        title = Text(topic.title, "bold")
        title.append(f" ({len(topic.tried)} of {topic.size} tried)", "not bold dim")
        table.add_row(title, _bar(topic.mastery, "green") if topic.tried else "")
        for kind in topic.tried:
            row = kind.level, f"{kind.right}/{kind.answers}", progress.when(kind)
            table.add_row(Text(f"  {kind.kind}"), _bar(kind.mastery, "blue"), *row)
    return table


def print_progress(console: Console, progress: Progress) -> None:
    if not progress.kinds:
        console.print("Nothing is recorded yet. Start with `byhand drill` or `byhand serve`.")
        return
    console.print(Text(f"{plural(progress.answers, 'answer')}, {progress.right:,} right", "bold"))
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
        console.print(Text("`byhand drill` starts with these.", "dim"))
    else:
        console.print(Text(progress.next_review))
