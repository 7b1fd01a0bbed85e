"""The values of an own question's names on one paper, and its answers as their types hold them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.answers.values import encode
from byhand.authoring.own.options import Option, place_of, value_at
from byhand.authoring.own.scope import Scope, about
from byhand.errors import InputError
from byhand.formulas.evaluating import Chance, Evaluator
from byhand.formulas.filling import filled
from byhand.formulas.parsing import parsed
from byhand.formulas.tree import CONSTANTS, Node, Undefined
from byhand.formulas.values import described, is_matrix, too_large
from byhand.maths.exact import Q, is_symbolic, leaves, rounded
from byhand.reading.holes import HOLE
from byhand.reading.numbers import read_stored
from byhand.record.problem import PartType
from byhand.record.question import OwnPart

TRUTHS = ("True", "False")


def type_for(part: OwnPart, value: Any = None) -> PartType:
    """The type of a part's answer. Where that is not yet known, it is told from the `value`."""
    if part.type:
        return part.type
    if part.options:
        is_several = isinstance(part.right if value is None else value, tuple)
        return "selection" if is_several else "choice"
    if value is None:
        return "text" if part.answer is None else "number"
    sorts = {type(entry) if isinstance(entry, bool | str) else Q for entry in leaves(value)}
    if sorts == {Q}:
        return "matrix" if is_matrix(value) else "point" if isinstance(value, tuple) else "number"
    if not isinstance(value, tuple):
        return "choice"
    if sorts == {bool} and not is_matrix(value):
        return "truths"
    raise (InputError if value else Undefined)(
        f"It gives {described(value)} that is not all numbers. To pick words, add options."
    )


def _rounds_to_nothing(value: Any) -> bool:
    """Whether a student who wrote 0 could not be told from one who worked the answer out."""
    numbers = [entry for entry in leaves(value) if not isinstance(entry, bool | str)]
    return any(x != 0 for x in numbers) and not any(rounded(x, limits.PLACES) for x in numbers)


def constant_value(written: str) -> Any:
    """Return the value of a formula that has no variables."""
    if set((node := parsed(written)).names()) - set(CONSTANTS):
        raise InputError(
            "Give a number, a list such as [1, 2] or a matrix such as [[1, 2], [3, 4]]."
        )
    return Evaluator({})(node)


class Solver:
    """Works each name out once. `known` holds the draws, and any answers of a student's own."""

    def __init__(self, scope: Scope, known: Mapping[str, Any], chance: Chance | None = None):
        self.scope, self.values = scope, dict(known)
        self.evaluator = Evaluator(self.values, chance)

    def named(self, name: str) -> Any:
        for needed in () if name in self.values else self.scope.needs[name]:
            if needed not in self.values:
                with about(*self.scope.places[needed]):
                    self.values[needed] = self.evaluator(self.scope.formulas[needed])
        return self.values[name]

    def value(self, node: Node) -> Any:
        for name in node.names():
            if name in self.scope.formulas:
                self.named(name)
        return self.evaluator(node)

    def unmet(self) -> str:
        """The first condition of `where` that does not hold, if there is one."""
        for text, node in self.scope.conditions.items():
            with about("where =", text, "where"):
                for name in self.scope.needed_by(node):
                    self.named(name)
                if not self.evaluator.holds(node):
                    return text
        return ""

    def filled(self, text: str) -> str:
        if not (self.scope.own.has_holes and "<<" in text):
            return text
        return filled(text, self._hole)

    def _hole(self, written: str) -> tuple[Node, Any]:
        with about("the text", f"<<{written}>>"):
            node = self.scope.resolved(parsed(written))
            return node, self.value(node)

    def _option(self, written: str) -> Option:
        text, bare = self.filled(written), written.strip("$ ")
        if self.scope.own.has_holes and (hole := HOLE.fullmatch(bare)) and ">>" not in hole[1]:
            return Option(text, self._hole(hole[1])[1])
        with suppress(InputError):
            return Option(text, constant_value(text.strip("$")))
        return Option(text, text.strip("$"))

    def options(self, part: OwnPart) -> list[Option]:
        options = list(map(self._option, part.options))
        # Fixed options may be meant as several ways to write one value.
        drawn = [x for x, written in zip(options, part.options, strict=True) if x.text != written]
        for option in drawn:
            if sum(x.value == option.value or x.text == option.text for x in options) > 1:
                with about("options =", part.options[0], "options"):
                    raise Undefined("Two of the options are the same.")
        return options

    def as_answer(self, value: Any, part: OwnPart) -> Any:
        """A formula's value as the part's type holds it."""
        if type_for(structs.replace(part, type=None), value) != type_for(part):
            raise InputError(f"It gives {described(value)}, and elsewhere another sort of answer.")
        if part.options and not isinstance(value, tuple):
            return place_of(value, self.options(part))
        if part.options:
            if len(value) == len(part.options) and all(isinstance(x, bool) for x in value):
                return value
            places = {place_of(entry, self.options(part)) for entry in value}
            return tuple(place in places for place in range(1, len(part.options) + 1))
        for number in filter(is_symbolic, leaves(value)):
            # A record must be able to read it back.
            with suppress(InputError):
                read_stored(encode(number))
                continue
            raise too_large()
        return value

    def answer(self, key: str) -> Any:
        part = self.scope.parts[key]
        if part.formula:
            with about(*self.scope.places[key]):
                if _rounds_to_nothing(value := self.named(key)):
                    raise Undefined(f"It rounds to 0 even at {limits.PLACES} decimal places.")
                return self.as_answer(value, part)
        if part.answer is not None:
            return self.named(key)
        if isinstance(part.right, tuple):
            return tuple(place in part.right for place in range(1, len(part.options) + 1))
        if part.options:
            return part.right
        own = self.scope.own
        of_the_question = "" if own.parts[1:] else own.solution
        model = part.solution or of_the_question or "; ".join(part.key_points)
        return self.filled(model) or "The quiz gives no model answer."

    def as_value(self, answer: Any, key: str) -> Any:
        """A student's answer as later formulas take it. A choice is its word, letter or truth."""
        part = self.scope.parts[key]
        if not part.options or isinstance(answer, tuple):
            return answer
        return value_at(answer, self.options(part), self.named(key))
