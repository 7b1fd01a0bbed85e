"""Finding and caching Jinja templates."""

from collections.abc import Callable, Iterable, MutableMapping
from importlib.resources import files
from io import StringIO
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.nodes import Call, Getattr
from jinja2.runtime import Macro
from jinja2.utils import missing

TEMPLATES = Path(str(files("byhand.templates")))


class _Direct(CodeGenerator):
    """Code that means what Jinja's does, with the usual cases written in place."""

    def visit_Call(self, node: Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja sends each call through a test for `pass_context`, which no helper of ours uses."""
        self.visit(node.node, frame)
        code, self.stream = self.stream, (arguments := StringIO())
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.stream = code
        self.write(f"({arguments.getvalue().removeprefix(', ')})")

    def visit_Getattr(self, node: Getattr, frame: Frame) -> None:
        """Only what is no attribute goes to Jinja, which then tries it as a key."""
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(owner, {node.attr!r}))")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("environment.by_position(macro, ")
        super().macro_def(macro_ref, frame)
        self.write(")")


class _Environment(Environment):
    code_generator_class = _Direct

    def by_position(self, body: Callable[..., str], macro: Macro) -> Callable[..., str]:
        """The macro, without the work of binding names where a call gives none."""
        if self.autoescape or macro.caller or macro.catch_kwargs or macro.catch_varargs:
            return macro
        left_out = (missing,) * len(macro.arguments)

        def call(*given: Any, **named: Any) -> str:
            if named or len(given) > len(left_out):
                return macro(*given, **named)
            return body(*given, *left_out[len(given) :])

        return call

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Globals are all set before a template loads, and Jinja's ChainMap is slow to copy.
        return {**self.globals, **(d or {})}


def environment(first: Iterable[Path] = (), **options: Any) -> Environment:
    """Looks in the folders `first`, then among the built-in templates."""
    return _Environment(
        loader=FileSystemLoader([*first, TEMPLATES], encoding="utf-8-sig"),
        # Compiling the templates would otherwise be a good part of a one-sheet run.
        bytecode_cache=FileSystemBytecodeCache(pattern="byhand-direct-%s.cache"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **options,
    )
