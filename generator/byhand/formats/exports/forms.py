"""A part as blanks that another system marks one by one.

Filled in rightly, a form gets full marks; filled in any other way, it does not.
"""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, Literal, NamedTuple, TypeAlias

from byhand.answers import Asked, Field
from byhand.answers.intervals import margin
from byhand.formats.exports.gaps import Gaps, gaps_of, list_guidance, list_spellings
from byhand.marking.naming import could_be_guessed
from byhand.maths.exact import ABOVE_ALL, Q
from byhand.record.problem import Label, Part, Problem

_MOST_LISTS = 48


class Span(NamedTuple):
    """A value, and the least and the greatest decimal that stand for it."""

    value: Q
    low: Q
    high: Q

    @property
    def is_infinite(self) -> bool:
        return abs(self.value) == ABOVE_ALL


class Number(NamedTuple):
    right: list[Span]
    # None touches a right one, and each has its feedback.
    wrong: list[tuple[Span, str]]
    # None where the entry must be exact.
    places: int | None


class Pick(NamedTuple):
    # With "ticks" all the right options are wanted; otherwise any one of them.
    style: Literal["menu", "buttons", "ticks"]
    options: Sequence[Label]
    # Positions among the options.
    right: list[int]
    wrong: dict[int, str]


class Typed(NamedTuple):
    right: list[str]


Blank: TypeAlias = Number | Pick | Typed


class Row(NamedTuple):
    # Markdown.
    label: str
    blanks: Sequence[Blank]


class Form(NamedTuple):
    rows: list[Row]
    # Markdown: how to fill it in, where that is not plain.
    note: str = ""
    # The statements and options that no row or button shows.
    listed: Sequence[Label] = ()
    is_matrix: bool = False

    @property
    def blanks(self) -> list[Blank]:
        return [blank for row in self.rows for blank in row.blanks]


def exact_to(places: int) -> int:
    """Entries of up to this many places are judged just as our marker judges them."""
    return 4 if places < 4 else places + 2


def _number(part: Part, places: int | None, right: list[Q], slips: list[tuple[Q, str]]) -> Number:
    def span(value: Q) -> Span:
        if places is None or abs(value) == ABOVE_ALL:
            return Span(value, value, value)
        half, scale = margin(value, places, part.tolerance), 10 ** exact_to(places)
        low, high = ceil((value - half) * scale), floor((value + half) * scale)
        return Span(value, Q(low, scale), Q(high, scale))

    keys, wrong = list(map(span, right)), dict[Span, str]()
    for value, sentence in slips:
        slip = span(value)
        if all(slip.high < key.low or key.high < slip.low for key in keys):
            wrong.setdefault(slip, sentence)
    return Number(keys, list(wrong.items()), places)


def _slips(asked: Asked, gaps: Gaps) -> list[tuple[tuple[Any, ...], str]]:
    """The entries that each known mistake gives. A guess or one blank is only a sign of it."""
    sentences = {mistake.name: mistake.sentence for mistake in asked.problem.mistakes}
    size = len(gaps.form.fields)
    start = "Y" if size == 1 and not could_be_guessed(asked) else "Perhaps y"
    if asked.is_lettered:
        options = enumerate(asked.problem.options or ())
        found = [((index,), option.mistake) for index, option in options if option.mistake]
    else:
        found = [(gaps.filled(value), name) for name, value in asked.slips]
    return [(each, start + sentences[name][1:]) for each, name in found if len(each) == size]


def _as_one_list(asked: Asked) -> Form | None:
    """Make one blank for a part with several right lists, so that nobody can mix their entries."""
    each = [list_spellings(asked, value) for value in asked.rights]
    texts = list(dict.fromkeys(text for texts in each for text in texts or ()))
    if None in each or len(texts) > _MOST_LISTS:
        return None
    blank = Typed([text.replace(", ", comma) for text in texts for comma in (",", ", ", " ")])
    return Form([Row("", [blank])], list_guidance(asked), asked.part.worded)


def form_of(problem: Problem, part: Part) -> Form | None:
    """Lay out a part's blanks, or return None where only a person can mark it soundly."""
    asked = Asked(problem, part)
    if not (gaps := Gaps(asked.form, tuple) if asked.is_lettered else gaps_of(asked)):
        return None
    form, places, size = gaps.form, gaps.places, len(gaps.form.fields)
    rights: list[tuple[Any, ...]]
    if asked.is_lettered:
        rights = [(index,) for index, option in enumerate(problem.options or ()) if option.right]
    else:
        rights = list(dict.fromkeys(map(gaps.filled, asked.rights)))
    slips = _slips(asked, gaps)
    if size > 1 and part.places is not None and rights[1:] == [tuple(-x for x in rights[0])]:
        # Of two opposite lists, the greater has its first entry that is not 0 positive.
        rights = [max(rights)]
        form = form._replace(
            note="Take the sign that makes the first entry that is not 0 positive."
        )
    if not size or (rights[1:] and any(len(x) > 1 for x in rights)):
        return _as_one_list(asked)
    if form.style == "tick":
        labels = [row.label for row in form.rows if row.label]
        ticked = [index for index, tick in enumerate(rights[0]) if tick]
        return Form([Row("", [Pick("ticks", labels, ticked, {})])])
    is_lone = size == 1 and not form.rows[0].label

    def blank(index: int, field: Field) -> Blank:
        right, wrong = [x[index] for x in rights], [(x[index], say) for x, say in slips]
        if field.style != "pick":
            return _number(part, places, right, wrong)
        feedback = {option: say for option, say in reversed(wrong) if option not in right}
        return Pick("buttons" if is_lone else "menu", field.options, right, feedback)

    blanks = iter([blank(index, field) for index, field in enumerate(form.fields)])
    rows = [
        Row(label.in_full if label else "", [next(blanks) for _ in fields])
        for label, fields in form.rows
    ]
    shown = [*(row.label for row in form.rows), *(form.fields[0].options if is_lone else ())]
    return Form(rows, form.note, [x for x in part.worded if x not in shown], form.is_matrix)
