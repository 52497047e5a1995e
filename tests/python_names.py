"""The names that the packages offer to other programs, each with the arguments that it takes."""

import ast
import importlib
import inspect
from pathlib import Path

from bot.rules.value import Value


def _arguments(value):
    """Such as ["table", "number=", "*confirmed="]: = marks a default, and * one that is given by name."""
    function = getattr(value, "callback", value)  # a slash command holds its function
    if not (inspect.isclass(function) or inspect.isfunction(inspect.unwrap(function))):
        return None
    if inspect.isclass(function) and issubclass(function, Value):
        function.model_rebuild()  # it has no signature until its first use
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a class that only inherits from a built-in one
        return None
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in named
    ]


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
            members = _defined(node.body) if isinstance(node, ast.ClassDef) else ()
            yield from (f"{node.name}.{member}" for member in members)
        elif isinstance(node, ast.Assign):
            targets = (inner for target in node.targets for inner in ast.walk(target))
            yield from (target.id for target in targets if isinstance(target, ast.Name))
        elif isinstance(node, ast.AnnAssign):
            yield node.target.id


def described(module_name, name):
    """The arguments of a function or class, None for any other value, and AttributeError for none at all."""
    value = importlib.import_module(module_name)
    for part in name.split("."):
        if inspect.isclass(value) and any(part in inspect.get_annotations(base) for base in value.__mro__):
            return None
        value = getattr(value, part)
    return _arguments(value)


def public_names(root):
    """What each module under `root` defines or lists in `__all__`. Dump it as JSON to record a release."""
    found = {}
    for file in sorted([*Path(root, "bot").rglob("*.py"), *Path(root, "cogs").rglob("*.py")]):
        module = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if "._" in module:
            continue
        listed = getattr(importlib.import_module(module), "__all__", ())
        names = [*_defined(ast.parse(file.read_text("utf-8")).body), *listed]
        public = [name for name in names if not any(part.startswith("_") for part in name.split("."))]
        found[module] = {name: described(module, name) for name in public}
    return found


def still_takes(old, new):
    """Whether every call that fitted the `old` arguments fits the `new`."""
    new_by_name = {argument.strip("*="): argument for argument in new}
    for place, argument in enumerate(old):
        now = new_by_name.pop(argument.strip("*="), None)
        if now is None or (argument.endswith("=") and not now.endswith("=")):
            return False
        if not argument.startswith("*") and (now.startswith("*") or new.index(now) != place):
            return False
    return all(added.endswith("=") for added in new_by_name.values())
