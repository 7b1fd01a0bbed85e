"""`byhand check` over every kind, so that a new kind is tested by existing."""

import pytest

from byhand.authoring.bank import Bank
from byhand.checks.survey import survey
from byhand.record.problem import LEVELS
from helpers import KINDS


@pytest.mark.parametrize(
    "level", [x if x == "medium" else pytest.param(x, marks=pytest.mark.sweep) for x in LEVELS]
)
@pytest.mark.parametrize("name", KINDS)
def test_check_finds_no_fault(name, level):
    bank = Bank()
    found = survey(bank, 20, (bank.entry(name), level))
    assert list(found.fault_lines()) == []
    assert found.fingerprints.total() == 20
