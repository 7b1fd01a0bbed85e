"""`byhand check` over every kind, so that a new kind is tested by existing."""

import pytest

from byhand.authoring.bank import Bank
from byhand.checks.survey import survey
from byhand.record.problem import LEVELS
from helpers import KINDS


@pytest.mark.parametrize(
    ("level", "draws"),
    [("medium", 4), *(pytest.param(level, 20, marks=pytest.mark.sweep) for level in LEVELS)],
)
@pytest.mark.parametrize("name", KINDS)
def test_check_finds_no_fault(name, level, draws):
    bank = Bank()
    found = survey(bank, draws, (bank.entry(name), level))
    assert list(found.fault_lines()) == []
    assert found.fingerprints.total() == draws
