"""Actions that bear on what has just been done to their user: a raised defence, or a save that is passed."""

from collections.abc import Iterator

from bot.actions.core.changes import ROLLED_DICE, EntryNote
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import exchanges, fate
from bot.actions.fight.exchanges import PlayedExchange, StandsAgain
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import Exchange, RollRef
from bot.rules.play.rolls import Roll
from bot.rules.sheets.kit import Action, Deed
from bot.store import exchanges as stored
from bot.store import initiative

_REACTED = storable("Reacted")


def react(table: Table, user: Character, name: str, deed: Deed) -> bool:
    """Settles again what has just befallen the user, where the action bears on it. Gives whether it did."""
    if isinstance(deed, Action) and deed.passes_save:
        played = _just_played(table, user)
        changes = list(_passed(played.exchange, user.id, name))[:1] if played else []
        if not changes:
            raise Refusal(tr("{name} has not just failed a save against an action.", name=user.name))
    elif (bonus := _added_to_defence(user, deed)) > 0 and name not in user.sheet.effects:
        played = _just_played(table, user)
        changes = list(_turned(played.exchange, user.id, name, bonus)) if played else []
    else:
        return False
    if not (played and changes):
        return False
    for spot, roll in changes:
        played = fate.change_roll(table, played, spot, roll, EntryNote(_REACTED, gm_only=ROLLED_DICE))
    table.news.append(StandsAgain(played._replace(seen_by_gm=False)))
    return True


def _with_part(roll: Roll, name: str, amount: int) -> Roll:
    return roll.but(parts=(*roll.parts, (name, amount)), players_words=(*(roll.players_words or ()), name))


def _turned(made: Exchange, user_id: int, name: str, bonus: int) -> Iterator[tuple[RollRef, Roll]]:
    for number, blow in enumerate(made.blows):
        if blow.target == user_id and blow.attack and rules.lands(made, blow):
            roll = _with_part(blow.attack, name, -bonus)
            if not rules.lands(made, blow.but(attack=roll)):
                yield RollRef(number, "attack"), roll


def _passed(made: Exchange, user_id: int, name: str) -> Iterator[tuple[RollRef, Roll]]:
    for number, blow in enumerate(made.blows):
        if blow.target == user_id and (save := blow.save) and save.faces and save.failed and save.target:
            lacking = max(0, save.target.number - save.totals[0])
            yield RollRef(number, "save"), _with_part(save, name, lacking).but(fails_by=None)


def _added_to_defence(user: Character, deed: Deed) -> int:
    """Only what is gone by the user's next turn is quick enough."""
    if not (isinstance(deed, Action) and deed.ends == "my-next-turn" and user.game.attack):
        return 0
    raising = (each for each in deed.modifies or () if each.of == user.game.attack.against)
    return sum(amounts.read(each.by).flat for each in raising)


def _just_played(table: Table, user: Character) -> PlayedExchange | None:
    channel_id = table.caller.channel_id
    kept, fight = (
        stored.latest_of(table.scope, channel_id, user.owner_id, user.id),
        initiative.in_channel(table.scope, channel_id),
    )
    if not kept or (fight and fight.passes != kept.content.passes):
        return None
    try:
        exchanges.require_open(table, played := exchanges.show(table, kept.id))
    except Refusal:
        return None
    return played
