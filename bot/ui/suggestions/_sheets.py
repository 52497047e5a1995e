"""Suggestions for making, correcting and restoring a sheet."""

from typing import get_args

from discord import app_commands

from bot.actions.core import characters
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.sheets import restore
from bot.actions.undo import history
from bot.names import fold, ranked
from bot.rules.game import KINDS
from bot.rules.sheets import corrections, expoints, rolled, story
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted
from bot.ui.sheets.editor.scores import preview
from bot.ui.sheets.expoints import step_label
from bot.ui.suggestions._characters import offer_by_name
from bot.ui.suggestions._offers import (
    Offers,
    Options,
    about_character,
    as_choices,
    from_table,
    gather_offers,
    unlabelled,
)
from bot.ui.wording import catalogue


@from_table
def deleted_character(table: Table, typed: str, _options: Options) -> Offers:
    """Those that /sheet restore could be asked for."""
    return offer_by_name(table, characters.rank_by_name(typed, restore.restorable(table)))


@about_character
def attribute(found: Character, _options: Options) -> dict[str, str]:
    """The game's attributes, each with the character's score."""
    return {name: f"{name} {found.sheet.attributes[name]}" for name in found.game.attributes.names}


@about_character
def pair(found: Character, options: Options) -> dict[str, str]:
    """The tied pairs that could be equalized, each with what would come of it."""
    moves = [
        move for move in rolled.equalizations(found.game, found.sheet) if move.points == (options.points or 1)
    ]
    return {f"{move.lowered}/{move.raised}": preview(found.sheet, move) for move in moves}


@about_character
def ability(found: Character, options: Options) -> dict[str, str]:
    """The listed abilities of the chosen kind, with their prices."""
    shelves = [(kind, found.game.shelves[kind]) for kind in KINDS if options.kind in (None, kind)]
    return {
        name: dotted(name, catalogue.summary(found, kind, name)) for kind, shelf in shelves for name in shelf
    }


@about_character
def held_ability(found: Character, _options: Options) -> dict[str, str]:
    """The abilities that the character could give up."""
    return unlabelled(found.sheet.abilities)


@about_character
def purchase(found: Character, options: Options) -> dict[str, str]:
    """What Expoints could buy for the character."""
    kinds = [kind for kind in get_args(expoints.Buyable) if options.kind in (None, kind)]
    return {
        n: step_label(found, kind, n)
        for kind in kinds
        for n in expoints.on_offer(found.game, found.sheet, kind)
    }


@about_character
def story_field(found: Character, _options: Options) -> dict[str, str]:
    """The text fields of a sheet, and the groups of them."""
    return unlabelled(story.forms(found.game))


@about_character
def sheet_field(found: Character, _options: Options) -> dict[str, str]:
    """What a GM can set by hand."""
    return unlabelled(corrections.fields(found.game, found.sheet))


@about_character
def sheet_value(found: Character, options: Options) -> dict[str, str]:
    """The values for the chosen field of /sheet set, where there is a list of them."""
    field = fold(options.field or "")
    for kind in KINDS:
        if field == kind:
            held = [name for name, one in found.sheet.abilities.items() if one.kind == kind]
            return {f"-{name}": "take it away" for name in held} | dict.fromkeys(
                found.game.shelves[kind], "give it"
            )
    return unlabelled({"creation": ["reopen", "finish"], "race": list(found.game.races)}.get(field, []))


@from_table
def race(table: Table, typed: str, _options: Options) -> Offers:
    """The listed races of the table's game."""
    return [(name, name) for name in ranked(typed, table.game().races)]


async def entry(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    """The latest entries of the history, for /undo."""

    def entries(table: Table) -> Offers:
        for found, name, count in history.offered(table):
            label = dotted(
                f"{found.number}: {found.what}",
                name + (f" and {count - 1} more" if count > 1 else ""),
                found.reason,
            )
            if fold(str(typed)) in fold(label):
                yield label, str(found.number)

    offers = as_choices(await gather_offers(interaction, entries))
    return [app_commands.Choice(name=choice.name, value=int(choice.value)) for choice in offers]
