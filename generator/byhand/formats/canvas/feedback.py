"""A worked solution within the sizes that Canvas lets a teacher save."""

import re
from collections.abc import Sequence
from itertools import accumulate

# Canvas refuses a comment of over 5,120 characters, and its editor adds a few of its own.
ROOM = 4_800
_CUT = "<p>The rest of the working is too long for Canvas. Your teacher has it.</p>"
_SPARE = re.compile(r' (?:style|scope)="[^"]*"|</?div[^>]*>')
_LONE_NUMBER = re.compile(r"<td>\\\((?:([\d.]+)|\\mathbf\{([\d.]+)\})\\\)(?=</td>)")


def lean(html: str) -> str:
    """Attributes of the table do what a style on every cell did, and a number needs no TeX."""
    html = _SPARE.sub("", html).replace("<table>", '<table border="1" cellpadding="6">')
    html = _LONE_NUMBER.sub(lambda cell: f"<td>{cell[1] or f'<b>{cell[2]}</b>'}", html)
    return re.sub(r"(?<=>)\n+(?=<)", "", html.strip())


def _fitting(blocks: Sequence[str], room: int) -> int:
    sizes = accumulate(map(len, blocks))
    return sum(size <= room for size in sizes)


def comments(working: Sequence[str], ending: str, is_marked: bool) -> tuple[str, str]:
    """The comment on a right or wrong answer, and the general one that Canvas shows after it.

    `working` is in blocks of HTML. An essay, which is not marked, has only the general one.
    """
    blocks, ending = [lean(block) for block in working], lean(ending)
    if len(whole := "".join(blocks) + ending) <= ROOM:
        return "", whole
    first = _fitting(blocks, ROOM) if is_marked else 0
    rest = blocks[first:]
    if len("".join(rest) + ending) > ROOM:
        rest = [*rest[: _fitting(rest, ROOM - len(_CUT + ending))], _CUT]
    return "".join(blocks[:first]), "".join(rest) + ending
