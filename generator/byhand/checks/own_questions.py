"""What `byhand check` says of an instructor's own question, beyond the faults of its problems."""

from collections.abc import Iterator

from byhand.authoring.own.scope import scope_of
from byhand.authoring.own.trial import count_of_versions
from byhand.checks.faults import Fault
from byhand.record.question import OneOff

# Anything else that is found in an own question is advice: its author may well mean it.
FAULTS = ("false equation", "key rejected", "math lost", "options clash", "cannot be drawn")
# These are about how a kind is written in Python, or suit only some viewers of Markdown.
UNSAID = ("steps", "not portable", "unequal work")
_FEW_VERSIONS = 30


def advice_on(own: OneOff, mistakes_seen: set[str]) -> Iterator[Fault]:
    scope = scope_of(own)
    if scope.drawn and (count := count_of_versions(own, _FEW_VERSIONS)) < _FEW_VERSIONS:
        yield Fault("few versions", f"there are only {count}. Widen its ranges")
    printed = {name for node in scope.printed for name in scope.needed_by(node)}
    used = {name for key in scope.parts for name in scope.needs.get(key, ())}
    for name in (name for name in scope.drawn if name in used - printed):
        yield Fault("not shown", f"an answer needs {name}, which the question never prints")
    for _, mistake in scope.mistakes:
        if mistake.id.replace("_", "-") not in mistakes_seen:
            yield Fault("idle mistake", f"{mistake.formula} gave the right answer on every draw")
