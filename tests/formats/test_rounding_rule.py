"""A paper says once how to round. A question says so only if it differs or stands alone."""

import re
import zipfile

import pytest

from byhand import sheet

QUIZ = """
[[question]]
kind = "lloyd-round"
count = 2

[[question]]
kind = "kmeanspp-next"
ask = ["probability"]
"""


def written(tmp_path, text, format):
    (path := tmp_path / "quiz.toml").write_text(text)
    return sheet(quiz=path, formats=format, seed=1, out=tmp_path / "run").folder


def words_of(path):
    if path.suffix == ".docx":
        return zipfile.ZipFile(path).read("word/document.xml").decode()
    if path.suffix == ".pdf":
        import pypdfium2

        pages = pypdfium2.PdfDocument(path)
        return re.sub(r"\s+", " ", " ".join(p.get_textpage().get_text_range() for p in pages))
    return path.read_text("utf-8")


@pytest.mark.parametrize("format", ["md", "html", "tex", "docx", "pdf", "practice"])
def test_the_rule_stands_once_and_a_probability_says_its_own(tmp_path, format):
    folder = written(tmp_path, QUIZ, format)
    names = [f"questions.{format}", f"solutions.{format}"]
    for name in ["practice.html"] if format == "practice" else names:
        text = words_of(folder / name)
        assert text.count("round only") == text.count("final answers to 2 decimal places") == 1
        assert text.count("keep 3 decimal places") == 1


def test_a_tolerance_stands_once_only_if_every_number_has_one(tmp_path):
    text = words_of(
        written(tmp_path, f"tolerance = 0.05\n{QUIZ}tolerance = 0.01", "md") / "questions.md"
    )
    head, _, questions = text.partition("## ")
    assert "within 0.05" in head
    assert re.findall(r"within ([\d.]+)", questions) == ["0.01"]
    (tmp_path := tmp_path / "some").mkdir()
    text = words_of(written(tmp_path, f"{QUIZ}tolerance = 0.01", "md") / "questions.md")
    assert "within" not in text.partition("## ")[0]
    assert text.count("within 0.01") == 1


def test_an_exported_question_stands_alone_and_so_says_how_to_round(tmp_path):
    (export,) = written(tmp_path, QUIZ, "moodle").glob("*.xml")
    assert words_of(export).count("decimal places") >= 3
