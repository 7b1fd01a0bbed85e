"""The markers' files. Each only ever grows, by a line for each step, and has one writer."""

import os
import platform
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from byhand.errors import InputError
from byhand.results.decisions.model import ACTIONS, FORMAT, Step
from byhand.results.pieces import digest, file_stamp
from byhand.results.scans import safe_file_name

DECISIONS = "decisions"
_STEP = msgspec.json.Decoder(Step)


class _Read(NamedTuple):
    stamp: object
    # Up to the end of its last whole line. What follows may be still on its way.
    data: bytes
    steps: list[Step]


class Journal:
    """Reads every marker's file in some folders, and writes into the first of those."""

    def __init__(self, folders: Sequence[Path], run: str, notify: Callable[[str], None]) -> None:
        self.folders, self._run, self._notify = list(dict.fromkeys(folders)), run, notify
        self._files: dict[Path, _Read] = {}

    def path_of(self, marker: str) -> Path:
        """Return the marker's file. It is this computer's too, so a synced folder has no clash."""
        # The last seven characters of the name's digest give way to the computer's.
        name, computer = safe_file_name(marker)[:-7], digest(platform.node())[:4]
        return self.folders[0] / f"{name}{computer}.jsonl"

    @property
    def steps(self) -> list[Step]:
        return [step for file in self._files.values() for step in file.steps]

    def steps_of(self, marker: str) -> list[Step]:
        file = self._files.get(self.path_of(marker))
        return [step for step in file.steps if step.marker == marker] if file else []

    def _parsed(self, path: Path, data: bytes) -> list[Step]:
        steps, damaged, other_runs = [], 0, set()
        for line in filter(bytes.strip, data.removeprefix(b"\xef\xbb\xbf").splitlines()):
            try:
                step = _STEP.decode(line)
            except (msgspec.DecodeError, UnicodeDecodeError):
                damaged += 1
                continue
            if step.format > FORMAT or any(own.action not in ACTIONS for own in step.decisions):
                raise InputError(f"{path} was written by a later byhand. Upgrade to use it.")
            if step.run != self._run:
                other_runs.add(step.run)
                continue
            for place, decision in enumerate(step.decisions):
                decision.id, decision.marker = f"{step.id}.{place}", step.marker
            steps.append(step)
        if damaged:
            self._notify(f"Lines of {path} that are cut short or damaged, and left out: {damaged}.")
        for run in other_runs:
            self._notify(f"{path} has decisions on run {run}, which are left out.")
        return steps

    def refresh(self) -> list[Step] | None:
        """Read what has changed. Return the new steps, or None if some old ones may have gone."""
        paths = [path for folder in self.folders for path in sorted(folder.glob("*.jsonl"))]
        files, new, has_only_grown = {}, [], self._files.keys() <= set(paths)
        for path in paths:
            old, stamp = self._files.get(path, _Read(None, b"", [])), file_stamp(path)
            if stamp == old.stamp:
                files[path] = old
                continue
            data = path.read_bytes()
            data = data[: data.rfind(b"\n") + 1]
            if not data.startswith(old.data):
                old, has_only_grown = _Read(None, b"", []), False
            steps = self._parsed(path, data[len(old.data) :])
            files[path] = _Read(stamp, data, old.steps + steps)
            new += steps
        self._files = files
        return new if has_only_grown else None

    def append(self, step: Step) -> None:
        """Put a step on the disk, or raise InputError."""
        path = self.path_of(step.marker)
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("ab") as file:
                # The first line break ends any line that a kill has cut short.
                file.write(b"\n" + msgspec.json.encode(step) + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise InputError(
                f"That was not saved: {path} cannot be written ({error.strerror}). "
                "Close it if it is open, and try again."
            ) from None
