"""Slips in an own question that its author may have meant, and so are reported and not refused."""

from collections.abc import Iterator

from byhand.authoring.own.scope import PART, scope_of, shown_name
from byhand.record.question import OneOff


def cautions(own: OneOff, shared: frozenset[str] = frozenset()) -> Iterator[str]:
    """Yield the rest of a sentence about the question. A neighbour may print `shared` variables."""
    scope = scope_of(own)
    printed = {name for node in scope.printed for name in scope.needed_by(node)}
    needed = {name for key in scope.parts for name in scope.needs.get(key, ())}
    for name in scope.drawn:
        if name in needed - printed - shared:
            yield f"never prints {name}, but its answer depends on it. Print it with << {name} >>."
    for key, part in scope.parts.items():
        others = (own.text, *(other.text for other in own.parts if other is not part))
        if key in (shown_name(node) for text in others for node in scope.holes(text)):
            yield f"prints the answer that its part {key.removeprefix(PART)} asks for."
