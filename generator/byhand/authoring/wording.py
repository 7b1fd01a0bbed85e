"""From a worked chain to its sentences, through the kind's template."""

from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from jinja2 import Environment, Template, Undefined
from msgspec import structs

from byhand.answers import TYPES
from byhand.answers.values import encode
from byhand.authoring.bank import Entry
from byhand.authoring.conventions import Notation
from byhand.authoring.kind import Kind
from byhand.errors import InputError
from byhand.record.figure import Figure
from byhand.record.problem import LETTERS, Interim, Step
from byhand.record.run import Style
from byhand.templating import environment
from byhand.writing import phrases
from byhand.writing.names import indexed, named
from byhand.writing.numbers import tex

# The names of rows or columns: each as Markdown or as a name, or one word to number.
Headings: TypeAlias = str | Sequence[Any]

# Nobody fills in a longer table by hand.
_MOST_ROWS = 20
_ROW_OR_ITEM = ("|", "- ", "1. ")
# An imported macro sees no names but the global ones, so those find their problem here.
_current: "ContextVar[Wording]" = ContextVar("wording")


def _printed(value: Any) -> Any:
    return value if type(value) is str or isinstance(value, Undefined) else tex(value)


def _part_names(names: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(filter(None, (names,) if isinstance(names, str) else names))


def step(
    label: str,
    gives: str | Sequence[str] = (),
    only_for: str | Sequence[str] = (),
    *,
    caller: Callable[[], str],
) -> str:
    """Set out one step, as in `{% call step("Assign", gives="assignment") %}`.

    `gives` names the parts that it settles. Every later part is taken to need the step, unless
    `only_for` names the parts that do. It is then left out of a question that asks none of those.
    """
    wording = _current.get()
    text, interims = tidied(caller()), tuple(wording.interims)
    wording.steps.append(Step(label, text, _part_names(gives), interims, _part_names(only_for)))
    wording.interims.clear()
    return f"\n\n{wording.steps[-1].markdown}\n\n"


def _headings(names: Headings, count: int) -> tuple[str, ...]:
    """Return Markdown for each name. One word stands for a series: "Point 1", "Point 2"."""
    if isinstance(names, str):
        return tuple([f"{names} {number}" for number in range(1, count + 1)])
    return tuple([name if isinstance(name, str) else f"${tex(name)}$" for name in names])


def interim(
    label: str, value: Any, rows: Headings = (), columns: Headings = (), direction: bool = False
) -> str:
    """Note a value that the step in hand works out on its way. It prints nothing.

    The value is a number or a point, or with `rows` a list that has one of those for each row.
    `columns` names the numbers in a point or a row. Any multiple of a `direction` is right too.
    """
    if rows and not 0 < len(value) <= _MOST_ROWS:
        return ""
    value = encode(TYPES["number"].normalised(value))
    row = value[0] if rows else value
    row_names = _headings(rows, len(value)) if rows else ()
    column_names = _headings(columns, len(row)) if columns else ()
    if (rows and len(row_names) != len(value)) or (columns and len(column_names) != len(row)):
        raise InputError(f'The interim "{label}" needs one name for each row and each column.')
    _current.get().interims.append(Interim(label, value, row_names, column_names, direction))
    return ""


def carried(value: Any) -> Any:
    """Return an earlier value as the student in a drill gave it: rounded, or as another multiple.

    An interim that is worked out from this follows the student. In print it is `value` itself.
    """
    if not (own := _current.get().own_values):
        return value
    value = TYPES["number"].normalised(value)
    if value in own:
        return own[value]
    return tuple(map(carried, value)) if isinstance(value, tuple) else value


def shares_data() -> bool:
    """Whether other questions on the paper have this one's data.

    A paper prints their common tables and opening sentences once, so the data should be in those.
    """
    return _current.get().shares_data


def figure(drawn: Figure | None) -> str:
    if drawn is None:
        return ""
    wording = _current.get()
    name, alt = str(len(wording.figures) + 1), wording.our.filled(drawn.alt)
    wording.figures[name] = structs.replace(drawn, alt=alt)
    return f"\n\n![{alt}](figure:{name})\n\n"


@cache
def _environment(
    folders: tuple[Path, ...], helpers: tuple[tuple[str, Any], ...], our: Notation
) -> Environment:
    """Return the Jinja environment that finds templates in these folders.

    Values print as TeX, between << and >> because TeX has a use for braces.
    """
    jinja = environment(
        folders,
        variable_start_string="<<",
        variable_end_string=">>",
        finalize=_printed,
    )
    shared = {name: getattr(phrases, name) for name in phrases.__all__} | dict(helpers)
    jinja.filters |= shared | {"filled": our.filled, "list": list}
    jinja.globals |= shared | {
        "LETTERS": LETTERS,
        "carried": carried,
        "figure": figure,
        "indexed": indexed,
        "interim": interim,
        "named": named,
        "our": our,
        "shares_data": shares_data,
        "step": step,
        "zip": lambda *lists: list(zip(*lists, strict=True)),
    }
    return jinja


# Prompts and hints come again in every version, which then share one string.
@lru_cache(maxsize=1024)
def tidied(markdown: str) -> str:
    """Return the text with each paragraph on one line, and one blank line between blocks."""
    if "\n" not in markdown:
        return markdown.strip()
    blocks = "\n".join(map(str.strip, markdown.split("\n"))).split("\n\n")
    return "\n\n".join(
        [
            block if block.startswith(_ROW_OR_ITEM) else block.replace("\n", " ")
            for block in filter(None, map(str.strip, blocks))
        ]
    )


@lru_cache(maxsize=256)
def template_of(entry: Entry, our: Notation) -> Template:
    helpers = tuple(entry.template_helpers().items())
    return _environment(entry.template_folders(), helpers, our).get_template(entry.template.name)


class Wording:
    """The sections that a kind's template sets, and the figures that they show.

    `own_values` maps exact values to what a student gave for them, for `carried` to look up.
    """

    def __init__(
        self,
        entry: Entry,
        chain: Kind[Any],
        style: Style,
        own_values: Mapping[Any, Any] = {},
        shares_data: bool = False,
        asked: Sequence[str] = (),
    ) -> None:
        self.own_values, self.shares_data = own_values, shares_data
        self.figures: dict[str, Figure] = {}
        self.steps: list[Step] = []
        self.interims: list[Interim] = []
        self.our = entry.notation(style.conventions)
        self._entry = entry
        self._own = chain.own_wording(style, asked)
        if self._own:
            _, self.steps, figures = self._own
            self.figures = {
                n: structs.replace(x, picture=entry.picture) for n, x in figures.items()
            }
            self._sections: dict[str, Any] = {}
            return
        names = {"s": chain, "given": chain.given, "x": chain.names, "precision": style.precision}
        token = _current.set(self)
        try:
            self._sections = vars(template_of(entry, self.our).make_module(names))
        finally:
            _current.reset(token)

    @property
    def is_own(self) -> bool:
        """Whether the kind words itself, with no template."""
        return self._own is not None

    def optional(self, name: str) -> str:
        if self._own:
            return self._own.sections.get(name, "")
        return tidied(self._sections[name]) if name in self._sections else ""

    def columns(self, part: str, value: Any) -> tuple[str, ...]:
        """Return the headings that the template sets as `columns_PART`, if it does."""
        if not (names := self._sections.get(f"columns_{part}")):
            return ()
        return _headings(names, len(value[0] if isinstance(value[0], tuple) else value))

    def __getitem__(self, name: str) -> str:
        if not ((text := self.optional(name)) or self._own):
            raise InputError(
                f"{self._entry.template} has no text for {name}. "
                f"Add {{% set {name} %}}...{{% endset %}}."
            )
        return text
