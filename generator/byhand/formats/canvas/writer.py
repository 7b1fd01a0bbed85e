"""A Canvas quiz as a QTI 1.2 package: a pick-one group for each question."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from zipfile import ZipFile

from byhand.formats.canvas.items import item_of, ranges
from byhand.formats.exports.pages import add_file, export_pages, figures_in, xml_content
from byhand.formats.exports.versions import Version, by_question, in_batches, run_code
from byhand.formats.figures import pictures
from byhand.formats.figures.files import FIGURE_LINK
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.record.figure import Figure
from byhand.record.run import Record, Settings

_DISPLAY = re.compile(r"<p>\\\[([^<]*)\\\]</p>")


def _material(html: str) -> str:
    """Canvas loads MathJax for inline formulas only, so a display becomes one."""
    return xml_content(
        _DISPLAY.sub(r'<p style="text-align:center">\\(\\displaystyle \1\\)</p>', html)
    )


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
        material=_material,
        described=_described,
        ranges=ranges,
    )


def _batch(
    templates: Path | None, folder: Path, settings: Settings, quiz: str, versions: Sequence[Version]
) -> tuple[list[str], dict[str, bytes]]:
    """Each version's item, and their pictures by name."""
    pages = _pages(templates, folder)
    items = []
    figures: dict[str, Figure] = {}
    for version in versions:
        item = item_of(version.problem)
        xml = pages.render("item.xml", version=version, item=item, settings=settings, quiz=quiz)
        items.append(xml)
        figures |= figures_in(xml, version.problem, "png")
    return items, dict(zip(figures, pictures.pngs(list(figures.values())), strict=True))


def write(record: Record, folder: Path, layout: Layout) -> None:
    questions = by_question(record)
    quiz = f"byhand_{run_code(questions)}"
    work = partial(_batch, layout.templates, folder, record.settings, quiz)
    items: list[str] = []
    images: dict[str, None] = {}
    with ZipFile(folder / "canvas.zip", "w") as archive:
        for written, made in in_batches(work, list(chain(*questions)), "Writing Canvas items"):
            items += written
            for name, png in made.items():
                if name not in images:
                    images[name] = None
                    add_file(archive, f"images/{name}", png)
        rest = iter(items)
        groups = [(versions[0], list(islice(rest, len(versions)))) for versions in questions]
        render = partial(
            _pages(layout.templates, folder).render,
            settings=record.settings,
            formula_sheet=record.formula_sheet,
            quiz=quiz,
            groups=groups,
            images=images,
        )
        add_file(archive, "imsmanifest.xml", render("manifest.xml"))
        add_file(archive, f"{quiz}/{quiz}.xml", render("assessment.xml"))
        add_file(archive, f"{quiz}/assessment_meta.xml", render("meta.xml"))
