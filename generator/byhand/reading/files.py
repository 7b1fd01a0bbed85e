"""A user's file as bytes or text."""

from pathlib import Path

from byhand import limits
from byhand.errors import InputError

# What Notepad and spreadsheets save in. Among all encodings, a short file is too easily misread.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "cp1251", "gb18030"]


def file_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            f"{path} is larger than {limits.FILE_BYTES // 10**6} MB. Keep only what is needed."
        )
    return data


def decoded(path: Path, data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None or "\0" in (text := str(best)):
        raise InputError(f"{path} is not text. Save it as UTF-8.")
    return text


def file_text(path: Path) -> str:
    return decoded(path, file_bytes(path))
