"""/lookup: what an action, a condition, an ability or a move does."""

from typing import Literal, NamedTuple

from bot.actions.core import party_members, targets
from bot.actions.core.characters import Character, Who, fighter_ids, find_acting, find_visible, load_page
from bot.actions.core.table import Table
from bot.language import tr
from bot.names import pick, quoted
from bot.rules import limits
from bot.rules.fight import deeds
from bot.rules.game import Game


class Found(NamedTuple):
    """Something that can be looked up."""

    name: str
    kind: Literal["deed", "condition", "ability", "move"]
    game: Game
    user: Character | None = None  # of a weapon, a spell or an action


def entries(table: Table, who: Who) -> dict[str, Found]:
    """By name: the character's own, then the game's, and then the party's. A GM has the fight's foes' too."""
    own = (
        find_acting(table)
        if who == Who()
        else find_visible(table, Who(id=targets.resolve(table, who).characters[0].id))
    )
    game = own.game if own else table.game()
    others = [each.id for each in party_members.take_party(table)] if who == Who() else []
    others += sorted(fighter_ids(table)) if table.is_gm and who == Who() else []
    found = _deeds_of(own) if own else []
    found += [Found(name, "condition", game) for name in game.conditions]
    found += [Found(name, "move", game) for name in game.rolls]
    found += [Found(name, "ability", game) for name in game.catalogue]
    for other in load_page(table, list(dict.fromkeys(others))[: limits.TARGETS]):
        found += _deeds_of(other)
    by_name: dict[str, Found] = {}
    for each in found:
        by_name.setdefault(each.name, each)
    return by_name


def _deeds_of(user: Character) -> list[Found]:
    return [Found(name, "deed", user.game, user) for name in deeds.of_sheet(user.sheet)]


def look_up(table: Table, who: Who, typed: str) -> Found:
    """The one entry that a name means."""
    known = entries(table, who)
    also = {name: each.game.other_names.get(name, ()) for name, each in known.items() if each.kind != "deed"}
    missing = tr("There is no action, condition, ability or move called {typed}.", typed=quoted(typed))
    return known[pick(typed, known, missing, also=also)]
