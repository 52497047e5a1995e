"""Foes: sheets that belong to the server's GMs."""

import re

from bot.actions.changes import Edit, Why, record
from bot.actions.characters import Character, Who, find, is_heavy, several
from bot.actions.table import Table
from bot.names import name_key
from bot.refusal import Refusal
from bot.rules import creation, limits, pools
from bot.rules.game import HP
from bot.rules.sheet import Making, Sheet
from bot.store import characters
from bot.store.characters import NPC

_MEMBER = re.compile(r"(.*) ([0-9]+)")


def pack_name(name: str) -> str | None:
    """The Wolf of Wolf 3."""
    member = _MEMBER.fullmatch(name)
    return member[1] if member else None


def _pack(table: Table, typed: str) -> list[characters.Named]:
    """The numbered foes of that name."""
    foes, key = characters.names_of(table.scope, NPC), name_key(typed)
    return [foe for foe in foes if (pack := pack_name(foe.name)) and name_key(pack) == key]


def one_or_pack(table: Table, who: Who) -> list[Character]:
    """For a GM, "Wolf" means every Wolf, unless some character has that very name."""
    may_be_pack = who.name and not who.player and table.is_gm and not characters.called(table.scope, who.name)
    pack = [foe.id for foe in _pack(table, who.name or "")] if may_be_pack else []
    if is_heavy(table, pack):
        raise Refusal("That pack's sheets are too long to take all at once. Name its foes one at a time.")
    return several(table, pack) or [find(table, who)]


def add(table: Table, name: str, size: int | None, hp: int | None, count: int) -> list[Sheet]:
    """Adds foes with average scores. A lone Orc that gains company becomes Orc 1."""
    table.require_gm("add NPCs")
    game, name = table.game(), limits.name(name)
    if not 1 <= count <= limits.NPCS:
        raise Refusal(f"The count must be from 1 to {limits.NPCS}, which is the limit {table.here}.")
    if size and not game.sizes:
        raise Refusal(f"{game.name} has no Sizes. Give the foe's hp instead.")
    sheet = creation.blank(game, name, Making())
    sheet = creation.fresh(game, sheet.but(size=creation.require_size(game, size or 0)))
    if hp is not None:
        sheet = pools.set_hp(game, sheet, hp, limits.amount(hp, "hp", game.pools[HP].floor))
    renamings, names = _numbering(table, name, count)
    sheets = [sheet.but(name=limits.name(each)) for each in names]
    record(table, Why("Added as an NPC"), [*renamings, *(Edit(None, NPC, None, each) for each in sheets)])
    return sheets


def _numbering(table: Table, name: str, count: int) -> tuple[list[Edit], list[str]]:
    """Newcomers to a pack carry on its numbers, and a foe with its bare name takes the first free one."""
    lone = [foe.id for foe in characters.called(table.scope, name) if foe.owner_id == NPC]
    if lone and (pack := pack_name(name)):  # another Wolf 2 is one more Wolf
        return _numbering(table, pack, count)
    taken = {int(foe.name.rpartition(" ")[2]) for foe in _pack(table, name)}
    if count == 1 and not (lone or taken):
        return [], [name]
    renamings = []
    for foe in (find(table, Who(id=each)) for each in lone):
        number = min(set(range(1, len(taken) + 2)) - taken)
        taken.add(number)
        renamings.append(
            Edit(foe.id, NPC, foe.sheet, foe.sheet.but(name=limits.name(f"{foe.name} {number}")))
        )
    return renamings, [f"{name} {max(taken, default=0) + number}" for number in range(1, count + 1)]


def roster(table: Table) -> list[Character]:
    """Every foe, oldest first."""
    table.require_gm("list the NPCs")
    return several(table, [foe.id for foe in characters.names_of(table.scope, NPC)])


def remove(table: Table, name: str) -> list[Character]:
    """Deletes a foe or a pack."""
    table.require_gm("remove NPCs")
    foes = one_or_pack(table, Who(name=name))
    if not foes[0].is_npc:
        raise Refusal(f"{foes[0].name} is a player's character. Use /sheet delete for those.")
    record(table, Why("Deleted"), [Edit(foe.id, NPC, foe.sheet, None) for foe in foes])
    return foes
