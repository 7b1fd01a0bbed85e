"""A class list, as Excel, Moodle and Canvas save it."""

import re
from pathlib import Path

from byhand import limits
from byhand.classroom.papers import Student
from byhand.errors import InputError, quoted
from byhand.reading.grid import DateText, Headed, Row
from byhand.reading.tables import read_table

_LONGEST = 200
# Columns that can tell students apart, the most trusted first.
_IDS = {
    "id": (
        *("id", "student id", "id number", "student number", "student no", "student id number"),
        *("roll number", "roll no", "roll", "registration number", "reg no", "matric number"),
        *("matriculation number", "candidate number", "sid", "user id", "orgdefinedid"),
    ),
    "sis": ("sis user id", "sis id", "identifier"),
    "login": ("username", "sis login id", "login id", "login", "netid"),
    "email": ("email address", "email"),
}
_NAMES = {
    "name": (
        "name",
        "full name",
        "student name",
        "student",
        "display name",
        "first name last name",
    ),
    "first": ("first name", "given name", "given names", "forename", "first"),
    "last": ("last name", "surname", "family name", "last"),
}
# Rows that Canvas adds to a gradebook.
_NOT_STUDENTS = ("points possible", "student, test", "test student")


def _name(table: Headed, row: Row) -> str:
    whole, first, last = (row.cell(table.columns.get(name)) for name in _NAMES)
    # Beside "Surname", a "Name" column holds the first name.
    pieces = [first or whole, last] if last and (first or last not in whole) else [whole or first]
    return " ".join(" ".join(pieces).split())


def _id_column(path: Path, table: Headed, rows: list[Row]) -> int | None:
    """Moodle writes "ID number" even where it is empty. None for a list of names alone."""
    for column in (table.columns[name] for name in _IDS if name in table.columns):
        if any(row.cell(column) for row in rows):
            return column
    if len(table.columns) < sum(map(bool, table.header.cells)):
        raise InputError(
            f"{path} has no column of ids: row {table.header.number} is "
            f"{quoted(', '.join(table.header.cells), 80)}. Head one column 'id'."
        )
    return None


def _checked(path: Path, row: Row, id: str, name: str) -> Student:
    where = f"Row {row.number} of {path}"
    if not id:
        raise InputError(f"{where} has no id for {quoted(name)}. Add one, or delete the row.")
    if isinstance(id, DateText) or re.fullmatch(r"\d[.,]\d+E\+\d+", id):
        raise InputError(
            f"{where} has the id {quoted(id)}, which a spreadsheet has changed. "
            "Format the column as text and enter the ids again."
        )
    if max(len(id), len(name)) > _LONGEST:
        raise InputError(f"{where} has an id or name of over {_LONGEST} characters. Shorten it.")
    return Student(" ".join(id.split()), name)


def read_roster(path: Path) -> list[Student]:
    table = read_table(path).headed(_IDS | _NAMES)
    used = table.columns.values()
    rows = [
        row
        for row in table.rows
        if any(map(row.cell, used)) and _name(table, row).lower() not in _NOT_STUDENTS
    ]
    if not rows:
        raise InputError(f"{path} lists no students. Add a row for each below the header.")
    limits.at_most(len(rows), limits.PAPERS, "students")
    column = _id_column(path, table, rows)
    students, first_rows = [], dict[str, int]()
    for row in rows:
        name = _name(table, row)
        student = _checked(path, row, name if column is None else row.cell(column), name)
        if (first := first_rows.setdefault(student.id, row.number)) != row.number:
            raise InputError(
                f"Rows {first} and {row.number} of {path} both have the id {quoted(student.id)}. "
                "Give each student their own, in a column headed 'id'."
            )
        students.append(student)
    return students
