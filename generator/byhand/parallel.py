"""Spreading a long job over the cores, and telling whoever is watching how far it is."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
R = TypeVar("R")
# From some items to a result for each.
Batched: TypeAlias = Callable[[Sequence[T]], Iterable[R]]
# On Windows, a pool of more is refused.
_MOST_WORKERS = 61
_LARGEST_BATCH = 25
_BATCHES_AHEAD = 4


class Settings(NamedTuple):
    """How many cores a job may use, and who is told of its progress."""

    cores: int = 1
    # Called with a job's label, how much of it is done, and its size.
    report: Callable[[str, int, int], None] = lambda label, done, size: None


# One core unless asked: on Windows and macOS, workers would run a caller's unguarded script again.
_settings: ContextVar[Settings] = ContextVar("settings", default=Settings())  # noqa: B039
_open_pools: ContextVar[ExitStack | None] = ContextVar("open_pools", default=None)
# In a worker: the function to call, and all the items, of which it is sent only ranges.
_job: tuple[Callable[[Any], Any], Sequence[Any]]


def all_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 32)


@contextmanager
def using(settings: Settings) -> Iterator[None]:
    """Jobs that start inside this block follow `settings`."""
    token = _settings.set(settings)
    try:
        yield
    finally:
        _settings.reset(token)


@contextmanager
def stopping_workers_after() -> Iterator[None]:
    """Stops all workers as this block ends, even if an error has left results half read."""
    with ExitStack() as pools:
        pools.callback(_open_pools.reset, _open_pools.set(pools))
        yield


def _start_worker(work: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _job
    _job = work, items
    _settings.set(Settings())
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Ends this worker when its parent dies, as one that is killed outright cannot stop it."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work_on(start: int, stop: int) -> list[Any]:
    work, items = _job
    return list(work(items[start:stop]))


def _batches(size: int, cores: int) -> Iterator[tuple[int, int]]:
    """The start and stop of each batch. They shrink, so that the workers finish together."""
    start = 0
    while start < size:
        stop = start + max(1, min(_LARGEST_BATCH, (size - start) // (2 * cores)))
        yield start, stop
        start = stop


def _can_fork() -> bool:
    """Whether forking is safe. It is not once a library such as Typst has started threads."""
    if sys.platform != "linux":
        return False
    # A thread of the last pool stays in the list for a moment after Python has seen it end.
    for pause in (0, 0.001, 0.004, 0.015):
        time.sleep(pause)
        if len(list(Path("/proc/self/task").glob("*"))) == threading.active_count():
            return True
    return False


def _in_workers(work: Batched[T, R], items: Sequence[T], cores: int) -> Iterator[R]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork inherits the imports and the data, which cost more than many jobs do.
    context = get_context("fork" if _can_fork() else "spawn")
    pool = ProcessPoolExecutor(cores, context, _start_worker, (work, items))
    if pools := _open_pools.get():
        pools.callback(pool.shutdown, cancel_futures=True)
    try:
        # Only a few batches ahead of the reader, so that results never pile up in memory.
        futures = (pool.submit(_work_on, *batch) for batch in _batches(len(items), cores))
        waiting = deque(islice(futures, _BATCHES_AHEAD * cores))
        while waiting:
            yield from waiting.popleft().result()
            waiting.extend(islice(futures, 1))
    finally:
        pool.shutdown(cancel_futures=True)


def batched(work: Batched[T, R], items: Sequence[T], label: str, share: int) -> Iterator[R]:
    """The result for each item, in order. One core is used for every `share` items.

    `work` must pickle: a module's function, or a `partial` of one.
    """
    settings = _settings.get()
    cores = min(settings.cores, len(items) // share, _MOST_WORKERS)
    alone = (each for start, stop in _batches(len(items), 1) for each in work(items[start:stop]))
    for done, result in enumerate(_in_workers(work, items, cores) if cores > 1 else alone, 1):
        settings.report(label, done, len(items))
        yield result


def mapped(work: Callable[[T], R], items: Sequence[T], label: str, share: int) -> Iterator[R]:
    """The result of `work` on each item, in order, spread over the cores as by `batched`."""
    return batched(partial(map, work), items, label, share)


def in_threads(work: Callable[[T], None], items: Sequence[T], label: str, most: int) -> None:
    """Calls `work` on each item, `most` at a time. It suits work that is done outside Python."""
    from concurrent.futures import ThreadPoolExecutor

    settings = _settings.get()
    pool = ThreadPoolExecutor(min(settings.cores, most))
    try:
        for done, _ in enumerate(pool.map(work, items), 1):
            settings.report(label, done, len(items))
    finally:
        pool.shutdown(cancel_futures=True)
