"""Reading the data that several questions of a quiz file share."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from msgspec import structs

from byhand.errors import InputError, quoted, within
from byhand.reading.quiz_values import Source, converted, keyed
from byhand.record.question import Question, SharedData

_EXAMPLE = 'Give the data a name, such as data = "houses", in each question that shares it.'


def _data(id: str, table: Any, source: Source) -> SharedData:
    from byhand.authoring.own.shared import as_question
    from byhand.authoring.own.tables import checked, with_its_line
    from byhand.authoring.own.variable_tables import read_conditions, read_variables, with_given

    values = keyed(table, SharedData.__struct_fields__)
    if isinstance(values.get("inputs"), str):
        values["inputs"] = values["inputs"].replace(",", " ").split()
    with with_its_line(source):
        as_word = partial(source.markdown, "variables")
        values["variables"] = read_variables(values.get("variables", {}), as_word)
    values["where"] = read_conditions(values.get("where", []))
    values["text"] = source.markdown("text", values.get("text", ""), bool(values["variables"]))
    data = converted(values | {"id": id}, SharedData)
    if not (data.variables or data.where):
        return data
    with with_its_line(source):
        own = checked(with_given(as_question(data), data.given), source)
    return structs.replace(data, variables=own.variables, where=own.where, given=None)


def read_all(tables: Any, source: Source) -> dict[str, SharedData]:
    """The tables [data.NAME], or the tables [[data]] with their ids, by name."""
    if isinstance(tables, list):
        pairs = [(str(keyed(table).get("id", "")), table) for table in tables]
    elif isinstance(tables, Mapping) and all(isinstance(x, Mapping) for x in tables.values()):
        pairs = list(tables.items())
    else:
        pairs = [("", tables)]
    found = {}
    for id, table in pairs:
        if not id or id in found:
            raise InputError(
                "Start each set of shared data with its own name, as in [data.houses]."
            )
        with within(f"data {id}"):
            found[id] = _data(id, table, source)
    return found


def named(name: Any, declared: Mapping[str, SharedData]) -> SharedData:
    """Data needs no table of its own, unless there is something to say about it."""
    if not (isinstance(name, str) and name.strip()):
        raise InputError(f"data = {quoted(name)} will not do. {_EXAMPLE}")
    return declared.get(name) or SharedData(id=name)


def _fixes_shared_data(question: Question, data: SharedData) -> bool:
    """An own question may fix those variables that are its alone."""
    if not question.one_off:
        return question.given is not None
    shared = {piece for name, _ in data.variables for piece in (name, *name.split("."))}
    return not shared.isdisjoint(question.given or ())


def check_groups(questions: Sequence[Question], declared: Mapping[str, SharedData]) -> None:
    seen = set()
    for (data, _), neighbours in groupby(questions, lambda q: (q.data, q.section)):
        if not data:
            continue
        if data.id in seen:
            raise InputError(
                f"The questions with data = {quoted(data.id)} stand apart. "
                "Put them one after another, in one section."
            )
        seen.add(data.id)
        group = list(neighbours)
        if sum(question.count for question in group) == 1 and data.id not in declared:
            raise InputError(f"Only one question has data = {quoted(data.id)}. {_EXAMPLE}")
        if any(_fixes_shared_data(own, data) for listed in group for own in listed.alternatives):
            raise InputError(
                f"A question that shares data has given of its own. Put it under [data.{data.id}]."
            )
    if unused := [id for id in declared if id not in seen]:
        raise InputError(
            f'No question uses the data {unused[0]}. Add data = "{unused[0]}" to some.'
        )
