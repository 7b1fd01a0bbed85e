"""A user's file as bytes or text."""

from pathlib import Path

from byhand import limits
from byhand.errors import InputError


def file_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise InputError(
            f"{path} is larger than {limits.FILE_BYTES // 10**6} MB. Keep only what is needed."
        )
    return data


def decoded(path: Path, data: bytes) -> str:
    from chardet import detect

    encoding = detect(data, max_bytes=limits.FILE_BYTES)["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, errors="replace")):
        raise InputError(f"{path} is not text. Save it as UTF-8.")
    return text


def file_text(path: Path) -> str:
    return decoded(path, file_bytes(path))
