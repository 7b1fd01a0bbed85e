"""The student's web server."""

from threading import Thread

from byhand import serving
from byhand.study.dealing import warm_up
from byhand.study.drill import Drill
from byhand.study.plans import quizzes
from byhand.study.web.app import create_app

USUAL_PORT = 8642


class Server(serving.Server):
    def __init__(self, drill: Drill, port: int | None = None) -> None:
        self._app, self._bank = create_app(drill), drill.bank
        super().__init__(self._app, port, USUAL_PORT)

    def _warm_up(self) -> None:
        pages = self._app.jinja_env
        for name in pages.list_templates(["html"]):
            pages.get_template(name)
        quizzes()
        warm_up(self._bank.entries.values())

    def run(self, open_browser: bool = False) -> None:
        Thread(target=self._warm_up, daemon=True).start()
        super().run(open_browser)
