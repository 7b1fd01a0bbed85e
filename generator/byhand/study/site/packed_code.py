"""The code, templates and banks that a site's Python runs, with nothing private among them."""

import posixpath
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.authoring.bank_folders import BUILT_IN
from byhand.browser.inside import ROOT
from byhand.browser.packing import SOURCE, Files, folder_files, imported_by, module_files
from byhand.errors import InputError
from byhand.reading.files import file_text
from byhand.reading.pictures import Picture, own_picture
from byhand.study.site.bank_files import pictures_of, used_files
from byhand.study.site.contents import Contents
from byhand.templating import TEMPLATES

# The application, and the writer that it loads by name.
_MODULES = ("byhand.study.site.bridge", "byhand.formats.html.writer", "byhand.study.page_kit")
# Any kind may use any of these.
_PACKAGES = ("kit", "maths")
_TEMPLATE_FOLDERS = ("web", "html", "figure", "markdown")
_IMPORTABLE = ("byhand", "flask", "jinja2", "markupsafe", "mpmath", "msgspec", "numpy", "sympy")
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8")


def _bank_imports(bank_files: Files) -> set[str]:
    """Return what the banks' code imports. It is an error to need what a browser will not have."""
    known = {*sys.stdlib_module_names, *_IMPORTABLE, *(name.split("/")[0] for name in bank_files)}
    found = set()
    for path in filter(lambda path: path.endswith(".py"), bank_files):
        with suppress(SyntaxError):
            own = {*imported_by(bank_files[path])}
            found |= own
            if lacking := {name.partition(".")[0] for name in own} - known:
                raise InputError(
                    f"{Path(path).name} in your bank imports {min(lacking)}, which a site cannot "
                    "have. Use only byhand, numpy, sympy and the standard library in its kinds."
                )
    return found


def late_libraries(code: Files) -> list[str]:
    """Return the large libraries that a site's code may import. Only a user's bank needs numpy."""
    users = (name for name in code if name.endswith(".py") and not name.startswith("byhand/"))
    return ["sympy", "numpy"] if any(b"numpy" in code[name] for name in users) else ["sympy"]


def _engine(imported: Iterable[str]) -> Files:
    for_kinds = [path for name in _PACKAGES for path in (SOURCE / name).glob("*.py")]
    files = module_files(
        *_MODULES, *imported, *(f"byhand.{p.parent.name}.{p.stem}" for p in for_kinds)
    )
    files["byhand/templates/__init__.py"] = b""
    for name in _TEMPLATE_FOLDERS:
        files |= folder_files(TEMPLATES / name, f"byhand/templates/{name}")
    return files


def _places(bank: Bank) -> dict[Path, str]:
    """Return where each bank that is in use lies in the browser."""
    places = {BUILT_IN: "byhand/question_bank"}
    used = {entry.bank for entry in bank.entries.values()}
    for number, folder in enumerate(bank.subjects.banks):
        if folder in bank.subjects.named:
            # A folder's own name may be its subject's.
            places.setdefault(folder, f"banks/{number}/{folder.name}")
        elif folder in used or any(path.is_relative_to(folder) for path in bank.quizzes.values()):
            # An installed package may import itself by name.
            places.setdefault(folder, folder.name)
    return places


def _placed(path: Path, folder: Path, place: str) -> str:
    """Return the path in the browser of something in `folder`, which lies at `place` there."""
    return posixpath.normpath(f"{place}/{path.relative_to(folder).as_posix()}")


def _quiz_files(path: Path, place: str) -> Files:
    """Return a quiz file in UTF-8, and its pictures."""
    files = {_placed(file, path.parent, place): file.read_bytes() for file in pictures_of(path)}
    return files | {f"{place}/{path.name}": file_text(path).encode()}


def _prepared_pictures(files: Files) -> bytes:
    """Return what each picture among the files reads as, before and after it is set upright."""
    prepared: dict[bytes, Picture] = {}
    for content in files.values():
        if content.startswith(_PICTURE_STARTS):
            # One that is damaged has been refused already, if a question shows it.
            with suppress(InputError):
                picture = own_picture(content)
                prepared |= {content: picture, picture.content: picture}
    return msgspec.msgpack.encode(prepared)


def site_code(contents: Contents, bank: Bank) -> Files:
    """Return all that a site's Python needs besides libraries. `bank` is the contents' own."""
    places = _places(bank)
    used = used_files(places, bank)
    files = {
        _placed(path, folder, place): path.read_bytes()
        for folder, place in places.items()
        for path in used
        if path.is_relative_to(folder)
    }
    files |= _engine(_bank_imports(files))
    quizzes = {}
    for name, path in bank.quizzes.items():
        home = next((folder for folder in places if path.is_relative_to(folder)), None)
        place = _placed(path.parent, home, places[home]) if home else f"courses/{name}"
        files |= _quiz_files(path, place)
        quizzes[name] = f"{ROOT.as_posix()}/{place}/{path.name}"
    banks = tuple(
        f"{ROOT.as_posix()}/{place}" for folder, place in places.items() if folder != BUILT_IN
    )
    files["pictures.msgpack"] = _prepared_pictures(files)
    files["contents.json"] = msgspec.json.encode(
        structs.replace(contents, banks=banks, quizzes=quizzes)
    )
    return files
