"""The files that `byhand new` writes."""

import re
from pathlib import Path

from byhand.authoring.bank import Bank
from byhand.authoring.subjects import SUBJECT_FILE
from byhand.errors import InputError, quoted
from byhand.templating import TEMPLATES

_STARTERS = TEMPLATES / "starters"


def _write(texts: dict[Path, str]) -> list[Path]:
    for path in texts:
        if path.exists():
            raise InputError(f"{path} is already there. Choose another name.")
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    return list(texts)


def quiz(name: str, folder: Path) -> tuple[list[Path], str]:
    """Returns the files written, and the command to run next."""
    if not Path(name).name.removesuffix(".toml").strip():
        raise InputError(f"{quoted(name)} cannot name a quiz. Write it like midterm.")
    path = folder / (name if name.endswith(".toml") else f"{name}.toml")
    text = (_STARTERS / "quiz.toml").read_text(encoding="utf-8")
    return _write({path: text}), f'byhand sheet "{path}"'


def _checked_name(what: str, name: str, example: str) -> str:
    """Returns the name with hyphens, as it is typed in commands."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name):
        raise InputError(f"{quoted(name)} cannot name a {what}. Write it like {example}.")
    name, bank = name.replace("_", "-"), Bank()
    if name in {*bank.entries, *bank.topics(), *bank.subjects, *bank.quizzes}:
        raise InputError(
            f"There is already a kind, topic, subject or quiz called {name}. Choose another name."
        )
    return name


def kind(name: str, folder: Path) -> tuple[list[Path], str]:
    """Returns the files written, and the command to run next."""
    name = _checked_name("kind", name, "my-question")
    stem = name.replace("-", "_")
    texts = {
        folder / f"{stem}{suffix}": (_STARTERS / f"kind{suffix}").read_text(encoding="utf-8")
        for suffix in (".py", ".md.j2")
    }
    # A folder within a subject is one of its topics, and the bank lies above the subject.
    subject = next((f for f in (folder, folder.parent) if (f / SUBJECT_FILE).is_file()), None)
    return _write(texts), f'byhand show {name} --bank "{subject.parent if subject else folder}"'


def subject(name: str, folder: Path) -> tuple[list[Path], str]:
    """Returns the files written, and the command to run next."""
    name = _checked_name("subject", name, "line-fitting")
    words = {
        "NAME": name,
        "STEM": name.replace("-", "_"),
        "TITLE": name.replace("-", " ").capitalize(),
    }

    def filled(text: str) -> str:
        return re.sub("|".join(words), lambda found: words[found[0]], text)

    starter = _STARTERS / "subject"
    sources = sorted(path for path in starter.rglob("*") if path.suffix in (".j2", ".py", ".toml"))
    texts = {
        folder / words["STEM"] / filled(str(path.relative_to(starter))): filled(
            path.read_text("utf-8")
        )
        for path in sources
    }
    return _write(texts), f'byhand show {name}-loss --bank "{folder}"'
