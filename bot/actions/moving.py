"""Taking a character from one campaign to another."""

from typing import NamedTuple

from bot.actions import campaigns
from bot.actions.campaigns import FightInTheWay
from bot.actions.changes import Why, require_room, save
from bot.actions.characters import (
    Character,
    SharedName,
    Who,
    called,
    controlled,
    elsewhere,
    is_waiting,
)
from bot.actions.table import Table
from bot.names import a_few
from bot.refusal import Refusal
from bot.rules.sheet import require_in_play
from bot.store import characters, initiative, ledger
from bot.store.campaigns import Campaign
from bot.store.characters import Named


class Moved(NamedTuple):
    character: Character
    origin: Campaign
    destination: Campaign
    waiting: bool
    left_playing: Named | None  # the player's active character in the campaign that was left


def move(table: Table, who: Who, typed_campaign: str) -> Moved:
    """Sends a character to the campaign named. If that is this one, fetches one from elsewhere."""
    origin, destination = table, campaigns.named(table, typed_campaign)
    if destination is table:
        away = _to_fetch(table, who)
        origin = table.at(characters.trace(table.scope, away.id, with_sheet=False).campaign_id)
        who = Who(id=away.id)
    character = controlled(origin, who)
    _require_free_to_go(origin, character, destination)
    number = ledger.next_number(table.scope)
    characters.bring(destination.scope, character.owner_id, character.id, number)
    sheet = character.sheet.but(
        approved=character.is_npc or not destination.settings.approval,
        moved=None if destination.is_gm else True,
    )
    why = Why("Moved", f"from {origin.campaign.name} to {destination.campaign.name}", kind="move")
    character = save(destination, why, character, sheet).character
    ledger.note_act(destination.scope, table.caller.user_id, "sheet move")  # for a bare /undo there
    left_playing = None if character.is_npc else characters.active_name(origin.scope, character.owner_id)
    return Moved(
        character, origin.campaign, destination.campaign, is_waiting(destination, character), left_playing
    )


def _require_free_to_go(origin: Table, character: Character, destination: Table) -> None:
    require_in_play(character.sheet)
    campaigns.require_open(destination)
    if character.is_npc:
        destination.require_gm("bring a foe into it")
    if channel_id := initiative.channel_of(origin.scope, character.id):
        raise FightInTheWay(
            f"{character.name} is in a fight. A GM can use /initiative remove or /initiative end first, in:",
            channel_id,
        )
    require_room(destination, character.owner_id, character.name)


def _to_fetch(table: Table, who: Who) -> Named:
    user_id = table.caller.user_id
    if not table.setup.has_campaigns:
        raise Refusal("This server has no other campaign. A GM makes one with /campaign new.")
    if who.name is None:
        owner_id = who.player or user_id
        found = list(elsewhere(table, owner_id))
        if len(found) > 1 or (found and characters.active_name(table.scope, owner_id)):
            names = a_few([each.name for each in found])
            raise Refusal(
                f"This is {table.campaign.name}. To bring one here, name them in character: {names}."
            )
    else:
        found = called(who.name, elsewhere(table, who.player))
        found = [each for each in found if each.owner_id == user_id] or found
    if len(found) > 1:
        raise SharedName(found)
    if not found:
        raise Refusal(
            f"This is {table.campaign.name}, and no other campaign has such a player's character to bring. "
            "To send one away, name the campaign that they go to."
        )
    return found[0]
