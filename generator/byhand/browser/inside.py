"""The first Python that a browser's worker runs. It unpacks the rest, and passes calls to it.

byhand itself is not there yet, so this imports only the standard library.
"""

import lzma
import os
import sys
from collections.abc import Callable, Iterable
from importlib import import_module, invalidate_caches
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

ROOT = Path("/packed")

# Python's bytecode is kept here, and Jinja's, which goes to the temporary folder.
_COMPILED = Path("/tmp")


def unpack(archive: bytes, folder: Path = ROOT) -> None:
    with ZipFile(BytesIO(archive)) as opened:
        for name in opened.namelist():
            # With the same date at every start, bytecode that was kept stays valid.
            os.utime(opened.extract(name, folder), (0, 0))
    invalidate_caches()


class NotFetched(BaseException):
    """A library did not arrive. Nothing may catch this and go on to a verdict without it."""


class LateLibraries:
    """An import hook that fetches a large library when a package of it is first imported."""

    def __init__(self, packages: dict[str, list[str]], fetch: Callable[[str], Any]) -> None:
        self.waiting, self.fetch = packages, fetch

    def find_spec(self, name: str, *_: object) -> None:
        for library in [own for own, packages in self.waiting.items() if name in packages]:
            if not (packed := self.fetch(library)):
                raise NotFetched(f"{library} could not be fetched.")
            unpack(lzma.decompress(packed.to_bytes()))
            del self.waiting[library]


def start(archives: Iterable[Any], later: Any, fetch: Callable[[str], Any]) -> None:
    for packed in archives:
        unpack(lzma.decompress(packed.to_bytes()))
    sys.path.insert(0, str(ROOT))
    sys.meta_path.insert(0, LateLibraries(later.to_py(), fetch))


def use_compiled(archive: bytes | None = None) -> None:
    """Start from what `compiled` returned on an earlier visit. Compiling is most of a start."""
    sys.pycache_prefix, sys.dont_write_bytecode = str(_COMPILED / "bytecode"), False
    if archive:
        unpack(archive, _COMPILED)


def compiled() -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", strict_timestamps=False) as archive:
        for path in filter(Path.is_file, _COMPILED.rglob("*")):
            archive.write(path, path.relative_to(_COMPILED))
    return buffer.getvalue()


def call(name: str, arguments: Any) -> Any:
    """Call the function that `name` gives as "module:function"."""
    module, function = name.split(":")
    return getattr(import_module(module), function)(*arguments.to_py())
