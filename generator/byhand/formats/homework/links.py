"""The names of papers and their links. They come from the run's secret, and never from its seed."""

import hmac
import unicodedata
from hashlib import pbkdf2_hmac
from urllib.parse import urlencode

from byhand.record.run import Homework, Paper, Record

FOLDER = "homework"
LINKS = "homework-links.csv"
# The self-contained papers, which name their students and so stay out of FOLDER.
OWN_FILES = "homework-papers"
# It slows down whoever tries one id after another.
ROUNDS = 10_000
_NAME_BYTES = 12


def _derived(homework: Homework, purpose: str) -> str:
    return hmac.digest(homework.secret.encode(), purpose.encode(), "sha256")[:_NAME_BYTES].hex()


def paper_tag(homework: Homework, id: str) -> str:
    """Return what a paper and its hand-ins call it. Nobody can work it out from the id."""
    return _derived(homework, f"paper {id}")


def salt(homework: Homework) -> str:
    return _derived(homework, "salt")


def typed_id(id: str) -> str:
    """Return an id without what may vary when it is typed. enter.js does the same."""
    return "".join(unicodedata.normalize("NFKC", id).lower().split())


def page_name(homework: Homework, id: str) -> str:
    """Return the file name of a paper. With one link for all, a browser gets it from the id."""
    if not homework.one_link:
        return f"{paper_tag(homework, id)}.html"
    key = pbkdf2_hmac("sha256", typed_id(id).encode(), salt(homework).encode(), ROUNDS, _NAME_BYTES)
    return f"{key.hex()}.html"


def whose(record: Record, paper: Paper) -> str:
    """Return the part of a link after the #, which tells the page its student but not the host."""
    return urlencode({"id": paper.id, "name": paper.name}) if record.roster else ""


def link(record: Record, homework: Homework, paper: Paper) -> str:
    if homework.one_link:
        return f"{homework.base_url}index.html"
    return f"{homework.base_url}{page_name(homework, paper.id)}#{whose(record, paper)}".rstrip("#")
