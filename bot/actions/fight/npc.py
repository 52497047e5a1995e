"""Foes: sheets that belong to the server's GMs."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from bot.actions.core import targets
from bot.actions.core.changes import Edit, EntryNote, as_saved, record
from bot.actions.core.characters import Character, Who, find, load_character, load_characters, unhide
from bot.actions.core.table import Table
from bot.actions.core.targets import pack_name
from bot.actions.fight import bestiary, initiative
from bot.language import game_term, sentences, storable, tr
from bot.names import did_you_mean, fold, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.fight import creatures, gear
from bot.rules.game import HP
from bot.rules.library.entries import Creature
from bot.rules.library.shelves import library_of
from bot.rules.play import pools
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import CreationState, Sheet
from bot.rules.sheets.sheet_file import respell_for_game
from bot.store import characters, servers
from bot.store import creatures as stored_creatures
from bot.store.characters import NPC, Named
from bot.store.initiative import show_foe

__all__ = ["pack_name"]
# More than this takes too long to save while other servers wait.
_MOST_BYTES_AT_ONCE = 600_000
_ADDED = storable("Added as an NPC")
_DELETED = storable("Deleted")


class Source(NamedTuple):
    """Whose numbers new foes have."""

    sheet: Sheet
    is_creature: bool  # of the bestiary, or else a foe of their pack
    entry: Creature | None = None  # if it is the library's


class Added(NamedTuple):
    """New foes, whose ids run on from one to the next."""

    foes: list[Character]
    source: Source | None


class _Pack(NamedTuple):
    renamings: list[Edit]  # of a lone foe who gains company
    sheets: list[Sheet]
    source: Source | None


def find_one_or_pack(table: Table, who: Who) -> list[Character]:
    """For a GM, "Wolf" means every Wolf, in a fight or not, unless some character has that very name."""
    may_be_pack = (
        who.name and not who.player and table.is_gm and not characters.find_by_name(table.scope, who.name)
    )
    pack = [foe.id for foe in targets.find_pack(table, who.name or "")] if may_be_pack else []
    return load_characters(table, pack) or targets.resolve(table, who, most=limits.NPCS).characters


def add(
    table: Table,
    name: str,
    size: int | None,
    hp: int | None,
    count: int,
    stats: str | None = None,
    armour: int | None = None,
    like: str | None = None,
) -> list[Sheet]:
    """As `add_foes`, giving only the new sheets."""
    return [foe.sheet for foe in add_foes(table, name, size, hp, count, stats, armour, like).foes]


def add_foes(
    table: Table,
    name: str,
    size: int | None,
    hp: int | None,
    count: int,
    stats: str | None = None,
    armour: int | None = None,
    like: str | None = None,
) -> Added:
    """Adds foes like the bestiary's creature, their pack or the library's creature, or else with average
    scores. A lone Orc that gains company becomes Orc 1."""
    return _save_packs(table, [_plan_pack(table, name, count, size, hp, stats, armour, like)])[0]


def add_packs(table: Table, counts: Mapping[str, int]) -> list[Added]:
    """As `add_foes`, for so many of each of these creatures, as one entry."""
    return _save_packs(table, [_plan_pack(table, name, count) for name, count in counts.items()])


def _save_packs(table: Table, packs: list[_Pack]) -> list[Added]:
    renamings = [edit for pack in packs for edit in pack.renamings]
    edits = [Edit(None, NPC, None, sheet) for pack in packs for sheet in pack.sheets]
    saved = iter(record(table, EntryNote(_ADDED), [*renamings, *edits])[len(renamings) :])
    return [Added(as_saved(table, islice(saved, len(pack.sheets))), pack.source) for pack in packs]


def _plan_pack(
    table: Table,
    name: str,
    count: int,
    size: int | None = None,
    hp: int | None = None,
    stats: str | None = None,
    armour: int | None = None,
    like: str | None = None,
) -> _Pack:
    table.require_gm(tr("Only a GM can add NPCs."))
    name = limits.name(name)
    if not 1 <= count <= limits.NPCS:
        raise Refusal(
            tr(
                "The count must be from 1 to {most}, which is the limit {here}.",
                most=limits.NPCS,
                here=table.here,
            )
        )
    name = name if like else _in_the_singular(table, name)
    source = _find_source(table, name, like)
    model = source.sheet if source else None
    game = table.game(model.game if model else None)
    sheet = respell_for_game(game, model, []) if model else creation.blank(game, name, CreationState())
    if model and (misfit := creatures.describe_misfit(game, sheet)):
        raise Refusal(
            sentences(
                tr("{name} was saved under an earlier game file, and no longer fits.", name=model.name),
                misfit,
                tr("Mend its row in /bestiary export, and give that to /bestiary import."),
            )
        )
    if size and not game.sizes:
        # Translators: “hp” is the name of an option, and stays English.
        raise Refusal(tr("{game} has no Sizes. Give the foe's hp instead.", game=game_term(game.name)))
    if size is not None:
        sheet = sheet.but(size=creation.require_size(game, size))
    if not model and (stats or armour is not None):  # a name alone has always had a hero's HP
        sheet = creatures.with_foe_hp(game, sheet)
    if stats:
        sheet = creatures.with_stats(game, sheet, stats)
    if armour is not None:
        sheet = gear.with_armour(game, sheet, sheet.worn or creatures.ARMOUR, armour)
    sheet = creatures.unhurt(game, sheet)
    if hp is not None:
        sheet = pools.set_hp(game, sheet, hp, limits.amount(hp, game.words.pool(HP), game.pools[HP].floor))
    if count * len(sheet.model_dump_json()) > _MOST_BYTES_AT_ONCE and count > 1:
        raise Refusal(tr("That sheet is too long to make so many of at once. Add fewer at a time."))
    renamings, names = _numbering(table, name, count)
    return _Pack(renamings, [sheet.but(name=limits.name(each)) for each in names], source)


def _in_the_singular(table: Table, typed: str) -> str:
    """“Cave trolls” are of the bestiary's Cave troll, and “Wolves” more of the Wolf pack."""
    for number, name in enumerate(targets.singulars(typed)):
        if creature := stored_creatures.get(table.scope, name):
            return creature.name if number else typed
    for number, name in enumerate(targets.singulars(typed)):
        if pack := targets.find_pack(table, name):
            return (pack_name(pack[0].name) or typed) if number else typed
    found = _library_name(table, typed)
    return found[0] if found else typed


def _library_name(table: Table, typed: str) -> tuple[str, str] | None:
    """What a foe is called, and the library's name for it. Either half of Succubus/Incubus finds that."""
    names = library_of(table.game()).creatures.names
    known = {fold(part): (part, name) for name in names for part in name.partition(" (")[0].split("/")}
    known |= {fold(name): (name, name) for name in names}
    return next(filter(None, (known.get(fold(each)) for each in targets.singulars(typed))), None)


def _from_library(table: Table, typed: str) -> Source | None:
    if not (found := _library_name(table, typed)):
        return None
    game = table.game()
    entry = library_of(game).creatures[found[1]]
    return Source(entry.sheet.but(game=game.id), is_creature=True, entry=entry)


def _named_model(table: Table, typed: str) -> Source:
    if stored := _stored_creature(table, typed):
        return Source(stored, is_creature=True)
    if source := _from_library(table, typed):
        return source
    if not table.game().library:
        return Source(bestiary.find_creature(table, typed), is_creature=True)
    missing = tr("There is no creature called {typed}.", typed=quoted(typed))
    raise Refusal(sentences(missing, did_you_mean(typed, models(table))))


def models(table: Table) -> list[str]:
    """What a GM can make foes from: the bestiary's creatures, and then the library's."""
    if not table.is_gm:
        return []
    return list(dict.fromkeys([*bestiary.offered(table), *library_of(table.game()).creatures.names]))


def _find_source(table: Table, name: str, like: str | None) -> Source | None:
    """Newcomers match their pack if it is in this channel's fight. Otherwise the bestiary comes first."""
    if like:
        return _named_model(table, like)
    lone = [foe for foe in characters.find_by_name(table.scope, name) if foe.owner_id == NPC]
    kin = [foe.id for foe in (*lone, *targets.find_pack(table, name))]
    fighting = {each.id for each in initiative.living_fighters(table)}
    in_the_fight = [each for each in kin if each in fighting]
    if not in_the_fight and (stored := stored_creatures.get(table.scope, name)):
        return Source(stored, is_creature=True)
    foes = load_characters(table, in_the_fight[:1] or kin)
    first = min(foes, key=lambda foe: foe.sheet.condition == "dead", default=None)
    whole = first and load_character(table, first.id)
    return Source(whole.sheet, is_creature=False) if whole else _from_library(table, name)


def _stored_creature(table: Table, typed: str) -> Sheet | None:
    return next(
        filter(None, (stored_creatures.get(table.scope, name) for name in targets.singulars(typed))), None
    )


def _numbering(table: Table, name: str, count: int) -> tuple[list[Edit], list[str]]:
    """Newcomers to a pack carry on its numbers, and a foe with its bare name takes the first free one."""
    lone = [foe.id for foe in characters.find_by_name(table.scope, name) if foe.owner_id == NPC]
    if lone and (pack := pack_name(name)):  # another Wolf 2 is one more Wolf
        return _numbering(table, pack, count)
    taken = set(map(targets.number_of, targets.find_pack(table, name)))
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


def _added_together(table: Table, first_id: int, last_id: int) -> list[Character]:
    if servers.setup_in(table.scope, table.caller.channel_id, table.caller.above).campaign != table.campaign:
        raise Refusal(tr("Those foes belong to another campaign. Use /npc add again here."))
    ids = sorted(foe.id for foe in characters.names_of(table.scope, NPC) if first_id <= foe.id <= last_id)
    if not ids:
        raise Refusal(tr("Those foes have been removed. /npc add makes more."))
    return load_characters(table, ids)


def bring_into_fight(table: Table, first_id: int, last_id: int) -> initiative.Tracker:
    """Puts the foes that one /npc add made into this channel's fight, starting one if there is none."""
    table.require_gm(tr("Only a GM can bring foes into a fight."))
    foes = targets.Targets(_added_together(table, first_id, last_id), frozenset())
    return (
        initiative.join_characters(table, foes).tracker
        if table.setup.fight_id
        else initiative.start_with(table, foes)
    )


def show_to_table(table: Table, first_id: int, last_id: int) -> list[Character]:
    """Lets players in this channel aim at the foes that one /npc add made, with no fight."""
    table.require_gm(tr("Only a GM can show foes to the table."))
    foes = _added_together(table, first_id, last_id)
    for foe in foes:
        show_foe(table.scope, table.caller.channel_id, foe.id)
    unhide(table, foes)
    return foes


def roster(table: Table) -> list[Character]:
    """Every foe, oldest first."""
    table.require_gm(tr("Only a GM can list the NPCs."))
    return load_characters(table, [foe.id for foe in characters.names_of(table.scope, NPC)])


def remove(table: Table, name: str) -> list[Character]:
    """Deletes a foe or a pack."""
    table.require_gm(tr("Only a GM can remove NPCs."))
    foes = find_one_or_pack(table, Who(name=name))
    for character in (each for each in foes if not each.is_npc):
        raise Refusal(tr("{name} is a player's character. Use /sheet delete for those.", name=character.name))
    record(table, EntryNote(_DELETED), [Edit(foe.id, NPC, foe.sheet, None) for foe in foes])
    return foes


def offered(table: Table) -> list[Named]:
    """The foes that a GM might name. A player is offered none."""
    return characters.names_of(table.scope, NPC) if table.is_gm else []
