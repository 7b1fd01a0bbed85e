"""For a kind that draws on files of wording: the subjects' folders, and users' text."""

import re

from byhand.authoring.conventions import notation
from byhand.authoring.subjects import BUILT_IN, subjects
from byhand.escaping import markdown_text, one_line

__all__ = ["BUILT_IN", "as_typed", "notation", "subjects"]

# As in Pandoc, a formula has no space inside either dollar and no digit after, so prices are text.
_KEPT = re.compile(r"(?<![\\$])\$(?![\s$])[^$]*[^\s$\\]\$(?![\d$])|<< ?our\.\w+ ?>>")
# Stands for what is kept while the rest is escaped. It is for private use, so no text needs it.
_HOLE = "\ue000"


def as_typed(text: str) -> str:
    """Markdown that prints `text` as it stands, but for its formulas and its calls for notation."""
    text = one_line(text.replace(_HOLE, ""))
    notation().filled(text)  # Refuses a name that no subject declares.
    kept = iter(_KEPT.findall(text))
    plain = markdown_text(_KEPT.sub(_HOLE, text).replace(r"\$", "$"))
    return re.sub(_HOLE, lambda _: next(kept), plain)
