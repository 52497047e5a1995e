"""Suggestions of gear, spells, effects and creatures."""

from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import bestiary
from bot.names import exact, ranked, tidy
from bot.rules.fight import gear, spells
from bot.rules.sheets import skills
from bot.ui.frame.text import dotted
from bot.ui.suggestions._offers import Offers, Options, about_character, from_table
from bot.ui.wording import kit_text


@about_character
def weapon(found: Character, _options: Options) -> dict[str, str]:
    """What a character could attack with."""
    game, sheet = found.game, found.sheet
    return {
        name: dotted(name, kit_text.weapon_line(gear.in_hand(game, sheet.but(wielded=name))[1]))
        for name in gear.names(game, sheet)
    }


@about_character
def held_gear(found: Character, _options: Options) -> dict[str, str]:
    """A character's weapons and armours."""
    return {name: name for name in (*found.sheet.weapons, *found.sheet.armours)}


@about_character
def wieldable(found: Character, _options: Options) -> dict[str, str]:
    """A character's weapons and armours, and bare hands."""
    return {name: name for name in (*gear.names(found.game, found.sheet), *found.sheet.armours)}


def _of_kind(found: Character, kind: str | None) -> dict[str, str]:
    held = skills.of_kind(found.game, found.sheet, kind) if kind else []
    ranks = {skills.split(skill)[1]: found.sheet.skills.get(skill, 0) for skill in held}
    return {name: f"{name} {count} ranks" if count else name for name, count in ranks.items()}


@about_character
def weapon_skill(found: Character, _options: Options) -> dict[str, str]:
    """The weapon skills, a character's own first."""
    return _of_kind(found, gear.skill_kind(found.game))


@about_character
def element(found: Character, _options: Options) -> dict[str, str]:
    """The skills that spells are cast with, a character's own first."""
    return _of_kind(found, spells.element_kind(found.game))


@about_character
def save(found: Character, _options: Options) -> dict[str, str]:
    """What a spell can be resisted with."""
    return {name: name for name in spells.saves(found.game)}


@about_character
def spell(found: Character, _options: Options) -> dict[str, str]:
    """A character's spells."""
    return {
        name: dotted(name, kit_text.spell_line(each)) for name, each in sorted(found.sheet.spells.items())
    }


@about_character
def effect(found: Character, _options: Options) -> dict[str, str]:
    """The effects on a character."""
    return {name: dotted(name, figures) for name, figures in kit_text.effect_rows(found.game, found.sheet)}


@from_table
def creature(table: Table, typed: str, _options: Options) -> Offers:
    """The bestiary's creatures."""
    return [(name, name) for name in ranked(typed, bestiary.offered(table))]


@from_table
def foe_name(table: Table, typed: str, _options: Options) -> Offers:
    """What was typed comes first, as it may well be something new."""
    known = ranked(typed, bestiary.offered(table))
    return [(name, name) for name in (exact(typed, known) or tidy(typed), *known)] if known else []
