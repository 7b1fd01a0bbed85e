"""For a kind that draws on files of wording: the subjects' folders, and users' text."""

import re

from byhand.authoring.bank_folders import BUILT_IN
from byhand.authoring.conventions import PLACEHOLDER, in_own_terms, notation
from byhand.authoring.subjects import WHOLE, Subjects, read_toml, subjects
from byhand.escaping import markdown_text, one_line
from byhand.reading.files import file_text

__all__ = [
    "BUILT_IN",
    "WHOLE",
    "Subjects",
    "as_typed",
    "file_text",
    "in_own_terms",
    "markdown_text",
    "notation",
    "read_toml",
    "subjects",
]

# As in Pandoc, a formula has no space inside either dollar and no digit after, so prices are text.
_KEPT = re.compile(rf"(?<![\\$])\$(?![\s$])[^$]*[^\s$\\]\$(?![\d$])|{PLACEHOLDER.pattern}")
# Stands for what is kept while the rest is escaped. It is for private use, so no text needs it.
_HOLE = "\ue000"


def as_typed(text: str, known: Subjects) -> str:
    """Markdown that prints `text` as it stands, but for its formulas and its calls for notation."""
    text = one_line(text.replace(_HOLE, ""))
    notation({}, known).filled(text)  # Refuses a name that no subject declares.
    kept = (found[0] for found in _KEPT.finditer(text))
    plain = markdown_text(_KEPT.sub(_HOLE, text).replace(r"\$", "$"))
    return re.sub(_HOLE, lambda _: next(kept), plain)
