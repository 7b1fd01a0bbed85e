"""Each check can fail: the starter kind, broken in one way at a time."""

from pathlib import Path
from shutil import copytree

import pytest
from msgspec import structs

from byhand.authoring import starters
from byhand.authoring.bank import Bank
from byhand.checks.faults import key_faults, option_faults
from byhand.checks.survey import survey
from byhand.marking.attempts import Attempts
from helpers import drawn

HINT = "Average each coordinate on its own."
SPREAD = "return sum(self.squares, Q(0))"
BREAKS = {
    "false equation": (".py", SPREAD, SPREAD + " + 1"),
    "not portable": (".md.j2", HINT, r"Take $\{1,2\}$."),
    "awkward wording": (".md.j2", HINT, "Take $1+-3$."),
    "math lost": (".md.j2", HINT, r"Take $\nosuchcommand x$."),
    "small pool": (".py", "high = 24", "high = 4"),
    "too few mistakes": (".py", '@mistake("spread")', "@kit.step"),
    "cannot be drawn": (".py", "return kit.tidy(self.centre, 1)", "return False"),
    "steps": (".md.j2", 'gives="centre"', 'gives=("centre", "spread")'),
    "answer given away": (".md.j2", "Average each coordinate.", "So $F=<< s.spread >>$."),
    "learnt by heart": (".py", "return kit.tidy(self.centre, 1)", "return self.centre == (9,)"),
    # An answer that depends on something other than the givens.
    "key rejected": (".py", SPREAD, SPREAD + " + next(TURNS)"),
}


def surveyed(folder, suffix=".py", old="", new=""):
    starters.kind("spread", folder)
    path = folder / f"spread{suffix}"
    text = path.read_text("utf-8")
    assert old in text
    counter = "\nTURNS = iter(range(10**9))\n" if suffix == ".py" else ""
    path.write_text(text.replace(old, new) + counter, "utf-8")
    bank = Bank([folder])
    return survey(bank, 30, (bank.entry("spread"), "easy"))


def test_the_starter_kind_is_clean(tmp_path):
    found = surveyed(tmp_path)
    assert (list(found.fault_lines()), found.advice) == ([], [])


def test_unequal_work_is_pointed_out(tmp_path):
    found = surveyed(tmp_path, ".py", "kit.tidy(self.centre, 1)", "kit.tidy(self.centre, 2)")
    assert {fault.category for fault in found.advice} == {"unequal work"}


def test_follow_through_is_tried_from_both_sides(monkeypatch):
    def faults(name):
        return survey(Bank(), 30, (Bank().entry(name), "easy")).counts

    monkeypatch.setattr(Attempts, "carry_to", lambda *_: True)
    assert {"marks for no work", "marks for a friend's key"} <= faults("silhouette").keys()
    monkeypatch.setattr(Attempts, "carry_to", lambda *_: False)
    assert "honest slip not carried on" in faults("silhouette")


@pytest.mark.parametrize("category", BREAKS)
def test_a_broken_kind_is_caught(tmp_path, category):
    assert category in surveyed(tmp_path, *BREAKS[category]).counts


def test_a_choice_between_twins_is_caught(tmp_path):
    twins = (
        '@part("choice", options=lambda s: kit.worded("yes", "yes"))\n    def centre_side(self):'
    )
    starters.kind("twins", tmp_path)
    with (tmp_path / "twins.py").open("a", encoding="utf-8") as file:
        file.write(f"\n    {twins}\n        return 2\n")
    with (tmp_path / "twins.md.j2").open("a", encoding="utf-8") as file:
        file.write("{% set ask_centre_side %}Which?{% endset %}")
    bank = Bank([tmp_path])
    assert "options clash" in survey(bank, 3, (bank.entry("twins"), "easy")).counts


@pytest.mark.parametrize("is_declared", [True, False])
def test_a_key_that_is_sometimes_infinite_must_be_declared_so(tmp_path, is_declared):
    copytree(Path(__file__).parents[1] / "answers" / "bank", tmp_path, dirs_exist_ok=True)
    path = tmp_path / "leaf.py"
    path.write_text(path.read_text("utf-8").replace("=True)", f"={is_declared})", 1), "utf-8")
    bank = Bank([tmp_path])
    faults = " ".join(survey(bank, 20, (bank.entry("leaf"), "easy")).fault_lines())
    assert ("odds is sometimes infinite" in faults) != is_declared


def test_a_key_that_its_marker_rejects_is_caught():
    problem = drawn("lloyd-round")
    *others, last = problem.parts
    misprinted = structs.replace(problem, parts=(*others, structs.replace(last, rounded="0.01")))
    assert [fault.category for fault in key_faults(misprinted, Bank())] == ["key rejected"]


def test_clashing_options_are_caught():
    problem = drawn("lloyd-round", choices=True)
    assert not list(option_faults(problem, Bank()))
    right = next(option for option in problem.options if option.right)
    twins = tuple(structs.replace(option, shown=right.shown) for option in problem.options)
    faults = list(option_faults(structs.replace(problem, options=twins), Bank()))
    assert {fault.category for fault in faults} == {"options clash"}
