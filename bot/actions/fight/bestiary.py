"""A campaign's creatures, from which foes are made."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import EntryNote, record
from bot.actions.core.characters import Character, Who, find
from bot.actions.core.pages import cut_page
from bot.actions.core.table import Table
from bot.actions.undo import replays
from bot.actions.undo.kinds import Reversal, reverses
from bot.language import storable, tr
from bot.names import a_few, name_key, pick, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import bestiary_file
from bot.rules.fight import creatures as rules
from bot.rules.game import USUAL_WORDS, Game, Words
from bot.rules.library.shelves import library_of
from bot.rules.sheets.sheet import Sheet
from bot.rules.value import Value
from bot.store import creatures, ledger, offers
from bot.store.ledger import Entry

_PATH = "creature."  # and a name's key: its place in the ledger
_PAGE = 12
_OFFER = "bestiary"
_SAVED = storable("Saved to the bestiary")
_REMOVED = storable("Removed from the bestiary")
_IMPORTED = storable("Bestiary imported")
FOR_GMS = tr("Only a GM can use the bestiary.")


class Listing(NamedTuple):
    """One page of the bestiary."""

    creatures: list[Sheet]
    page: int
    pages: int
    total: int
    words: Words = USUAL_WORDS


class Saved(NamedTuple):
    """What a save or an import did to the bestiary, by the creatures' names."""

    added: list[str]
    changed: list[str]
    unchanged: int = 0
    passed_over: tuple[str, ...] = ()  # the rows of a file that were no creatures


class AskToReplace(NamedTuple):
    """A save that waits for a yes, as the bestiary has other creatures by these names."""

    names: list[str]
    offer_id: int


class _Saving(Value):
    character_ids: tuple[int, ...]
    name: str | None = None


class Exported(NamedTuple):
    """The bestiary as a CSV file, and what the file could not hold."""

    game: Game
    data: bytes
    total: int
    left_out: list[str]  # those of another game
    skills_left_out: tuple[str, ...] = ()  # for want of columns
    misfits: tuple[str, ...] = ()  # those whose rows need mending, as the game's file has changed


def offered(table: Table) -> list[str]:
    """The names that a GM might type."""
    return creatures.names(table.scope) if table.is_gm else []


def find_creature(table: Table, typed: str) -> Sheet:
    """The creature that a GM names."""
    table.require_gm(FOR_GMS)
    missing = tr("There is no creature called {typed}.", typed=quoted(typed))
    name = pick(typed, offered(table), missing, prefix=False, advice=tr("/bestiary list has them all."))
    sheet = creatures.get(table.scope, name)
    assert sheet
    return sheet


def as_stored(sheet: Sheet) -> str:
    """A sheet as the bestiary keeps it, or a refusal if it is too long."""
    text = sheet.model_dump_json(exclude_defaults=True)
    if len(text.encode()) > limits.CREATURE_BYTES:
        raise Refusal(
            tr(
                "{name}'s sheet is over {most} kB, too long for the bestiary. Keep it with /sheet export.",
                name=sheet.name,
                most=limits.CREATURE_BYTES // 1000,
            )
        )
    return text


def _put(table: Table, what: str, texts: Mapping[str, str | None]) -> Saved:
    """Stores creatures' sheets by name, as one entry. None removes a creature."""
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
            tr(
                "That makes {total:,} creatures, and the limit is {most}. Use /bestiary remove.",
                total=total,
                most=limits.CREATURES,
            )
        )


def save(table: Table, typed: str, name: str | None = None) -> Saved:
    """Keeps characters' numbers and gear, unhurt. For a pack, its first member's, under the pack's name."""
    return _put(table, _SAVED, _copies(table, _plan_saving(table, typed, name)))


def save_or_ask(table: Table, typed: str, name: str | None = None) -> Saved | AskToReplace:
    """As `save`, but asks first if that would replace a creature."""
    saving = _plan_saving(table, typed, name)
    texts = _copies(table, saving)
    if taken := [
        each for each, text in texts.items() if creatures.text(table.scope, each) not in (None, text)
    ]:
        return AskToReplace(taken, table.offer(_OFFER, saving))
    return _put(table, _SAVED, texts)


def save_offered(table: Table, offer_id: int) -> Saved:
    """The yes to `save_or_ask`."""
    table.require_gm(FOR_GMS)
    offer = offers.take(table.scope, offer_id, _OFFER, _Saving)
    if not offer:
        raise Refusal(
            tr("That question has been answered already, or left too long. Use /bestiary save again.")
        )
    return _put(table, _SAVED, _copies(table, offer[1]))


def _plan_saving(table: Table, typed: str, name: str | None) -> _Saving:
    """One character for each creature to be saved."""
    table.require_gm(FOR_GMS)
    meant = targets.resolve(table, Who(name=typed))
    models: dict[str, Character] = {}
    for character in meant.characters:
        first = models.setdefault(name_key(_creature_name(character)), character)
        is_one_pack = first.is_npc and character.is_npc and not meant.singled_out & {first.id, character.id}
        if first is not character and not is_one_pack:
            raise Refusal(
                tr(
                    "{first} and {second} would both be saved as {name}. "
                    "Save them one at a time, each with its own name.",
                    first=first.name,
                    second=character.name,
                    name=_creature_name(first),
                )
            )
    if name and len(models) > 1:
        several = a_few([_creature_name(model) for model in models.values()])
        raise Refusal(
            # Translators: the second “name” is an option, and stays English.
            tr("{names} can't share one name. Leave name out, or save them one at a time.", names=several)
        )
    return _Saving(
        character_ids=tuple(model.id for model in models.values()), name=name and limits.name(name)
    )


def _creature_name(model: Character) -> str:
    return (model.is_npc and targets.pack_name(model.name)) or model.name


def _copies(table: Table, saving: _Saving) -> dict[str, str]:
    """Each creature as it would be stored, by its name."""
    texts = {}
    for character_id in saving.character_ids:
        model = find(table, Who(id=character_id))
        sheet = rules.unhurt(model.game, model.sheet).but(name=saving.name or _creature_name(model))
        if not model.is_npc:  # a copy is out of reach when its player erases their data
            sheet = sheet.but(story={}, portrait=None)
        texts[sheet.name] = as_stored(sheet)
    return texts


def remove(table: Table, typed: str) -> str:
    """Takes a creature out. Foes that were made from it stay."""
    name = find_creature(table, typed).name
    _put(table, _REMOVED, {name: None})
    return name


def listing(table: Table, page: int = 0) -> Listing:
    """A page of the creatures."""
    table.require_gm(FOR_GMS)
    names = offered(table)
    listed, page, pages = cut_page(page, names, _PAGE)
    shown = [creatures.get(table.scope, name) for name in listed]
    return Listing(list(filter(None, shown)), page, pages, len(names), table.game().words)


def export(table: Table) -> Exported:
    """The creatures of the table's game, as CSV. With none, its headings are a template."""
    table.require_gm(FOR_GMS)

    def written(apart: Table) -> Exported:
        game = apart.game()
        every = list(
            filter(None, (creatures.get(apart.scope, name) for name in creatures.names(apart.scope)))
        )
        ours = [sheet for sheet in every if sheet.game == game.id]
        return Exported(
            game,
            bestiary_file.write(game, ours),
            len(ours),
            left_out=[sheet.name for sheet in every if sheet.game != game.id],
            skills_left_out=tuple(bestiary_file.skills_left_out(game, ours)),
            misfits=tuple(sheet.name for sheet in ours if rules.describe_misfit(game, sheet)),
        )

    table.game()  # for its names in the reply
    return table.aside("bestiary", written)


def import_file(table: Table, data: bytes) -> Saved:
    """Adds a spreadsheet's creatures, and brings those that are here already into line with it."""
    table.require_gm(FOR_GMS)

    def read(apart: Table) -> tuple[dict[str, str], list[str]]:
        game = apart.game()

        def known(name: str) -> Sheet | None:
            shelf = library_of(game).creatures
            sheet = creatures.get(apart.scope, name)
            if not sheet and (found := shelf.find(name)):  # a row has no room for its actions
                return shelf[found].sheet.but(game=game.id)
            return (
                sheet if sheet and sheet.game == game.id and not rules.describe_misfit(game, sheet) else None
            )

        passed_over: list[str] = []
        sheets = bestiary_file.read(game, data, known, passed_over)
        return {sheet.name: as_stored(sheet) for sheet in sheets}, passed_over

    table.game()  # for its names in the faults
    texts, passed_over = table.aside("the upload", read)
    return put_imported(table, texts)._replace(passed_over=tuple(passed_over))


def put_imported(table: Table, texts: Mapping[str, str]) -> Saved:
    """Stores creatures by name, each `as_stored`, as one import."""
    return _put(table, _IMPORTED, texts)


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
