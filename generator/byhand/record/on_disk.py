"""Papers' problems as JSON, which a large run keeps on disk and reads when they are wanted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec
from msgspec import structs

from byhand.errors import InputError
from byhand.record.problem import Problem
from byhand.record.run import OWN

# A run with more JSON than this stays on disk. In memory it takes about twice as much.
HELD_BYTES = 60_000_000
_DECODER = msgspec.json.Decoder(tuple[Problem, ...])


def with_pictures(problems: Iterable[Problem], pictures: Mapping[str, bytes]) -> Iterator[Problem]:
    """A record stores each picture once, under the name that a one-off's figure has."""
    for problem in problems:
        if problem.figures and (problem.kind == OWN or problem.formulas):
            figures = {
                name: structs.replace(figure, picture=pictures.get(name, b""))
                for name, figure in problem.figures.items()
            }
            problem = structs.replace(problem, figures=figures)
        yield problem


def packed(problems: Iterable[Problem]) -> bytes:
    if isinstance(problems, OnDisk):
        return problems.data()
    return msgspec.json.encode(list(with_pictures(problems, {})))


def unpacked(data: bytes | msgspec.Raw, pictures: Mapping[str, bytes]) -> tuple[Problem, ...]:
    return tuple(with_pictures(_DECODER.decode(data), pictures))


@dataclass(frozen=True, slots=True)
class OnDisk(Sequence[Problem]):
    """A paper's problems, read when needed. No file stays open, so it can go to a worker."""

    path: Path
    offset: int
    size: int
    checksum: int
    length: int
    pictures: Mapping[str, bytes] = field(compare=False)

    def data(self) -> bytes:
        with self.path.open("rb", buffering=0) as file:
            file.seek(self.offset)
            data = file.read(self.size)
        if crc32(data) != self.checksum:
            raise InputError(f"{self.path} has changed since it was opened. Start again.")
        return data

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return _read(self)[index]

    def __iter__(self) -> Iterator[Problem]:
        return iter(_read(self))


# A page asks for its paper's problems several times running.
@lru_cache(maxsize=16)
def _read(stored: OnDisk) -> tuple[Problem, ...]:
    return unpacked(stored.data(), stored.pictures)


def held(
    papers: Iterable[bytes], count: int, pictures: Mapping[str, bytes], scratch: Path | None
) -> Iterator[Sequence[Problem]]:
    """`count` packed papers: in memory, or if they are many, in the file `scratch`."""
    length = 0
    for data in papers:
        if not length:
            length, is_large = len(unpacked(data, pictures)), len(data) * count > HELD_BYTES
        if scratch and is_large:
            with scratch.open("ab") as file:
                offset = file.tell()
                file.write(data)
            yield OnDisk(scratch, offset, len(data), crc32(data), length, pictures)
        else:
            yield unpacked(data, pictures)
