"""Characters and their sheets."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.names import name_key
from bot.rules.sheets.sheet import LONG_SECTIONS, Sheet
from bot.store.scope import ANYWHERE, HERE, MAIN, Scope

NPC = 0
_REMEMBERED_LENGTH = 4000  # of a sheet as JSON, which bounds the cache in bytes
# A section of more bytes than this has a row of its own, which a change of HP or Expoints never touches.
_LONG = 1_000
_LONG_SECTIONS = """(
    SELECT group_concat(',"' || section || '":' || content, '') FROM long_sections WHERE character_id = id
)"""
_SHEETS = f"SELECT id, owner_id, sheet, {_LONG_SECTIONS} FROM characters WHERE {HERE} AND deleted = 0"
_NAMES = f"SELECT id, owner_id, name FROM characters WHERE {HERE} AND deleted = 0"
_NEXT_CHOICE = f"(SELECT coalesce(max(chosen), 0) + 1 FROM characters WHERE {HERE} AND owner_id = ?2)"
# Neither deleted nor retired.
ALIVE = "json_extract(sheet, '$.pools.HP.current') >= (json_extract(sheet, '$.pools.HP.at_zero') IS 'dead')"
IN_PLAY = "deleted = 0 AND json_extract(sheet, '$.retired') IS NULL"
_ACTIVE = f"AND owner_id = ?2 AND {IN_PLAY} ORDER BY chosen DESC LIMIT 1"


class Stored(NamedTuple):
    """A character as the database has it, with its sheet."""

    id: int
    owner_id: int
    sheet: Sheet


class Serialised(NamedTuple):
    """A sheet as JSON."""

    text: bytes
    long_sections: dict[str, bytes]
    apart: set[str]  # the sections that `text` lacks


class Named(NamedTuple):
    """A character without its sheet, for lists and look-ups."""

    id: int
    owner_id: int
    name: str


class Trace(NamedTuple):
    """What is known of a character whether or not it has been deleted."""

    owner_id: int
    name: str
    rolled_after: int
    sheet: Sheet | None  # only if they are in the campaign that asks
    campaign_id: int = MAIN
    moved_at: int = 0  # the entry that took them to that campaign


def _whole(sheet: str, long_sections: str | None) -> Sheet:
    if long_sections:
        return Sheet.model_validate_json(f"{sheet[:-1]}{long_sections}}}")
    return _read_remembered(sheet) if len(sheet) <= _REMEMBERED_LENGTH else Sheet.model_validate_json(sheet)


@lru_cache(maxsize=256)
def _read_remembered(sheet: str) -> Sheet:
    """A fight reads the same sheets at every turn, and a sheet never changes."""
    return Sheet.model_validate_json(sheet)


def _stored(row: Any) -> Stored:
    return Stored(row[0], row[1], _whole(row[2], row[3]))


def get(scope: Scope, character_id: int) -> Stored | None:
    """A character that has not been deleted."""
    row = scope.row(f"{_SHEETS} AND id = ?2", character_id)
    return _stored(row) if row else None


def get_brief(scope: Scope, character_id: int) -> Stored | None:
    """As `get`, with the sections that run long left out."""
    sql = f"""
        SELECT owner_id, sheet, (SELECT group_concat(section) FROM long_sections WHERE character_id = id)
        FROM characters WHERE {HERE} AND id = ?2 AND deleted = 0
    """
    if not (row := scope.row(sql, character_id)):
        return None
    owner_id, text, apart = row
    return Stored(
        character_id, owner_id, Sheet.model_validate_json(text).without(apart.split(",") if apart else ())
    )


def long_bytes(scope: Scope, character_ids: Collection[int]) -> int:
    """How much these characters have in long sections."""
    sql = (
        "SELECT character_id, size FROM long_sections WHERE guild_id = ?1 AND character_id BETWEEN ?2 AND ?3"
    )
    wanted = set(character_ids)
    rows = scope.rows(sql, min(wanted, default=0), max(wanted, default=0))
    return sum(size for character_id, size in rows if character_id in wanted)


def trace(scope: Scope, character_id: int, *, with_sheet: bool = True) -> Trace:
    """A character, deleted or not, in whichever campaign."""
    sql = f"""
        SELECT owner_id, name, rolled_after, campaign_id, moved_at
        FROM characters WHERE {ANYWHERE} AND id = ?2
    """
    owner_id, name, rolled_after, campaign_id, moved_at = scope.row(sql, character_id)
    stored = get(scope, character_id) if with_sheet else None
    return Trace(owner_id, name, rolled_after, stored.sheet if stored else None, campaign_id, moved_at)


def exists(scope: Scope, character_id: int) -> bool:
    """Whether `trace` would find the character, who may have been erased."""
    return bool(scope.row(f"SELECT 1 FROM characters WHERE {ANYWHERE} AND id = ?2", character_id))


def active_name(scope: Scope, owner_id: int) -> Named | None:
    """Who the player's active character is, without their sheet."""
    row = scope.row(f"{_NAMES} {_ACTIVE}", owner_id)
    return Named(*row) if row else None


def active(scope: Scope, owner_id: int) -> Stored | None:
    """The character in play that the player chose last."""
    row = scope.row(f"{_SHEETS} {_ACTIVE}", owner_id)
    return _stored(row) if row else None


def owned_by(scope: Scope, owner_id: int) -> list[Stored]:
    """The active one first."""
    return [_stored(row) for row in scope.rows(f"{_SHEETS} AND owner_id = ?2 ORDER BY chosen DESC", owner_id)]


def everyone(scope: Scope) -> list[Stored]:
    """All the campaign's characters, foes and the retired among them, each with its whole sheet."""
    return [_stored(row) for row in scope.rows(_SHEETS)]


def games_played(scope: Scope) -> dict[int, str]:
    """Each character's game, by the character's id."""
    sql = f"SELECT id, json_extract(sheet, '$.game') FROM characters WHERE {HERE} AND deleted = 0"
    return dict(scope.rows(sql))


def any_with_fate(scope: Scope, *, approved_only: bool) -> bool:
    """Whether anyone living has a Fate Point."""
    sql = f"""
        SELECT 1 FROM characters WHERE {HERE} AND {IN_PLAY}
            AND json_extract(sheet, '$.fate') > 0 AND {ALIVE}
            AND (NOT ?2 OR owner_id = 0
                OR json_extract(sheet, '$.approved') AND json_extract(sheet, '$.creation.finished'))
        LIMIT 1
    """
    return bool(scope.row(sql, approved_only))


def deleted(scope: Scope, owner_id: int | None) -> list[Named]:
    """The deleted characters of one player, or of everyone: newest first."""
    sql = f"""
        SELECT id, owner_id, name FROM characters
        WHERE {HERE} AND owner_id = coalesce(?2, owner_id) AND deleted = 1 ORDER BY id DESC
    """
    return [Named(*row) for row in scope.rows(sql, owner_id)]


def party(scope: Scope) -> list[Named]:
    """Each player's character in play, by name.

    That is the active one, unless it is a draft: still in creation, and yet to roll. Then it is the one
    played before, unless they have died or been succeeded, and the draft is to take their place."""
    sql = f"""
        SELECT id, owner_id, name, json_extract(sheet, '$.retired'), {ALIVE},
            NOT (json_extract(sheet, '$.creation.finished') OR rolled_after)
        FROM characters WHERE {HERE} AND owner_id > 0
            AND ({IN_PLAY} OR deleted = 0 AND json_extract(sheet, '$.succeeded'))
        ORDER BY chosen
    """
    active: dict[int, Named] = {}
    played: dict[int, Named | None] = {}
    for character_id, owner_id, name, is_retired, is_alive, is_draft in scope.rows(sql):
        character = Named(character_id, owner_id, name)
        if not is_retired:
            active[owner_id] = character
        if is_retired or not is_draft:
            played[owner_id] = character if is_alive and not is_retired else None
    members = [played.get(owner_id) or character for owner_id, character in active.items()]
    return sorted(members, key=lambda member: (name_key(member.name), member.id))


def unapproved(scope: Scope) -> list[int]:
    """The players' characters that are finished and not approved, oldest first."""
    sql = f"""
        SELECT id FROM characters WHERE {HERE} AND owner_id > 0 AND {IN_PLAY}
            AND json_extract(sheet, '$.creation.finished') AND NOT json_extract(sheet, '$.approved')
        ORDER BY id
    """
    return [character_id for (character_id,) in scope.rows(sql)]


def elsewhere(scope: Scope, owner_id: int | None) -> dict[Named, int]:
    """The characters in play in the server's other campaigns, each with its campaign's id: one player's, or
    every player's. Never a foe."""
    sql = f"""
        SELECT id, owner_id, name, campaign_id FROM characters WHERE {ANYWHERE} AND campaign_id != :campaign
            AND owner_id > 0 AND owner_id = coalesce(?2, owner_id) AND {IN_PLAY}
        ORDER BY campaign_id, chosen DESC
    """
    return {Named(*row[:3]): row[3] for row in scope.rows(sql, owner_id)}


def players_among(scope: Scope, character_ids: Collection[int]) -> list[int]:
    """Those that are players' characters, by name."""
    return _among(scope, character_ids, "owner_id > 0")


def under_holds(scope: Scope, holder_ids: Collection[int]) -> list[int]:
    """Those who have an effect that any of these characters concentrates on."""
    sql = f"""
        SELECT characters.id, json_extract(_effects.value, '$.hold.by')
        FROM characters INDEXED BY characters_under_holds, json_each(sheet, '$.effects') AS _effects
        WHERE {HERE} AND instr(sheet, '"hold":')
    """
    return list(dict.fromkeys(bearer for bearer, holder in scope.rows(sql) if holder in holder_ids))


def with_marks(scope: Scope) -> list[int]:
    """The living players' characters who have a marked skill."""
    sql = f"""
        SELECT id FROM characters WHERE {HERE} AND owner_id > 0 AND {IN_PLAY} AND {ALIVE}
            AND json_extract(sheet, '$.marks') != '{{}}' ORDER BY name_key
    """
    return [character_id for (character_id,) in scope.rows(sql)]


def is_here(scope: Scope, character_id: int) -> bool:
    """Whether a character belongs to this campaign, deleted or not."""
    return bool(scope.row(f"SELECT 1 FROM characters WHERE {HERE} AND id = ?2", character_id))


def veterans_among(scope: Scope, character_ids: Collection[int]) -> list[int]:
    """Those that have been in a fight."""
    return _among(scope, character_ids, "fought")


def _among(scope: Scope, character_ids: Collection[int], test: str) -> list[int]:
    sql = f"SELECT name_key FROM characters WHERE {HERE} AND id = ?2 AND {test}"
    keys = {each: row[0] for each in character_ids if (row := scope.row(sql, each))}
    return sorted(keys, key=keys.__getitem__)


def names_of(scope: Scope, owner_id: int) -> list[Named]:
    """One owner's characters, retired or not, with the one chosen last at the end."""
    return [Named(*row) for row in scope.rows(f"{_NAMES} AND owner_id = ?2 ORDER BY chosen", owner_id)]


def find_by_name(scope: Scope, name: str) -> list[Named]:
    """The characters whose whole name looks like this one, whoever owns them."""
    return [Named(*row) for row in scope.rows(f"{_NAMES} AND name_key = ?2", name_key(name))]


def starting_with(scope: Scope, prefix: str, limit: int) -> list[Named]:
    """Up to `limit` characters whose names begin so, in order of name."""
    sql = f"{_NAMES} AND name_key >= ?2 AND name_key < ?2 || char(1114111) ORDER BY name_key LIMIT ?3"
    return [Named(*row) for row in scope.rows(sql, name_key(prefix), limit)]


def awaiting_successor(scope: Scope, owner_id: int) -> set[int]:
    """The ids of a player's characters who are dead or retired, and whom nobody has succeeded."""
    sql = f"""
        SELECT id FROM characters WHERE {HERE} AND owner_id = ?2 AND deleted = 0
            AND NOT ({IN_PLAY} AND {ALIVE}) AND json_extract(sheet, '$.succeeded') IS NOT 1
    """
    return {character_id for (character_id,) in scope.rows(sql, owner_id)}


def insert(scope: Scope, owner_id: int, sheet: Sheet) -> int:
    """Stores a new character as its owner's latest choice, and gives its id."""
    sql = f"""
        INSERT INTO characters (guild_id, owner_id, name, name_key, campaign_id, chosen)
        VALUES (?1, ?2, ?3, ?4, :campaign, {_NEXT_CHOICE})
    """
    character_id = scope.run(sql, owner_id, sheet.name, name_key(sheet.name))
    save(scope, character_id, sheet)
    return character_id


def serialise(sheet: Sheet) -> Serialised:
    """A sheet as `save` stores it."""
    left_out = sheet.left_out
    held = {
        name: section for name in LONG_SECTIONS if name not in left_out and (section := getattr(sheet, name))
    }
    long = {name: content for name, section in held.items() if len(content := to_json(section)) > _LONG}
    apart = {*long, *left_out}
    return Serialised(to_json(sheet, exclude=apart or None, exclude_none=True), long, apart)


def save(
    scope: Scope,
    character_id: int,
    sheet: Sheet,
    changed: Collection[str] = LONG_SECTIONS,
    serialised: Serialised | None = None,
) -> None:
    """Sections that the sheet has left out stay as they are. `changed` may say which are new."""
    text, long, apart = serialised or serialise(sheet)
    scope.run(f"UPDATE characters SET sheet = CAST(?3 AS TEXT) WHERE {HERE} AND id = ?2", character_id, text)
    if any(name in changed for name in LONG_SECTIONS):  # or else none can have grown short
        _drop_long_sections(scope, character_id, but_for=apart)
    for name, content in long.items():
        sql = """
            INSERT INTO long_sections VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT DO UPDATE SET size = ?4, content = ?5 WHERE content != ?5
        """
        scope.run(sql, character_id, name, len(content), content.decode())


def _drop_long_sections(scope: Scope, character_id: int, but_for: Collection[str] = ()) -> None:
    sql = "DELETE FROM long_sections WHERE guild_id = ?1 AND character_id = ?2 AND NOT instr(?3, section)"
    scope.run(sql, character_id, " ".join(but_for))


def set_name(scope: Scope, character_id: int, name: str) -> None:
    """Also brings a deleted character back."""
    sql = f"UPDATE characters SET name = ?3, name_key = ?4, deleted = 0 WHERE {HERE} AND id = ?2"
    scope.run(sql, character_id, name, name_key(name))


def delete(scope: Scope, character_id: int) -> None:
    """Drops a character's sheet. The row stays, so that the ledger can bring the sheet back."""
    scope.run(f"UPDATE characters SET deleted = 1, sheet = NULL WHERE {HERE} AND id = ?2", character_id)
    _drop_long_sections(scope, character_id)


def choose(scope: Scope, owner_id: int, character_id: int) -> None:
    """Makes this the player's active character."""
    sql = f"UPDATE characters SET chosen = {_NEXT_CHOICE} WHERE {HERE} AND id = ?3"
    scope.run(sql, owner_id, character_id)


def bring(scope: Scope, owner_id: int, character_id: int, entry: int) -> None:
    """Takes a character from another campaign into this one, as its player's choice, by this entry."""
    sql = f"""
        UPDATE characters SET campaign_id = :campaign, moved_at = ?4, chosen = {_NEXT_CHOICE}
        WHERE {ANYWHERE} AND id = ?3
    """
    scope.run(sql, owner_id, character_id, entry)


def note_roll(scope: Scope, character_id: int) -> None:
    """Notes that the character has rolled, which puts earlier entries out of reach of a player's undo."""
    sql = f"""
        UPDATE characters SET rolled_after = (SELECT max(number) FROM entries WHERE {ANYWHERE})
        WHERE {HERE} AND id = ?2
    """
    scope.run(sql, character_id)


def count_set(scope: Scope, user_id: int, erased_since: int | None = None) -> int:
    """Counts one more rolled set for the player in this campaign, and gives its number. A count that begins
    now is marked if one has been erased on this server since the time given."""
    sql = """
        INSERT INTO players (guild_id, user_id, campaign_id, sets_rolled, recounted)
        VALUES (?1, ?2, :campaign, 1, EXISTS (SELECT 1 FROM erased_counts WHERE guild_id = ?1 AND at > ?3))
        ON CONFLICT DO UPDATE SET sets_rolled = sets_rolled + 1
    """
    scope.run(sql, user_id, erased_since)
    return int(scope.row(f"SELECT sets_rolled FROM players WHERE {HERE} AND user_id = ?2", user_id)[0])


def games_rolled_in(scope: Scope, user_id: int) -> dict[str, list[int]]:
    """By game, the characters whom the player has rolled a set to replace. `count_set` must come first."""
    (games,) = scope.row(f"SELECT games_rolled_in FROM players WHERE {HERE} AND user_id = ?2", user_id)
    return dict(json.loads(games))


def save_games_rolled_in(scope: Scope, user_id: int, games: dict[str, list[int]]) -> None:
    """Stores what `games_rolled_in` is to give from here on."""
    sql = f"UPDATE players SET games_rolled_in = ?3 WHERE {HERE} AND user_id = ?2"
    scope.run(sql, user_id, json.dumps(games))


def is_recounted(scope: Scope, user_id: int) -> bool:
    """Whether `count_set` marked the player's count."""
    return bool(scope.row(f"SELECT 1 FROM players WHERE {HERE} AND user_id = ?2 AND recounted", user_id))
