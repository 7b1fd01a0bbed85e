import re
import subprocess
from pathlib import Path

import pytest

from byhand.errors import InputError
from byhand.formats.latex import markup as latex_markup
from byhand.formats.latex import writer as latex
from helpers import KINDS, drawn, missing, record_of
from printed import (
    MARKUP,
    NAMES,
    assert_pages_are_counted,
    assert_within_margins,
    compiled,
    large,
    page_texts,
    roster,
    small,
    with_settings,
    worded,
    written,
)

DOCUMENTS = ("questions", "solutions", "key")
# All are in Debian's texlive-latex-base or lmodern.
BASIC = {
    "amsmath",
    "amssymb",
    "fancyhdr",
    "fontenc",
    "geometry",
    "graphicx",
    "lmodern",
    "longtable",
}


def test_pages_are_counted_within_each_paper(pdflatex, tmp_path):
    path = written(latex, with_settings(small(3), duplex=True), tmp_path) / "solutions.tex"
    totals = assert_pages_are_counted(compiled(pdflatex, path, runs=2), papers=3)
    assert all(total % 2 == 0 for total in totals)
    packages = re.findall(r"\\usepackage.*?\{(.*?)\}", path.read_text(encoding="utf-8"))
    assert set(",".join(packages).split(",")) <= BASIC


@pytest.mark.parametrize("choices", [False, True])
def test_every_kind_compiles(pdflatex, tmp_path, choices):
    kinds = ["lloyd-round", "kmeanspp-next", "kernel-distance"] if choices else KINDS
    written(latex, record_of(kinds, "hard", choices=choices), tmp_path)
    for name in DOCUMENTS:
        assert_within_margins(compiled(pdflatex, tmp_path / f"{name}.tex"))


def test_nothing_runs_off_the_page(pdflatex, tmp_path):
    written(latex, large(), tmp_path)
    for name in DOCUMENTS:
        assert_within_margins(compiled(pdflatex, tmp_path / f"{name}.tex"))


def test_names_and_settings_come_out_as_typed(pdflatex, tmp_path):
    notes = []
    record = with_settings(roster(), title=MARKUP)
    written(latex, record, tmp_path, split=True, notify=notes.append)
    if notes:
        missing("the Noto fonts package")
    text = " ".join(page_texts(compiled(pdflatex, tmp_path / "key.tex")))
    assert all(typed in text for typed in (*NAMES[:3], MARKUP))
    last = max((tmp_path / "papers").iterdir())
    assert NAMES[-1] in last.read_text(encoding="utf-8")
    assert set(NAMES[-1]) <= set(page_texts(compiled(pdflatex, last))[0])


def test_pdflatex_has_every_letter_that_is_left_to_it(pdflatex, tmp_path):
    letters = [c for c in map(chr, range(0xA1, 0x2100)) if not latex_markup._FOREIGN_RUN.match(c)]
    written(latex, with_settings(small(1), instructions=" ".join(letters)), tmp_path)
    assert "ß" in page_texts(compiled(pdflatex, tmp_path / "questions.tex"))[0]


@pytest.mark.parametrize("document_class", ["article", "exam"])
def test_a_fragment_fits_the_users_own_document(pdflatex, tmp_path, document_class):
    finder = [Path(pdflatex).with_name("kpsewhich"), f"{document_class}.cls"]
    if subprocess.run(finder, capture_output=True).returncode:
        missing(f"the {document_class} class")
    written(latex, small(), tmp_path, fragment=True)
    for name in DOCUMENTS:
        source = (tmp_path / f"{name}.tex").read_text(encoding="utf-8")
        assert not re.search(r"\\(def|(re)?new(command|env)|usepackage|documentclass)", source)
    path = tmp_path / "own.tex"
    path.write_text(
        rf"\documentclass{{{document_class}}}\usepackage{{amsmath,amssymb,graphicx,longtable}}"
        r"\begin{document}\input{questions}\input{solutions}\input{key}\end{document}",
        encoding="utf-8",
    )
    assert "Watch out" in " ".join(page_texts(compiled(pdflatex, path)))


def test_one_problem_needs_no_files(pdflatex, tmp_path):
    path = tmp_path / "one.tex"
    path.write_text(latex.problem_text(drawn("lloyd-run")), encoding="utf-8")
    assert "Answer" in " ".join(page_texts(compiled(pdflatex, path)))
    assert not any("includegraphics" in latex.problem_text(drawn(kind)) for kind in KINDS)


def test_wording_is_never_code(tmp_path):
    written(latex, worded(question=r"\input{secret} ![alt](secret.png) `\input`"), tmp_path)
    source = (tmp_path / "questions.tex").read_text(encoding="utf-8")
    assert r"\input" not in source
    assert "secret.png" not in source
    with pytest.raises(InputError, match="input"):
        written(latex, worded(hint=r"$\input{a}$"), tmp_path)
