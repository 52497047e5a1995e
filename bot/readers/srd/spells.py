"""Spells. Their dice are read from their prose, and data/library/spells.toml has what prose can't give."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from importlib import resources
from typing import Any

from bot.readers.monsters import terms
from bot.readers.monsters.terms import ABILITY, DAMAGE_TYPE, DICE
from bot.readers.srd import records
from bot.refusal import Refusal
from bot.rules import formulas
from bot.rules.game import CASTING, Game, modifiers, slot_name
from bot.rules.library.entries import Applied, Spell
from bot.rules.maps import shapes
from bot.rules.sheets.kit import HALF, Action, DamagePart, Save

_Rule = dict[str, Any]  # as in spells.toml
_DAMAGE = re.compile(rf"({DICE}) ({DAMAGE_TYPE}) damage(?: and ({DICE}) ({DAMAGE_TYPE}) damage)?")
_HEALING = re.compile(rf"regains? [a-z ]*hit points equal to ({DICE})( \+ your spellcasting)?")
_PER_LEVEL = re.compile(r"increases? by ([0-9]+d[0-9]+) for each")
_RANGES = {"Self": 0, "Touch": 5, "1 mile": 5_280}
_UNCHECKED = "anything besides its dice"


@cache
def _rules() -> dict[str, dict[str, _Rule]]:
    return tomllib.loads((resources.files("data") / "library" / "spells.toml").read_text("utf-8"))


def read_spell(game: Game, record: records.Spell, *, with_prose: bool) -> Spell:
    """A spell's entry."""
    rule = _rule_for(record)
    action = _action(game, {"rounds": terms.rounds_in(record.duration)} | rule)
    action = _with_reach(action, record)
    is_self = record.range.startswith("Self") and not (action.is_resisted or action.area)
    is_borne_by_another = not (is_self or action.is_resisted) and (action.effect or action.modifies)
    is_kept_up = bool(record.concentration or action.rounds) and not is_borne_by_another
    others = _later_action(game, record.name, rule, is_kept_up=is_kept_up)
    if rule.get("again"):
        others = {name: _with_reach(each, record) for name, each in others.items()}
    action = action.but(
        spell_level=record.level,
        ritual=record.ritual or None,
        cost={slot_name(record.level): 1} if record.level else None,
        concentration=record.concentration or None,
        on_self=rule.get("on_self", is_self) or None,
    )
    does_something = action.is_resisted or action.heals or action.modifies or action.each_turn or others
    applied: Applied = "not"
    if does_something or action.effect in game.conditions:
        is_untimed = action.leaves_effect and not (action.rounds or action.ends or record.concentration)
        if is_untimed and re.match("[0-9]", record.duration) and action.effect != "Prone":
            action = action.but(note="; ".join(filter(None, [action.note, f"its end, in {record.duration}"])))
        applied = "partly" if action.note else "wholly"
    return Spell(
        action=action.but(note=action.note or terms.ALL_OF_IT) if applied == "not" else action,
        others=others,
        classes=tuple(each.name for each in record.classes),
        facts=_facts(record),
        applied=applied,
        text="\n".join([*record.desc, *record.higher_level]) if with_prose else "",
    )


def _with_reach(action: Action, record: records.Spell) -> Action:
    """A wall is no line from its caster, and an aura that nobody resists is no area to aim."""
    given, feet = record.area_of_effect, re.match("([0-9]{1,3}) f", record.range)
    reach = int(feet[1]) if feet else _RANGES.get(record.range.partition(" (")[0])
    written = _rules()["areas"].get(record.name, f"{given.size} {given.type}" if given else "none")
    area = None
    with suppress(Refusal):  # as for “none”
        area = shapes.read_area(str(written))
    is_wall = area and area.shape == "line" and reach != 0
    is_aura = area and area.shape == "radius" and reach == 0 and not action.is_resisted
    area = None if is_wall or is_aura else area
    return action.but(area=area, range=reach if reach or area else None)


def _rule_for(record: records.Spell) -> _Rule:
    if record.name in _rules()["written"]:
        return _rules()["written"][record.name]
    if record.name in _rules()["amended"]:
        return _read_prose(record) | _rules()["amended"][record.name]
    read = _read_prose(record) if record.damage or record.heal_at_slot_level else {}
    return read | {"note": _UNCHECKED} if read else {}


def _read_prose(record: records.Spell) -> _Rule:
    prose, rule = terms.plain(" ".join(record.desc)).lower(), dict[str, Any]()
    if harm := _DAMAGE.search(prose):
        dice = harm[1]
        if not record.level and "when you reach 5th level" in prose:
            dice = f"({terms.CANTRIP_DICE}){dice.removeprefix('1')}"
        rule["damage"] = {harm[2]: dice} | ({harm[4]: harm[3]} if harm[3] else {})
    elif healing := _HEALING.search(prose):
        rule["heals"] = healing[1] + " + MOD" * bool(healing[2])
    if rule and (more := _PER_LEVEL.search(terms.plain(" ".join(record.higher_level)))):
        rule["per_level"] = more[1]
    if "heals" in rule:
        return rule
    if re.search("(?:melee|ranged) spell attack", prose):
        rule["hit"] = True
    elif save := re.search(f"({ABILITY.lower()}) saving throw", prose):
        rule |= {"save": save[1], "half": bool(harm) and "half as much" in prose}
    return rule


def _sum(written: str) -> str:
    return terms.formula(written).replace("MOD", formulas.of_name(CASTING))


def _action(game: Game, rule: _Rule) -> Action:
    does = modifiers.read(game, rule["modifies"], ticks=True) if "modifies" in rule else modifiers.Modifiers()
    parts = [
        DamagePart(amount=_sum(amount), type=kind, magical=True)
        for kind, amount in rule.get("damage", {}).items()
    ]
    as_given = ("effect", "rounds", "ends", "per_level", "attacks", "attacks_per_level", "temporary", "note")
    return Action(
        hit=terms.SPELL_ATTACK if rule.get("hit") else None,
        save=Save(check=terms.save_of(rule["save"]), difficulty=terms.SPELL_DC) if "save" in rule else None,
        damage=tuple(parts) or None,
        saved=HALF if rule.get("half") else None,
        heals=_sum(rule["heals"]) if "heals" in rule else None,
        modifies=does.modifies or None,
        each_turn=does.each_turn or None,
        **{field: rule.get(field) or None for field in (*as_given, "after_hit")},
    )


def _later_action(game: Game, name: str, rule: _Rule, *, is_kept_up: bool) -> dict[str, Action]:
    """What costs no slot, once the spell is cast."""
    if rule.get("again"):
        label, action = "again", _action(game, rule | {"note": None})
    elif "later" in rule:
        label, action = rule["later"]["name"], _action(game, rule["later"])
    else:
        return {}
    return {f"{name} ({label})": action.but(follows=name) if is_kept_up else action}


def _facts(record: records.Spell) -> tuple[str, ...]:
    area = record.area_of_effect
    facts = (
        record.school.name if record.school else "",
        record.casting_time,
        "ritual" * record.ritual,
        record.range,
        f"{area.size}-foot {area.type}" if area else "",
        ", ".join(record.components),
        record.duration,
    )
    return tuple(filter(None, facts))
