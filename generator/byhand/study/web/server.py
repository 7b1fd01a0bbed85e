"""The web server, on loopback alone."""

import logging
import os
import socket
from contextlib import suppress
from threading import Thread

from waitress import create_server, wasyncore

from byhand.authoring.conventions import notation
from byhand.authoring.wording import template_of
from byhand.errors import InputError
from byhand.study.drill import Drill
from byhand.study.web.app import create_app

HOST = "127.0.0.1"
USUAL_PORT = 8642


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot use port {port}: {reason}. Give --port another.") from None


class Server:
    """Listens as soon as it is made. Without a port it takes the usual one, or any that is free."""

    def __init__(self, drill: Drill, port: int | None = None) -> None:
        self._bank = drill.bank
        listener = _listening(port)
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/"
        self._channels: dict[int, object] = {}
        self._waitress = create_server(create_app(drill), self._channels, sockets=[listener])

    def _warm_up(self) -> None:
        """Load the kinds while the browser opens, so that no first problem waits for that."""
        for entry in self._bank.entries.values():
            # A kind that is broken says so when it is asked for.
            with suppress(Exception):
                entry.load()
                template_of(entry, notation())

    def run(self) -> None:
        """Until Ctrl-C."""
        # A page's files arrive all at once, which waitress would report as a backlog.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        Thread(target=self._warm_up, daemon=True).start()
        self._waitress.run()

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._waitress.task_dispatcher.shutdown()
        self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
