"""Verdicts on typed answers: right, follows, wrong (with the mistake) or unreadable."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from byhand.answers import Answer, Asked
from byhand.answers.closeness import is_misrounded, is_near, is_rounding_of
from byhand.answers.values import is_rough
from byhand.authoring.bank import Bank
from byhand.authoring.conventions import usual_name
from byhand.errors import InputError, unknown
from byhand.escaping import markdown_text
from byhand.marking.attempts import Attempts
from byhand.marking.following import Follower
from byhand.marking.naming import named
from byhand.marking.rounding import edges, is_within_reach
from byhand.marking.verdicts import Verdict
from byhand.maths.exact import Q
from byhand.reading.text import tidied
from byhand.record.problem import LETTERS, Option, Part, Problem

_RIGHT, _WRONG = Verdict("right"), Verdict("wrong")
_UNFOUNDED = Verdict(
    "wrong",
    note="This is consistent with your earlier answers, but it is not credited: marks are "
    "carried on only from a known mistake, a rounding or one slip.",
    consistent=True,
)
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


class _Marker:
    """Marks a problem's parts in the order of its chain, keeping what the student has said."""

    def __init__(self, problem: Problem, bank: Bank | None) -> None:
        self.problem = problem
        self.follower = Follower(problem, bank)
        self.attempts = Attempts(problem)
        # Earlier answers as written, and as the exact values that their decimals stand for.
        self.written: dict[str, Any] = {}
        self.meant: dict[str, Any] = {}
        self.has_strayed = False
        # The places of wrong decimals, behind which a calculator may have held more digits.
        self.blurred: dict[str, int] = {}
        # The mistakes that give each answer; None for a right one.
        self.fitting: dict[str, list[str] | None] = {}

    def mark(self, asked: Asked, given: object) -> Verdict:
        if asked.part.in_words and isinstance(given, bool):
            return _RIGHT if given else _WRONG
        try:
            typed = str(given)
            text = asked.prepared(typed)
            if asked.part.in_words and text == asked.prepared(asked.part.typed):
                return _RIGHT
            if asked.is_lettered and (option := self._option(asked.part, text)):
                self.fitting[asked.part.name] = [option.mistake] if option.mistake else []
                return _RIGHT if option.right else _WRONG
            return self._by_value(asked, asked.read(typed))
        except InputError as error:
            return Verdict("unreadable", note=markdown_text(str(error)))

    def _option(self, part: Part, text: str) -> Option | None:
        options = self.problem.options or ()
        letter = _LETTER.fullmatch(text)
        index = LETTERS.index(letter[1].upper()) if letter else len(LETTERS)
        if letter and index < len(options):
            option = options[index]
            # "B: F = 8" is the key's own wording, but "A: 1, B: 2" is a value.
            wordings = (None, tidied(option.shown), tidied(part.shown.partition(": ")[2]))
            if letter[2] in wordings or not (part.items or part.options):
                return option
        elif letter and not letter[2]:
            raise InputError(
                f"There is no option {letter[1]}. Give A to {LETTERS[len(options) - 1]}."
            )
        return None

    def _by_value(self, asked: Asked, answer: Answer) -> Verdict:
        name = asked.part.name
        own = self.follower.value(name, self.meant) if self.has_strayed else asked.key
        self.fitting[name] = []
        verdict, meant = self._judge(asked, answer, own)
        meant = meant if meant is None else asked.type.meant(answer, meant)
        written = asked.workable(answer)
        if written is None or not any(answer.decimals):
            written = written if meant is None else meant
        meant = written if meant is None else meant
        if verdict.verdict == "follows" and not self._is_founded(asked, own, meant):
            verdict = _UNFOUNDED
        if written is None:
            return verdict
        if verdict is _UNFOUNDED:
            self.attempts.refuse(asked)
        elif verdict.verdict == "wrong":
            due = own if self._rests_on_attempts(asked, own) else None
            self.attempts.add_wrong(asked, answer, meant, due, bool(self.fitting[name]))
            if any(answer.decimals) and not self.fitting[name]:
                self.blurred[name] = asked.part.places or 0
        else:
            self.attempts.add_earned(asked, meant)
        self.written[name], self.meant[name] = written, meant
        self.has_strayed |= meant != asked.key
        return verdict

    def _is_founded(self, asked: Asked, own: Any, meant: Any) -> bool:
        """Whether an answer that follows rests on credible attempts alone."""
        return bool(own == asked.key) or (
            meant is not None
            and self._rests_on_attempts(asked, own)
            and self.attempts.carry_to(asked, meant)
        )

    def _rests_on_attempts(self, asked: Asked, own: Any) -> bool:
        if own == asked.key or not (unfounded := self.attempts.unfounded):
            return True
        founded = {name: value for name, value in self.meant.items() if name not in unfounded}
        return bool(self.follower.value(asked.part.name, founded) == own)

    def _judge(self, asked: Asked, answer: Answer, own: Any) -> tuple[Verdict, Any]:
        """The verdict, and the value that the answer stands for if that is a known one."""
        type, name = asked.type, asked.part.name
        for right in asked.rights:
            if type.stands_for(answer, right):
                self.fitting[name] = None
                return _RIGHT, right
        slips = _fitting(asked, answer, asked.slips)
        self.fitting[name] = list(slips)
        if self.has_strayed and type.stands_for(answer, own, rough=True):
            return _FOLLOWS, own
        literal = None
        if self.written != self.meant:
            literal = self.follower.value(name, self.written)
        if type.stands_for(answer, literal, rough=True):
            return _ROUNDED if is_near(asked.part, answer, own, *_DRIFT) else _FOLLOWS, literal
        # Rounding that no earlier answer shows is a guess, and a mistake that fits is likelier.
        if (literal is not None or not slips) and self._was_rounded(asked, answer, own, literal):
            return _ROUNDED, None
        if not slips:
            on_top = list(self._slips_on_own_values(name))
            slips = _fitting(asked, answer, on_top)
        if not slips and self._kept_more_digits(asked, answer, own):
            return _FOLLOWS, asked.workable(answer)
        note = asked.remark(answer)
        if not (slips or note):
            # Whoever adds up square roots has rounded each of them.
            rough = (slip for slip in (*asked.slips, *on_top) if is_rough(slip[1]))
            slips = {
                mistake: None for mistake, value in rough if is_near(asked.part, answer, value, 2)
            }
        self.fitting[name] = list(slips)
        return Verdict("wrong", note=note), next(iter(slips.values()), None)

    def _slips_on_own_values(self, name: str) -> Iterator[tuple[str, Any]]:
        if self.has_strayed:
            yield from self.follower.slips(name, self.meant)
        if self.written != self.meant:
            yield from self.follower.slips(name, self.written)

    def _kept_more_digits(self, asked: Asked, answer: Answer, own: Any) -> bool:
        """Whether it follows from values of which earlier wrong decimals are the roundings."""
        if not self.blurred or own in (None, asked.key) or asked.part.places is None:
            return False
        moved = (
            self.follower.value(asked.part.name, {**self.meant, name: edge})
            for name, places in self.blurred.items()
            for edge in edges(self.meant[name], places)
        )
        return is_within_reach(answer, own, moved, asked.part.places or 0)

    def _was_rounded(self, asked: Asked, answer: Answer, own: Any, literal: Any) -> bool:
        starts = [(self.written, literal)]
        # 0.66 for 2/3 is a wrong rounding, unless the student's earlier answers show rounded work.
        # A rough part has no route by hand that does not round.
        if literal is not None or asked.part.rough or not is_misrounded(asked.part, answer, own):
            starts.append((self.meant if self.has_strayed else {}, own))
        return any(
            is_rounding_of(asked.part, answer, way)
            for earlier, value in starts
            if any(answer.decimals) and is_near(asked.part, answer, value, *_DRIFT)
            for way in self.follower.rounded_ways(asked.part, earlier, value)
        )


def _fitting(asked: Asked, answer: Answer, slips: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Those mistakes, with their values, that the answer stands for."""
    return {name: v for name, v in slips if asked.type.stands_for(answer, v, rough=True)}


def part_named(problem: Problem, name: str) -> Part:
    parts = {part.name: part for part in problem.chain}
    plain = re.sub(r"[- ]", "_", name.strip().lower())
    for spelling in (name, plain, usual_name(plain)):
        if spelling in parts:
            return parts[spelling]
    raise unknown("answer", name, parts)


def mark(
    problem: Problem, typed: Mapping[str, object], bank: Bank | None = None
) -> dict[str, Verdict]:
    """A verdict for each part in `typed`, asked or not, in the order of the chain.

    For an answer in words, `True` or `False` is a person's verdict. No text is one.
    """
    texts: dict[str, object] = {}
    for name, text in typed.items():
        part = part_named(problem, name)
        if part.name in texts:
            raise InputError(f"The answer {part.name} is given twice. Keep one.")
        texts[part.name] = text
    marker = _Marker(problem, bank)
    answered = [Asked(problem, part) for part in problem.chain if part.name in texts]
    verdicts = {asked.part.name: marker.mark(asked, texts[asked.part.name]) for asked in answered}
    for asked in answered:
        verdict = verdicts[name := asked.part.name]
        if verdict.verdict == "wrong" and not verdict.consistent and marker.fitting.get(name):
            verdicts[name] = named(problem, asked, marker.fitting) or verdict
    return verdicts
