"""What a user asks of `sheet` or `reprint`, as one value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from byhand.authoring.bank import Bank
from byhand.errors import InputError
from byhand.record.problem import Level

if TYPE_CHECKING:
    from byhand.papers.roster import Roster


@dataclass(frozen=True, kw_only=True)
class Request:
    """The fields are the options of `byhand sheet`. One that is off changes nothing."""

    # The run to write again, or to add students to.
    record: Path | str | None = None
    add_to: Path | str | None = None

    # What to ask.
    quiz: Path | str | None = None
    kinds: Sequence[str] = ()
    count: int | None = None
    level: Level | None = None
    choices: bool = False
    make_up: Sequence[Path | str] = ()
    formula_sheet: bool = False
    seed: int | str | None = None
    banks: Sequence[Path | str] = ()

    # Whom it is for.
    versions: int | None = None
    roster: Path | str | None = None
    columns: str | None = None
    large_print: bool | str | None = None
    extra_time: int | str | None = None

    # How it looks.
    title: str | None = None
    date: str | None = None
    hints: bool = False
    layout: str | None = None
    answer_sheet: bool = False
    duplex: bool = False
    templates: Path | str | None = None

    # What to write, and where.
    formats: Sequence[str] = ()
    out: Path | str | None = None
    force: bool = False
    split: bool = False
    fragment: bool = False
    base_url: str | None = None
    one_link: bool = False
    runtime: Path | str | None = None
    notify: Callable[[str], None]

    @property
    def settings(self) -> dict[str, object]:
        """The fields of a run's `Settings` that it sets."""
        return self._given("title", "date", "hints", "layout", "answer_sheet", "duplex")

    @property
    def arrangements(self) -> dict[str, object]:
        """The fields of a run's `Arrangements` that it sets."""
        return self._given("large_print", "extra_time")

    def _given(self, *names: str) -> dict[str, object]:
        return {name: value for name in names if (value := getattr(self, name))}

    @cached_property
    def bank(self) -> Bank:
        return Bank(self.banks)

    @cached_property
    def class_list(self) -> "Roster | None":
        if not self.roster:
            if self.columns:
                raise InputError("--columns names a roster's columns. Give --roster too.")
            return None
        from byhand.papers.roster import class_list

        roster = class_list(Path(self.roster), self.columns or "")
        if roster.note:
            self.notify(roster.note)
        return roster
