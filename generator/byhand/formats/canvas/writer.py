"""A Canvas quiz as a QTI 1.2 package: a pick-one group for each question."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from zipfile import ZipFile

from byhand.formats.canvas.feedback import comments
from byhand.formats.canvas.items import item_of, ranges
from byhand.formats.exports import notes
from byhand.formats.exports.pages import add_file, export_pages, figures_in, xml_content
from byhand.formats.exports.versions import Run, Version, by_question, in_batches
from byhand.formats.figures import pictures
from byhand.formats.figures.links import FIGURE_LINK
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.record.figure import Figure
from byhand.record.run import OWN, Record

# Stands for a group's items while the rest of the file is rendered, so that they can be streamed.
_ITEMS = "\0"
_DISPLAY = re.compile(r"<p>\\\[([^<]*)\\\]</p>")


class _Batch(NamedTuple):
    items: list[str]
    pictures: dict[str, bytes]
    differences: list[tuple[int, list[str]]]


def _inline_only(html: str) -> str:
    """Canvas loads MathJax for inline formulas only, so a display becomes one."""
    return _DISPLAY.sub(r'<p align="center">\\(\\displaystyle \1\\)</p>', html)


def _described(markdown: str) -> str:
    """A solution's pictures would be files of the course, which students may be able to open."""
    return FIGURE_LINK.sub(r"*Figure.* \1", markdown)


@lru_cache(maxsize=1)
def _pages(templates: Path | None, folder: Path) -> Pages:
    """One for each run, which `folder` tells apart, in each process."""
    return export_pages(
        "canvas",
        Layout(templates=templates),
        "%24IMS-CC-FILEBASE%24/images/",
        "png",
        material=lambda html: xml_content(_inline_only(html)),
        inline_only=_inline_only,
        comments=comments,
        described=_described,
        ranges=ranges,
    )


def _batch(
    templates: Path | None, folder: Path, run: Run, quiz: str, versions: Sequence[Version]
) -> _Batch:
    pages, batch = _pages(templates, folder), _Batch([], {}, [])
    figures: dict[str, Figure] = {}
    for version in versions:
        problem, _, form = item = item_of(version.problem)
        forms = [form] if form.blanks else []
        rules = notes.rules("Canvas", problem, forms, fractions=False) if forms else ""
        names = {"version": version, "item": item, "quiz": quiz, "rules": rules, **run._asdict()}
        batch.items.append(xml := pages.render("item.xml", **names))
        batch.differences.append((version.question, notes.differences("Canvas", problem, forms)))
        figures |= figures_in(xml, problem, "png")
    batch.pictures.update(zip(figures, pictures.pngs(list(figures.values())), strict=True))
    return batch


def write(record: Record, folder: Path, layout: Layout) -> None:
    # Items cannot be linked, but each part of an own question can be asked by itself.
    questions = by_question(record, lambda problem: problem.kind == OWN or bool(problem.formulas))
    quiz, run = f"byhand_{record.code.replace('-', '').lower()}", Run.of(record)
    images: dict[str, None] = {}
    render: Callable[[str], str] = partial(
        _pages(layout.templates, folder).render,
        formula_sheet=record.formula_sheet,
        quiz=quiz,
        groups=[(versions[0], _ITEMS) for versions in questions],
        images=images,
        settings=run.settings,
    )
    between, versions = iter(render("assessment.xml").split(_ITEMS)), list(chain(*questions))
    work, found = partial(_batch, layout.templates, folder, run, quiz), notes.Differences("Canvas")
    each = iter(versions)
    with ZipFile(folder / "canvas.zip", "w") as archive, TemporaryFile(dir=folder) as assessment:
        for batch in in_batches(work, versions, "Writing Canvas items"):
            for xml in batch.items:
                start = next(between) if next(each).number == 1 else ""
                assessment.write((start + xml).encode())
            for name in [name for name in batch.pictures if name not in images]:
                images[name] = None
                add_file(archive, f"images/{name}", batch.pictures[name])
            found.add(batch.differences)
        assessment.write(next(between).encode())
        add_file(archive, "imsmanifest.xml", render("manifest.xml"))
        add_file(archive, f"{quiz}/{quiz}.xml", assessment)
        add_file(archive, f"{quiz}/assessment_meta.xml", render("meta.xml"))
    found.tell(layout.notify)
