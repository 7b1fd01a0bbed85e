"""The output formats. Each is a module with `write(record, folder, layout)`."""

from collections.abc import Iterable

from byhand.errors import InputError, unknown

WRITERS = {
    "md": "byhand.render.markdown",
    "tex": "byhand.render.latex",
    "pdf": "byhand.render.pdf",
    "html": "byhand.render.html",
    "docx": "byhand.render.docx",
    "practice": "byhand.export.practice",
    "moodle": "byhand.export.moodle",
    "canvas": "byhand.export.canvas",
    "anki": "byhand.export.anki",
    "responses": "byhand.grading.blank",
}
DEFAULT = ("md", "tex", "pdf")
_SPELLINGS = {"markdown": "md", "latex": "tex", "word": "docx", "qti": "canvas"}


def named_formats(texts: Iterable[str], more: Iterable[str] = ()) -> list[str]:
    """The formats in texts such as "md,pdf". `more` are allowed too."""
    known = [*WRITERS, *more]
    words = [word for text in texts for word in text.lower().replace(",", " ").split()]
    names = [_SPELLINGS.get(word, word) for word in words]
    for name in names:
        if name not in known:
            raise unknown("format", name, known)
    if not names:
        raise InputError(f"No format is named. Use {', '.join(known)}.")
    return list(dict.fromkeys(names))
