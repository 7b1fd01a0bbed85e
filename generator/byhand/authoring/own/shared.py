"""Variables that several questions share. They are drawn as those of a question would be."""

from collections.abc import Mapping

from byhand.authoring.own.kind import OwnKind, own_kind
from byhand.record.problem import Value
from byhand.record.question import OneOff, OwnPart, SharedData


def as_question(data: SharedData) -> OneOff:
    """A question that has the data's text and variables, and asks nothing."""
    parts = (OwnPart(id="answer"),)
    return OneOff(
        text=data.text, parts=parts, variables=data.variables, where=data.where, has_holes=True
    )


def kind_of_data(data: SharedData) -> type[OwnKind]:
    return own_kind(as_question(data))


def stem_text(data: SharedData, values: Mapping[str, Value]) -> str:
    if not data.variables:
        return data.text
    kind = kind_of_data(data)
    return kind(kind.given_type.read(values)).solver.filled(data.text)
