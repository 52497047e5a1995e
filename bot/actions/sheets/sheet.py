"""Looking at, choosing, editing and deleting sheets."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.actions.core import targets, whereabouts
from bot.actions.core.changes import (
    Change,
    Changed,
    Edit,
    EntryNote,
    change,
    create,
    free_name,
    record,
    require_room,
    save,
    save_each,
)
from bot.actions.core.characters import (
    Character,
    Who,
    commands_that_make,
    find,
    find_active,
    find_controlled,
    is_waiting,
    load_characters,
    may_see_numbers,
)
from bot.actions.core.still_fighting import note_other_fighter
from bot.actions.core.table import Table
from bot.language import game_term, sentences, storable, tr
from bot.names import exact, listed, look_alike
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.rules.sheets import corrections, sheet_file, story
from bot.rules.sheets.sheet import Sheet, require_in_play
from bot.rules.sheets.validity import check_sheet
from bot.rules.undo.ledger import EVERY_FIELD
from bot.rules.value import Value
from bot.store import characters, offers
from bot.store.characters import NPC

_DELETED = storable("Deleted")
_EDITED = storable("Edited")
_SET_BY_GM = storable("Set by a GM")
_REPLACED_FROM_FILE = storable("Replaced from a file")
_IMPORTED = storable("Imported")
_OFFER = "sheet file"


class SheetView(NamedTuple):
    """A character, with how much of their sheet the caller is to be shown."""

    character: Character
    numbers: bool = True  # false when a player looks at an NPC
    waiting: bool = False


class Roster(NamedTuple):
    """One player's characters at this table."""

    owner_id: int
    characters: list[Character]  # the active one first, and the retired last
    is_callers: bool
    away: str = ""  # a sentence on those in other campaigns
    waiting: frozenset[int] = frozenset()  # the ids of those that the approval rule holds back
    campaign: str = ""  # this one's name, on a server that has several
    how_to_make: str = "/roll-stats or /build new"  # the commands that make a character at this table


class Deleted(NamedTuple):
    """A character who is gone, and the one that their player is left with."""

    character: Character
    now_active: Character | None


class Form(NamedTuple):
    """A group of a character's text fields, to be edited together."""

    character: Character
    name: str


class ImportedSheet(NamedTuple):
    """A sheet made from a file, with what had to be assumed, renamed or replaced."""

    look: SheetView
    assumed: tuple[str, ...]
    renamed_from: str | None
    replaced: Sheet | None = None


class AskToReplace(NamedTuple):
    """An import has the name of a character that is here already."""

    name: str
    offer_id: int


class Edited(NamedTuple):
    """What a form changed, and which of its fields were not saved."""

    change: Change
    refused: dict[str, str]  # by field, what is wrong with it


class _Upload(Value):
    sheet: Sheet
    assumed: tuple[str, ...]
    npc: bool
    namesake: int | None = None


def show(table: Table, who: Who) -> SheetView:
    """Finds the sheet that a command means, as far as the caller may see it."""
    character = find(table, who)
    return SheetView(character, may_see_numbers(table, character), is_waiting(table, character))


def roster(table: Table, player: int | None) -> Roster:
    """Lists a player's characters; by default the caller's."""
    owner_id = player or table.caller.user_id
    owned = load_characters(
        table, [named.id for named in reversed(characters.names_of(table.scope, owner_id))]
    )
    owned.sort(key=lambda character: bool(character.sheet.retired))
    away = whereabouts.find_elsewhere(table, owner_id)
    return Roster(
        owner_id,
        owned,
        owner_id == table.caller.user_id,
        away=whereabouts.describe_whereabouts(away) if away else "",
        waiting=frozenset(character.id for character in owned if is_waiting(table, character)),
        campaign=table.name_to_show,
        how_to_make=commands_that_make(table),
    )


def use(table: Table, who: Who) -> Character:
    """Makes one of the caller's characters the one that their commands act on."""
    character = find(table, who._replace(player=table.caller.user_id))
    if character.owner_id != table.caller.user_id:
        raise Refusal(tr("{name} is not your character. See your own with /sheet list.", name=character.name))
    require_in_play(character.sheet)
    characters.choose(table.scope, character.owner_id, character.id)
    note_other_fighter(table, character.owner_id)
    return character


def delete(table: Table, character_id: int) -> Deleted:
    """Takes a character off the table, in a way that /sheet restore can reverse."""
    character = find_controlled(table, Who(id=character_id))
    record(table, EntryNote(_DELETED), [Edit(character.id, character.owner_id, character.sheet, None)])
    return Deleted(character, None if character.is_npc else find_active(table, character.owner_id))


def form(table: Table, who: Who, field: str | None) -> Form:
    """Finds the text fields to edit for a typed name; by default the basics."""
    character = find_controlled(table, who)
    return Form(character, story.find_form(character.game, field or story.BASICS))


def edit(table: Table, who: Who, values: Mapping[str, str]) -> Change:
    """Writes text into a sheet's fields: all of them, or none."""

    def rule(game: Game, sheet: Sheet) -> Sheet:
        for typed, value in values.items():
            name = story.find_form(game, typed)
            if name not in (fields := story.forms(game)[name]):
                raise Refusal(
                    tr(
                        "{form} has several fields: {fields}. Name one, or leave value out for a form.",
                        form=game_term(name),
                        fields=listed(map(game_term, fields)),
                    )
                )
            sheet = story.write(sheet, {name: value})
        return sheet

    return change(table, who, EntryNote(_EDITED), rule)


def edit_form(table: Table, who: Who, values: Mapping[str, str]) -> Edited:
    """Saves those of a form's fields that are good, and says what is wrong with the others."""
    character = find_controlled(table, who)
    game, sheet, refused = character.game, character.sheet, {}
    for field, text in values.items():
        try:
            written = check_sheet(game, story.write(sheet, {field: text}))
            if written.name != sheet.name:
                require_room(table, character.owner_id, written.name, character.id)
        except Refusal as refusal:
            refused[field] = refusal.sentence
        else:
            sheet = written
    if refused and sheet == character.sheet:
        raise Refusal(sentences(*refused.values()))
    return Edited(save(table, EntryNote(_EDITED), character, sheet), refused)


def correct(
    table: Table, who: Who, field: str, value: str, amount: int | None, attribute: str | None
) -> Changed:
    """Sets any part of one or several sheets by hand, for a GM."""
    table.require_gm(tr("Only a GM can set a sheet's numbers."))
    return save_each(
        table,
        EntryNote(_SET_BY_GM),
        targets.resolve(table, who).characters if who.name else [find(table, who)],
        lambda game, sheet: corrections.correct(game, sheet, field, value, amount, attribute),
        lambda game, sheet: dict.fromkeys(corrections.fields_set(game, sheet, field), "set"),
    )


def import_file(table: Table, data: bytes) -> ImportedSheet:
    """Makes a new character of a file, numbered if its name is taken, and asks nothing."""
    return _create_imported(table, _read_upload(table, data, None))


def import_or_ask(table: Table, data: bytes, npc: bool | None = None) -> ImportedSheet | AskToReplace:
    """As `import_file`, but asks if the name is taken. `npc` overrides what the file says."""
    upload, caller = _read_upload(table, data, npc), table.caller
    owned = {
        each.name: each.id for each in characters.names_of(table.scope, NPC if upload.npc else caller.user_id)
    }
    if not (name := look_alike(upload.sheet.name, owned)):
        return _create_imported(table, upload)
    offer_id = table.offer(_OFFER, upload.but(namesake=owned[name]))
    return AskToReplace(name, offer_id)


def import_offered(table: Table, offer_id: int, *, replace: bool) -> ImportedSheet:
    """Goes on with an import that asked."""
    if not (offer := offers.take(table.scope, offer_id, _OFFER, _Upload)):
        raise Refusal(tr("That file has been imported already, or left too long. Send it again."))
    user_id, upload = offer
    if user_id != table.caller.user_id:
        raise Refusal(tr("That question was for someone else. Use /sheet import for a file of your own."))
    if not replace:
        return _create_imported(table, upload)
    old = find_controlled(table, Who(id=upload.namesake))
    return replace_from_file(table, old, upload.sheet)._replace(assumed=upload.assumed)


def replace_from_file(table: Table, old: Character, sheet: Sheet) -> ImportedSheet:
    """Gives a character the sheet from a file, which waits for approval as a new one would."""
    if old.sheet.condition == "dead":
        table.require_gm(tr("Only a GM can replace {name}, who is dead.", name=old.name))
    sheet = sheet.but(name=old.name, imported=True, approved=old.is_npc or not table.settings.approval)
    running = {name: each for name, each in old.sheet.effects.items() if each.hold or each.until}
    sheet = sheet.but(effects={name: running.get(name, each) for name, each in sheet.effects.items()})
    character = save(table, EntryNote(_REPLACED_FROM_FILE, asked={EVERY_FIELD: "set"}), old, sheet).character
    character = character._replace(game=table.game(sheet.game))
    return ImportedSheet(
        SheetView(character, waiting=is_waiting(table, character)), (), None, replaced=old.sheet
    )


def create_from_file(table: Table, sheet: Sheet, *, npc: bool) -> ImportedSheet:
    """Makes a new character of a sheet that has been read already, numbered if its name is taken."""
    return _create_imported(table, _Upload(sheet=sheet, assumed=(), npc=npc))


def _read_upload(table: Table, data: bytes, npc: bool | None) -> _Upload:
    def read(apart: Table) -> sheet_file.Imported:
        return sheet_file.read_sheet(
            data, lambda typed: apart.game(exact(typed, apart.game_ids()) or typed or "?")
        )

    imported = table.aside("the upload", read)
    npc = isinstance(imported, sheet_file.ImportedNpc) if npc is None else npc
    upload = _Upload(sheet=imported.sheet, assumed=imported.assumed, npc=npc)
    if upload.npc and not table.is_gm:
        raise Refusal(tr("Only a GM can import an NPC. To play this one as your own, give npc:False."))
    return upload


def _create_imported(table: Table, upload: _Upload) -> ImportedSheet:
    if upload.npc:
        table.require_gm(tr("Only a GM can import an NPC."))
    name = free_name(table, upload.sheet.name, NPC if upload.npc else None)
    character = create(
        table, EntryNote(_IMPORTED), upload.sheet.but(name=name, imported=True), npc=upload.npc
    )
    renamed_from = None if name == upload.sheet.name else upload.sheet.name
    return ImportedSheet(
        SheetView(character, waiting=is_waiting(table, character)), upload.assumed, renamed_from
    )


def game_of(table: Table, who: Who) -> Game:
    """The game of the character named, or else the one that new characters are made in."""
    return table.game() if who == Who() else find(table, who).game
