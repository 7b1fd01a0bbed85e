"""A user's file as bytes or text."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from byhand import limits
from byhand.errors import InputError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel and Notepad write besides. A file does not say which of these it is in, and in a short
# list of names the same byte is ñ in one and ń in another, so only a guess can tell them apart.
_CODE_PAGES = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp874", "cp932", "cp949", "cp950", "gb18030"),
)


def file_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            f"{path} is larger than {limits.FILE_BYTES // 10**6} MB. Keep only what is needed."
        )
    return data


def _encodings(data: bytes, may_guess: bool) -> Iterator[str]:
    """UTF-8 comes first, because a static site reads only that, and a browser has no chardet."""
    yield "utf-8-sig"
    from chardet import detect

    known = _UNICODE + _CODE_PAGES if may_guess else _UNICODE
    found = detect(data, max_bytes=len(data) + 1, include_encodings=known, no_match_encoding=None)
    if found["encoding"]:
        yield found["encoding"]


def decoded(path: Path, data: bytes, may_guess: bool = True) -> str:
    """The text. Without `may_guess`, as for people's names, it must be in a form of Unicode."""
    for encoding in _encodings(data, may_guess):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    raise InputError(
        f"{path} is not text in UTF-8, so its letters could be misread. Save it again: "
        'in Excel as "CSV UTF-8" or as a workbook (xlsx), and elsewhere with the encoding UTF-8.'
    )


def file_text(path: Path) -> str:
    return decoded(path, file_bytes(path))
