"""Asking the application for a page as a browser would, but with no socket."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from flask import Flask
from werkzeug.datastructures import MultiDict
from werkzeug.test import Client, TestResponse

# A field's name, and its text or the bytes of the file that was chosen in it.
Field = tuple[str, Any]


def send(
    app: Flask, address: str, fields: Iterable[Field] | None = None
) -> tuple[str, TestResponse]:
    """Post `fields`, or get the page if there are none. Return where that led, and the reply."""
    client = Client(app, use_cookies=False)
    if fields is None:
        reply = client.get(address.partition("#")[0])
    else:
        form = [(n, v if isinstance(v, str) else (BytesIO(v), "chosen")) for n, v in fields]
        reply = client.post(address, data=MultiDict(form))
    return send(app, reply.location) if reply.location else (address, reply)
