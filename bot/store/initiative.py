"""Fights and who is in them."""

import json
from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import NamedTuple

from bot.rules.fight.initiative import Ordering, Place
from bot.rules.undo.ledger import Difference
from bot.store.characters import ALIVE, IN_PLAY, NPC, Named
from bot.store.scope import ANYWHERE, HERE, Scope

_SEAT = "coalesce(pack, character_id)"
_PLACE = "character_id, total, bonus, acted, pack, delayed, hidden, done"
_FIGHTS_HERE = "fights.guild_id = ?1 AND fights.campaign_id = :campaign"
# Those in the fight of channel ?2 who are neither deleted nor retired.
_IN_CHANNEL = f"""
    FROM fights
    JOIN fighters ON fight_id = fights.id JOIN characters ON characters.id = character_id AND {IN_PLAY}
    WHERE {_FIGHTS_HERE} AND channel_id = ?2
"""


class Fight(NamedTuple):
    """How far a fight has got. `turn` is the seat that is up."""

    id: int
    round: int
    turn: int | None
    revision: int
    passes: int = 0  # how many turns have ended
    ordering: Ordering = "each"


class Enlistment(NamedTuple):
    """All that is stored of a place, so that it can be given back."""

    place: Place
    roll_id: int


class RoundStart(NamedTuple):
    """An entry that began a round."""

    entry: int
    undone_by: int | None
    round: int


class Deed(NamedTuple):
    """What one entry did to one character."""

    entry: int
    character_id: int
    fields: Difference
    stands: bool


def in_channel(scope: Scope, channel_id: int) -> Fight | None:
    """The campaign's fight in a channel, if it has one."""
    sql = f"SELECT id, round, turn, revision, passes, ordering FROM fights WHERE {HERE} AND channel_id = ?2"
    row = scope.row(sql, channel_id)
    return Fight(*row) if row else None


def start(scope: Scope, channel_id: int, ordering: Ordering = "each") -> None:
    """Opens an empty fight in a channel."""
    sql = "INSERT INTO fights (guild_id, channel_id, ordering, campaign_id) VALUES (?1, ?2, ?3, :campaign)"
    scope.run(sql, channel_id, ordering)


def resume(scope: Scope, channel_id: int, fight: Fight) -> None:
    """Brings back a fight that has ended, under its own id and with nobody in it."""
    sql = """
        INSERT INTO fights (guild_id, channel_id, id, round, turn, revision, passes, ordering, campaign_id)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, :campaign)
    """
    scope.run(sql, channel_id, *fight)


def end(scope: Scope, fight_id: int) -> None:
    """Deletes a fight, and its places with it."""
    scope.run(f"DELETE FROM fights WHERE {HERE} AND id = ?2", fight_id)


def places(scope: Scope, channel_id: int) -> list[Place]:
    """Those in a channel's fight who are neither deleted nor retired, oldest first."""
    sql = f"SELECT {_PLACE} {_IN_CHANNEL} ORDER BY character_id"
    return [Place(*row) for row in scope.rows(sql, channel_id)]


def ids_in(scope: Scope, channel_id: int, *, hidden: bool, only: int | None = None) -> set[int]:
    """The ids of those who have `places`, with or without the `hidden`; or that of `only` one of them."""
    sql = f"SELECT character_id {_IN_CHANNEL} AND (?3 OR NOT hidden) AND coalesce(character_id = ?4, 1)"
    return {character_id for (character_id,) in scope.rows(sql, channel_id, hidden, only)}


def enlistments(scope: Scope, fight_id: int) -> list[Enlistment]:
    """Every place in a fight, even those of the deleted, oldest first."""
    sql = (
        f"SELECT {_PLACE}, roll_id FROM fighters WHERE guild_id = ?1 AND fight_id = ?2 ORDER BY character_id"
    )
    return [Enlistment(Place(*row[:-1]), row[-1]) for row in scope.rows(sql, fight_id)]


def standing_in(scope: Scope, channel_id: int, *, hidden: bool = True) -> list[Named]:
    """The living in a channel's fight, oldest first, with or without the `hidden`."""
    sql = f"""
        SELECT character_id, owner_id, name {_IN_CHANNEL} AND {ALIVE} AND (?3 OR NOT hidden)
        ORDER BY character_id
    """
    return [Named(*row) for row in scope.rows(sql, channel_id, hidden)]


def join(scope: Scope, fight_id: int, place: Place, roll_id: int) -> None:
    """Gives a character the place that a roll has won."""
    sql = f"INSERT INTO fighters (guild_id, fight_id, {_PLACE}, roll_id) VALUES (?, ?, {'?, ' * len(place)}?)"
    scope.run(sql, fight_id, *place, roll_id)
    _note_fought(scope, place.character_id)


def join_pack(
    scope: Scope, fight_id: int, character_id: int, member_id: int, *, hidden: bool = False
) -> None:
    """Gives a foe the place that another of its pack has."""
    sql = """
        INSERT INTO fighters SELECT guild_id, fight_id, ?3, total, bonus, acted, roll_id, pack, delayed, ?5, 0
        FROM fighters WHERE guild_id = ?1 AND fight_id = ?2 AND character_id = ?4
    """
    scope.run(sql, fight_id, character_id, member_id, hidden)
    _note_fought(scope, character_id)


def _note_fought(scope: Scope, character_id: int) -> None:
    scope.run(f"UPDATE characters SET fought = 1 WHERE {HERE} AND id = ?2", character_id)


def unhide(scope: Scope, fight_id: int, character_ids: Collection[int]) -> bool:
    """Lets players know of these fighters, and says whether any was hidden."""
    sql = "SELECT character_id FROM fighters WHERE guild_id = ?1 AND fight_id = ?2 AND hidden"
    found = [each for (each,) in scope.rows(sql, fight_id) if each in character_ids]
    for each in found:
        set_hidden(scope, fight_id, each, hidden=False)
    return bool(found)


def set_hidden(scope: Scope, fight_id: int, character_id: int, *, hidden: bool) -> None:
    """Says whether players know of a fighter."""
    sql = "UPDATE fighters SET hidden = ?4 WHERE guild_id = ?1 AND fight_id = ?2 AND character_id = ?3"
    scope.run(sql, fight_id, character_id, hidden)


def show_foe(scope: Scope, channel_id: int, foe_id: int) -> None:
    """Notes that a channel has met a foe outside a fight."""
    scope.run("INSERT OR REPLACE INTO shown_foes VALUES (?3, ?1, ?2)", channel_id, foe_id)


def is_shown(scope: Scope, channel_id: int, foe_id: int) -> bool:
    """Whether this is the channel in which `show_foe` last had a foe."""
    sql = "SELECT 1 FROM shown_foes WHERE guild_id = ?1 AND channel_id = ?2 AND character_id = ?3"
    return bool(scope.row(sql, channel_id, foe_id))


def shown_standing(scope: Scope, channel_id: int) -> list[Named]:
    """The foes that `is_shown` holds for, and that have HP left."""
    sql = """
        SELECT id, owner_id, name FROM shown_foes CROSS JOIN characters ON id = character_id
        WHERE shown_foes.guild_id = ?1 AND channel_id = ?2 AND campaign_id = :campaign AND deleted = 0
            AND owner_id = ?3 AND json_extract(sheet, '$.pools.HP.current') > 0
    """
    return [Named(*row) for row in scope.rows(sql, channel_id, NPC)]


def mark_done(scope: Scope, fight_id: int, character_id: int) -> None:
    """Notes that a hero has had their share of the party's turn."""
    sql = "UPDATE fighters SET done = 1 WHERE guild_id = ?1 AND fight_id = ?2 AND character_id = ?3"
    scope.run(sql, fight_id, character_id)


def leave(scope: Scope, fight_id: int, character_id: int) -> None:
    """Takes away a character's place in a fight."""
    sql = "DELETE FROM fighters WHERE guild_id = ?1 AND fight_id = ?2 AND character_id = ?3"
    scope.run(sql, fight_id, character_id)


def move(scope: Scope, character_id: int, roll_id: int, total: int) -> bool:
    """Gives the place that a roll won its new total, and says whether there is such a place."""
    sql = "SELECT fight_id FROM fighters WHERE guild_id = ?1 AND character_id = ?2 AND roll_id = ?3"
    if not (row := scope.row(sql, character_id, roll_id)):
        return False
    sql = "UPDATE fighters SET total = ?4 WHERE guild_id = ?1 AND fight_id = ?2 AND roll_id = ?3"
    scope.run(sql, row[0], roll_id, total)
    return True


def pass_turn(
    scope: Scope, fight_id: int, round_number: int, character_id: int | None, passes: int = 1
) -> None:
    """Gives the turn to a seat. `passes` is how many more turns have ended than before."""
    sql = f"""
        UPDATE fights SET round = ?3, turn = ?4, revision = revision + 1, passes = passes + ?5
        WHERE {HERE} AND id = ?2
    """
    scope.run(sql, fight_id, round_number, character_id, passes)
    scope.run("UPDATE fighters SET done = 0 WHERE guild_id = ?1 AND fight_id = ?2 AND done", fight_id)
    if character_id:
        set_acted(scope, fight_id, character_id, round_number)


def stalled(scope: Scope) -> list[int]:
    """The channels where it is the turn of someone who is gone, or has retired."""
    sql = f"""
        SELECT channel_id FROM fights WHERE {HERE} AND turn IS NOT NULL
            AND NOT EXISTS (
                SELECT 1 FROM fighters CROSS JOIN characters ON characters.id = character_id
                WHERE fight_id = fights.id AND {_SEAT} = turn AND {IN_PLAY}
            )
    """
    return [channel_id for (channel_id,) in scope.rows(sql)]


def campaigns_by_channel(scope: Scope) -> dict[int, int]:
    """Each channel of the server's that has a fight, with the fight's campaign."""
    return dict(scope.rows(f"SELECT channel_id, campaign_id FROM fights WHERE {ANYWHERE}"))


def channel_of(scope: Scope, character_id: int) -> int | None:
    """A channel in whose fight the character has a place."""
    sql = f"""
        SELECT channel_id FROM fighters CROSS JOIN fights ON fight_id = fights.id
        WHERE {_FIGHTS_HERE} AND character_id = ?2 LIMIT 1
    """
    row = scope.row(sql, character_id)
    return int(row[0]) if row else None


def set_acted(scope: Scope, fight_id: int, seat: int, round_number: int) -> None:
    """Sets the last round in which a fighter's turn came, or a pack's."""
    sql = f"UPDATE fighters SET acted = ?4 WHERE guild_id = ?1 AND fight_id = ?2 AND {_SEAT} = ?3"
    scope.run(sql, fight_id, seat, round_number)


def set_seat(
    scope: Scope, fight_id: int, seat: int, total: int | None, acted: int | None, delayed: int | None
) -> None:
    """Sets where a fighter or a pack stands in the order. None leaves a figure as it is."""
    sql = f"""
        UPDATE fighters SET total = coalesce(?4, total), acted = coalesce(?5, acted),
            delayed = coalesce(?6, delayed)
        WHERE guild_id = ?1 AND fight_id = ?2 AND {_SEAT} = ?3
    """
    scope.run(sql, fight_id, seat, total, acted, delayed)


def joined_another_first(scope: Scope, fight_id: int) -> set[int]:
    """Those in a fight who were in another before they joined it, and still are."""
    sql = """
        SELECT here.character_id FROM fighters AS here CROSS JOIN fighters AS there USING (character_id)
        WHERE here.guild_id = ?1 AND here.fight_id = ?2 AND there.roll_id < here.roll_id
    """
    return {character_id for (character_id,) in scope.rows(sql, fight_id)}


def fighter_of(scope: Scope, fight_id: int, owner_id: int) -> int | None:
    """A player's living character in a fight: the one who is up, or else the latest to have been active."""
    sql = f"""
        SELECT character_id FROM fights CROSS JOIN fighters ON fight_id = fights.id
        CROSS JOIN characters ON characters.id = character_id
        WHERE {_FIGHTS_HERE} AND fights.id = ?2 AND owner_id = ?3 AND {IN_PLAY}
            AND {ALIVE}
        ORDER BY character_id IS turn DESC, chosen DESC LIMIT 1
    """
    row = scope.row(sql, fight_id, owner_id)
    return int(row[0]) if row else None


def enlisted(scope: Scope, channel_id: int) -> set[int]:
    """The characters who have a place in a channel's fight, deleted ones included."""
    sql = f"""
        SELECT character_id FROM fights JOIN fighters ON fight_id = fights.id
        WHERE {_FIGHTS_HERE} AND channel_id = ?2
    """
    return {character_id for (character_id,) in scope.rows(sql, channel_id)}


def in_any_fight(scope: Scope, character_id: int) -> bool:
    """Whether a character is in a fight, in whichever channel."""
    return bool(scope.row("SELECT 1 FROM fighters WHERE guild_id = ?1 AND character_id = ?2", character_id))


def are_longer_than(scope: Scope, character_ids: Iterable[int], most_bytes: int) -> bool:
    """Whether these characters' sheets together, without their long sections, pass a length."""
    sql = f"SELECT length(CAST(sheet AS BLOB)) FROM characters WHERE {HERE} AND id = ?2 AND deleted = 0"
    sizes = (size for each in character_ids for (size,) in scope.rows(sql, each))
    return any(total > most_bytes for total in accumulate(sizes))


def round_starts(scope: Scope, fight_id: int, what: str) -> list[RoundStart]:
    """The start of the round under way, and each start that has been undone, oldest first. `what` is the
    wording of such entries."""
    sql = f"""
        SELECT number, undone_by FROM table_changes CROSS JOIN entries ON entries.{HERE} AND number = entry
        WHERE table_changes.guild_id = ?1 AND path = ?2 AND what = ?3 ORDER BY entry
    """
    path = f"turn.{fight_id}"
    starts = scope.rows(sql, path, what)
    latest = max((number for number, undone_by in starts if not undone_by), default=None)
    sql = """
        SELECT json_extract(new, '$.round') FROM table_changes
        WHERE guild_id = ?1 AND entry = ?2 AND path = ?3
    """
    return [
        RoundStart(number, undone_by, scope.row(sql, number, path)[0])
        for number, undone_by in starts
        if undone_by or number == latest
    ]


def has_entry_this_turn(scope: Scope, fight_id: int, character_id: int, what: str) -> bool:
    """Whether an entry with this wording stands on a character, from the turn that is under way."""
    sql = f"""
        SELECT 1 FROM changes INDEXED BY changes_by_character
        CROSS JOIN entries ON entries.{HERE} AND number = entry
        WHERE changes.guild_id = ?1 AND character_id = ?3 AND what = ?4 AND undone_by IS NULL AND entry > (
            SELECT coalesce(max(entry), 0) FROM table_changes
            CROSS JOIN entries ON entries.{HERE} AND number = entry
            WHERE table_changes.guild_id = ?1 AND path = ?2 AND undone_by IS NULL
                AND json_extract(new, '$.is_pass')
        )
    """
    return bool(scope.row(sql, f"turn.{fight_id}", character_id, what))


def deeds_between(scope: Scope, first: int, last: int) -> list[Deed]:
    """The changes to pools from one entry to another, but for those of turns and undos."""
    sql = f"""
        SELECT number, character_id, fields, undone_by
        FROM entries CROSS JOIN changes ON changes.guild_id = ?1 AND entry = number
        WHERE entries.{HERE} AND number BETWEEN ?2 AND ?3 AND kind NOT IN ('turn', 'round', 'undo')
            AND instr(fields, '"pools.')
    """
    return [
        Deed(number, character_id, json.loads(fields), stands=not undone_by)
        for number, character_id, fields, undone_by in scope.rows(sql, first, last)
    ]


def actors_after(scope: Scope, channel_id: int, number: int) -> list[tuple[int, int]]:
    """Who acted in the exchanges that stand in a channel since an entry, each after its own entry."""
    sql = f"""
        SELECT entry, actors FROM exchanges INDEXED BY exchanges_by_entry
        WHERE {HERE} AND entry > ?3 AND channel_id = ?2
            AND (SELECT undone_by FROM entries WHERE {HERE} AND number = entry) IS NULL
    """
    found = scope.rows(sql, channel_id, number)
    return [(entry, int(actor)) for entry, actors in found for actor in actors.split(",") if actor]
