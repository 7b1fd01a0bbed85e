"""From an outcome to the finished problem, with its wording."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import structs

from byhand.answers import TYPES, type_of, with_key
from byhand.answers.options import as_a_slip
from byhand.answers.values import encode
from byhand.authoring.bank import Entry
from byhand.authoring.conventions import Notation
from byhand.authoring.kind import Kind
from byhand.authoring.kind_errors import note_declaration
from byhand.authoring.links import Asking, Labels, settled
from byhand.authoring.outcome import Outcome, work_out
from byhand.authoring.shapes import BaseShape
from byhand.authoring.wording import Wording
from byhand.record.narrowing import asking_only, checks_of
from byhand.record.problem import Label, Level, Mistake, Part, Problem, Step, Variable
from byhand.record.run import Style
from byhand.writing.names import Name


class _Unnamed(NamedTuple):
    """What stands in for the `items` and the `options` that a part leaves out."""

    items: Literal["", "points", "rows"] = ""
    has_options: bool = False
    # Whether a list with no names is asked for without saying how long it is.
    hides_length: bool = False


_UNNAMED = {
    "numbers": _Unnamed("points", hides_length=True),
    "points": _Unnamed("rows", hides_length=True),
    "choice": _Unnamed(has_options=True),
    **dict.fromkeys(("assignment", "groups"), _Unnamed("points", has_options=True)),
    **dict.fromkeys(("choices", "truths", "selection"), _Unnamed("points")),
}


def _unnamed(asking: Asking) -> _Unnamed:
    return _UNNAMED.get(asking.type, _Unnamed())


def solved(entry: Entry, raw: Mapping[str, Any]) -> Outcome:
    """The outcome for a user's own givens, as typed text or JSON data."""
    kind = entry.load()
    with entry.blamed():
        chain = kind(kind.given_type.read(raw))
        chain.validate()
        return work_out(chain)


@lru_cache(maxsize=1024)
def _label(entry: Label | Name | str, our: Notation) -> Label:
    if isinstance(entry, str):
        return Label(our.filled(entry))
    label = entry.label() if isinstance(entry, Name) else entry
    return structs.replace(label, markdown=our.filled(label.markdown), text=our.filled(label.text))


def _labels(entries: Labels, wording: Wording) -> tuple[Label, ...]:
    if isinstance(entries, str):
        raise TypeError(f"{entries!r} is one name. Give a list of names, or a function")
    return tuple([_label(entry, wording.our) for entry in entries])


def _items(chain: Kind[Any], name: str, asking: Asking, value: Any) -> Labels:
    """The names of a list's entries: the part's own, else the given points', else numbers."""
    if asking.items is not None:
        own: Labels = settled(asking.items, chain)
        return own
    if not (usual := _unnamed(asking).items):
        return ()
    is_by_point = usual == "points" and len(chain.names) in (0, len(value))
    return chain.names if is_by_point else chain.usual_rows(name, len(value))


def _options(chain: Kind[Any], asking: Asking, value: Any) -> Labels:
    if asking.options is not None:
        own: Labels = settled(asking.options, chain)
        return own
    return chain.usual_options(value) if _unnamed(asking).has_options else ()


def _rare_fields(chain: Kind[Any], asking: Asking, value: Any, our: Notation) -> dict[str, Any]:
    """The fields of a part that few kinds set."""
    type, fields = TYPES[asking.type], dict[str, Any]()
    if asking.also:
        others = map(type.normalised, settled(asking.also, chain) or ())
        fields["also"] = tuple([encode(other) for other in others if other != value])
    if asking.key_points:
        fields["key_points"] = tuple(map(our.filled, settled(asking.key_points, chain) or ()))
    if asking.span and (span := tuple(settled(asking.span, chain) or ()))[1:]:
        fields["span"] = tuple(encode(type.normalised(span)))
    if asking.symbols:
        fields["symbols"] = tuple(
            Variable(name, *(None if end is None else str(end) for end in ends))
            for name, ends in (settled(asking.symbols, chain) or {}).items()
        )
    return fields


def _part(outcome: Outcome, name: str, wording: Wording, style: Style) -> Part:
    chain, asking, value = outcome.chain, outcome.asking(name), outcome.answers[name]
    items = _labels(_items(chain, name, asking, value), wording)
    if items and _unnamed(asking).items and len(items) != len(value):
        raise ValueError(f"{name} has {len(value)} entries, and its items name {len(items)}")
    part = Part(
        name=name,
        type=asking.type,
        marks=settled(asking.marks, chain),
        places=outcome.places(name, style.precision),
        prompt=wording[f"ask_{name}"],
        shown=wording.optional(f"answer_{name}"),
        typed="",
        symbol=wording.our.filled(settled(asking.symbol, chain)),
        items=items,
        options=_labels(_options(chain, asking, value), wording),
        probability=asking.probability,
        open_ended=asking.open_ended or (_unnamed(asking).hides_length and not items),
        may_be_large=asking.may_be_large,
        hint=wording.optional(f"hint_{name}"),
        check=wording.optional(f"check_{name}"),
        columns=wording.columns(name, value),
        rough=bool(settled(asking.rough, chain)),
        unit=bool(settled(asking.unit, chain)),
        may_be_infinite=asking.may_be_infinite,
        **_rare_fields(chain, asking, value, wording.our),
    )
    return with_key(part, value)


def _parts(outcome: Outcome, wording: Wording, style: Style) -> dict[str, Part]:
    parts = {}
    for name in outcome.answers:
        try:
            parts[name] = _part(outcome, name, wording, style)
        except Exception as error:
            note_declaration(error, outcome.chain.links[name].work)
            raise
    return parts


def _sentence(outcome: Outcome, name: str, wording: Wording) -> str:
    shared = wording.our.filled(outcome.chain.slips[name].says)
    return wording.optional(f"mistake_{name}") or shared or wording[f"mistake_{name}"]


def _steps(outcome: Outcome, wording: Wording) -> tuple[Step, ...]:
    """A step may name a part that these givens leave out."""
    return tuple(
        structs.replace(step, parts=tuple(name for name in step.parts if name in outcome.answers))
        for step in wording.steps
    ) or (Step("", wording["solution"], tuple(outcome.answers)),)


def _watch_out(outcome: Outcome, parts: Sequence[Part], wording: Wording) -> str:
    """The first declared mistake that shows in what is asked, with the value that it gives."""
    # An own question has no chosen headline, and its mistake is shown where it is made.
    headline = "" if wording.is_own else outcome.chain.headline
    headline_first = sorted(parts, key=lambda part: part.name != headline)
    for name, values in outcome.mistakes.items():
        for part in headline_first:
            wrong, type = values.get(part.name), type_of(part)
            if wrong is None or type.alike(wrong, outcome.answers[part.name]):
                continue
            if encode(wrong) not in part.also:
                where = f" in ({chr(97 + parts.index(part))})" if len(parts) > 1 else ""
                sentence, got = _sentence(outcome, name, wording), as_a_slip(part, wrong)
                return f"If you got {got}{where}, {sentence[0].lower()}{sentence[1:]}"
    return ""


def finish(
    entry: Entry,
    outcome: Outcome,
    *,
    id: str = "",
    level: Level | None = None,
    shape: BaseShape | None = None,
    style: Style = Style(),  # noqa: B008
    ask: Sequence[str] = (),
    shares_data: bool = False,
) -> Problem:
    """`ask` names the parts to ask for, in place of the kind's own choice."""
    with entry.blamed():
        chain = outcome.chain
        usual, asked = outcome.asked(), outcome.asked(ask)
        wording = Wording(entry, chain, style, shares_data=shares_data, asked=asked)
        parts = _parts(outcome, wording, style)
        asked_parts = tuple(parts[name] for name in asked)
        mistakes = tuple(
            Mistake(name.replace("_", "-"), _sentence(outcome, name, wording), encode(values))
            for name, values in outcome.mistakes.items()
            if values
        )
        whole = Problem(
            id=id or f"{entry.name}-1",
            kind=entry.name,
            topic=entry.topic,
            title=wording.our.filled(entry.own_title),
            level=level,
            shape=shape.fields() if shape else None,
            given=chain.given.encoded(),
            fingerprint=outcome.fingerprint,
            answers=encode(outcome.answers),
            parts=tuple(parts[name] for name in usual),
            other_parts=tuple(part for name, part in parts.items() if name not in usual),
            headline=chain.headline if chain.headline in asked else asked[-1],
            mistakes=mistakes,
            question=wording["question"],
            hint=wording.optional("hint") or asked_parts[0].hint or wording["hint"],
            solution=wording["solution"],
            check=wording.optional("check") or checks_of(parts.values()),
            watch_out=wording.optional("watch_out"),
            figures=wording.figures,
            steps=_steps(outcome, wording),
        )
        whole = chain.last_touches(whole)
        asked_parts = tuple(part for part in whole.chain if part.name in asked)
        problem = asking_only(whole, asked_parts)
        watch_out = _watch_out(outcome, asked_parts, wording) or problem.watch_out
        return structs.replace(problem, watch_out=watch_out)
