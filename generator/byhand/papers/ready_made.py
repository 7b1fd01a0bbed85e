"""Quizzes by name or by file."""

from pathlib import Path

from byhand.authoring.bank import Bank, ready_made_quizzes
from byhand.authoring.bank import ready_made_names as names
from byhand.errors import unknown
from byhand.papers.quiz import Quiz
from byhand.papers.quiz_file import parse_quiz
from byhand.reading.files import file_text

__all__ = ["file_or_ready_made", "names", "ready_made"]


def ready_made(name: str) -> Quiz:
    if name not in names():
        remedy = f"Give a .toml file, one of {', '.join(names())}, or --kind for a single kind."
        raise unknown("quiz", name, names(), remedy)
    path = ready_made_quizzes()[name]
    return parse_quiz(path.read_text(encoding="utf-8"), path)


def file_or_ready_made(name: str, bank: Bank | None = None) -> Quiz:
    path = Path(name)
    if not path.is_file() and path.suffix.lower() != ".toml":
        return ready_made(name)
    return parse_quiz(file_text(path), path, bank)
