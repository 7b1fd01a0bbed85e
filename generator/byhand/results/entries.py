"""An answer entry by entry, to say which lost its marks."""

from typing import Literal, NamedTuple, TypeAlias

from byhand.answers import Asked

_Outcome: TypeAlias = Literal["right", "wrong", "blank"]
_OUTCOMES: dict[bool | None, _Outcome] = {True: "right", False: "wrong", None: "blank"}


class JudgedEntry(NamedTuple):
    # Markdown: its name on this paper, and the statement that it stands for, if any.
    name: str
    statement: str
    outcome: _Outcome


def judged_entries(asked: Asked, typed: str, is_right: bool) -> tuple[JudgedEntry, ...]:
    """Return the verdict on every statement, and on each other entry that is not right."""
    statements = {item.shown: item.text for item in asked.part.items if item.text}
    if is_right and not statements:
        return ()
    pairs = zip(asked.entry_names, asked.right_entries(typed), strict=False)
    entries = (JudgedEntry(name, statements.get(name, ""), _OUTCOMES[own]) for name, own in pairs)
    return tuple(dict.fromkeys(e for e in entries if e.statement or e.outcome != "right"))
