"""Taking a character from one campaign to another."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.actions.core.changes import EntryNote, require_room, save
from bot.actions.core.characters import (
    Character,
    SharedName,
    Who,
    filter_by_name,
    find,
    find_controlled,
    is_waiting,
)
from bot.actions.core.still_fighting import note_other_fighter
from bot.actions.core.table import Table
from bot.actions.core.whereabouts import find_elsewhere
from bot.actions.group import campaigns
from bot.actions.undo import reasons
from bot.actions.undo.kinds import Reversal, reverses
from bot.language import storable, tr
from bot.names import a_few
from bot.refusal import Redirect, Refusal
from bot.rules.sheets.sheet import require_in_play
from bot.store import characters, initiative, ledger
from bot.store.campaigns import Campaign
from bot.store.characters import Named

_MOVED = storable("Moved")


class Moved(NamedTuple):
    """Where a character has gone, and whom their player plays in each campaign."""

    character: Character
    origin: Campaign
    destination: Campaign
    waiting: bool
    left_playing: Named | None  # the player's active character in the campaign that was left
    displaced: Named | None  # the one that was active where they have come to
    other_game: bool  # whether new characters there are made in another game


def move(table: Table, who: Who, typed_campaign: str) -> Moved:
    """Sends a character to the campaign named. If that is this one, fetches one from elsewhere."""
    destination = campaigns.table_named(table, typed_campaign)
    if destination is not table:
        return _move(table, who, destination)
    named, home = _to_fetch(table, who)
    return _move(table.at(home.id), Who(id=named.id), table)


def bring(table: Table, origin_id: int, user_ids: Iterable[int]) -> list[Moved]:
    """Fetches these players' active characters from another campaign: all of them, or none."""
    origin = table.at(origin_id)
    if origin.campaign.id != origin_id or origin is table:
        raise Refusal(tr("This server has no such campaign to bring them from. Use /sheet move."))
    return [_move(origin, Who(player=user_id), table) for user_id in user_ids]


def _move(origin: Table, who: Who, destination: Table) -> Moved:
    character, scope = find_controlled(origin, who), destination.scope
    _require_free_to_go(origin, character, destination)
    displaced = None if character.is_npc else characters.active_name(scope, character.owner_id)
    characters.bring(scope, character.owner_id, character.id, ledger.next_number(scope))
    sheet = character.sheet.but(
        approved=character.is_npc or not destination.settings.approval,
        moved=None if destination.is_gm else True,
    )
    why = EntryNote(_MOVED, reasons.for_move(origin.campaign.name, destination.campaign.name), kind="move")
    character = save(destination, why, character, sheet).character
    ledger.note_act(scope, origin.caller.user_id, "sheet move")  # for a bare /undo there
    if displaced:
        note_other_fighter(destination, character.owner_id)
    return Moved(
        character,
        origin.campaign,
        destination.campaign,
        waiting=is_waiting(destination, character),
        left_playing=None if character.is_npc else characters.active_name(origin.scope, character.owner_id),
        displaced=displaced,
        other_game=sheet.game != destination.settings.game,
    )


def _require_free_to_go(origin: Table, character: Character, destination: Table) -> None:
    require_in_play(character.sheet)
    campaigns.require_open(destination)
    if character.is_npc:
        destination.require_gm(tr("Only a GM of both campaigns can move a foe."))
    if channel_id := initiative.channel_of(origin.scope, character.id):
        raise Redirect(
            # Translators: a link to a channel follows.
            tr(
                "{name} is in a fight. A GM can use /initiative remove or /initiative end first, in:",
                name=character.name,
            ),
            channel_id,
        )
    require_room(destination, character.owner_id, character.name)


def fetchable(table: Table, player: int | None) -> dict[Named, Campaign]:
    """The players' characters elsewhere that the caller could bring here, their own first."""
    away, user_id = find_elsewhere(table, player), table.caller.user_id
    runs = {campaign.id for campaign in set(away.values()) if table.at(campaign.id).is_gm}
    own = {named: campaign for named, campaign in away.items() if named.owner_id == user_id}
    return own | {named: campaign for named, campaign in away.items() if campaign.id in runs}


def _to_fetch(table: Table, who: Who) -> tuple[Named, Campaign]:
    user_id, campaign = table.caller.user_id, table.campaign.name
    if not table.setup.has_campaigns:
        raise Refusal(tr("This server has no other campaign. A GM makes one with /campaign new."))
    away = find_elsewhere(table, who.player if who.name else who.player or user_id)
    found = filter_by_name(who.name, away) if who.name else list(away)
    found = [each for each in found if each.owner_id == user_id] or found
    if not found:
        raise Refusal(
            tr(
                "{name} is in {campaign} already. To send them away, name another campaign.",
                name=find(table, who).name,
                campaign=campaign,
            )
        )
    if not who.name and (len(found) > 1 or characters.active_name(table.scope, found[0].owner_id)):
        names = a_few([each.name for each in found])
        raise Refusal(
            tr(
                "This is {campaign}. To bring someone here, name them in the character option: {names}.",
                campaign=campaign,
                names=names,
            )
        )
    if len(found) > 1:
        raise SharedName(found)
    return found[0], away[found[0]]


@reverses("move")
class _MoveReversal(Reversal):
    def require_possible(self) -> None:
        raise Refusal(tr("A move can't be undone. /sheet move takes the character back."))
