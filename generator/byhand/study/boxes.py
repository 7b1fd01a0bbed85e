"""From what stands in a part's boxes to the text that is marked."""

import re
from collections.abc import Sequence
from contextlib import suppress

from byhand.answers import Asked
from byhand.errors import InputError
from byhand.reading.text import inside, split

# Unlike "2,5", which may have a decimal comma, this cannot be one number.
_LIST = re.compile(r", |;|[(\[].*,|^\[|=")


def _alone(boxes: Sequence[str]) -> str:
    """The first box, if it is the only one that is filled and seems to hold what all should."""
    return boxes[0] if not any(boxes[1:]) and _LIST.search(boxes[0]) else ""


def _spread(row: Sequence[str]) -> Sequence[str]:
    pieces = split(inside(_alone(row)) or _alone(row), "[,;]")
    return pieces if len(pieces) == len(row) > 1 else row


def typed_in(asked: Asked, boxes: Sequence[str]) -> str:
    """A whole answer may stand in the first box, and a whole point in the first of its row."""
    form, boxes = asked.form, [box.strip() for box in boxes]
    if len(boxes) != len(form.fields):
        return " ".join(boxes).strip()
    if asked.type.is_numeric and (whole := _alone(boxes)):
        with suppress(InputError):
            if not asked.read(whole).blanks:
                return whole
    left = iter(boxes)
    rows = ([next(left) for _ in row.fields] for row in form.rows)
    return form.text([box for row in rows for box in _spread(row)])
