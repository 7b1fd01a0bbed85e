"""The files that `byhand new` writes."""

import re
from pathlib import Path

from byhand.authoring.bank import Bank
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
    """The files written, and the command to run next."""
    if not Path(name).name.removesuffix(".toml").strip():
        raise InputError(f"{quoted(name)} cannot name a quiz. Write it like midterm.")
    path = folder / (name if name.endswith(".toml") else f"{name}.toml")
    text = (_STARTERS / "quiz.toml").read_text(encoding="utf-8")
    return _write({path: text}), f'byhand sheet "{path}"'


def kind(name: str, folder: Path) -> tuple[list[Path], str]:
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name):
        raise InputError(f"{quoted(name)} cannot name a kind. Write it like cluster-spread.")
    stem, name = name.replace("-", "_"), name.replace("_", "-")
    bank = Bank()
    if name in bank.entries or name in bank.topics():
        raise InputError(f"There is already a kind or topic called {name}. Choose another name.")
    texts = {
        folder / f"{stem}{suffix}": (_STARTERS / f"kind{suffix}").read_text(encoding="utf-8")
        for suffix in (".py", ".md.j2")
    }
    return _write(texts), f'byhand show {name} --bank "{folder}"'
