"""Running Typst, here or in a process of its own.

Typst keeps what it has laid out until its process ends, so a large run is many processes.
This module is their program, and imports little so that they start quickly.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from byhand.errors import InputError

if TYPE_CHECKING:
    import typst


class Job(NamedTuple):
    source: str
    output: str
    system_fonts: bool = False
    # The only folder whose files the source may read: the user's own templates.
    root: str = ""
    tagged: bool = True


@cache
def _fonts(system: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=system)


def installed() -> set[str]:
    """The names of the font families."""
    return set(_fonts(True).families())


def typeset(source: str, system_fonts: bool = False, root: str = "", **options: Any) -> bytes:
    """A PDF. Looking through the system's fonts takes longer than setting a paper."""
    import typst

    with tempfile.TemporaryDirectory() as empty:
        try:
            fonts = _fonts(system_fonts)
            compiler = typst.Compiler(source.encode(), root=root or empty, font_paths=fonts)
            return cast(bytes, compiler.compile(**options))
        except typst.TypstError as error:
            remedy = f"Mend the templates in {root}." if root else "Check the question's wording."
            raise InputError(f"Typst could not make the PDF: {error.message}. {remedy}") from None


def run(jobs: Sequence[Job]) -> None:
    for job in jobs:
        pdf = typeset(job.source, job.system_fonts, job.root, pdf_tags=job.tagged)
        Path(job.output).write_bytes(pdf)


def run_apart(jobs: Sequence[Job]) -> None:
    """Not a fork: that would hang once Typst's threads have started here."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__], input=json.dumps(jobs).encode(), capture_output=True
    )
    if done.returncode:
        stopped = f"Typst stopped with status {done.returncode}. Is the machine out of memory?"
        raise InputError(json.loads(done.stdout) if done.stdout else stopped)


if __name__ == "__main__":
    try:
        run([Job(*job) for job in json.load(sys.stdin)])
    except (InputError, OSError) as fault:
        json.dump(str(fault), sys.stdout)
        sys.exit(2)
