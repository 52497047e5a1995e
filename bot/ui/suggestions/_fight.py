"""Suggestions of gear, spells, effects and creatures."""

from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.fight import bestiary, npc
from bot.actions.play import lookup
from bot.language import game_term
from bot.names import exact, ranked, tidy
from bot.rules.fight import gear, spells
from bot.rules.library.shelves import library_of
from bot.rules.sheets import skills
from bot.rules.sheets.skill_figures import describe_ranks
from bot.ui.fight.lookup import label_entry, name_entry
from bot.ui.frame.reply import OPTIONS_A_MENU
from bot.ui.frame.text import dotted
from bot.ui.suggestions._binder import offer_pages
from bot.ui.suggestions._offers import (
    Offers,
    Options,
    about_actor,
    about_character,
    aimed_at,
    from_table,
    ranked_offers,
    unlabelled,
)
from bot.ui.wording import action_text, kit_text

_RULES_BEFORE_PAGES = 15


def _weapons(found: Character) -> dict[str, str]:
    """Each with the name that it is shown and typed by."""
    game, sheet = found.game, found.sheet
    return {name: gear.name_weapon(game, sheet, name) for name in gear.names(game, sheet)}


@about_actor
def weapon(found: Character, _options: Options) -> dict[str, str]:
    """What a character could attack with."""
    game, sheet = found.game, found.sheet
    weapons = {
        shown: dotted(shown, kit_text.weapon_line(gear.in_hand(game, sheet.but(wielded=name))[1]))
        for name, shown in (_weapons(found) if game.attack else {}).items()
    }
    return weapons | {
        name: label
        for name, label in _actions(found).items()
        if sheet.actions[name].is_attack or sheet.actions[name].steps
    }


def _actions(found: Character) -> dict[str, str]:
    """Their sums are not worked out, as there may be a hundred at each keystroke."""
    return {
        name: dotted(name, action_text.describe_left(found.sheet, name), action_text.action_line(each))
        for name, each in found.sheet.actions.items()
    }


def _spells(found: Character) -> dict[str, str]:
    return {
        name: dotted(name, kit_text.spell_line(each)) for name, each in sorted(found.sheet.spells.items())
    }


@about_character
def action(found: Character, _options: Options) -> dict[str, str]:
    """A character's actions."""
    return _actions(found)


@about_actor
def deed(found: Character, _options: Options) -> dict[str, str]:
    """A character's actions, and then their spells."""
    return _actions(found) | _spells(found)


@about_actor
def castable(found: Character, _options: Options) -> dict[str, str]:
    """A character's spells, and then their actions."""
    return _spells(found) | _actions(found)


@from_table
def action_name(table: Table, typed: str, options: Options) -> Offers:
    """What was typed comes first, as it may well be something new."""
    return _typed_first(typed, list(aimed_at(table, options).sheet.actions))


@from_table
def condition(table: Table, typed: str, _options: Options) -> Offers:
    """The game's conditions. What was typed comes first, as it may well be something else."""
    return _typed_first(typed, list(map(game_term, table.game().conditions)))


@from_table
def action_save(table: Table, typed: str, _options: Options) -> Offers:
    """The game's saves, until a difficulty is typed after one."""
    game = table.game()
    return _typed_first(
        typed, list(map(game_term, (game.checks.saves if game.checks else ()) or game.check_names))
    )


@from_table
def rule(table: Table, typed: str, options: Options) -> Offers:
    """All that /lookup can find."""
    who = Who(options.player.id if options.player else None, options.character or None)
    found = {name_entry(e._replace(name=name)): e for name, e in lookup.entries(table, who, typed).items()}
    rules = [(dotted(name, label_entry(found[name])), name) for name in ranked(typed, found)[:OPTIONS_A_MENU]]
    pages = [each for each in offer_pages(table, typed) if each[1] not in found] if who == Who() else []
    return [*rules[:_RULES_BEFORE_PAGES], *pages, *rules[_RULES_BEFORE_PAGES:]]


@from_table
def new_spell(table: Table, typed: str, _options: Options) -> Offers:
    """The library's spells."""
    return _typed_first(typed, library_of(table.game()).spells.names)


@from_table
def new_weapon(table: Table, typed: str, _options: Options) -> Offers:
    """The library's weapons."""
    return _typed_first(
        typed, [n for n, gear in library_of(table.game()).gear.entries.items() if gear.weapon]
    )


@from_table
def new_armour(table: Table, typed: str, _options: Options) -> Offers:
    """The library's armours and shields."""
    held = library_of(table.game()).gear.entries
    return _typed_first(typed, [name for name, gear in held.items() if gear.armour is not None])


def _typed_first(typed: str, names: list[str]) -> Offers:
    known = ranked(typed, names)
    return [(name, name) for name in (exact(typed, known) or tidy(typed), *known) if name] if known else []


@about_character
def held_gear(found: Character, _options: Options) -> dict[str, str]:
    """A character's weapons and armours."""
    return unlabelled((*found.sheet.weapons, *found.sheet.armours))


@about_character
def wieldable(found: Character, _options: Options) -> dict[str, str]:
    """A character's weapons and armours, and bare hands."""
    return unlabelled((*_weapons(found).values(), *found.sheet.armours))


def _of_kind(found: Character, kind: str | None) -> dict[str, str]:
    if not kind:
        return {}
    known, offers = found.game.skill_kinds[kind].known, {}
    for skill in skills.of_kind(found.game, found.sheet, kind):
        name, ranks = skills.split(skill)[1], found.sheet.skills.get(skill)
        shown = game_term(name) if name in known else name
        offers[shown] = dotted(shown, describe_ranks(ranks) if ranks else None)
    return offers


@about_character
def weapon_skill(found: Character, _options: Options) -> dict[str, str]:
    """The weapon skills, a character's own first."""
    rolls = unlabelled(map(game_term, gear.rolls_as_skills(found.game)))
    return rolls or _of_kind(found, gear.skill_kind(found.game))


@about_character
def element(found: Character, _options: Options) -> dict[str, str]:
    """The skills that spells are cast with, a character's own first."""
    return _of_kind(found, spells.element_kind(found.game))


@about_character
def save(found: Character, _options: Options) -> dict[str, str]:
    """What a spell can be resisted with."""
    return unlabelled(map(game_term, spells.saves(found.game)))


@about_character
def spell(found: Character, _options: Options) -> dict[str, str]:
    """A character's spells."""
    actions = found.sheet.actions
    return _spells(found) | {
        n: label for n, label in _actions(found).items() if actions[n].spell_level is not None
    }


@about_character
def effect(found: Character, _options: Options) -> dict[str, str]:
    """The effects on a character."""
    return {name: dotted(name, figures) for name, figures in kit_text.effect_rows(found.game, found.sheet)}


@from_table
def creature(table: Table, typed: str, _options: Options) -> Offers:
    """The bestiary's creatures."""
    return ranked_offers(typed, bestiary.offered(table))


@from_table
def foe_name(table: Table, typed: str, _options: Options) -> Offers:
    """What was typed comes first, as it may well be something new."""
    return _typed_first(typed, npc.models(table))


@from_table
def foe_model(table: Table, typed: str, _options: Options) -> Offers:
    """The bestiary's creatures, and then the library's."""
    return ranked_offers(typed, npc.models(table))
