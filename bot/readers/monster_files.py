"""Telling which sort of file of monsters an upload is, and reading it."""

from typing import NamedTuple

from bot.language import tr
from bot.readers.monsters import building, spreadsheet, text
from bot.readers.monsters.block import Block, Doubt, Reading
from bot.readers.srd import monsters, records
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight.bestiary_rows import read_rows
from bot.rules.game import Game


class Readings(NamedTuple):
    """A file's creatures, and what was passed over that belongs to none of them."""

    creatures: list[Reading]
    doubts: tuple[Doubt, ...] = ()


def read_pasted(game: Game, pasted: str) -> Readings:
    """The stat blocks in some text."""
    return _built(game, text.read_blocks(pasted))


def read_file(game: Game, data: bytes) -> Readings | None:
    """Stat blocks, the SRD's JSON or someone's spreadsheet. None for a spreadsheet of the bot's own."""
    limits.upload(len(data), limits.BESTIARY_BYTES)
    try:
        content = data.decode("utf-8-sig")
    except UnicodeError:
        raise Refusal(tr("That file is not UTF-8 text. Save it as UTF-8, or as “CSV UTF-8”.")) from None
    if content.lstrip().startswith(("[", "{")) and content.lstrip("[{ \t\r\n").startswith(('"', "]", "}")):
        return _built(game, _blocks_of_json(content))
    if text.looks_like_blocks(content):
        return read_pasted(game, content)
    rows = read_rows(data, spreadsheet.NAME_HEADINGS)
    if spreadsheet.is_our_own(game, rows):
        return None
    blocks, passed_over = spreadsheet.read_blocks(game, rows)
    return _built(game, blocks)._replace(doubts=tuple(passed_over))


def _blocks_of_json(content: str) -> list[Block]:
    objects = records.load(content)
    if records.sort_of(objects) is not records.Monster:
        raise Refusal(
            tr(
                "That JSON has no monsters in the format of the SRD's. "
                "For a Foundry actor, use /sheet import."
            )
        )
    text.require_few_enough(len(objects))
    return [monsters.read_block(each) for each in records.checked(objects, records.Monster)]


def _built(game: Game, blocks: list[Block]) -> Readings:
    return Readings([building.build(game, block) for block in blocks])
