"""The walk from wording's tokens to a typesetting language, which a subclass spells."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, repeat
from math import inf
from typing import Any, NamedTuple, TypeAlias

from markdown_it.token import Token

from byhand.formats.figures import svg
from byhand.formats.figures.links import figure_named
from byhand.formats.pages.columns import Band, Column, unwrapped, wrapped
from byhand.formats.pages.key import Table
from byhand.formats.pages.page import Page
from byhand.formats.pages.tokens import blocks_of, figure_name, parse, read
from byhand.formats.pages.widths import BOLD, LONGEST_WORD, least_width, line_width
from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import Row, width_of
from byhand.formats.tex.parser import parse as parse_formula
from byhand.record.figure import Figure

_LANDSCAPE_WIDTH = 61.5
# An inline formula may be broken into runs this long.
_LONGEST_RUN = 14
_LONG_WORD = re.compile(rf"(?<=\S{{{LONGEST_WORD}}})(?=[!-~]{{8}})([!-~]{{8}})")
# A display's left side is set apart from the lines if it is no longer than this.
_LONGEST_HEAD = 6
_OPENING_QUOTE = re.compile(r'(?<![^\s(])"(?=\w)')
_QUOTES = str.maketrans("'\"", "’”")
_LED_IN = ("math_block", "table_open", "bullet_list_open")
_EMPHASES = {"strong_open": "b", "strong_close": "b", "em_open": "i", "em_close": "i"}

# Its lines, each as inline tokens.
_Cell: TypeAlias = list[Sequence[Token]]


class Run(NamedTuple):
    """As much of a formula as stays on one line."""

    row: Row
    # Below 1 for what can be neither broken nor fitted.
    scale: float


class Place(NamedTuple):
    """The place where inline text stands: its width in ems, and how its text is set."""

    width: float
    # Fractions at display size.
    large: bool = False
    # Users' own text keeps its straight quotes.
    as_typed: bool = False
    # "b" for bold and "i" for italic.
    emphasis: str = ""


def _run_together(markdown: str) -> list[Token]:
    """The inline tokens of all the text's paragraphs, as one line."""
    found: list[Token] = []
    for item in read(markdown):
        children = item.children
        if item.type == "math_block":
            children = [Token("math_inline", "math", 0, content=item.content)]
        if children:
            found += [Token("softbreak", "br", 0), *children] if found else children
    return found


def _runs(lines: Sequence[Row], width: float) -> list[Run]:
    return [Run(line, min(1, width / max(width_of(line), 1))) for line in lines]


def _bands(rows: Sequence[Sequence[_Cell]], width: float) -> list[Band]:
    # Each column's lines, with how much wider their type is: the header is bold.
    columns = [
        [(line, 1.0 if row else BOLD) for row, cell in enumerate(cells) for line in cell]
        for cells in zip(*rows, strict=True)
    ]
    natural = [max([1.0, *[line_width(*line) for line in lines]]) for lines in columns]
    if band := unwrapped(natural, width):
        return [band]
    least = [
        max([1.0, *(least_width(item, weight) for line, weight in lines for item in line)])
        for lines in columns
    ]
    return wrapped(list(map(Column, natural, least)), width)


class Markup(ABC):
    # What stands for each token that opens or closes something, such as "strong_open".
    TAGS: Mapping[str, str]
    # A place where a line may break, and one where it must.
    MAY_BREAK: str
    NEW_LINE: str

    def __init__(self, paper: str, narrowest: float = inf) -> None:
        """No line is made longer than `narrowest`, whatever the page."""
        self._narrowest = narrowest
        self._formula = lru_cache(maxsize=8192)(self.fitted_formula)
        self._display = lru_cache(maxsize=1024)(self.fitted_display)
        self._words = lru_cache(maxsize=4096)(self._uncached_words)
        self._phrase = lru_cache(maxsize=4096)(self._uncached_phrase)
        # The page is an argument only so that a block is written afresh for another page.
        self._plain_block = lru_cache(maxsize=4096)(
            lambda text, leads, large, page: self._block(text, leads, large, {})
        )
        self.fit_to(Page(paper))

    @abstractmethod
    def escaped(self, text: str) -> str: ...

    @abstractmethod
    def formula(self, runs: Sequence[Run], place: Place) -> str: ...

    @abstractmethod
    def display(self, head: Row, lines: Sequence[Run]) -> str: ...

    @abstractmethod
    def picture(self, figure: Figure, centimetres: float) -> str: ...

    @abstractmethod
    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        """A table. Its first row is the header, and each cell is a list of lines."""

    @abstractmethod
    def paragraph(self, text: str, leads: bool, marker: str, level: int) -> str:
        """A paragraph. If it `leads`, it stays with what follows. A list's item has a marker."""

    def side_by_side(self, pictures: str) -> str:
        """A paragraph with several pictures, set in a row where the language needs telling."""
        return pictures

    def emphasised(self, text: str, emphasis: str) -> str:
        """Text in the given emphasis. Only a language with no tags for that overrides this."""
        return self.text(text)

    def numbered_list(self, first: int) -> str:
        """What starts a list's numbers at `first`, in a language that counts for itself."""
        return ""

    def fit_to(self, page: Page) -> None:
        self.page, self.width = page, min(page.width, self._narrowest)

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {
            name: getattr(self, name) for name in ("text", "inline", "blocks", "table", "fit_to")
        }

    def text(self, text: str) -> str:
        """Plain text as it was typed, with places where a very long word may break."""
        if len(text) < LONGEST_WORD:
            return self.escaped(text)
        return self.MAY_BREAK.join(map(self.escaped, filter(None, _LONG_WORD.split(text))))

    def inline(self, markdown: str, large: bool = False, emphasis: str = "") -> str:
        return self._phrase(markdown, Place(self.width - 8, large, False, emphasis))

    def table(self, table: Table, landscape: bool = False) -> str:
        rows = [table.header, *table.rows]
        cells: list[list[_Cell]] = [[[*map(_run_together, cell)] for cell in row] for row in rows]
        return self._table(
            cells, _LANDSCAPE_WIDTH if landscape else self.width, False, as_typed=True
        )

    def blocks(self, markdown: str, figures: Mapping[str, Figure], large: bool = True) -> str:
        """Paragraphs, lists, tables and displays. `large` sets tables' fractions at full size."""
        blocks, written = blocks_of(markdown), []
        for block, following in zip(blocks, [*blocks[1:], ""], strict=True):
            leads = following.startswith(("$$", "|"))
            if "](figure:" in block:
                written.append(self._block(block, leads, large, figures))
            else:
                written.append(self._plain_block(block, leads, large, self.page))
        return "".join(written).strip()

    def _uncached_phrase(self, markdown: str, place: Place) -> str:
        return self._line(_run_together(markdown), place, {})

    def _uncached_words(self, text: str, as_typed: bool, emphasis: str) -> str:
        text = text if as_typed else _OPENING_QUOTE.sub("“", text).translate(_QUOTES)
        return self.emphasised(text, emphasis)

    def _block(
        self, markdown: str, last_leads: bool, large: bool, figures: Mapping[str, Figure]
    ) -> str:
        written: list[str] = []
        rows: list[list[_Cell]] = []
        # For each list that is open, the bullets or numbers of its items to come.
        markers: list[Iterator[str]] = []
        items, marker = parse(markdown), ""
        for index, item in enumerate(items):
            kind, content, level, children = (
                item.type,
                item.content,
                item.level,
                item.children or [],
            )
            if kind == "inline" and rows:
                rows[-1].append([children])
            elif kind == "inline":
                after = items[index + 2].type in _LED_IN if index + 2 < len(items) else last_leads
                is_heading = items[index - 1].type == "heading_open"
                line = self._line(
                    children, Place(self.width - 4, emphasis="b" * is_heading), figures
                )
                written.append(
                    line
                    if is_heading
                    else self.paragraph(line, after and level == 1, marker, len(markers))
                )
                marker = ""
            elif kind == "tr_open":
                rows.append([])
            elif kind == "table_close":
                written.append(f"{self._table(rows, self.width, large, as_typed=False)}\n\n")
                rows = []
            elif kind == "math_block":
                written.append(f"{self._display(content, self.width - 2 * level - 1)}\n\n")
            elif kind in ("code_block", "fence"):
                lines = filter(None, map(self.text, content.splitlines()))
                written.append(
                    self.paragraph(self.NEW_LINE.join(lines), False, "", len(markers)) + "\n\n"
                )
            elif not rows:
                written.append(self.TAGS.get(kind, ""))
                if kind == "ordered_list_open":
                    first = int(item.attrs.get("start", 1))
                    written.append(self.numbered_list(first))
                    markers.append(f"{number}." for number in count(first))
                elif kind == "bullet_list_open":
                    markers.append(repeat("•"))
                elif kind.endswith("list_close"):
                    markers.pop()
                elif kind == "list_item_open":
                    marker = next(markers[-1])
        return "".join(written)

    def _line(self, line: Sequence[Token], place: Place, figures: Mapping[str, Figure]) -> str:
        written, address = [], ""
        for token in line:
            kind, content = token.type, token.content
            if kind == "math_inline":
                written.append(self._formula(content, place))
            elif kind == "image" and (name := figure_name(token)):
                figure = figure_named(name, figures)
                width = self.page.picture_width(*svg.drawing(figure)[1:])
                written.append(
                    self.picture(figure, min(width, round(self.width * self.page.em, 2)))
                )
            elif kind == "link_open":
                # Paper cannot be clicked, so a link's address is printed after its words.
                address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
            elif kind == "link_close":
                written.append(self.text(address))
            elif kind in _EMPHASES:
                mark = _EMPHASES[kind]
                now = (
                    place.emphasis + mark if "open" in kind else place.emphasis.replace(mark, "", 1)
                )
                place = place._replace(emphasis=now)
                written.append(self.TAGS.get(kind, ""))
            elif text := " " if kind.endswith("break") else content:
                written.append(self._words(text, place.as_typed or kind != "text", place.emphasis))
        pictures = sum(token.type == "image" for token in line) if figures else 0
        return self.side_by_side("".join(written)) if pictures > 1 else "".join(written)

    def fitted_formula(self, formula: str, place: Place) -> str:
        """An inline formula, broken into runs that fit its place."""
        row = parse_formula(formula)
        longest = place.width if place.large else min(place.width, _LONGEST_RUN)
        lines = broken(row, longest, leading=False, room=place.width - 2)
        return self.formula(_runs(lines, place.width), place)

    def fitted_display(self, formula: str, width: float) -> str:
        """A displayed formula, broken into lines of at most `width`."""
        row = parse_formula(formula)
        split = next((i for i, node in enumerate(row) if node.role == "relation"), 0)
        if width_of(row) <= width or width_of(row[:split]) > _LONGEST_HEAD:
            split = 0
        width -= (width_of(row[:split]) + 1) * (width_of(row) > width)
        return self.display(row[:split], _runs(broken(row[split:], width, leading=True), width))

    def _table(self, rows: list[list[_Cell]], width: float, large: bool, as_typed: bool) -> str:
        grids = []
        for band in _bands(rows, width):
            # Where nothing wraps, one width serves all cells, and so do the formulas fitted to it.
            widths = [own + 0.01 if band.wraps else 100 for own in band.widths]
            places = [[Place(own, large, as_typed, x) for own in widths] for x in ("b", "")]
            cells = [
                [
                    [self._line(line, place, {}) for line in row[column]]
                    for column, place in zip(band.columns, places[number > 0], strict=True)
                ]
                for number, row in enumerate(rows)
            ]
            grids.append(self.grid(cells, band))
        return "\n\n".join(grids)
