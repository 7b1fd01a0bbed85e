"""The columns of a response table. They go by id and name, since order may differ by paper."""

from typing import NamedTuple

from byhand.record.run import Record


class Column(NamedTuple):
    question: str
    part: str

    @property
    def heading(self) -> str:
        return f"{self.question}.{self.part}"


def columns_of(record: Record) -> list[Column]:
    """Every part that any paper asks, with each question's parts together."""
    parts: dict[str, dict[str, None]] = {}
    for paper in record.papers:
        for problem in paper.questions:
            parts.setdefault(problem.id, {}).update({part.name: None for part in problem.parts})
    return [Column(question, part) for question, names in parts.items() for part in names]


def whose_headings(record: Record) -> list[str]:
    has_versions = not record.roster or any(paper.version for paper in record.papers)
    return ["id", "name", "version"] if has_versions else ["id", "name"]
