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
from byhand.errors import InputError, KindError
from byhand.study.database import Database
from byhand.study.drill import Drill
from byhand.study.plans import KIND
from byhand.study.site.asking import send
from byhand.study.tasks import as_json
from byhand.study.web.app import create_app
from byhand.study.web.drills import asked_plan

# How many first problems the main button has, so that neighbours seldom start alike.
_USUAL_OPENINGS = 8
_EMPTIED = ("attempts", "tasks", "sittings")


class ReadyPage(msgspec.Struct, omit_defaults=True):
    body: str
    # For a drill's first page: its problem and state as JSON, for the browser's Python to take on.
    dealt: str = ""


def _linked_pages(app: Flask, bank: Bank) -> dict[str, ReadyPage]:
    """Return the first page, the pages that it links to, and those that a mock's link leads to."""
    links = findall(r'<a [^>]*href="(/[^"#]*)', send(app, "/")[1].text)
    mocks = [f"/exams/new?{urlencode({'quiz': name})}" for name in bank.quizzes]
    found = {}
    for address in dict.fromkeys(["/", *map(unescape, links), *mocks]):
        # A page that redirects has drawn something, and one to start a drill is an opening.
        reply = None if address.startswith("/drill") else app.test_client().get(address)
        if reply and reply.status_code == 200 and reply.mimetype == "text/html":
            found[address] = ReadyPage(reply.text)
    return found


def _openings(app: Flask, drill: Drill, name: str, count: int) -> Iterator[ReadyPage]:
    for seed in range(count):
        try:
            with app.test_request_context(
                query_string={"seed": seed, "name": [name] if name else []}
            ):
                task = drill.start(asked_plan())
        except KindError:
            raise
        except InputError:
            # A topic may have too few statements. The browser's Python will say so.
            continue
        yield ReadyPage(send(app, f"/drill/{task.id}")[1].text, as_json((task.problem, task.state)))
        for table in _EMPTIED:
            drill.database.write(f"DELETE FROM {table}")


def ready_pages(bank: Bank, courses: tuple[str, ...]) -> dict[str, list[ReadyPage]]:
    """Return pages by their addresses. Of several for one address, a browser picks any."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        drill = Drill(database, bank)
        app = create_app(drill, courses, is_static=True)
        # So that the same code gives the same site.
        app.jinja_env.globals["token"] = lambda size: ""
        pages = {address: [page] for address, page in _linked_pages(app, bank).items()}
        ticked = findall(r'name="name" value="([^"]+)"', "".join(p.body for [p] in pages.values()))
        pages["/drill"] = [*_openings(app, drill, "", _USUAL_OPENINGS)]
        topics = bank.topics()
        # A kind's name needs its prefix only where a topic has the same name.
        plain = [n if n.removeprefix(KIND) in topics else n.removeprefix(KIND) for n in ticked]
        for name in dict.fromkeys([*bank.quizzes, *topics, *bank.entries, *plain]):
            pages[f"/drill?name={name}"] = [*_openings(app, drill, name, 1)]
    return {address: found for address, found in pages.items() if found}
