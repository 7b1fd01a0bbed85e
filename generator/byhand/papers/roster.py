"""A class list, as Excel, Moodle, Canvas, Blackboard and Microsoft Forms save it."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from byhand import limits
from byhand.errors import InputError, quoted
from byhand.papers.students import Student
from byhand.reading.grid import DateText, Headed, Row, Table, column_headed, heading_key
from byhand.reading.tables import read_table

_LONGEST = 200
# Headings of columns that can tell students apart, the most trusted first.
_IDS = (
    *("id", "student id", "id number", "student number", "student no", "student id number"),
    *("roll number", "roll no", "roll", "registration number", "reg no", "matric number"),
    *("matriculation number", "enrolment number", "enrollment number", "enrollment no"),
    *(
        "your student number",
        "your student id",
        "candidate number",
        "sid",
        "user id",
        "orgdefinedid",
    ),
    *("sis user id", "sis id", "identifier", "username", "sis login id", "login id", "login"),
    *("netid", "email address", "email"),
)
_WHOLE = (
    *("name", "full name", "student name", "student", "display name", "first name last name"),
    *("name of the student", "name of student", "student's name", "candidate name"),
    *("name of the candidate", "name of candidate", "your name"),
)
_FIRST = ("first name", "given name", "given names", "forename", "first")
_LAST = ("last name", "surname", "family name", "last")
# Rows that Canvas adds to a gradebook, and Blackboard's preview user.
_NOT_STUDENTS = re.compile(r"points possible|student, test|test student|.*_previewuser", re.I)
_FOOTER = re.compile(
    r"\W*(?:printed|generated|exported|downloaded|created|updated|(?:grand |overall )?(?:total|"
    r"average)|count|page|end of|signature|signed|date)\b(?:$|[ :])|\d+ (?:students|records|rows)",
    re.IGNORECASE,
)
_LIKE_A_NAME = re.compile(r"[^\W\d_][^\d@]*")
_EXAMPLE = '"id=HEADING, name=HEADING"'
_REMEDY = f"Head a column 'id', or pass --columns {_EXAMPLE}."


class Roster(NamedTuple):
    students: list[Student]
    # Which columns were used and which rows left out, for the user to check.
    note: str
    path: Path
    header: Row
    # By the student's id.
    rows: dict[str, Row]

    def column(self, heading: str) -> dict[str, str]:
        """Each student's cell in a further column, such as a room or a seat."""
        column = column_headed(self.path, self.header, heading)
        return {id: " ".join(row.cell(column).split()) for id, row in self.rows.items()}


def _found(table: Table, named: Sequence[str]) -> Headed:
    """The header is the row with the headings that the user named, or else with most known ones."""
    headings = (*named, *_IDS, *_WHOLE, *_FIRST, *_LAST)
    top = table.top()
    wanted = set(map(heading_key, named))
    rows = [row for row in top if wanted <= set(map(heading_key, row.cells))] or top
    keys = set(map(heading_key, headings))
    if not any(heading_key(cell) in keys for row in rows for cell in row.cells):
        widest = max(top, key=lambda row: len(row.cells))
        raise InputError(
            f"{table.path} has no column of ids or names: row {widest.number} is "
            f"{quoted(', '.join(widest.cells), 80)}. {_REMEDY}"
        )
    below = table._replace(rows=[row for row in table.rows if row.number >= rows[0].number])
    return below.headed({heading: [heading] for heading in headings})


def _filled(found: Headed, headings: Sequence[str]) -> list[int]:
    """Moodle writes "ID number" even where it is empty."""
    columns = (found.columns[heading] for heading in headings if heading in found.columns)
    return [column for column in columns if any(row.cell(column) for row in found.rows)]


def _id_columns(found: Headed) -> list[int]:
    """Each row takes the first that it fills, so that a longer list changes nobody's id."""
    columns = _filled(found, _IDS)
    if columns[1:] and columns[0] == found.columns.get("id"):
        # A form numbers its responses under ID, beside two times whose headings it translates.
        keys = set(map(heading_key, found.header.cells))
        times = (re.search(r"\d:\d\d", found.rows[0].cell(columns[0] + step)) for step in (1, 2))
        if keys >= {"starttime", "completiontime"} or all(times):
            return [c for c in columns[1:] if found.rows[0].cell(c) != "anonymous"] or columns
    return columns


def _name_columns(found: Headed) -> list[int]:
    whole, first, last = (_filled(found, headings)[:1] for headings in (_WHOLE, _FIRST, _LAST))
    if first and last:
        return first + last
    # Beside "Surname", a "Name" column holds the first name, unless it holds both.
    if whole and last and any(r.cell(last[0]) not in r.cell(whole[0]) for r in found.rows):
        return whole + last
    return whole or first or last


def _check_unused(path: Path, found: Headed, ids: list[int], names: list[int]) -> None:
    """Stop if a column with an unknown heading may hold the ids or the names that are lacking."""
    header, columns, rows = found
    for column, heading in enumerate(header.cells):
        if column in (*ids, *names, *columns.values()):
            continue
        cells = {row.cell(column) for row in rows} - {""}
        are_names = sum(bool(_LIKE_A_NAME.fullmatch(cell)) for cell in cells) > 0.7 * len(rows)
        if not ids and heading:
            raise InputError(
                f"{path} has no column of ids: row {header.number} is "
                f"{quoted(', '.join(header.cells), 80)}. {_REMEDY}"
            )
        if not names and are_names:
            raise InputError(
                f"{path} has no column of names, unless it is {quoted(heading)}. Head that 'name' "
                "or pass --columns name=HEADING (or name=none, for papers without names)."
            )


def _check_width(table: Table, header: Row, row: Row) -> None:
    """A comma outside quotation marks moves every later cell of its row."""
    if table.separator != ",":
        return
    width, usual = table.widths[row.number], table.widths[header.number]
    if len(row.cells) > usual or (width > usual and len(row.cells) == usual > 2):
        raise InputError(
            f"Row {row.number} of {table.path} has {width} cells, but the header has {usual}: "
            f"{quoted(', '.join(row.cells), 80)}. Put quotation marks round a name with a comma "
            "in it, and give each column a heading."
        )


def _is_footer(row: Row, header: Row) -> bool:
    first, *rest = (cell for cell in row.cells if cell)
    if rest:
        # Page and Date are surnames too, and may stand before an id.
        return len(rest) == 1 and bool(re.fullmatch(r"(?:grand )?total\b.*|.*:", first, re.I))
    if re.search(r"\w: |\d[:/.-]\d\d?[:/.-]\d|\w \d+ \w+ \d{4}", first) and " " in first:
        return True
    return bool(_FOOTER.match(first) and (header.cells[1:] or re.search(r"[\d:]", first)))


def _check_id(path: Path, row: Row, id: str, name: str) -> None:
    where = f"Row {row.number} of {path}"
    if not id:
        raise InputError(f"{where} has no id for {quoted(name)}. Add one, or delete the row.")
    if isinstance(id, DateText) or re.fullmatch(r"\d(?:[.,]\d+)?[Ee]\+\d+", id):
        raise InputError(
            f"{where} has the id {quoted(id)}, which a spreadsheet has changed. "
            "Format the column as text and enter the ids again."
        )
    if re.search(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]", id + name):
        raise InputError(f"{where} has a control character in {quoted(name or id)}. Retype it.")
    if max(len(id), len(name)) > _LONGEST:
        raise InputError(f"{where} has an id or name of over {_LONGEST} characters. Shorten it.")


def _asked(columns: str) -> dict[str, str]:
    """From text such as "id=Matrikelnummer, name=Vorname+Nachname"."""
    first, *pairs = re.split(r"(?i)(?:^|,)\s*(id|name)\s*=", columns.strip())
    if first:
        raise InputError(f"--columns is {quoted(columns)}. Write it as {_EXAMPLE}.")
    return {k.lower(): v.strip() for k, v in zip(pairs[::2], pairs[1::2], strict=True)}


def class_list(path: Path, columns: str = "") -> Roster:
    """`columns` names the columns of ids and of names, where their headings are not known ones."""
    asked, table = _asked(columns), read_table(path)
    id_column, name_column = asked.get("id", ""), asked.get("name", "")
    pieces = [] if name_column.lower() == "none" else name_column.split("+")
    found = _found(table, [heading for heading in (id_column, *pieces) if heading])
    header = found.header
    footers = [row for row in found.rows if _is_footer(row, header)]
    skipped = {row.number for row in footers}
    found = found._replace(rows=[row for row in found.rows if row.number not in skipped])
    limits.at_most(len(found.rows), limits.PAPERS, "students")

    def headed(heading: str) -> int:
        return column_headed(path, header, heading)

    ids = [headed(id_column)] if id_column else _id_columns(found)
    names = [headed(piece) for piece in pieces] if name_column else _name_columns(found)
    if found.rows and not (ids and (names or name_column)):
        _check_unused(path, found, ids, names)
    students, rows, id_sources = list[Student](), dict[str, Row](), Counter[int]()
    for row in found.rows:
        _check_width(table, header, row)
        name = " ".join(" ".join(map(row.cell, names)).split())
        source = next((column for column in ids if row.cell(column)), None)
        id = row.cell(source) if ids else name
        if not (id or name) or _NOT_STUDENTS.fullmatch(name):
            continue
        _check_id(path, row, id, name)
        is_word = id.isalpha() and bool(students) and not students[-1].id.isalpha()
        if names and not name and (" " in id or (is_word and not row.cells[1:])):
            raise InputError(
                f"Row {row.number} of {path} has {quoted(id)} as its id, and no name. "
                "Give the student both, or delete the row."
            )
        id = " ".join(id.split())
        if (first := rows.setdefault(id, row).number) != row.number:
            raise InputError(
                f"Rows {first} and {row.number} of {path} both have the id {quoted(id)}. "
                "Give each student their own, in a column headed 'id'."
            )
        id_sources.update([] if source is None else [source])
        students.append(Student(id, name))
    if not students:
        raise InputError(f"{path} lists no students. Add a row for each below the header.")
    note = _note(path, header, id_sources, names, footers)
    return Roster(students, note, path, header, rows)


def _note(path: Path, header: Row, ids: Counter[int], names: list[int], footers: list[Row]) -> str:
    sources = [
        quoted(header.cell(column)) + (f" for {count:,}" if len(ids) > 1 else "")
        for column, count in ids.most_common()
    ]
    named = " and ".join(quoted(header.cell(column)) for column in names)
    note = f"In {path}, the ids are {'from ' + ' and '.join(sources) if ids else 'the names'}, and "
    note += f"the names are from {named}." if names else "there are no names."
    if footers:
        rows = ", ".join(
            f"{row.number} ({quoted(row.cells[0] or row.cells[-1])})" for row in footers[:5]
        )
        note += f" Left out as no student: row {rows}{' and more' * (len(footers) > 5)}."
    return note
