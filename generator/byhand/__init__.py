"""k-means exam practice, solved exactly and worked by hand."""

from typing import TYPE_CHECKING, Any

from byhand.errors import AmbiguousInput, InputError

if TYPE_CHECKING:
    from byhand.api import (
        Marks,
        Problem,
        Run,
        draw,
        kinds,
        mark,
        mark_class,
        reprint,
        scan,
        sheet,
        solve,
    )

__all__ = [
    "AmbiguousInput",
    "InputError",
    "Marks",
    "Problem",
    "Run",
    "draw",
    "kinds",
    "mark",
    "mark_class",
    "reprint",
    "scan",
    "sheet",
    "solve",
]


def __getattr__(name: str) -> Any:
    # The API imports sympy, which `byhand --help` and `byhand list` do without.
    if name not in __all__:
        raise AttributeError(f"module 'byhand' has no attribute {name!r}")
    from byhand import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
