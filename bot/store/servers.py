"""A campaign's settings, and the server's own game files."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from bot.rules.game.house import Settings
from bot.store.campaigns import Campaign
from bot.store.scope import ANYWHERE, MAIN, Scope

_DEFAULTS = Settings()


def _setup_of(campaign_id: str) -> str:
    return f"""
        SELECT coalesce(settings, (SELECT settings FROM servers WHERE guild_id = ?1)),
            (SELECT group_concat(game_id, ' ') FROM games WHERE guild_id = ?1), id, name, archived,
            (SELECT group_concat(user_id, ' ') FROM campaign_gms WHERE guild_id = ?1 AND campaign_id = id),
            EXISTS (SELECT 1 FROM campaigns WHERE guild_id = ?1),
            (
                SELECT id FROM game_sessions
                WHERE {ANYWHERE} AND campaign_id = coalesce(campaigns.id, {MAIN}) AND ended_at IS NULL
            ),
            (
                SELECT id FROM fights
                WHERE {ANYWHERE} AND channel_id = ?2 AND campaign_id = coalesce(campaigns.id, {MAIN})
            ),
            (
                SELECT map_id FROM channel_maps
                WHERE {ANYWHERE} AND channel_id = ?2 AND campaign_id = coalesce(campaigns.id, {MAIN})
            )
        FROM (SELECT NULL) LEFT JOIN campaigns ON guild_id = ?1 AND id = {campaign_id}
    """


_OF_SCOPE = _setup_of(":campaign")
# A fight keeps its channel in its campaign, even if the channel is dragged to another's category meanwhile.
_OF_CHANNEL = _setup_of(f"""coalesce(
    (SELECT campaign_id FROM fights WHERE {ANYWHERE} AND channel_id = ?2),
    (SELECT campaign_id FROM places WHERE {ANYWHERE} AND channel_id = ?2),
    (SELECT campaign_id FROM places WHERE {ANYWHERE} AND channel_id = ?3),
    (SELECT campaign_id FROM places WHERE {ANYWHERE} AND channel_id = ?4),
    {MAIN}
)""")


class Setup(NamedTuple):
    """What every action needs to know about its campaign before it starts."""

    settings: Settings
    game_ids: list[str]  # of the server's own files
    campaign: Campaign = Campaign()
    gm_ids: tuple[int, ...] = ()  # Main has none: its GMs go by their roles
    has_campaigns: bool = False  # whether the server has any but Main
    session_id: int | None = None  # of the game session that is open
    fight_id: int | None = None  # of the fight in the channel
    map_id: int | None = None  # and of its map


@lru_cache(maxsize=128)
def _settings(text: str) -> Settings:
    return Settings.model_validate_json(text)


def _setup(row: Any) -> Setup:
    settings, game_ids, campaign_id, name, archived, gm_ids, has_campaigns, *ids = row
    return Setup(
        _settings(settings) if settings else _DEFAULTS,
        (game_ids or "").split(),
        Campaign(campaign_id, name, bool(archived)) if campaign_id else Campaign(),
        tuple(map(int, (gm_ids or "").split())),
        bool(has_campaigns),
        *ids,
    )


def setup(scope: Scope, channel_id: int = 0) -> Setup:
    """What nearly every command needs to know of the scope's campaign, in one query."""
    return _setup(scope.row(_OF_SCOPE, channel_id))


def setup_in(scope: Scope, channel_id: int, above: Sequence[int]) -> Setup:
    """As `setup`, for the campaign that a channel belongs to. `above` is what it lies in, nearest first."""
    parent, grandparent, *_ = *above, None, None
    return _setup(scope.row(_OF_CHANNEL, channel_id, parent, grandparent))


def save_settings(scope: Scope, new: Settings) -> None:
    """Replaces the campaign's settings. Main's are kept with the server."""
    text = new.model_dump_json(exclude_none=True)
    if scope.campaign_id == MAIN:
        scope.run("INSERT OR REPLACE INTO servers VALUES (?1, ?2)", text)
    else:
        scope.run("UPDATE campaigns SET settings = ?2 WHERE guild_id = ?1 AND id = :campaign", text)


def every_settings(scope: Scope) -> dict[int, Settings]:
    """Each campaign's settings, by its id."""
    sql = f"""
        SELECT {MAIN}, settings FROM servers WHERE guild_id = ?1
        UNION ALL SELECT id, settings FROM campaigns WHERE guild_id = ?1
    """
    return {MAIN: _DEFAULTS} | {key: Settings.model_validate_json(text) for key, text in scope.rows(sql)}


def game_source(scope: Scope, game_id: str) -> str:
    """The text of one of the server's own game files, which must be there."""
    return str(scope.row("SELECT source FROM games WHERE guild_id = ?1 AND game_id = ?2", game_id)[0])


def game_names(scope: Scope) -> dict[str, str]:
    """The names of the server's own games, by id, where `save_game` was given them."""
    return dict(scope.rows("SELECT game_id, name FROM games WHERE guild_id = ?1 AND name IS NOT NULL"))


def save_game(scope: Scope, game_id: str, source: str, name: str | None = None) -> None:
    """Stores a game file for the whole server, in place of any with that id."""
    scope.run("INSERT OR REPLACE INTO games VALUES (?1, ?2, ?3, ?4)", game_id, source, name)


def delete_game(scope: Scope, game_id: str) -> None:
    """Removes the server's own file for a game, if it has one."""
    scope.run("DELETE FROM games WHERE guild_id = ?1 AND game_id = ?2", game_id)
