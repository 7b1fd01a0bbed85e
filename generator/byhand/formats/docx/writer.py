"""Documents for Word, with formulas as Word's own equations."""

import os
import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from byhand.formats.docx.markup import DocxMarkup
from byhand.formats.figures import pictures, svg
from byhand.formats.pages.arranging import HELPERS
from byhand.formats.pages.documents import Document, Pages, in_pieces
from byhand.formats.pages.layout import Layout
from byhand.formats.pages.sheets import footer, span_label
from byhand.formats.pdf.measuring import roomier_plan
from byhand.reading.pictures import own_picture
from byhand.record.figure import Figure
from byhand.record.run import Record

# Stands for the sheets while the rest of the document is rendered, so that they can be streamed.
_BODY = "\0"
# The XML of so many problems surely takes under 2 GB, past which a zip file needs wider fields.
_FEW_PROBLEMS = 10_000
_STYLE = re.compile(r'<w:style [^>]*w:styleId="(\w+)".*?</w:style>', re.DOTALL)
_LINKED = re.compile(rb'r:embed="figure-([^"]+)"')


class _Writing(NamedTuple):
    pages: Pages
    # Those that have been linked but not yet saved, by file name.
    figures: dict[str, Figure]


@lru_cache(maxsize=1)
def _writing(paper: str, templates: Path | None, scratch: Path) -> _Writing:
    """The templates and figures of a run, made once in each process. `scratch` tells runs apart."""
    figures = {}

    def file_name(figure: Figure) -> str:
        name = svg.file_name(
            figure, own_picture(figure.picture).suffix if figure.picture else "png"
        )
        figures[name] = figure
        return name

    markup = DocxMarkup(paper, file_name)
    return _Writing(
        Pages("docx/{}.xml.j2", Layout(templates=templates), markup.filters(), **HELPERS),
        figures,
    )


def _piece(record: Record, templates: Path | None, scratch: Path, piece: Document) -> bytes:
    pages, figures = _writing(record.settings.paper, templates, scratch)
    xml = pages.document(record, piece).encode()
    new = {name: x for name, x in figures.items() if not (scratch / name).exists()}
    drawn = iter(pictures.pngs([figure for figure in new.values() if not figure.picture]))
    for name, figure in new.items():
        # Another process may be drawing it too, and must never read half of it.
        (own := scratch / str(os.getpid())).write_bytes(figure.picture or next(drawn))
        with suppress(PermissionError):
            own.replace(scratch / name)
    figures.clear()
    return xml


def _footers(document: Document) -> list[str]:
    if document.template == "key":
        return [footer(document.sheets[0], "Key", span_label(document.sheets))]
    return [
        footer(sheet, "Solutions" * (document.template == "solutions")) for sheet in document.sheets
    ]


def _entry(name: str) -> ZipInfo:
    """An entry of the archive. It has no date, so that a record always gives the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_STORED if "/media/" in name else ZIP_DEFLATED
    return entry


def _save(
    archive: ZipFile,
    document: Document,
    pieces: Iterable[bytes],
    xml: "partial[str]",
    scratch: Path,
) -> None:
    labels, ids, linked = _footers(document), count(1), dict[bytes, None]()
    start, _, end = xml("document", body=_BODY, count=len(labels)).partition(_BODY)
    is_huge = len(document.sheets) * len(document.sheets[0].questions) > _FEW_PROBLEMS
    with archive.open(_entry("word/document.xml"), "w", force_zip64=is_huge) as file:
        file.write(start.encode())
        for piece in pieces:
            linked |= dict.fromkeys(_LINKED.findall(piece))
            file.write(re.sub(b"\0", lambda _: b"%d" % next(ids), piece))
        file.write(end.encode())
    figures = [name.decode() for name in linked]
    for name in figures:
        archive.writestr(_entry(f"word/media/{name}"), (scratch / name).read_bytes())
    for number, label in enumerate(labels, 1):
        archive.writestr(
            _entry(f"word/footer-{number}.xml"), xml("footer", label=label, number=number)
        )
    # Of two styles with one id, the later stands.
    styles = {found[1]: found[0] for found in _STYLE.finditer(xml("layouts") + xml("styles"))}
    for name, template in (
        ("word/styles.xml", "style_sheet"),
        ("word/settings.xml", "settings"),
        ("word/_rels/document.xml.rels", "links"),
        ("_rels/.rels", "root"),
        ("[Content_Types].xml", "contents"),
    ):
        names = {"count": len(labels), "figures": figures, "styles": styles.values()}
        archive.writestr(_entry(name), xml(template, **names))


def write(record: Record, folder: Path, layout: Layout) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        pages = _writing(record.settings.paper, layout.templates, scratch).pages
        work = partial(_piece, record, layout.templates, scratch)
        for document, pieces in in_pieces(work, roomier_plan(record), layout, "Writing Word"):
            xml = partial(pages.render, settings=record.settings, document=document.template)
            with ZipFile(document.file(folder, "docx"), "w") as archive:
                _save(archive, document, pieces, xml, scratch)
