"""A statement's text is in its label, so every format must show it, and just once."""

import zipfile

import pytest

import byhand

QUIZ = """
[[question]]
kind = "true-false"
given = { statements = "needs-labels, rbf-self-zero" }
[[question]]
kind = "select-all"
given = { statements = "covariance-symmetric, weights-add-up" }
[[question]]
kind = "pick-one"
given = { statements = "hidden-variable" }
"""
# From a statement of each of the first two, and from a wrong ending of the third.
PHRASES = ("with itself is zero", "matrix must be symmetric", "its place in the sample")


def text_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_text("utf-8")
    with zipfile.ZipFile(path) as package:
        return "".join(package.read(name).decode(errors="ignore") for name in package.namelist())


@pytest.mark.parametrize("format", ["md", "html", "tex", "moodle", "canvas", "practice"])
def test_each_statement_is_shown_once(format, tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ, "utf-8")
    byhand.sheet(tmp_path / "quiz.toml", formats=[format], out=tmp_path / "out", seed=1)
    paths = [p for p in (tmp_path / "out").iterdir() if p.is_file() and p.stem != "record"]
    assert any(path.stem != "key" for path in paths)
    for path in paths:
        text = " ".join(text_of(path).split())
        assert [text.count(phrase) for phrase in PHRASES] == [path.stem != "key"] * 3, path.name
