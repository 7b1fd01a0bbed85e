"""Finding and caching Jinja templates."""

from collections.abc import Iterable, MutableMapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import Call

TEMPLATES = Path(str(files("byhand.templates")))


class _DirectCalls(CodeGenerator):
    """Jinja sends each call through a test for `pass_context`, which no helper of ours uses."""

    def visit_Call(self, node: Call, frame: Frame, forward_caller: bool = False) -> None:
        # `signature` writes a comma before each argument, so the first needs one to follow.
        self.visit(node.node, frame)
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class _Environment(Environment):
    code_generator_class = _DirectCalls

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Globals are all set before a template loads, and Jinja's ChainMap is slow to copy.
        return {**self.globals, **(d or {})}


def environment(first: Iterable[Path] = (), **options: Any) -> Environment:
    """Looks in the folders `first`, then among the built-in templates."""
    return _Environment(
        loader=FileSystemLoader([*first, TEMPLATES], encoding="utf-8-sig"),
        # Compiling the templates would otherwise be a good part of a one-sheet run.
        bytecode_cache=FileSystemBytecodeCache(pattern="byhand-calls-%s.cache"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        **options,
    )
