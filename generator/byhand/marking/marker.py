"""Verdicts on typed answers: right, follows, wrong (with the mistake) or unreadable."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from byhand.answers import Answer, Asked
from byhand.answers.values import is_rough
from byhand.authoring.bank import Bank
from byhand.errors import InputError, unknown
from byhand.escaping import markdown_text
from byhand.marking.following import Follower
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import Q
from byhand.reading.text import tidied
from byhand.record.problem import LETTERS, Part, Problem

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

# Each mistake's name and the value that it gives.
_Slips = Iterable[tuple[str, Any]]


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
        asked = Asked(self.problem, part)
        try:
            text = asked.type.prepared(typed)
            if asked.type.in_words and (verdict := _in_words(asked, text)):
                return verdict
            if asked.is_lettered and (verdict := self._among_options(part, text)):
                return verdict
            return self._by_value(asked, typed)
        except InputError as error:
            return Verdict("unreadable", note=markdown_text(str(error)))

    def _among_options(self, part: Part, text: str) -> Verdict | None:
        options = self.problem.options or ()
        letter = _LETTER.fullmatch(text)
        index = LETTERS.index(letter[1].upper()) if letter else len(LETTERS)
        if letter and index < len(options):
            option = options[index]
            # "B: F = 8" is the key's own wording, but "A: 1, B: 2" is a value.
            wordings = (None, tidied(option.shown), tidied(part.shown.partition(": ")[2]))
            if letter[2] in wordings or not (part.items or part.options):
                return _RIGHT if option.right else self._wrong(option.mistake)
        elif letter and not letter[2]:
            raise InputError(
                f"There is no option {letter[1]}. Give A to {LETTERS[len(options) - 1]}."
            )
        return None

    def _wrong(self, name: str | None) -> Verdict:
        sentences = (mistake.sentence for mistake in self.problem.mistakes if mistake.name == name)
        return Verdict("wrong", name, next(sentences, ""))

    def _by_value(self, asked: Asked, typed: str) -> Verdict:
        answer, name = asked.read(typed), asked.part.name
        verdict, meant = self._judge(asked, answer)
        meant = meant if meant is None else asked.type.meant(answer, meant)
        written = asked.type.workable(answer, asked.key)
        if written is None or not any(answer.decimals):
            written = written if meant is None else meant
        if written is not None:
            self.written[name] = written
            self.meant[name] = written if meant is None else meant
            self.has_strayed |= self.meant[name] != asked.key
        return verdict

    def _judge(self, asked: Asked, answer: Answer) -> tuple[Verdict, Any]:
        """The verdict, and the value that the answer stands for if that is a known one."""
        type, name = asked.type, asked.part.name
        for right in asked.rights:
            if type.stands_for(answer, right):
                return _RIGHT, right
        own = self.follower.value(name, self.meant) if self.has_strayed else asked.key
        if self.has_strayed and type.stands_for(answer, own, rough=True):
            return _FOLLOWS, own
        literal = None
        if self.written != self.meant:
            literal = self.follower.value(name, self.written)
        if type.stands_for(answer, literal, rough=True):
            return _ROUNDED if type.is_near(answer, own, *_DRIFT) else _FOLLOWS, literal
        slip = self._first_slip(asked, answer, asked.slips)
        # Rounding that no earlier answer shows is a guess, and a mistake that fits is likelier.
        if (literal is not None or not slip) and self._was_rounded(asked, answer, own, literal):
            return _ROUNDED, None
        if slip:
            return slip
        slips = [*asked.slips, *self._slips_on_own_values(asked.part)]
        return self._first_slip(asked, answer, slips) or (self._inexact(asked, answer, slips), None)

    def _inexact(self, asked: Asked, answer: Answer, slips: _Slips) -> Verdict:
        """For an answer that is no known value."""
        if note := asked.remark(answer):
            return Verdict("wrong", note=note)
        for name, value in slips:
            # Whoever adds up square roots has rounded each of them.
            if is_rough(value) and asked.type.is_near(answer, value, units=2):
                return self._wrong(name)
        return Verdict("wrong")

    def _first_slip(
        self, asked: Asked, answer: Answer, slips: _Slips
    ) -> tuple[Verdict, Any] | None:
        for name, value in slips:
            if asked.type.stands_for(answer, value, rough=True):
                return self._wrong(name), value
        return None

    def _slips_on_own_values(self, part: Part) -> Iterator[tuple[str, Any]]:
        if self.has_strayed:
            yield from self.follower.slips(part.name, self.meant)
        if self.written != self.meant:
            yield from self.follower.slips(part.name, self.written)

    def _was_rounded(self, asked: Asked, answer: Answer, own: Any, literal: Any) -> bool:
        starts, type = [(self.written, literal)], asked.type
        # 0.66 for 2/3 is a wrong rounding, unless the student's earlier answers show rounded work.
        if literal is not None or not type.is_misrounded(answer, own):
            starts.append((self.meant if self.has_strayed else {}, own))
        return any(
            type.is_rounding_of(answer, way)
            for earlier, value in starts
            if any(answer.decimals) and type.is_near(answer, value, *_DRIFT)
            for way in self.follower.rounded_ways(asked.part, earlier, value)
        )


def _in_words(asked: Asked, text: str) -> Verdict | None:
    """A person's verdict on an answer in words, or the model answer itself."""
    if text.lower() == "wrong":
        return Verdict("wrong")
    is_right = text.lower() == "right" or text == asked.type.prepared(asked.part.typed)
    return _RIGHT if is_right else None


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
