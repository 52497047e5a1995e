"""From one of the files to the lines of a library."""

from collections.abc import Iterator

from bot.language import joined, tr
from bot.readers.monsters import building
from bot.readers.srd import gear, monsters, records, spells
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.library.entries import Creature, Gear, Spell
from bot.rules.library.shelves import line_of
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import CreationState
from bot.rules.sheets.validity import sheet_faults


def read_lines(game: Game, text: str, *, with_prose: bool) -> list[str]:
    """A line for each entry. Monsters take their spells from the game's library as it is now."""
    entries = [(limits.name(name), entry) for name, entry in _entries(game, text, with_prose)]
    for name, entry in entries:
        _require_playable(game, name, entry)
    return [line_of(name, entry) for name, entry in entries]


def _entries(game: Game, text: str, with_prose: bool) -> Iterator[tuple[str, Creature | Spell | Gear]]:
    objects = records.load(text)
    sort = records.sort_of(objects)
    if sort is records.Monster:
        for monster in records.checked(objects, records.Monster):
            creature = building.build(game, monsters.read_block(monster), with_prose=with_prose).creature
            yield creature.sheet.name, creature
    elif sort is records.Spell:
        for spell in records.checked(objects, records.Spell):
            yield spell.name, spells.read_spell(game, spell, with_prose=with_prose)
    elif sort is records.Equipment:
        yield from (
            gear.read_gear(e, with_prose=with_prose) for e in records.checked(objects, records.Equipment)
        )
    else:
        raise Refusal(tr("That file has no monsters, spells or equipment in the format of the SRD's files."))


def _require_playable(game: Game, name: str, entry: Creature | Spell | Gear) -> None:
    """A fault would otherwise show only when a player took the entry."""
    sheet = creation.blank(game, name, CreationState())
    if isinstance(entry, Spell):
        sheet = sheet.but(actions={name: entry.action, **entry.others})
    elif isinstance(entry, Gear):
        weapons = filter(None, [entry.weapon, entry.in_two_hands])
        sheet = sheet.but(weapons={str(number): each for number, each in enumerate(weapons, 1)})
    for _, problem in sheet_faults(game, sheet):
        raise Refusal(joined(": ", [name, problem]))
