"""What can be wrong with a sheet's weapons, spells, actions and effects."""

from collections.abc import Collection, Iterator

from pydantic_core import to_json

from bot.language import tr, tr_context
from bot.rules import amounts, formulas, limits
from bot.rules.game import modifiers
from bot.rules.sheets._faults import name_faults, range_faults, too_many
from bot.rules.sheets.kit import HALF, Action, DamagePart, Modifier, Save
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skills import split
from bot.rules.value import Fault

# What there can be too many of.
_GEAR, _SPELLS, _ACTIONS, _EFFECTS = tr("weapons and armours"), tr("spells"), tr("actions"), tr("effects")
_PARTS, _ELEMENTS, _COSTS, _STEPS = tr("parts of damage"), tr("elements"), tr("costs"), tr("steps")
_LETTERS = tr_context("of text", "characters")


def kit_faults(sheet: Sheet) -> Iterator[Fault]:
    """Those in the gear, the spells and the actions."""
    yield from _gear_faults(sheet)
    yield from _spell_faults(sheet)
    yield from _map_faults(sheet)
    yield from name_faults("actions", sheet.actions)
    yield from too_many("actions", len(sheet.actions), limits.ACTIONS, _ACTIONS)
    if sheet.actions and len(to_json(sheet.actions, exclude_none=True)) > limits.ACTION_BYTES:
        yield "actions", tr("together they have {most} kB at most.", most=limits.ACTION_BYTES // 1000)
    for name, action in sheet.actions.items():
        yield from _action_faults(f"actions.{name}", action)
        yield from _step_faults(f"actions.{name}.steps", action, sheet)
    for name, gone in sheet.used.items():
        uses = sheet.actions[name].uses if name in sheet.actions else None
        if uses and gone > uses.times:
            yield f"actions.{name}.uses", tr("more of its uses would be gone than it has.")


def _map_faults(sheet: Sheet) -> Iterator[Fault]:
    yield from range_faults("space", 1 if sheet.space is None else sheet.space, 1, limits.TOKEN_SIDE)
    for section in ("weapons", "spells", "actions"):
        for name, deed in getattr(sheet, section).items():
            if deed.range:
                yield from range_faults(f"{section}.{name}.range", deed.range, 0, limits.GEAR)
            if section != "weapons" and deed.area:
                yield from range_faults(f"{section}.{name}.area", deed.area.size, 1, limits.GEAR)


def _amount_faults(place: str, text: str | None) -> Iterator[Fault]:
    if text is not None and (problem := amounts.problem(text)):
        yield place, problem


def _gear_faults(sheet: Sheet) -> Iterator[Fault]:
    """Skills and what effects modify are not checked against the game: an unknown one just adds nothing."""
    names = [*sheet.weapons, *sheet.armours]
    yield from name_faults("weapons", names)
    yield from too_many("weapons", len(names), limits.WEAPONS, _GEAR)
    yield from name_faults("armour_limits", sheet.armour_limits)
    yield from too_many("armour_limits", len(sheet.armour_limits), limits.WEAPONS, _GEAR)
    for name, limit in sheet.armour_limits.items():
        yield from range_faults(f"armour_limits.{name}", limit, 0, limits.GEAR)
    for place in ("wielded", "worn", "shield", "waiting_for"):
        yield from _given_name_faults(place, getattr(sheet, place))
    for name, weapon in sheet.weapons.items():
        yield from _given_name_faults(f"weapons.{name}.skill", weapon.skill)
        yield from _formula_faults(f"weapons.{name}.hit", weapon.hit)
        yield from _damage_faults(f"weapons.{name}.damage", weapon.damage)
        yield from _amount_faults(f"weapons.{name}.dice", weapon.dice)
        for figure, least in (("harm", -limits.GEAR), ("bonus", -limits.GEAR), ("ap", 0)):
            yield from range_faults(f"weapons.{name}.{figure}", getattr(weapon, figure), least, limits.GEAR)
    for name, bonus in sheet.armours.items():
        yield from range_faults(f"armours.{name}", bonus, -limits.GEAR, limits.GEAR)


def _formula_faults(place: str, *texts: str | None) -> Iterator[Fault]:
    for text in texts:
        if text is not None and (problem := formulas.problem(text)):
            yield place, problem


def _given_name_faults(place: str, *names: str | None) -> Iterator[Fault]:
    for name in names:
        yield from name_faults(place, [] if name is None else [name])


def _damage_faults(place: str, parts: Collection[DamagePart] | None) -> Iterator[Fault]:
    yield from too_many(place, len(parts or ()), limits.DAMAGE_PARTS, _PARTS)
    if parts:
        yield from _formula_faults(place, formulas.added_up([part.amount for part in parts]))
    for part in parts or ():
        yield from _formula_faults(place, part.amount)
        yield from _given_name_faults(place, part.type, part.pool)


def _save_faults(place: str, save: Save | None) -> Iterator[Fault]:
    if save:
        yield from _given_name_faults(place, save.check)
        yield from _formula_faults(place, save.difficulty)


def _modifier_faults(
    place: str, found: Collection[Modifier] | None, *, ticks: bool = False
) -> Iterator[Fault]:
    if not found:
        return
    if problem := modifiers.problem(found):
        yield place, problem
    for modifier in found:
        yield from name_faults(place, [split(modifier.of)[1]])
        if ticks and modifier.by in modifiers.KEYWORDS:
            yield from _amount_faults(place, modifier.by)


def effect_faults(sheet: Sheet) -> Iterator[Fault]:
    """Those in the effects, which can be found without the long sections."""
    yield from name_faults("effects", sheet.effects)
    yield from too_many("effects", len(sheet.effects), limits.EFFECTS, _EFFECTS)
    for name, effect in sheet.effects.items():
        yield from _modifier_faults(f"effects.{name}.modifies", effect.modifies)
        yield from _modifier_faults(f"effects.{name}.each_turn", effect.each_turn, ticks=True)
        yield from _save_faults(f"effects.{name}.save", effect.save)
        yield from range_faults(f"effects.{name}.level", effect.level or 0, 0, limits.LEVELS)
        yield from range_faults(f"effects.{name}.rounds", effect.rounds or 0, 0, limits.GEAR)


def _spell_faults(sheet: Sheet) -> Iterator[Fault]:
    yield from name_faults("spells", sheet.spells)
    yield from too_many("spells", len(sheet.spells), limits.SPELLS, _SPELLS)
    for name, spell in sheet.spells.items():
        place = f"spells.{name}"
        yield from name_faults(f"{place}.element", spell.elements)
        yield from too_many(f"{place}.element", len(spell.elements), limits.ELEMENTS, _ELEMENTS)
        yield from _given_name_faults(f"{place}.save", spell.save)
        yield from _amount_faults(f"{place}.heals", spell.heals)
        yield from _modifier_faults(f"{place}.effect", spell.effect)
        for figure in ("harm", "rounds", "ap"):
            yield from range_faults(f"{place}.{figure}", getattr(spell, figure) or 0, 0, limits.GEAR)
        if spell.harm is not None and (spell.heals or not spell.save):
            yield f"{place}.harm", tr("a spell with Harm needs a save, and can't heal.")


def _action_faults(place: str, action: Action) -> Iterator[Fault]:
    yield from _formula_faults(f"{place}.hit", action.hit)
    yield from _formula_faults(f"{place}.attacks", action.attacks)
    yield from range_faults(f"{place}.spell_level", action.spell_level or 0, 0, limits.LEVELS)
    yield from too_many(f"{place}.note", len(action.note or ""), limits.REASON, _LETTERS)
    yield from _save_faults(f"{place}.save", action.save)
    yield from _damage_faults(f"{place}.damage", action.damage)
    yield from _formula_faults(f"{place}.saved", None if action.saved == HALF else action.saved)
    yield from _formula_faults(f"{place}.heals", action.heals)
    yield from _given_name_faults(f"{place}.effect", action.effect)
    yield from _given_name_faults(f"{place}.follows", action.follows)
    yield from _modifier_faults(f"{place}.modifies", action.modifies)
    yield from _modifier_faults(f"{place}.each_turn", action.each_turn, ticks=True)
    yield from range_faults(f"{place}.rounds", action.rounds or 0, 0, limits.GEAR)
    yield from _amount_faults(f"{place}.per_level", action.per_level)
    yield from too_many(f"{place}.text", len(action.text or ""), limits.TEXT, _LETTERS)
    yield from too_many(f"{place}.cost", len(action.cost or ()), limits.COSTS, _COSTS)
    yield from name_faults(f"{place}.cost", action.cost or ())
    for amount in (action.cost or {}).values():
        yield from range_faults(f"{place}.cost", amount, 1, limits.AMOUNT)
    if uses := action.uses:
        yield from range_faults(f"{place}.uses", uses.times, 1, limits.GEAR)
        yield from range_faults(f"{place}.uses", 1 if uses.recharge is None else uses.recharge, 1, 6)
        yield from _given_name_faults(f"{place}.uses", uses.per)
    if clash := clash_in(action):
        yield f"{place}.options", clash


def clash_in(action: Action) -> str | None:
    """A sentence on two of an action's options that do not go together, if there are any."""
    does_something = action.is_resisted or action.heals or action.leaves_effect or action.concentration
    # Translators: here and below, the English words are options of /action add.
    if action.steps and (does_something or action.per_level):
        return tr("An action with steps takes only cost, uses and text besides. Put the rest in its steps.")
    if action.heals and action.is_resisted:
        return tr("An action that heals takes no hit, save or damage. For both, make them two steps.")
    if action.with_weapon and (action.hit or action.per_level):
        return tr("An attack with the wielded weapon takes no hit or per-level.")
    if action.on_self and action.is_resisted:
        return tr("An action that is only for its user takes no hit, save or damage.")
    if action.attacks and not (action.hit or action.with_weapon or action.damage):
        return tr("The attacks option is for an action with hit, damage or with-weapon.")
    if action.saved and not (action.save and action.damage and not action.is_attack):
        return tr("The saved option is for an action with a save and damage, and no hit.")
    if action.ends == "save" and not action.save:
        return tr("An effect that ends with a save needs the save option, such as save:Will Save 13.")
    if action.ends == "next-roll" and not (action.modifies or action.effect):
        return tr("An effect ends with the next roll that it touches, so say what it modifies.")
    if action.per_level and not (action.damage or action.heals):
        return tr("The per-level option adds to damage or heals. Give one of those too.")
    return None


def _step_faults(place: str, action: Action, sheet: Sheet) -> Iterator[Fault]:
    steps = action.steps or ()
    yield from too_many(place, sum(step.times for step in steps), limits.STEPS, _STEPS)
    for step in steps:
        yield from range_faults(place, step.times, 1, limits.STEPS)
        if step.name not in sheet.actions and step.name not in sheet.weapons:
            yield place, tr("it has {step} as a step. Change or remove it first.", step=step.name)
        elif step.name in sheet.actions and sheet.actions[step.name].steps:
            yield place, tr("its step {step} has steps of its own.", step=step.name)
