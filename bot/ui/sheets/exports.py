"""A sheet as a file to keep, or to print."""

from bot.actions.core.characters import Character
from bot.language import tr
from bot.rules.sheets.sheet_file import write_sheet
from bot.ui.frame.files import stem
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, in_the_tables_voice
from bot.ui.frame.text import bold, lines, small
from bot.ui.wording import printing


def show_export(character: Character) -> Reply:
    """A private reply with the sheet as a JSON file."""
    text = lines(
        tr("{name}'s sheet", name=bold(character.name)),
        small(tr("`/sheet import` reads it back, on any server with its game.")),
    )
    file = write_sheet(character.sheet, npc=character.is_npc)
    return Reply(text, private=True, files={f"{stem(character.name)}.json": file})


async def show_print(interaction: Interaction, character: Character) -> Reply:
    """A private reply with the sheet as a PDF, and a picture of its first page."""
    with in_the_tables_voice(interaction):
        data = printing.content(character.game, character.sheet, npc=character.is_npc)
    picture, document = await interaction.client.workshop.typeset(
        interaction.user.id, "sheet", data, "png", "pdf", guild_id=interaction.guild_id
    )
    name = stem(character.name)
    return Reply(
        tr("{name}, ready to print", name=bold(character.name)),
        private=True,
        files={f"{name}.png": picture, f"{name}.pdf": document},
        alt_texts={f"{name}.png": printing.alt_text(character.game, character.sheet)},
    )
