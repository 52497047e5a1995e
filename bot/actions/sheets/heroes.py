"""Importing a character from another tool: a preview that can be corrected, and then taken."""

from typing import NamedTuple

from bot.actions.core.characters import Character, Who, find_controlled
from bot.actions.core.table import Table
from bot.actions.sheets import sheet as sheets
from bot.actions.sheets.sheet import ImportedSheet
from bot.language import game_term, tr
from bot.names import look_alike, quoted
from bot.readers.heroes import building, updating
from bot.readers.heroes.building import Built
from bot.readers.heroes.record import Remark
from bot.readers.monsters.terms import ARMOR_CLASS
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import HP, Game
from bot.rules.play import pools
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.stats import with_stat
from bot.rules.value import Value
from bot.store import characters, offers
from bot.store.characters import NPC

_OFFER = "hero file"
_USUAL_GAME = "5e"


class _Waiting(Value):
    sheet: Sheet
    remarks: tuple[Remark, ...]
    npc: bool
    user_id: int
    namesake: int | None = None  # the character whom the preview said it would update


class Preview(NamedTuple):
    """What taking a file would give."""

    offer_id: int
    game: Game
    sheet: Sheet
    remarks: tuple[Remark, ...]
    updates: bool


def game_for_files(table: Table) -> Game:
    """The table's game if other tools' characters fit it, or else the fifth edition."""
    return game if building.fits(game := table.game()) else table.game(_USUAL_GAME)


def offer(table: Table, built: Built, npc: bool) -> Preview:
    """Keeps what was read for a button to take."""
    if npc:
        table.require_gm(tr("Only a GM can import an NPC."))
    caller = table.caller
    owned = {each.name: each.id for each in characters.names_of(table.scope, NPC if npc else caller.user_id)}
    waiting = _Waiting(sheet=built.sheet, remarks=built.remarks, npc=npc, user_id=caller.user_id)
    if name := look_alike(built.sheet.name, owned):
        old = find_controlled(table, Who(id=owned[name]))
        if old.sheet.game == built.sheet.game and not old.sheet.retired:
            waiting = waiting.but(namesake=old.id)
    return _preview(table, table.offer(_OFFER, waiting), waiting)


def preview(table: Table, offer_id: int) -> Preview:
    """What waits, for the one who sent it."""
    return _preview(table, offer_id, _waiting(table, offer_id))


def correct(table: Table, offer_id: int, hp: str, armour_class: str) -> Preview:
    """Gives what waits the maximum HP and the Armor Class that were typed."""
    waiting = _waiting(table, offer_id)
    game, sheet = table.game(waiting.sheet.game), waiting.sheet
    wounds = sheet.hp.max - sheet.hp.current
    sheet = pools.with_maximum(game, sheet, HP, _figure(hp, tr("maximum")))
    sheet = sheet.but(pools=sheet.pools | {HP: sheet.hp.set_to(max(1, sheet.hp.max - wounds))})
    sheet = with_stat(game, sheet, ARMOR_CLASS, _figure(armour_class, game_term(ARMOR_CLASS)))
    settled = (each for each in waiting.remarks if each.about.partition(" (")[0] not in (HP, ARMOR_CLASS))
    waiting = waiting.but(sheet=sheet, remarks=tuple(settled))
    offers.replace(table.scope, offer_id, waiting)
    return _preview(table, offer_id, waiting)


def figures(found: Preview) -> tuple[int, int]:
    """The maximum HP and the Armor Class, without any effect that is on the character now."""
    return found.sheet.hp.max, stats.stat(found.game, found.sheet.but(effects={}), ARMOR_CLASS)


def take(table: Table, offer_id: int, *, as_new: bool = False) -> ImportedSheet:
    """Makes the character, or updates their namesake unless `as_new`."""
    waiting = _waiting(table, offer_id)
    offers.take(table.scope, offer_id, _OFFER, _Waiting)
    if as_new or not (old := _namesake(table, waiting)):
        return sheets.create_from_file(table, waiting.sheet, npc=waiting.npc)
    return sheets.replace_from_file(table, old, updating.update(old.game, old.sheet, waiting.sheet)[0])


def _figure(typed: str, what: str) -> int:
    if not typed.strip().isdecimal():
        raise Refusal(tr("{typed} is not a whole number. Type one, such as 14.", typed=quoted(typed)))
    return limits.figure(int(typed), what, 1)


def _waiting(table: Table, offer_id: int) -> _Waiting:
    if not (waiting := offers.peek(table.scope, offer_id, _OFFER, _Waiting)):
        raise Refusal(tr("That file has been imported already, or left too long. Send it again."))
    if waiting.user_id != table.caller.user_id:
        raise Refusal(tr("That question was for someone else. Use /sheet import for a file of your own."))
    return waiting


def _namesake(table: Table, waiting: _Waiting) -> Character | None:
    return find_controlled(table, Who(id=waiting.namesake)) if waiting.namesake else None


def _preview(table: Table, offer_id: int, waiting: _Waiting) -> Preview:
    old = _namesake(table, waiting)
    sheet, gone = updating.update(old.game, old.sheet, waiting.sheet) if old else (waiting.sheet, ())
    return Preview(offer_id, table.game(sheet.game), sheet, (*waiting.remarks, *gone), bool(old))
