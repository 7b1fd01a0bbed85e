"""From measured ink to entries. Whatever is not plainly a mark or plainly none is a doubt."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from byhand.record.answer_sheets import NO, Panel
from byhand.results.scanning import tuning
from byhand.results.scanning.locating import Array, centile
from byhand.results.scanning.measuring import Bubbles, Measured, Writing, line_through
from byhand.results.scanning.readings import DROPPED, FADED, UNCLEAR, Reading
from byhand.results.scans import HANDWRITTEN

FAINT = "A mark is faint, or has been rubbed out."
DOUBLE = "Two bubbles are marked where one should be."
CROSSED = "A mark may have been crossed out."
STRAY = "A line or a ring may not be meant as a mark."
UNLIKE = "A mark is unlike the others, and may be a slip or a change of mind."
UNBUBBLED = "A box is written in, but has no bubble marked under it."
UNWRITTEN = "A bubble is marked under an empty box."
NO_SIGN = "The number starts in the second box, so its minus sign may not be bubbled."
NO_NUMBER = "The bubbles do not spell a number."
# What a mark that is lost, or all but lost, leaves behind.
_SIGNS_OF_LOSS = (FAINT, UNBUBBLED, UNWRITTEN, NO_SIGN, NO_NUMBER)
# Ink outside a bubble is looked for on each of its sides.
_SIDES, _MOST_SIDES = 4, 3
_NUMBER = re.compile(r"-?(\d*\.)?\d+(/(\d*\.)?\d+)?")


class Habits(NamedTuple):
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
    is_black_and_white: bool
    may_lose_marks: bool


def _is_written(box: Writing) -> bool:
    return box.area > tuning.STROKE_AREA


def _is_digit(box: Writing) -> bool:
    """Whether a box holds a digit, and not just a speck or a minus sign."""
    return _is_written(box) and box.height >= tuning.DASH_HEIGHT


def _overflow(outside: Array, darkest: Array) -> Array:
    """Tell, for each bubble, quarter and distance, whether there is ink outside."""
    # numpy is slow over a short last axis.
    by_angle = outside.reshape(len(outside), _SIDES, outside.shape[1] // _SIDES, 2).transpose(
        2, 0, 1, 3
    )
    quarters = np.ascontiguousarray(by_angle).max(0)
    least = np.maximum(tuning.OVERFLOW_SHARE * darkest, tuning.STROKE_DARKNESS)
    return np.asarray(quarters > least[:, None, None])


def _writes_numbers(panels: Sequence[Measured]) -> bool:
    """Whether most of the grids with a mark have writing too. An id alone says little."""
    grids = [x.writing for x in panels if x.writing[1:] and x.bubbles.ink.max() > tuning.MARKED]
    return sum(any(map(_is_written, boxes)) for boxes in grids) > max(len(grids) / 2, 1)


def _is_solid(bubbles: Bubbles) -> Array:
    return bubbles.lightest > tuning.SOLID_SHARE * bubbles.darkest


def has_grey_fills(panels: Sequence[Measured]) -> bool:
    """Whether pencil shows as an even grey. Black and white makes it black, or else speckled."""
    bubbles = _all_bubbles(panels)
    fills = np.sum((bubbles.ink >= tuning.MARKED) & _is_solid(bubbles))
    return bool(fills >= tuning.ENOUGH_MARKS and bubbles.speck.max() < tuning.PURE_BLACK)


def _all_bubbles(panels: Sequence[Measured]) -> Bubbles:
    return Bubbles._make(map(np.concatenate, zip(*(own.bubbles for own in panels), strict=True)))


def habits_of(panels: Sequence[Measured], is_black_and_white: bool, dark_marks: bool) -> Habits:
    _, _, rim, ink, darkest, _, _, outside = _all_bubbles(panels)
    empty, paper, rough = ink < tuning.MARKED, 0.0, 0.0
    if empty.sum() >= tuning.ENOUGH_EMPTY:
        paper, rough = (centile(ink[empty], n) for n in (tuning.USUAL_EMPTY, tuning.ROUGH_EMPTY))
    marked = ink - paper >= tuning.MARKED
    # Two neat marks in a dark pen stand in where the student has made few.
    sides = np.vstack([_overflow(outside, darkest)[marked].sum(1), np.zeros((2, 2))])
    darkness = np.median([*darkest[marked], tuning.DARK_PEN, tuning.DARK_PEN])
    return Habits(
        paper=paper,
        # A page of nothing but faint marks must not pass for rough paper.
        grain=min(tuning.GRAIN_WEIGHT * (rough - paper), tuning.EMPTY / 2),
        rim=float(np.median(rim[empty])) if empty.any() else 1,
        marks=ink[marked] - paper,
        darkness=darkness,
        overflow=np.percentile(sides, tuning.LARGE_MARK_CENTILE, axis=0, method="lower"),
        writes=_writes_numbers(panels),
        is_black_and_white=is_black_and_white,
        may_lose_marks=is_black_and_white and not dark_marks,
    )


class _Judge:
    """The bubbles of one panel, against the rest of the page."""

    def __init__(self, page: Array, panel: Panel, measured: Measured, habits: Habits) -> None:
        bubbles = measured.bubbles
        self.page, self.panel, self.bubbles, self.habits = page, panel, bubbles, habits
        self.ink = bubbles.ink - habits.paper
        is_trace = self.ink >= tuning.EMPTY + habits.grain
        is_on_this_side = bubbles.darkest >= tuning.SHOWS_THROUGH
        self.is_inked = (is_trace & is_on_this_side) | (self.ink >= tuning.MARKED)
        self.digits = list(map(_is_digit, measured.writing))
        self.is_written = any(self.digits)
        self.starts_with_a_dash = any(map(_is_written, measured.writing[:1])) and not self.digits[0]
        self.is_solid = _is_solid(bubbles)
        self.overflow = _overflow(bubbles.outside, bubbles.darkest)

    def _is_crossed(self, index: int) -> bool:
        """Whether strokes stick out of it, as they do not out of the student's other marks."""
        (near, far), (usual_near, usual_far) = self.overflow[index].sum(0), self.habits.overflow
        if self.is_solid[index]:
            is_struck = self.overflow[index, :, 1].reshape(2, 2).all(0).any() and not usual_far
            return bool(far >= _MOST_SIDES or is_struck or (near >= _MOST_SIDES and not usual_near))
        is_heavy = self.ink[index] > tuning.HEAVY * centile(self.habits.marks, 50)
        # However large the student's own crosses, one with four long arms may cancel another.
        return bool(far >= (_SIDES if usual_far and not is_heavy else _MOST_SIDES))

    def _is_vouched_for(self, index: int) -> bool:
        """Whether it is a digit's bubble under a written digit, or the sign's under a dash."""
        lines = self.panel.lines
        if self.panel.has_sign and index == 0:
            return self.is_written and self.starts_with_a_dash
        column, text = [(n, x) for n, line in enumerate(lines) for x in line.means][index]
        return self.is_written and text.isdigit() and self.digits[column - len(lines)]

    def _is_blot(self, index: int) -> bool:
        """Whether it is a smudge, which black and white makes small but as dark as a fill."""
        habits, rim = self.habits, self.bubbles.rim[index]
        is_small = self.ink[index] < tuning.BLOT and rim < tuning.FILLED_TO_THE_RIM * habits.rim
        are_full = np.mean(habits.marks > tuning.FULL) > tuning.FULL_SHARE
        return bool(habits.is_black_and_white and is_small and are_full)

    def _is_odd(self, index: int) -> bool:
        """Whether few of the student's other marks are like it, or it is in another pen."""
        marks, darkness = self.habits.marks, self.habits.darkness
        alike = np.sum(np.abs(np.log(marks / self.ink[index])) < np.log(tuning.ALIKE)) - 1
        is_darker = self.bubbles.darkest[index] > darkness + tuning.OTHER_PEN
        is_odd = alike < tuning.ODD_SHARE * len(marks) or is_darker
        return bool(is_odd) and len(marks) >= tuning.ENOUGH_MARKS

    def _fault(self, index: int) -> str:
        """Say why an inked bubble cannot be taken for a mark, if there is a reason."""
        darkest, centre = self.bubbles.darkest[index], self.bubbles.centres[index]
        least = tuning.FAINT_SHARE * self.habits.darkness
        least = min(max(least, tuning.ALWAYS_FAINT), tuning.NEVER_FAINT)
        if self.ink[index] < tuning.MARKED or darkest < least:
            return FAINT
        if self._is_crossed(index):
            return CROSSED
        # The rest could only be one mark too many.
        if self._is_vouched_for(index):
            return ""
        if self._is_blot(index):
            return FAINT
        if not self.is_solid[index]:
            line = line_through(self.page, centre, self.panel.radius)
            if line > tuning.LINE_SHARE * darkest:
                return STRAY
        return UNLIKE if self._is_odd(index) else ""

    def _clean_rim(self) -> float:
        """Return the ink on an outline that has not been drawn over, in this part of the page."""
        is_known = np.sum(~self.is_inked) >= tuning.ENOUGH_EMPTY
        return max(self.habits.rim, centile(self.bubbles.rim, tuning.CLEAN_CENTILE) * is_known)

    def _has_ring(self) -> bool:
        """Whether an empty bubble has been circled, or drawn over along its outline."""
        bubbles, empty = self.bubbles, ~self.is_inked
        if np.any(bubbles.rim[empty] > tuning.DRAWN_OVER * self._clean_rim() + tuning.RING_MARGIN):
            return True
        # In a grid, the marks next to a bubble may have inked the gaps round it.
        near = tuning.NEIGHBOURHOOD * self.panel.radius * tuning.SCALE
        return any(
            np.all(np.hypot(*(bubbles.centres[self.is_inked] - centre).T) > near)
            for centre in bubbles.centres[empty & (self.overflow.any(-1).sum(-1) >= _MOST_SIDES)]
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
            and self.ink[inked].max() > tuning.ALIKE * self.ink[inked].min()
        ):
            yield UNLIKE

    def has_a_graze(self, symbols: Sequence[str]) -> bool:
        """Whether a stroke that is too slight to count touches a line with no mark."""
        is_gap = np.repeat([not own for own in symbols], [len(x.means) for x in self.panel.lines])
        is_grazed = self.bubbles.darkest >= tuning.STROKE_DARKNESS
        return not self.is_written and bool(np.any(is_gap & is_grazed))

    def may_lack_a_mark(self, symbols: Sequence[str]) -> bool:
        """Whether the page would look the same had the student made one more mark, but faintly."""
        if self.panel.holds == "picks":
            return not all(symbols)
        if not self.is_written:
            return any(symbols) or not self.habits.writes
        # A student may have left the minus sign out of the boxes. Its bubble comes first.
        has_speck = self.bubbles.speck[0] > tuning.SPECK_DARKNESS
        is_thicker = self.bubbles.rim[0] > tuning.DRAWN_OVER * self._clean_rim()
        return self.panel.has_sign and not symbols[0] and bool(has_speck or is_thicker)

    def chosen(self) -> list[list[str]]:
        """List what is marked in each line."""
        flags = iter(self.is_inked)
        return [[text for text in line.means if next(flags)] for line in self.panel.lines]


def _spelling(
    panel: Panel, symbols: Sequence[str], writing: Sequence[Writing], writes: bool
) -> Reading:
    """Read a grid. The boxes are not read, but each must agree with the column under it."""
    text, columns = "".join(symbols), symbols[panel.has_sign :]
    used = [place for place, symbol in enumerate(columns) if symbol]
    is_negative = text.startswith("-")
    for place, (symbol, box) in enumerate(zip(columns, writing, strict=True)):
        is_minus = is_negative and not any(columns[: place + 1]) and not _is_digit(box)
        if _is_written(box) and not symbol and not is_minus:
            return Reading(doubt=UNBUBBLED)
    has_gap = bool(used) and used[-1] - used[0] >= len(used)
    if text and (has_gap or not _NUMBER.fullmatch(text)):
        return Reading(doubt=NO_NUMBER)
    # A written point is too small to look for.
    are_written = all(_is_written(writing[place]) for place in used if columns[place] != ".")
    if not are_written and (writes or any(map(_is_written, writing))):
        return Reading(doubt=UNWRITTEN)
    # A written minus sign may be too slight to see, but it leaves its column empty.
    if panel.has_sign and used[:1] == [1] and not is_negative:
        return Reading(doubt=NO_SIGN)
    return Reading((text,))


class _Judged(NamedTuple):
    reading: Reading
    # Whether the panel would look the same had a mark been lost from it.
    may_lack_a_mark: bool = False


def _judged(page: Array, panel: Panel, measured: Measured, habits: Habits) -> _Judged:
    if panel.holds == "writing":
        has_words = sum(own.area for own in measured.writing) >= tuning.WORD_AREA
        if has_words or not measured.is_clear:
            return _Judged(Reading(doubt=HANDWRITTEN))
        return _Judged(Reading(), habits.may_lose_marks and not habits.writes)
    if not measured.is_clear:
        return _Judged(Reading(doubt=UNCLEAR))
    judge = _Judge(page, panel, measured, habits)
    chosen = judge.chosen()
    if fault := next(filter(None, judge.faults()), DOUBLE * any(own[1:] for own in chosen)):
        return _Judged(Reading(doubt=fault))
    symbols = tuple("".join(own) for own in chosen)
    reading = Reading(symbols)
    if panel.holds != "picks":
        reading = _spelling(panel, symbols, measured.writing, habits.writes)
    if reading.doubt:
        return _Judged(reading)
    if judge.has_a_graze(symbols):
        return _Judged(Reading(doubt=FAINT))
    return _Judged(reading, habits.may_lose_marks and judge.may_lack_a_mark(symbols))


def _has_lost_marks(readings: Sequence[Reading], habits: Habits) -> bool:
    """Whether the scan has lost marks. In grey, a few signs of it are the student's own slips."""
    signs = sum(own.doubt in _SIGNS_OF_LOSS for own in readings)
    marked = sum(own.is_marked for own in readings)
    return signs > 0 and (habits.may_lose_marks or signs >= tuning.FADED_SHARE * marked)


def judged(
    page: Array, panels: Sequence[Panel], measures: Sequence[Measured], habits: Habits
) -> list[Reading]:
    """Read each panel. A page that has lost marks vouches only for picks that have every row."""
    judgements = [_judged(page, *pair, habits) for pair in zip(panels, measures, strict=True)]
    readings = [own.reading for own in judgements]
    if not _has_lost_marks(readings, habits):
        return [Reading(doubt=DROPPED) if x.may_lack_a_mark else x.reading for x in judgements]
    for index, (panel, own) in enumerate(zip(panels, readings, strict=True)):
        is_vouched_for = panel.holds == "picks" and all(own.entries)
        if not (own.doubt or is_vouched_for):
            readings[index] = Reading(doubt=DROPPED if habits.may_lose_marks else FADED)
        elif habits.may_lose_marks and own.doubt in _SIGNS_OF_LOSS:
            # A scan in grey will show whether the fault is the student's or the scanner's.
            readings[index] = Reading(doubt=DROPPED)
    return readings
