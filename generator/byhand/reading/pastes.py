"""Telling a table (from a spreadsheet, Markdown, TeX, a page or plain text) from typed points."""

import re
from collections.abc import Sequence
from pathlib import Path

from byhand.errors import AmbiguousInput, InputError, Reading, quoted
from byhand.reading.copies import blocks, rejoined, split_at_spaces
from byhand.reading.data import Source
from byhand.reading.files import decoded, file_bytes
from byhand.reading.grid import Row, Table
from byhand.reading.headings import counts
from byhand.reading.sheet import MATRIX, is_point
from byhand.reading.tables import read_table, text_table
from byhand.reading.typed import LONGEST, unwrapped, with_plain_vectors

_TEX_BODY = re.compile(
    r"\\begin\{(?:(?:tabular|array)\*?\}(?:\[\w\])?\s*\{(?:[^{}]|\{[^{}]*\})*\}|[a-zA-Z]*matrix\})"
    r"(.*?)(?:\\end\{|\Z)",
    re.DOTALL,
)
_TEX_RULES = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|(?:cline|cmidrule)\{[^{}]*\})|\$")
_TEX_STYLE = re.compile(r"\\(?:text|textbf|textit|mathrm) ?\{([^{}]*)\}")
_LIST_NUMBER = re.compile(r" *(?:[A-Za-z]+ )?(\d+)(?:[.):]| =)[ \t]+(?=.*[^.]$)")
_BULLET = re.compile(r"(?m)^ *[-*•] +(?=\$?[A-Za-z])")
_RAISED_INDEX = re.compile(r"(?<=[A-Za-z}])\^\{?\((\d+)\)\}?")
# But not an error such as #N/A.
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?$)\s*[^\W\d]|//")
_POINT = r"[(\[{（][ '\"]*[-+−]?[.\d\\][^(){\[\]\s,;，]*[,;， ][^(){\[\]\n]*[)\]}）]"
_LABEL = r"[-+−]?\w[\w./-]*|[-+−]"
# As in ((1, 2), +1), or "(1, 2): yes" on a line of its own.
_LABELLED = re.compile(
    rf"(?m)\(\s*({_POINT})\s*,\s*({_LABEL})\s*\)"
    rf"|^ *({_POINT}) *(?:[ ,:→]|->) *((?!and\b){_LABEL}) *$"
)
# A line that starts with a bracket, or with a name and a sign, is typed.
_TYPED = re.compile(
    r"(?m)^ *(?:[(\[{]|\S+ ?[=:] ?[-+−(\[{.\d]|[A-Za-z]\w* [-+−]?[\d./]+,|(?=.*;).*\d, )"
)
_WITH_COMMA = re.compile(r"[-−]?\d+(?:,(\d+))?")


def _cells(rows: Sequence[Row]) -> list[list[str]]:
    """Split at spaces if nothing else did, and without the dollar signs round a formula."""
    numbered = [row.cells for row in rows if re.search(r"(?<![^\W\d])\d", "".join(row.cells))]
    if not any(cells[1:] for cells in numbered) and any(" " in c[0] for c in numbered[-2:]):
        return split_at_spaces(["  ".join(row.cells) for row in rows])
    return [[c.replace("$", "") if c.count("$") > 1 else c for c in row.cells] for row in rows]


def data_table(table: Table) -> Table:
    """The table without comments, and with any parts that continue it set at its side."""
    rows = [row for row in table.rows if not _COMMENT.match(row.cells[0])]
    grid, *continued = map(_cells, blocks(rows)) if rows else [[]]
    for part in continued:
        grid = [cells + more[1:] for cells, more in zip(grid, part, strict=True)]
    rows = [Row(row.number, tuple(cells)) for row, cells in zip(rows, grid, strict=False)]
    return table._replace(rows=rows)


def _tex_table(path: Path | str, text: str) -> Table | None:
    body = _TEX_BODY.search(text)
    if not body and not ("&" in text and "\\\\" in text):
        return None
    if body and _TEX_BODY.search(text, body.end()):
        raise InputError("There are several tables or matrices. Give one, with all the points.")
    cells = _TEX_STYLE.sub(r"\1", _TEX_RULES.sub("", body[1] if body else text))
    rows = re.split(r"\\\\(?:\[[^\[\]]*\])?|\\cr\b", cells.replace("{,}", ","))
    lines = ("\t".join(" ".join(cell.split()) for cell in row.split("&")) + "\t" for row in rows)
    table = text_table(path, "\n".join(lines))
    return table._replace(separator=MATRIX) if body and "matrix}" in body[0] else table


def _unnumbered(text: str) -> str:
    """Strip the bullet, "1." or "Point 1:" that starts each line, and write x^(1) as x1."""
    text = _RAISED_INDEX.sub(r"\1", _BULLET.sub("", text))
    lines = [line for line in text.splitlines() if line.strip()]
    found = [_LIST_NUMBER.match(line) for line in lines]
    if not lines[1:] or not counts([match[1] if match else "" for match in found]):
        return text
    return "\n".join(_LIST_NUMBER.sub("", line, count=1) for line in lines)


def _has_decimal_commas(lines: list[str]) -> bool:
    """Whether lines such as 1,5 are one number each. Nothing but their digits can tell."""
    text = "\n".join(lines)
    if all(re.fullmatch(r"-?\d+,\d+(?:; ?-?\d+,\d+)+", line) for line in lines):
        several = " ".join(f"({pair.replace(',', ', ')})" for pair in re.split(r"; ?|\n", text))
        raise AmbiguousInput(
            f"{quoted(lines[0])} could be one point or several.",
            [
                Reading("a line is a point", text.replace(",", ".")),
                Reading("a pair is a point", several),
            ],
        )
    is_headed = not _WITH_COMMA.fullmatch(lines[0]) and not re.search(r"[,;\t|]", lines[0])
    found = [_WITH_COMMA.fullmatch(line) for line in lines[is_headed:]]
    ends = [match[1] or "" for match in found if match]
    if len(ends) < len(found) or not any(ends):
        return False
    if not all(ends) or any(re.match(r"0\d", end) for end in ends):
        return True
    # A column of decimals has one number of places, or else no zeros at the end.
    if len(set(map(len, ends))) > 1 and any(end.endswith("0") for end in ends):
        return False
    marks = {"one number": ".", "two numbers": ", "}
    raise AmbiguousInput(
        f"{quoted(lines[is_headed])} could be one number or two.",
        (Reading(f"a line is {what}", text.replace(",", mark)) for what, mark in marks.items()),
    )


def pasted(raw: str, path: Path | str = "the table") -> Table | str:
    """The table that the text holds, or else the text, to be read as typed points."""
    text = re.sub(r"\r\n?", "\n", raw)
    text = _unnumbered(rejoined(with_plain_vectors(text) if text.count(r"\begin") > 1 else text))
    if table := _tex_table(path, text):
        return table
    labelled = ["\t".join(filter(None, pair)) for pair in _LABELLED.findall(text)]
    if labelled[1:] and len(labelled) == len(re.findall(_POINT, text)):
        return text_table(path, "\n".join(["point\tlabel", *labelled]))
    lines = [line.rstrip(" ,;") for line in text.split("\n")]
    filled = [line.strip() for line in lines if line.strip()]
    if not (filled[1:] or "|" in text):
        return text
    if len({line.count(",") for line in filled}) > 1 and unwrapped(text) != text:
        return unwrapped(text)
    plain = re.sub(r"\\[dt]?frac ?\{[^{}]*\} ?\{[^{}]*\}|_\{[^{}]*\}|(?m:^ *#.*)", "", text)
    has_points = re.search(rf"{_POINT}|\[\s*\[", plain)
    if re.search(r'(?m)[|\t]|(?:^|,)"\(', plain):
        table = data_table(text_table(path, "\n".join(lines)))
        places = [(r.number, c) for r in table.rows for c, x in enumerate(r.cells) if is_point(x)]
        # Points in brackets make a table only where they stand in one row or one column of it.
        lie_in_line = any(len(set(line)) == 1 for line in zip(*places, strict=True))
        return table if table.rows and (lie_in_line or not has_points) else text.replace("|", " ")
    is_headed = not re.search(r"(?<![\w}])\d|[(\[{=]\s*$|=", filled[0])
    if has_points:
        return "\n".join(filled[is_headed:])
    if _TYPED.search(plain) and not (is_headed and "," not in plain):
        return text
    ending = "\t" * _has_decimal_commas(filled)
    table = data_table(text_table(path, "\n".join(line + ending for line in lines)))
    return table if table.rows else text


def data_file(path: Path, columns: str = "") -> Source:
    """A file holds a table, unless it is in TeX or its last line is typed, as (1, 2) is."""
    from byhand.reading.workbooks import is_workbook

    content = file_bytes(path)
    if not is_workbook(content):
        text = decoded(path, content)
        last = text.strip().rpartition("\n")[2]
        is_typed = not columns and re.search(rf"(?<!\"){_POINT}|^\w+ ?= ?[-\d]", last)
        if len(text) <= LONGEST and (is_typed or r"\\" in text):
            return Source(pasted(text, path), columns)
        if re.match(r"\s*[^\W\d][^,;\t|\n]*\n", text) and _has_decimal_commas(text.split()):
            return Source(text_table(path, "\t\n".join([*text.split(), ""])), columns)
    return Source(data_table(read_table(path, may_guess=True)), columns)
