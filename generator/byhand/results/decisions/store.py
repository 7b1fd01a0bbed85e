"""All the decisions on a class, from every file that holds any."""

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from byhand.errors import InputError
from byhand.formats.responses.columns import Column
from byhand.record.run import Record
from byhand.results.decisions.corrections import (
    OLD_DESK,
    Line,
    as_steps,
    before_newer_pages,
    read_corrections,
)
from byhand.results.decisions.journal import DECISIONS, Journal
from byhand.results.decisions.model import FORMAT, Decision, Step
from byhand.results.decisions.standing import Decisions
from byhand.results.pieces import Piece, Source, file_stamp


class DecisionStore:
    """Reads the markers' files and tables beside a source and in the run's folder.

    New decisions go beside the source if there is one. `corrections` takes the place of the
    desk.csv that 0.2.0 kept there, since to-settle.csv carries that file's lines.
    """

    def __init__(
        self,
        record: Record,
        columns: Sequence[Column],
        run: Path | None,
        source: Source | None,
        corrections: Path | None,
        notify: Callable[[str], None],
    ) -> None:
        self._record, self._columns, self._corrections = record, columns, corrections

        def places(name: str) -> list[Path]:
            paths = (source.beside(name) if source else None, run / name if run else None)
            return list({path.resolve(): path for path in paths if path}.values())

        self.journal = Journal(places(DECISIONS), record.code, notify)
        desks = iter(places(OLD_DESK))
        own, of_the_run = next(desks, None), next(desks, None)
        if own and corrections and own.exists() and own.resolve() != corrections.resolve():
            notify(f"The decisions in {own} are not read, as --corrections is given.")
        self._table, self._typed_table = corrections or own, of_the_run
        self._read_for: tuple[object, ...] = ()
        self._table_steps: list[Step] = []
        self.lines: list[Line] = []
        self.decisions = Decisions()

    @property
    def in_use(self) -> list[Path]:
        """The desk's folders and files that hold decisions."""
        tables = (x for x in (self._table, self._typed_table) if x and x != self._corrections)
        return [path for path in (*self.journal.folders, *tables) if path.exists()]

    def _lines(self, path: Path | None) -> list[Line]:
        if path and (path == self._corrections or path.exists()):
            return read_corrections(path, self._record, self._columns)
        return []

    def refresh(self, pieces: Sequence[Piece]) -> bool:
        """Read what has changed, and tell whether anything has. A table's rows are `pieces`."""
        read_for = file_stamp(self._table), file_stamp(self._typed_table), pieces
        if has_new_tables := read_for != self._read_for:
            self.lines = self._lines(self._table)
            if not self._corrections:
                self.lines = list(before_newer_pages(self.lines, pieces))
            # A line with a row is about some other table.
            typed_in = [line for line in self._lines(self._typed_table) if not line.entry.row]
            self._table_steps = as_steps(self.lines, typed_in, pieces, self._record.code)
        steps = self.journal.refresh()
        if has_new_tables or steps is None:
            self.decisions = Decisions([*self._table_steps, *self.journal.steps])
            self._read_for = read_for
            return True
        self.decisions.add(steps)
        return bool(steps)

    def save(self, marker: str, decisions: Sequence[Decision] = (), undoes: str = "") -> str:
        """Put a step on the disk, and return its id. `refresh` then takes it in."""
        if not self.journal.folders:
            raise InputError("There is no folder to keep decisions in.")
        step = Step(
            format=FORMAT,
            run=self._record.code,
            id=secrets.token_hex(6),
            marker=marker,
            time=datetime.now().astimezone().isoformat(timespec="seconds"),
            decisions=tuple(decisions),
            undoes=undoes,
        )
        self.journal.append(step)
        return step.id

    def last_step(self, marker: str) -> Step | None:
        """Return the marker's own last step that can still be taken back."""
        steps = reversed(self.journal.steps_of(marker))
        return next((x for x in steps if x.decisions and x.id not in self.decisions.undone), None)
