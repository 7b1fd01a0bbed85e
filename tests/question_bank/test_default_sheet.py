"""The sheet for which nothing is named is on k-means, and fits half an hour."""

import pytest

from byhand.authoring.bank import Bank
from byhand.papers.dealing import set_papers
from byhand.papers.notices import minutes
from byhand.papers.quiz import quiz_of


@pytest.mark.parametrize("seeds", [30, pytest.param(1000, marks=pytest.mark.sweep)])
def test_it_fits_half_an_hour_on_every_seed(seeds):
    bank = Bank()
    for seed in range(seeds):
        record = set_papers(quiz_of(), bank, seed)
        assert record.settings.title == "k-means quiz"
        assert 20 < sum(minutes(record).values()) <= 30, seed


def test_a_named_level_is_the_level_of_every_question():
    assert {(q.level, bool(q.shape)) for q in quiz_of(level="hard").questions} == {("hard", False)}
