"""An action that raises its user's defence also holds against the attack that has just hit them."""

from bot.actions.core.changes import ROLLED_DICE, EntryNote
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import exchanges, fate
from bot.actions.fight.exchanges import PlayedExchange, StandsAgain
from bot.language import storable
from bot.refusal import Refusal
from bot.rules import amounts
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import RollRef
from bot.rules.sheets.kit import Action, Deed
from bot.store import exchanges as stored
from bot.store import initiative

_TURNED_ASIDE = storable("Turned a hit aside")


def turn_hits_aside(table: Table, user: Character, name: str, deed: Deed) -> bool:
    """Settles as misses this turn's latest hits on the user that the action stops. Gives whether any were."""
    bonus = _added_to_defence(user, deed)
    if bonus <= 0 or name in user.sheet.effects or not (played := _just_played(table, user)):
        return False
    revision = played.kept.revision
    for number, blow in enumerate(played.exchange.blows):
        if blow.target == user.id and blow.attack and rules.lands(played.exchange, blow):
            roll = blow.attack
            words = (*(roll.players_words or ()), name)
            roll = roll.but(parts=(*roll.parts, (name, -bonus)), players_words=words)
            if not rules.lands(played.exchange, blow.but(attack=roll)):
                why = EntryNote(_TURNED_ASIDE, gm_only=ROLLED_DICE)
                played = fate.change_roll(table, played, RollRef(number, "attack"), roll, why)
    if played.kept.revision == revision:
        return False
    table.news.append(StandsAgain(played._replace(seen_by_gm=False)))
    return True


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
