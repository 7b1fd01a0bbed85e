"""The bank of statements, stems and prompts, and the formula sheet."""

import re
import tomllib
from collections import Counter
from statistics import mean

import pytest
from byhand.question_bank.concepts.library import Library

from byhand.authoring.bank import Bank
from byhand.authoring.conventions import notation
from byhand.authoring.subjects import subjects
from byhand.formats.tex.parser import parse

LIBRARY = Library()
COURSES = LIBRARY.courses
STATEMENTS, STEMS, PROMPTS = (
    list(LIBRARY.every(folder).values()) for folder in ("statements", "stems", "prompts")
)
ITEMS = [*STATEMENTS, *STEMS, *PROMPTS]
TOPICS = list(LIBRARY.topics)
FAMILIES = {family for item in ITEMS for family in item.families}
SECTIONS = [
    section
    for path in subjects().files("formulas.toml")
    for section in tomllib.loads(path.read_text(encoding="utf-8"))["section"]
]
# A student who drills one subject must learn no trick from it.
each_subject = pytest.mark.parametrize("subject", subjects())


def of(subject, items=STATEMENTS):
    return [item for item in items if item.subject == subject]


def read(text):
    return notation().filled(text)


def share_true(found):
    return mean(statement.true for statement in found)


def test_the_bank_is_large_and_its_ids_and_texts_differ():
    assert len(of("clustering")) >= 130
    assert len(of("pca") + of("estimation")) >= 120
    files = [
        path
        for name in ("statements", "stems", "prompts")
        for path in subjects().files(f"{name}/*")
    ]
    assert sum(len(tomllib.loads(path.read_text("utf-8"))) for path in files) == len(ITEMS)
    assert len({item.id for item in ITEMS}) == len({item.text for item in ITEMS}) == len(ITEMS)
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+)*", item.id) for item in ITEMS)
    assert all(item.families and set(item.courses) <= set(COURSES) for item in ITEMS)


@pytest.mark.parametrize("group", [*TOPICS, *COURSES, "easy", "medium", "hard"])
def test_true_and_false_are_balanced(group):
    found = [s for s in STATEMENTS if group in (s.topic, s.difficulty)]
    found = found or LIBRARY.scope("statements", group)
    assert len(found) >= 16
    assert 0.4 <= share_true(found) <= 0.6


@each_subject
@pytest.mark.parametrize(
    "words",
    ["always", "never", "can", "every", "only", "must|any", "if", "whatever", "independent"],
)
def test_no_word_predicts_the_truth(words, subject):
    found = [s for s in of(subject) if re.search(rf"\b({words})\b", s.text, re.IGNORECASE)]
    true = sum(s.true for s in found)
    assert abs(true - len(found) / 2) <= max(1, 0.12 * len(found))


@each_subject
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_test_wise_rule_does_no_better_than_a_coin(difficulty, subject):
    """The rule: a sweeping statement is false, and any other is true."""
    sweeping = re.compile(r"\b(always|never|must|every|only)\b", re.IGNORECASE)
    found = [s for s in of(subject) if s.difficulty == difficulty]
    assert 0.4 <= mean(s.true != bool(sweeping.search(s.text)) for s in found) <= 0.6


@each_subject
def test_length_does_not_predict_the_truth(subject):
    ordered = sorted(of(subject), key=lambda statement: len(read(statement.text)))
    third = len(ordered) // 3
    for found in (ordered[:third], ordered[third:-third], ordered[-third:]):
        assert 0.4 <= share_true(found) <= 0.6


@each_subject
@pytest.mark.parametrize("extreme", [min, max])
def test_the_right_completion_is_not_spotted_by_its_length(extreme, subject):
    def chance(stem):
        lengths = [len(read(option)) for option in (stem.right, *stem.wrong)]
        return (lengths[0] == extreme(lengths)) / lengths.count(extreme(lengths))

    assert 0.15 <= mean(map(chance, of(subject, STEMS))) <= 0.35


@pytest.mark.parametrize("bank", [STEMS, PROMPTS])
def test_every_topic_has_stems_and_prompts(bank):
    counts = Counter(item.topic for item in bank)
    assert all(counts[topic] >= 3 for topic in TOPICS)


def test_notation_is_asked_for_and_every_formula_is_typeset():
    for item in ITEMS:
        text = f"{item.wording} {item.explanation}"
        bare = re.sub("<<.*?>>", "", text)
        assert not re.search(r"\b[Cc]entres?\b|\bF\b", bare), item.id
        for formula in re.findall(r"\$([^$]+)\$", read(text)):
            parse(formula)


def test_the_formula_sheet_and_the_proof_name_real_kinds_and_families():
    assert {kind for section in SECTIONS for kind in section["kinds"]} <= set(Bank().entries)
    assert {family for section in SECTIONS for family in section.get("reveals", ())} <= FAMILIES
    assert Bank().entry("why-it-stops").load().reserves <= FAMILIES
