"""Files in and out."""

import io
import re
import zipfile
from collections.abc import Callable
from typing import TypeVar

import discord

from bot.actions.core import pictures
from bot.actions.core.table import Table
from bot.language import tr
from bot.names import fold
from bot.readers.pictures import Picture, re_encode
from bot.refusal import Refusal
from bot.rules import limits
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction, commit, look, once, respond

_FILES_A_MESSAGE = 10
T = TypeVar("T")


def stem(name: str, otherwise: str = "character") -> str:
    """Safe in any folder, and left alone by Discord."""
    return re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-")[: limits.NAME] or otherwise


def numbered_stem(number: int, name: str) -> str:
    """For a file in a zip, which may keep the letters of any script. Its number keeps it apart from its
    namesakes, and from the names that Windows reserves."""
    return "-".join([f"{number:03}", *re.findall(r"[^\W_]+", name.lower())])[: limits.NAME]


async def download(attachment: discord.Attachment, most: int = limits.UPLOAD_BYTES) -> bytes:
    """An attached file, unless it has more than `most` bytes."""
    limits.upload(attachment.size, most)
    try:
        return await attachment.read()
    except discord.HTTPException:
        raise Refusal(tr("Discord would not give me that file. Attach it again.")) from None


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
            data = await once(interaction, lambda: download(attachment, most))
            return show(await commit(interaction, lambda table: action(table, data)))

    await respond(interaction, work, private=private)


async def take_picture(
    interaction: Interaction, attachment: discord.Attachment, check: Callable[[Table], object]
) -> Picture:
    """An attached picture as it is to be kept. Nothing is decoded until `check`, the quota and the picture's
    header have all allowed it."""

    def plan(table: Table) -> Callable[[bytes], Picture]:
        check(table)
        return re_encode

    return await take_decoded(interaction, attachment, limits.PICTURE_BYTES, plan)


async def take_decoded(
    interaction: Interaction,
    attachment: discord.Attachment,
    most: int,
    plan: Callable[[Table], Callable[[bytes], T]],
) -> T:
    """As `take_picture`, for a file of up to `most` bytes. `plan` refuses it, or gives its reader."""
    workshop, user_id = interaction.client.workshop, interaction.user.id

    def find_reader(table: Table) -> Callable[[bytes], T]:
        reader = plan(table)
        limits.upload(attachment.size, most)
        pictures.require_room(table, attachment.size)
        return reader

    async def read() -> T:
        with workshop.one_at_a_time("upload", user_id):
            return await workshop.decode(
                user_id, reader, await download(attachment, most), interaction.guild_id
            )

    reader = await look(interaction, find_reader)
    return await once(interaction, read)


def attachable(files: dict[str, bytes], zip_name: str) -> dict[str, bytes]:
    """The files, or one zip of them if they are more than a message holds."""
    if len(files) <= _FILES_A_MESSAGE:
        return files
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {zip_name: buffer.getvalue()}
