"""Finding a student by an id or a name, and a paper by its version, as people type those."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from byhand.errors import InputError, quoted
from byhand.record.run import Paper, Record
from byhand.results.names import name_key


def loose_id(id: str) -> str:
    """Return what is left of an id once a spreadsheet or a typist has been at it."""
    return id.casefold().removesuffix(".0").lstrip("'0")


class Students:
    def __init__(self, papers: Iterable[Paper]) -> None:
        self.papers = {paper.id: paper for paper in papers}

    @cached_property
    def _by_loose_id(self) -> dict[str, list[Paper]]:
        found = defaultdict(list)
        for paper in self.papers.values():
            found[loose_id(paper.id)].append(paper)
        return found

    @cached_property
    def _by_name(self) -> dict[tuple[str, ...], list[Paper]]:
        found = defaultdict(list)
        for paper in self.papers.values():
            found[name_key(paper.name)].append(paper)
        return found

    def named(self, name: str) -> list[Paper]:
        return self._by_name.get(key, []) if (key := name_key(name)) else []

    def find(self, id: str, name: str = "") -> Paper:
        """Return the student with this id, or raise InputError.

        007 and 7 are two students; but a spreadsheet drops zeros, and then the name decides.
        """
        paper = self.papers.get(id)
        if paper and name in ("", paper.name):
            return paper
        alike, named = self._by_loose_id.get(loose_id(id), []) if id else [], self.named(name)
        # A student with no id goes by their name.
        both = [other for other in named if other in alike or (id == name and not paper)]
        if len(both) == 1:
            return both[0]
        if paper:
            return paper
        likely = alike or named
        guess = f" Is it {' or '.join(paper.id for paper in likely[:3])}?" if likely else ""
        raise InputError(f"No student has the id {quoted(id)}.{guess}")

    def rivals(self, paper: Paper, name: str) -> list[Paper]:
        """Return the other students who have this name, unless `paper`'s student has it too."""
        is_own = name == paper.name or name_key(name) == name_key(paper.name)
        return [] if is_own else self.named(name)


def version_key(text: str) -> str:
    """Return what "2", "v2" and "Version 2.0" have in common."""
    return loose_id(text.casefold().removeprefix("version").removeprefix("v").strip())


def versions_of(record: Record) -> dict[str, Paper]:
    """Return a paper of each version by its `version_key`; none if each student has their own."""
    shared = (paper for paper in record.papers if paper.version or not record.roster)
    return {version_key(paper.version or paper.id): paper for paper in shared}
