import json
from pathlib import Path

import pytest

from byhand.authoring import drawing
from byhand.authoring.bank import Bank
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape
from byhand.errors import DrawError
from byhand.record.problem import LEVELS
from helpers import KINDS, assert_current, drawn, record_of, solve

PINS = Path(__file__).parents[1] / "data" / "draws"


@pytest.mark.parametrize("subject", [*Bank().subjects, "concepts"])
def test_a_seed_gives_the_same_numbers_everywhere(subject):
    kinds = [kind for kind in KINDS if (Bank().entry(kind).subject or "concepts") == subject]
    found = {kind: [drawn(kind, level).fingerprint for level in LEVELS] for kind in kinds}
    lines = ",\n".join(f"{json.dumps(kind)}: {json.dumps(each)}" for kind, each in found.items())
    assert_current(PINS / f"{subject}.json", f"{{\n{lines}\n}}\n")


def test_streams_are_told_apart_by_their_whole_key():
    keys = [(1, 23), (12, 3), ("1,23",), (2, 22)]
    assert len({Rng(*key).integer(0, 10**12) for key in keys}) == len(keys)


def test_a_draw_that_cannot_succeed_fails_loudly(monkeypatch):
    entry = Bank().entry("lloyd-run")
    monkeypatch.setattr(entry.load(), "most_proposals", 20)
    with pytest.raises(DrawError, match="rounds 9"):
        drawing.draw(entry, Rng(1), choose_shape(entry, "easy", Rng(1), {"points": 4, "rounds": 9}))


def test_reordered_data_have_one_fingerprint():
    first = solve("lloyd-round", points="1, 2, 9", centres="0, 8")
    assert first.fingerprint == solve("lloyd-round", points="9, 1, 2", centres="8, 0").fingerprint
    assert first.fingerprint != solve("lloyd-round", points="1, 2, 9", centres="0, 7").fingerprint


@pytest.mark.parametrize("kind", ["lloyd-round", "kmeanspp-next", "kernel-distance"])
def test_mistakes_give_answers_that_differ_from_the_key(kind):
    problems = [paper.questions[0] for paper in record_of([kind], versions=40).papers]
    values = [[m.values.get(p.headline) for m in p.mistakes] for p in problems]
    shown = [[value for value in each if value] for each in values]
    assert all(len(set(each)) >= 3 for each in shown)
    assert all(problem.watch_out.startswith("If you got") for problem in problems)
