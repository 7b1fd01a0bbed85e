"""The kind that an own question comes to. A fixed question is the case with no variables."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from types import new_class
from typing import Annotated, Any, ClassVar, Self

import msgspec
from msgspec import structs

from byhand.answers.values import encode
from byhand.authoring.givens import Givens
from byhand.authoring.inputs import Input
from byhand.authoring.kind import Kind, OwnWording
from byhand.authoring.links import Link, Slip, part
from byhand.authoring.own import wording
from byhand.authoring.own.scope import PART, Scope, about, scope_of
from byhand.authoring.own.solving import TRUTHS, Solver, constant_value, type_for
from byhand.authoring.rng import Rng
from byhand.authoring.shapes import BaseShape
from byhand.errors import InputError
from byhand.formulas.parsing import parsed
from byhand.formulas.values import list_of
from byhand.maths.exact import leaves
from byhand.reading.numbers import read_stored
from byhand.record.marks import stored
from byhand.record.problem import LETTERS, LEVELS, Label, Part, Problem, Tolerance, Value
from byhand.record.question import OneOff, OwnMistake, OwnPart
from byhand.record.run import Style
from byhand.writing.names import numbered


def _read_value(words: frozenset[str], raw: Any) -> Any:
    """A variable's value from a record, or as a person types it."""
    if isinstance(raw, list | tuple):
        return list_of(_read_value(words, entry) for entry in raw)
    if isinstance(raw, bool) or (isinstance(raw, str) and raw in words):
        return raw
    with suppress(InputError):
        return read_stored(raw)
    return raw if words and parsed(str(raw)).names() else constant_value(str(raw))


class _Drawn(Givens):
    """The variables that are drawn. The others follow from them, so they are not read."""

    @classmethod
    def read(cls, raw: Mapping[str, Any], notes: dict[str, str] | None = None) -> Self:
        worked_out = vars(cls)["_worked_out"]
        return super().read({n: v for n, v in raw.items() if n not in worked_out}, notes)


def _givens_of(scope: Scope) -> type[Givens]:
    nodes = (x for name, _ in scope.own.variables for x in scope.formulas[name].walk())
    words = frozenset(x.detail for x in nodes if x.sort == "value" and isinstance(x.detail, str))
    fields = {
        name: Annotated[Any, Input(partial(_read_value, words), f"its {name}")]
        for name in scope.drawn
    }
    worked_out = {name for name, _ in scope.own.variables} - {*scope.drawn}
    body = {"__annotations__": fields, "_worked_out": worked_out, "__module__": __name__}
    return new_class("Given", (_Drawn,), exec_body=lambda names: names.update(body))


class OwnKind(Kind[Givens]):
    """Its links are its parts. They are no attributes, since an author may call them anything."""

    scope: ClassVar[Scope]
    shapes = {level: [BaseShape()] for level in LEVELS}
    pool = (1, 1)
    may_repeat = True
    most_repeats = 300
    most_proposals = 50_000
    draws_compared = 1
    least_mistakes = 0

    def __init__(self, given: Givens, /, **own_answers: Any) -> None:
        self.given, self._own = given, own_answers

    @cached_property
    def solver(self) -> Solver:
        drawn = structs.asdict(self.given)
        if None in drawn.values():
            raise InputError("Its variables have no values.")
        if not (worked := [id for id in self._own if PART + id in self.scope.formulas]):
            return Solver(self.scope, drawn)
        right = Solver(self.scope, drawn)
        return Solver(
            self.scope,
            drawn | {PART + id: right.as_value(self._own[id], PART + id) for id in worked},
        )

    @classmethod
    def draw(cls, rng: Rng, shape: Any) -> Givens:
        return cls.draw_around(rng, {})

    @classmethod
    def draw_around(cls, rng: Rng, shared: Mapping[str, Value]) -> Givens:
        """Draws the variables that are not `shared`. One that has no value is left as None."""
        inputs = cls.given_type.inputs()
        known = {name: inputs[name].read(shared[name]) for name in inputs if name in shared}
        solver = Solver(cls.scope, known, rng)
        with suppress(InputError):
            for name in inputs:
                solver.named(name)
        return cls.given_type(*map(solver.values.get, inputs))

    def fit(self, shape: Any) -> bool:
        if self.solver.unmet():
            return False
        work_everything(self.solver)
        return True

    def link_value(self, name: str) -> Any:
        return self._own[name] if name in self._own else self.solver.answer(PART + name)

    def with_links(self, own: Mapping[str, Any]) -> Self:
        return type(self)(self.given, **self._own | dict(own))

    def replacing(self, link: str, value: Any) -> Self:
        return self.with_links({link: value})

    def variables(self) -> dict[str, Value]:
        """All that do not come from an answer, as JSON data."""
        names = (name for name, _ in self.scope.own.variables if not self.scope.parts_behind(name))
        return {name: encode(self.solver.named(name)) for name in names}

    def printed_values(self) -> list[Value]:
        return [encode(self.solver.value(node)) for node in self.scope.printed]

    def identity(self) -> Hashable:
        """Its numbers, so that a reworded question is known again. A word counts if it is used."""
        drawn, scope = structs.asdict(self.given), self.scope
        used = {name for key in scope.parts for name in scope.needs.get(key, ())}
        words = {n for n, value in drawn.items() if any(isinstance(x, str) for x in leaves(value))}
        telling = [name for name in drawn if name in used or name not in words]
        return tuple((name, drawn[name]) for name in sorted(telling or drawn))

    def own_wording(self, style: Style, asked: Sequence[str]) -> OwnWording:
        return wording.worded(self.solver, self.scope.own.precision or style.precision, asked)

    def last_touches(self, problem: Problem) -> Problem:
        own = self.scope.own
        asked = (own.text, own.picture, [(part.text, part.options) for part in own.parts])
        by_wording = sha256(ascii(asked).encode()).hexdigest()[:16]
        return structs.replace(
            problem,
            level=problem.level if self.scope.drawn else None,
            shape=problem.shape if self.scope.drawn else None,
            given=self.variables(),
            fingerprint=problem.fingerprint if self.scope.drawn else by_wording,
            parts=tuple(self._finished_part(x, problem) for x in problem.parts),
            other_parts=tuple(self._finished_part(x, problem) for x in problem.other_parts),
            formulas=self.stored_formulas(),
        )

    def _finished_part(self, made: Part, problem: Problem) -> Part:
        own = self.scope.parts[PART + made.name]
        if made.options and made.worded:
            chosen = made.options[problem.answers[made.name] - 1]
            return structs.replace(made, shown=f"{made.shown}: {chosen.text}")
        # A key of 5.83 may itself be rounded, and 35/6 is then no less right.
        if made.places and own.decimals >= made.places:
            return structs.replace(made, tolerance=Tolerance(f"1/{2 * 10**own.decimals}"))
        return made

    @classmethod
    def stored_formulas(cls) -> Any:
        return _stored_formulas(cls.scope.own)


def work_everything(solver: Solver) -> None:
    """Raises if a variable, an answer or a value in the wording has no value on this draw."""
    for name in solver.scope.formulas:
        solver.named(name)
    for key, own in solver.scope.parts.items():
        solver.answer(key)
        solver.options(own)
    for text in solver.scope.texts:
        solver.filled(text)


@lru_cache(maxsize=512)
def _stored_formulas(own: OneOff) -> Any:
    """What the marker needs to work the question again; nothing if it has no formula."""
    if not any(part.formula or part.mistakes for part in own.parts):
        return msgspec.UNSET
    parts = tuple(
        structs.replace(
            part,
            text="",
            hint="",
            solution=part.solution if type_for(part) == "text" else "",
            mistakes=tuple(structs.replace(mistake, says="") for mistake in part.mistakes),
        )
        for part in own.parts
    )
    shown = " ".join(f"<<{name}>>" for name in sorted(scope_of(own).shown) if PART not in name)
    bare = OneOff(text=shown, parts=parts, variables=own.variables, has_holes=own.has_holes)
    return msgspec.json.decode(msgspec.json.encode(bare))


def _labels(own: OwnPart, chain: OwnKind) -> list[Label]:
    if own.options == TRUTHS and not isinstance(own.right, tuple):
        return [Label(word[0], word) for word in TRUTHS]
    lettered = zip(LETTERS, chain.solver.options(own), strict=False)
    return [Label(letter, text=option.text) for letter, option in lettered]


def _numbered(own: OwnPart, chain: OwnKind) -> list[Label]:
    return numbered(len(chain.link_value(own.id)))


def _link(own: OwnPart) -> Link[Any]:
    type, labels = type_for(own), partial(_labels, own)
    return part(
        type,
        marks=1 if own.marks is None else stored(own.marks),
        symbol=own.symbol,
        items={"selection": labels, "truths": partial(_numbered, own)}.get(type),
        options=labels if type == "choice" else None,
        key_points=lambda chain: map(chain.solver.filled, own.key_points),
    )(lambda chain: chain.link_value(own.id))


def wrong_answer(solver: Solver, key: str, mistake: OwnMistake) -> Any:
    own = solver.scope.parts[key]
    with about("answer =", mistake.formula, "mistakes"):
        value = solver.value(solver.scope.mistakes[key, mistake])
        wrong = solver.as_answer(value, structs.replace(own, type=type_for(own)))
        if len(leaves(wrong)) != len(leaves(solver.answer(key))):
            raise InputError("A mistake must have as many entries as the right answer.")
        return wrong


@lru_cache(maxsize=512)
def own_kind(own: OneOff) -> type[OwnKind]:
    scope = scope_of(own)
    made: type[OwnKind] = type("Own", (OwnKind,), {"scope": scope})
    made.given_type, made.headline = _givens_of(scope), own.parts[-1].id
    made.own_precision = own.precision
    made.links = {part.id: _link(part) for part in own.parts}
    made.slips = {
        mistake.id: Slip(key.removeprefix(PART), partial(_slip, key, mistake))
        for key, mistake in scope.mistakes
    }
    return made


def _slip(key: str, mistake: OwnMistake, chain: OwnKind) -> Any:
    return wrong_answer(chain.solver, key, mistake)


def stored_kind(formulas: Mapping[str, Any]) -> type[OwnKind]:
    """The kind of a recorded problem, from the formulas that it holds."""
    return own_kind(msgspec.convert(formulas, OneOff))
