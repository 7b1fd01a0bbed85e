"""The bank of statements, stems and prompts, and the formula sheet."""

import re
import tomllib
from collections import Counter
from statistics import mean

import pytest
from byhand.question_bank.concepts.items import COURSES, TOPICS, prompts, statements, stems

from byhand.authoring.bank import BUILT_IN, Bank

STATEMENTS = list(statements().values())
ITEMS = [*STATEMENTS, *stems().values(), *prompts().values()]
FAMILIES = {family for item in ITEMS for family in item.families}
SECTIONS = tomllib.loads((BUILT_IN / "clustering/formulas.toml").read_text(encoding="utf-8"))[
    "section"
]


def share_true(found):
    return mean(statement.true for statement in found)


def test_the_bank_is_large_and_its_ids_and_texts_differ():
    assert len(STATEMENTS) >= 130
    assert len(prompts()) >= 24
    assert len({item.id for item in ITEMS}) == len({item.text for item in ITEMS}) == len(ITEMS)
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+)*", item.id) for item in ITEMS)
    assert all(item.families and set(item.courses) <= set(COURSES) for item in ITEMS)


@pytest.mark.parametrize("group", [*TOPICS, *COURSES, "easy", "medium", "hard"])
def test_true_and_false_are_balanced(group):
    found = [s for s in STATEMENTS if group in (s.topic, s.difficulty, *s.courses)]
    assert len(found) >= 16
    assert 0.4 <= share_true(found) <= 0.6


@pytest.mark.parametrize("words", ["always", "never", "can", "every", "only", "must|any", "if"])
def test_no_word_predicts_the_truth(words):
    found = [s for s in STATEMENTS if re.search(rf"\b({words})\b", s.text, re.IGNORECASE)]
    assert 0.38 <= share_true(found) <= 0.62


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_test_wise_rule_does_no_better_than_a_coin(difficulty):
    """The rule: a sweeping statement is false, and any other is true."""
    sweeping = re.compile(r"\b(always|never|must|every|only)\b", re.IGNORECASE)
    found = [s for s in STATEMENTS if s.difficulty == difficulty]
    assert 0.4 <= mean(s.true != bool(sweeping.search(s.text)) for s in found) <= 0.6


def test_length_does_not_predict_the_truth():
    ordered = sorted(STATEMENTS, key=lambda statement: len(statement.text))
    third = len(ordered) // 3
    for found in (ordered[:third], ordered[third:-third], ordered[-third:]):
        assert 0.4 <= share_true(found) <= 0.6


@pytest.mark.parametrize("extreme", [min, max])
def test_the_right_completion_is_not_spotted_by_its_length(extreme):
    def chance(stem):
        lengths = [len(option) for option in (stem.right, *stem.wrong)]
        return (lengths[0] == extreme(lengths)) / lengths.count(extreme(lengths))

    assert all(len({stem.right, *stem.wrong}) == 4 for stem in stems().values())
    assert 0.15 <= mean(map(chance, stems().values())) <= 0.35


@pytest.mark.parametrize("bank", [stems, prompts])
def test_every_topic_has_stems_and_prompts(bank):
    counts = Counter(item.topic for item in bank().values())
    assert all(counts[topic] >= 3 for topic in TOPICS)


def test_the_formula_sheet_and_the_proof_name_real_kinds_and_families():
    assert {kind for section in SECTIONS for kind in section["kinds"]} <= set(Bank().entries)
    assert {family for section in SECTIONS for family in section["reveals"]} <= FAMILIES
    assert Bank().entry("why-it-stops").load().reserves <= FAMILIES
