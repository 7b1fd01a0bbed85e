"""Drawing one set of data that is fit for several questions."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from byhand.answers.values import encode
from byhand.authoring.bank import Entry, OwnEntry
from byhand.authoring.drawing import draw, propose
from byhand.authoring.inputs import read_inputs
from byhand.authoring.kind import Kind
from byhand.authoring.outcome import Outcome, work_out
from byhand.authoring.own.kind import OwnKind
from byhand.authoring.own.shared import kind_of_data
from byhand.authoring.rng import Rng
from byhand.authoring.shapes import BaseShape
from byhand.errors import DrawError, InputError, unknown
from byhand.maths.exact import leaves
from byhand.papers.quiz import Slot
from byhand.record.problem import Value
from byhand.record.question import SharedData

# The inputs that make a data set.
_DATA_SET = ("points", "y", "test")
# How many sets of data are tried, and how often a question draws its other inputs for each.
_SETS, _TRIES = 1_500, 12
# How many of a kind's own draws show how tidy its answers are.
_SAMPLE = 12


class Member(NamedTuple):
    """A question of a group."""

    id: str
    entry: Entry
    shape: BaseShape
    ask: Sequence[str]
    # The fingerprints that it may not have.
    used: Container[str]

    @classmethod
    def of(cls, slot: Slot, used: Container[str] = ()) -> "Member":
        shape = BaseShape() if slot.shape is None else slot.shape
        return cls(slot.id, slot.entry, shape, slot.question.ask, used)


def shared_inputs(data: SharedData, entries: Sequence[Entry]) -> list[str]:
    """The inputs that the quiz names; else the data set; else all that the kinds agree on."""
    inputs = [entry.load().given_type.inputs() for entry in entries]
    every = list(dict.fromkeys(name for own in inputs for name in own))
    for name in (*data.inputs, *(data.given or ())):
        if name not in every:
            raise unknown("input", name, every)
    in_several = [name for name in every if sum(name in own for own in inputs) > 1]
    usual = [name for name in in_several if name in _DATA_SET] or in_several
    usual = [name for name, _ in data.variables] or usual
    shared = list(dict.fromkeys([*usual * (not data.inputs), *data.inputs, *(data.given or ())]))
    for entry, own in zip(entries, inputs, strict=True):
        if entries[1:] and not (own.keys() & shared or isinstance(entry, OwnEntry)):
            raise InputError(
                f"{entry.name} has no input in common with the other questions. "
                f"Its inputs are {', '.join(own)}. Take it out of the group."
            )
    return shared


def own_numbers(data: SharedData, entries: Sequence[Entry]) -> dict[str, Value]:
    """The instructor's own data, as the first kind that takes each input reads it."""
    values: dict[str, Any] = {}
    for entry in reversed(entries) if data.given else ():
        inputs = entry.load().given_type.inputs()
        typed = {name: value for name, value in (data.given or {}).items() if name in inputs}
        values |= read_inputs(inputs, typed, (), None)
    return dict(encode(values))


def drawn_variables(data: SharedData, rng: Rng) -> dict[str, Value]:
    """A draw of the data's own variables, if it has any."""
    if not data.variables:
        return {}
    kind = kind_of_data(data)
    proposals = (propose(kind, rng, BaseShape()) for _ in range(kind.most_proposals))
    chain = next((chain for chain in proposals if isinstance(chain, OwnKind)), None)
    if chain is None:
        raise DrawError("Its conditions are hardly ever met. Widen its ranges.")
    return dict(chain.variables())


def _encoded(chain: Kind[Any]) -> dict[str, Value]:
    """Its givens, with the points as rows, which is how every kind can take them."""
    inputs = type(chain.given).inputs()
    given: dict[str, Value] = chain.given.encoded()
    if "points" in given and (rows := chain.given.listed_points()):
        return {n: v for n, v in given.items() if not inputs[n].gives_layout} | {
            "points": encode(rows)
        }
    return given


def _untidiness(outcome: Outcome) -> int:
    """The length of the longest number among its answers."""
    numbers = [x for x in leaves(list(outcome.answers.values())) if not isinstance(x, str)]
    return max((len(str(encode(number)).replace("-", "")) for number in numbers), default=0)


@lru_cache(maxsize=256)
def _usual_untidiness(entry: Entry, shape: BaseShape) -> int:
    """Much of a kind's care for short numbers is in its draw, which shared data goes round."""
    return max(_untidiness(draw(entry, Rng("usual", n), shape)) for n in range(_SAMPLE))


def _moved(kind: type[Kind[Any]], own: dict[str, Value], points: Value) -> dict[str, Value]:
    """An input that is made of the kind's own points, such as a start, moves to the shared ones."""
    old, inputs = own.get("points", ()), kind.given_type.inputs()
    if len(old) != len(points):
        return own

    def moved(value: Value) -> Value:
        if value in old:
            return points[old.index(value)]
        return [points[old.index(x)] for x in value] if all(x in old for x in value) else value

    return {name: moved(value) if inputs[name].spatial else value for name, value in own.items()}


def _own_on_data(kind: type[OwnKind], rng: Rng, data: Mapping[str, Value]) -> Outcome | None:
    for _ in range(_TRIES if kind.given_type.inputs().keys() - data.keys() else 1):
        with suppress(InputError):
            if (chain := kind(kind.draw_around(rng, data))).fit(None):
                return work_out(chain)
    return None


def _on_data(
    member: Member, rng: Rng, data: Mapping[str, Value], is_choosy: bool
) -> Outcome | None:
    """A problem with these shared inputs, and with its other inputs drawn to suit them."""
    kind, tried = member.entry.load(), []
    if issubclass(kind, OwnKind):
        return _own_on_data(kind, rng, data)
    inputs = kind.given_type.inputs()
    for _ in range(_TRIES):
        own = _encoded(kind(kind.draw(rng, member.shape)))
        taken = {
            name: value
            for name, value in data.items()
            if name in own or (name in inputs and not inputs[name].identifies)
        }
        if data and not taken:
            raise InputError(
                f"Question {member.id} does not use {' or '.join(data)} at this level. "
                "Give it another level or variant."
            )
        if isinstance(taken.get("points"), list):
            own = _moved(kind, own, taken["points"])
        if (given := own | taken) in tried:
            return None
        tried.append(given)
        # A kind may count on sizes that its own draw would have given it.
        with suppress(InputError, ArithmeticError, LookupError, ValueError):
            chain = kind(kind.given_type.read(given))
            chain.validate()
            if not is_choosy:
                return work_out(chain)
            if chain.fit(member.shape):
                outcome = work_out(chain)
                if _untidiness(outcome) <= _usual_untidiness(member.entry, member.shape):
                    return outcome
    return None


def _handed_over(
    members: Sequence[Member], outcomes: Sequence[Outcome], data: Mapping[str, Value]
) -> Iterator[str]:
    """Says where one question is given what another asks for."""
    for (asker, asked), (teller, told) in permutations(zip(members, outcomes, strict=True), 2):
        if isinstance(told.chain, OwnKind):
            # It may have a variable that it never prints.
            continue
        given = {n: v for n, v in told.chain.given.encoded().items() if n not in data}
        for part in asked.asked(asker.ask):
            answer = encode(asked.answers[part])
            # Two lone numbers may agree by chance, which tells nobody anything.
            is_telling = len(leaves(answer)) > 1
            for name, value in given.items():
                if (is_telling or name == part) and answer in (value, [value]):
                    yield f"the {name} of {teller.id} would give away the {part} of {asker.id}"


def _are_one_problem(members: Sequence[Member], data: SharedData) -> bool:
    """Questions of one kind and shape that ask for different parts share all of their inputs."""
    parts = [part for member in members for part in member.ask]
    return (
        len({(member.entry, member.shape) for member in members}) == 1
        and all(member.ask for member in members)
        and len(parts) == len(set(parts))
        and not (data.inputs or data.given)
    )


def draw_together(
    members: Sequence[Member], data: SharedData, rng: Rng, sets: int = _SETS
) -> tuple[list[Outcome], dict[str, Value]]:
    """An outcome for each member, and the data's own variables if it has any.

    Otherwise the members take turns to propose the data. Each may refuse it.
    """
    if not data.variables and _are_one_problem(members, data):
        first = members[0]
        return [draw(first.entry, rng, first.shape, first.used)] * len(members), {}
    entries = [member.entry for member in members]
    names, fixed = shared_inputs(data, entries), own_numbers(data, entries)
    # An instructor's own data may have few versions, and a repeat is then better than a refusal.
    is_own = fixed or any(isinstance(entry, OwnEntry) for entry in entries) or data.variables
    patience = 4 * _TRIES if is_own else sets
    refusals: dict[str, int] = {}
    for attempt in range(sets):
        turn = attempt % len(members)
        variables = drawn_variables(data, rng)
        values, outcomes = fixed | variables, dict[str, Outcome]()
        # The instructor's own data stays, even if a kind would not have drawn it.
        is_choosy = not values or attempt < _TRIES
        for member in (*members[turn:], *members[:turn]):
            with member.entry.blamed():
                if values:
                    outcome = _on_data(member, rng, values, is_choosy)
                else:
                    drawn = draw(member.entry, rng, member.shape).chain
                    outcome = work_out(type(drawn)(type(drawn.given).read(_encoded(drawn))))
            if outcome is None or (attempt < patience and outcome.fingerprint in member.used):
                refusal = f"the data did not suit {member.id}"
                break
            outcomes[member.id] = outcome
            values |= {n: v for n, v in _encoded(outcome.chain).items() if n in names}
        else:
            found = [outcomes[member.id] for member in members]
            if not (refusal := next(_handed_over(members, found, values), "")):
                return found, variables
        refusals[refusal] = refusals.get(refusal, 0) + 1
    raise DrawError(
        f"No draw of {' and '.join(names)} was fit for all of its questions: "
        f"most often, {max(refusals, key=refusals.__getitem__)}. "
        "Change their levels or shapes, or take one out of the group."
    )
