"""A campaign's creatures, from which foes are made."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import EntryNote, record
from bot.actions.core.characters import Who, find
from bot.actions.core.pages import page_of
from bot.actions.core.table import Table
from bot.actions.undo import replays
from bot.actions.undo.kinds import Reversal, reverses
from bot.names import name_key, pick
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import bestiary_file
from bot.rules.fight import creatures as rules
from bot.rules.game import Game
from bot.rules.sheets.sheet import Sheet
from bot.store import creatures, ledger
from bot.store.ledger import Entry

_PATH = "creature."  # and a name's key: its place in the ledger
_PAGE = 12


class Listing(NamedTuple):
    creatures: list[Sheet]
    page: int
    pages: int
    total: int


class Saved(NamedTuple):
    added: list[str]
    changed: list[str]
    unchanged: int = 0


class Exported(NamedTuple):
    game: Game
    data: bytes
    total: int
    left_out: list[str]  # those of another game


def offered(table: Table) -> list[str]:
    """The names that a GM might type."""
    return creatures.names(table.scope) if table.is_gm else []


def find_creature(table: Table, typed: str) -> Sheet:
    """The creature that a GM names."""
    table.require_gm("use the bestiary")
    name = pick(typed, offered(table), "creature", prefix=False, advice="/bestiary list has them all.")
    sheet = creatures.get(table.scope, name)
    assert sheet
    return sheet


def _text(sheet: Sheet) -> str:
    text = sheet.model_dump_json(exclude_defaults=True)
    if len(text.encode()) > limits.CREATURE_BYTES:
        raise Refusal(
            f"{sheet.name}'s sheet is over {limits.CREATURE_BYTES // 1000} kB, too long for the bestiary. "
            "Keep it with /sheet export."
        )
    return text


def _put(table: Table, what: str, texts: Mapping[str, str | None]) -> Saved:
    """By name; None removes one."""
    old = {name: creatures.text(table.scope, name) for name in texts}
    changes = {name: text for name, text in texts.items() if text != old[name]}
    _store(table, {name_key(name): text for name, text in changes.items()})
    record(
        table,
        EntryNote(what, kind="bestiary"),
        [],
        {_PATH + name_key(n): (old[n], text) for n, text in changes.items()},
    )
    added = [name for name in changes if not old[name]]
    return Saved(added, [name for name in changes if old[name]], len(texts) - len(changes))


def _store(table: Table, texts: Mapping[str, str | None]) -> None:
    for key, text in texts.items():
        creatures.put(table.scope, key, text)
    if (total := len(creatures.names(table.scope))) > limits.CREATURES:
        raise Refusal(
            f"That makes {total:,} creatures, and the limit is {limits.CREATURES}. Use /bestiary remove."
        )


def save(table: Table, typed: str, name: str | None = None) -> Saved:
    """Keeps a character's numbers and gear, unhurt. For a pack, its first member's, under the pack's name."""
    table.require_gm("use the bestiary")
    model = find(table, Who(id=targets.resolve(table, Who(name=typed)).characters[0].id))
    name = limits.name(name or (model.is_npc and targets.pack_name(model.name)) or model.name)
    sheet = rules.unhurt(model.game, model.sheet).but(name=name)
    if not model.is_npc:  # a copy is out of reach when its player erases their data
        sheet = sheet.but(story={}, portrait=None)
    return _put(table, "Saved to the bestiary", {name: _text(sheet)})


def remove(table: Table, typed: str) -> str:
    """Takes a creature out. Foes that were made from it stay."""
    name = find_creature(table, typed).name
    _put(table, "Removed from the bestiary", {name: None})
    return name


def listing(table: Table, page: int = 0) -> Listing:
    """A page of the creatures."""
    table.require_gm("use the bestiary")
    names = offered(table)
    page, pages = page_of(page, len(names), _PAGE)
    shown = [creatures.get(table.scope, name) for name in names[page * _PAGE :][:_PAGE]]
    return Listing(list(filter(None, shown)), page, pages, len(names))


def export(table: Table) -> Exported:
    """The creatures of the table's game, as CSV. With none, its headings are a template."""
    table.require_gm("use the bestiary")

    def written(apart: Table) -> Exported:
        game = apart.game()
        every = list(
            filter(None, (creatures.get(apart.scope, name) for name in creatures.names(apart.scope)))
        )
        ours = [sheet for sheet in every if sheet.game == game.id]
        return Exported(
            game, bestiary_file.write(game, ours), len(ours), [s.name for s in every if s.game != game.id]
        )

    return table.aside("bestiary", written)


def import_file(table: Table, data: bytes) -> Saved:
    """Adds a spreadsheet's creatures, and brings those that are here already into line with it."""
    table.require_gm("use the bestiary")

    def read(apart: Table) -> dict[str, str]:
        game = apart.game()

        def known(name: str) -> Sheet | None:
            sheet = creatures.get(apart.scope, name)
            return (
                sheet if sheet and sheet.game == game.id and not rules.describe_misfit(game, sheet) else None
            )

        return {sheet.name: _text(sheet) for sheet in bestiary_file.read(game, data, known)}

    return _put(table, "Bestiary imported", table.aside("the upload", read))


def reverse(table: Table, entry: Entry, redoing: bool) -> None:
    """Makes the bestiary what it would be without an entry, or with it again."""
    paths = ledger.to_table(table.scope, entry.number)
    _store(
        table,
        {path.removeprefix(_PATH): replays.value_if(table, path, entry, redoing) for path in paths},
    )


@reverses("bestiary")
class _BestiaryReversal(Reversal):
    def save(self) -> None:
        reverse(self.table, self.original, self.redoing)
