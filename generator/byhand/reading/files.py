"""A user's file as bytes or text."""

from pathlib import Path

from byhand import limits
from byhand.errors import InputError

# What spreadsheets write. Among all encodings, a short list of names is often taken for a rare one.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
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


def decoded(path: Path, data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from chardet import detect

    encoding = detect(data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, errors="replace")):
        raise InputError(f"{path} is not text. Save it as UTF-8.")
    return text, encoding


def file_text(path: Path) -> str:
    return decoded(path, file_bytes(path))[0]
