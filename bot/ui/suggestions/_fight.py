"""Autocomplete for fights: lists of targets, gear, spells, effects and creatures."""

from bot.actions.core import characters as character_actions
from bot.actions.core import targets
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import bestiary
from bot.actions.play.fate import awaitable
from bot.names import exact, ranked, tidy
from bot.rules.fight import gear, spells
from bot.rules.play import checks, pools
from bot.rules.sheets import skills
from bot.ui.frame.text import dotted
from bot.ui.suggestions.suggest import Offers, Options, about_character, from_table, named_or_packs, owned_by
from bot.ui.wording import kit_text


def _listed(table: Table, typed: str, *, foes_first: bool) -> Offers:
    """What has been typed up to the last comma stays, and the rest is completed."""
    head, comma, last = typed.rpartition(",")
    lead = f"{tidy(head)}, " if comma else ""
    fighting = character_actions.in_fight(table) if table.setup.fight_id else set()
    words = {targets.PARTY: "every player's character"} | (
        {targets.FOES: "all in this fight"} if fighting else {}
    )
    groups = [(f"{word} {words[word]}", word) for word in ranked(last, words)]
    found = named_or_packs(table, last, fighting, foes_first=foes_first)
    offers = [*found[:20], *groups, *found[20:]]
    return [(lead + label, lead + value) for label, value in offers]


@from_table
def target(table: Table, typed: str, _options: Options) -> Offers:
    """Whom to attack: those in the fight first, and of those the other side."""
    return _listed(table, typed, foes_first=not table.is_gm)


@from_table
def characters(table: Table, typed: str, options: Options) -> Offers:
    """For a `character` option that takes several."""
    if options.player:
        return owned_by(table, typed, options.player.id)
    return _listed(table, typed, foes_first=table.is_gm)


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
    """Those, and bare hands."""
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


@about_character
def counter(found: Character, _options: Options) -> dict[str, str]:
    """The pools that are a player's own."""
    return {name: name for name in pools.counters(found.game, found.sheet)}


@about_character
def awaited_roll(found: Character, _options: Options) -> dict[str, str]:
    """What a Fate bonus can wait for."""
    return {name: name for name in awaitable(found.game)}


@from_table
def table_check(table: Table, typed: str, _options: Options) -> Offers:
    """The checks of the table's game."""
    return [(name, name) for name in ranked(typed, checks.check_names(table.game()))]


@from_table
def creature(table: Table, typed: str, _options: Options) -> Offers:
    """The bestiary's creatures."""
    return [(name, name) for name in ranked(typed, bestiary.offered(table))]


@from_table
def foe_name(table: Table, typed: str, _options: Options) -> Offers:
    """What was typed comes first, as it may well be something new."""
    known = ranked(typed, bestiary.offered(table))
    return [(name, name) for name in (exact(typed, known) or tidy(typed), *known)] if known else []
