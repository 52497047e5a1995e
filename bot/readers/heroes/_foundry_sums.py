"""A Foundry actor's formulas, and what its active effects do to its fields and its items."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator
from typing import Any

from bot.readers.heroes._foundry_file import Actor, Change, Effect, Item
from bot.readers.heroes.record import Hero

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.UAdd: operator.pos, ast.USub: operator.neg,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "min": min, "max": max}
_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_BY_MODE: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul, "add": operator.add, "subtract": operator.sub, "downgrade": min, "upgrade": max,
    "override": lambda _, new: new,
}  # fmt: skip
_REFERENCE = re.compile(r"@([\w.-]*\w)")
_DICE = re.compile(r"(?:^|\+)\s*([0-9]{0,2}d[0-9]{1,3})(?=\s*(?:[-+]|$))")
_OF_NO_NUMBER = re.compile(
    r"senses|languages|armorProf|tools|movement\.(?!walk)|encumbrance|traits\.size|^(?!system|flags)"
)
_REROLLS = re.compile(r"(?<=[0-9])(?:min|r[<=]*)[0-9]+")
_LONGEST = 200
_ENCHANTMENT = "enchantment"  # such as a +1, which Foundry keeps beside an item and applies as it loads
_ENCHANTED_FIELDS = {"system.magicalBonus": "magical_bonus", "system.armor.magicalBonus": "armour_magic"}
_OF_FIGURES = ("system.damage", "system.armor", "system.ability", "activities[attack]")


def _value_of(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value_of(left), _value_of(right))
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value_of(operand))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value_of, arguments))
    raise ValueError(node)


def is_awake(item: Item) -> bool:
    """Whether its magic works, once it is in hand or worn. Older files have 1 for “required”."""
    return item.system.attuned or item.system.attunement not in ("required", "1")


def enchanted(item: Item, unapplied: list[str]) -> Item:
    """An item with its enchantments in its name and figures. One that does more is added to `unapplied`."""
    item = item.model_copy(deep=True)
    data = item.system
    for effect in item.effects:
        # One that comes from the item itself is a pattern, to be laid on others.
        is_laid_on = effect.origin and not (item.id and item.id in effect.origin)
        if effect.type != _ENCHANTMENT or effect.disabled or not is_laid_on:
            continue
        for change in effect.changes:
            value = str(change.value)
            if change.key == "name":
                item.name = value.replace("{}", item.name) if "{}" in value else f"{item.name} {value}"
            elif change.key in _ENCHANTED_FIELDS:
                setattr(data, _ENCHANTED_FIELDS[change.key], value)
            elif change.key == "system.properties":
                data.properties.append(value)
            elif change.key == "system.damage.base.bonus" and data.damage and not data.damage.is_custom:
                data.damage.bonus = " + ".join(filter(None, [data.damage.bonus, value]))
            elif change.key.startswith(_OF_FIGURES) and item.type != "spell":
                unapplied.append(effect.name)
    return item


def _lasting_effects(actor: Actor, hero: Hero) -> Iterator[Effect]:
    """Older files have a copy of each item's effect on the actor, which is the one that counts."""
    items = {item.id: item for item in actor.items}
    copied = {(effect.origin.rpartition(".")[2], effect.name) for effect in actor.effects}
    found = [(items.get(effect.origin.rpartition(".")[2]), effect) for effect in actor.effects]
    found += [
        (item, effect)
        for item in actor.items
        for effect in item.effects
        if effect.transfer
        and effect.type != _ENCHANTMENT
        and item.type != "spell"
        and (item.id, effect.name) not in copied
    ]
    for item, effect in found:
        if effect.disabled or (item and (item.system.equipped is False or not is_awake(item))):
            continue
        if effect.changes and (effect.seconds or effect.rounds):
            hero.remark("unapplied", effect.name)
        else:
            yield effect


class Sums:
    """Whatever can't be worked out counts as 0, and is remarked on."""

    def __init__(self, actor: Actor, hero: Hero) -> None:
        self.names: dict[str, float | str] = {}  # what a formula can name after an @
        self._hero, self._asked = hero, set[str]()
        self._changes: dict[str, list[tuple[str, Change]]] = {}
        for effect in _lasting_effects(actor, hero):
            for change in effect.changes:
                key = re.sub(r"^data\.", "system.", change.key)
                self._changes.setdefault(key, []).append((effect.name, change))

    def _filled(self, formula: str) -> str:
        plain = re.sub(r"\[[^\[\]]*\]", "", formula[:_LONGEST])
        return _REFERENCE.sub(lambda name: str(self.names.get(name[1], name[0])), plain).strip()

    def number(self, formula: str | None, about: str) -> float:
        """What a formula with no dice comes to."""
        try:
            text = self._filled(formula or "") or "0"
            return max(-1e6, min(1e6, _value_of(ast.parse(text, mode="eval").body)))
        except (SyntaxError, ValueError, KeyError, TypeError, ArithmeticError):
            self._hero.remark("uncertain", about)
            return 0

    def dice_and_number(self, formula: str, about: str) -> tuple[str, int]:
        """The dice that a formula adds, and all the rest."""
        filled = self._filled(formula)
        text = _REROLLS.sub("", filled)
        if changed := _REROLLS.search(filled):
            self._hero.remark("unapplied", f"{about} ({changed[0]})")
        dice = (f"1{each}" if each.startswith("d") else each for each in _DICE.findall(text))
        return " + ".join(dice), int(self.number(_DICE.sub("", text), about))

    def _changes_to(self, key: str) -> list[tuple[str, Change]]:
        self._asked.add(key)
        return self._changes.get(key, [])

    def field(self, key: str, stored: float | str | None, about: str) -> float:
        """A number or a formula at a place under `system`, after the effects on it."""
        value = stored if isinstance(stored, int | float) else self.number(stored, about)
        found = [
            (_MODES.get(change.mode, "add") if isinstance(change.mode, int) else change.mode, name, change)
            for name, change in self._changes_to(f"system.{key}")
        ]
        for mode, name, change in sorted(
            found, key=lambda each: each[0] in ("upgrade", "downgrade", "override")
        ):
            value = _BY_MODE.get(mode, operator.add)(
                value, self.number(str(change.value), f"{about} ({name})")
            )
        return value

    def words(self, key: str) -> list[str]:
        """What effects put at a place under `system` that holds words."""
        return [str(change.value).strip('"') for _, change in self._changes_to(f"system.{key}")]

    def flag(self, name: str, stored: dict[str, Any]) -> bool:
        """Whether one of the system's special traits is on."""
        return bool(self._changes_to(f"flags.dnd5e.{name}") or stored.get(name))

    def unasked(self) -> Iterator[str]:
        """The names of the effects that change something which was never asked for."""
        for key in self._changes:
            if key not in self._asked and not _OF_NO_NUMBER.search(key):
                yield from (name for name, _ in self._changes[key])
