"""Finding the cells again in a table that was copied from a web page or a PDF."""

import re
from collections.abc import Sequence

from byhand.errors import InputError
from byhand.reading.grid import Row
from byhand.reading.headings import AXES, THINGS, counts, role
from byhand.reading.sheet import is_numeric, is_point

# Unicode's bold and italic letters, in which formulas are set, and those of them that are indices.
_LETTER = "[\U0001d400-\U0001d7cb]"
_I, _J, _K = "\U0001d456\U0001d457\U0001d458"
# A row of labels is headed by this y, so a number after it is a label and no index.
_Y = "\U0001d466"
_SPILT = re.compile(rf"(?m)^{_LETTER}+\d*$|\t\n[−\d][^\t\n]*$")
_SYMBOL = re.compile(
    rf"(?![{_J}{_K}]){_LETTER}(?:\n{_K}|\n\d\n{_J}|(?:\n[{_I}{_J}])*(?:(?<!{_Y})\n\d+)?)"
    r"(?![\d.]| \d)"
)
_LOOSE_MATRIX = re.compile(rf"(?:{_LETTER}|\b[A-Z])\s*=\s*\((?:\s+\)|(?:\n[−\d.\n]+)\))")
_WORD = re.compile(r"(?:\([^()]*\)|\s*=\s*|\S)+")


def rejoined(text: str) -> str:
    """The text with a line for each row, if copying has given each symbol a line of its own."""
    if _LOOSE_MATRIX.search(text):
        raise InputError(
            "Copying has lost the rows of this matrix. Type it with a semicolon after each row, "
            'as in "1 2; 3 4".'
        )
    if not _SPILT.search(text):
        return text
    gap = "\t" if "\t" in text or " " not in text else "  "
    text = _SYMBOL.sub(lambda symbol: symbol[0].replace("\n", ""), text)
    text = re.sub(r"(?<=[−+(,= ])\n|\n(?=[),]|\s?=)", "", text)
    lines = [line for line in text.split("\n") if line.strip()]
    rows: list[list[str]] = [[]]
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_name = not _is_data(line) and "\t" not in line
        names_a_row = is_name and _is_data(below) and not below.endswith("\t")
        is_whole_row = bool(re.search(r"\S\s+[−\d.]+$", line))
        if rows[-1] and (line.endswith("\t") or names_a_row or is_whole_row):
            rows.append([])
        rows[-1].append(line.strip())
    return "\n".join(gap.join(row) if gap == "\t" else " ".join(row) for row in rows)


def _is_data(word: str) -> bool:
    return is_numeric(word) or (is_point(word) and word[0] in "([")


def _with_whole_names(lines: Sequence[list[str]]) -> list[list[str]]:
    """The words before a row's numbers are one name, and so is "Coordinate 1"."""
    numbered = [x for x in lines if re.fullmatch(rf"(?i)p|{AXES}|{THINGS}", x[0]) and x[2:]]
    # A row of labels has no number after its name, so it is a word shorter.
    others = [line for line in lines if line not in numbered]
    is_numbered = (
        bool(numbered and lines[1:])
        and counts([line[1] for line in numbered])
        and all(sum(map(_is_data, line)) == len(numbered[0]) - 2 for line in others)
    )
    named = []
    for line in lines:
        start = next((i for i, word in enumerate(line) if _is_data(word)), 0)
        start = 2 if is_numbered and line in numbered else start
        named.append([" ".join(line[:start]), *line[start:]] if start else line)
    return named


def split_at_spaces(lines: Sequence[str]) -> list[list[str]]:
    """The cells of lines in which nothing but spaces sets the columns apart."""
    aligned = [re.split(r"\s{2,}", line.strip()) for line in lines]
    has_pair = any(re.fullmatch(r"[-−\d.]+( [-−\d.]+)+", cell) for row in aligned for cell in row)
    if len(set(map(len, aligned))) == 1 < len(aligned[0]) and not has_pair:
        return aligned
    rows = [_WORD.findall(line) for line in lines]
    # A title may hold a number, but does not end in two.
    ends = (all(map(_is_data, row[1:][-2:] or row)) for row in rows)
    start = next((i for i, is_data in enumerate(ends) if is_data), None)
    if start is None:
        start = next((i for i, row in enumerate(rows) if any(map(_is_data, row))), 0)
    body = _with_whole_names(rows[start:])
    above = [[line.strip()] for line in lines[:start]]
    width = max(map(len, body))
    if above:
        # Where there are more words than columns, a heading starts with a capital.
        phrases = re.split(r"\s+(?=[A-Z][a-z])", above[-1][0])
        words = rows[start - 1]
        if fitting := [cells for cells in (words, phrases) if len(cells) == width]:
            above[-1] = fitting[0]
        elif len(words) <= width or words[0].lower() in ("sr", "sl", "s.", "no", "id"):
            above[-1] = words
        if len(above[-1]) > width:
            raise InputError(
                "The header has more words than there are columns. "
                "Head each column with one word, or put commas between the columns."
            )
    return above + body


def blocks(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """The parts of a table that was too wide for its page, each of which starts with the corner."""
    corners = [row.cells[0].partition(" ")[0] for row in rows]
    if corners.count(corners[0]) > 1 and corners[0] and role(corners[0]) in ("counter", "axis"):
        height = corners.index(corners[0], 1)
        parts = [rows[start : start + height] for start in range(0, len(rows), height)]
        is_repeat = corners == corners[:height] * len(parts)
        if height > 1 and is_repeat and rows[0].cells != rows[height].cells:
            return parts
    return [rows]
