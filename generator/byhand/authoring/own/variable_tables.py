"""Reading `variables`, `where` and `given`. Every way to write a variable becomes a formula."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec import structs

from byhand import limits
from byhand.authoring.givens import Givens
from byhand.authoring.own.scope import about, scope_of
from byhand.errors import InputError, quoted, unknown
from byhand.formulas.parsing import KEYWORDS, NAME, parsed
from byhand.formulas.tree import CONSTANTS
from byhand.maths.exact import leaves
from byhand.reading.quiz_values import as_list
from byhand.record.question import OneOff

MOST_VARIABLES = 100
_TABLE_KEYS = {
    **dict.fromkeys(("of", "range", "each", "entries", "values", "pick", "choose"), "of"),
    **dict.fromkeys(("length", "size", "count", "list", "shape", "matrix"), "length"),
    **{"from": "from", "min": "from", "to": "to", "max": "to", "step": "step", "by": "step"},
    **{"rows": "rows", "columns": "columns", "cols": "columns", "except": "except"},
    **dict.fromkeys(("distinct", "different", "unique"), "distinct"),
}
_TABLE_EXAMPLE = (
    'Write it as "1..9", "list(4, 1..9)", "matrix(2, 2, -3..3)" or a list to pick from.'
)


def formula_text(value: Any) -> str:
    """A formula, a number, or a TOML list of those, as one formula."""
    if isinstance(value, list):
        return f"[{', '.join(map(formula_text, value))}]"
    if not isinstance(value, str | int | float):
        raise InputError(f"{quoted(value)} is no formula. Give one in quotes.")
    return str(value).strip()


class _Reader:
    """`as_word` gives a word as Markdown that every format can set."""

    def __init__(self, names: list[str], as_word: Callable[[str], str]) -> None:
        self._names, self._as_word = {*names, *CONSTANTS}, as_word

    def entry(self, value: Any) -> str:
        """An entry of a TOML list. Text in it is a word, unless it is plainly a formula."""
        if isinstance(value, list):
            return f"[{', '.join(map(self.entry, value))}]"
        if not isinstance(value, str):
            return formula_text(value)
        with suppress(InputError):
            node = parsed(value)
            if node.sort != "name" and self._names.issuperset(node.names()):
                return f"({value})"
        return json.dumps(self._as_word(value), ensure_ascii=False)

    def _from_list(self, entries: list[Any]) -> str:
        if not entries:
            raise InputError("There is nothing to pick from.")
        if any(isinstance(x, str) and re.search(r"\w *\.\. *[-\w(]", x) for x in leaves(entries)):
            return formula_text(entries)
        return f"pick([{', '.join(map(self.entry, entries))}])"

    def _from_table(self, table: Mapping[str, Any]) -> str:
        if odd := [key for key in table if key.lower() not in _TABLE_KEYS]:
            raise InputError(f"{quoted(odd[0])} is no key of a variable. {_TABLE_EXAMPLE}")
        own = {_TABLE_KEYS[key.lower()]: value for key, value in table.items()}
        if "to" in own and "from" in own:
            source = "..".join(f"({formula_text(own[end])})" for end in ("from", "to"))
        elif (among := own.get("of", own.get("from"))) is not None:
            source = self.entry(among) if isinstance(among, list) else formula_text(among)
        else:
            raise InputError(f"It does not say what to draw from. {_TABLE_EXAMPLE}")
        source += "".join(f" {k} {formula_text(own[k])}" for k in ("step", "except") if k in own)
        sizes = [own[key] for key in ("rows", "columns") if key in own] or own.get("length", [])
        sizes = list(map(formula_text, as_list(sizes)))
        sizes = re.split(r"(?<=\d) ?x ?(?=\d)", sizes[0]) if len(sizes) == 1 else sizes
        draw = ("pick", "sample" if own.get("distinct") else "list", "matrix")[min(len(sizes), 2)]
        return f"{draw}({', '.join([*sizes, source])})"

    def _rows(self, name: str, rows: list[Any]) -> Iterator[tuple[str, str]]:
        """The row's number is drawn, and each column is looked up by that."""
        if not all(isinstance(row, Mapping) and row.keys() == rows[0].keys() for row in rows):
            raise InputError("Each of its rows must be a table with the same keys.")
        yield name, f"1..{len(rows)}"
        for key in rows[0]:
            _check_name(key)
            yield f"{name}.{key}", f"{self.entry([row[key] for row in rows])}[{name}]"

    def definitions(self, name: str, value: Any) -> list[tuple[str, str]]:
        if isinstance(value, list) and len(columns := name.replace(",", " ").split()) > 1:
            if any(not isinstance(row, list) or len(row) != len(columns) for row in value):
                raise InputError(f"Each of its rows must be a list of {len(columns)}.")
            name, value = "_".join(columns), [dict(zip(columns, x, strict=True)) for x in value]
        _check_name(name)
        if isinstance(value, list):
            is_table = value and isinstance(value[0], Mapping)
            return [*self._rows(name, value)] if is_table else [(name, self._from_list(value))]
        if isinstance(value, Mapping):
            return [(name, self._from_table(value))]
        if ends := re.fullmatch(r"(-?\d+) *[-–] *(\d+)", text := formula_text(value)):
            raise InputError(f"For a range, write {ends[1]}..{ends[2]}.")
        return [(name, text)]


def _check_name(name: str) -> None:
    if not re.fullmatch(NAME, name) or name in KEYWORDS or name in vars(Givens) or name[0] == "_":
        raise InputError(f"{quoted(name)} cannot be a name. Use another, of letters, digits and _.")


def read_variables(table: Any, as_word: Callable[[str], str]) -> tuple[tuple[str, str], ...]:
    if not isinstance(table, Mapping):
        raise InputError('Write variables as { n = "3..7", m = "2*n" }.')
    limits.at_most(len(table), MOST_VARIABLES, "variables")
    reader, found = _Reader(list(table), as_word), list[tuple[str, str]]()
    for name, value in table.items():
        with about(f"{name} =", str(value), name):
            found += reader.definitions(name, value)
    limits.at_most(len(found), MOST_VARIABLES, "variables")
    return tuple(found)


def read_conditions(written: Any) -> tuple[str, ...]:
    limits.at_most(len(as_list(written)), MOST_VARIABLES, "conditions")
    return tuple(map(formula_text, as_list(written)))


def with_given(own: OneOff, given: Mapping[str, Any] | None) -> OneOff:
    """The question with some variables fixed. A condition on those alone no longer applies."""
    if not given:
        return own
    variables, rows = dict(own.variables), []
    columns = {name.rpartition(".")[2]: name for name in variables}
    for spelt, value in given.items():
        if (name := spelt if spelt in variables else columns.get(spelt)) is None:
            raise unknown("variable", spelt, variables, "" if variables else "Leave given out.")
        text = _Reader([], str).entry(value)
        if "." in name:
            rows.append(f"{name} == {text}")
        else:
            variables[name] = text
    fixed = structs.replace(own, variables=tuple(variables.items()))
    scope = scope_of(fixed)
    open_ = (text for text, x in scope.conditions.items() if {*scope.needed_by(x)} & {*scope.drawn})
    return structs.replace(fixed, where=(*rows, *open_))
