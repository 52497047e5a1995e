"""The house rules of the source that ruff and import-linter can't hold."""

import ast
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from pkgutil import resolve_name

import pytest

from bot._old_names import NEW_NAMES
from tests.released import released

ROOT = Path(__file__).parents[1]
MOST_MODULES = 25
# These put off an import to start sooner, and not to hide a circle.
IMPORT_LATE = {"bot.cli", "bot.dice.worker", "bot.drawing.__init__"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def parsed(*folders):
    files = [file for folder in folders for file in sorted((ROOT / folder).rglob("*.py"))]
    return {
        ".".join(file.relative_to(ROOT).with_suffix("").parts): ast.parse(file.read_bytes()) for file in files
    }


SOURCE = parsed("bot", "cogs")


def own_imports(tree):
    """Each as its module and the name taken from it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in ("bot", "cogs"):
            yield from ((node.module, alias.name) for alias in node.names)


def test_no_folder_has_too_many_modules():
    sizes = Counter(module.rpartition(".")[0] for module in SOURCE)
    assert {folder: size for folder, size in sizes.items() if size > MOST_MODULES} == {}


def test_an_underscore_means_private_to_its_package():
    trespasses = []
    for module, tree in SOURCE.items():
        for source, name in own_imports(tree):
            path = f"{source}.{name}"
            is_private_name = name.startswith("_") and not {path, f"{path}.__init__"} & SOURCE.keys()
            package = path.partition("._")[0]
            if is_private_name or ("._" in path and not module.startswith(f"{package}.")):
                trespasses.append(f"{module} imports {path}")
    assert trespasses == []


def test_no_function_imports_the_projects_own_code():
    inside = [
        f"{module}.{node.name}"
        for module, tree in SOURCE.items()
        for node in ast.walk(tree)
        if module not in IMPORT_LATE and isinstance(node, FUNCTIONS) and any(own_imports(node))
    ]
    assert inside == []


def without_a_first_line(body, prefix):
    for node in body:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)) and not node.name.startswith("_"):
            if not ast.get_docstring(node):
                yield f"{prefix}.{node.name}"
            if isinstance(node, ast.ClassDef):
                yield from without_a_first_line(node.body, f"{prefix}.{node.name}")


@pytest.mark.parametrize("folder", sorted({module.rpartition(".")[0] for module in SOURCE}))
def test_each_public_definition_says_what_it_is_for(folder):
    modules = [module for module in SOURCE if module.rpartition(".")[0] == folder]
    assert [name for each in modules for name in without_a_first_line(SOURCE[each].body, each)] == []


def test_only_the_actions_ask_the_store():
    asking = [
        module
        for module, tree in SOURCE.items()
        if module.startswith(("bot.ui", "cogs"))
        and any(isinstance(node, ast.Attribute) and node.attr == "scope" for node in ast.walk(tree))
    ]
    assert asking == []


def test_the_project_uses_no_old_name():
    old = {name.replace(":", ".") for name in NEW_NAMES}
    old |= {f"{NEW_NAMES.get(module, module)}.{name}" for module, name in renamed()}
    used = []
    for module, tree in (SOURCE | parsed("tests", "benchmarks")).items():
        imports = {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        paths = [*imports.values(), *(source for source, _ in own_imports(tree))]
        paths += [
            f"{imports[node.value.id]}.{node.attr}"
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imports
        ]
        used += [f"{module} uses {path}" for path in paths if path in old]
    assert [
        each for each in used if not each.startswith("tests.process.seeded_fights ")
    ] == []  # runs on both


def renamed():
    return [name.split(":") for name in NEW_NAMES if ":" in name]


def test_an_old_name_is_the_very_thing_that_it_became():
    assert [old for old, new in NEW_NAMES.items() if resolve_name(old) is not resolve_name(new)] == []


def test_the_table_holds_only_what_was_released():
    names = set()
    for file in released("python-*.json"):
        for module, offered in json.loads(file.read_bytes()).items():
            names |= {module, *(f"{module}:{name}" for name in offered)}
    assert NEW_NAMES.keys() - names == set()


@pytest.mark.parametrize(
    "program",
    [
        "from bot.ui.editor.page import open_step; assert open_step(7, 'race', '') == 'edit:7:race:'",
        "import bot.ui.fight.told; bot.ui.fight.told.called",
        "import bot.rules.sheet; from bot.rules.sheet import Making; assert Making is bot.rules.sheet.Making",
        "from bot.actions import characters; from bot.actions.characters import several",
    ],
)
@pytest.mark.slow
def test_an_old_path_works_as_a_programs_first_import(program):
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
