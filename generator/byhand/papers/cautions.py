"""What an instructor should know of a quiz's questions: twins, leaks and too few versions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from byhand.authoring.bank import OwnEntry
from byhand.papers.quiz import Slot


def about_questions(questions: Sequence[Slot]) -> Iterator[str]:
    """Yield what can be told before any paper is drawn."""
    proofs = Counter(slot.entry.name for slot in questions if slot.entry.load().reserves)
    for kind, count in proofs.items():
        if count > 1:
            yield f"The {count} questions of the kind {kind} give each other away. Ask for one."
    for slot in questions:
        if isinstance(slot.entry, OwnEntry):
            from byhand.authoring.own.cautions import cautions

            shared = dict(slot.question.data.variables) if slot.question.data else {}
            for caution in cautions(slot.entry.question.own, frozenset(shared)):
                yield f"Question {slot.id} {caution}"


def about_versions(
    questions: Sequence[Slot], had: Mapping[str, set[str]], papers: int
) -> Iterator[str]:
    """`had` holds each own question's versions. A repeat is reported only if it had to come."""
    for slot in questions:
        if isinstance(slot.entry, OwnEntry) and 0 < len(had.get(slot.id, ())) < papers:
            from byhand.authoring.own.trial import count_of_versions

            if (count := count_of_versions(slot.entry.question.own, papers)) < papers:
                versions = "version" if count == 1 else "versions"
                yield (
                    f"Question {slot.id} has only {count:,} different {versions} "
                    f"for {papers:,} papers, so some come again. Widen its ranges."
                )
