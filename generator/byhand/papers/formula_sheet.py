"""What a paper takes from the subjects on it: its formula sheet, and a title if it has none."""

from collections.abc import Iterable, Sequence

import msgspec

from byhand.authoring.conventions import in_own_terms, notation
from byhand.authoring.subjects import Subject, Subjects, read_toml
from byhand.authoring.wording import tidied
from byhand.papers.quiz import Slot
from byhand.record.run import Style


class Formulas(msgspec.Struct, forbid_unknown_fields=True):
    """A section of a subject's formulas.toml."""

    title: str
    text: str
    # Empty for a section that is shown whenever its subject is on the paper.
    kinds: frozenset[str] = frozenset()
    # The ideas that it gives away.
    reveals: frozenset[str] = frozenset()


def _on_paper(slots: Iterable[Slot]) -> list[tuple[Subject, Subjects]]:
    """The subjects of the questions, in the bank's order. Each comes with all those known."""
    found: dict[str, Subjects] = {}
    for entry, shape in ((slot.entry, slot.question.shape) for slot in slots):
        if entry.subject:
            found[entry.subject] = entry.subjects
        elif entry.reads:
            # A kind that serves all subjects is about those that its variant covers.
            covered = entry.subjects.covered_by(str(shape.get("variant", "")))
            found |= {subject.name: entry.subjects for subject in covered}
    known = next(iter(found.values()), None)
    return [(known[name], known) for name in known if name in found] if known else []


def default_title(slots: Iterable[Slot]) -> str:
    titles = [subject.title for subject, _ in _on_paper(slots)]
    return f"{titles[0]} quiz" if len(titles) == 1 else f"Quiz: {', '.join(titles)}".strip(": ")


def formula_sections(slots: Sequence[Slot]) -> dict[str, list[Formulas]]:
    """The sections that these questions need, under their subjects' titles."""
    asked, found = {slot.entry.name for slot in slots}, dict[str, list[Formulas]]()
    for subject, known in _on_paper(slots):
        path = subject.folder / "formulas.toml"
        tables = read_toml(path, dict[str, list[Formulas]]) if path.is_file() else {}
        for section in tables.get("section", ()):
            if not section.kinds or section.kinds & asked:
                section.text = in_own_terms(section.text, subject.name, known)
                found.setdefault(subject.title, []).append(section)
    return found


def formula_sheet(by_subject: dict[str, list[Formulas]], style: Style, known: Subjects) -> str:
    blocks = []
    for title, sections in by_subject.items():
        blocks += [f"## Formulas: {title}"] * (len(by_subject) > 1)
        blocks += [f"**{section.title}.** {tidied(section.text)}" for section in sections]
    return notation(style.conventions, known).filled("\n\n".join(blocks))
