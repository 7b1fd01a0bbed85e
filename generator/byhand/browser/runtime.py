"""Pyodide and the compiled libraries for it, each pinned by its hash and kept in a cache."""

import os
import subprocess
import sys
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import urlopen

from platformdirs import user_cache_path

from byhand.errors import InputError

VERSION = "314.0.8"
# The files of Pyodide's npm package, on the network that Pyodide itself is published through.
DISTRIBUTION = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_PLATFORM = "pyemscripten_2026_0_wasm32"


class Wheel(NamedTuple):
    version: str
    hash: str


WHEELS = {
    "msgspec": Wheel("0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    "numpy": Wheel("2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
}


def _wheel_name(library: str) -> str:
    return f"{library}-{WHEELS[library].version}-cp314-cp314-{_PLATFORM}.whl"


def cache_folder() -> Path:
    moved = os.environ.get("BYHAND_CACHE")
    root = Path(moved).expanduser() if moved else user_cache_path("byhand", appauthor=False)
    return root / f"pyodide-{VERSION}"


def keep_in_cache(name: str, data: bytes) -> None:
    """Store a file whole or not at all, as another build may be reading the cache."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache_folder()) as scratch:
        Path(scratch, name).write_bytes(data)
        Path(scratch, name).replace(cache_folder() / name)


def _cached(name: str, hash: str) -> bytes | None:
    path = cache_folder() / name
    data = path.read_bytes() if path.is_file() else b""
    return data if sha256(data).hexdigest() == hash else None


def _accepted(name: str, hash: str, data: bytes, origin: object) -> bytes:
    if sha256(data).hexdigest() != hash:
        raise InputError(
            f"{name} from {origin} is not the file that byhand is pinned to: its hash differs. "
            f"Give --runtime the unpacked folder from `npm pack pyodide@{VERSION}`."
        )
    if not _cached(name, hash):
        keep_in_cache(name, data)
    return data


def _distribution() -> str:
    return os.environ.get("BYHAND_PYODIDE_URL", DISTRIBUTION).rstrip("/") + "/"


def _download(name: str, patience: int) -> bytes:
    try:
        with urlopen(_distribution() + name, timeout=patience) as reply:
            return bytes(reply.read())
    except (OSError, HTTPException) as error:
        raise InputError(
            f"Cannot download Pyodide {VERSION} from {_distribution()}: there is no network, "
            f"or it does not reach there ({getattr(error, 'reason', error)}). Try again online, "
            f"or give --runtime DIR, the unpacked folder from `npm pack pyodide@{VERSION}`."
        ) from None


def _download_wheel(library: str, name: str, patience: int) -> bytes:
    """Fetch a wheel with pip, which knows the user's own index, proxy and certificates."""
    command = ["download", f"{library}=={WHEELS[library].version}", "--no-deps"]
    command += ["--platform", _PLATFORM, "--python-version", "3.14"]
    with TemporaryDirectory() as scratch:
        options = ["--dest", scratch, "--retries", "1", "--timeout", str(patience)]
        subprocess.run([sys.executable, "-m", "pip", *command, *options], capture_output=True)
        if Path(scratch, name).is_file():
            return Path(scratch, name).read_bytes()
    raise InputError(
        f"Cannot download {name}: there is no network, or pip's index does not have it. Try again "
        f"online, or put it in the folder that --runtime names. This fetches it:\n"
        f"pip {' '.join(command)}"
    )


class Runtime(NamedTuple):
    """The runtime's files, from `folder` if one is given, or else from the cache or the network."""

    folder: Path | None = None
    # How many seconds a download may stay silent.
    patience: int = 20

    def file(self, name: str) -> bytes:
        """Return one of Pyodide's own files."""
        if not self.folder:
            cached = _cached(name, HASHES[name])
            return cached or _accepted(
                name, HASHES[name], _download(name, self.patience), _distribution()
            )
        if not (self.folder / name).is_file():
            raise InputError(
                f"There is no {name} in {self.folder}. Give --runtime the folder `package` that "
                f"`npm pack pyodide@{VERSION}` and `tar xf pyodide-{VERSION}.tgz` make."
            )
        return _accepted(name, HASHES[name], (self.folder / name).read_bytes(), self.folder)

    def wheel(self, library: str) -> bytes:
        """Return a compiled library. The npm package has none, but the user may have added it."""
        name, hash = _wheel_name(library), WHEELS[library].hash
        if self.folder and (self.folder / name).is_file():
            return _accepted(name, hash, (self.folder / name).read_bytes(), self.folder)
        return _cached(name, hash) or _accepted(
            name, hash, _download_wheel(library, name, self.patience), "pip"
        )


def is_cached() -> bool:
    """Return whether the whole runtime can be had with no download."""
    wheels = {_wheel_name(library): wheel.hash for library, wheel in WHEELS.items()}
    return all(_cached(name, hash) for name, hash in (HASHES | wheels).items())
