"""What the heading of a row or a column says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from byhand.reading.grid import heading_key
from byhand.reading.text import tidied

Role = Literal[
    "", "id", "counter", "axis", "x1", "class", "frequency", "summary", "statistic", "beside"
]

THINGS = (
    "point|pt|sample|row|object|item|subject|student|customer|patient|person|case|individual|"
    "observation|obs|record|instance|example|document|doc|serial|roll|reg|sr|sl|s|data(?:point)?|"
    "trial|toss|component|child"
)
AXES = "coord(?:inate)?|feature|attribute|var(?:iable)?|dim(?:ension)?"
_ROLES: dict[Role, str] = {
    "id": rf"(?:{THINGS})?(?:id|name)|(?:{THINGS})(?:no|nr|num|number|index|[ij])|unnamed0",
    # These number the rows in some tables, and are measurements in others.
    "counter": rf"(?:{THINGS}|no|nr|num|number|index|idx|[ijk]|sn)s?|",
    "axis": rf"[xyz](?:i|coord(?:inate)?|axis|value)?|(?:{AXES})(?:\d+|s?xi)|value",
    # Some books call the coordinates x1 and x2, and others the points.
    "x1": r"[xyzf]\d+",
    "class": r"(?:true|initial|predicted|assigned|kmeans)?"
    r"(?:cluster|class|label|species|target|group|category|segment|assignment)(?:e?s)?"
    r"(?:id|no|number|index|labels?|assignment|yi?)?",
    "frequency": r"(?:observed)?freq(?:uency|uencies)?(?:fi?)?|fi?",
    "summary": r"(?:grand|sub|column)?(?:total|sum|mean|average|avg|median|variance|count)s?"
    r"|st(?:d|andard)?dev(?:iation)?|std|minimum|maximum",
    # These are people's names and places' codes too.
    "statistic": r"sd|se|var|min|max|range|n",
    # These stand beside the data in a table, and are inputs of their own.
    "beside": r"(?:alpha|α)i?|prior|weightdi",
}


def key(heading: str) -> str:
    """A heading without its case, spaces, punctuation and TeX."""
    return heading_key(tidied(re.sub(r"\\math[a-z]+", "", heading)))


@lru_cache(maxsize=4096)
def role(heading: str) -> Role:
    if re.search(r"(?:[\W_][Ii][Dd]|[a-z]I[Dd])$", heading):
        return "id"
    plain = key(heading)
    return next((role for role, words in _ROLES.items() if re.fullmatch(words, plain)), "")


def counts(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2 and so on, or 1, 2, 3."""
    return any(all(c == str(n) for n, c in enumerate(cells, first)) for first in (0, 1))


def is_vector(heading: str) -> bool:
    """Whether it is a bold letter, as the name of a point is printed."""
    return bool(re.match(r"\$?(?:\\(?:mathbf|boldsymbol|bm)\b|[\U0001d400-\U0001d433])", heading))


def are_point_names(headings: Sequence[str]) -> bool:
    """Whether they are in series as the names of points are: A, B, C, or P1, P2, or 1, 2, 3."""
    numbers = [re.sub(rf"^(?:[ap]|{THINGS})(?=\d)", "", key(heading)) for heading in headings]
    letters = list(ascii_uppercase[: len(headings)])
    return bool(headings) and (counts(numbers) or list(headings) == letters)


def is_like(name: str, others: Sequence[str]) -> bool:
    """Whether a name has the form of one of the others, as P4 has that of P1, and D that of A."""

    def form(text: str) -> str:
        return "letter" if text.lower() in set(ascii_lowercase) else re.sub(r"\d+", "0", text)

    return bool(name) and form(name) in map(form, others)
