"""Gear, spells and effects on sheets."""

from bot.actions.core import targets
from bot.actions.core.changes import (
    Change,
    Changed,
    Edit,
    EntryNote,
    change,
    change_each,
    consequence,
    save_all,
    save_each,
)
from bot.actions.core.characters import (
    Character,
    Who,
    fighter_ids,
    find_visible,
    may_see_numbers,
    prefer_fighter,
    require_control,
)
from bot.actions.core.table import Table
from bot.actions.fight import concentration, initiative
from bot.language import storable, tr
from bot.names import exact, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import deeds, effects, gear, options, spells
from bot.rules.fight.exchange import Held
from bot.rules.game import Game, modifiers
from bot.rules.library import naming, taking
from bot.rules.sheets.kit import Ends
from bot.rules.sheets.sheet import Sheet

_TOOK_UP_WEAPON = storable("Took up a weapon")
_PUT_ON_ARMOUR = storable("Put on armour")
_CHANGED_GEAR = storable("Changed gear")
_GAVE_UP_GEAR = storable("Gave up gear")
_LEARNT_SPELL = storable("Learnt a spell")
_GAVE_UP_SPELL = storable("Gave up a spell")
_GAINED_ACTION = storable("Set up an action")
_GAVE_UP_ACTION = storable("Gave up an action")
_GAINED_EFFECT = storable("Gained an effect")
_LOST_EFFECT = storable("Lost an effect")


def weapon(table: Table, who: Who, name: str, wish: gear.WeaponOptions) -> Changed:
    """Adds or changes a weapon, and wields it."""
    return change_each(
        table, who, EntryNote(_TOOK_UP_WEAPON), lambda g, sheet: naming.with_weapon(g, sheet, name, wish)
    )


def armour(table: Table, who: Who, name: str, bonus: int | None) -> Changed:
    """Adds or changes armour, and wears it."""
    return change_each(
        table, who, EntryNote(_PUT_ON_ARMOUR), lambda g, sheet: naming.with_armour(g, sheet, name, bonus)
    )


@consequence
def _see_to_armour(table: Table, why: EntryNote, edits: list[Edit]) -> tuple[EntryNote, list[Edit]]:
    """An armour's effect comes and goes with it, however it is put on. An undo has replayed that."""

    def follow(edit: Edit) -> Edit:
        before, sheet = edit.before, edit.after
        if not (before and sheet) or (sheet.worn == before.worn and why.what != _PUT_ON_ARMOUR):
            return edit
        found = taking.find_gear(table.game(sheet.game), sheet.worn) if sheet.worn else None
        after = taking.with_effect_of_armour(sheet, found[1] if found else None, before.worn)
        return edit if after is sheet else edit._replace(after=after, prepared=None)

    return why, edits if why.undoes else list(map(follow, edits))


def wield(table: Table, who: Who, name: str) -> Changed:
    """Changes to another weapon or armour of the character's."""
    return change_each(
        table, who, EntryNote(_CHANGED_GEAR), lambda game, sheet: gear.wield(game, sheet, name)
    )


def remove_gear(table: Table, who: Who, name: str) -> Changed:
    """Takes a weapon or an armour off the sheet."""
    return change_each(table, who, EntryNote(_GAVE_UP_GEAR), lambda _, sheet: gear.without(sheet, name))


def add_spell(table: Table, who: Who, name: str, wish: spells.SpellOptions) -> Change:
    """Adds a spell, or replaces the one of that name."""
    why = EntryNote(_LEARNT_SPELL)
    return change(
        table, prefer_fighter(table, who), why, lambda game, sheet: naming.with_spell(game, sheet, name, wish)
    )


def remove_spell(table: Table, who: Who, name: str) -> Change:
    """Takes a spell off the sheet."""
    return change(
        table,
        prefer_fighter(table, who),
        EntryNote(_GAVE_UP_SPELL),
        lambda game, sheet: naming.without_spell(game, sheet, name),
    )


def add_action(table: Table, who: Who, name: str, wish: deeds.ActionOptions) -> Changed:
    """Adds an action, or changes the options given."""
    return change_each(
        table, who, EntryNote(_GAINED_ACTION), lambda game, sheet: deeds.with_action(game, sheet, name, wish)
    )


def remove_action(table: Table, who: Who, name: str) -> Changed:
    """Takes an action off the sheet."""
    return change_each(table, who, EntryNote(_GAVE_UP_ACTION), lambda _, sheet: deeds.without(sheet, name))


def list_actions(table: Table, who: Who) -> Character:
    """The character whose actions are asked for. Of a pack, that is the first."""
    return find_visible(table, Who(id=targets.resolve(table, who).characters[0].id))


def add_effect(
    table: Table,
    who: Who,
    name: str,
    modifies: str | None = None,
    rounds: int | None = None,
    each_turn: str | None = None,
    ends: Ends | None = None,
    save: str | None = None,
    *,
    hidden: bool = False,
) -> Changed:
    """Puts an effect on characters, in place of any of its name. A group's immune are left out."""
    named = targets.resolve(table, who)
    first = require_control(table, named.living()[0])
    name = modifiers.find_condition(first.game, name) or name
    bearers = named._replace(characters=named.living()).those(
        lambda each: not effects.is_immune(each.sheet, name), tr("All of those are immune to that.")
    )
    until = initiative.next_turn_of_current(table) if ends == "my-next-turn" else None
    fighting = fighter_ids(table) if until else set()
    for bearer in bearers:
        effects.require_not_immune(require_control(table, bearer).sheet, name)
        if hidden and not bearer.is_npc:
            raise Refusal(
                tr("{name} is a player's character, and only a foe's effect can be hidden.", name=bearer.name)
            )
        if until and bearer.id not in fighting:
            raise Refusal(
                tr(
                    "{name} is not in this fight, so its turns don't count for them. Give rounds.",
                    name=bearer.name,
                )
            )

    def rule(game: Game, sheet: Sheet) -> Sheet:
        check = options.read_save(game, sheet, save) if save else None
        effect = effects.make_effect(game, sheet, modifies, each_turn, rounds, ends, until, name, check)
        return effects.with_effect(sheet, name, effect.but(hidden=hidden or None))

    spelled = exact(name, bearers[0].sheet.effects) or limits.name(name)
    return save_each(table, EntryNote(_GAINED_EFFECT, asked={f"effects.{spelled}": "set"}), bearers, rule)


def remove_effect(table: Table, who: Who, typed: str) -> Changed:
    """Ends an effect, for those of the characters who have it. One that they concentrate on ends for all."""
    named = [require_control(table, each) for each in targets.resolve(table, who).characters]
    game, own = named[0].game, {each.id: each for each in named}
    holds, others = concentration.find_holds(table, own, own) if game.concentration else ([], {})
    name = _pick_effect(typed, named, holds)
    holds = [each for each in holds if each.hold.action == name]
    ending = {key: [found] for key, each in own.items() if (found := exact(name, each.sheet.effects))}
    for bearer_id, effect, _ in (slot for each in holds for slot in each.effects):
        ending.setdefault(bearer_id, []).append(effect)
    bearers = [(others | own)[key] for key in ending]
    changes = save_all(
        table, EntryNote(_LOST_EFFECT), [(c, effects.without(c.sheet, ending[c.id])) for c in bearers]
    )
    seen = [each for each in changes if may_see_numbers(table, each.character)]
    table.news += [
        concentration.HoldEnded(own[h.hold.by].name, name) for h in holds if not own[h.hold.by].is_npc
    ]
    seen = seen or [Change(named[0], named[0].sheet)]
    return seen if len(seen) > 1 else seen[0]


def _pick_effect(typed: str, named: list[Character], holds: list[Held]) -> str:
    """Among those that the characters have, or concentrate on."""
    game = named[0].game
    held = dict.fromkeys(
        [*(name for each in named for name in each.sheet.effects), *(h.hold.action for h in holds)]
    )
    missing = (
        tr("{name} has no effect called {typed}.", name=named[0].name, typed=quoted(typed))
        if len(named) == 1
        else tr("None of those has an effect called {typed}.", typed=quoted(typed))
    )
    also = {name: game.other_names.get(name, ()) for name in game.conditions}
    return pick_to_change(typed, held, missing, advice=tr("/effect list shows them."), also=also)


def list_effects(table: Table, who: Who) -> list[tuple[Character, bool]]:
    """The characters named, each with whether the caller may see what its effects do."""
    return [(each, may_see_numbers(table, each)) for each in targets.resolve(table, who).characters]
