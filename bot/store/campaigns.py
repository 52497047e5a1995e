"""A server's campaigns, with their GMs and places."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from bot.rules.game.house import Settings
from bot.store.scope import ANYWHERE, HERE, MAIN, Scope

MAIN_NAME = "Main"

ThingKind = Literal["campaign", "character", "roll", "offer", "fight", "entry", "session", "exchange"]
_CAMPAIGN_OF: dict[ThingKind, str] = {
    "campaign": f"SELECT id FROM campaigns WHERE guild_id = ?1 AND id = ?2 UNION SELECT ?2 WHERE ?2 = {MAIN}",
    "character": f"SELECT campaign_id FROM characters WHERE {ANYWHERE} AND id = ?2",
    "roll": f"SELECT campaign_id FROM rolls WHERE {ANYWHERE} AND id = ?2",
    "offer": f"SELECT campaign_id FROM offers WHERE {ANYWHERE} AND id = ?2",
    "fight": f"SELECT campaign_id FROM fights WHERE {ANYWHERE} AND id = ?2",
    "entry": f"SELECT campaign_id FROM entries WHERE {ANYWHERE} AND number = ?2",
    "exchange": f"SELECT campaign_id FROM exchanges WHERE {ANYWHERE} AND id = ?2",
    "session": f"SELECT campaign_id FROM game_sessions WHERE {ANYWHERE} AND id = ?2",
}


class Campaign(NamedTuple):
    """One of a server's tables. The defaults are Main, which has no row."""

    id: int = MAIN
    name: str = MAIN_NAME
    archived: bool = False


class Thing(NamedTuple):
    """What a button names."""

    kind: ThingKind
    id: int


def campaign_holding(scope: Scope, thing: Thing) -> int | None:
    """The campaign that holds a thing, if it is still there and is this server's."""
    row = scope.row(_CAMPAIGN_OF[thing.kind], thing.id)
    return int(row[0]) if row else None


def every(scope: Scope) -> list[Campaign]:
    """Main, and then the others from the oldest, archived or not."""
    rows = scope.rows("SELECT id, name, archived FROM campaigns WHERE guild_id = ?1 ORDER BY id")
    return [Campaign(), *(Campaign(number, name, bool(archived)) for number, name, archived in rows)]


def insert(scope: Scope, name: str, settings: Settings, gm_id: int) -> int:
    """Makes a campaign with one GM, and gives its id."""
    sql = "INSERT INTO campaigns (guild_id, name, settings) VALUES (?, ?, ?)"
    campaign_id = scope.run(sql, name, settings.model_dump_json(exclude_none=True))
    scope.run("INSERT INTO campaign_gms VALUES (?, ?, ?)", campaign_id, gm_id)
    return campaign_id


def rename(scope: Scope, name: str) -> None:
    """Gives the scope's campaign a new name."""
    scope.run("UPDATE campaigns SET name = ?2 WHERE guild_id = ?1 AND id = :campaign", name)


def set_archived(scope: Scope, archived: bool) -> None:
    """Archives or reopens the scope's campaign. Either way it has no places."""
    scope.run("UPDATE campaigns SET archived = ?2 WHERE guild_id = ?1 AND id = :campaign", archived)
    scope.run(f"DELETE FROM places WHERE {HERE}")


def set_gm(scope: Scope, user_id: int, at: int, *, named: bool) -> None:
    """Names someone a GM of the scope's campaign, or takes that back."""
    if named:
        scope.run("INSERT INTO campaign_gms VALUES (?1, :campaign, ?2)", user_id)
    else:
        scope.run(f"DELETE FROM campaign_gms WHERE {HERE} AND user_id = ?2", user_id)
    scope.run("UPDATE campaigns SET gms_changed_at = ?2 WHERE guild_id = ?1 AND id = :campaign", at)


def gm_ids(scope: Scope) -> tuple[int, ...]:
    """The people who have been named GMs of the scope's campaign."""
    return tuple(user_id for (user_id,) in scope.rows(f"SELECT user_id FROM campaign_gms WHERE {HERE}"))


def gms_changed_at(scope: Scope) -> int | None:
    """When `set_gm` was last used for the scope's campaign."""
    row = scope.row("SELECT gms_changed_at FROM campaigns WHERE guild_id = ?1 AND id = :campaign")
    return row[0] if row else None


def places(scope: Scope) -> list[int]:
    """The ids of the channels, categories and threads that have been given to the scope's campaign."""
    return [channel_id for (channel_id,) in scope.rows(f"SELECT channel_id FROM places WHERE {HERE}")]


def holder(scope: Scope, channel_ids: Sequence[int]) -> int:
    """The campaign of the first of these that has been given to one; failing that, Main."""
    sql = f"SELECT campaign_id FROM places WHERE {ANYWHERE} AND channel_id = ?2"
    rows = (scope.row(sql, channel_id) for channel_id in channel_ids)
    return next((int(row[0]) for row in rows if row), MAIN)


def take_place(scope: Scope, channel_id: int) -> None:
    """Gives a place to the scope's campaign, from whichever had it."""
    scope.run("INSERT OR REPLACE INTO places VALUES (?1, ?2, :campaign)", channel_id)


def free_place(scope: Scope, channel_id: int) -> None:
    """Takes a place from the scope's campaign."""
    scope.run(f"DELETE FROM places WHERE {HERE} AND channel_id = ?2", channel_id)


def channels_in_use(scope: Scope) -> list[int]:
    """Those of the server's places and maps; and of its fights, if it has campaigns for these to hinder."""
    sql = f"""
        SELECT channel_id FROM places WHERE {ANYWHERE} UNION SELECT channel_id FROM fights WHERE {ANYWHERE}
            AND EXISTS (SELECT 1 FROM campaigns WHERE guild_id = ?1)
        UNION SELECT channel_id FROM channel_maps WHERE {ANYWHERE}
    """
    return [channel_id for (channel_id,) in scope.rows(sql)]


def forget_channels(scope: Scope, channel_ids: Collection[int]) -> None:
    """Drops deleted channels from the places, ends the fights in them, and frees their maps' pictures."""
    unnamed = f"""
        SELECT 'map.' || id FROM channel_maps CROSS JOIN maps ON id = map_id
        WHERE channel_maps.{ANYWHERE} AND channel_id = ?2 AND name IS NULL
    """
    for channel_id in channel_ids:
        scope.run(f"DELETE FROM pictures WHERE guild_id = ?1 AND holder IN ({unnamed})", channel_id)
        for table in ("places", "fights", "channel_maps", "tokens", "timers", "cards", "hints", "posts"):
            scope.run(f"DELETE FROM {table} WHERE {ANYWHERE} AND channel_id = ?2", channel_id)


def games_on_sheets(scope: Scope) -> set[tuple[str, int]]:
    """Each game's id with that of each campaign where it is on a sheet."""
    sql = f"""
        SELECT DISTINCT json_extract(sheet, '$.game'), campaign_id FROM characters
        WHERE {ANYWHERE} AND deleted = 0
    """
    return set(scope.rows(sql))
