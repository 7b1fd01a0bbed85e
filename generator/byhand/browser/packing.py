"""Packing Pyodide, some of byhand and its libraries into files that a browser starts from.

Everything large is compressed here, because a plain file server compresses nothing.
"""

import ast
import gzip
import json
import lzma
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from byhand.browser.runtime import WHEELS, Runtime, cache_folder, keep_in_cache
from byhand.templating import TEMPLATES

# A file's bytes by its path, which has forward slashes.
Files = dict[str, bytes]

SOURCE = Path(__file__).parents[1]
# No page runs these, and they are over half of sympy and numpy.
_UNUSED_FOLDERS = {
    "tests",
    "benchmarks",
    "__pycache__",
    "..",
    "sboms",
    "include",
    "f2py",
    "_pyinstaller",
}
_UNUSED_SUFFIXES = {".pyi", ".a", ".c", ".h", ".pxd", ".g4", ".pyd"}
# These say how a library was installed, which differs from one machine to the next.
_INSTALL_NOTES = {"RECORD", "INSTALLER", "REQUESTED", "direct_url.json"}
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def folder_files(folder: Path, place: str) -> Files:
    """Return the files under a folder, with `place` for its own path. Hidden ones are left out."""
    inside = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        f"{place}/{path.as_posix()}": (folder / path).read_bytes()
        for path in inside
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def imported_by(code: bytes) -> Iterator[str]:
    """Yield whatever may be a module among the full names that the code imports as it runs."""
    return _imports(ast.parse(code))


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        yield from (name for statement in node.orelse for name in _imports(statement))
    else:
        inside = (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))
        yield from (name for child in inside for name in _imports(child))


def module_files(*names: str) -> Files:
    """Return these modules of byhand, and all of byhand's that they import, however late."""
    # The package's own file would bring the whole Python interface with it.
    found = {"byhand/__init__.py": (SOURCE / "__init__.py").read_bytes()}
    waiting = [*names, "byhand.errors"]
    while waiting:
        package, *inner = waiting.pop().split(".")
        if package != "byhand" or not inner:
            continue
        waiting.append(".".join([package, *inner[:-1]]))
        for path in ("/".join(inner) + ".py", "/".join(inner) + "/__init__.py"):
            if f"byhand/{path}" not in found and (SOURCE / path).is_file():
                found[f"byhand/{path}"] = code = (SOURCE / path).read_bytes()
                waiting += imported_by(code)
    return found


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    is_note = path.name in _INSTALL_NOTES
    is_unused = path.suffix in _UNUSED_SUFFIXES or _UNUSED_FOLDERS.intersection(path.parts)
    return not (is_note or name.endswith("/") or (is_unused and "licenses" not in path.parts))


def _unzipped(archive: bytes) -> Files:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def _library_files(library: str, runtime: Runtime) -> Files:
    """Return a library with its licence, and those that it needs.

    One in plain Python is taken as it is installed, so the browser runs what the desktop does.
    """
    if library in WHEELS:
        return {n: data for n, data in _unzipped(runtime.wheel(library)).items() if _is_used(n)}
    installed = metadata.distribution(library)
    # What is compiled for this machine only speeds up Python that lies beside it.
    paths = [p for p in installed.files or () if _is_used(p.as_posix()) and p.suffix != ".so"]
    found = {path.as_posix(): path.read_binary() for path in paths}
    for requirement in installed.requires or ():
        # One with a condition is for an extra, for Windows or for an old Python.
        if ";" not in requirement:
            found |= _library_files(re.split(r"[^\w.-]", requirement)[0], runtime)
    return found


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip with no dates and no compression, which shrinks best as a whole."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()


def _gzip(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)


def _without_prose(source: bytes) -> bytes:
    """Empty the docstrings and the lines of comment, which are half of a library's size.

    Every line keeps its number, so a traceback still points into the library's source.
    """
    try:
        nodes = [*ast.walk(ast.parse(source))]
    except SyntaxError:
        # The browser's Python is newer than this one.
        return source
    strings = (node for node in nodes if isinstance(node, ast.Constant | ast.JoinedStr))
    in_strings = {n for text in strings for n in range(text.lineno, text.end_lineno or 0)}
    lines = [
        b"\n" if line.lstrip().startswith(b"#") and number not in in_strings else line
        for number, line in enumerate(source.splitlines(keepends=True))
    ]
    for node in nodes:
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node, clean=False):
            text = node.body[0]
            first, last = text.lineno - 1, (text.end_lineno or 0) - 1
            emptied = lines[first][: text.col_offset] + b'""' + lines[last][text.end_col_offset :]
            lines[first : last + 1] = [emptied, *[b"\n"] * (last - first)]
    return b"".join(lines)


def _bare_xz(archive: bytes) -> bytes:
    files = _unzipped(archive)
    for name, data in files.items():
        # numpy builds some of its docstrings from others.
        if name.endswith(".py") and name.partition("/")[0] not in WHEELS:
            files[name] = _without_prose(data)
    return lzma.compress(_zipped(files))


def _bare_json(archive: bytes) -> bytes:
    """Return the source of each module by its path, which a browser can unpack without Python."""
    modules = {name: data for name, data in _unzipped(archive).items() if name.endswith(".py")}
    sources = {name: _without_prose(data).decode() for name, data in modules.items()}
    return _gzip(json.dumps(sources).encode())


def _compressed_once(compress: Callable[[bytes], bytes], data: bytes) -> bytes:
    """Compress what is the same from build to build, or take it from the cache."""
    path = cache_folder() / f"{sha256(data).hexdigest()}{compress.__name__}.bin"
    if not path.is_file():
        keep_in_cache(path.name, compress(data))
    return path.read_bytes()


def _packed(library_files: Files) -> bytes:
    return _compressed_once(_bare_xz, _zipped(library_files))


def _packages(files: Files) -> list[str]:
    return sorted({name.partition("/")[0] for name in files if name.endswith("/__init__.py")})


def python_files(
    runtime: Runtime, code: Mapping[str, bytes], libraries: Iterable[str], later: Iterable[str] = ()
) -> Files:
    """Return a folder's files, whose `python.js` starts Python with `code` on its path.

    The `libraries` are loaded at the start, and each of those `later` when it is first imported.
    The result is the same for the same code. It is an InputError if the runtime cannot be had.
    """
    about = {"info": json.loads(runtime.file("pyodide-lock.json"))["info"], "packages": {}}
    early = {n: data for each in libraries for n, data in _library_files(each, runtime).items()}
    late = {library: _library_files(library, runtime) for library in later}
    packages = {library: _packages(files) for library, files in late.items()}
    # Hosts know the type of a .js file, and send a .bin file as it is.
    return {
        "pyodide.js": runtime.file("pyodide.mjs"),
        "pyodide.asm.bin": _compressed_once(_gzip, runtime.file("pyodide.asm.mjs")),
        "pyodide.wasm.bin": _compressed_once(_gzip, runtime.file("pyodide.asm.wasm")),
        "standard-library.bin": _compressed_once(_bare_json, runtime.file("python_stdlib.zip")),
        "libraries.bin": _packed(early),
        "code.bin": lzma.compress(_zipped(code)),
        "contents.json": json.dumps({"lock": about, "later": packages}).encode(),
        "start.txt": (SOURCE / "browser/inside.py").read_bytes(),
        **{f"{library}.bin": _packed(files) for library, files in late.items()},
        **{path.name: path.read_bytes() for path in (TEMPLATES / "browser").iterdir()},
    }
