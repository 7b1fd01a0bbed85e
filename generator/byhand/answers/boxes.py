"""What stands in several boxes as one text. A student may put a whole list in the first box."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from byhand.errors import InputError
from byhand.reading.numbers import COMMA_NUMBER, with_decimal_point
from byhand.reading.text import split


def _holds_several(boxes: Sequence[str]) -> bool:
    """Whether only the first of several boxes is filled, and not with one plain number."""
    first, *others = boxes
    first = first.replace("\N{MINUS SIGN}", "-")
    is_one_number = COMMA_NUMBER.fullmatch(first) or re.fullmatch(r"[-+]?\d+ \d+/\d+", first)
    return bool(others and not any(others) and not is_one_number and re.search(r"[,;\s\[]", first))


def _without_commas(box: str) -> str:
    """Beside other boxes, a decimal comma would pass for the end of an entry."""
    with suppress(InputError):
        return with_decimal_point(box.replace("\N{MINUS SIGN}", "-"))
    return box


def one_to_a_box(boxes: Sequence[str]) -> str:
    """The entries of one list with commas between, and ? for a blank."""
    first, *others = boxes
    if others and not any(others) and first.count(",") == len(others):
        # 24,11 may be one entry or both. Its comma stays, so that the reader will ask.
        return "; ".join(box or "?" for box in boxes)
    return ", ".join(_without_commas(box) or "?" for box in boxes)


def _as_a_row(boxes: Sequence[str]) -> str:
    if not _holds_several(boxes):
        return f"({one_to_a_box(boxes)})"
    # A row such as 1/2 (3, 4) has its own brackets.
    return f"({boxes[0]})" if split(boxes[0], "[,;]")[1:] else boxes[0]


def several_to_a_box(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The texts to try if the first box holds the whole answer, or the first of a row that row."""
    if _holds_several([box for row in rows for box in row]):
        yield rows[0][0]
    if any(map(_holds_several, rows)):
        with suppress(InputError):
            yield "; ".join(map(_as_a_row, rows))
