"""Quizzes by name or by file."""

from pathlib import Path

from byhand.authoring.bank import Bank
from byhand.errors import unknown
from byhand.papers.quiz import Quiz
from byhand.papers.quiz_file import parse_quiz
from byhand.reading.files import file_text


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
