"""The walk from wording's tokens to a typesetting language, which a subclass spells."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from markdown_it.token import Token

from byhand.formats.figures.files import figure_named
from byhand.formats.pages import tokens
from byhand.formats.pages.columns import NARROWEST, Band, Column, unwrapped, wrapped
from byhand.formats.pages.key import Table
from byhand.formats.tex.breaking import broken
from byhand.formats.tex.parser import Row, by_shape, parse, shape_of, text_width, width_of
from byhand.record.figure import Figure

# Of a page's text in ems of 11-point type, between margins of 2 cm.
TEXT_WIDTHS = {"a4": 43.5, "letter": 45.0}
_LANDSCAPE_WIDTH = 61.5
# An inline formula may be broken into runs this long; a longer word, anywhere.
_LONGEST_RUN = 14
_LONGEST_WORD = 24
_LONG_WORD = re.compile(rf"(?<=\S{{{_LONGEST_WORD}}})(?=[!-~]{{8}})([!-~]{{8}})")
# A display's left side is set apart from the lines if it is no longer than this.
_LONGEST_HEAD = 6
_OPENING_QUOTE = re.compile(r'(?<![^\s(])"(?=\w)')
_QUOTES = str.maketrans("'\"", "’”")

# Its lines, each as inline tokens.
_Cell: TypeAlias = list[list[Token]]


class Run(NamedTuple):
    """As much of a formula as stays on one line."""

    row: Row
    # Below 1 for what can be neither broken nor fitted.
    scale: float


class Place(NamedTuple):
    """Where inline text stands."""

    width: float
    # Fractions at display size.
    large: bool = False
    # Users' own text keeps its straight quotes.
    as_typed: bool = False


@lru_cache(maxsize=2048)
def _parsed(markdown: str) -> list[Token]:
    return tokens.parse(markdown)


def _inline_tokens(markdown: str) -> list[Token]:
    """Every paragraph's content, run together."""
    found: list[Token] = []
    for token in _parsed(markdown):
        formula = [Token("math_inline", "", 0, content=token.content)]
        if children := formula if token.type == "math_block" else token.children:
            found += [Token("softbreak", "", 0)] * bool(found) + children
    return found


def _runs(lines: Sequence[Row], width: float) -> list[Run]:
    return [Run(line, min(1, width / max(width_of(line), 1))) for line in lines]


@lru_cache(maxsize=8192)
def _formula_width(shape: str) -> float:
    return width_of(parse(shape))


def _token_width(token: Token, weight: float) -> float:
    if token.type == "math_inline":
        return _formula_width(shape_of(token.content))
    return weight * text_width(token.content) + 0.1


def _least_token_width(token: Token, weight: float) -> float:
    if token.type == "math_inline":
        lines = broken(parse(shape_of(token.content)), NARROWEST + 3, leading=False)
        return max(map(width_of, lines))
    word = max(token.content.split(), key=len, default="")
    return weight * text_width(word[: _LONGEST_WORD + 7])


def _bands(rows: Sequence[Sequence[_Cell]], width: float) -> list[Band]:
    # Each column's lines, with how much wider their type is: the header is bold.
    columns = [
        [(line, 1.0 if row else 1.15) for row, cell in enumerate(cells) for line in cell]
        for cells in zip(*rows, strict=True)
    ]
    natural = [
        max([1.0, *(sum(_token_width(t, weight) for t in line) for line, weight in lines)])
        for lines in columns
    ]
    if band := unwrapped(natural, width):
        return [band]
    least = [
        max([1.0, *(_least_token_width(t, weight) for line, weight in lines for t in line)])
        for lines in columns
    ]
    return wrapped(list(map(Column, natural, least)), width)


class Markup(ABC):
    # What stands for each token that opens or closes something, such as "strong_open".
    TAGS: Mapping[str, str]
    # A place where a line may break, and one where it must.
    MAY_BREAK: str
    NEW_LINE: str

    def __init__(self, width: float) -> None:
        self.width = width
        self._formula = by_shape(self._fitted_formula)
        self._display = by_shape(self._fitted_display)

    @abstractmethod
    def escaped(self, text: str) -> str: ...

    @abstractmethod
    def formula(self, runs: Sequence[Run], large: bool) -> str: ...

    @abstractmethod
    def display(self, head: Row, lines: Sequence[Run]) -> str: ...

    @abstractmethod
    def picture(self, figure: Figure) -> str: ...

    @abstractmethod
    def grid(self, rows: list[list[list[str]]], band: Band) -> str:
        """A table. Its first row is the header, and each cell is a list of lines."""

    @abstractmethod
    def leading_in(self, paragraph: str) -> str:
        """A paragraph that must stay on a page with what follows it."""

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {
            "text": self.text,
            "inline": self.inline,
            "blocks": self.blocks,
            "table": self.table,
        }

    def text(self, text: str) -> str:
        """Plain text, as typed."""
        return self.MAY_BREAK.join(map(self.escaped, filter(None, _LONG_WORD.split(text))))

    def inline(self, markdown: str, large: bool = False) -> str:
        return self._line(_inline_tokens(markdown), Place(self.width - 8, large), {})

    def table(self, table: Table, landscape: bool = False) -> str:
        rows = [table.header, *table.rows]
        cells = [[list(map(_inline_tokens, cell)) for cell in row] for row in rows]
        return self._table(cells, _LANDSCAPE_WIDTH if landscape else self.width, as_typed=True)

    def blocks(self, markdown: str, figures: Mapping[str, Figure]) -> str:
        written: list[str] = []
        rows: list[list[_Cell]] = []
        stream = _parsed(markdown)
        for index, token in enumerate(stream):
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "table_close":
                written.append(f"{self._table(rows, self.width, as_typed=False)}\n\n")
                rows = []
            elif token.type == "inline" and rows:
                rows[-1].append([token.children or []])
            elif token.type == "inline":
                line = self._line(token.children or [], Place(self.width - 4), figures)
                following = [later.type for later in stream[index + 1 : index + 3]]
                leads = following[-1] in ("math_block", "table_open", "bullet_list_open")
                written.append(self.leading_in(line) if leads and token.level == 1 else line)
            elif token.type == "math_block":
                written.append(f"{self._display(token.content, 2 * token.level)}\n\n")
            elif token.type in ("code_block", "fence"):
                lines = map(self.text, token.content.splitlines())
                written.append(f"{self.NEW_LINE.join(filter(None, lines))}\n\n")
            else:
                written.append(self.TAGS.get(token.type, ""))
        return "".join(written).strip()

    def _line(self, line: Sequence[Token], place: Place, figures: Mapping[str, Figure]) -> str:
        return "".join([self._inline(token, place, figures) for token in line])

    def _inline(self, token: Token, place: Place, figures: Mapping[str, Figure]) -> str:
        match token.type:
            case "math_inline":
                return self._formula(token.content, place.width, place.large)
            case "text" if not place.as_typed:
                return self.text(_OPENING_QUOTE.sub("“", token.content).translate(_QUOTES))
            case "image" if str(token.attrs["src"]).startswith("figure:"):
                name = str(token.attrs["src"]).removeprefix("figure:")
                return self.picture(figure_named(name, figures))
            case "text" | "code_inline" | "image":
                return self.text(token.content)
            case "softbreak" | "hardbreak":
                return " "
        return self.TAGS.get(token.type, "")

    def _fitted_formula(self, row: Row, width: float, large: bool) -> str:
        longest = width if large else min(width, _LONGEST_RUN)
        lines = broken(row, longest, leading=False, room=width - 2)
        return self.formula(_runs(lines, width), large)

    def _fitted_display(self, row: Row, indent: float) -> str:
        width = self.width - indent - 1
        split = next((i for i, node in enumerate(row) if node.role == "relation"), 0)
        if width_of(row) <= width or width_of(row[:split]) > _LONGEST_HEAD:
            split = 0
        width -= (width_of(row[:split]) + 1) * (width_of(row) > width)
        return self.display(row[:split], _runs(broken(row[split:], width, leading=True), width))

    def _table(self, rows: list[list[_Cell]], width: float, as_typed: bool) -> str:
        grids = []
        for band in _bands(rows, width):
            places = [Place(own + 0.01, not as_typed, as_typed) for own in band.widths]
            cells = [
                [
                    [self._line(line, place, {}) for line in row[column]]
                    for column, place in zip(band.columns, places, strict=True)
                ]
                for row in rows
            ]
            grids.append(self.grid(cells, band))
        return "\n\n".join(grids)
