"""The Flask application that the student's pages and the marking desk both start from.

It uses no socket and no thread, so anything that speaks WSGI can run it. It expects one request
at a time.
"""

import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path

from flask import Flask, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from byhand.errors import InputError
from byhand.formats.html.fragments import inline_html, to_html
from byhand.formats.html.style import math_font, stylesheet
from byhand.record.figure import Figure

FORM_BYTES = 500_000
_CACHED = {"Cache-Control": "max-age=3600"}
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


def _blocks(markdown: str, figures: Mapping[str, Figure] = {}) -> Markup:
    return Markup(to_html(markdown, figures))


def _inline(markdown: str) -> Markup:
    return Markup(inline_html(markdown))


def _content_css() -> Response:
    return Response(stylesheet(url_for("math_font")), 200, _CACHED, "text/css")


def _math_font() -> Response:
    return Response(math_font(), 200, _CACHED, "font/woff")


def _bad_input_page(error: InputError) -> ResponseReturnValue:
    return render_template("error.html", title="That did not work", message=str(error)), 400


def _http_error_page(error: HTTPException) -> ResponseReturnValue:
    page = render_template("error.html", title=error.name, message=error.description)
    return page, error.code or 500


def base_app(folder: Path) -> Flask:
    """Return an application that answers only its own pages, and has the templates in `folder`.

    It serves the files in `folder/static`, and the stylesheet of questions as `content_css`.
    Templates turn Markdown into HTML with the filters `blocks` and `inline`. An error is shown by
    the folder's `error.html`, which is given a `title` and a `message`.
    """
    for suffix, type in _TYPES.items():
        mimetypes.add_type(type, suffix)
    app = Flask(__name__, template_folder=folder, static_folder=folder / "static")
    app.config["MAX_CONTENT_LENGTH"] = FORM_BYTES
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters |= {"blocks": _blocks, "inline": _inline}
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    app.register_error_handler(InputError, _bad_input_page)
    app.register_error_handler(HTTPException, _http_error_page)
    app.add_url_rule("/content.css", "content_css", _content_css)
    app.add_url_rule("/math.woff", "math_font", _math_font)
    return app
