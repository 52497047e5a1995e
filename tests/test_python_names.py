"""Whatever was written against a released version's functions and classes keeps working."""

import json

import pytest

from bot.actions.core.news import CallerErased, CameOrWent, Outdated
from bot.actions.core.table import Table
from tests.python_names import described, still_takes
from tests.released import released


@pytest.mark.parametrize("file", released("python-*.json"), ids=lambda file: file.stem)
def test_released_names_keep_their_arguments(file):
    broken = {}
    for module, names in json.loads(file.read_bytes()).items():
        for name, old in names.items():
            new = described(module, name)
            if old is not None and (new is None or not still_takes(old, new)):
                broken[f"{module}.{name}"] = (old, new)
    assert broken == {}


def test_a_star_brings_the_old_names_too():
    names = {}
    exec("from bot.actions.changes import *", names)
    assert names["Why"] is names["EntryNote"]


def test_a_tables_former_side_effects_are_its_news():
    table = Table.__new__(Table)
    table.news = []
    table.stale.add(("fight", 3))
    table.came_or_went.add(7)
    table.caller_erased = True
    assert table.news == [Outdated("fight", 3), CameOrWent(7), CallerErased()]
    assert (table.stale, table.came_or_went, table.caller_erased) == ({("fight", 3)}, {7}, True)
    table.stale.discard(("fight", 3))
    table.caller_erased = False
    assert table.news == [CameOrWent(7)]


def test_a_name_that_is_gone_is_noticed():
    with pytest.raises(AttributeError):
        described("bot.rules.sheet", "Sheet.mood")


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["a", "b=", "*c="], True),
        (["a=", "b=", "c=", "d=", "*e="], True),
        (["a", "b", "*c="], False),
        (["a", "*b=", "*c="], False),
        (["b=", "a=", "*c="], False),
        (["a", "renamed=", "*c="], False),
        (["a", "b=", "*c=", "*d"], False),
    ],
)
def test_which_changes_to_arguments_are_safe(new, fits):
    assert still_takes(["a", "b=", "*c="], new) == fits
