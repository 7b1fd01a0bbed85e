import zipfile
from xml.etree import ElementTree

import pytest

from byhand.formats.docx import writer as docx
from helpers import record_of
from printed import MARKUP, NAMES, large, roster, with_settings, worded, written


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        return {name: ElementTree.fromstring(archive.read(name)) for name in names}


def text_of(part):
    return "".join(element.text or "" for element in part.iterfind(".//{*}t"))


@pytest.mark.parametrize("record", [record_of, large])
def test_every_formula_is_a_native_equation(tmp_path, record):
    for path in written(docx, record(), tmp_path).iterdir():
        body = parts_of(path)["word/document.xml"]
        assert body.findall(".//{*}oMath")
        assert not any(markup in text_of(body) for markup in ("$", "\\", ":::", "**"))


def test_each_paper_is_a_section_with_its_own_footer(tmp_path):
    written(docx, with_settings(roster(), title=MARKUP), tmp_path)
    parts = parts_of(tmp_path / "questions.docx")
    body = parts["word/document.xml"]
    assert len(body.findall(".//{*}sectPr")) == len(NAMES)
    assert body.findall(".//{*}drawing")
    assert MARKUP in text_of(body)
    for number, name in enumerate(NAMES, 1):
        assert name in text_of(body)
        assert name in text_of(parts[f"word/footer-{number}.xml"])


def test_wording_links_no_file(tmp_path):
    question = "![alt](secret.png)\n\n```{=openxml}\n<w:oops/>\n```"
    body = parts_of(written(docx, worded(question=question), tmp_path) / "questions.docx")
    assert not body["word/document.xml"].findall(".//{*}drawing")
    assert "<w:oops/>" in text_of(body["word/document.xml"])
