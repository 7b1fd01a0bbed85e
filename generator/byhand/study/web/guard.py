"""Keeping other web sites away from the student's server, and the pages off the network."""

import re

from flask import Response, abort, request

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


def refuse_other_sites() -> None:
    headers = request.headers
    host = headers.get("Host", "")
    # A link from a course page may open a page here, but not load one in the background.
    embedded = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and (
        request.method != "GET" or headers.get("Sec-Fetch-Dest") != "document"
    )
    own_origin = f"http://{host}"
    if embedded or not _OWN_HOST.fullmatch(host) or headers.get("Origin", own_origin) != own_origin:
        abort(403, "This server answers only its own pages. Open the address that it printed.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Going back must show a problem or an exam as it stands now.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
