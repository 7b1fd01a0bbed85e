"""The files in a zip from Moodle or Canvas, or in a folder. Nothing is ever unpacked to disk."""

import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from byhand import limits
from byhand.errors import InputError
from byhand.escaping import one_line
from byhand.results.accounts import Account
from byhand.results.lateness import Arrival
from byhand.results.sources.uploads import NO_HAND_IN, Upload, upload_of

_MOODLE = re.compile(r"([^_]*)_(\d{1,18})_assignsubmission_([a-z]+)(?:_.*)?", re.DOTALL)
# A name may hold accents and vowel signs as characters of their own, which \w does not match.
_CANVAS = re.compile(
    r"""(?P<late>LATE_)?
    (?: anon_(?P<anonymous>[A-Za-z0-9]+)
      | (?P<name>[^\s.-]*?)_(?P<also_late>LATE_)?(?P<user>\d{1,18}) )
    _(?: (?P<attachment>\d{1,18})_.* | text\.html | link\.html )""",
    re.DOTALL | re.VERBOSE,
)
# What macOS and Windows add to a folder.
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\._[^/]*$|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")
# The system and version that Moodle's zips name as their maker. Only in those is a file's time
# that of its upload: zipping again may put any other in its place.
_MADE_BY_MOODLE = (6, 3)
_ENCRYPTED = 0x1
_PAGES = (".html", ".htm")


class File(NamedTuple):
    # With forward slashes, from the top of the zip or folder.
    name: str
    size: int
    # None if it is too large to be a hand-in, or cannot be unpacked.
    data: bytes | None
    uploaded: datetime | None = None


def _check_sizes(path: Path, sizes: list[int], most: int) -> None:
    limits.at_most(len(sizes), limits.HAND_IN_FILES, f"files in {path}")
    if sum(size for size in sizes if size <= most) > limits.HAND_INS_BYTES:
        raise InputError(
            f"The files to read in {path} come to over {limits.HAND_INS_BYTES // 10**6} MB. "
            "Keep only the hand-ins."
        )


def _opened(path: Path) -> ZipFile:
    try:
        try:
            # macOS writes UTF-8 without saying so.
            return ZipFile(path, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return ZipFile(path)
    except (BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"{path} is not a zip, or is damaged. Download it again.") from None


def _unpacked(archive: ZipFile, entry: ZipInfo, most: int) -> bytes | None:
    # Python puts no bound on what the other methods unpack to.
    if entry.file_size > most or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return None
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        return None


def _upload_time(entry: ZipInfo) -> datetime | None:
    try:
        is_moodles = (entry.create_system, entry.create_version) == _MADE_BY_MOODLE
        return datetime(*entry.date_time) if is_moodles else None
    except ValueError:
        return None


def _name_of(entry: ZipInfo) -> str:
    """Windows may part folders with backslashes, but one in a student's own file name is text."""
    name = entry.filename
    start = name.rpartition("/")[2].partition("\\")[0]
    return name if _CANVAS.fullmatch(start) else name.replace("\\", "/")


def _in_zip(path: Path) -> Iterator[File]:
    with _opened(path) as archive:
        entries = [
            (name, entry)
            for entry in archive.infolist()
            if not ((name := _name_of(entry)).endswith("/") or _CLUTTER.search(name))
        ]
        if any(entry.flag_bits & _ENCRYPTED for _, entry in entries):
            raise InputError(f"{path} has a password. Unzip it, and give the folder.")
        # Google Forms zips its table.
        is_table = len(entries) == 1 and entries[0][0].lower().endswith(".csv")
        most = limits.FILE_BYTES if is_table else limits.HAND_IN_BYTES
        _check_sizes(path, [entry.file_size for _, entry in entries], most)
        for name, entry in entries:
            yield File(name, entry.file_size, _unpacked(archive, entry, most), _upload_time(entry))


def paths_in(folder: Path) -> list[tuple[str, int, int]]:
    """Return the name, size and time of each ordinary file under a folder. Links are left out."""
    found, waiting = [], [""]
    while waiting:
        inside = waiting.pop()
        for entry in os.scandir(folder / inside):
            name = inside + entry.name
            if entry.is_dir(follow_symlinks=False):
                waiting.append(f"{name}/")
            elif entry.is_file(follow_symlinks=False) and not _CLUTTER.search(name):
                found.append((name, entry.stat().st_size, entry.stat().st_mtime_ns))
        limits.at_most(len(found), limits.HAND_IN_FILES, f"files in {folder}")
    return sorted(found)


def files_in(path: Path) -> Iterator[File]:
    """Yield the files of a zip or a folder, or else the one file."""
    if path.suffix.lower() == ".zip" and not path.is_dir():
        yield from _in_zip(path)
        return
    folder = path if path.is_dir() else path.parent
    paths = paths_in(path) if path.is_dir() else [(path.name, path.stat().st_size, 0)]
    _check_sizes(path, [size for _, size, _ in paths], limits.HAND_IN_BYTES)
    for name, size, _ in paths:
        data = (folder / name).read_bytes() if size <= limits.HAND_IN_BYTES else None
        yield File(os.fsencode(name).decode(errors="replace"), size, data)


def _is_uploaded_page(name: str) -> bool:
    """Tell whether a file is a web page that a student sent, and not text that they typed."""
    is_typed = name.endswith(("onlinetext.html", "_text.html", "_link.html"))
    return name.lower().endswith(_PAGES) and not is_typed


def _from_moodle(upload: Upload, found: re.Match[str], file: File) -> Upload:
    name, number, plugin = one_line(found[1]).strip(), found[2], found[3]
    return upload._replace(
        account=Account("Moodle", number, name),
        # Online text has the time of the download.
        order=file.uploaded if plugin == "file" else None,
    )


def _from_canvas(upload: Upload, found: re.Match[str], file: File) -> Upload:
    name, user, attachment = one_line(found["name"] or ""), found["user"], found["attachment"]
    number = user or found["anonymous"]
    letters = "".join(filter(str.isalpha, name))[:60] or "student"
    # Canvas shows a reply under the name of the student's own file, so that must be a web page.
    can_reply = attachment and file.name.lower().endswith(_PAGES)
    reply_name = f"{letters if user else 'anon'}_{number}_{attachment}_feedback.html"
    return upload._replace(
        account=Account("Canvas", number, name, possible_ids=(user,) if user else ()),
        order=int(attachment) if attachment else None,
        arrival=Arrival(late="late" if found["late"] or found["also_late"] else ""),
        reply_name=reply_name if can_reply else "",
    )


def upload_in(file: File) -> Upload:
    """Return a file with whoever its name says sent it."""
    # Only ASCII is looked for, and it is the same in every encoding once the zeros are dropped.
    # A file that was not opened is told from its replacement by its size.
    text = str(file.size) if file.data is None else file.data.decode(errors="ignore")
    upload = upload_of(Account(), one_line(file.name), text)
    *folders, name = file.name.split("/")
    # It may be meant to replace an earlier hand-in, as a PDF of working is not.
    if _is_uploaded_page(name) and not (upload.hand_in or upload.fault):
        upload = upload._replace(fault=NO_HAND_IN)
    # The outermost, since what lies inside is the student's to name.
    if found := next(filter(None, map(_MOODLE.fullmatch, (*folders, name))), None):
        return _from_moodle(upload, found, file)
    if found := _CANVAS.fullmatch(name):
        return _from_canvas(upload, found, file)
    return upload


def without_stand_in_names(uploads: list[Upload]) -> list[Upload]:
    """Take out the word that anonymous marking in Moodle puts for every name, in any language."""
    accounts = {x.account for x in uploads if x.account.system == "Moodle"}
    names = Counter(account.name for account in accounts)
    if len(names) != 1 or not ("Participant" in names or len(accounts) > 2):
        return uploads
    return [x._replace(account=x.account._replace(name="")) for x in uploads]
