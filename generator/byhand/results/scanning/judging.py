"""From measured ink to entries. Whatever is not plainly a mark or plainly none is a doubt."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from byhand.record.answer_sheets import NO, Panel
from byhand.results.scanning.locating import SCALE, Array, centile
from byhand.results.scanning.measuring import Measured, Writing, line_through
from byhand.results.scanning.readings import DROPPED, UNCLEAR, Reading
from byhand.results.scans import HANDWRITTEN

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
# What is nowhere darker than this is taken for the other side of the paper.
_SHOWS_THROUGH = 0.1
# A stroke this dark is ink, however little of it is inside the bubble.
_GRAZE = 0.2
# In black and white, a faint mark may leave only a speck, or thicken the printed outline.
_SPECK, _THICKER = 0.12, 1.33
_NUMBER = re.compile(r"-?(\d*\.)?\d+(/(\d*\.)?\d+)?")
# Square millimetres of ink in a box: less than any digit, and more than a speck.
_STROKE = 0.45
# Millimetres: no minus sign is as tall, and no digit as short.
_DASH = 1.6


class Hand(NamedTuple):
    """How one page's student marks, and how its empty bubbles look."""

    # The ink in an empty bubble, how much that varies, and the ink on its outline.
    paper: float
    grain: float
    rim: float
    # The ink in each bubble that seems marked, and the usual darkness of a stroke.
    marks: Array
    darkness: float
    # On how many sides its larger marks overflow: a little, and a long way.
    overflow: Array
    # Whether the student writes numbers in their boxes.
    writes: bool
    # Whether the scan is in black and white, and whether a faint mark may have vanished whole.
    is_bilevel: bool
    drops: bool


def _overflow(outside: Array, darkest: Array) -> Array:
    """For each bubble, quarter and distance, whether there is ink outside."""
    # numpy is slow over a short last axis.
    by_angle = outside.reshape(len(outside), 4, outside.shape[1] // 4, 2).transpose(2, 0, 1, 3)
    quarters = np.ascontiguousarray(by_angle).max(0)
    return np.asarray(quarters > np.maximum(0.3 * darkest, 0.2)[:, None, None])


def hand_of(panels: Sequence[Measured], is_bilevel: bool, dark_marks: bool) -> Hand:
    bubbles = zip(*(own.bubbles for own in panels), strict=True)
    _, _, rim, ink, darkest, _, _, outside = map(np.concatenate, bubbles)
    empty = ink < _MARKED
    paper, high = [centile(ink[empty], n) for n in (40, 85)] if empty.sum() > 8 else (0, 0)
    marked = ink - paper >= _MARKED
    # With few marks to go by, the pen is taken for a dark one.
    darkness = np.median([*darkest[marked], 0.9, 0.9])
    usual_rim = float(np.median(rim[empty])) if empty.any() else 1
    sides = np.vstack([_overflow(outside, darkest)[marked].sum(1), np.zeros((2, 2))])
    overflow = np.percentile(sides, 75, axis=0, method="lower")
    # Of the grids with a mark, those that have writing too. An id alone says little.
    grids = [own.writing for own in panels if own.writing[1:] and own.bubbles.ink.max() > _MARKED]
    writes = sum(max(boxes).area > _STROKE for boxes in grids) > max(len(grids) / 2, 1)
    marks = ink[marked] - paper
    # A page of nothing but faint marks must not pass for rough paper.
    grain = min(1.5 * (high - paper), _EMPTY / 2)
    # A page with no mark at all is just blank.
    drops = is_bilevel and bool(marked.any()) and not dark_marks
    return Hand(paper, grain, usual_rim, marks, darkness, overflow, writes, is_bilevel, drops)


class _Judge:
    def __init__(self, page: Array, panel: Panel, measured: Measured, hand: Hand) -> None:
        bubbles = measured.bubbles
        self.page, self.panel, self.bubbles, self.hand = page, panel, bubbles, hand
        self.ink = bubbles.ink - hand.paper
        is_trace = (self.ink >= _EMPTY + hand.grain) & (bubbles.darkest >= _SHOWS_THROUGH)
        self.is_inked = is_trace | (self.ink >= _MARKED)
        # Which boxes hold a digit, and not just a speck. Writing vouches for a number's length.
        self.digits = [own.area > _STROKE and own.height >= _DASH for own in measured.writing]
        self.is_written = any(self.digits)
        self.is_solid = bubbles.lightest > 0.55 * bubbles.darkest
        self.overflow = _overflow(bubbles.outside, bubbles.darkest)

    def _is_crossed(self, index: int) -> bool:
        """Whether strokes stick out of it, as they do not out of the student's other marks."""
        (near, far), (usual_near, usual_far) = self.overflow[index].sum(0), self.hand.overflow
        if self.is_solid[index]:
            is_struck = self.overflow[index, :, 1].reshape(2, 2).all(0).any() and not usual_far
            return bool(far >= 3 or is_struck or (near >= 3 and not usual_near))
        is_heavy = self.ink[index] > 1.3 * centile(self.hand.marks, 50)
        # However large the student's own crosses, one with four long arms may cancel another.
        return bool(far >= (4 if usual_far and not is_heavy else 3))

    def _is_vouched_for(self, index: int) -> bool:
        """Whether it is a digit's bubble, under a box in which a digit is written."""
        lines = self.panel.lines
        column, text = [(n, x) for n, line in enumerate(lines) for x in line.means][index]
        return self.is_written and text.isdigit() and self.digits[column - len(lines)]

    def _fault(self, index: int) -> str:
        """Why an inked bubble cannot be taken for a mark, if there is a reason."""
        ink, darkest, hand = self.ink[index], self.bubbles.darkest[index], self.hand
        if ink < _MARKED or darkest < np.clip(0.62 * hand.darkness, 0.24, 0.5):
            return FAINT
        if self._is_crossed(index):
            return CROSSED
        # The rest could only be one mark too many.
        if self._is_vouched_for(index):
            return ""
        # Black and white turns a smudge into a small blot, as dark as a whole fill.
        is_small = ink < 0.92 and self.bubbles.rim[index] < 1.25 * hand.rim
        if hand.is_bilevel and is_small and centile(hand.marks, 25) > 0.98:
            return FAINT
        centre, radius = self.bubbles.centres[index], self.panel.radius
        if not self.is_solid[index] and line_through(self.page, centre, radius) > 0.4 * darkest:
            return STRAY
        alike = np.sum(np.abs(np.log(hand.marks / ink)) < np.log(1.9)) - 1
        is_odd = alike < 0.12 * len(hand.marks) or darkest > hand.darkness + 0.33
        return UNLIKE if len(hand.marks) > 4 and is_odd else ""

    def _has_ring(self) -> bool:
        """Whether an empty bubble has been circled, or drawn over along its outline."""
        bubbles, empty = self.bubbles, ~self.is_inked
        usual = max(self.hand.rim, centile(bubbles.rim, 30) * (empty.sum() > 8))
        if np.any(empty & (bubbles.rim > 1.3 * usual + 0.06)):
            return True
        # In a grid, the marks next to a bubble may have inked the gaps round it.
        near = 3.7 * self.panel.radius * SCALE
        return any(
            np.all(np.hypot(*(bubbles.centres[self.is_inked] - centre).T) > near)
            for centre in bubbles.centres[empty & (self.overflow.any(-1).sum(-1) >= 3)]
        )

    def faults(self) -> Iterator[str]:
        inked = np.flatnonzero(self.is_inked)
        yield from map(self._fault, inked.tolist())
        if self._has_ring():
            yield STRAY
        # Whoever ticks without marking the noes may fill a cross in to take it back.
        are_ticks = all(line.means[1:] in ((), (NO,)) for line in self.panel.lines)
        if (
            are_ticks
            and 0 < len(inked) < len(self.panel.lines)
            and self.ink[inked].max() > 1.9 * self.ink[inked].min()
        ):
            yield UNLIKE

    def has_a_graze(self, symbols: Sequence[str]) -> bool:
        """Whether a stroke that is too slight to count touches a line with no mark."""
        is_gap = np.repeat([not own for own in symbols], [len(x.means) for x in self.panel.lines])
        return not self.is_written and bool(np.any(is_gap & (self.bubbles.darkest >= _GRAZE)))

    def may_lack_a_mark(self, symbols: Sequence[str]) -> bool:
        """Whether the page would look the same had the student made one more mark, but faintly."""
        if self.panel.holds == "picks":
            return not all(symbols)
        if not self.is_written:
            return any(symbols) or not self.hand.writes
        # A student may have left the minus sign out of the boxes. Its bubble comes first.
        speck, rim = self.bubbles.speck[0], self.bubbles.rim
        is_traced = speck > _SPECK or rim[0] > _THICKER * max(self.hand.rim, centile(rim, 40))
        return self.panel.holds == "number" and not symbols[0] and bool(is_traced)

    def chosen(self) -> list[list[str]]:
        """What is marked in each line."""
        flags = iter(self.is_inked)
        return [[text for text in line.means if next(flags)] for line in self.panel.lines]


def _spelling(
    panel: Panel, symbols: Sequence[str], writing: Sequence[Writing], writes: bool
) -> Reading:
    """The boxes are not read, but what is in them must be as long as what is bubbled."""
    text, columns = "".join(symbols), "".join(x or " " for x in symbols[-len(panel.boxes) :])
    written = [place for place, own in enumerate(writing) if own.area > _STROKE]
    # A minus sign may have been given a box of its own.
    if text[:1] == "-" and written and writing[written[0]].height < _DASH:
        written.pop(0)
    if written and written[-1] - written[0] >= len(columns.strip()):
        return Reading(doubt=UNBUBBLED)
    if text and (" " in columns.strip() or not _NUMBER.fullmatch(text)):
        return Reading(doubt=NO_NUMBER)
    if (written or writes) and len(written) < len(columns.strip().replace(".", "")):
        return Reading(doubt=UNWRITTEN)
    return Reading((text,))


def judged(page: Array, panel: Panel, measured: Measured, hand: Hand) -> Reading:
    if panel.holds == "writing":
        is_empty = measured.is_clear and sum(own.area for own in measured.writing) < 2 * _STROKE
        return Reading() if is_empty else Reading(doubt=HANDWRITTEN)
    if not measured.is_clear:
        return Reading(doubt=UNCLEAR)
    judge = _Judge(page, panel, measured, hand)
    chosen = judge.chosen()
    if fault := next(filter(None, judge.faults()), DOUBLE * any(own[1:] for own in chosen)):
        return Reading(doubt=fault)
    symbols = tuple("".join(own) for own in chosen)
    reading = Reading(symbols)
    if panel.holds != "picks":
        reading = _spelling(panel, symbols, measured.writing, hand.writes)
    if reading.doubt:
        return reading
    if judge.has_a_graze(symbols):
        return Reading(doubt=FAINT)
    if hand.drops and judge.may_lack_a_mark(symbols):
        return Reading(doubt=DROPPED)
    return reading


def wary(readings: Sequence[Reading]) -> list[Reading]:
    """Where a scanner has all but lost many of a page's marks, it may have lost others whole."""
    faint = sum(reading.doubt in (FAINT, UNBUBBLED, NO_NUMBER) for reading in readings)
    if faint < max(0.3 * sum(own.is_marked for own in readings), 1):
        return list(readings)
    return [own if own.doubt or all(own.entries) else Reading(doubt=LOST) for own in readings]
