"""What a run keeps for homework online: its secret, its address and its students' emails."""

import re
import secrets
from collections import Counter
from collections.abc import Collection

from msgspec import structs

from byhand.errors import InputError, quoted
from byhand.papers.request import Request
from byhand.record.run import Homework, Record

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")


def _emails(request: Request) -> dict[str, str]:
    """Return the addresses in the class list, from a column about mail if there is one.

    An address that two students have, such as a tutor's, is neither's.
    """
    if not (roster := request.class_list):
        return {}
    headings = [heading.casefold() for heading in roster.header.cells]
    places = sorted(range(len(headings)), key=lambda place: "mail" not in headings[place])
    for place in places:
        cells = {id: row.cell(place) for id, row in roster.rows.items()}
        uses = Counter(cells.values())
        if own := {id: x for id, x in cells.items() if uses[x] == 1 and _EMAIL.fullmatch(x)}:
            return own
    return {}


def check_homework_options(request: Request, formats: Collection[str]) -> None:
    if "homework" not in formats and (request.base_url or request.one_link or request.runtime):
        raise InputError("--base-url, --one-link and --runtime need --format homework.")
    if request.base_url and not re.fullmatch(r"https?://[^\s?#]+", request.base_url):
        raise InputError(
            f"--base-url is {quoted(request.base_url, 80)}. Give the address that the folder "
            "homework/ will have, such as https://example.edu/week-3/."
        )


def _check_one_link(record: Record) -> None:
    from byhand.formats.homework.links import typed_id

    if not record.roster:
        raise InputError("--one-link finds a paper by a student's id. Give --roster too.")
    seen: dict[str, str] = {}
    for id in (paper.id for paper in record.papers):
        if (other := seen.setdefault(typed_id(id), id)) != id:
            raise InputError(
                f"The ids {quoted(other)} and {quoted(id)} differ only in capitals or spaces. "
                "Change one, or leave out --one-link."
            )


def with_homework(record: Record, request: Request, formats: Collection[str]) -> Record:
    """Return the record ready for the format `homework`. Links that it has given out stay good."""
    if "homework" not in formats:
        return record
    old = record.homework or Homework(secrets.token_hex(16))
    homework = Homework(
        old.secret,
        base_url=f"{request.base_url.rstrip('/')}/" if request.base_url else old.base_url,
        one_link=request.one_link or old.one_link,
        emails=old.emails | _emails(request),
    )
    if homework.one_link:
        _check_one_link(record)
    return structs.replace(record, homework=homework)
