"""Decisions in plain words, for the desk and for what is to settle."""

from collections.abc import Iterable

from byhand.errors import quoted
from byhand.results.decisions.model import Decision

# Each follows its maker's name. {} is the value.
_DID = {
    "answer": "read it as {}",
    "blank": "found no answer",
    "accept": "gave full marks",
    "reject": "gave no marks",
    "override": "gave {}",
    "void": "took it out of the marks",
    "comment": "commented {}",
    "also": "accepted {} too",
    "assign": "gave it to {}",
    "ignore": "left it out",
    "version": "said that paper {} was sat",
    "same": "said that its scans are of one sheet",
    "split": "said that its scans are of different sheets",
    "absent": "said that they were absent",
    "sat": "said that they sat paper {}",
    "confirm": "confirmed that these answers are for these papers",
    "withdraw": "took a decision back",
}


def what_was_done(decision: Decision) -> str:
    """Return words such as "gave 2 marks"."""
    value = decision.value
    if decision.action in ("answer", "comment", "also"):
        value = quoted(value)
    elif decision.action == "override":
        value += " mark" if value == "1" else " marks"
    return _DID[decision.action].format(value)


def who_did_what(decisions: Iterable[Decision]) -> str:
    """Return a sentence such as "Ann gave 2 marks, and Bo gave no marks."."""
    clauses = dict.fromkeys(f"{own.marker} {what_was_done(own)}" for own in decisions)
    return f"{', and '.join(clauses)}."
