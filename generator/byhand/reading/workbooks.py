"""The cells of an xlsx, xls or ods workbook, as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from byhand import limits
from byhand.errors import InputError
from byhand.reading.grid import DateText

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED = 5 * limits.FILE_BYTES
_MOST_CELLS = 5_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,8})"[^<>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'(<(?:\w+:)?c [^<>]*?\b)t="e"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def _too_large(path: Path) -> InputError:
    return InputError(f"{path} holds too much. Copy the rows needed into a new file.")


def _grid_size(sheet: bytes) -> int:
    rows = columns = 0
    for cell in _FILLED_CELL.finditer(sheet):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1]))
        rows, columns = max(rows, int(cell[2])), max(columns, column)
    return rows * columns


def _repacked(path: Path, data: bytes) -> bytes:
    """The same workbook, if it is of a sensible size, with errors such as #NAME? as text.

    A small file can unpack to a huge one, or have one far cell that makes a huge grid.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(packed, "w") as copy:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise _too_large(path)
        for member in archive.infolist():
            with archive.open(member) as file:
                content = file.read(member.file_size)
            if _grid_size(content) > _MOST_CELLS:
                raise _too_large(path)
            # calamine gives an error as an empty cell, which would pass for no answer.
            copy.writestr(member.filename, _ERROR_CELL.sub(rb'\1t="str"', content))
    return packed.getvalue()


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits; any more are noise from its binary arithmetic.
        return str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
    return str(value) if isinstance(value, str | int) else DateText(value)


def first_sheet(path: Path, data: bytes) -> Iterator[list[str]]:
    """The rows, from row 1, of the first sheet that is neither hidden nor empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        data = _repacked(path, data) if data.startswith(_ZIP) else data
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            is_shown = about.visible == SheetVisibleEnum.Visible
            if is_shown and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                grid = sheet.to_python(skip_empty_area=False)
                if any(cell != "" for row in grid for cell in row):
                    return ([_text(cell) for cell in row] for row in grid)
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError(
            f"{path} is damaged, locked by a password, or not a spreadsheet. "
            "Save it again as xlsx or CSV UTF-8."
        ) from None
    return iter(())
