import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from byhand import parallel
from byhand.formats.docx import writer as docx
from byhand.formats.pages import documents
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


def test_pandoc_reads_the_equations_back(pandoc, tmp_path):
    tex = r"\frac{1}{2}\begin{pmatrix}a&b\cr c&d\end{pmatrix}\sqrt[3]{\hat{x}_1^2}\mathbf{w}"
    path = (
        written(docx, worded(question=f"1. **a** $${tex}$$\n2. *b*"), tmp_path) / "questions.docx"
    )
    back = subprocess.run([pandoc, path, "--to=markdown"], capture_output=True, text=True).stdout
    for piece in (r"\frac{1}{2}", r"a & b \\", r"\sqrt[3]{{\widehat{x}}_{1}^{2}}", r"\mathbf{w}"):
        assert piece in back


@pytest.mark.parametrize(
    ("tex", "sums"),
    [
        (r"\sum_{i=1}^n(x_i-m)^2+1", [("∑", "i=1", "n", "(xi−m)2")]),
        (r"(\prod_i-p_i)=\int f", [("∏", "i", "", "−pi"), ("∫", "", "", "f")]),
        (r"\sum_k\sum_jd", [("∑", "k", "", "jd"), ("∑", "j", "", "d")]),
        (r"\sum_i\|a-b\|^2-c", [("∑", "i", "", "‖a−b‖2")]),
        (r"\sum^n", [("∑", "", "n", "\u200b")]),
    ],
)
def test_a_sum_is_words_own_operator_and_holds_its_term(tmp_path, tex, sums):
    written(docx, worded(question=f"${tex}$"), tmp_path)
    body = parts_of(tmp_path / "questions.docx")["word/document.xml"]
    found = [
        (*own.find("{*}naryPr/{*}chr").attrib.values(), *map(text_of, own[1:]))
        for own in body.iterfind(".//{*}nary")
    ]
    assert found == sums


def test_the_file_has_settings_that_keep_word_out_of_compatibility_mode(tmp_path):
    parts = parts_of(written(docx, worded(), tmp_path) / "key.docx")
    assert "15" in parts["word/settings.xml"].find(".//{*}compatSetting").attrib.values()
    assert "/word/settings.xml" in [kind.get("PartName") for kind in parts["[Content_Types].xml"]]
    assert "settings.xml" in [link.get("Target") for link in parts["word/_rels/document.xml.rels"]]


def test_pieces_make_one_file_that_is_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "_PROBLEMS", dict.fromkeys(documents._PROBLEMS, 4))
    monkeypatch.setattr(documents, "_JOBS_A_CORE", 1)
    one = (written(docx, roster(), tmp_path) / "solutions.docx").read_bytes()
    with parallel.using(parallel.Settings(2)):
        path = written(docx, roster(), tmp_path) / "solutions.docx"
    assert path.read_bytes() == one
    parts = parts_of(path)
    body, links = parts["word/document.xml"], parts["word/_rels/document.xml.rels"]
    assert len(body.findall(".//{*}sectPr")) == len(NAMES)
    ids = [picture.get("id") for picture in body.iterfind(".//{*}docPr")]
    assert len(set(ids)) == len(ids) > 0
    used = {value for e in body.iter() for name, value in e.items() if "relationships}" in name}
    assert used <= {link.get("Id") for link in links}
    with zipfile.ZipFile(path) as archive:
        assert {f"word/{link.get('Target')}" for link in links} <= set(archive.namelist())


def test_wording_links_no_file(tmp_path):
    question = "![alt](secret.png)\n\n```{=openxml}\n<w:oops/>\n```"
    body = parts_of(written(docx, worded(question=question), tmp_path) / "questions.docx")
    assert not body["word/document.xml"].findall(".//{*}drawing")
    assert "<w:oops/>" in text_of(body["word/document.xml"])
