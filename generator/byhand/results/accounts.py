"""Who Moodle, Canvas or a form says that someone is, and which student of the class that is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from byhand.errors import InputError
from byhand.record.run import Paper, Record
from byhand.results.names import agree, run_together, words_of
from byhand.results.students import Students


class Account(NamedTuple):
    system: Literal["Moodle", "Canvas", ""] = ""
    # Moodle's participant number, which holds for one assignment, or Canvas's user id.
    number: str = ""
    # Empty where marking is anonymous.
    name: str = ""
    # Student ids and email addresses.
    ids: tuple[str, ...] = ()
    # What may be a student id or something else, and so counts only beside the student's name.
    possible_ids: tuple[str, ...] = ()

    def sender_of(self, id: str) -> str:
        """Return a name for whoever sent work as this student. Only they can hand it in again.

        Anyone can type a student's id into a form, so another address is another sender.
        """
        addresses = sorted({own.casefold() for own in self.ids if "@" in own} - {id.casefold()})
        return self.number or " ".join([id, *addresses])

    @property
    def label(self) -> str:
        number = self.number and f"{self.system} {self.number}"
        first, *others = [x for x in (self.name, *self.ids[:1], number) if x] or [""]
        return f"{first} ({', '.join(others)})" if others else first


def _once_each(papers: Iterable[Paper]) -> list[Paper]:
    return list({paper.id: paper for paper in papers}.values())


class Directory:
    """Finds the students of a class list that an account may be."""

    def __init__(self, papers: Iterable[Paper], record: Record) -> None:
        self._students = Students(papers)
        self._emails = record.homework.emails if record.homework else {}
        self._by_login: dict[str, list[Paper]] = defaultdict(list)
        self._by_word: dict[str, list[Paper]] = defaultdict(list)
        self._by_joined_name: dict[str, list[Paper]] = defaultdict(list)
        for paper in self._students.papers.values():
            for login in {paper.id.casefold(), self._emails.get(paper.id, paper.id).casefold()}:
                self._by_login[login].append(paper)
            for word in words_of(paper.name):
                self._by_word[word].append(paper)
            for joined in run_together(words_of(paper.name)):
                self._by_joined_name[joined].append(paper)
        self._has_emails = any("@" in login for login in self._by_login)

    def _with_ids(self, ids: Iterable[str], name: str) -> Iterator[Paper]:
        for id in ids:
            found = self._by_login.get(id.casefold(), [])
            with suppress(InputError):
                found = [self._students.find(id, name)]
            yield from found

    def _named(self, name: str) -> list[Paper]:
        words = words_of(name)
        # Canvas writes "Lee, Ann" as leeann.
        exact = self._students.named(name) or self._by_joined_name.get("".join(words))
        alike = (paper for word in words for paper in self._by_word.get(word, ()))
        return exact or [paper for paper in _once_each(alike) if agree(name, paper.name)]

    def students_of(self, account: Account) -> list[Paper]:
        """Return every student whom the account may be. Only one alone is an answer."""
        name = account.name
        if found := _once_each(self._with_ids(account.ids, name)):
            return _once_each([*found, *(self._students.rivals(found[0], name) if name else ())])
        named, possible = self._named(name), self._with_ids(account.possible_ids, name)
        ids = {paper.id for paper in named}
        return _once_each(x for x in possible if x.id in ids or not x.name) or named

    def can_tell(self, account: Account) -> bool:
        """Tell whether the account has anything that the class list could confirm."""
        has_id = any(self._has_emails or "@" not in id for id in account.ids)
        return has_id or bool(account.name and self._by_word)
