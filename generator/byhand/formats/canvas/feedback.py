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


def _without_grids(html: str) -> str:
    """A table as lines with bars between the cells, which takes half the room."""
    html = re.sub(r"</t[dh]><t[dh]>", " | ", html).replace("</tr>", "<br>")
    html = re.sub(r"</?t(?:head|body|[rdh])>", "", html)
    return re.sub(r"<table[^>]*>", "<p>", html).replace("<br></table>", "</p>")


def _fitting(blocks: Sequence[str], room: int) -> int:
    sizes = accumulate(map(len, blocks))
    return sum(size <= room for size in sizes)


def comments(working: Sequence[str], ending: str, is_marked: bool) -> tuple[str, str]:
    """The comment on a right or wrong answer, and the general one that Canvas shows after it.

    `working` is in blocks of HTML. An essay, which is not marked, has only the general one.
    """
    usual, ending = [lean(block) for block in working], lean(ending)
    if len(whole := "".join(usual) + ending) <= ROOM:
        return "", whole
    for blocks in (usual, [*map(_without_grids, usual)]):
        first = _fitting(blocks, ROOM) if is_marked else 0
        if len("".join(rest := blocks[first:]) + ending) <= ROOM:
            break
    else:
        rest = [*rest[: _fitting(rest, ROOM - len(_CUT + ending))], _CUT]
    return "".join(blocks[:first]), "".join(rest) + ending
