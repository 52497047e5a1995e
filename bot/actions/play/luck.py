"""/luck."""

from collections.abc import Iterator

from bot.actions.core.table import Table
from bot.rules.fight import exchange
from bot.rules.play import luck
from bot.rules.play.luck import Luck
from bot.rules.play.rolls import Roll
from bot.store import characters, exchanges, rolls

# Of each, the latest. With up to 1,000 dice in one, more would keep other slow work waiting.
_ROLLS, _EXCHANGES = 1_000, 300


def of(table: Table, user_id: int) -> Luck:
    """A player's dice at this table."""

    def judge(apart: Table) -> Luck:
        return luck.judged_rolls(_public_rolls(apart, user_id))

    return table.aside("luck", judge)


def _public_rolls(table: Table, user_id: int) -> Iterator[Roll]:
    """Not a foe's, whose dice are hidden; nor one that was revealed, as it may be the best of ten."""
    yield from rolls.each_open_roll_of(table.scope, user_id, _ROLLS)
    own = {each.id for each in characters.names_of(table.scope, user_id)}
    for played in exchanges.of_owner(table.scope, user_id, _EXCHANGES):
        for spot in exchange.roll_refs(played, counting=False):
            if exchange.roller_at(played, spot) in own:
                yield exchange.roll_at(played, spot)
