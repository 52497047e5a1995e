"""Topics plug themselves in as they are imported: their controls, kinds of entry and followers of news."""

from importlib import import_module
from pkgutil import walk_packages


def import_all(package: str) -> None:
    """Imports every module under a package, so that no shared module has to list the topics."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
