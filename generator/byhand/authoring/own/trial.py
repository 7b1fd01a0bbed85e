"""Trying an own question out as it is read, so that its faults show before any paper is made."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec import json, structs

from byhand.authoring.own.kind import own_kind, work_everything, wrong_answer
from byhand.authoring.own.scope import FormulaError, Scope, about, scope_of
from byhand.authoring.own.solving import TRUTHS, Solver, type_for
from byhand.authoring.own.variable_tables import with_given
from byhand.authoring.rng import Rng
from byhand.errors import InputError, quoted
from byhand.formulas.tree import Node
from byhand.record.problem import LETTERS
from byhand.record.question import OneOff, OwnPart

# So many draws must be good, among at most so many, within so many operations in all.
_GOOD, _DRAWS, _OPERATIONS = 8, 8_000, 1_500_000


def _good_draws(scope: Scope, finish: Callable[[Solver], None]) -> list[Solver]:
    good, refusals, spent, rng = [], Counter[str](), 0, Rng("trial")
    errors: dict[str, FormulaError] = {}
    for _ in range(_DRAWS if scope.drawn else 1):
        solver = Solver(scope, {}, rng)
        try:
            if unmet := solver.unmet():
                refusals[unmet] += 1
            else:
                finish(solver)
                good.append(solver)
        except FormulaError as error:
            if not error.is_chance:
                raise
            refusals[str(error)] += 1
            errors[str(error)] = error
        spent += solver.evaluator.do.spent
        if len(good) == (_GOOD if scope.drawn else 1):
            return good
        if spent > _OPERATIONS:
            break
    raise _too_few(scope, len(good), refusals, errors)


def _too_few(
    scope: Scope, good: int, refusals: Counter[str], errors: dict[str, FormulaError]
) -> FormulaError:
    """Return the error that names what most often spoilt a draw: a formula, or a condition."""
    [(cause, _)] = refusals.most_common(1)
    count = f"{f'only {good}' if good else 'none'} of {refusals.total() + good:,} draws"
    if failed := errors.get(cause):
        more = f" So {count} could be used. Change its variables." * bool(scope.drawn)
        return FormulaError(cause + more, failed.written, failed.name)
    others = ", with the conditions before it," * (next(iter(scope.conditions)) != cause)
    return FormulaError(
        f"where = {quoted(cause, 60)}{others} is {'hardly ever' if good else 'never'} met: {count} "
        "passed. Widen the ranges, or work one variable out from the others.",
        cause,
        "where",
    )


def _words_of(node: Node, scope: Scope) -> Iterator[str]:
    """The words that a formula can come to."""
    if node.sort == "name" and node.detail in scope.formulas:
        needed = (scope.formulas[name] for name in scope.needs[node.detail])
        yield from (x.detail for own in needed for x in own.walk() if _is_word(x))
    elif _is_word(node):
        yield node.detail
    # The words in a choice's condition are none of its results.
    for operand in node.operands[1:] if node.sort == "if" else node.operands:
        yield from _words_of(operand, scope)


def _is_word(node: Node) -> bool:
    return node.sort == "value" and isinstance(node.detail, str)


def _typed(key: str, solver: Solver) -> OwnPart:
    """The part with the type of its answer, and with options where its formula implies them."""
    scope, part = solver.scope, solver.scope.parts[key]
    if not part.formula:
        return part
    with about(*scope.places[key]):
        value, options = solver.named(key), part.options
        type = type_for(part, value)
        if type == "choice" and not options:
            words = tuple(sorted(set(_words_of(scope.formulas[key], scope))))
            options = TRUTHS if isinstance(value, bool) else words
            if not 2 <= len(options) <= len(LETTERS):
                raise InputError("It gives a word. Add the options that a student picks it from.")
    return structs.replace(part, type=type, options=options)


def _work_formulas(solver: Solver) -> None:
    for name in solver.scope.formulas:
        solver.named(name)


def tried(own: OneOff) -> tuple[OneOff, list[Solver]]:
    """The question with the types of its answers, and some draws of it that are fit to use."""
    scope = scope_of(own)
    sample = _good_draws(scope, _work_formulas)[0]
    own = structs.replace(own, parts=tuple(_typed(key, sample) for key in scope.parts))
    draws = _good_draws(scope := scope_of(own), work_everything)
    for key, mistake in scope.mistakes:
        errors = []
        for solver in draws:
            try:
                wrong_answer(solver, key, mistake)
            except FormulaError as error:
                errors.append(error)
        if len(errors) == len(draws):
            raise errors[0]
    return own, draws


@lru_cache(maxsize=256)
def fixing(own: OneOff, given: bytes) -> OneOff:
    """The question with the variables that a quiz fixes, which come as JSON."""
    return tried(with_given(own, json.decode(given)))[0]


def count_of_versions(own: OneOff, enough: int) -> int:
    """How many different papers a question can give, counted no further than `enough`."""
    kind, rng, seen = own_kind(own), Rng("versions"), set()
    repeats = 0
    for _ in range(kind.most_proposals):
        chain = kind(kind.draw(rng, None))
        with suppress(InputError):
            if chain.fit(None):
                repeats = repeats + 1 if chain.identity() in seen else 0
                seen.add(chain.identity())
        if len(seen) >= enough or repeats > 100 + 8 * len(seen):
            break
    return len(seen)
