"""Whether work is late, and what that costs. Only the LMS's or the form's own word counts."""

import re
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from byhand.errors import InputError, quoted

_RULE = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) ?%( ?(?:/|per |a ) ?day)?")


class Late(NamedTuple):
    # Such as "2 hours 5 minutes late".
    words: str
    # The percentage of its marks that the work loses.
    loss: float = 0


class Arrival(NamedTuple):
    """What a download says of when work came."""

    time: datetime | None = None
    # The system's own words if it calls the work late; None if it does not say either way.
    late: str | None = None
    # Where the system has given the student more time.
    own_due: datetime | None = None


def _span(delay: timedelta) -> str:
    sizes = {"day": delay.days, "hour": delay.seconds // 3600, "minute": delay.seconds // 60 % 60}
    words = [f"{size} {unit}{'s' if size > 1 else ''}" for unit, size in sizes.items() if size]
    return " ".join(words[:2])


class Deadline(NamedTuple):
    due: datetime | None = None
    # The percentage of its marks that late work loses: once, or for each day that has begun.
    loss: float = 0
    is_daily: bool = False
    # Whether a student's last hand-in that was on time counts in place of a late one.
    refuses: bool = False
    # The ids of the students who are never late.
    excused: Collection[str] = ()

    @property
    def is_set(self) -> bool:
        return bool(self.due or self.loss)

    def lateness(self, arrival: Arrival, id: str, what: str) -> Late | None:
        """Return None for work that is on time. `what` names it in an error."""
        if id in self.excused:
            return None
        if self.due and arrival.time:
            delay = arrival.time.replace(second=0) - max(self.due, arrival.own_due or self.due)
            days = ceil(delay / timedelta(days=1)) if self.is_daily else 1
            is_late = delay > timedelta()
            return Late(f"{_span(delay)} late", min(self.loss * days, 100)) if is_late else None
        if self.is_set and (arrival.late is None or self.is_daily):
            raise InputError(
                f"{what} does not say when it was handed in, so --due and --late cannot apply. "
                "With Moodle give --worksheet, and with a form give --due and keep its column of "
                "times. Canvas says only whether work is late, so it takes no rule by the day."
            )
        return Late(arrival.late, self.loss) if arrival.late else None


def _due(due: datetime | str) -> datetime:
    text = str(due).strip()
    try:
        moment = datetime.fromisoformat(f"{text} 23:59" if len(text) <= 10 else text)
    except ValueError:
        moment = None
    if not moment or moment.tzinfo:
        raise InputError(
            f'--due is {quoted(text)}. Write it as "2027-01-31 23:59", with no time zone, by the '
            "clock that the download's times go by."
        )
    return moment


def deadline_of(due: datetime | str | None, rule: str | None, excused: Iterable[str]) -> Deadline:
    """Return the deadline that the options --due, --late and --excuse give."""
    deadline = Deadline(_due(due) if due else None, excused=frozenset(excused))
    if not (text := (rule or "").strip().lower()):
        return deadline
    if text == "refuse":
        return deadline._replace(loss=100, refuses=True)
    if not (found := _RULE.fullmatch(text)) or float(found[1]) > 100:
        raise InputError(f"--late is {quoted(rule)}. Write it as 20%, 10%/day or refuse.")
    if found[2] and not due:
        raise InputError("A rule by the day counts from a deadline. Give --due too.")
    return deadline._replace(loss=float(found[1]), is_daily=bool(found[2]))
