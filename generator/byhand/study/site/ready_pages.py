"""Pages that are made at the build, for a newcomer to use while Python loads.

They come from the application itself, with an empty progress file.
"""

from collections.abc import Iterator
from contextlib import closing
from html import unescape
from pathlib import Path
from re import findall
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import msgspec
from flask import Flask

from byhand.authoring.bank import Bank
from byhand.authoring.courses import courses, stages
from byhand.errors import InputError, KindError
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.own_courses import OwnCourses
from byhand.study.own_stage import own_stage
from byhand.study.plans import KIND, plan_for
from byhand.study.site.asking import send
from byhand.study.tasks import as_json
from byhand.study.web.app import create_app
from byhand.study.web.drills import asked_plan

# How many first problems a main button has, so that neighbours seldom start alike.
_MAIN_OPENINGS = 5
_EMPTIED = ("tasks", "sittings")


class ReadyPage(msgspec.Struct, frozen=True, omit_defaults=True):
    body: str
    # For a drill's first page: its problem and state as JSON, for the browser's Python to take on.
    dealt: str = ""


def _address(path: str, **fields: str) -> str:
    query = urlencode({name: value for name, value in fields.items() if value})
    return f"{path}?{query}" if query else path


def _linked_pages(app: Flask, bank: Bank) -> Iterator[tuple[str, list[ReadyPage]]]:
    """Yield the first page, those that it links to, and those that an instructor may link to."""
    links = map(unescape, findall(r'<a [^>]*href="(/[^"#]*)', send(app, "/")[1].text))
    weeks = (_address("/", course=name) for name in (*courses(bank), *stages(bank)))
    mocks = (_address("/exams/new", quiz=name) for name in bank.quizzes)
    for address in dict.fromkeys(["/", *links, *weeks, *mocks]):
        # A page that redirects has drawn something, and is different at each visit.
        if (reply := app.test_client().get(address)).status_code == 200:
            yield address, [ReadyPage(reply.text)]


def _ways_to_start(bank: Bank, first_page: str) -> Iterator[tuple[str, int]]:
    """Yield each address at which a link or a form starts a drill, and its count of openings."""
    yield "/drill", _MAIN_OPENINGS
    for name in dict.fromkeys([*courses(bank), *bank.quizzes, *bank.topics(), *bank.entries]):
        yield _address("/drill", name=name), 1
    for stage in stages(bank):
        yield _address("/drill", course=stage), _MAIN_OPENINGS
        for kind in dict.fromkeys(target.kind for target in plan_for(bank, [stage]).targets):
            yield _address("/drill", course=stage, name=KIND + kind), 1
    first = own_stage(None, bank)
    for name in findall(r'name="name" value="([^"]+)"', first_page):
        yield _address("/drill", course=first.name if first else "", name=unescape(name)), 1


def _openings(app: Flask, drill: Drill, address: str, count: int) -> Iterator[ReadyPage]:
    for seed in range(count):
        try:
            with app.test_request_context(address):
                task = drill.start(msgspec.structs.replace(asked_plan(), seed=str(seed)))
        except KindError:
            raise
        except InputError:
            # A topic may have too few statements. The browser's Python will say so.
            pass
        else:
            page = send(app, f"/drill/{task.id}")[1].text
            yield ReadyPage(page, as_json((task.problem, task.state)))
        for table in _EMPTIED:
            drill.database.write(f"DELETE FROM {table}")


def ready_pages(bank: Bank, own: OwnCourses) -> dict[str, list[ReadyPage]]:
    """Return pages by their addresses. Of several for one address, a browser picks any."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        drill = Drill(database, bank)
        app = create_app(drill, own, is_static=True)
        # So that the same code gives the same site.
        app.jinja_env.globals["token"] = lambda size: ""
        pages = dict(_linked_pages(app, bank))
        for address, count in dict(_ways_to_start(bank, send(app, "/")[1].text)).items():
            pages[address] = [*_openings(app, drill, address, count)]
    return {address: found for address, found in pages.items() if found}
