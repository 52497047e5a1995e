"""A campaign's next game night, and who can come."""

from bot.language import tr
from bot.rules.nights.night import Answer, Night
from bot.store.erasing import holdings
from bot.store.scope import HERE, Scope


def get(scope: Scope) -> Night | None:
    """The night as it was last saved."""
    row = scope.row(f"SELECT night FROM nights WHERE {HERE}")
    return Night.model_validate_json(row[0]) if row and row[0] else None


def save(scope: Scope, night: Night | None) -> None:
    """Stores the night, or that there is none."""
    sql = "INSERT INTO nights VALUES (?1, :campaign, ?2, NULL) ON CONFLICT DO UPDATE SET night = ?2"
    scope.run(sql, night and night.model_dump_json())


def event_id(scope: Scope) -> int | None:
    """That of the event that stands for the night in Discord."""
    row = scope.row(f"SELECT event_id FROM nights WHERE {HERE}")
    return row[0] if row else None


def note_event(scope: Scope, event: int | None) -> None:
    """Says which event that is."""
    scope.run(f"UPDATE nights SET event_id = ?2 WHERE {HERE}", event)


def answers(scope: Scope, plan_id: int) -> dict[int, Answer]:
    """By player, what they have said."""
    rows = scope.rows(
        "SELECT user_id, times, misses FROM answers WHERE guild_id = ?1 AND plan_id = ?2", plan_id
    )
    return {user_id: Answer(*answer) for user_id, *answer in rows}


def answer(scope: Scope, plan_id: int, user_id: int, said: Answer) -> None:
    """Stores a player's answer, in place of their last."""
    scope.run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", plan_id, user_id, *said)


holdings.register(holdings.Holding("answers", counted_as=tr("Answers on when you can play")))
