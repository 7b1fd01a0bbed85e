"""Serving an application to this computer alone."""

import logging
import os
import socket
import webbrowser
from threading import Thread

from flask import Flask
from waitress import create_server, wasyncore

from byhand.errors import InputError

HOST = "127.0.0.1"
# A form may come as an address. This is above the longest that a browser sends.
_ADDRESS_BYTES = 2_200_000


def _listening(port: int | None, usual_port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, usual_port if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0, 0)
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot use port {port}: {reason}. Give --port another.") from None


class Server:
    """A server that listens once it is made: on `port`, or else the usual one or any free one."""

    def __init__(self, app: Flask, port: int | None = None, usual_port: int = 0) -> None:
        listener = _listening(port, usual_port)
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/"
        self._channels: dict[int, object] = {}
        # With one thread the requests are handled in turn, so an application needs no locks.
        self._waitress = create_server(
            app,
            self._channels,
            sockets=[listener],
            threads=1,
            max_request_header_size=_ADDRESS_BYTES,
        )
        # Compiled now, no template makes the first visit to its page wait.
        for name in app.jinja_env.list_templates(["html"]):
            app.jinja_env.get_template(name)

    def run(self, open_browser: bool = False) -> None:
        """Answer requests until Ctrl-C is pressed."""
        # A page's files arrive all at once, which waitress would report as a backlog.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        if open_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        self._waitress.run()

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._waitress.task_dispatcher.shutdown()
        self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
