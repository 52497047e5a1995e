"""Files in and out."""

import asyncio
import io
import re
import zipfile
from collections.abc import Callable, Iterable
from typing import TypeVar

import discord

from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.group.party import Campaign
from bot.names import fold
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.sheets.sheet_file import write_sheet
from bot.store.characters import NPC, Stored
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, commit, respond
from bot.ui.frame.text import bold, counted, lines, small
from bot.ui.wording import printing

_DISCORD_LIMIT = 10 * 2**20
_FILES_A_MESSAGE = 10
T = TypeVar("T")


def stem(name: str) -> str:
    """Safe in any folder, and left alone by Discord."""
    return re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-")[: limits.NAME] or "character"


async def download(attachment: discord.Attachment, most: int = limits.UPLOAD_BYTES) -> bytes:
    """An attached file, unless it has more than `most` bytes."""
    limits.upload(attachment.size, most)
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


async def upload(
    interaction: Interaction,
    attachment: discord.Attachment,
    most: int,
    action: Callable[[Table, bytes], T],
    show: Callable[[T], Reply],
    *,
    private: bool = False,
) -> None:
    """Answers with what an action makes of an attached file. A player has one file in hand at a time."""

    async def work() -> Reply:
        with interaction.client.workshop.one_at_a_time("upload", interaction.user.id):
            data = await download(attachment, most)
            return show(await commit(interaction, lambda table: action(table, data)))

    await respond(interaction, work, private=private)


def attachable(files: dict[str, bytes], zip_name: str) -> dict[str, bytes]:
    """The files, or one zip of them if they are more than a message holds."""
    if len(files) <= _FILES_A_MESSAGE:
        return files
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {zip_name: buffer.getvalue()}


def exported(character: Character) -> Reply:
    text = lines(
        f"{bold(character.name)}'s sheet",
        small("`/sheet import` reads it back, on any server with its game."),
    )
    file = write_sheet(character.sheet, npc=character.is_npc)
    return Reply(text, private=True, files={f"{stem(character.name)}.json": file})


async def printed(interaction: Interaction, character: Character) -> Reply:
    data = printing.content(character.game, character.sheet, npc=character.is_npc)
    picture, document = await interaction.client.workshop.typeset(
        interaction.user.id, "sheet", data, "png", "pdf"
    )
    name = stem(character.name)
    return Reply(
        f"{bold(character.name)}, ready to print",
        private=True,
        files={f"{name}.png": picture, f"{name}.pdf": document},
    )


def party_zip(sheets: Iterable[Stored], games: dict[str, str]) -> Reply:
    """The reply to /party export. This is slow: call it off the event loop."""
    buffer, count = io.BytesIO(), 0
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for game_id, text in games.items():
            archive.writestr(f"games/{game_id}.toml", text)
        for character_id, owner_id, sheet in sheets:
            folder = "npcs" if owner_id == NPC else f"players/{owner_id}"
            file = write_sheet(sheet, npc=owner_id == NPC)
            archive.writestr(f"{folder}/{stem(sheet.name)}-{character_id}.json", file)
            count += 1
            if buffer.tell() > _DISCORD_LIMIT:
                break
    if buffer.tell() > _DISCORD_LIMIT:
        raise Refusal(
            "The sheets come to more than Discord's limit of 10 MiB. Ask the host for a backup instead."
        )
    text = lines(
        f"All {counted(count, 'sheet')} of this table", small("`/sheet import` reads any of them back.")
    )
    return Reply(text, private=True, files={"party.zip": buffer.getvalue()})


async def party_exported(campaign: Campaign) -> Reply:
    """`party_zip`, on a thread."""
    return await asyncio.to_thread(party_zip, *campaign)
