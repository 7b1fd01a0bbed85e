"""From measured ink to entries. Whatever is not plainly a mark or plainly none is a doubt."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from byhand.classroom.scripts.scanning.locating import SCALE, Array
from byhand.classroom.scripts.scanning.measuring import Bubbles, Measured, line_through
from byhand.classroom.scripts.scanning.readings import UNCLEAR, Reading
from byhand.classroom.scripts.scans import HANDWRITTEN
from byhand.record.answer_sheets import Panel

FAINT = "A mark is faint, or has been rubbed out."
DOUBLE = "Two bubbles are marked where one should be."
CROSSED = "A mark may have been crossed out."
STRAY = "A line or a ring may not be meant as a mark."
UNLIKE = "A mark is unlike the others, and may be a slip or a change of mind."
UNBUBBLED = "More is written in the boxes than is bubbled."
UNWRITTEN = "More is bubbled than is written in the boxes."
NO_NUMBER = "The bubbles do not spell a number."
LOST = "This looks blank, but the page's marks are so faint that one may be lost."

# A bubble's darkness runs from 0 to 1. Below the first it is empty; from the second, marked.
_EMPTY, _MARKED = 0.04, 0.085
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)(/(\d+\.?\d*|\.\d+))?")
# Square millimetres in a box: more than a speck, and as much as a written digit.
_SPECK, _DIGIT = 0.25, 0.8


class Hand(NamedTuple):
    """How one page's student marks, and how its empty bubbles look."""

    # The ink in an empty bubble, how much that varies, and the ink on its outline.
    paper: float
    grain: float
    rim: float
    # The ink in each bubble that seems marked, and the usual darkness of a stroke.
    marks: Array
    darkness: float


def hand_of(panels: Sequence[Bubbles]) -> Hand:
    ink, darkest, rim = (
        np.concatenate([getattr(own, name) for own in panels]) for name in ("ink", "darkest", "rim")
    )
    empty = ink < _MARKED
    paper, high = np.percentile(ink[empty], (50, 85)) if empty.sum() > 8 else (0, 0)
    marked = ink - paper >= _MARKED
    # With few marks to go by, the pen is taken for a dark one.
    darkness = np.median([*darkest[marked], 0.9, 0.9])
    usual_rim = np.median(rim[empty]) if empty.any() else 1
    return Hand(paper, high - paper, float(usual_rim), ink[marked] - paper, float(darkness))


def _sides(outside: Array, least: float) -> int:
    """In how many quarters round a bubble there is ink."""
    return int((outside.reshape(4, -1).max(-1) > least).sum())


class _Judge:
    def __init__(self, page: Array, panel: Panel, bubbles: Bubbles, hand: Hand) -> None:
        self.page, self.panel, self.bubbles, self.hand = page, panel, bubbles, hand
        self.ink = bubbles.ink - hand.paper
        self.is_inked = self.ink >= min(_EMPTY + 1.5 * hand.grain, _MARKED)
        self.is_solid = bubbles.lightest > 0.55 * bubbles.darkest

    def _beside(self, index: int) -> Array:
        """The other inked bubbles that are near enough for their marks to reach this one."""
        gaps = np.hypot(*(self.bubbles.centres - self.bubbles.centres[index]).T)
        return np.flatnonzero(self.is_inked & (gaps > 0) & (gaps < 3.9 * self.panel.radius * SCALE))

    def _is_crossed(self, index: int) -> bool:
        """The arms of a cross stand out from the paper between them, as an overflow does not."""
        outside, least = self.bubbles.outside[index], 0.3 * self.bubbles.darkest[index]
        return bool(self.is_solid[index]) and _sides(outside, max(least, 0.2)) >= 3

    def _fault(self, index: int) -> str:
        """Why an inked bubble cannot be taken for a mark, if there is a reason."""
        ink, darkest, hand = self.ink[index], self.bubbles.darkest[index], self.hand
        if ink < _MARKED or darkest < np.clip(0.62 * hand.darkness, 0.24, 0.5):
            return FAINT
        if self._is_crossed(index):
            return CROSSED
        centre, radius = self.bubbles.centres[index], self.panel.radius
        if not self.is_solid[index] and line_through(self.page, centre, radius) > 0.4 * darkest:
            return STRAY
        alike = np.sum(np.abs(np.log(hand.marks / ink)) < np.log(1.9)) - 1
        return UNLIKE if len(hand.marks) > 4 and alike < 0.12 * len(hand.marks) else ""

    def _is_ringed(self, index: int) -> bool:
        """Whether an empty bubble has been circled, or drawn over along its outline."""
        is_heavy = self.bubbles.rim[index] > 1.5 * self.hand.rim + 0.08
        is_ringed = is_heavy or _sides(self.bubbles.outside[index], 0.25) >= 3
        return is_ringed and not len(self._beside(index))

    def faults(self) -> Iterator[str]:
        bubbles, inked = self.bubbles, np.flatnonzero(self.is_inked)
        yield from map(self._fault, inked)
        busy = (bubbles.outside.max(-1) > 0.25) | (bubbles.rim > 1.5 * self.hand.rim)
        if any(map(self._is_ringed, np.flatnonzero(busy & ~self.is_inked))):
            yield STRAY
        # Where any number may be ticked, to fill a cross in may be to take it back.
        are_ticks = all(len(line.means) == 1 for line in self.panel.lines)
        if are_ticks and len(inked) and self.ink[inked].max() > 1.9 * self.ink[inked].min():
            yield UNLIKE

    def chosen(self) -> list[list[str]]:
        """What is marked in each line."""
        flags = iter(self.is_inked)
        return [[text for text in line.means if next(flags)] for line in self.panel.lines]


def _spelling(panel: Panel, symbols: Sequence[str], writing: Sequence[float]) -> Reading:
    """The boxes are not read, but what is in them must be as long as what is bubbled."""
    text, columns = "".join(symbols), "".join(x or " " for x in symbols[-len(panel.boxes) :])
    written = sum(area > _SPECK for area in writing)
    if sum(area > _DIGIT for area in writing) > len(text) or (written and not text):
        return Reading(doubt=UNBUBBLED)
    if text and (" " in columns.strip() or not _NUMBER.fullmatch(text)):
        return Reading(doubt=NO_NUMBER)
    if 0 < written < sum(map(str.isdigit, text)):
        return Reading(doubt=UNWRITTEN)
    return Reading((text,))


def judged(page: Array, panel: Panel, measured: Measured, hand: Hand) -> Reading:
    if panel.holds == "writing":
        is_empty = measured.is_clear and sum(measured.writing) < _DIGIT
        return Reading() if is_empty else Reading(doubt=HANDWRITTEN)
    if not measured.is_clear:
        return Reading(doubt=UNCLEAR)
    judge = _Judge(page, panel, measured.bubbles, hand)
    chosen = judge.chosen()
    if fault := next(filter(None, judge.faults()), DOUBLE * any(own[1:] for own in chosen)):
        return Reading(doubt=fault)
    symbols = tuple("".join(own) for own in chosen)
    if panel.holds == "picks":
        return Reading(symbols)
    return _spelling(panel, symbols, measured.writing)


def wary(readings: Sequence[Reading]) -> list[Reading]:
    """Where a scanner has all but lost many of a page's marks, it may have lost others whole."""
    faint = sum(reading.doubt in (FAINT, UNBUBBLED, NO_NUMBER) for reading in readings)
    if faint < max(0.3 * sum(bool(own.doubt or any(own.entries)) for own in readings), 1):
        return list(readings)
    return [own if own.doubt or all(own.entries) else Reading(doubt=LOST) for own in readings]
