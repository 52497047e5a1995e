"""One character's check against others'."""

from bot.actions.core import targets
from bot.actions.core.characters import (
    Who,
    fighter_ids,
    is_able,
    require_able,
    require_control,
)
from bot.actions.core.table import Table
from bot.actions.fight import exchanges
from bot.actions.fight.asks import Call
from bot.actions.fight.exchanges import PlayedExchange
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.fight import plans
from bot.rules.play import checks

_OPPOSED = storable("Opposed roll")


def check(
    table: Table, who: Who, call: Call, against: str | None, versus: str | None = None
) -> PlayedExchange:
    """Rolls both sides. Those who resist roll `versus`, or the game's choice, or the same, and win ties."""
    if call.difficulty is not None or call.secret or call.for_gm:
        # Translators: the English words are options of the command.
        raise Refusal(
            tr(
                "An opposed roll is made in the open, against the other side. "
                "Leave out difficulty, secret and for-gm."
            )
        )
    if not against:
        raise Refusal(tr("The versus option is what the other side rolls. Name them in against."))
    first, *others = targets.resolve(table, who).characters
    if others:
        raise Refusal(tr("An opposed roll has one character on the first side. Name the others in against."))
    require_able(table, require_control(table, first))
    resisting = targets.resolve(table, Who(name=against)).those(
        lambda each: is_able(table, each) and each.id != first.id, tr("None of those can make a check.")
    )
    sides = {each.id: each for each in (first, *resisting)}
    exchanges.require_one_game(sides)
    for each in resisting:
        require_able(table, each)
        if each.id == first.id:
            raise Refusal(tr("{name} can't roll against themselves. Name another.", name=each.name))
    planned = checks.check(first.game, first.sheet, call.what, call.using, call.bonus, edge=call.edge)
    usual = first.game.checks.opposed if first.game.checks else {}
    what = versus or usual.get(planned.of or planned.check or "", call.what)
    plan = plans.plan_opposed(first.id, planned, lambda sheet: checks.check(first.game, sheet, what))
    fighting = fighter_ids(table) if table.setup.fight_id else set()
    return exchanges.play(table, _OPPOSED, [plan], [each.id for each in resisting], sides, fighting)
