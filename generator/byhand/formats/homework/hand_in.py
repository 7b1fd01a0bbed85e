"""The text that a student hands in, in a file or pasted. templates/homework/hand-in.js writes it.

It is `byhand-hand-in-1-DATA-CHECK-end`, where DATA is a `HandIn` as JSON in Base64 and CHECK is
the JSON's CRC-32. White space and HTML tags may stand anywhere in it, as editors add both.
"""

import html
import re
import zlib
from base64 import b64decode

import msgspec

from byhand.errors import InputError

FORMAT = 1
MARKER = "byhand-hand-in-"
_BLOCK = re.compile(r"(\d{1,4})-([A-Za-z0-9+/]+)-([0-9a-f]{8})-end")
_ENDING = re.compile(r"-[0-9a-f]{8}-end")
_TAG = re.compile(r"<[^<>]*>")
_UNSEEN = re.compile(r"[\s\x00\u00ad\u200b-\u200d\u2060\ufeff]+")


class HandIn(msgspec.Struct, frozen=True):
    """All of it is the student's to forge. Add fields with defaults only."""

    run: str
    # The `links.paper_tag` of the paper that it was made from.
    paper: str
    # From the link, or as the student typed it.
    id: str
    # By a column's heading, what stands in each of the part's boxes.
    answers: dict[str, list[str]]


def _blocks(text: str) -> list[str]:
    """Return what follows each marker, or else the end of a text that has lost its start."""
    bare = _UNSEEN.sub("", html.unescape(_TAG.sub("", text)))
    # A phone may give the first word a capital.
    return re.split(MARKER, bare, flags=re.IGNORECASE)[1:] or _ENDING.findall(bare)


def holds_hand_in(text: str) -> bool:
    return bool(_blocks(text))


def _decoded(block: str) -> HandIn:
    if found := _BLOCK.match(block):
        if int(found[1]) > FORMAT:
            raise InputError("It was made by a later release of byhand, which can read it.")
        try:
            data = b64decode(found[2] + "==")
            if zlib.crc32(data) == int(found[3], 16):
                return msgspec.json.decode(data, type=HandIn)
        except (ValueError, msgspec.DecodeError, RecursionError):
            pass
    raise InputError("It is damaged: some of its text is missing or has been changed.")


def read_hand_in(text: str) -> HandIn | None:
    """Return the hand-in that a text holds, if any. Raises InputError if it cannot be read."""
    found = [_decoded(block) for block in _blocks(text)]
    if any(other != found[0] for other in found):
        raise InputError("It holds several different hand-ins.")
    return found[0] if found else None
