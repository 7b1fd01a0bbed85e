"""What pandoc cannot say in a Word file: page sizes, a section for each paper, and footers."""

import re
import zipfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from byhand.formats.pages.documents import Pages
from byhand.record.run import Settings

_SHEET_END = re.compile(r"<!--sheet-end-->")
_LAST_SECTION = re.compile(
    r"(<w:sectPr\s*/>|<w:sectPr\b(?:(?!<w:sectPr).)*</w:sectPr>)?\s*</w:body>", re.DOTALL
)
_STYLE = re.compile(r'<w:style [^>]*w:styleId="(\w+)".*?</w:style>', re.DOTALL)


def _restyled(styles: str, ours: str) -> str:
    names = {found[1] for found in _STYLE.finditer(ours)}
    kept = _STYLE.sub(lambda found: "" if found[1] in names else found[0], styles)
    return kept.replace("</w:styles>", f"{ours}</w:styles>")


def paginate(path: Path, labels: Sequence[str], settings: Settings, pages: Pages) -> None:
    """Rewrites the file with a section for each label, up to the next mark of a sheet's end."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}

    def xml(template: str, **names: Any) -> str:
        return pages.render(template, settings=settings, **names)

    def append(name: str, closing: str, template: str) -> None:
        more = xml(template, count=len(labels))
        files[name] = files[name].replace(closing.encode(), (more + closing).encode())

    numbers = count(1)
    body = _LAST_SECTION.sub("</w:body>", files["word/document.xml"].decode())
    body = _SHEET_END.sub(lambda _: xml("section", number=next(numbers), count=len(labels)), body)
    files["word/document.xml"] = body.encode()
    files["word/styles.xml"] = _restyled(files["word/styles.xml"].decode(), xml("styles")).encode()
    append("[Content_Types].xml", "</Types>", "types")
    append("word/_rels/document.xml.rels", "</Relationships>", "relationships")
    for number, label in enumerate(labels, 1):
        files[f"word/footer-{number}.xml"] = xml("footer", label=label, number=number).encode()
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
