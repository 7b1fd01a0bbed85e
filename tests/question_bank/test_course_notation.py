"""A quiz that asks for the transpose and for lambda gets them everywhere, and no other does."""

import re

import msgspec
import pytest
from msgspec import structs

from byhand.authoring.bank import Bank
from byhand.papers.dealing import set_papers
from byhand.papers.quiz import quiz_of
from byhand.record.problem import LEVELS
from byhand.record.run import Settings

COURSE = {"dot_product": "transpose", "responsibility": "lambda"}
DOT = re.compile(r"\\cdot ?\\+(mathbf|boldsymbol|phi|psi)")
OWN_R = re.compile(r"(?<![a-z\\])r_\\?[{i]")


def wording(names, conventions):
    texts = []
    for level in LEVELS:
        settings = Settings(conventions=conventions)
        quiz = structs.replace(quiz_of(names, level=level), settings=settings, formula_sheet=True)
        record = set_papers(quiz, Bank(), 1, 2)
        texts += [msgspec.json.encode(list(p.questions)).decode() for p in record.papers]
        texts.append(record.formula_sheet)
    return " ".join(texts)


@pytest.mark.parametrize(
    ("topic", "usual"), [("pca", DOT), ("kernel-pca", DOT), ("kernel", DOT), ("mixtures", OWN_R)]
)
def test_kinds_and_formulas_follow_the_quiz(topic, usual):
    kinds = [entry.name for entry in Bank().topics()[topic]]
    assert usual.search(wording(kinds, {}))
    assert not usual.search(own := wording(kinds, COURSE))
    assert "<<" not in own


def test_no_item_writes_a_dot_product_or_a_responsibility_for_itself():
    for folder in ("statements", "stems", "prompts"):
        for path in Bank().subjects.files(f"{folder}/*.toml"):
            text = path.read_text("utf-8")
            assert not DOT.search(text), path
            assert path.stem != "mixtures" or not OWN_R.search(text)
