"""An answer entry by entry, to say which lost its marks."""

from typing import Literal, NamedTuple

from byhand.answers import Asked


class JudgedEntry(NamedTuple):
    # Markdown: its name on this paper, and the statement that it stands for, if any.
    name: str
    statement: str
    outcome: Literal["right", "wrong", "blank"]


def judged_entries(asked: Asked, typed: str, is_right: bool) -> tuple[JudgedEntry, ...]:
    """Return the verdict on every statement, and on each other entry that is not right."""
    statements = {item.shown: item.text for item in asked.part.items if item.text}
    if is_right and not statements:
        return ()
    pairs = zip(asked.entry_names, asked.right_entries(typed), strict=False)
    entries = (
        JudgedEntry(
            name,
            statements.get(name, ""),
            "blank" if mark is None else "right" if mark else "wrong",
        )
        for name, mark in pairs
    )
    return tuple(dict.fromkeys(e for e in entries if e.statement or e.outcome != "right"))
