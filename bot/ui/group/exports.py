"""All of a table's sheets as one zip."""

import asyncio
import io
import zipfile
from collections.abc import Iterable

from bot.actions.group.party import Campaign, ExportedFile
from bot.language import joined, say, tr, tr_plural
from bot.refusal import Refusal
from bot.rules.sheets.sheet_file import write_sheet
from bot.store.characters import NPC, Stored
from bot.ui.frame.files import numbered_stem, stem
from bot.ui.frame.reply import Reply

_DISCORD_LIMIT = 10 * 2**20


def party_zip(sheets: Iterable[Stored], games: dict[str, str], others: Iterable[ExportedFile] = ()) -> Reply:
    """The reply to /party export. This is slow: call it off the event loop."""
    buffer, count = io.BytesIO(), 0
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for game_id, text in games.items():
            archive.writestr(f"games/{game_id}.toml", text)
        for number, (folder, name, extension, data) in enumerate(others, 1):
            archive.writestr(
                f"{folder}/{numbered_stem(number, name)}.{extension}" if folder else f"{name}.{extension}",
                data,
            )
        for character_id, owner_id, sheet in sheets:
            folder = "npcs" if owner_id == NPC else f"players/{owner_id}"
            file = write_sheet(sheet, npc=owner_id == NPC)
            archive.writestr(f"{folder}/{stem(sheet.name)}-{character_id}.json", file)
            count += 1
            if buffer.tell() > _DISCORD_LIMIT:
                break
    if buffer.tell() > _DISCORD_LIMIT:
        raise Refusal(
            tr("The sheets come to more than Discord's limit of 10 MiB. Ask the host for a backup instead.")
        )
    what = tr_plural("This table's {count:,} sheet", "All {count:,} sheets of this table", count)
    text = joined("\n-# ", [what, tr("`/sheet import` reads any of them back.")])
    return Reply(text, private=True, files={"party.zip": buffer.getvalue()})


def show_zip(zipped: Reply) -> Reply:
    """What `party_zip` made on another thread, in its reader's language."""
    return zipped.but(text=say(zipped.text))


async def party_exported(campaign: Campaign) -> Reply:
    """`party_zip`, on a thread."""
    return await asyncio.to_thread(party_zip, *campaign)
