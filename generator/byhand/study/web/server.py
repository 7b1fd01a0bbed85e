"""The student's web server."""

from contextlib import suppress
from threading import Thread

from byhand import serving
from byhand.authoring.conventions import notation
from byhand.authoring.wording import template_of
from byhand.study.drill import Drill
from byhand.study.plans import quizzes
from byhand.study.web.app import create_app

USUAL_PORT = 8642


class Server(serving.Server):
    def __init__(self, drill: Drill, port: int | None = None) -> None:
        super().__init__(create_app(drill), port, USUAL_PORT)
        self._bank = drill.bank

    def _warm_up(self) -> None:
        """Load the kinds while the browser opens, so that no first problem waits for that."""
        for entry in self._bank.entries.values():
            # A kind that is broken says so when it is asked for.
            with suppress(Exception):
                entry.load().statement_ids()
                template_of(entry, notation())
        quizzes()

    def run(self, open_browser: bool = False) -> None:
        Thread(target=self._warm_up, daemon=True).start()
        super().run(open_browser)
