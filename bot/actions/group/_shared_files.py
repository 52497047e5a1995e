"""Game files belong to the server, so changing one reaches every campaign that plays it."""

from bot.actions.core.table import Table
from bot.actions.group import _following
from bot.actions.group._following import SheetUnderFile
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.game import Game
from bot.store import campaigns, servers
from bot.store.ledger import Entry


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


def sheets_elsewhere(
    table: Table, file: str | None, game: Game, reversing: tuple[Entry, bool] | None = None
) -> dict[int, dict[int, SheetUnderFile]]:
    """By campaign, what it means for the others' sheets if `file` becomes the server's own, or with None if
    the built-in game returns. Refuses anyone who is not a GM of each."""
    if file == own_file(table, game.id):
        return {}
    others = [table.at(campaign_id) for campaign_id in others_playing(table).get(game.id, ())]
    for other in others:
        if not other.is_gm:
            raise Refusal(
                tr(
                    "{campaign} plays {game} too, so only someone who is a GM there as well can replace its "
                    "file. To change it for this campaign alone, give your file another id.",
                    campaign=other.campaign.name,
                    game=game.id,
                )
            )
    return {other.campaign.id: _following.sheets_under(other, game, reversing) for other in others}


def require_unshared(table: Table, game_id: str) -> None:
    """Refuses to take a game away from another campaign."""
    for campaign_id in others_playing(table).get(game_id, ()):
        raise Refusal(
            tr(
                "That would take {game} away from {campaign}, which plays it.",
                game=game_id,
                campaign=table.at(campaign_id).campaign.name,
            )
        )
