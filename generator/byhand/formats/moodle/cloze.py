"""Blanks in the syntax of Moodle's embedded answers, such as {2:NUMERICAL:=5.333333:0.005}."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm

from byhand.formats.exports.decimals import decimal_text, margin
from byhand.formats.exports.forms import Blank, Number, Pick, Typed
from byhand.formats.exports.pages import phrase

# Moodle stores a question's mark in five digits.
_MOST_WEIGHT = 90_000
# A brace that would start a gap or its placeholder, or with which the MathJax filter, finding no
# partner, would turn the tags after it into text.
_LIVE_BRACE = re.compile(r"\{(?=\d*:[A-Z]|#\d|[^}<]*<)")
_IN_A_GAP = str.maketrans({"&": "&amp;", "#": r"\#", "}": r"\}", "~": r"&amp;\#126;", "\n": " "})


def outside_gaps(html: str) -> str:
    return _LIVE_BRACE.sub("&#123;", html)


@lru_cache(maxsize=256)
def weights(marks: tuple[float, ...], blanks: tuple[int, ...]) -> list[int]:
    """For each part, the whole-number weight of each of its blanks."""
    shares = [Fraction(str(mark)) / count for mark, count in zip(marks, blanks, strict=True)]
    total = sum(share * count for share, count in zip(shares, blanks, strict=True))
    if not total:
        return [1] * len(shares)
    scale = min(Fraction(lcm(*(share.denominator for share in shares))), _MOST_WEIGHT / total)
    return [max(round(share * scale), int(share > 0)) for share in shares]


def _escaped(html: str) -> str:
    """Moodle decodes the entities in a gap once. A last backslash would hide the gap's end."""
    return html.translate(_IN_A_GAP) + " " * html.endswith("\\")


def _alternative(html: str, right: bool, feedback: str = "") -> str:
    grade = "=" if right else "%0%" * html.startswith(("=", "%"))
    return grade + _escaped(html) + (feedback and f"#{_escaped(phrase(feedback))}")


def _pick_type(pick: Pick) -> str:
    if pick.style != "menu":
        return "MULTIRESPONSE" if pick.style == "ticks" else "MULTICHOICE_V"
    # A drop-down list shows no maths.
    return "MULTICHOICE_H" if any("$" in x.shown for x in pick.options) else "MULTICHOICE"


def _type_and_alternatives(blank: Blank) -> tuple[str, Sequence[str]]:
    match blank:
        case Number(right, wrong, places):
            tolerance = decimal_text(margin(places))
            return "NUMERICAL", [
                _alternative(f"{decimal_text(key)}:{tolerance}", key in right, wrong.get(key, ""))
                for key in (*right, *wrong)
            ]
        case Pick(_, options, chosen, feedback):
            return _pick_type(blank), [
                _alternative(phrase(option.shown), index in chosen, feedback.get(index, ""))
                for index, option in enumerate(options)
            ]
        case Typed(texts):
            # These are compared as plain text, in which a star is a wildcard.
            literal = (text.replace("*", r"\*") for text in texts)
            return "SHORTANSWER", [_alternative(text, True) for text in literal]


def gap(blank: Blank, weight: int) -> str:
    name, alternatives = _type_and_alternatives(blank)
    return f"{{{weight}:{name}:{'~'.join(alternatives)}}}"
