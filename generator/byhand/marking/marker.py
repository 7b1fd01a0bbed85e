"""Verdicts on typed answers: right, follows, wrong (with the mistake) or unreadable."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from byhand import limits
from byhand.answers.comparing import is_misrounded, is_near, is_rounding_of, stands_for
from byhand.answers.remarks import remark
from byhand.answers.typed import Answer, prepared, read_answer
from byhand.answers.values import decode, is_rough
from byhand.authoring.bank import Bank
from byhand.errors import InputError, unknown
from byhand.escaping import markdown_text
from byhand.marking.following import Follower
from byhand.marking.rounding import all_rounded
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import Q, approximate, exact, leaves
from byhand.reading.text import tidied
from byhand.record.problem import EXACT_TYPES, LETTERS, Part, Problem

_RIGHT = Verdict("right")
_FOLLOWS = Verdict(
    "follows", note="The method is right, but it starts from an earlier answer of yours."
)
_ROUNDED = Verdict(
    "follows",
    note="Your working is right, but rounding along the way moved the result. "
    "Round only at the end.",
)
_LETTER = re.compile(
    r"(?:(?:option|answer):? )?\(?([a-z])(?:\)|[.:]|$)(?: (.*))?", re.I | re.S | re.A
)
# Rounding moves a result by less than this many units of its last place, plus this share of it.
_DRIFT = (30, Q(1, 20))
# A value this many times the right one is not worked on: it could make a power of e explode.
_WILDEST = 10_000

# Each mistake's name and the value that it gives.
_Slips = Iterable[tuple[str, Any]]


def _size(value: Any) -> Q:
    return max(abs(approximate(exact(number))) for number in leaves(value))


class _Marker:
    """Marks a problem's parts in the order of its chain, keeping what the student has said."""

    def __init__(self, problem: Problem, bank: Bank | None) -> None:
        self.problem = problem
        self.follower = Follower(problem, bank)
        # Earlier answers as written, and as the exact values that their decimals stand for.
        self.written: dict[str, Any] = {}
        self.meant: dict[str, Any] = {}
        self.has_strayed = False

    def mark(self, part: Part, typed: str) -> Verdict:
        try:
            text = prepared(part, typed)
            if part.type == "text" and (verdict := _in_words(part, text)):
                return verdict
            if self.problem.options and part.name == self.problem.parts[0].name:
                return self._among_options(part, text)
            return self._by_value(part, text)
        except InputError as error:
            return Verdict("unreadable", note=markdown_text(str(error)))

    def _among_options(self, part: Part, text: str) -> Verdict:
        options = self.problem.options or ()
        letter = _LETTER.fullmatch(text)
        index = LETTERS.index(letter[1].upper()) if letter else len(LETTERS)
        if letter and index < len(options):
            option = options[index]
            # "B: F = 8" is the key's own wording, but "A: 1, B: 2" is a value.
            wordings = (None, tidied(option.shown), tidied(part.shown.partition(": ")[2]))
            if letter[2] in wordings or part.type in ("number", "count", "point", "line"):
                return _RIGHT if option.right else self._wrong(option.mistake)
        elif letter and not letter[2]:
            raise InputError(
                f"There is no option {letter[1]}. Give A to {LETTERS[len(options) - 1]}."
            )
        return self._by_value(part, text)

    def _wrong(self, name: str | None) -> Verdict:
        sentences = (mistake.sentence for mistake in self.problem.mistakes if mistake.name == name)
        return Verdict("wrong", name, next(sentences, ""))

    def _slips(self, part: Part) -> Iterator[tuple[str, Any]]:
        for mistake in self.problem.mistakes:
            if part.name in mistake.values:
                yield mistake.name, mistake.values[part.name]

    def _read(self, part: Part, text: str) -> Answer:
        key, points = self.problem.answers[part.name], self.problem.given.get("points", ())
        try:
            return read_answer(part, text, key, points)
        except InputError:
            # Some values have another length, as the trace of a run that was stopped early has.
            for other in (*part.also, *(value for _, value in self._slips(part))):
                if isinstance(other, list) and other and len(other) != len(key):
                    with suppress(InputError):
                        answer = read_answer(part, text, other, points)
                        if stands_for(part, answer, decode(part.type, other), rough=True):
                            return answer
            raise

    def _by_value(self, part: Part, text: str) -> Verdict:
        answer = self._read(part, text)
        key = decode(part.type, self.problem.answers[part.name])
        verdict, meant = self._judge(part, answer, key)
        written = _workable(part, answer.value, key)
        if written is None or (part.type in EXACT_TYPES and not any(answer.decimals)):
            written = written if meant is None else meant
        if written is not None:
            self.written[part.name] = written
            self.meant[part.name] = written if meant is None else meant
            self.has_strayed |= self.meant[part.name] != key
        return verdict

    def _judge(self, part: Part, answer: Answer, key: Any) -> tuple[Verdict, Any]:
        """The verdict, and the value that the answer stands for if that is a known one."""
        for right in (key, *(decode(part.type, other) for other in part.also)):
            if stands_for(part, answer, right):
                return _RIGHT, right
        own = self.follower.value(part.name, self.meant) if self.has_strayed else key
        if self.has_strayed and stands_for(part, answer, own, rough=True):
            return _FOLLOWS, own
        literal = None
        if self.written != self.meant:
            literal = self.follower.value(part.name, self.written)
        is_exact = part.type in EXACT_TYPES
        if stands_for(part, answer, literal, rough=True):
            is_rounded = is_exact and is_near(part, answer, own, *_DRIFT)
            return _ROUNDED if is_rounded else _FOLLOWS, literal
        slips = [(name, decode(part.type, value)) for name, value in self._slips(part)]
        slip = self._first_slip(part, answer, slips)
        # Rounding that no earlier answer shows is a guess, and a mistake that fits is likelier.
        may_be_rounded = is_exact and (literal is not None or not slip)
        if may_be_rounded and self._was_rounded(part, answer, own, literal):
            return _ROUNDED, None
        if slip:
            return slip
        slips += self._slips_on_own_values(part)
        return self._first_slip(part, answer, slips) or (
            self._inexact(part, answer, key, slips),
            None,
        )

    def _inexact(self, part: Part, answer: Answer, key: Any, slips: _Slips) -> Verdict:
        """For an answer that is no known value."""
        if note := remark(part, answer, key):
            return Verdict("wrong", note=note)
        for name, value in slips:
            # Whoever adds up square roots has rounded each of them.
            if is_rough(value) and is_near(part, answer, value, units=2):
                return self._wrong(name)
        return Verdict("wrong")

    def _first_slip(self, part: Part, answer: Answer, slips: _Slips) -> tuple[Verdict, Any] | None:
        for name, value in slips:
            if stands_for(part, answer, value, rough=True):
                return self._wrong(name), value
        return None

    def _slips_on_own_values(self, part: Part) -> Iterator[tuple[str, Any]]:
        if self.has_strayed:
            yield from self.follower.slips(part.name, self.meant)
        if self.written != self.meant:
            yield from self.follower.slips(part.name, self.written)

    def _was_rounded(self, part: Part, answer: Answer, own: Any, literal: Any) -> bool:
        starts = [(self.written, literal)]
        # 0.66 for 2/3 is a wrong rounding, unless the student's earlier answers show rounded work.
        if literal is not None or not is_misrounded(part, answer, own):
            starts.append((self.meant if self.has_strayed else {}, own))
        return any(
            is_rounding_of(part, answer, way)
            for earlier, value in starts
            if any(answer.decimals) and is_near(part, answer, value, *_DRIFT)
            for way in self.follower.rounded_ways(part, earlier, value)
        )


def _workable(part: Part, value: Any, key: Any) -> Any:
    """A student's value in a form that every chain can take, or None if it has none."""
    if _size(value) > _WILDEST * (1 + _size(key)):
        return None
    if part.type not in EXACT_TYPES:
        return value if all(isinstance(entry, int) for entry in leaves(value)) else None
    is_short = all(isinstance(n, Q) and n.denominator <= 10**limits.DIGITS for n in leaves(value))
    return value if is_short else all_rounded(value, limits.DIGITS)


def _in_words(part: Part, text: str) -> Verdict | None:
    """A person's verdict on an answer in words, or the model answer itself."""
    if text.lower() == "wrong":
        return Verdict("wrong")
    return _RIGHT if text.lower() == "right" or text == prepared(part, part.typed) else None


def part_named(problem: Problem, name: str) -> Part:
    parts = {part.name: part for part in problem.chain}
    plain = re.sub(r"[- ]", "_", name.strip().lower())
    for spelling in (name, plain, re.sub("center|centroid", "centre", plain)):
        if spelling in parts:
            return parts[spelling]
    raise unknown("answer", name, parts)


def mark(
    problem: Problem, typed: Mapping[str, str], bank: Bank | None = None
) -> dict[str, Verdict]:
    """A verdict for each part in `typed`, asked or not, in the order of the chain.

    A `text` part takes a person's verdict: "right" or "wrong".
    """
    texts: dict[str, str] = {}
    for name, text in typed.items():
        part = part_named(problem, name)
        if part.name in texts:
            raise InputError(f"The answer {part.name} is given twice. Keep one.")
        texts[part.name] = str(text)
    marker = _Marker(problem, bank)
    return {p.name: marker.mark(p, texts[p.name]) for p in problem.chain if p.name in texts}
