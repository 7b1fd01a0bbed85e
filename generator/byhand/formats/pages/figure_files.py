"""The files that a document's figures go into.

Those that no question shows are kept apart, so that `figures/` can go out with the questions.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from byhand.formats.figures.links import shown_in
from byhand.formats.figures.svg import name_of
from byhand.formats.pages.documents import Document

_PUBLIC, _PRIVATE = "figures", "solution-figures"
# Figures take less time in a batch than one by one among the text.
_TOGETHER = 200


class FigureFiles:
    def __init__(self, folder: Path, document: Document) -> None:
        self._folder, self._up = folder, "../" * document.path.count("/")
        self._is_public = document.template == "questions"
        sheets = document.sheets if document.template == "solutions" else ()
        problems = (problem for sheet in sheets for problem in sheet.questions)
        self._asked = {name_of(x) for p in problems for x in shown_in(p.question, p.figures)}
        self._waiting: dict[tuple[str, str], Callable[[], bytes]] = {}

    def link(self, name: str, content: Callable[[], bytes]) -> str:
        """The link to a figure's file. `name` is a hash of what it shows, with a suffix."""
        is_public = self._is_public or name.partition(".")[0] in self._asked
        place = _PUBLIC if is_public else _PRIVATE
        self._waiting[place, name] = content
        if len(self._waiting) >= _TOGETHER:
            self.save()
        return f"{self._up}{place}/{name}"

    def save(self) -> None:
        """Writes the figures that have been linked, but for those whose files exist."""
        for place in {place for place, _ in self._waiting}:
            (self._folder / place).mkdir(parents=True, exist_ok=True)
        for (place, name), content in self._waiting.items():
            # A `Path` for each would cost as much as the writing does.
            with suppress(FileExistsError), open(f"{self._folder}/{place}/{name}", "xb") as file:  # noqa: PTH123
                file.write(content())
        self._waiting.clear()
