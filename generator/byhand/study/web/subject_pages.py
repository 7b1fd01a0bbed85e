"""The pages that subjects add, each declared as `[pages.NAME]` in a `subject.toml`.

A page is a module and a template of the same name beside it, such as `player.py` and
`player.html`. The folder `static` beside them is served too. The module has these functions:

- `show(bank, fields)` returns the template's values for the fields in the page's address.
- `example(bank)`, which is optional, returns the fields to open the page with.
- `link(problem)`, which is optional, returns the text and the fields of a link to put under the
  solution of one of the subject's problems, or None.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue
from jinja2 import BaseLoader, FileSystemLoader, PrefixLoader

from byhand.authoring.bank import Bank
from byhand.authoring.kind_errors import blaming
from byhand.authoring.subjects import Subject
from byhand.record.problem import Problem
from byhand.study.web.fields import KindForm, filled_fields
from byhand.study.web.handling import current_drill, go_with_fields

pages = Blueprint("subject_pages", __name__, url_prefix="/pages/<subject>/<name>")


class SubjectPage(NamedTuple):
    subject: Subject
    name: str

    @property
    def title(self) -> str:
        return self.subject.pages[self.name].title

    @property
    def address(self) -> str:
        return url_for("subject_pages.show", subject=self.subject.name, name=self.name)

    @property
    def file(self) -> Path:
        *folders, stem = self.subject.pages[self.name].module.split(".")
        return self.subject.folder.joinpath(*folders, f"{stem}.py")

    @property
    def template_prefix(self) -> str:
        return f"{self.subject.name}.{self.name}"

    def static(self, filename: str) -> str:
        """Return the address of a file in the page's folder `static`."""
        return f"{self.address}/static/{filename}"

    @contextmanager
    def module(self) -> Iterator[ModuleType]:
        """Import the page's module. A fault in a user's code is told by its file and line."""
        with blaming(self.file, loading=True):
            module = self.subject.module(self.subject.pages[self.name].module)
        with blaming(self.file):
            yield module


def pages_of(bank: Bank) -> list[SubjectPage]:
    """Return the pages of each subject, unless a site has left out the subject's main kind."""
    subjects = [s for s in bank.subjects.values() if not s.homework or s.homework in bank.entries]
    return [SubjectPage(subject, name) for subject in subjects for name in subject.pages]


class _OnDemand(PrefixLoader):
    def list_templates(self) -> list[str]:
        """List nothing, so that a fault in one page's template cannot stop the server starting."""
        return []


def template_loader(bank: Bank) -> BaseLoader:
    """Return a loader that keeps each page's templates apart, under a prefix of its own."""
    return _OnDemand({p.template_prefix: FileSystemLoader(p.file.parent) for p in pages_of(bank)})


def links_for(problem: Problem) -> Iterator[tuple[str, str]]:
    """Yield the text and address of each link that its subject's pages offer for a problem."""
    bank = current_drill().bank
    entry = bank.entries.get(problem.kind)
    for page in pages_of(bank):
        if entry and entry.subject == page.subject.name:
            with page.module() as module:
                link = module.link(problem) if hasattr(module, "link") else None
            if link:
                text, fields = link
                yield text, f"{page.address}?{urlencode(fields)}"


def _named(subject: str, name: str) -> SubjectPage:
    subjects = current_drill().bank.subjects
    if subject not in subjects or name not in subjects[subject].pages:
        abort(404)
    return SubjectPage(subjects[subject], name)


@pages.get("")
def show(subject: str, name: str) -> ResponseReturnValue:
    page, bank = _named(subject, name), current_drill().bank
    fields = filled_fields(request.args)
    with page.module() as module:
        if not request.args and hasattr(module, "example") and (example := module.example(bank)):
            # With the example in the address, a reload cannot draw another.
            return go_with_fields(page.address, example)
        values = {"page": page, "title": page.title, "section": page.title}
        values |= module.show(bank, fields)
        html = render_template(f"{page.template_prefix}/{page.file.stem}.html", **values)
    is_refused = any(isinstance(value, KindForm) and value.error for value in values.values())
    return html, 400 if is_refused else 200


@pages.get("/static/<path:filename>")
def static(subject: str, name: str, filename: str) -> Response:
    return send_from_directory(_named(subject, name).file.parent / "static", filename)
