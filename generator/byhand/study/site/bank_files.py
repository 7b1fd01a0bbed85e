"""Which of a bank's files a site needs.

A user's folder may also hold class lists, runs, scripts and next week's test. So the site starts
from its kinds and pages, and takes only what those import or name.
"""

import ast
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from byhand.authoring.bank import Bank, OwnEntry
from byhand.authoring.bank_folders import BUILT_IN
from byhand.reading.files import file_text
from byhand.reading.quiz_values import key_of
from byhand.study.web.subject_pages import pages_of

# byhand looks for these by name, in a subject's folder or at the top of a bank.
_SETTINGS = ("subject", "courses", "examples", "formulas", "stories", "symbols")
_LOOKED_FOR = {"template_helpers.py", *(f"{name}.toml" for name in _SETTINGS)}
_ITEM_FOLDERS = ("statements", "stems", "prompts")
_TEMPLATE_IMPORT = re.compile(r"""\{%[-+]?\s*(?:import|from|include|extends)\s+["']([^"']+)""")


def _files_in(folder: Path) -> list[Path]:
    """Return the files under a folder, less hidden ones and any virtual environment's."""
    if (folder / "pyvenv.cfg").exists():
        return []
    shown = [p for p in sorted(folder.iterdir()) if not p.name.startswith((".", "__pycache__"))]
    return [file for path in shown for file in (_files_in(path) if path.is_dir() else [path])]


def pictures_of(path: Path) -> list[Path]:
    """Return the files that the questions in a TOML file show."""

    def names_in(value: object) -> Iterator[str]:
        if isinstance(value, list):
            yield from (name for item in value for name in names_in(item))
        elif isinstance(value, dict):
            for key, item in value.items():
                yield from [str(item)] if key_of(key) == "picture" else names_in(item)

    names = names_in(tomllib.loads(file_text(path)))
    return [*filter(Path.is_file, (path.parent / name.replace("\\", "/") for name in names))]


def _names_in_code(code: bytes) -> Iterator[str]:
    """Yield the file name of each module that the code may import, and each string in it."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.alias):
            yield from (f"{name}.py" for name in node.name.split("."))
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{name}.py" for name in (node.module or "").split("."))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _names_in(path: Path) -> set[str]:
    """Return the names, without their folders, of the files that a module or template may use."""
    names: Iterable[str] = ()
    if path.suffix == ".py":
        # A module that is broken says so when its kind is drawn.
        with suppress(SyntaxError):
            names = [*_names_in_code(path.read_bytes())]
    elif path.suffix in (".j2", ".html"):
        names = _TEMPLATE_IMPORT.findall(file_text(path))
    return {PurePosixPath(name).name for name in names}


def _with_what_they_use(starts: Iterable[Path], candidates: Iterable[Path]) -> set[Path]:
    used, newest, others = set[Path](), {*starts}, {*candidates}
    while newest:
        used |= newest
        names = {name for path in newest for name in _names_in(path)}
        packages = {folder / "__init__.py" for path in newest for folder in path.parents}
        newest = {
            path
            for path in others - used
            if path.name in names
            or path in packages
            or (path.name == "__init__.py" and f"{path.parent.name}.py" in names)
        }
    return used


def _starting_files(folder: Path, every: list[Path], bank: Bank) -> Iterator[Path]:
    """Yield the files that byhand itself opens. It passes over names that begin with _."""
    for entry in bank.entries.values():
        yield entry.template
        if not isinstance(entry, OwnEntry):
            yield entry.code
    for page in pages_of(bank):
        yield from (page.file, page.file.with_suffix(".html"))
    of_kinds = {entry.template for entry in Bank(bank.folders).entries.values()}
    tops = {folder, *(subject.folder for subject in bank.subjects.values())}
    for path in every:
        if any(part.startswith("_") for part in path.relative_to(folder).parts):
            continue
        is_item = path.suffix == ".toml" and path.parent.name in _ITEM_FOLDERS
        # A kind may work out the name of the template that it imports.
        is_shared_wording = path.suffix == ".j2" and path not in of_kinds
        if is_item or is_shared_wording or (path.parent in tops and path.name in _LOOKED_FOR):
            yield path


def used_files(folders: Iterable[Path], bank: Bank) -> set[Path]:
    """Return the files in these banks that the kinds and pages of `bank` need, but no quiz."""
    candidates, starts = set[Path](), set[Path]()
    for folder in folders:
        every = [path for path in _files_in(folder) if path.parent.name != "quizzes"]
        candidates |= {*every}
        starts |= {*_starting_files(folder, every, bank)}
        if folder == BUILT_IN:
            # Nothing of ours is private. Only the wording of the other kinds is left out.
            starts |= {path for path in every if path.suffix != ".j2"}
    starts &= candidates
    # What our own code names is ours, though a user's file may have the same name.
    ours = {path for path in candidates if path.is_relative_to(BUILT_IN)}
    used = _with_what_they_use(starts & ours, ours) | _with_what_they_use(starts - ours, candidates)
    questions = {entry.template for entry in bank.entries.values() if isinstance(entry, OwnEntry)}
    return used | {picture for path in questions & used for picture in pictures_of(path)}
