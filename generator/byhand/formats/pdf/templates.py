"""The Typst page templates, ready to write a document's source."""

from pathlib import Path
from typing import Any

from byhand.escaping import one_line, typst_string
from byhand.formats.pages.arranging import HELPERS
from byhand.formats.pages.documents import Pages
from byhand.formats.pages.layout import Layout
from byhand.formats.pdf.fonts import TEXT_FONTS, with_fewest_fonts
from byhand.formats.pdf.markup import TypstMarkup


def typst_templates(paper: str, folder: Path | None, **names: Any) -> Pages:
    """The built-in templates, with any in the user's `folder` in their place."""
    filters = TypstMarkup(paper).filters() | {"string": lambda text: typst_string(one_line(text))}
    layout = Layout(templates=folder)
    return Pages("typst/{}.typ.j2", layout, filters, fonts=TEXT_FONTS, **HELPERS, **names)


def whole_source(templates: Pages, body: str) -> str:
    """A document's source, after the functions that every document uses."""
    return templates.render("pieces") + with_fewest_fonts(body)
