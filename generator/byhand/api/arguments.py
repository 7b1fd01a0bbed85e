"""What the functions of the API take."""

from pathlib import Path
from typing import Any, TypeAlias

File: TypeAlias = Path | str


def listed(names: Any) -> list[Any]:
    return [names] if isinstance(names, str | Path) else list(names)
