"""The functions that a site's page calls, inside the browser's worker.

The page stores the progress file in pieces. It is given the pieces that each request changed.
"""

import py_compile
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from shutil import rmtree
from typing import Any

import msgspec
from jinja2 import FileSystemBytecodeCache
from werkzeug.http import parse_options_header
from werkzeug.test import create_environ

from byhand.browser.inside import ROOT
from byhand.reading.pictures import Picture, prepared
from byhand.record.problem import Problem
from byhand.study.database import FILE, Database
from byhand.study.dealing import load_kind, warm_up
from byhand.study.drill import Drill
from byhand.study.exams import Exams
from byhand.study.site.asking import Field, send
from byhand.study.site.contents import Contents
from byhand.study.tasks import State
from byhand.study.web.app import create_app
from byhand.study.web.drills import asked_plan
from byhand.study.web.handling import forget_forms

PIECE_BYTES = 32_768
_FOLDER = Path("/progress")
_FIRST_TASK = """
SELECT MIN(tasks.id) FROM sittings JOIN tasks ON tasks.sitting = sittings.id
WHERE json_extract(plan, '$.seed') = ?
"""


class _Site:
    def __init__(self) -> None:
        packed = (ROOT / "pictures.msgpack").read_bytes()
        prepared.update(msgspec.msgpack.decode(packed, type=dict[bytes, Picture]))
        contents = msgspec.json.decode((ROOT / "contents.json").read_bytes(), type=Contents)
        self.drill = Drill(Database(_FOLDER), contents.bank())
        self.app = create_app(self.drill, contents.courses, is_static=True)
        # An error page would take the place of what the student has typed.
        self.app.config["PROPAGATE_EXCEPTIONS"] = True
        self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(pattern="byhand-web-%s.cache")
        # The file as the browser has stored it, and as it was last handed over to be stored.
        self.stored = self.offered = b""
        self.stored_changes = self.offered_changes = 0
        self.loading = {"pages": self._loading_pages(), "kinds": self._loading_kinds()}

    def _loading_pages(self) -> Iterator[bool]:
        for name in self.app.jinja_env.list_templates(["html"]):
            self.app.jinja_env.get_template(name)
            yield True

    def _loading_kinds(self) -> Iterator[bool]:
        find_spec("sympy")
        # One import of sympy would compile it all at once, and hold up a mark for many seconds.
        for name in (ROOT / "sympy-modules.txt").read_text().split():
            if not Path(cache_from_source(ROOT / name)).exists():
                yield True
                py_compile.compile(str(ROOT / name), quiet=2)
        for entry in self.drill.bank.entries.values():
            yield True
            load_kind(entry)
        yield True
        warm_up(())


_site = cache(_Site)


def open_progress(pieces: Sequence[memoryview]) -> None:
    """Start from what the browser has stored, which another tab may have changed."""
    site = _site()
    site.drill.database.close()
    rmtree(_FOLDER)
    _FOLDER.mkdir()
    site.stored = b"".join(pieces)
    (_FOLDER / FILE).write_bytes(site.stored)
    site.drill.database = Database(_FOLDER)
    site.stored_changes = site.drill.database.changes
    with site.app.app_context():
        forget_forms()


def _unstored() -> dict[str, Any] | None:
    site = _site()
    if site.drill.database.changes == site.stored_changes:
        return None
    old, new = site.stored, site.drill.database.as_bytes()
    site.offered, site.offered_changes = new, site.drill.database.changes
    spans = [slice(start, start + PIECE_BYTES) for start in range(0, len(new), PIECE_BYTES)]
    return {
        "count": len(spans),
        "pieces": [
            [index, new[span]] for index, span in enumerate(spans) if new[span] != old[span]
        ],
        "examEnds": Exams(site.drill).last_deadline(),
    }


def mark_stored() -> None:
    site = _site()
    site.stored, site.stored_changes = site.offered, site.offered_changes


def respond(address: str, fields: Sequence[Field] | None = None) -> dict[str, Any]:
    """Answer a request, after any redirects."""
    address, reply = send(_site().app, address, fields)
    _, download = parse_options_header(reply.headers.get("Content-Disposition"))
    return {
        "address": address,
        "status": reply.status_code,
        "filename": download.get("filename"),
        "body": reply.data if download else reply.text,
        "unstored": _unstored(),
    }


def adopt(address: str, dealt: str, seed: str) -> dict[str, Any]:
    """Start the sitting that `address` asks for, with a problem that is already on the screen.

    If a sitting with this seed has been started before, go to its first problem.
    """
    site = _site()
    [(id,)] = site.drill.database.rows(_FIRST_TASK, seed)
    if not id:
        problem, state = msgspec.json.decode(dealt, type=tuple[Problem, State])
        with site.app.request_context(create_environ(address)):
            plan = msgspec.structs.replace(asked_plan(), seed=seed)
        id = site.drill.start_with(plan, problem, state).id
    return respond(f"/drill/{id}")


def load_a_little(stage: str) -> bool:
    """Load one short piece of the "pages" or the "kinds". Return whether there is more."""
    return next(_site().loading[stage], False)
