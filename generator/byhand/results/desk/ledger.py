"""The desk's decisions: each is on disk before it is shown, and can be taken back."""

import os
import secrets
import shutil
from collections import deque
from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError
from byhand.formats.spreadsheet import csv_line
from byhand.results.classes import Pile
from byhand.results.corrections import (
    Decision,
    DecisionRun,
    Entry,
    decision_of,
    decisions_doing,
    header_of,
    read_corrections,
    runs_of,
)

UNDO_STEPS = 200


class Step(NamedTuple):
    # Lets a page undo this step and no other, however often it is sent.
    key: str
    # The address of the page on which it was taken.
    page: str
    # What it decided: the id of its student, if it had one, and its lines.
    student: str
    entries: list[Entry]
    before: list[DecisionRun]


class Ledger:
    """For one thread at a time."""

    def __init__(self, pile: Pile, path: Path) -> None:
        if path.suffix.lower() != ".csv":
            raise InputError(f"The desk keeps its decisions as CSV. Save {path} as a .csv file.")
        self.pile, self.path, self.columns = pile, path, list(pile.columns)
        self.steps: deque[Step] = deque(maxlen=UNDO_STEPS)
        self._read()

    def _stamp(self) -> tuple[int, int] | None:
        return ((s := self.path.stat()).st_mtime_ns, s.st_size) if self.path.exists() else None

    def _read(self) -> None:
        stamp = self._stamp()
        decisions = read_corrections(self.path, self.pile.record, self.columns) if stamp else []
        self._mark(runs_of(decisions))
        self._seen = stamp
        self._is_own = not stamp or self.path.read_bytes() == self._encoded()
        self.steps.clear()

    def refresh(self) -> None:
        """Takes in what a spreadsheet or another desk has done to the file."""
        if self._stamp() != self._seen:
            self._read()

    def doing(self, *actions: str) -> list[Decision]:
        return decisions_doing(self.runs, *actions)

    def _mark(self, runs: list[DecisionRun]) -> None:
        results, self.queries = self.pile.results(runs)
        self.results = {result.script.paper.id: result for result in results}
        self.runs = runs

    def _encoded(self) -> bytes:
        header = csv_line(header_of(self.pile.record)).encode("utf-8-sig")
        return b"".join([header, *[run.lines for run in self.runs]])

    def _write(self) -> None:
        if not self._is_own:
            # Someone's notes or open lines may be in it.
            copies = (self.path.with_stem(f"{self.path.stem}-old-{n}") for n in count(1))
            shutil.copyfile(self.path, next(copy for copy in copies if not copy.exists()))
            self._is_own = True
        # Renamed into place, so that a kill leaves the old file or the new one.
        draft = self.path.with_name(f".{self.path.name}.new")
        with draft.open("wb") as file:
            file.write(self._encoded())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)
        self._seen = self._stamp()

    def _keep(self, runs: list[DecisionRun]) -> None:
        before = self.runs
        self._mark(runs)
        try:
            self._write()
        except OSError as error:
            self._mark(before)
            raise InputError(
                f"That was not saved: {self.path} cannot be written ({error.strerror}). "
                "Close it if it is open, and try again."
            ) from None

    def change(
        self, page: str, student: str, entries: list[Entry], dropped: Collection[Decision] = ()
    ) -> None:
        """Nothing changes if this raises. The same change twice is one step."""
        if [decision.entry for decision in dropped] == entries:
            return
        before, gone = self.runs, set(map(id, dropped))
        whose, kept = {decision.entry.id for decision in dropped}, list[DecisionRun]()
        for run in before:
            if run.first.id in whose:
                kept += runs_of(decision for decision in run.decisions if id(decision) not in gone)
            else:
                kept.append(run)
        self._keep(kept + runs_of(decision_of(entry, "", self.columns) for entry in entries))
        self.steps.append(Step(secrets.token_hex(8), page, student, entries, before))

    def undo(self, key: str) -> Step | None:
        if not self.steps or self.steps[-1].key != key:
            return None
        self._keep(self.steps[-1].before)
        return self.steps.pop()
