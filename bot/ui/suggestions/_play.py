"""Suggestions of dice, checks, pools and items."""

from collections.abc import Mapping

from discord import app_commands

from bot.actions.core import characters, targets
from bot.actions.core.characters import Character, Who, find_visible, is_able
from bot.actions.core.table import Table
from bot.actions.group import party, stash
from bot.actions.play import loot, macros
from bot.actions.play.fate import rolls_a_bonus_can_await
from bot.language import game_term, number, tr, tr_context
from bot.names import exact, ranked, tidy
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.play import checks, pools
from bot.rules.sheets import skills
from bot.ui.frame.respond import Interaction, at_a_table
from bot.ui.frame.text import length, signed
from bot.ui.suggestions._characters import offer_by_name, with_stash
from bot.ui.suggestions._offers import (
    LONGEST_CHOICE,
    MOST_CHOICES,
    Offers,
    Options,
    about_character,
    aimed_at,
    as_choices,
    from_table,
    gather_offers,
    ranked_offers,
    unlabelled,
)


@from_table
def receiver(table: Table, typed: str, _options: Options) -> Offers:
    """Anyone who could be given an item: the party first, and the caller's own last."""
    in_party = characters.rank_by_name(typed, party.members(table))[:MOST_CHOICES]
    others = [named for named in characters.offer_names(table, typed) if named not in in_party]
    found = sorted(in_party + others, key=lambda named: named.owner_id == table.caller.user_id)
    return with_stash(table, typed, offer_by_name(table, found))


@from_table
def party_item(table: Table, typed: str, options: Options) -> Offers:
    """What the loot's holders have. With none, what was typed comes first, as it may well be new."""
    if source := getattr(options, "from"):
        return _offer_items(typed, loot.held_by(table, source))
    held = ranked(typed, party.items_offered(table)) if table.is_gm else []
    return [(name, name) for name in (exact(typed, held) or tidy(typed), *held)] if held else []


@from_table
def check(table: Table, typed: str, options: Options) -> Offers:
    """One character's checks, each with its figure; or every check that any of several has."""
    player = options.player.id if options.player else None
    meant = targets.resolve(table, Who(player, options.character or None)).characters
    if len(meant) > 1:
        offers = _label_checks([each.game for each in meant if is_able(table, each)])
    else:
        (found,) = meant
        offers = _label_own_checks(
            find_visible(table, Who(id=found.id)) if found.has_secret_numbers else found
        )
    return [(offers[name], name) for name in ranked(typed, offers)]


def _label_other_names(game: Game) -> dict[str, str]:
    return {
        game_term(name): tr("{figure} rolls {check}", figure=game_term(name), check=game_term(roll))
        for name, roll in checks.other_names(game).items()
    }


def _label_checks(games: list[Game]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for game in {game.id: game for game in games}.values():
        labels |= unlabelled(map(game_term, checks.check_names(game))) | _label_other_names(game)
    return labels


def _label_own_checks(found: Character) -> dict[str, str]:
    game, sheet = found.game, found.sheet
    names = sorted(
        checks.check_names(game), key=lambda n: n in game.skill_attributes and n not in sheet.skills
    )
    rolled_with = {rule.skill_kind: name for name, rule in reversed(game.rolls.items()) if rule.skill_kind}
    labels: dict[str, str] = {}
    for skill in sheet.skills:
        if roll := rolled_with.get(skills.split(skill)[0] or ""):
            shown = skills.word_name(game, skill)
            labels[shown] = tr("{skill} with {check}", skill=shown, check=game_term(roll))
    labels |= {game_term(name): f"{game_term(name)} {checks.figure(game, sheet, name)}" for name in names}
    alone = skills.alone_by_label(game, sheet)
    labels |= {name: f"{name} {checks.figure(game, sheet, skill)}" for name, skill in alone.items()}
    return {name: name for name in checks.own_moves(game, sheet)} | labels | _label_other_names(game)


@about_character
def check_with(found: Character, options: Options) -> dict[str, str]:
    """The skills that can go with the chosen check, those with ranks first."""
    game, sheet = found.game, found.sheet
    what = exact(options.what or "", checks.check_names(game), game.other_names)
    helpers = {
        skills.word_label(game, label): skill
        for label, skill in checks.helping_skills(game, sheet, what).items()
    }
    names = sorted(helpers, key=lambda name: helpers[name] not in sheet.skills)
    return {name: f"{name} {signed(sheet.skills.get(helpers[name], 0))}" for name in names}


@from_table
def item(table: Table, typed: str, options: Options) -> Offers:
    """What the character carries or the stash holds, and how many of each."""
    is_stash = not options.player and stash.is_meant(table, Who(name=options.character))
    return _offer_items(typed, stash.held(table) if is_stash else aimed_at(table, options).sheet.items)


def _offer_items(typed: str, held: Mapping[str, int]) -> Offers:
    return [(f"{name} ×{number(held[name])}", name) for name in ranked(typed, sorted(held))]


@about_character
def pool(found: Character, _options: Options) -> dict[str, str]:
    """The pools that can be spent, and what is left in each."""
    held = {name: found.sheet.pools[name] for name in pools.spendable(found.game, found.sheet)}
    shown = {name if pool.own else game_term(name): pool for name, pool in held.items()}
    return {name: f"{name} {number(pool.current)}/{number(pool.max)}" for name, pool in shown.items()}


@from_table
def macro(table: Table, typed: str, _options: Options) -> Offers:
    """The caller's saved rolls."""
    return ranked_offers(typed, macros.saved(table))


async def dice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """What was typed comes first, so that Enter always rolls it and never a suggestion."""
    typed = tidy(typed)
    if length(typed) > LONGEST_CHOICE or not at_a_table(interaction):
        return []
    offers = await gather_offers(interaction, lambda table: macros.offered(table, typed))
    return as_choices([(typed, typed), *offers]) if offers else []


@about_character
def counter(found: Character, _options: Options) -> dict[str, str]:
    """The pools that are a player's own."""
    return {name: name for name in pools.counters(found.game, found.sheet)}


@from_table
def rest_kind(table: Table, typed: str, _options: Options) -> Offers:
    """The kinds of rest in the table's game."""
    kinds = [*map(game_term, table.game().rests), tr_context("a kind of rest", "long")]
    return ranked_offers(typed, kinds)


@about_character
def awaited_roll(found: Character, _options: Options) -> dict[str, str]:
    """What a Fate bonus can wait for."""
    return unlabelled(map(game_term, rolls_a_bonus_can_await(found.game)))


@from_table
def table_check(table: Table, typed: str, options: Options) -> Offers:
    """The checks of those who would be asked; while that is nobody, those of the table's game."""
    try:
        meant = targets.resolve(table, Who(name=options.character or targets.PARTY)).characters
    except Refusal:
        meant = []
    offers = _label_checks([each.game for each in meant if is_able(table, each)] or [table.game()])
    return [(offers[name], name) for name in ranked(typed, offers)]
