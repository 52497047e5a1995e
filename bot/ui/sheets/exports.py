"""A sheet as a file to keep, or to print."""

from typing import Any

from bot.actions.core.characters import Character
from bot.language import tr
from bot.rules.game import Game
from bot.rules.sheets.sheet_file import write_sheet
from bot.ui.frame.files import stem
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, in_the_tables_voice
from bot.ui.frame.text import bold, escape, lines, plain, small
from bot.ui.wording import printing


def show_export(character: Character) -> Reply:
    """A private reply with the sheet as a JSON file."""
    text = lines(
        tr("{name}'s sheet", name=bold(character.name)),
        small(tr("`/sheet import` reads it back, on any server with its game.")),
    )
    file = write_sheet(character.sheet, npc=character.is_npc)
    return Reply(text, private=True, files={f"{stem(character.name)}.json": file})


async def show_blank(interaction: Interaction, game: Game) -> Reply:
    """As `show_print`, for a sheet with nothing filled in."""
    with in_the_tables_voice(interaction):
        data = printing.blank_content(game)
    title = tr("A blank sheet for {game}, ready to print", game=escape(game.name))
    return await _typeset(interaction, data, game.id, title, plain(title))


async def show_print(interaction: Interaction, character: Character) -> Reply:
    """A private reply with the sheet as a PDF, and a picture of its first page."""
    with in_the_tables_voice(interaction):
        data = printing.content(character.game, character.sheet, npc=character.is_npc)
    title = tr("{name}, ready to print", name=bold(character.name))
    return await _typeset(
        interaction, data, stem(character.name), title, printing.alt_text(character.game, character.sheet)
    )


async def _typeset(
    interaction: Interaction, data: dict[str, Any], name: str, title: str, alt_text: str
) -> Reply:
    picture, document = await interaction.client.workshop.typeset(
        interaction.user.id, "sheet", data, "png", "pdf", guild_id=interaction.guild_id
    )
    return Reply(
        title,
        private=True,
        files={f"{name}.png": picture, f"{name}.pdf": document},
        alt_texts={f"{name}.png": alt_text},
    )
