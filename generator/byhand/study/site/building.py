"""Writing a site's folder.

All but the few files at the top lie in a folder that is named after its contents. So a page can
never be given a file of another build, by a host's cache or by the browser's.
"""

import json
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from shutil import rmtree

import msgspec

from byhand.authoring.bank import Bank
from byhand.authoring.courses import stages
from byhand.browser.packing import Files, folder_files, python_files
from byhand.browser.runtime import Runtime
from byhand.errors import InputError
from byhand.formats.html.style import math_font, stylesheet
from byhand.study.plans import plan_for
from byhand.study.site.contents import Contents
from byhand.study.site.packed_code import late_libraries, site_code
from byhand.study.site.ready_pages import ReadyPage, ready_pages
from byhand.study.web.subject_pages import pages_of
from byhand.templating import TEMPLATES, environment

LISTING = "build.json"
_BUILD_FOLDER = re.compile(r"build-[0-9a-f]{12}")
LIBRARIES = ("flask", "fsrs", "markdown-it-py", "mdit-py-plugins", "msgspec", "platformdirs")
_LIST_SYMPY = """
import os, sys, sympy
for name, module in sorted(sys.modules.items()):
    package = name.partition(".")[0]
    if package in ("sympy", "mpmath"):
        root = os.path.dirname(sys.modules[package].__path__[0])
        print(os.path.relpath(module.__file__, root).replace(os.sep, "/"))
"""


def check_folder(out: Path) -> None:
    """Refuse a folder that holds anything but an earlier site, as all of it would be published."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is not a folder. Give --out a folder.")
    others = [path for path in out.glob("[!.]*") if not _BUILD_FOLDER.fullmatch(path.name)]
    if others and not (out / LISTING).is_file():
        raise InputError(
            f"{out} is not empty, and is not a site that byhand made. Name another folder."
        )


def _static_files(bank: Bank) -> Files:
    """Return the files that `serve` sends as they are, at the same addresses."""
    files = folder_files(TEMPLATES / "web" / "static", "static")
    for page in pages_of(bank):
        place = f"pages/{page.subject.name}/{page.name}/static"
        files |= folder_files(page.file.parent / "static", place)
    return files | {"content.css": stylesheet("math.woff").encode(), "math.woff": math_font()}


def _title(contents: Contents, bank: Bank) -> str:
    staged = {stage.course.title for stage in stages(bank).values()}
    named = contents.courses.names
    titles = {plan_for(bank, named).title} if len(named) == 1 else staged
    return titles.pop() if len(titles) == 1 else "byhand"


def _manifest(title: str) -> bytes:
    """Return what a browser needs to put the site on a home screen."""
    icons = [
        {"src": f"site/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    colours = {"theme_color": "#1f5fae", "background_color": "#f5f4f0"}
    place = {"start_url": "../", "scope": "../", "display": "standalone"}
    return json.dumps({"name": title, "icons": icons, **colours, **place}).encode()


def site_files(contents: Contents, runtime: Runtime) -> Files:
    bank = contents.bank()
    title, code = _title(contents, bank), site_code(contents, bank)
    # Asked of a new process, as this one may have imported more of sympy than a start does.
    code["sympy-modules.txt"] = subprocess.check_output([sys.executable, "-I", "-c", _LIST_SYMPY])
    python = python_files(runtime, code, LIBRARIES, late_libraries(code))
    kept = {f"python/{name}": data for name, data in python.items()} | _static_files(bank)
    kept |= folder_files(TEMPLATES / "site" / "static", "site")
    kept["manifest.json"] = _manifest(title)
    # These serve only a first visit, so they are not kept for offline use.
    numbers: dict[ReadyPage, int] = {}
    addresses = {
        address: [numbers.setdefault(page, len(numbers)) for page in pages]
        for address, pages in ready_pages(bank, contents.courses).items()
    }
    ready = {f"ready/{n}.json": msgspec.json.encode(page) for page, n in numbers.items()}
    template = environment(autoescape=True).get_template("site/index.html")
    values = {"title": title, "ready": addresses}
    hashes = {name: sha256(data).hexdigest() for name, data in kept.items()}
    described = json.dumps([hashes, template.render(values, build="")]).encode()
    whole = b"".join([described, *ready.values()])
    build = f"build-{sha256(whole).hexdigest()[:12]}"
    index = template.render(values, build=build)
    return {
        **{f"{build}/{name}": data for name, data in (kept | ready).items()},
        "offline.js": (TEMPLATES / "site" / "offline.js").read_bytes(),
        LISTING: json.dumps({"build": build, "index": index, "files": hashes}).encode(),
        "index.html": index.encode(),
    }


def write_site(files: Files, out: Path) -> None:
    """Write the new build beside any old one, then point to it, and then remove the old."""
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    new = json.loads(files[LISTING])["build"]
    for folder in out.iterdir():
        if _BUILD_FOLDER.fullmatch(folder.name) and folder.name != new:
            rmtree(folder)
