"""Verdicts on typed answers: right, follows, wrong (with the mistake) or unreadable."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import structs

from byhand.answers import Answer, Asked
from byhand.answers.closeness import is_misrounded, is_near, is_rounding_of
from byhand.answers.values import is_rough
from byhand.authoring.bank import Bank
from byhand.authoring.conventions import usual_name
from byhand.errors import InputError, KindError, unknown
from byhand.escaping import markdown_text
from byhand.marking.attempts import Attempt, Attempts
from byhand.marking.following import Follower
from byhand.marking.naming import named
from byhand.marking.rounding import could_be_rounding, edges, is_within_reach
from byhand.marking.verdicts import Verdict
from byhand.reading.text import tidied
from byhand.record.problem import LETTERS, Option, Part, Problem

_RIGHT, _WRONG = Verdict("right"), Verdict("wrong")
_NOT_CREDITED = Verdict(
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


class _Marker:
    """Marks a problem's parts in the order of its chain, keeping what the student has said."""

    def __init__(self, problem: Problem, bank: Bank | None) -> None:
        self.problem = problem
        self.follower = Follower(problem, bank)
        self.attempts = Attempts(self.follower)
        # Earlier answers as written, and as the exact values that their decimals stand for.
        self.written: dict[str, Any] = {}
        self.meant: dict[str, Any] = {}
        self.has_strayed = False
        # The places of decimals that stand for no known value: a calculator may have held more.
        self.unexplained_decimals: dict[str, int] = {}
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
        except KindError:
            raise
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
        due = self.follower.value(name, self.meant) if self.has_strayed else asked.key
        self.fitting[name] = []
        verdict, meant = self._judge(asked, answer, due)
        meant = meant if meant is None else asked.type.meant(answer, meant)
        written = asked.workable(answer)
        if written is None or not any(answer.decimals):
            written = written if meant is None else meant
        if written is None:
            return verdict
        is_unexplained = meant is None
        meant = written if is_unexplained else meant
        attempt = Attempt(asked, answer, meant, due, is_known_mistake=bool(self.fitting[name]))
        if verdict.verdict == "follows" and not self.attempts.carry_to(attempt):
            verdict = _NOT_CREDITED
        self.attempts.add(attempt, verdict)
        if is_unexplained and any(answer.decimals):
            self.unexplained_decimals[name] = asked.part.places or 0
        self.written[name], self.meant[name] = written, meant
        self.has_strayed |= meant != asked.key
        return verdict

    def _judge(self, asked: Asked, answer: Answer, due: Any) -> tuple[Verdict, Any]:
        """The verdict, and the value that the answer stands for if that is a known one.

        `due` is the part's value if it is worked rightly from the student's earlier answers.
        """
        part, type = asked.part, asked.type
        for right in asked.rights:
            if type.stands_for(answer, right):
                self.fitting[part.name] = None
                return _RIGHT, right
        mistakes = _fitting(asked, answer, asked.slips)
        self.fitting[part.name] = list(mistakes)
        if self.has_strayed and type.stands_for(answer, due, rough=True):
            return _FOLLOWS, due
        as_written = None
        if self.written != self.meant:
            as_written = self.follower.value(part.name, self.written)
        if type.stands_for(answer, as_written, rough=True):
            return _ROUNDED if could_be_rounding(part, answer, due) else _FOLLOWS, as_written
        # Rounding that no earlier answer shows is a guess, and a mistake that fits is likelier.
        may_be_rounded = as_written is not None or not mistakes
        if may_be_rounded and self._was_rounded(asked, answer, due, as_written):
            return _ROUNDED, None
        on_own_values = [] if mistakes else list(self._mistakes_on_own_values(part.name))
        mistakes = mistakes or _fitting(asked, answer, on_own_values)
        if not mistakes and self._kept_more_digits(asked, answer, due):
            return _FOLLOWS, None
        note = asked.remark(answer)
        if not (mistakes or note):
            # Whoever adds up square roots has rounded each of them.
            rough = (found for found in (*asked.slips, *on_own_values) if is_rough(found[1]))
            mistakes = {name: None for name, value in rough if is_near(part, answer, value, 2)}
        self.fitting[part.name] = list(mistakes)
        return Verdict("wrong", note=note), next(iter(mistakes.values()), None)

    def _mistakes_on_own_values(self, name: str) -> Iterator[tuple[str, Any]]:
        if self.has_strayed:
            yield from self.follower.slips(name, self.meant)
        if self.written != self.meant:
            yield from self.follower.slips(name, self.written)

    def _kept_more_digits(self, asked: Asked, answer: Answer, due: Any) -> bool:
        """Whether it follows from values of which earlier decimals are the roundings."""
        if due == asked.key or not could_be_rounding(asked.part, answer, due):
            return False
        moved = (
            self.follower.value(asked.part.name, {**self.meant, name: edge})
            for name, places in self.unexplained_decimals.items()
            for edge in edges(self.meant[name], places)
        )
        return bool(self.unexplained_decimals) and is_within_reach(asked.part, answer, due, moved)

    def _was_rounded(self, asked: Asked, answer: Answer, due: Any, as_written: Any) -> bool:
        """Whether rounding a step that is not written down gives the very digits of the answer."""
        part = asked.part
        # A tolerance is the quiz's own allowance for such rounding.
        if part.tolerance:
            return False
        starts = [(self.written, as_written)]
        # 0.66 for 2/3 is a wrong rounding, unless the student's earlier answers show rounded work.
        # A rough part has no route by hand that does not round.
        if as_written is not None or part.rough or not is_misrounded(part, answer, due):
            starts.append((self.meant if self.has_strayed else {}, due))
        return any(
            is_rounding_of(part, answer, way)
            for earlier, value in starts
            if could_be_rounding(part, answer, value)
            for way in self.follower.rounded_ways(part, earlier, value)
        )


def _fitting(asked: Asked, answer: Answer, slips: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Keep the mistakes whose values the answer stands for."""
    return {name: v for name, v in slips if asked.type.stands_for(answer, v, rough=True)}


def _with_mistake(verdict: Verdict, diagnosis: Verdict | None) -> Verdict:
    if diagnosis and verdict.consistent:
        return structs.replace(diagnosis, note=f"{diagnosis.note} {verdict.note}", consistent=True)
    return diagnosis or verdict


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
        if verdict.verdict == "wrong" and marker.fitting.get(name):
            verdicts[name] = _with_mistake(verdict, named(problem, asked, marker.fitting))
    return verdicts
