"""Where banks lie, and importing their code. Each bank's folder is a Python package."""

import sys
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.resources import files
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

from byhand.errors import InputError

BUILT_IN = Path(str(files("byhand.question_bank")))
# The package of any other bank has a name that starts with this.
PACKAGE_PREFIX = "byhand_bank_"
_ENTRY_POINTS = "byhand.banks"


@cache
def installed_banks() -> tuple[Path, ...]:
    """The folders of the packages that offer a bank through an entry point."""
    from importlib.metadata import entry_points

    folders = []
    for offer in sorted(entry_points(group=_ENTRY_POINTS), key=lambda offer: offer.name):
        try:
            spec = find_spec(offer.module)
        except ImportError:
            spec = None
        if not (spec and spec.submodule_search_locations):
            raise InputError(
                f"The installed bank {offer.name} names {offer.value}, which is no package. "
                "Mend its entry point, or uninstall it."
            )
        folders.append(Path(next(iter(spec.submodule_search_locations))).resolve())
    return tuple(folders)


def package_of(bank: Path) -> str:
    """Makes the bank importable, under a name that is the same in every process."""
    if bank == BUILT_IN:
        return "byhand.question_bank"
    name = PACKAGE_PREFIX + sha256(bytes(bank)).hexdigest()[:12]
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(bank)]
        sys.modules[name] = module_from_spec(spec)
    return name


def import_file(bank: Path, path: Path) -> ModuleType:
    """The module at `path`, which lies in `bank`."""
    names = path.relative_to(bank).with_suffix("").parts
    if any("." in name for name in names):
        raise InputError(f"{path} has a dot in its name or its folder's. Use _ in its place.")
    return import_module(".".join([package_of(bank), *names]))
