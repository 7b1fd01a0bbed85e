"""What a paper takes from the subjects on it: its formula sheet, and a title if it has none."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from byhand.authoring.conventions import notation
from byhand.authoring.subjects import BUILT_IN, subjects
from byhand.authoring.wording import tidied
from byhand.papers.quiz import Slot
from byhand.record.run import Style


class Formulas(msgspec.Struct):
    """A section of a subject's formulas.toml."""

    title: str
    text: str
    # Empty for a section that is shown whenever its subject is on the paper.
    kinds: frozenset[str] = frozenset()
    # The ideas that it gives away.
    reveals: frozenset[str] = frozenset()


def _subjects_of(slot: Slot) -> Iterator[str]:
    """A kind that serves all subjects is about the one that its variant names, or the first."""
    if not (slot.entry and slot.entry.template.is_relative_to(BUILT_IN)):
        return
    variant = str(slot.question.shape.get("variant", ""))
    for place, (name, subject) in enumerate(subjects().items()):
        if slot.entry.subject:
            is_about = name == slot.entry.subject
        elif variant:
            is_quiz = (BUILT_IN / name / "quizzes" / f"{variant}.toml").is_file()
            is_about = is_quiz or variant in (name, *subject.topics)
        else:
            is_about = place == 0
        if is_about:
            yield name


def _on_paper(slots: Iterable[Slot]) -> list[str]:
    found = {name for slot in slots for name in _subjects_of(slot)}
    return [name for name in subjects() if name in found]


def default_title(slots: Iterable[Slot]) -> str:
    titles = [subjects()[name].title for name in _on_paper(slots)]
    return f"{titles[0]} quiz" if len(titles) == 1 else f"Quiz: {', '.join(titles)}".strip(": ")


def formula_sections(slots: Sequence[Slot]) -> dict[str, list[Formulas]]:
    """By their subjects' titles."""
    asked, found = {slot.entry.name for slot in slots if slot.entry}, {}
    for name in _on_paper(slots):
        if (path := BUILT_IN / name / "formulas.toml").is_file():
            sections = msgspec.toml.decode(path.read_bytes(), type=dict[str, list[Formulas]])
            needed = [s for s in sections["section"] if not s.kinds or s.kinds & asked]
            found[subjects()[name].title] = needed
    return {title: sections for title, sections in found.items() if sections}


def formula_sheet(by_subject: dict[str, list[Formulas]], style: Style) -> str:
    blocks = []
    for title, sections in by_subject.items():
        blocks += [f"## Formulas: {title}"] * (len(by_subject) > 1)
        blocks += [f"**{section.title}.** {tidied(section.text)}" for section in sections]
    return notation(style.conventions).filled("\n\n".join(blocks))
