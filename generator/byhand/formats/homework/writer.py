"""The folder of online papers, which may be public, and the links to them, which are not."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec import structs

from byhand import parallel
from byhand.browser.packing import module_files, python_files
from byhand.browser.runtime import Runtime
from byhand.errors import InputError
from byhand.formats.homework import checking, links, pages
from byhand.formats.html.style import math_font
from byhand.formats.pages.file_names import file_stems, on_disk
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.plan import Plan
from byhand.formats.pages.sheets import Sheet, question_sheets
from byhand.formats.spreadsheet import write_csv
from byhand.record.run import Homework, Paper, Record
from byhand.templating import TEMPLATES

_PAPERS_A_CORE = 20
# Seconds. Papers work without the runtime, so a silent network is not waited for long.
_PATIENCE = 4


def _page(record: Record, templates: Path | None, paper: Paper, **names: object) -> bytes:
    assert record.homework
    # A page names no student. Their link does.
    version = paper.version or ("" if record.roster else paper.id)
    sheet = Sheet("", "", version, tuple(paper.questions), code=record.code)
    return pages.render(
        "paper.html",
        templates,
        record=record,
        sheet=sheet,
        questions=Plan(record).numbered(sheet),
        tag=links.paper_tag(record.homework, paper.id),
        **names,
    )


def _write_hosted(
    record: Record, templates: Path | None, folder: Path, has_check: bool, job: tuple[str, Paper]
) -> None:
    name, paper = job
    page = _page(record, templates, paper, is_alone=False, whose="", has_check=has_check)
    (folder / name).write_bytes(page)


def _write_alone(
    record: Record, templates: Path | None, folder: Path, job: tuple[str, Paper]
) -> None:
    stem, paper = job
    whose = links.whose(record, paper)
    page = _page(record, templates, paper, is_alone=True, whose=whose, has_check=False)
    (folder / on_disk(f"{stem}.html")).write_bytes(page)


def _link_rows(record: Record, homework: Homework) -> Iterator[list[str]]:
    yield ["id", "name", "link", *(["email"] if homework.emails else [])]
    for paper in record.papers:
        email = [homework.emails.get(paper.id, "")] if homework.emails else []
        yield [paper.id, paper.name, links.link(record, homework, paper), *email]


def _write_shared(record: Record, homework: Homework, folder: Path, layout: Layout) -> None:
    (folder / pages.FONT).write_bytes(math_font())
    (folder / "paper.css").write_bytes(pages.style(pages.FONT).encode())
    (folder / "paper.js").write_bytes(pages.script().encode())
    # A host shows this page in place of a list of the folder's files.
    names = {"salt": links.salt(homework), "rounds": links.ROUNDS, "is_alone": False}
    index = pages.render("index.html", layout.templates, record=record, **names)
    (folder / "index.html").write_bytes(index)
    if homework.one_link:
        (folder / "enter.js").write_bytes((TEMPLATES / "homework" / "enter.js").read_bytes())


def _write_reader(folder: Path, layout: Layout) -> bool:
    """Write the marker's reader for a browser, and tell whether its runtime could be had."""
    code = module_files(checking.__name__)
    try:
        files = python_files(Runtime(layout.runtime, _PATIENCE), code, ["msgspec"], later=["sympy"])
    except InputError as error:
        if layout.runtime:
            raise
        layout.notify(f"The homework works, but will not check that answers can be read. {error}")
        return False
    folder.mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return True


def write(record: Record, folder: Path, layout: Layout) -> None:
    homework, hosted = record.homework, folder / links.FOLDER
    assert homework
    hosted.mkdir()
    _write_shared(record, homework, hosted, layout)
    has_check = _write_reader(hosted / "python", layout)
    ids = [paper.id for paper in record.papers]
    names = parallel.mapped(partial(links.page_name, homework), ids, "Naming papers", 500)
    # In the order of their names, so that the files' times do not give the class list's order.
    jobs = sorted(zip(names, record.papers, strict=True), key=lambda job: job[0])
    bare = structs.replace(record, papers=record.papers[:1])
    work = partial(_write_hosted, bare, layout.templates, hosted, has_check)
    list(parallel.mapped(work, jobs, "Writing homework", _PAPERS_A_CORE))
    write_csv(folder / links.LINKS, _link_rows(record, homework))
    if layout.split:
        (folder / links.OWN_FILES).mkdir()
        jobs = list(zip(file_stems(question_sheets(record)), record.papers, strict=True))
        work = partial(_write_alone, bare, layout.templates, folder / links.OWN_FILES)
        list(parallel.mapped(work, jobs, "Writing homework files", _PAPERS_A_CORE))
