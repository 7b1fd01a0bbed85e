"""Serving pages to this computer alone, and keeping other web sites away from them."""

import logging
import mimetypes
import os
import re
import socket
import webbrowser
from pathlib import Path
from threading import Thread

from flask import Flask, Response, abort, request
from jinja2 import StrictUndefined
from waitress import create_server, wasyncore

from byhand.errors import InputError

HOST = "127.0.0.1"
FORM_BYTES = 500_000
# A form may come as an address. This is above the longest that a browser sends.
_ADDRESS_BYTES = 2_200_000
# Any other name is some site's own, pointed at this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    # Formulas and bars carry style attributes.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# On Windows, Python takes these from the registry, where .js may be text/plain: no browser runs it.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _refuse_other_sites() -> None:
    headers = request.headers
    host = headers.get("Host", "")
    # A link from a course page may open a page here, but not load one in the background.
    embedded = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and (
        request.method != "GET" or headers.get("Sec-Fetch-Dest") != "document"
    )
    own_origin = f"http://{host}"
    if embedded or not _OWN_HOST.fullmatch(host) or headers.get("Origin", own_origin) != own_origin:
        abort(403, "This server answers only its own pages. Open the address that it printed.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Going back must show a page as it stands now.
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def guarded_app(folder: Path) -> Flask:
    """With the templates in `folder`, and the files of its `static` served."""
    for suffix, type in _TYPES.items():
        mimetypes.add_type(type, suffix)
    app = Flask(__name__, template_folder=folder, static_folder=folder / "static")
    app.config["MAX_CONTENT_LENGTH"] = FORM_BYTES
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    return app


def _listening(port: int | None, usual_port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, usual_port if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0, 0)
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot use port {port}: {reason}. Give --port another.") from None


class Server:
    """Listens as soon as it is made. Without a port it takes the usual one, or any that is free."""

    def __init__(self, app: Flask, port: int | None = None, usual_port: int = 0) -> None:
        listener = _listening(port, usual_port)
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/"
        self._channels: dict[int, object] = {}
        self._waitress = create_server(
            app, self._channels, sockets=[listener], max_request_header_size=_ADDRESS_BYTES
        )

    def run(self, open_browser: bool = False) -> None:
        """Until Ctrl-C."""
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
