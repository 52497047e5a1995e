"""Housekeeping that belongs to no one server."""

from bot.store.scope import Scope

_DAY = 86_400
ROLL_DAYS = 30
CLAIM_DAYS = 1
YEAR = 366 * _DAY
_BATCH = 500


def prune(scope: Scope, now: int) -> bool:
    """Removes a batch of each thing that is kept only for a time, and says whether more may be left."""
    oldest = now - ROLL_DAYS * _DAY
    statements = {
        "DELETE FROM rolls WHERE id IN (SELECT id FROM rolls WHERE at < ? LIMIT ?)": oldest,
        "DELETE FROM offers WHERE id IN (SELECT id FROM offers WHERE at < ? LIMIT ?)": oldest,
        "DELETE FROM exchanges WHERE id IN (SELECT id FROM exchanges WHERE at < ? LIMIT ?)": oldest,
        "DELETE FROM pictures WHERE id IN (SELECT id FROM pictures WHERE released_at < ? LIMIT ?)": oldest,
        "DELETE FROM cards WHERE rowid IN (SELECT rowid FROM cards WHERE at < ? LIMIT ?)": now - YEAR,
        "DELETE FROM fingerprints WHERE id IN (SELECT id FROM fingerprints WHERE at < ? LIMIT ?)": now - YEAR,
        "DELETE FROM claims WHERE at IN (SELECT at FROM claims WHERE at < ? LIMIT ?)": now
        - CLAIM_DAYS * _DAY,
    }
    return (
        max(scope.connection.execute(sql, (at, _BATCH)).rowcount for sql, at in statements.items()) >= _BATCH
    )


def is_registered(scope: Scope, place: str, digest: str) -> bool:
    """Whether the commands with this digest are the ones last sent to Discord for this place."""
    sql = "SELECT 1 FROM registrations WHERE place = ? AND digest = ?"
    return bool(scope.connection.execute(sql, (place, digest)).fetchall())


def note_registered(scope: Scope, place: str, digest: str) -> None:
    """Remembers which commands Discord has, so that the next start need not send them again."""
    scope.connection.execute("INSERT OR REPLACE INTO registrations VALUES (?, ?)", (place, digest))


def note_erasure(scope: Scope) -> None:
    """Records that the file needs scrubbing, so that this happens even if the bot is stopped first."""
    scope.connection.execute("INSERT OR IGNORE INTO erasures VALUES (random())")


def has_erasures(scope: Scope) -> bool:
    """Whether the file has yet to be scrubbed."""
    return bool(scope.connection.execute("SELECT 1 FROM erasures").fetchall())
