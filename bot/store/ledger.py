"""The ledger: an entry for each action, and under it what that did to each sheet and to the table."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any, NamedTuple

from pydantic_core import to_json

from bot.rules.undo.ledger import Asked, Difference, Kind
from bot.store.scope import ANYWHERE, HERE, Scope

_ENTRY = "number, actor_id, at, what, reason, gm_only, building, undoes, undone_by, kind, amends, channel_id"
# A character's history goes with them from one campaign to the next.
_OF_CHARACTER = f"""
    FROM changes INDEXED BY changes_by_character
    CROSS JOIN entries ON entries.{ANYWHERE} AND number = entry
    WHERE changes.guild_id = ?1 AND character_id = ?2
"""
# Erasing a player leaves entries with no sheet under them. Of these kinds, nothing else is left.
_NOT_ERASED = """(
    kind NOT IN ('set', 'amount', 'award', 'restore', 'move', 'exchange')
    OR EXISTS (SELECT 1 FROM changes WHERE guild_id = ?1 AND entry = number)
)"""
# An entry that went into a secret roll is told to nobody until that roll is revealed.
_SECRET_ROLL = "secret roll."  # and its id: a place in the ledger that is on no sheet
NOT_SECRET = f"""NOT EXISTS (
    SELECT 1 FROM table_changes AS secret
    WHERE secret.guild_id = ?1 AND secret.entry = +number AND instr(secret.path, '{_SECRET_ROLL}') = 1
)"""
_WORTH_TELLING = f"(fields != '{{}}' OR kind = 'move') AND {NOT_SECRET}"


class Entry(NamedTuple):
    """One action in the ledger. What it did to each sheet is stored under it."""

    number: int
    actor_id: int | None
    at: int
    what: str  # for people to read; the code goes by `kind`
    reason: str
    gm_only: str | None
    building: bool
    undoes: int | None
    undone_by: int | None = None
    kind: Kind = "set"
    amends: int | None = None
    channel_id: int | None = None  # version 1 did not keep it


def _to_json(value: object) -> str:
    return to_json(value).decode()


def serialise(difference: Difference) -> bytes:
    """A difference as `add` stores it."""
    return to_json(difference)


def next_number(scope: Scope) -> int:
    """The number that the server's next entry will have."""
    return int(scope.row(f"SELECT max(number) FROM entries WHERE {ANYWHERE}")[0] or 0) + 1


def add_blank(scope: Scope, number: int) -> None:
    """Uses up the numbers to this one, so that an old Undo button can never point to a new entry."""
    add(scope, Entry(number, None, 0, "", "", None, building=False, undoes=None), {})


def add(
    scope: Scope,
    entry: Entry,
    changes: Mapping[int, Difference | bytes],
    asked: Mapping[int, Asked] | None = None,
    to_table: Difference | None = None,
) -> None:
    """Writes an entry. `changes` and `asked` are by character, and a change may be serialised already."""
    sql = f"INSERT INTO entries (guild_id, {_ENTRY}, campaign_id) VALUES (?{', ?' * len(entry)}, :campaign)"
    scope.run(sql, *entry)
    for character_id, difference in changes.items():
        wanted = asked and asked.get(character_id)
        sql = "INSERT INTO changes VALUES (?, ?, ?, CAST(? AS TEXT), ?)"
        text = difference if isinstance(difference, bytes) else serialise(difference)
        scope.run(sql, entry.number, character_id, text, _to_json(wanted) if wanted else None)
    rewrite(scope, entry.number, to_table or {})


def rewrite(scope: Scope, number: int, to_table: Difference) -> None:
    """Says what an entry has done to these parts of the table, in place of what it said before."""
    for path, pair in to_table.items():
        sql = "INSERT OR REPLACE INTO table_changes VALUES (?, ?, ?, ?, ?)"
        scope.run(sql, number, path, *map(_to_json, pair))


def get(scope: Scope, number: int) -> Entry | None:
    """An entry of the campaign's."""
    row = scope.row(f"SELECT {_ENTRY} FROM entries WHERE {HERE} AND number = ?2", number)
    return Entry(*row) if row else None


def undone_in(scope: Scope, undo: Entry) -> Entry | None:
    """The entry that an undo took back, even in the history of a character who has come from elsewhere."""
    row = undo.undoes and scope.row(
        f"SELECT {_ENTRY} FROM entries WHERE {ANYWHERE} AND number = ?2", undo.undoes
    )
    return Entry(*row) if row else None


def is_erased(scope: Scope, number: int) -> bool:
    """Whether nothing is left of what an entry did."""
    return not scope.row(f"SELECT 1 FROM entries WHERE {HERE} AND number = ?2 AND {_NOT_ERASED}", number)


def latest_by(
    scope: Scope, actor_id: int, but_for: str = "", *, turns: bool = True, but_kind: Kind = ""
) -> Entry | None:
    """The latest that someone chose to make and that can still be undone, leaving out undos."""
    sql = f"""
        SELECT {_ENTRY} FROM entries INDEXED BY entries_by_actor
        WHERE {HERE} AND actor_id = ?2 AND undone_by IS NULL AND undoes IS NULL AND what != ?3
            AND kind NOT IN ('round', 'move', ?5) AND (?4 OR kind != 'turn') AND {_NOT_ERASED}
        ORDER BY number DESC LIMIT 1
    """
    row = scope.row(sql, actor_id, but_for, turns, but_kind)
    return Entry(*row) if row else None


def gm_only_after(scope: Scope, actor_id: int, number: int) -> Entry | None:
    """Someone's first standing entry after this one that only a GM can undo. Ending a turn is none."""
    sql = f"""
        SELECT {_ENTRY} FROM entries INDEXED BY entries_by_actor
        WHERE {HERE} AND actor_id = ?2 AND number > ?3 AND undone_by IS NULL AND undoes IS NULL
            AND gm_only IS NOT NULL AND kind != 'turn' AND {_NOT_ERASED}
        ORDER BY number LIMIT 1
    """
    row = scope.row(sql, actor_id, number)
    return Entry(*row) if row else None


def has_gone_on(scope: Scope, actor_id: int, number: int) -> bool:
    """Whether a later change or undo of someone's still stands. Redoing only steps back toward `number`."""
    sql = f"""
        SELECT 1 FROM entries AS later INDEXED BY entries_by_actor
        WHERE {HERE} AND actor_id = ?2 AND number > ?3 AND undone_by IS NULL AND NOT EXISTS (
            SELECT 1 FROM entries WHERE guild_id = ?1 AND number = later.undoes AND undoes IS NOT NULL
        )
        LIMIT 1
    """
    return bool(scope.row(sql, actor_id, number))


def recent(scope: Scope, limit: int) -> list[tuple[Entry, str, int]]:
    """Entries not undone, each with the name of one character here that it touched and how many it did."""
    sql = f"""
        SELECT {_ENTRY} FROM entries WHERE {HERE} AND undone_by IS NULL AND {_NOT_ERASED} AND {NOT_SECRET}
        ORDER BY number DESC LIMIT ?2
    """
    touched = f"""
        SELECT coalesce((SELECT name FROM characters WHERE {HERE} AND id = first), ''), touched FROM (
            SELECT min(character_id) AS first, count(*) AS touched
            FROM changes WHERE guild_id = ?1 AND entry = ?2
        )
    """
    entries = [Entry(*row) for row in scope.rows(sql, limit)]
    counts = [scope.row(touched, entry.number) for entry in entries]
    return [(entry, name, count) for entry, (name, count) in zip(entries, counts, strict=True)]


def touched_by(scope: Scope, first: int, last: int | None = None) -> list[int]:
    """The characters under the entries from `first` to `last`, or to the latest."""
    sql = """
        SELECT DISTINCT character_id FROM changes
        WHERE guild_id = ?1 AND entry BETWEEN ?2 AND coalesce(?3, 1 << 62)
    """
    return [character_id for (character_id,) in scope.rows(sql, first, last)]


def moved_after(scope: Scope, number: int) -> bool:
    """Whether a character under an entry has moved to another campaign since, or there and back."""
    sql = f"""
        SELECT 1 FROM changes CROSS JOIN characters ON id = character_id
        WHERE changes.{ANYWHERE} AND entry = ?2 AND moved_at > ?2 LIMIT 1
    """
    return bool(scope.row(sql, number))


def amending(scope: Scope, number: int, undone_by: int | None) -> list[int]:
    """The entries that amend this one and that stand, or else that this undo took back."""
    sql = f"SELECT number FROM entries WHERE {HERE} AND number > ?2 AND amends = ?2 AND undone_by IS ?3"
    return [each for (each,) in scope.rows(sql, number, undone_by)]


def later_in_channel(
    scope: Scope, number: int, channel_id: int, kind: Kind, undone_by: int | None
) -> list[int]:
    """As `amending`, for the later entries of a kind that were made in a channel."""
    sql = f"""
        SELECT number FROM entries
        WHERE {HERE} AND number > ?2 AND channel_id = ?3 AND kind = ?4 AND undone_by IS ?5
    """
    return [each for (each,) in scope.rows(sql, number, channel_id, kind, undone_by)]


def asked_after(scope: Scope, number: int) -> list[tuple[int, Asked]]:
    """What the standing entries after this one asked of each character's fields."""
    sql = f"""
        SELECT character_id, asked FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        WHERE entries.{HERE} AND number > ?2 AND undone_by IS NULL AND asked IS NOT NULL
    """
    return [(character_id, json.loads(asked)) for character_id, asked in scope.rows(sql, number)]


def standing_after(scope: Scope, number: int, character_id: int) -> bool:
    """Whether a later entry that stands has changed the character."""
    sql = f"SELECT 1 {_OF_CHARACTER} AND entry > ?3 AND undone_by IS NULL AND undoes IS NULL LIMIT 1"
    return bool(scope.row(sql, character_id, number))


def changes_of(scope: Scope, number: int) -> dict[int, Difference]:
    """What an entry did to each character, by their ids."""
    rows = scope.rows("SELECT character_id, fields FROM changes WHERE guild_id = ?1 AND entry = ?2", number)
    return {character_id: json.loads(fields) for character_id, fields in rows}


def history(scope: Scope, character_id: int, limit: int, skip: int = 0) -> list[tuple[Entry, Difference]]:
    """The entries that changed a character, newest first."""
    sql = (
        f"SELECT {_ENTRY}, fields {_OF_CHARACTER} AND {_WORTH_TELLING} ORDER BY entry DESC LIMIT ?3 OFFSET ?4"
    )
    return [(Entry(*row[:-1]), json.loads(row[-1])) for row in scope.rows(sql, character_id, limit, skip)]


def removed_by(scope: Scope, character_id: int) -> tuple[int, int | None, str]:
    """For a deleted character: the entry that took them away, who made it, and their game."""
    sql = f"""
        SELECT number, actor_id, json_extract(fields, '$.game[0]') {_OF_CHARACTER} AND fields != '{{}}'
        ORDER BY entry DESC LIMIT 1
    """
    number, actor_id, game_id = scope.row(sql, character_id)
    return number, actor_id, game_id


def since(scope: Scope, character_id: int, first: int) -> list[tuple[Entry, Difference, Asked]]:
    """Every entry of a character's from `first` on, oldest first, whether or not it changed anything."""
    sql = f"SELECT {_ENTRY}, fields, asked {_OF_CHARACTER} AND entry >= ?3 ORDER BY entry"
    return [
        (Entry(*row[:-2]), json.loads(row[-2]), json.loads(row[-1]) if row[-1] else {})
        for row in scope.rows(sql, character_id, first)
    ]


def is_long_since(scope: Scope, character_id: int, first: int, most_entries: int, most_text: int) -> bool:
    """Whether `since` would give more than these."""
    sql = f"SELECT length(fields) {_OF_CHARACTER} AND entry >= ?3 LIMIT ?4"
    lengths = [length for (length,) in scope.rows(sql, character_id, first, most_entries + 1)]
    return len(lengths) > most_entries or sum(lengths) > most_text


def count(scope: Scope, character_id: int, after: int = 0) -> int:
    """How many entries `history` has for a character."""
    sql = f"SELECT count(*) {_OF_CHARACTER} AND entry > ?3 AND {_WORTH_TELLING}"
    return int(scope.row(sql, character_id, after)[0])


def _latest(
    scope: Scope, character_id: int, test: str, text: str, limit: int
) -> list[tuple[Entry, Difference]]:
    sql = f"""
        SELECT {_ENTRY}, fields {_OF_CHARACTER} AND {test} AND undone_by IS NULL ORDER BY entry DESC LIMIT ?4
    """
    return [(Entry(*row[:-1]), json.loads(row[-1])) for row in scope.rows(sql, character_id, text, limit)]


def latest_of_kind(scope: Scope, character_id: int, what: str, limit: int) -> list[tuple[Entry, Difference]]:
    """A character's latest standing entries with this wording."""
    return _latest(scope, character_id, "what = ?3", what, limit)


def latest_awards(scope: Scope, character_id: int, path: str, limit: int) -> list[tuple[Entry, Difference]]:
    """A character's latest standing awards that changed this field."""
    return _latest(scope, character_id, "kind = 'award' AND instr(fields, json_quote(?3))", path, limit)


def to_table(scope: Scope, number: int) -> Difference:
    """What an entry changed apart from sheets."""
    rows = scope.rows("SELECT path, old, new FROM table_changes WHERE guild_id = ?1 AND entry = ?2", number)
    return {path: (json.loads(old), json.loads(new)) for path, old, new in rows}


def paths_of(scope: Scope, number: int) -> list[str]:
    """As `to_table`, without the values."""
    sql = "SELECT path FROM table_changes WHERE guild_id = ?1 AND entry = ?2"
    return [path for (path,) in scope.rows(sql, number)]


def entries_on(scope: Scope, path: str, *, shared: bool = False) -> list[Entry]:
    """The entries that changed this part of the table, oldest first. If it is `shared`, any campaign's."""
    sql = f"""
        SELECT {_ENTRY} FROM table_changes
        CROSS JOIN entries ON entries.{ANYWHERE if shared else HERE} AND number = entry
        WHERE table_changes.guild_id = ?1 AND path = ?2 ORDER BY entry
    """
    return [Entry(*row) for row in scope.rows(sql, path)]


def undone_values(scope: Scope, path: str) -> list[Any]:
    """What the entries that have been undone made of this part of the table, oldest first."""
    sql = f"""
        SELECT new FROM table_changes CROSS JOIN entries ON entries.{HERE} AND number = entry
        WHERE table_changes.guild_id = ?1 AND path = ?2 AND undone_by IS NOT NULL ORDER BY entry
    """
    return [json.loads(new) for (new,) in scope.rows(sql, path)]


def values_of(scope: Scope, number: int, path: str) -> tuple[Any, Any]:
    """One part of the table before an entry, and after it."""
    sql = "SELECT old, new FROM table_changes WHERE guild_id = ?1 AND entry = ?2 AND path = ?3"
    old, new = scope.row(sql, number, path)
    return json.loads(old), json.loads(new)


def standing_values(scope: Scope, path: str, assuming: tuple[int, bool] = (0, False)) -> Iterator[Any]:
    """What the standing entries wrote for this part of the table, newest first.

    `assuming` is an entry's number and whether to take it as standing, whatever it does now."""
    sql = f"""
        SELECT new FROM table_changes CROSS JOIN entries ON entries.{HERE} AND number = entry
        WHERE table_changes.guild_id = ?1 AND path = ?2 AND iif(entry = ?3, ?4, undone_by IS NULL)
        ORDER BY entry DESC
    """
    with closing(scope.each(sql, path, *assuming)) as rows:
        yield from (json.loads(new) for (new,) in rows)


def forget(scope: Scope, part: str) -> None:
    """Erases the history of a part of the table, such as `page.12`. Its entries are then nobody's."""
    within = "FROM table_changes WHERE guild_id = ?1 AND path BETWEEN ?2 || '.' AND ?2 || '/'"
    scope.run(
        f"UPDATE entries SET actor_id = NULL WHERE {ANYWHERE} AND number IN (SELECT entry {within})", part
    )
    scope.run(f"DELETE {within}", part)


def paths_changed_by(scope: Scope, actor_id: int, kind: Kind) -> set[str]:
    """The parts of the table under a person's entries of a kind, in any campaign."""
    sql = f"""
        SELECT path FROM entries INDEXED BY entries_by_actor
        CROSS JOIN table_changes ON table_changes.guild_id = ?1 AND entry = number
        WHERE entries.{ANYWHERE} AND actor_id = ?2 AND kind = ?3
    """
    return {path for (path,) in scope.rows(sql, actor_id, kind)}


def paths_named(scope: Scope, what: str, first: int, last: int) -> list[str]:
    """The parts of the table under the standing entries of this wording, from `first` to `last`."""
    sql = f"""
        SELECT path FROM entries CROSS JOIN table_changes ON table_changes.guild_id = ?1 AND entry = +number
        WHERE entries.{HERE} AND number BETWEEN ?3 AND ?4 AND what = ?2 AND undone_by IS NULL ORDER BY number
    """
    return [path for (path,) in scope.rows(sql, what, first, last)]


def keep_secret(scope: Scope, number: int, roll_id: int) -> None:
    """Leaves an entry out of histories and recaps, for as long as the roll that it went into is secret."""
    scope.run(
        "INSERT INTO table_changes VALUES (?, ?, ?, 'null', 'true')", number, f"{_SECRET_ROLL}{roll_id}"
    )


def reveal(scope: Scope, roll_id: int) -> None:
    """Lets the entries that were kept secret for this roll be told."""
    scope.run("DELETE FROM table_changes WHERE guild_id = ?1 AND path = ?2", f"{_SECRET_ROLL}{roll_id}")


def note_act(scope: Scope, user_id: int, command: str) -> None:
    """Notes that someone has just done what the ledger does not hold. The same again writes nothing."""
    sql = f"""
        INSERT INTO latest_acts
        VALUES (?1, ?2, :campaign, (SELECT coalesce(max(number), 0) FROM entries WHERE {ANYWHERE}), ?3)
        ON CONFLICT DO UPDATE SET after_entry = excluded.after_entry, command = ?3
        WHERE after_entry != excluded.after_entry OR command != ?3
    """
    scope.run(sql, user_id, command)


def act_since_last_entry(scope: Scope, user_id: int) -> str | None:
    """The command that `note_act` noted, if that is someone's latest act."""
    sql = f"""
        SELECT command FROM latest_acts WHERE {HERE} AND user_id = ?2 AND after_entry >= (
            SELECT max(number) FROM entries INDEXED BY entries_by_actor WHERE {HERE} AND actor_id = ?2
        )
    """
    row = scope.row(sql, user_id)
    return str(row[0]) if row else None


def mark_undone(scope: Scope, number: int, by: int | None) -> None:
    """Notes the undo that took an entry back, or with None that it stands again."""
    scope.run(f"UPDATE entries SET undone_by = ?3 WHERE {HERE} AND number = ?2", number, by)
