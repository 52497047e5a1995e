"""Creatures from other tools' files. A GM sees what was read before any of it is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.actions.core.pages import page_of
from bot.actions.core.table import Table
from bot.actions.fight import bestiary
from bot.actions.fight.bestiary import Saved
from bot.language import game_term, tr
from bot.names import name_key, tidy
from bot.readers import monster_files
from bot.readers.monster_files import Readings
from bot.readers.monsters import terms
from bot.readers.monsters.block import Doubt, Reading
from bot.refusal import Refusal
from bot.rules import limits, typed
from bot.rules.fight import creatures as rules
from bot.rules.game import HP, Game
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.validity import check_sheet
from bot.rules.value import Value
from bot.store import creatures, offers

PASTE_BOX = 4_000  # the most characters that Discord lets one input of a form hold
ACTIONS_SHOWN = 8  # of each creature, in a preview
_OFFER = "creatures"
_LINES_A_PAGE = 16
_LONGEST_DOUBT = 200
_OF_FIGURES = ("missing", "mismatch", "unread", "cut", "other")


class _Waiting(Value):
    name: str
    sheet: str  # as the bestiary would store it, so that only those on a page need be read
    doubts: tuple[Doubt, ...]
    page: int


class _Import(Value):
    creatures: tuple[_Waiting, ...]
    doubts: tuple[Doubt, ...]


class Preview(NamedTuple):
    """One page of what was read. Those whose figures are in doubt come first."""

    offer_id: int
    game: Game
    shown: list[tuple[Sheet, tuple[Doubt, ...]]]
    doubts: tuple[Doubt, ...]  # about the file as a whole
    total: int
    doubtful: int
    replaced: list[str]
    page: int
    pages: int


def require_stat_blocks(table: Table) -> Game:
    """The table's game, if the caller is a GM and stat blocks mean something in it."""
    table.require_gm(bestiary.FOR_GMS)
    if not terms.fits(game := table.game()):
        raise Refusal(
            tr(
                "I read the fifth edition's stat blocks, and this table plays {game}. "
                "/bestiary export gives a spreadsheet to fill in.",
                game=game_term(game.name),
            )
        )
    return game


def paste(table: Table, boxes: Sequence[str]) -> Preview:
    """Reads the stat blocks in a form. A box that is full may end anywhere, so the next runs on from it."""
    game, filled = require_stat_blocks(table), [box for box in boxes if box]
    if filled and len(filled[-1]) >= PASTE_BOX:
        raise Refusal(
            tr(
                "Discord cut that off at {most:,} characters. Put the rest in the next box, "
                "or give it all to /bestiary import as a .txt file.",
                most=PASTE_BOX,
            )
        )
    text = "".join(box if len(box) >= PASTE_BOX else f"{box}\n" for box in filled)
    return _offer(table, table.aside("the text", lambda _: _prepare(monster_files.read_pasted(game, text))))


def import_file(table: Table, data: bytes) -> Preview | Saved:
    """Reads an upload. A spreadsheet in the bot's own columns is stored at once."""
    table.require_gm(bestiary.FOR_GMS)
    game = table.game()

    def read(_apart: Table) -> _Import | None:
        found = monster_files.read_file(game, data)
        return _prepare(found) if found else None

    waiting = table.aside("another tool's file", read) if terms.fits(game) else None
    return _offer(table, waiting) if waiting else bestiary.import_file(table, data)


def offer_creatures(table: Table, readings: Sequence[Reading]) -> Preview:
    """Shows a GM creatures that have been read already, for one button to take."""
    table.require_gm(bestiary.FOR_GMS)
    checked = []
    for creature, doubts in readings:
        game = table.game(creature.sheet.game)
        checked.append(
            Reading(creature.but(sheet=check_sheet(game, rules.unhurt(game, creature.sheet))), doubts)
        )
    return _offer(table, _prepare(Readings(checked)))


def _is_doubtful(doubts: Sequence[Doubt]) -> bool:
    return any(each.kind in _OF_FIGURES for each in doubts)


def _brief(doubts: Sequence[Doubt]) -> tuple[Doubt, ...]:
    return tuple(
        each.but(about=tidy(each.about[:_LONGEST_DOUBT]) + "…" * (len(each.about) > _LONGEST_DOUBT))
        for each in doubts
    )


def _prepare(found: Readings) -> _Import:
    waiting: dict[str, _Waiting] = {}
    page = lines = 0
    for creature, doubts in sorted(found.creatures, key=lambda each: not _is_doubtful(each.doubts)):
        sheet = creature.sheet
        if name_key(sheet.name) in waiting:
            raise Refusal(tr("{name} is in the file twice.", name=sheet.name))
        needed = 2 + min(len(sheet.actions) + len(sheet.weapons), ACTIONS_SHOWN) + len(doubts)
        page, lines = (
            (page + 1, needed) if lines and lines + needed > _LINES_A_PAGE else (page, lines + needed)
        )
        waiting[name_key(sheet.name)] = _Waiting(
            name=sheet.name, sheet=bestiary.as_stored(sheet), doubts=_brief(doubts), page=page
        )
    return _Import(creatures=tuple(waiting.values()), doubts=_brief(found.doubts))


def _offer(table: Table, waiting: _Import) -> Preview:
    offer_id = table.offer(_OFFER, waiting)
    return _preview(table, offer_id, waiting, 0)


def _preview(table: Table, offer_id: int, waiting: _Import, page: int) -> Preview:
    every, held = waiting.creatures, set(map(name_key, creatures.names(table.scope)))
    page, pages = page_of(page, every[-1].page + 1, 1)
    shown = [(Sheet.model_validate_json(each.sheet), each.doubts) for each in every if each.page == page]
    doubtful = sum(_is_doubtful(each.doubts) for each in every)
    replaced = [each.name for each in every if name_key(each.name) in held]
    game = table.game(shown[0][0].game)
    return Preview(offer_id, game, shown, waiting.doubts, len(every), doubtful, replaced, page, pages)


def _waiting(table: Table, offer_id: int) -> _Import:
    table.require_gm(bestiary.FOR_GMS)
    if not (waiting := offers.peek(table.scope, offer_id, _OFFER, _Import)):
        raise Refusal(tr("Those creatures have been taken already, or left too long. Import them again."))
    return waiting


def preview(table: Table, offer_id: int, page: int = 0) -> Preview:
    """A page of what waits."""
    return _preview(table, offer_id, _waiting(table, offer_id), page)


def correct(table: Table, offer_id: int, hp: str, defence: str) -> Preview:
    """Gives the one creature that waits the HP and the Armor Class that a GM has typed."""
    waiting = _waiting(table, offer_id)
    first, *others = waiting.creatures
    sheet = Sheet.model_validate_json(first.sheet)
    game = table.game(sheet.game)
    most = limits.amount(typed.number(hp, game.words.pool(HP)), game.words.pool(HP))
    sheet = rules.with_hp_and_defence(game, sheet, most, typed.number(defence, game_term(terms.ARMOR_CLASS)))
    settled = ("HP ", f"{terms.ARMOR_CLASS} ")
    doubts = tuple(each for each in first.doubts if not f"{each.about} ".startswith(settled))
    first = first.but(sheet=bestiary.as_stored(check_sheet(game, sheet)), doubts=doubts)
    offers.replace(table.scope, offer_id, waiting := waiting.but(creatures=(first, *others)))
    return _preview(table, offer_id, waiting, 0)


def take(table: Table, offer_id: int) -> Saved:
    """Stores what waits, as one entry."""
    waiting = _waiting(table, offer_id)
    offers.take(table.scope, offer_id, _OFFER, _Import)
    return bestiary.put_imported(table, {each.name: each.sheet for each in waiting.creatures})


def discard(table: Table, offer_id: int) -> None:
    """Forgets what waits."""
    table.require_gm(bestiary.FOR_GMS)
    offers.take(table.scope, offer_id, _OFFER, _Import)
