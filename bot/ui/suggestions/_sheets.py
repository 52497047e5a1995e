"""Suggestions for making, correcting and restoring a sheet."""

from typing import get_args

from discord import app_commands

from bot.actions.core import characters
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.sheets import restore
from bot.actions.undo import history
from bot.actions.undo.reasons import reason_of
from bot.language import game_term, retell, tr, tr_plural
from bot.names import exact, fold
from bot.rules.game import KINDS
from bot.rules.sheets import corrections, expoints, rolled, skills, story
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted
from bot.ui.sheets.editor.scores import preview
from bot.ui.sheets.expoints import name_purchase, step_label
from bot.ui.suggestions._characters import offer_by_name
from bot.ui.suggestions._offers import (
    Offers,
    Options,
    about_character,
    as_choices,
    from_table,
    gather_offers,
    ranked_offers,
    unlabelled,
)
from bot.ui.wording import catalogue
from bot.ui.wording.scores import name_pair


@from_table
def deleted_character(table: Table, typed: str, _options: Options) -> Offers:
    """Those that /sheet restore could be asked for."""
    return offer_by_name(table, characters.rank_by_name(typed, restore.restorable(table)))


@about_character
def attribute(found: Character, _options: Options) -> dict[str, str]:
    """The game's attributes, each with the character's score."""
    return {
        game_term(name): f"{game_term(name)} {found.sheet.attributes[name]}"
        for name in found.game.attributes.names
    }


@about_character
def pair(found: Character, options: Options) -> dict[str, str]:
    """The tied pairs that could be equalized, each with what would come of it."""
    moves = [
        move for move in rolled.equalizations(found.game, found.sheet) if move.points == (options.points or 1)
    ]
    return {name_pair(move): preview(found.sheet, move) for move in moves}


@about_character
def ability(found: Character, options: Options) -> dict[str, str]:
    """The listed abilities of the chosen kind, with their prices."""
    shelves = [(kind, found.game.shelves[kind]) for kind in KINDS if options.kind in (None, kind)]
    return {
        game_term(name): dotted(game_term(name), catalogue.summary(found, kind, name))
        for kind, shelf in shelves
        for name in shelf
    }


@about_character
def held_ability(found: Character, _options: Options) -> dict[str, str]:
    """The abilities that the character could give up."""
    return unlabelled(map(game_term, found.sheet.abilities))


@about_character
def purchase(found: Character, options: Options) -> dict[str, str]:
    """What Expoints could buy for the character."""
    kinds = [kind for kind in get_args(expoints.Buyable) if options.kind in (None, kind)]
    return {
        name_purchase(found.game, kind, n): step_label(found, kind, n)
        for kind in kinds
        for n in expoints.on_offer(found.game, found.sheet, kind)
    }


@about_character
def story_field(found: Character, _options: Options) -> dict[str, str]:
    """The text fields of a sheet, and the groups of them."""
    return unlabelled(map(game_term, story.forms(found.game)))


@about_character
def sheet_field(found: Character, _options: Options) -> dict[str, str]:
    """What a GM can set by hand."""
    game, labels = found.game, skills.by_label(found.game, found.sheet)
    return unlabelled(
        skills.word_label(game, name) if name in labels else game_term(name)
        for name in corrections.fields(game, found.sheet)
    )


@about_character
def sheet_value(found: Character, options: Options) -> dict[str, str]:
    """The values for the chosen field of /sheet set, where there is a list of them."""
    game = found.game
    field = exact(options.field or "", [*KINDS, corrections.CREATION, corrections.RACE], game.other_names)
    for kind in KINDS:
        if field == kind:
            held = [f"-{game_term(name)}" for name, one in found.sheet.abilities.items() if one.kind == kind]
            return dict.fromkeys(held, tr("take it away")) | dict.fromkeys(
                map(game_term, game.shelves[kind]), tr("give it")
            )
    if field == corrections.CREATION:
        return {"reopen": tr("back into creation"), "finish": tr("ready to play")}
    return unlabelled(map(game_term, game.races if field == corrections.RACE else ()))


@from_table
def race(table: Table, typed: str, _options: Options) -> Offers:
    """The listed races of the table's game."""
    return ranked_offers(typed, map(game_term, table.game().races))


@from_table
def calling(table: Table, typed: str, _options: Options) -> Offers:
    """The classes of the table's game."""
    return ranked_offers(typed, map(game_term, table.game().classes))


async def entry(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    """The latest entries of the history, for /undo."""

    def entries(table: Table) -> Offers:
        for found, name, count in history.offered(table):
            others = tr_plural("{name} and {count} more", "{name} and {count} more", count - 1, name=name)
            label = dotted(
                f"{found.number}: {retell(found.what)}", others if count > 1 else name, reason_of(found)
            )
            if fold(str(typed)) in fold(label):
                yield label, str(found.number)

    offers = as_choices(await gather_offers(interaction, entries))
    return [app_commands.Choice(name=choice.name, value=int(choice.value)) for choice in offers]
