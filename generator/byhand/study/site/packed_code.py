"""The code, templates and banks that a site's Python runs, with nothing private among them."""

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
from byhand.study.site.contents import Contents
from byhand.study.web.subject_pages import pages_of
from byhand.templating import TEMPLATES

# The application, and the writer that it loads by name.
_MODULES = ("byhand.study.site.bridge", "byhand.formats.html.writer", "byhand.study.page_kit")
# Any kind may use any of these.
_PACKAGES = ("kit", "maths")
_TEMPLATE_FOLDERS = ("web", "html", "figure", "markdown")
_IMPORTABLE = ("byhand", "flask", "jinja2", "markupsafe", "mpmath", "msgspec", "numpy", "sympy")
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8")
_CODE = (".py", ".j2")
_ITEM_FOLDERS = ("statements", "stems", "prompts")


def _bank_imports(bank_files: Files) -> set[str]:
    """Return what the banks' code imports. It is an error to need what a browser will not have."""
    known = {*sys.stdlib_module_names, *_IMPORTABLE, *(name.split("/")[0] for name in bank_files)}
    found = set()
    for path in filter(lambda path: path.endswith(".py"), bank_files):
        with suppress(SyntaxError):
            found |= (own := {*imported_by(bank_files[path])})
            if lacking := {name.partition(".")[0] for name in own} - known:
                raise InputError(
                    f"{Path(path).name} in your bank imports {min(lacking)}, which a site cannot "
                    "have. Use byhand, numpy, sympy and the standard library, or move the file "
                    "out of the bank."
                )
    return found


def _engine(imported: Iterable[str]) -> Files:
    for_kinds = [path for name in _PACKAGES for path in (SOURCE / name).glob("*.py")]
    files = module_files(
        *_MODULES, *imported, *(f"byhand.{p.parent.name}.{p.stem}" for p in for_kinds)
    )
    files["byhand/templates/__init__.py"] = b""
    for name in _TEMPLATE_FOLDERS:
        files |= folder_files(TEMPLATES / name, f"byhand/templates/{name}")
    return files


def _files_in(folder: Path) -> list[Path]:
    """Return the files of a bank, less hidden ones and any virtual environment's."""
    if (folder / "pyvenv.cfg").exists():
        return []
    shown = [p for p in sorted(folder.iterdir()) if not p.name.startswith((".", "__pycache__"))]
    return [file for path in shown for file in (_files_in(path) if path.is_dir() else [path])]


def _named_in(users: Iterable[Path], candidates: Iterable[Path]) -> set[Path]:
    """Return the files, such as pictures and tables, whose names stand in quotes or in a link."""
    text = b"\n".join(path.read_bytes() for path in users if path.suffix in (*_CODE, ".toml"))
    return {
        path
        for path in candidates
        if any(f"{opening}{path.name}".encode() in text for opening in "\"'/(")
    }


def _used_files(folder: Path, bank: Bank) -> set[Path]:
    """Return what the site needs of a bank.

    A user's folder may also hold class lists, runs and next week's test, which must stay at home.
    """
    every = _files_in(folder)
    quizzes = {path for path in every if path.parent.name == "quizzes" and path.suffix == ".toml"}
    if folder == BUILT_IN:
        return {*every} - quizzes
    pages = [page.file.parent for page in pages_of(bank)]
    used = {
        path
        for path in every
        if path.suffix in _CODE
        or path.name in ("subject.toml", "courses.toml")
        or (path.suffix == ".toml" and path.parent.name in _ITEM_FOLDERS)
        or (path.suffix == ".html" and path.with_suffix(".py").is_file())
        or any(path.is_relative_to(page / "static") for page in pages)
    }
    used |= {entry.template for entry in bank.entries.values() if entry.bank == folder}
    return used | _named_in(used, {*every} - quizzes)


def _left_out(contents: Contents) -> set[Path]:
    """Return the wording of the kinds that the site does not hold, unless another imports it."""
    every = Bank(contents.banks).entries
    kept = [entry.template for name, entry in every.items() if name in contents.kinds]
    others = {entry.template for entry in every.values()} - {*kept}
    return others - _named_in(kept, others)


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


def _quiz_files(path: Path, place: str) -> Files:
    """Return a quiz file in UTF-8, and the files near it that it names."""
    near = [*path.parent.glob("[!.]*"), *path.parent.glob("[!.]*/[!.]*")]
    named = _named_in([path], (file for file in near if file.is_file()))
    files = {f"{place}/{f.relative_to(path.parent).as_posix()}": f.read_bytes() for f in named}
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
    files, places, left_out = Files(), _places(bank), _left_out(contents)
    for folder, place in places.items():
        for path in _used_files(folder, bank) - left_out:
            files[f"{place}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
    files |= _engine(_bank_imports(files))
    quizzes = {}
    for name, path in bank.quizzes.items():
        homes = [folder for folder in places if path.is_relative_to(folder)]
        inside = homes and f"{places[homes[0]]}/{path.parent.relative_to(homes[0]).as_posix()}"
        place = (inside or f"courses/{name}").removesuffix("/.")
        files |= _quiz_files(path, place)
        quizzes[name] = f"{ROOT.as_posix()}/{place}/{path.name}"
    banks = tuple(f"{ROOT.as_posix()}/{place}" for place in [*places.values()][1:])
    files["pictures.msgpack"] = _prepared_pictures(files)
    files["contents.json"] = msgspec.json.encode(
        structs.replace(contents, banks=banks, quizzes=quizzes)
    )
    return files
