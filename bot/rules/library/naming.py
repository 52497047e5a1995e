"""Gear and spells by name. One that the library has comes with its figures, which any options then change."""

from bot.language import game_term, sentences, tr
from bot.names import did_you_mean, exact, pick_to_change, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import deeds, gear, spells
from bot.rules.game import Game, slot_name
from bot.rules.library import taking
from bot.rules.library.shelves import library_of
from bot.rules.play import items
from bot.rules.sheets.kit import Action
from bot.rules.sheets.sheet import Sheet


def _not_in_library(game: Game, typed: str, names: list[str], advice: str) -> Refusal:
    missing = (
        tr("The library, whose names are English, has no {typed}.", typed=quoted(typed))
        if game.library
        else None
    )
    return Refusal(sentences(missing, did_you_mean(typed, names), advice))


def with_weapon(game: Game, sheet: Sheet, typed: str, wish: gear.WeaponOptions) -> Sheet:
    """As `gear.with_weapon`."""
    is_new = bool(game.library) and not exact(typed, [*sheet.weapons, *sheet.armours])
    found = taking.find_gear(game, typed) if is_new else None
    if found and found[1].weapon:
        typed, sheet = found[0], taking.with_gear(sheet, *found)
    elif is_new and not (wish.dice or wish.damage):
        # Translators: the English words are options of the command.
        advice = tr("For a weapon of your own, give dice or damage.")
        raise _not_in_library(game, typed, library_of(game).gear.names, advice)
    return gear.with_weapon(game, sheet, typed, wish)


def with_armour(game: Game, sheet: Sheet, typed: str, bonus: int | None) -> Sheet:
    """As `gear.with_armour`. The `bonus` may be left out for one that is the library's or the character's."""
    held = exact(typed, sheet.armours)
    found = None if held or exact(typed, sheet.weapons) else taking.find_gear(game, typed)
    if found and found[1].armour is not None:
        held, sheet = found[0], taking.with_gear(sheet, *found)
    if bonus is None and not held:
        # Translators: “bonus” is the name of an option, and stays English.
        raise _not_in_library(game, typed, library_of(game).gear.names, tr("Give the armour's bonus."))
    return gear.with_armour(game, sheet, held or typed, sheet.armours[held or ""] if bonus is None else bonus)


def with_item(game: Game, sheet: Sheet, typed: str, quantity: int) -> Sheet:
    """As `items.add`. One of the library's that can be used, such as a potion, brings its action."""
    found = taking.find_gear(game, typed) if game.library else None
    if not (found and found[1].action):
        return items.add(sheet, typed, quantity)
    return taking.with_use_of(items.add(sheet, found[0], quantity), *found)


def with_spell(game: Game, sheet: Sheet, typed: str, wish: spells.SpellOptions) -> Sheet:
    """As `spells.with_spell`; or where spells are paid with slots, with one of those as an action."""
    if game.spells or not (game.library or game.levelling.slots):
        return spells.with_spell(game, sheet, typed, wish)
    if wish._replace(level=None) != spells.SpellOptions(""):
        # Translators: the English words are options of the command.
        raise Refusal(
            tr(
                "A spell in {game} takes only name and level here. /action add then says what it does.",
                game=game_term(game.name),
            )
        )
    shelf = library_of(game).spells
    if name := shelf.find(typed):
        return taking.with_spell(game, sheet, name)
    if wish.level is None:
        advice = tr("For a spell from another book, give its level. /action add then says what it does.")
        raise _not_in_library(game, typed, shelf.names, advice)
    return with_own_spell(game, sheet, limits.name(typed), limits.figure(wish.level, tr("level"), 0))


def with_own_spell(game: Game, sheet: Sheet, name: str, level: int) -> Sheet:
    """With a spell that the library does not have, which only pays its slot."""
    deeds.require_free_name(sheet, name)
    name = exact(name, sheet.actions) or name
    cost = {slot_name(level): 1} if level else None
    return sheet.but(
        actions=sheet.actions | {name: sheet.actions.get(name, Action()).but(spell_level=level, cost=cost)}
    )


def without_spell(game: Game, sheet: Sheet, typed: str) -> Sheet:
    """Less a spell of either sort."""
    known = [name for name, action in sheet.actions.items() if action.spell_level is not None]
    if not known or exact(typed, sheet.spells):
        return spells.without(sheet, typed)
    missing = tr("{name} has no spell called {typed}.", name=sheet.name, typed=quoted(typed))
    return taking.without_spell(game, sheet, pick_to_change(typed, known, missing))
