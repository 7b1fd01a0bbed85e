"""One paper's answer sheet in Typst, for a document of sheets or for binding into the paper."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import zxingcpp

from byhand.escaping import typst_string
from byhand.formats.answer_sheets.filling import Filled, filled, fitting, spelled
from byhand.formats.answer_sheets.grey_patch import GREY_PATCH, PATCH_DARKNESS
from byhand.formats.answer_sheets.layout import Item, frame_of, layout_of, set_out, size_of
from byhand.formats.answer_sheets.panels import (
    Drawn,
    Size,
    example_grid,
    example_pick,
    heading_box,
    note_height,
)
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.formats.pdf.fonts import TEXT_FONTS
from byhand.formats.pdf.markup import TypstMarkup
from byhand.record.answer_sheets import Box, PageCode, Panel, name_of
from byhand.record.run import Paper, Record

# Thick enough to survive a black and white scan at 150 dpi.
_STROKE = 0.22
# The example is drawn smaller than the answers, and from type of at most this many points.
_EXAMPLE_SCALE, _LARGEST_EXAMPLE = 0.85, 15


def _svg(width: float, height: float, path: str, paint: str) -> str:
    view = f"xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'"
    return typst_string(f"<svg {view}><path d='{path}' {paint}/></svg>")


def _circles(centres: Sequence[tuple[float, float]], radius: float) -> str:
    arcs = "".join(f"a{radius} {radius} 0 0 0 {way * 2 * radius} 0" for way in (1, -1))
    return "".join(f"M{x - radius:.2f} {y:.2f}{arcs}z" for x, y in centres)


@lru_cache(maxsize=256)
def _outlines(panel: Panel) -> str:
    path = _circles([centre for line in panel.lines for centre in line.centres], panel.radius)
    path += "".join(f"M{b.x} {b.y}h{b.width}v{b.height}h-{b.width}z" for b in panel.boxes)
    paint = f"fill='none' stroke='black' stroke-width='{_STROKE}'"
    return _svg(panel.width + 1, panel.height, path, paint)


def _solid(panel: Panel, centres: Sequence[tuple[float, float]]) -> str:
    return _svg(panel.width + 1, panel.height, _circles(centres, panel.radius), "")


def _qr(code: PageCode) -> str:
    barcode = zxingcpp.create_barcode(code.text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    image: Any = zxingcpp.write_barcode_to_image(barcode, add_quiet_zones=False)
    rows, path = memoryview(image).tolist(), []
    for y, row in enumerate(rows):
        x = 0
        for shade, run in groupby(row):  # type: ignore[call-overload]
            length = len(list(run))
            path.append("" if shade else f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return _svg(len(rows), len(rows), "".join(path), "")


def _key(page: Sequence[Item], paper: Paper) -> Iterator[Filled]:
    for asked, items in groupby(page, lambda item: item.asked):
        panels = [item.drawn.panel for item in items]
        if asked is None:
            yield spelled(panels[0], paper.version or paper.id)
        elif panels[0].holds == "writing":
            yield Filled([], ["A person reads this box."])
        else:
            yield from filled(asked, panels, fitting(asked, panels[0]))


class _Band(NamedTuple):
    """The top of the panels that a part has in one row. It gets a rule, and the part's note."""

    box: Box
    note: str


def _bands(page: Sequence[Item], size: Size) -> Iterator[_Band]:
    for _, items in groupby(page, lambda item: (item.number, item.y)):
        row = list(items)
        first, width = row[0], row[-1].x + row[-1].drawn.panel.width - row[0].x
        box = Box(first.x, round(first.y - first.above, 2), round(width, 2), note_height(size))
        yield _Band(box, first.asked.form.note if first.asked else "")


class _Example(NamedTuple):
    drawn: Drawn
    filled: Filled
    points: float


def _example(items: Sequence[Item], size: Size) -> _Example:
    """Fill in a number if the sheet has grids, and otherwise a pick."""
    small = Size(size.scale * _EXAMPLE_SCALE, min(size.points, _LARGEST_EXAMPLE) * _EXAMPLE_SCALE)
    if any(item.drawn.panel.holds in ("number", "id") for item in items):
        grid = example_grid(small)._replace(heading="$-1.2$")
        return _Example(grid, spelled(grid.panel, "-1.2"), small.points)
    pick = example_pick(small)
    return _Example(pick, Filled([pick.panel.lines[0].centres[1]]), small.points)


def _at(box: Box) -> str:
    return f"{box.x}, {box.y}, {box.width}, {box.height}"


@cache
def _template() -> Pages:
    """Load the templates. No user's may override them, as the record says where things are."""
    names = {"outlines": _outlines, "solid": _solid, "at": _at, "heading_box": heading_box}
    filters = TypstMarkup("a4").filters()
    return Pages("typst/{}.typ.j2", Layout(), filters, fonts=TEXT_FONTS, **names)


def typst_pages(record: Record, paper: Paper, is_key: bool = False) -> tuple[str, int]:
    """Return a sheet's markup and its page count. `record` is from `with_answer_sheets`."""
    pages = set_out(record, paper)
    items, size = [item for page in pages for item in page], size_of(paper)
    whose = record.code, name_of(paper.id), name_of(layout_of(record, pages))
    source = _template().render(
        "answer-sheet",
        record=record,
        settings=record.settings,
        paper=paper,
        frame=frame_of(record),
        patch=GREY_PATCH,
        patch_shade=round(255 * (1 - PATCH_DARKNESS)),
        size=size,
        items=items,
        example=_example(items, size),
        pages=pages,
        bands=[list(_bands(page, size)) for page in pages],
        codes=[_qr(PageCode(*whose, number)) for number in range(1, len(pages) + 1)],
        keys=[list(_key(page, paper)) for page in pages] if is_key else None,
    )
    return source, len(pages)
