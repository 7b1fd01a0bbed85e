"""Telling a pasted table (from a spreadsheet, Markdown, TeX or plain text) from typed points."""

import re
from pathlib import Path
from typing import NamedTuple

from byhand.errors import InputError, quoted
from byhand.reading.columns import counts
from byhand.reading.files import decoded, file_bytes
from byhand.reading.grid import Table
from byhand.reading.tables import read_table, text_table

LONGEST = 1_000_000
_PASTED = "the table"
_TEX_BODY = re.compile(
    r"\\begin\{(?:(?:tabular|array)\*?\}(?:\[\w\])?\s*\{(?:[^{}]|\{[^{}]*\})*\}|[a-zA-Z]*matrix\})"
    r"(.*?)(?:\\end\{|\Z)",
    re.DOTALL,
)
_TEX_VECTOR = re.compile(r"\\begin\{[pb]matrix\}([^&]{1,2000}?)\\end\{[pb]matrix\}")
_LIST_NUMBER = re.compile(r" *(?:[A-Za-z]+ )?(\d+)(?:[.):]| =)[ \t]+(?=.*[^.]$)")
_BULLET = re.compile(r"(?m)^ *[-*•] +(?=\$?[A-Za-z])")
_RAISED_INDEX = re.compile(r"(?<=[A-Za-z}])\^\{?\((\d+)\)\}?")
_TEX_RULES = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|(?:cline|cmidrule)\{[^{}]*\})|\$")
_TEX_STYLE = re.compile(r"\\(?:text|textbf|textit|mathrm|mathbf|boldsymbol|bm) ?\{([^{}]*)\}")
_RULE = re.compile(r"(?m)^[ \t]*(?:(?:```|~~~)[\w-]*|[|: \t]*--[-|: \t]*)\r?$")
# Numbers in brackets, or after a name and a sign, are typed points however many lines they take.
_BRACKETED = re.compile(
    r"[(\[{（][ '\"]*[-+−]?[.\d\\][^(){\[\]\s,;，]*[,;， ][^(){\[\]\n]*[)\]}）]|\[\s*\["
)
_TYPED = re.compile(
    r"(?m)^ *(?:[(\[{]|\S+ ?[=:] ?[-+−(\[{.\d]|[A-Za-z]\w* [-+−]?[\d./]+,|(?=.*;).*\d, )"
)
_WITH_COMMA = re.compile(r"[-−]?\d+(?:,(\d+))?")


class DataFile(NamedTuple):
    """What a file of data holds: a table, or points as they would be typed."""

    content: Table | str
    # The columns to use, as the user named them.
    columns: str = ""


def _without_tex(text: str) -> str:
    """A TeX table with a tab between its cells."""
    body = _TEX_BODY.search(text)
    if not body and not ("&" in text and "\\\\" in text):
        return text
    if body and _TEX_BODY.search(text, body.end()):
        raise InputError(
            "There are several tables or matrices. Give one, with a row for each point."
        )
    cells = _TEX_STYLE.sub(r"\1", _TEX_RULES.sub("", body[1] if body else text))
    rows = re.split(r"\\\\(?:\[[^\[\]]*\])?", cells.replace("{,}", ","))
    return "\n".join("\t".join(" ".join(c.split()) for c in row.split("&")) + "\t" for row in rows)


def with_plain_vectors(text: str) -> str:
    """With (1, 2) for each column vector in TeX."""
    return _TEX_VECTOR.sub(
        lambda found: "(" + found[1].replace("\\\\", ", ").strip(", \n") + ")", text
    )


def unnumbered(text: str) -> str:
    """Without the bullet, "1." or "Point 1:" that starts each line, and with x1 for x^(1)."""
    text = _RAISED_INDEX.sub(r"\1", _BULLET.sub("", text))
    lines = [line for line in text.splitlines() if line.strip()]
    found = [_LIST_NUMBER.match(line) for line in lines]
    numbers = [match[1] if match else "" for match in found]
    if not lines[1:] or not counts(numbers):
        return text
    return "\n".join(_LIST_NUMBER.sub("", line, count=1) for line in lines)


def without_rules(text: str) -> str:
    """Points in brackets, without the bars and the header of a table that they stand in."""
    lines = _RULE.sub("", _without_tex(text)).replace("|", " ").strip().splitlines()
    has_header = lines[1:] and not re.search(r"(?<![\w}])\d|[(\[{=]\s*$", lines[0])
    return "\n".join(lines[1:] if has_header and _BRACKETED.search(text) else lines)


def _as_decimals(lines: list[str]) -> bool:
    """Whether lines such as 1,5 are one number each. Nothing but their digits can tell."""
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
    line = lines[is_headed]
    raise InputError(
        f"{quoted(line)} could be one number or two. Write {line.replace(',', '.')} for one "
        f"number, or {line.replace(',', ', ')} with a space for two, on every line."
    )


def _is_typed(text: str) -> bool:
    plain = re.sub(r"\\[dt]?frac ?\{[^{}]*\} ?\{[^{}]*\}|_\{[^{}]*\}|(?m:^ *#.*)", "", text)
    return bool(
        _BRACKETED.search(plain) or (not re.search(r"[|\t]", plain) and _TYPED.search(plain))
    )


def pasted_table(raw: str) -> Table | None:
    text = _without_tex(raw)
    lines = [line.rstrip(" ,;") for line in text.splitlines()]
    filled = [line.strip() for line in lines if line.strip()]
    if not filled or not (filled[1:] or "|" in text or text != raw) or _is_typed(text):
        return None
    if _as_decimals(filled):
        return text_table(_PASTED, "\n".join(line + "\t" for line in lines))
    if all(re.fullmatch(r"-?\d+,\d+(?:; ?-?\d+,\d+)+", line) for line in filled):
        raise InputError(
            f"{quoted(filled[0])} could be one point or several. Use decimal points, "
            "or put brackets round each point."
        )
    table = text_table(_PASTED, "\n".join(lines))
    return table if table.rows else None


def data_file(path: Path, columns: str = "") -> DataFile:
    from byhand.reading.workbooks import is_workbook

    content = file_bytes(path)
    if not is_workbook(content):
        text, _ = decoded(path, content)
        if (cells := _without_tex(text)) != text and not _is_typed(cells):
            return DataFile(text_table(path, cells), columns)
        if not columns and len(text) <= LONGEST and _has_typed_points(text):
            return DataFile(text)
    return DataFile(read_table(path), columns)


def _has_typed_points(text: str) -> bool:
    """A title or a name may hold brackets too, so the last line must, and only numbers in them."""
    last = text.strip().rpartition("\n")[2]
    return bool(re.search(r"[(\[][-+−\d./ ]+(?:,[-+−\d./ ]+)+[)\]][^\w\"]*$", last))
