"""Short ways for tests to get problems and records."""

import os

import pytest

from byhand.authoring.bank import Bank
from byhand.authoring.finishing import finish, solved
from byhand.papers.dealing import set_papers
from byhand.papers.quiz import quiz_of

KINDS = sorted(Bank().entries)


def solve(kind, **given):
    entry = Bank().entry(kind)
    return finish(entry, solved(entry, given))


def record_of(kinds=KINDS, level="medium", versions=1, seed=1, choices=False):
    return set_papers(quiz_of(kinds, 1, level, choices), Bank(), seed, versions)


def drawn(kind, level="medium", seed=1, choices=False):
    return record_of([kind], level, 1, seed, choices).papers[0].questions[0]


def assert_current(path, text):
    """A generated file that is committed. BYHAND_UPDATE=1 rewrites it."""
    if os.environ.get("BYHAND_UPDATE"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
    assert path.read_text("utf-8") == text, f"If the change is meant, update {path.name}."


def missing(what):
    """Skips a test that needs `what`, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
