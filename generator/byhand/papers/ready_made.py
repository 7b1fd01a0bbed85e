"""Quizzes by name or by file."""

import re
from pathlib import Path

from byhand.authoring.bank import Bank, Entry
from byhand.errors import unknown
from byhand.papers.quiz import Quiz, own_as_set
from byhand.papers.quiz_file import parse_quiz
from byhand.reading.files import file_text
from byhand.record.run import OWN


def ready_made(name: str, bank: Bank | None = None) -> Quiz:
    bank = bank or Bank()
    if name not in bank.quizzes:
        names = ", ".join(bank.quizzes)
        remedy = f"Give a .toml file, one of {names}, or --kind for a single kind."
        raise unknown("quiz", name, bank.quizzes, remedy)
    return parse_quiz(file_text(bank.quizzes[name]), bank.quizzes[name], bank)


def file_or_ready_made(name: str, bank: Bank | None = None) -> Quiz:
    path = Path(name)
    if not path.is_file() and path.suffix.lower() != ".toml":
        return ready_made(name, bank)
    return parse_quiz(file_text(path), path, bank)


def adopt_questions(name: str, bank: Bank) -> list[Entry]:
    """Makes the own questions of one of the bank's quizzes into kinds of it, and returns those."""
    from byhand.authoring.own.files import OwnQuestion

    quiz, entries = ready_made(name, bank), list[Entry]()
    for number, listed in enumerate(quiz.questions, 1):
        for question in listed.alternatives:
            if question.one_off:
                own, id = own_as_set(question.one_off, question.given), question.id or number
                title = question.title or f"Question {id}"
                picture = quiz.pictures.get(own.picture, b"")
                described = OwnQuestion(own, title, topic=OWN, picture=picture)
                bank.adopt(f"{name}-{id}".lower(), bank.quizzes[name], described)
                entries.append(bank.own_entry(own))
    return entries


def opened(name: str, bank: Bank) -> str:
    """A quiz file joins the bank, to be drilled or checked by the name that is returned.

    Any other name comes back as it is.
    """
    path = Path(name)
    if path.suffix.lower() != ".toml":
        return name
    name = re.sub(r"\W+", "-", path.stem.lower()).replace("_", "-")
    while name in {*bank.quizzes, *bank.entries, *bank.topics(), *bank.subjects}:
        name = f"my-{name}"
    bank.quizzes[name] = path
    adopt_questions(name, bank)
    return name
