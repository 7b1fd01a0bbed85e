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
_NUMBER_CELL = re.compile(rb'(<c r="\w+"(?: s="(\d+)")?)(?: t="n")?><v>(\d+)</v>')
_PADDED_ODS = re.compile(rb'office:value-type="float" office:value="\d+"(?=[^<>]*><text:p>0\d+<)')
# In xls, the FORMAT record of a number format such as 000, in one or two bytes a character.
_PADDED_XLS = re.compile(rb"(?s)\x1e\x04.\0...\0(?:\0(?:0{2,})|\x01(?:0\0){2,})[\x1e\xe0][\0\x04]")
# A spreadsheet keeps this many digits of a number.
_DIGITS = 15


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


def _paddings(styles: bytes) -> dict[bytes, int]:
    """Map each style's number to its width, for formats such as 000, which shows 7 as 007."""
    codes = {
        found[1]: len(zeros[1])
        for tag in re.findall(rb"<numFmt [^<>]*>", styles)
        if (found := re.search(rb'numFmtId="(\d+)"', tag))
        and (zeros := re.search(rb'formatCode="(0{2,40})"', tag))
    }
    formats = styles.partition(b"<cellXfs")[2].partition(b"</cellXfs")[0]
    used = re.findall(rb'<xf (?:[^<>]*?numFmtId="(\d+)")?', formats)
    return {b"%d" % number: codes[code] for number, code in enumerate(used) if code in codes}


def _as_shown(content: bytes, paddings: dict[bytes, int]) -> bytes:
    """Turn into text what calamine would lose: errors, leading zeros and long integers."""

    def shown(cell: re.Match[bytes]) -> bytes:
        digits = cell[3].zfill(paddings.get(cell[2] or b"0", 0))
        is_lost = digits != cell[3] or len(digits.rstrip(b"0")) > _DIGITS
        return b'%b t="str"><v>%b</v>' % (cell[1], digits) if is_lost else cell[0]

    content = _PADDED_ODS.sub(b'office:value-type="string"', content)
    return _NUMBER_CELL.sub(shown, _ERROR_CELL.sub(rb'\1t="str"', content))


def _repacked(path: Path, data: bytes) -> bytes:
    """Copy a workbook, if it is of a sensible size, with its cells as they are shown.

    A small file can unpack to a huge one, or have one far cell that makes a huge grid.
    """
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(packed, "w") as copy:
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise _too_large(path)
        has_styles = "xl/styles.xml" in archive.namelist()
        paddings = _paddings(archive.read("xl/styles.xml")) if has_styles else {}
        for member in archive.infolist():
            with archive.open(member) as file:
                content = file.read(member.file_size)
            if _grid_size(content) > _MOST_CELLS:
                raise _too_large(path)
            copy.writestr(member.filename, _as_shown(content, paddings))
    return packed.getvalue()


def _text(value: object) -> str:
    if isinstance(value, float):
        # Any more digits are noise from binary arithmetic.
        return f"{value + 0:.{_DIGITS}g}"
    return str(value) if isinstance(value, str | int) else DateText(value)


def first_sheet(path: Path, data: bytes) -> Iterator[list[str]]:
    """The rows, from row 1, of the first sheet that is neither hidden nor empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_OLD_EXCEL) and _PADDED_XLS.search(data):
        raise InputError(
            f"{path} has a format that shows 7 as 007, and such zeros cannot be read from xls. "
            "Save it as xlsx."
        )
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
