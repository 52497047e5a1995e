"""Keeps the import paths and names of earlier releases working, from the table in `_old_names`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from bot._old_names import NEW_NAMES


def _old_attributes() -> dict[str, dict[str, str]]:
    """By module, the attributes that it has lost: renamed names, and a package's moved modules."""
    found: dict[str, dict[str, str]] = {}
    for old, new in NEW_NAMES.items():
        module, _, name = old.rpartition(":" if ":" in old else ".")
        found.setdefault(NEW_NAMES.get(module, module), {})[name] = new
    return found


_OLD_ATTRIBUTES = _old_attributes()


class _MovedModule(Loader):
    """Gives the module at its new path, so that both paths lead to one and the same."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(NEW_NAMES[module.__name__])


class _WithOldAttributes(Loader):
    """Loads a module as usual, and has it answer to the attributes that it once had."""

    def __init__(self, usual: Loader) -> None:
        self._usual = usual

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__spec__.loader = module.__loader__ = self._usual
        lost = _OLD_ATTRIBUTES[module.__name__]

        def is_for_star(name: str) -> bool:
            """A package's moved modules are not: each would be loaded."""
            return not name.startswith("_") and ":" in lost.get(name, ":")

        def look_up(name: str) -> Any:
            if name == "__all__":  # for `import *`, which would otherwise miss the old names
                return list(filter(is_for_star, vars(module) | lost))
            if name not in lost:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(lost[name])

        vars(module)["__getattr__"] = look_up
        self._usual.exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in NEW_NAMES:
            return ModuleSpec(name, _MovedModule())
        spec = PathFinder.find_spec(name, path) if name in _OLD_ATTRIBUTES else None
        if spec and spec.loader:
            spec.loader = _WithOldAttributes(spec.loader)
        return spec


def install() -> None:
    """Has `import` know the old paths. A module is loaded only when it is asked for."""
    sys.meta_path.insert(0, _Finder())
