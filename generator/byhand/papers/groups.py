"""Shapes and parts that go together, for questions that share their data."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby, permutations
from typing import Any

from byhand.answers.values import encode
from byhand.authoring.finishing import finish
from byhand.authoring.outcome import Outcome
from byhand.authoring.own.kind import OwnKind
from byhand.authoring.rng import Rng
from byhand.authoring.shape_choice import choose_shape, used_values
from byhand.authoring.shapes import BaseShape
from byhand.errors import InputError, within
from byhand.maths.exact import leaves
from byhand.papers.quiz import Slot
from byhand.papers.sharing import Member, draw_together, drawn_variables, own_numbers
from byhand.record.problem import Value
from byhand.record.question import SharedData
from byhand.writing.numbers import tex
from byhand.writing.phrases import matrix

# The fields of a shape that give the size of the data.
_SIZES = ("points", "dimensions")
# How many choices of shapes are tried. Each must thrice find fit data within so many sets.
_SHAPINGS, _TRIALS, _TRIAL_SETS = 24, 3, 60


def _stated_sizes(group: Sequence[Slot], data: SharedData) -> dict[str, Any]:
    own = own_numbers(data, [slot.entry for slot in group]) | drawn_variables(data, Rng("sizes"))
    points, sizes = own.get("points"), dict[str, Any]()
    if isinstance(points, list) and points:
        sizes = {"points": len(points), "dimensions": len(leaves(points[0]))}
    for shape in (slot.question.shape for slot in group):
        for name in shape.keys() & _SIZES:
            if sizes.setdefault(name, shape[name]) != shape[name]:
                raise InputError(f"It has {name} = {sizes[name]} and {shape[name]}. Keep one.")
    return sizes


def _reshaped(
    group: Sequence[Slot], data: SharedData, first: int, conventions: Mapping[str, str], rng: Rng
) -> list[Slot]:
    """New shapes, with the sizes that the quiz states or else those of the one chosen `first`."""
    sizes, shapes, by_request = _stated_sizes(group, data), {}, dict[str, BaseShape]()
    for slot in (*group[first:], *group[:first]):
        entry, question = slot.entry, slot.question
        wanted = {name: size for name, size in sizes.items() if name in used_values(entry)}
        wanted |= Member.of(slot).shape.upgraded(question.shape)
        shape = choose_shape(entry, question.level, rng, wanted, entry.rules(conventions))
        # Questions that differ only in what they ask are parts of one problem.
        shape = by_request.setdefault(repr((entry.name, question.level, question.shape)), shape)
        # A story would give the same numbers another meaning in each question.
        shapes[slot.id] = shape.without_story()
        sizes = {n: size for n, size in shape.fields().items() if n in _SIZES and size} | sizes
    return [slot._replace(shape=shapes[slot.id]) for slot in group]


def _printed(outcome: Outcome) -> list[Value]:
    """The values that an own question prints."""
    return outcome.chain.printed_values() if isinstance(outcome.chain, OwnKind) else []


def _stated_answers(members: Sequence[Member], outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Says where one question's wording states what another asks for."""
    texts = {}
    for member, outcome in zip(members, outcomes, strict=True):
        problem = finish(member.entry, outcome, ask=member.ask, shares_data=True)
        texts[member.id] = " ".join([problem.question, *(part.prompt for part in problem.parts)])
    for (asker, asked), (teller, told) in permutations(zip(members, outcomes, strict=True), 2):
        for part in asked.asked(asker.ask):
            value = asked.answers[part]
            # What both of them print is their common data.
            is_told = _printed(told).count(encode(value)) > _printed(asked).count(encode(value))
            if asked.places(part, 2) is not None and leaves(value)[1:]:
                forms = (tex(value), *([matrix(value)] if isinstance(value[0], tuple) else ()))
                is_told |= any(x in texts[teller.id] and x not in texts[asker.id] for x in forms)
            if is_told:
                yield f"Question {teller.id} states the {part} that {asker.id} asks for."


def _repeats(members: Sequence[Member], outcomes: Sequence[Outcome]) -> set[tuple[str, str]]:
    """Each question and part that an earlier one asks too, with the same prompt and answer."""
    asked = [
        (member.id, part.name, (part.prompt, problem.answers[part.name]))
        for member, outcome in zip(members, outcomes, strict=True)
        for problem in [finish(member.entry, outcome, ask=member.ask, shares_data=True)]
        for part in problem.parts
    ]
    return {
        (id, part)
        for (earlier_id, _, earlier), (id, part, request) in combinations(asked, 2)
        if id != earlier_id and request == earlier
    }


def _tried(group: Sequence[Slot], data: SharedData, rng: Rng) -> list[Slot]:
    """The group without the parts that it would ask twice. Raises if it cannot well be drawn."""
    members = list(map(Member.of, group))
    trials = [draw_together(members, data, rng, _TRIAL_SETS)[0] for _ in range(_TRIALS)]
    if all(told := [next(_stated_answers(members, outcomes), "") for outcomes in trials]):
        raise InputError(f"{told[0]} Change what they ask, or take one out of the group.")
    repeats = set.intersection(*(_repeats(members, outcomes) for outcomes in trials))
    settled = []
    for slot, outcome in zip(group, trials[0], strict=True):
        before = frozenset(part for id, part in repeats if id == slot.id)
        if before.issuperset(outcome.asked(slot.question.ask)):
            raise InputError(f"Question {slot.id} asks nothing new about it. Leave that one out.")
        settled.append(slot._replace(asked_before=before))
    return settled


def _agreeing(
    group: list[Slot], data: SharedData, conventions: Mapping[str, str], rng: Rng
) -> list[Slot]:
    """The first choice of shapes that passes the trial. A make-up keeps the shapes that it has."""
    is_settled = all(slot.question.exact_shape or slot.question.one_off for slot in group)
    errors = []
    for attempt in range(_SHAPINGS):
        try:
            if not is_settled:
                group = _reshaped(group, data, attempt % len(group), conventions, rng)
            return _tried(group, data, rng)
        except InputError as error:
            errors.append(error)
    raise errors[0]


def with_agreed_shapes(
    slots: Sequence[Slot], conventions: Mapping[str, str], seed: int | str
) -> list[Slot]:
    """The slots, with shapes that go together wherever they share their data."""
    agreed: list[Slot] = []
    for data, neighbours in groupby(slots, lambda slot: slot.question.data):
        group = list(neighbours)
        if data:
            with within(f"The data {data.id}"):
                group = _agreeing(group, data, conventions, Rng(seed, "shapes", data.id))
        agreed += group
    return agreed
