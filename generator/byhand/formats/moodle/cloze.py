"""Blanks in the syntax of Moodle's embedded answers, such as {2:MULTICHOICE:=True~False}."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm

from byhand.answers import Asked
from byhand.formats.exports.forms import Blank, Number, Pick, Span, Typed
from byhand.formats.exports.pages import phrase
from byhand.formats.moodle.numbers import (
    MOST_TEXTS,
    could_be_thousands,
    is_spellable,
    spellings,
    usual_spellings,
)
from byhand.marking.naming import could_be_guessed
from byhand.record.marks import exact
from byhand.record.problem import Part, Problem
from byhand.writing.numbers import in_full

# Moodle stores a question's mark in five digits.
_MOST_WEIGHT = 90_000
# A brace that would start a gap or its placeholder, or with which the MathJax filter, finding no
# partner, would turn the tags after it into text.
_LIVE_BRACE = re.compile(r"\{(?=\d*:[A-Z]|#\d|[^}<]*<)")
# These come before the decimals that end in a wildcard, which would take them too.
_NO_NUMBERS = {
    "*/*": "A fraction must be exact, and in lowest terms.",
    "*e*": "",
    "* *": "",
}
_IN_A_GAP = str.maketrans({"&": "&amp;", "#": r"\#", "}": r"\}", "~": r"&amp;\#126;", "\n": " "})


def outside_gaps(html: str) -> str:
    return _LIVE_BRACE.sub("&#123;", html)


@lru_cache(maxsize=256)
def weights(marks: tuple[float, ...], blanks: tuple[int, ...]) -> list[int]:
    """For each part, the whole-number weight of each of its blanks."""
    shares = [exact(mark) / count for mark, count in zip(marks, blanks, strict=True)]
    total = sum(share * count for share, count in zip(shares, blanks, strict=True))
    if not total:
        return [1] * len(shares)
    scale = min(Fraction(lcm(*(share.denominator for share in shares))), _MOST_WEIGHT / total)
    return [max(round(share * scale), int(share > 0)) for share in shares]


def _escaped(html: str) -> str:
    """Moodle decodes the entities in a gap once. A last backslash would hide the gap's end."""
    return html.translate(_IN_A_GAP) + " " * html.endswith("\\")


@lru_cache(maxsize=16_384)
def _alternative(html: str, share: float, feedback: str = "") -> str:
    """Older versions of Moodle take only whole percentages."""
    is_plain = not share and not html.startswith(("=", "%"))
    grade = "=" if share == 1 else "" if is_plain else f"%{round(100 * share)}%"
    return grade + _escaped(html) + (feedback and f"#{_escaped(phrase(feedback))}")


def _pick_type(pick: Pick) -> str:
    if pick.style != "menu":
        return "MULTIRESPONSE" if pick.style == "ticks" else "MULTICHOICE_V"
    # A drop-down list shows no maths.
    return "MULTICHOICE_H" if any("$" in x.shown for x in pick.options) else "MULTICHOICE"


def takes_fractions(blank: Blank) -> bool:
    return not isinstance(blank, Number) or is_spellable(*blank.right)


def _as_texts(number: Number, share: float) -> Iterator[str]:
    """The first that fits counts, and the first right one is shown as the answer."""
    texts = dict.fromkeys(
        (text for span in number.right for text in spellings(span, number.places)), (1.0, "")
    )
    for span, sentence in number.wrong:
        own = spellings(span, number.places) if share and is_spellable(span) else []
        if not own or len(texts) + len(own) > MOST_TEXTS:
            own = usual_spellings(span, number.places)
        for position, text in enumerate(own):
            texts.setdefault(text, (share, sentence if position < 3 else ""))
    for text in [text[:-1] for text in texts if text[-1] == "*" and could_be_thousands(text[:-1])]:
        texts.setdefault(text, (0, ""))
    yield from (_alternative(text, *then) for text, then in texts.items() if "*" not in text)
    if number.places:
        yield from (_alternative(text, 0, why) for text, why in _NO_NUMBERS.items())
        yield from (_alternative(text, *then) for text, then in texts.items() if "*" in text)


def _range(span: Span) -> str:
    return f"{in_full((span.low + span.high) / 2)}:{in_full((span.high - span.low) / 2)}"


def _type_and_alternatives(blank: Blank, part: Part, share: float) -> tuple[str, Sequence[str]]:
    match blank:
        case Number() if takes_fractions(blank):
            return "SHORTANSWER", list(_as_texts(blank, share))
        case Number(right, wrong):
            finite = [(span, sentence) for span, sentence in wrong if not span.is_infinite]
            slips = [_alternative(_range(span), share, sentence) for span, sentence in finite]
            return "NUMERICAL", [_alternative(_range(span), 1) for span in right] + slips
        case Pick(style, options, chosen, feedback):
            lost = 0 if style == "ticks" else -part.penalty
            texts = [option.shown if style == "menu" else option.in_full for option in options]
            alternatives = [
                _alternative(phrase(text), 1 if index in chosen else lost, feedback.get(index, ""))
                for index, text in enumerate(texts)
            ]
            name = _pick_type(blank)
            # A radio button cannot be cleared, and no student may be forced to risk marks.
            return name, alternatives + ["No answer"] * bool(lost and name != "MULTICHOICE")
        case Typed(texts):
            # These are compared as plain text, in which a star is a wildcard.
            literal = (text.replace("*", r"\*") for text in texts)
            return "SHORTANSWER", [_alternative(text, 1) for text in literal]


def gap(blank: Blank, weight: int, problem: Problem, part: Part, is_alone: bool) -> str:
    """A mistake earns no share in one gap of several, nor in one that a guess could fill."""
    has_share = part.mistake_share and is_alone and not could_be_guessed(Asked(problem, part))
    name, alternatives = _type_and_alternatives(blank, part, part.mistake_share if has_share else 0)
    return f"{{{weight}:{name}:{'~'.join(alternatives)}}}"
