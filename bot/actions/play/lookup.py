"""/lookup: what an action, a condition, an ability, a move or an entry of the library does."""

from typing import Literal, NamedTuple

from bot.actions.core import party_members, targets
from bot.actions.core.characters import Character, Who, fighter_ids, find_acting, find_visible, load_page
from bot.actions.core.table import Table
from bot.language import tr
from bot.names import fold, pick, quoted
from bot.rules import limits
from bot.rules.fight import deeds
from bot.rules.game import Game
from bot.rules.library.entries import Creature, Gear, Spell
from bot.rules.library.shelves import library_of
from bot.store import creatures

# After the name of an entry, where something else has that name: there is a spell called Shield too.
_TO_TELL_APART = {"spell": "spell", "creature": "monster", "gear": "item"}


class Found(NamedTuple):
    """Something that can be looked up."""

    name: str
    kind: Literal["deed", "condition", "ability", "move", "spell", "creature", "gear"]
    game: Game
    user: Character | None = None  # of a weapon, a spell or an action
    entry: Creature | Spell | Gear | None = None  # the library's, once it has been picked


def entries(table: Table, who: Who, typing: str | None = None) -> dict[str, Found]:
    """By name: the character's own, then the game's and its library's, and then the party's. A GM has
    monsters and the fight's foes' too.

    While someone is `typing`, the library has only the names that hold their text, and if there are any, the
    others' sheets are not read."""
    own = (
        find_acting(table)
        if who == Who()
        else find_visible(table, Who(id=targets.resolve(table, who).characters[0].id))
    )
    game = own.game if own else table.game()
    of_library, others = _of_library(table, game, typing), list[int]()
    if who == Who() and (typing is None or not of_library):
        others = [each.id for each in party_members.take_party(table)]
        others += sorted(fighter_ids(table)) if table.is_gm else []
    found = _deeds_of(own) if own else []
    found += [Found(name, "condition", game) for name in game.conditions]
    found += [Found(name, "move", game) for name in game.rolls]
    found += [Found(name, "ability", game) for name in game.catalogue]
    by_name: dict[str, Found] = {}
    for each in found:
        by_name.setdefault(each.name, each)
    for each in of_library:
        is_taken = each.name in by_name
        by_name[f"{each.name} ({_TO_TELL_APART[each.kind]})" if is_taken else each.name] = each
    for other in load_page(table, list(dict.fromkeys(others))[: limits.TARGETS]):
        for each in _deeds_of(other):
            by_name.setdefault(each.name, each)
    return by_name


def _of_library(table: Table, game: Game, typing: str | None) -> list[Found]:
    if not game.library:
        return []
    library = library_of(game)
    spells, monsters, gear = (
        each.holding(typing or "") for each in (library.spells, library.creatures, library.gear)
    )
    own = (
        [name for name in creatures.names(table.scope) if fold(typing or "") in fold(name)]
        if table.is_gm
        else []
    )
    return [
        *(Found(name, "spell", game) for name in spells),
        *(Found(name, "creature", game) for name in dict.fromkeys([*own, *monsters]) if table.is_gm),
        *(Found(name, "gear", game) for name in gear),
    ]


def _with_entry(table: Table, found: Found) -> Found:
    """The campaign's own creature wins. A character's spell comes with the library's facts on it."""
    library, name = library_of(found.game), found.name
    if found.kind == "creature":
        if own := creatures.get(table.scope, name):
            return found._replace(game=table.game(own.game), entry=Creature(sheet=own))
        return found._replace(entry=library.creatures[name])
    if found.kind == "gear":
        return found._replace(entry=library.gear[name])
    action = found.user.sheet.actions.get(name) if found.user else None
    if (found.kind == "spell" or (action and action.spell_level is not None)) and (
        spell := library.spells.find(name)
    ):
        return found._replace(entry=library.spells[spell])
    return found


def _deeds_of(user: Character) -> list[Found]:
    return [Found(name, "deed", user.game, user) for name in deeds.of_sheet(user.sheet)]


def look_up(table: Table, who: Who, typed: str) -> Found:
    """The one entry that a name means."""
    known = entries(table, who)
    of_the_game = {name: each for name, each in known.items() if each.kind not in ("deed", *_TO_TELL_APART)}
    also = {name: each.game.other_names.get(name, ()) for name, each in of_the_game.items()}
    missing = tr("There is no action, condition, ability or move called {typed}.", typed=quoted(typed))
    return _with_entry(table, known[pick(typed, known, missing, also=also)])
