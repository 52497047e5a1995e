"""A sheet as a flat set of fields, which is how the ledger records changes to it."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.rules.sheets.sheet import LeftOut, Sheet

Fields = dict[str, Any]
# Each changed field's old and new value. None stands for a field that is not there.
Difference = dict[str, tuple[Any, Any]]

# What sort of thing an entry is, such as "set", "amount", "turn" or "rules". A topic may name its own, and
# says in `actions.undo.kinds` how that is undone. Most set their fields; AMOUNTS move them, and so add up in
# any order.
Kind = str
AMOUNTS: tuple[Kind, ...] = ("amount", "award", "exchange", "stash")
OF_PLAY: tuple[Kind, ...] = ("amount", "exchange", "stash")  # what characters do and suffer

# What was asked of a field, where its difference may not show it: an amount before any cap, a refill, or
# that it be set, which holds even if it had that value already.
Asked = Mapping[str, int | Literal["full", "set"]]
HP_NOW, HP_MAXIMUM, EVERY_FIELD = "pools.HP", "pools.HP.max", "*"
HP_PAID = "pools.HP.paid"  # asked: what an entry takes before it moves HP, as a spell's fuel
HP_TEMPORARY = "pools.HP.temp"  # asked: how many temporary HP; a rest asks for 0
HP_WOUND = "pools.HP.wound"  # asked: how many failures its damage counts as, for a hero who is at 0
HP_DEATH_SAVE = "pools.HP.save"  # asked: how a roll against dying went, as `dying.outcome_of` has it
HOLD_BEGUN = "holds.begun"  # asked: the entry's own number, of one who begins to concentrate in it


def loss_path(pool: str) -> str:
    """Where an entry asks for a loss from a pool, which stops at 0. It comes after what the pool's own path
    asks for, which must be given too."""
    return f"pools.{pool}.loss"


def fixes_hp(asked: Asked) -> bool:
    """Whether an entry sets HP outright, so that what they were before makes no difference."""
    return asked.get(HP_NOW) in ("set", "full") or EVERY_FIELD in asked


def sections(paths: Iterable[str]) -> set[str]:
    """The top-level parts of a sheet that these fields are in."""
    return {path.partition(".")[0] for path in paths}


def flatten(sheet: Sheet | None, only: set[str] | None = None) -> Fields:
    """A sheet as fields such as "fate", "attributes.Brawn" and "pools.HP". None gives no fields."""
    if sheet and only is None and sheet.left_out:
        raise LeftOut  # or the ledger could not bring it back whole
    fields = {}
    for key, value in sheet.model_dump(mode="json", include=only, exclude_none=True).items() if sheet else ():
        if isinstance(value, dict):
            fields.update({f"{key}.{name}": inner for name, inner in value.items()})
        else:
            fields[key] = value
    return fields


def _nested(fields: Fields) -> dict[str, Any]:
    nested: dict[str, Any] = {}
    for path, value in fields.items():
        key, dot, name = path.partition(".")
        if value is not None and dot:
            nested.setdefault(key, {})[name] = value
        elif value is not None:
            nested[key] = value
    return nested


def rebuild(fields: Fields) -> Sheet | None:
    """The sheet that `flatten` made these fields of, or None if there are none."""
    nested = _nested(fields)
    return Sheet.model_validate({"attributes": {}} | nested) if nested else None


@cache
def _reader(model: type[Sheet], section: str) -> TypeAdapter[Any]:
    kind: Any = model.model_fields[section].annotation
    return TypeAdapter(kind)


def difference(before: Sheet | None, after: Sheet | None) -> Difference:
    """The fields that differ between two sheets."""
    touched = None
    if before and after:
        now = vars(after)  # what a rule left alone is the same object, and comparing models is slow
        touched = {key for key, value in vars(before).items() if value is not now[key] and value != now[key]}
    return compare_fields(flatten(before, touched), flatten(after, touched))


def compare_fields(old: Fields, new: Fields) -> Difference:
    """The fields that differ between two sets of them."""
    return {path: (old.get(path), new.get(path)) for path in old | new if old.get(path) != new.get(path)}


def makes(change: Difference) -> bool:
    """Whether `change` creates the character, or brings them back."""
    return "game" in change and change["game"][0] is None


def removes(change: Difference) -> bool:
    """Whether `change` deletes the character."""
    return "game" in change and change["game"][1] is None


def apply_difference(sheet: Sheet | None, change: Difference) -> Sheet | None:
    """The sheet with each field as `change` leaves it. Only the sections in it are rebuilt."""
    new = {path: value for path, (_, value) in change.items()}
    if sheet is None or removes(change):
        return rebuild(new) if makes(change) else None
    touched = sections(change)
    nested, model = _nested(flatten(sheet, touched) | new), type(sheet)
    emptied = {name: model.model_fields[name].get_default() for name in touched - nested.keys()}
    return sheet.but(
        **emptied, **{name: _reader(model, name).validate_python(part) for name, part in nested.items()}
    )


def fields_changed_since(sheet: Sheet | None, change: Difference) -> set[str]:
    """The fields that are no longer as `change` left them. A character's making touches them all.

    This compares whole sheets, so a field added in a later version counts as having had its default."""
    if sheet is None:
        return set() if removes(change) else {"game", *change}
    return set(difference(apply_difference(None if makes(change) else sheet, change), sheet))


def revert_difference(sheet: Sheet | None, change: Difference) -> Sheet | None:
    """The sheet with each field as `change` found it."""
    return apply_difference(sheet, {path: (new, old) for path, (old, new) in change.items()})
