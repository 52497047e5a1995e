"""Game files belong to the server, so changing one reaches every campaign that plays it."""

from collections.abc import Iterator

from bot.actions import _following
from bot.actions._following import Following
from bot.actions.table import Table
from bot.refusal import Refusal
from bot.rules import house
from bot.rules.game import Game
from bot.rules.house import House, Settings
from bot.store import campaigns, servers


def others_playing(table: Table) -> dict[str, list[int]]:
    """By game, the other campaigns that have it in play or on a sheet, archived or not."""
    if not table.setup.has_campaigns:
        return {}
    in_play = {(settings.game, key) for key, settings in servers.every_settings(table.scope).items()}
    found: dict[str, list[int]] = {}
    for game_id, campaign_id in sorted(in_play | campaigns.games_on_sheets(table.scope)):
        if campaign_id != table.campaign.id:
            found.setdefault(game_id, []).append(campaign_id)
    return found


def own_file(table: Table, game_id: str) -> str | None:
    """The server's own file for a game, if it has one."""
    return table.game_text(game_id) if game_id in table.setup.game_ids else None


def sheets_elsewhere(table: Table, file: str | None, game: Game) -> dict[int, dict[int, Following]]:
    """By campaign, what it means for the others' sheets if `file` becomes the server's own, or with None if
    the built-in game returns. Refuses anyone who is not a GM of each."""
    if file == own_file(table, game.id):
        return {}
    others = [table.at(campaign_id) for campaign_id in others_playing(table).get(game.id, ())]
    for other in others:
        if not other.is_gm:
            raise Refusal(
                f"{other.campaign.name} plays {game.id} too, so only someone who is a GM there as well can "
                "replace its file. To change it for this campaign alone, give your file another id."
            )
    return {other.campaign.id: _following.sheets_under(other, game) for other in others}


def require_unshared(table: Table, game_id: str) -> None:
    """Refuses to take a game away from another campaign."""
    for campaign_id in others_playing(table).get(game_id, ()):
        raise Refusal(
            f"That would take {game_id} away from {table.at(campaign_id).campaign.name}, which plays it."
        )


def outgrown(table: Table, game_id: str) -> Iterator[tuple[Table, Settings]]:
    """The other campaigns with house rules that a game's new file has no place for, and their settings less
    those rules."""
    if not table.setup.has_campaigns or game_id not in table.game_ids():
        return
    text = table.game_text(game_id)
    for campaign_id, settings in servers.every_settings(table.scope).items():
        rules = settings.house.get(game_id, House())
        if campaign_id != table.campaign.id and rules != House():
            kept = still_fitting(table, game_id, text, rules)
            if kept != rules:
                yield table.at(campaign_id), settings.but(house={**settings.house, game_id: kept})


def still_fitting(table: Table, game_id: str, text: str, rules: House) -> House:
    """The house rules that make sense under a new file."""
    return table.aside(("house rules", game_id, rules), lambda _: house.still_fitting(text, rules))
