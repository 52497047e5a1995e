"""Keeping an exchange, and finding it again for as long as Fate can reach it."""

from typing import Any, NamedTuple

from bot.actions.core.changes import ROLLED_DICE, Edit, EntryNote, note_attendance, record
from bot.actions.core.characters import Character, load_characters
from bot.actions.core.table import Table
from bot.actions.play.rolls import GRACE_SECONDS
from bot.language import sentences, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import Exchange, RollRef
from bot.rules.play.rolls import Roll
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HP_MAXIMUM, HP_NOW, HP_PAID, HP_TEMPORARY, fixes_hp
from bot.store import characters, exchanges, initiative, ledger, rolls
from bot.store.exchanges import Content, StoredExchange
from bot.store.upkeep import ROLL_DAYS


class FateChange(NamedTuple):
    """What Fate has just done to an exchange."""

    payer: Character
    spot: RollRef
    was: Roll
    forced: bool


class PlayedExchange(NamedTuple):
    """A stored attack or spell, with the characters who took part."""

    kept: StoredExchange
    sides: dict[int, Character]  # as they are now
    before: dict[int, Sheet]
    twist: FateChange | None = None
    seen_by_gm: bool = False

    @property
    def exchange(self) -> Exchange:
        """Its rolls."""
        return self.kept.content.exchange


class StandsAgain(NamedTuple):
    """News of how an exchange stands, once it has been redone, or Fate on it has been undone or redone."""

    played: PlayedExchange


def save_exchange(
    table: Table,
    what: str,
    exchange: Exchange,
    sides: dict[int, Character],
    sheets: dict[int, Sheet],
    fighting: set[int],
) -> PlayedExchange:
    """Saves the sheets as an exchange has left them, in one entry, and the exchange itself."""
    asked, ids = _asked_of_sheets(exchange, sheets), rules.participant_ids(exchange)
    edits = [
        Edit(each, sides[each].owner_id, sides[each].sheet, sheets[each], asked.get(each)) for each in ids
    ]
    record(table, EntryNote(what, gm_only=ROLLED_DICE, kind="exchange"), edits)
    assert table.entry
    for side in (sides[each] for each in ids):
        if not side.is_npc:  # so that they can't now take back what went into the dice
            characters.note_roll(table.scope, side.id)
    note_attendance(table, ids[0], sides[ids[0]].owner_id)
    content = Content(exchange=exchange, last_roll=rolls.last_id(table.scope))
    if fight := table.setup.fight_id and initiative.in_channel(table.scope, table.caller.channel_id):
        content = content.but(
            fight_id=fight.id, passes=fight.passes, fighters=tuple(fighting.intersection(ids))
        )
    kept = exchanges.insert(
        table.scope, table.caller.channel_id, table.caller.at, table.entry.number, content
    )
    return PlayedExchange(
        kept,
        {each: sides[each]._replace(sheet=sheets[each]) for each in ids},
        {each: sides[each].sheet for each in ids},
    )


def _asked_of_sheets(exchange: Exchange, sheets: dict[int, Sheet]) -> dict[int, dict[str, Any]]:
    """By character, what the ledger needs to make the exchange again on other sheets."""
    asked: dict[int, dict[str, Any]] = {key: {HP_NOW: hp} for key, hp in rules.hp_moved(exchange).items()}
    if (cast := exchange.cast) and cast.fuel:
        asked.setdefault(cast.caster, {HP_NOW: 0})[HP_PAID] = cast.fuel
    for blow in exchange.blows:
        if cast and cast.effect and rules.lands(exchange, blow):
            asked[blow.target][f"effects.{exact(cast.spell, sheets[blow.target].effects)}"] = "set"
    return asked


def show(table: Table, exchange_id: int) -> PlayedExchange:
    """An exchange as it stands, open or closed."""
    kept = exchanges.get(table.scope, exchange_id)
    if not kept:
        raise Refusal(tr("Those dice are gone: they are kept for {days} days.", days=ROLL_DAYS))
    ids = rules.participant_ids(kept.content.exchange)
    sides = {each.id: each for each in load_characters(table, ids)}
    if len(sides) < len(ids):
        raise Refusal(tr("Someone who took part has been removed or has moved since, so the result stands."))
    return PlayedExchange(
        kept, sides, {key: each.sheet for key, each in sides.items()}, seen_by_gm=table.is_gm
    )


def require_open(table: Table, played: PlayedExchange) -> None:
    """Refuses an exchange that Fate can no longer reach, saying why."""
    if is_undone(table, played.kept.id):
        raise Refusal(tr("{Fate} can't change that, as it has been undone."))
    if reason := _closed_because(table, played):
        raise Refusal(sentences(tr("That is closed to {Fate}, and the result stands."), reason))


def _closed_because(table: Table, played: PlayedExchange) -> str | None:
    kept, content = played.kept, played.kept.content
    if kept.undone:
        return tr("A GM has undone some of it.")
    fight = initiative.in_channel(table.scope, kept.channel_id) if content.fight_id else None
    if content.fight_id and not (fight and fight.id == content.fight_id):
        return tr("Its fight is over.")
    if table.caller.at - kept.at > GRACE_SECONDS and not (fight and fight.passes <= content.passes + 1):
        return tr("The turn after it has ended.") if fight else tr("It is over five minutes old.")
    present = {place.character_id for place in initiative.places(table.scope, kept.channel_id)}
    if not present.issuperset(content.fighters) or any(each.sheet.retired for each in played.sides.values()):
        return tr("Someone in it has left the fight.")
    if ledger.moved_after(table.scope, kept.entry):
        return tr("Someone in it has moved since.")
    for character_id, asked in ledger.asked_after(table.scope, kept.entry):
        has_rested = asked.get(HP_TEMPORARY) == 0  # which, even in part, gives back AP and MP as well
        if character_id in played.sides and (fixes_hp(asked) or has_rested or HP_MAXIMUM in asked):
            return tr("Someone in it has rested since, or had their {HP} set.")
    return None


def is_undone(table: Table, exchange_id: int) -> bool:
    """Whether the attack or the spell itself has been undone, and not redone."""
    kept = exchanges.get(table.scope, exchange_id)
    entry = kept and ledger.get(table.scope, kept.entry)
    return bool(entry and entry.undone_by)


def is_revised_since(table: Table, exchange_id: int, revision: int) -> bool:
    """Whether Fate has changed an exchange since a card was drawn for this revision."""
    kept = exchanges.get(table.scope, exchange_id)
    return bool(kept and kept.revision > revision)
