"""For MkDocs: the README and the changelog become pages, and math becomes MathML."""

import re
from html import unescape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from byhand.formats.tex.mathml import mathml

ROOT = Path(__file__).parents[1]
_PAGES = {"index.md": "README.md", "changelog.md": "CHANGELOG.md"}
# A link to a file of the repository that is not on the site.
_OUTSIDE_LINK = re.compile(r"\[([^]]+)\]\((?!docs/|CHANGELOG|http)[^)]+\)")
_MATH = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def _as_a_page(text: str) -> str:
    text = _OUTSIDE_LINK.sub(r"\1", text).replace("(CHANGELOG.md)", "(changelog.md)")
    return re.sub(r'(?<=[("])docs/', "", text)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for page, source in _PAGES.items():
        text = _as_a_page((ROOT / source).read_text("utf-8"))
        files.append(File.generated(config, page, content=text))
    return files


def on_page_content(html: str, **_: object) -> str:
    return _MATH.sub(lambda found: mathml(unescape(found[2]), found[1] == "div"), html)
