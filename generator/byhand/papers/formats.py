"""The output formats. Each is a module with `write(record, folder, layout)`."""

from collections.abc import Iterable

from byhand.errors import InputError, unknown

WRITERS = {
    "md": "byhand.formats.markdown.writer",
    "tex": "byhand.formats.latex.writer",
    "pdf": "byhand.formats.pdf.writer",
    "html": "byhand.formats.html.writer",
    "docx": "byhand.formats.docx.writer",
    "scheme": "byhand.formats.scheme.writer",
    "answer-sheets": "byhand.formats.answer_sheets.writer",
    "practice": "byhand.formats.practice.writer",
    "moodle": "byhand.formats.moodle.writer",
    "canvas": "byhand.formats.canvas.writer",
    "anki": "byhand.formats.anki.writer",
    "responses": "byhand.formats.responses.writer",
    "homework": "byhand.formats.homework.writer",
}
DEFAULT = ("md", "tex", "pdf")
# Written last: once Typst has threads, workers cannot fork and must be sent all their data.
TYPESET = ("pdf", "scheme", "answer-sheets")
_SPELLINGS = {
    "markdown": "md",
    "latex": "tex",
    "word": "docx",
    "qti": "canvas",
    "answer-sheet": "answer-sheets",
}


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
