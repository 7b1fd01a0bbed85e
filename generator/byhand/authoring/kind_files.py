"""Which files of a bank hold kinds or own questions, and what a kind's front matter says."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import msgspec

from byhand.errors import KindError

_SUFFIX = ".md.j2"
_FRONT_MATTER = re.compile(r"\{#-?\s*\n(.*?)\n-?#\}", re.DOTALL)
# Any other TOML file in a bank may hold own questions.
_OTHER_FOLDERS = ("statements", "stems", "prompts", "quizzes", "courses", "pages", "steps")
_OTHER_FILES = ("subject", "symbols", "formulas", "examples", "stories", "pyproject")
_QUESTION_KEY = re.compile(rb"\btext *=")


class FrontMatter(msgspec.Struct, frozen=True):
    # These two may ask for notation.
    title: str
    summary: str = ""
    topic: str = ""
    # The folders of items that it draws on, such as "statements".
    reads: tuple[str, ...] = ()


def kind_name(template: Path) -> str:
    return template.name.removesuffix(_SUFFIX).replace("_", "-")


def code_beside(template: Path) -> Path:
    return template.with_name(template.name.removesuffix(_SUFFIX) + ".py")


def question_files(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    topics = [path for path in folder.glob("[!_.]*/") if path.name not in _OTHER_FOLDERS]
    for topic in (folder, *(path for path in topics if path not in skipped)):
        for path in topic.glob("[!_.]*.toml"):
            if path.stem not in _OTHER_FILES and _QUESTION_KEY.search(path.read_bytes()):
                yield path


def kinds_in(folder: Path, skipped: set[Path]) -> Iterator[Path]:
    """The kinds' templates. One in `steps`, or with neither code nor title, is only imported."""
    topics = [path for path in folder.glob("[!_.]*/") if path.name != "steps"]
    for topic in (folder, *(path for path in topics if path not in skipped)):
        for template in topic.glob(f"[!_.]*{_SUFFIX}"):
            if code_beside(template).is_file() or b"\ntitle =" in template.read_bytes():
                yield template


@lru_cache(maxsize=4096)
def front_matter(template: Path) -> FrontMatter:
    try:
        front = _FRONT_MATTER.match(template.read_text(encoding="utf-8-sig"))
        # The blank line stands for the `{#`, so that an error has the file's own line.
        fields = tomllib.loads(f"\n{front[1]}\n") if front else {}
        if "title" in fields:
            return msgspec.convert(fields, FrontMatter)
    except (ValueError, msgspec.ValidationError) as error:
        raise KindError(f"Cannot read the front matter of {template}: {error}") from None
    raise KindError(f'{template} has no title. Start it with the lines {{#, title = "..." and #}}.')
