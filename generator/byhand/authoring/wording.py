"""From a worked chain to its sentences, through the kind's template."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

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

_ROW_OR_ITEM = ("|", "- ", "1. ")
# An imported macro sees no names but the global ones, so those find their problem here.
_current: "ContextVar[Wording]" = ContextVar("wording")


def _printed(value: Any) -> Any:
    return value if type(value) is str or isinstance(value, Undefined) else tex(value)


def step(label: str, gives: str | Sequence[str] = (), *, caller: Callable[[], str]) -> str:
    """`{% call step("Assign", gives="assignment") %}`: a step, and the parts that it settles."""
    wording = _current.get()
    text, parts = tidied(caller()), (gives,) if isinstance(gives, str) else tuple(gives)
    wording.steps.append(Step(label, text, tuple(filter(None, parts)), tuple(wording.interims)))
    wording.interims.clear()
    return f"\n\n{wording.steps[-1].markdown}\n\n"


def interim(label: str, value: Any) -> str:
    """Notes a number or a point that the step in hand works out on its way. Prints nothing."""
    _current.get().interims.append(Interim(label, encode(TYPES["number"].normalised(value))))
    return ""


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
    """Values print as TeX, between << and >> because TeX has a use for braces."""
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
        "figure": figure,
        "indexed": indexed,
        "interim": interim,
        "named": named,
        "our": our,
        "step": step,
        "zip": lambda *lists: list(zip(*lists, strict=True)),
    }
    return jinja


# Prompts and hints come again in every version, which then share one string.
@lru_cache(maxsize=1024)
def tidied(markdown: str) -> str:
    """One line a paragraph and one blank line between blocks, however the template is laid out."""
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
    """The sections that a kind's template sets, and the figures that they show."""

    def __init__(self, entry: Entry, chain: Kind[Any], style: Style) -> None:
        self.figures: dict[str, Figure] = {}
        self.steps: list[Step] = []
        self.interims: list[Interim] = []
        self.our = entry.notation(style.conventions)
        self._entry = entry
        names = {"s": chain, "given": chain.given, "x": chain.names}
        token = _current.set(self)
        try:
            self._sections = vars(template_of(entry, self.our).make_module(names))
        finally:
            _current.reset(token)

    def optional(self, name: str) -> str:
        return tidied(self._sections[name]) if name in self._sections else ""

    def __getitem__(self, name: str) -> str:
        if not (text := self.optional(name)):
            raise InputError(
                f"{self._entry.template} has no text for {name}. "
                f"Add {{% set {name} %}}...{{% endset %}}."
            )
        return text
