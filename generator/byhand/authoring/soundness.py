"""What is wrong with the way in which a kind is declared, found as it loads."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from byhand.authoring.kind import Kind
from byhand.authoring.shapes import BaseShape
from byhand.errors import KindError
from byhand.record.problem import LEVELS


def _shape_faults(shapes: object) -> Iterator[str]:
    if not isinstance(shapes, dict) or shapes.keys() != set(LEVELS):
        yield f"`shapes` must be a dict with the keys {', '.join(LEVELS)}"
        return
    for level, own in shapes.items():
        if not (isinstance(own, list | tuple) and own):
            yield f"`shapes` needs a list of at least one shape for {level}"
        elif not all(isinstance(shape, BaseShape) for shape in own):
            yield f"the shapes of {level} must be kit.Shape, or of a subclass of kit.BaseShape"
        elif not all(isinstance(v, int | str) for s in own for v in s.fields().values()):
            yield f"the shapes of {level} may hold only whole numbers and words"


def _is_list_of(values: Any, wanted: type) -> bool:
    is_list = isinstance(values, tuple | list | set | frozenset)
    return is_list and all(isinstance(value, wanted) for value in values)


def _class_faults(kind: type[Kind[Any]]) -> Iterator[str]:
    if not hasattr(kind, "given_type"):
        yield "it names no givens. Declare it as `class Name(kit.Kind[Given])`"
    else:
        try:
            kind.given_type.inputs()
        except (TypeError, NameError) as error:
            yield str(error)
    parts = [name for name, link in kind.links.items() if link.asking]
    if not parts:
        yield "it has no @part"
    if getattr(kind, "headline", None) not in parts:
        yield f"`headline` must name one of its parts: {', '.join(parts)}"
    yield from _shape_faults(getattr(kind, "shapes", None))
    if not (_is_list_of(kind.pool, int) and len(kind.pool) == 2 and min(kind.pool) > 0):
        yield "`pool` must be two counts, for easy and for above, such as (100, 1000)"
    if not isinstance(kind.least_mistakes, int):
        yield "`least_mistakes` must be a whole number"
    for name in ("variants", "reserves", "recalled_parts"):
        if not _is_list_of(getattr(kind, name), str):
            yield f'`{name}` must be a list of names, such as ("first",)'


def _link_faults(kind: type[Kind[Any]]) -> Iterator[tuple[Any, str]]:
    """Yields each fault of a link or a mistake, with the function that declares it."""
    for name, slip in kind.slips.items():
        if slip.link not in kind.links:
            wrong = f"the mistake {name} is made in {slip.link!r}, which is no @step or @part"
            yield slip.work, wrong
    for name in kind.links.keys() & {*vars(Kind), "given"} - {"names"}:
        yield kind.links[name].work, f"the link {name} hides what every kind has. Rename it"


def sound_kind(module: ModuleType, path: Path) -> type[Kind[Any]]:
    """Returns the one kind that the module at `path` defines, or raises its first fault."""
    kinds = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Kind)
        if value.__module__ == module.__name__
    }
    if len(kinds) != 1:
        raise KindError(f"{path} defines {len(kinds)} subclasses of Kind. It needs exactly one.")
    [kind] = kinds
    for source, fault in (*((kind, fault) for fault in _class_faults(kind)), *_link_faults(kind)):
        file, (_, line) = inspect.getsourcefile(source), inspect.getsourcelines(source)
        raise KindError(f"{file}, line {line}: {fault}.")
    return kind
