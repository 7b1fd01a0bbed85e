"""Results on standard output; messages and progress on standard error."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from byhand import parallel

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

# A run that ends sooner needs no bar, and is spared the import.
_BAR_AFTER_SECONDS = 1.0


def tell(message: str) -> None:
    """A message may quote a user's file, so it is kept from steering the terminal."""
    printable = (c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)
    print("".join(printable), file=sys.stderr)


def leave_for_exit(result: object) -> None:
    """Spares the time of freeing it: it is tied into a cycle, and `main` ends all collecting."""
    cycle = [result]
    cycle.append(cycle)


class _Bar:
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._start = stack, time.monotonic()
        self._progress: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def report(self, label: str, done: int, size: int) -> None:
        if time.monotonic() - self._start < _BAR_AFTER_SECONDS:
            return
        if self._progress is None:
            from rich.console import Console
            from rich.progress import Progress

            # No refreshing thread: workers may still be forked.
            bars = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
            self._progress = self._stack.enter_context(bars)
        if label not in self._tasks:
            self._tasks[label] = self._progress.add_task(label)
        refresh = done % max(1, size // 200) == 0
        self._progress.update(self._tasks[label], completed=done, total=size, refresh=refresh)


def _unwind_when_killed() -> None:
    """As Ctrl-C does, so that the workers end and the scratch folder goes."""
    parent = os.getpid()

    def unwind(number: int, frame: object) -> None:
        # A forked worker inherits this, and has nothing to clear away.
        (sys.exit if os.getpid() == parent else os._exit)(128 + number)

    for number in signal.Signals:
        # Windows has no SIGHUP, and nohup has set it to be ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, unwind)


@contextmanager
def working(jobs: int | None = None) -> Iterator[None]:
    """Inside this, long jobs use all cores and show a bar on a terminal."""
    _unwind_when_killed()
    with ExitStack() as stack:
        settings = parallel.Settings(jobs or parallel.all_cores())
        if sys.stderr.isatty():
            settings = settings._replace(report=_Bar(stack).report)
        stack.enter_context(parallel.using(settings))
        yield
