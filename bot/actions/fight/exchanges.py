"""Keeping an exchange, and finding it again for as long as Fate can reach it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from bot.actions.core.changes import ROLLED_DICE, Edit, EntryNote, note_attendance, record
from bot.actions.core.characters import Character, load_characters, unhide
from bot.actions.core.news import Outdated
from bot.actions.core.table import Table
from bot.actions.fight import concentration
from bot.actions.pace import players
from bot.actions.play.rolls import GRACE_SECONDS
from bot.language import game_term, sentences, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules.fight import engine
from bot.rules.fight import exchange as rules
from bot.rules.fight.attacks import Combatants, Nearness
from bot.rules.fight.exchange import Exchange, Held, RollRef
from bot.rules.fight.plans import Plan
from bot.rules.game import HP
from bot.rules.play.rolls import Roll
from bot.rules.sheets.sheet import Sheet, require_in_play
from bot.rules.undo.ledger import (
    HOLD_BEGUN,
    HP_MAXIMUM,
    HP_NOW,
    HP_PAID,
    HP_TEMPORARY,
    HP_WOUND,
    fixes_hp,
    loss_path,
)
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


def require_one_game(sides: dict[int, Character]) -> None:
    """Refuses characters whose numbers don't meet."""
    first, *others = sides.values()
    for other in (each for each in others if each.sheet.game != first.sheet.game):
        raise Refusal(
            tr(
                "{name} plays {game} and {other} another game, so their numbers don't meet. "
                "Use /check and /hp.",
                name=first.name,
                game=game_term(first.game.name),
                other=other.name,
            )
        )


def require_target(target: Character) -> None:
    """Refuses someone whom nothing more can happen to."""
    require_in_play(target.sheet)
    if target.sheet.condition == "dead":
        raise Refusal(tr("{name} is dead. Choose another target.", name=target.name))


def play(
    table: Table,
    what: str,
    planned: Sequence[Plan],
    target_ids: Sequence[int],
    sides: dict[int, Character],
    fighting: set[int],
    nearness: Nearness | None = None,
) -> PlayedExchange:
    """Plays these plans out, and saves it all as one entry."""
    game, holds = sides[planned[0].user].game, list[Held]()
    if game.concentration:
        at_risk = {each.user for each in planned if each.concentrates or each.rules.kind == "hazard"}
        at_risk.update(() if all(plan.only_helps for plan in planned) else target_ids)
        holds, bearers = concentration.find_holds(table, at_risk, sides)
        sides = sides | bearers
    heroes = {key for key, each in sides.items() if not each.is_npc}
    combatants = Combatants(
        game, {key: each.sheet for key, each in sides.items()}, table.dice, heroes, holds, nearness
    )
    exchange = engine.play(combatants, planned, target_ids)
    return save_exchange(table, what, exchange, sides, combatants.sheets, fighting, combatants.paid)


def save_exchange(
    table: Table,
    what: str,
    exchange: Exchange,
    sides: dict[int, Character],
    sheets: dict[int, Sheet],
    fighting: set[int],
    paid: Mapping[int, Mapping[str, int]] | None = None,
) -> PlayedExchange:
    """Saves the sheets as an exchange has left them, in one entry, and the exchange itself. `paid` is what
    each character's pools gave for it."""
    if paid is None:
        paid = {cast.caster: {HP: cast.fuel} for cast in rules.casts_of(exchange)}
    asked, ids = _asked_of_sheets(exchange, sides, sheets, paid), rules.participant_ids(exchange)
    edits = [
        Edit(each, sides[each].owner_id, sides[each].sheet, sheets[each], asked.get(each)) for each in ids
    ]
    saved = record(table, EntryNote(what, gm_only=ROLLED_DICE, kind="exchange"), edits)
    assert table.entry
    _note_taking_part(table, exchange, sides)
    content = Content(exchange=exchange, last_roll=rolls.last_id(table.scope))
    if fight := table.setup.fight_id and initiative.in_channel(table.scope, table.caller.channel_id):
        content = content.but(
            fight_id=fight.id, passes=fight.passes, fighters=tuple(fighting.intersection(ids))
        )
    kept = exchanges.insert(
        table.scope, table.caller.channel_id, table.caller.at, table.entry.number, content
    )
    now = {edit.id: edit.after for edit in saved}
    return PlayedExchange(
        kept,
        {each: sides[each]._replace(sheet=now[each] or sheets[each]) for each in ids},
        {each: sides[each].sheet for each in ids},
    )


def _note_taking_part(table: Table, exchange: Exchange, sides: dict[int, Character]) -> None:
    """A player can't now take back what went into the dice, and the table has met the foes."""
    ids = [*rules.actor_ids(exchange), *(blow.target for blow in exchange.blows)]
    named = [sides[each] for each in dict.fromkeys(ids)]
    for side in named:
        if not side.is_npc:
            characters.note_roll(table.scope, side.id)
        elif not table.setup.fight_id:
            initiative.show_foe(table.scope, table.caller.channel_id, side.id)
    note_attendance(table, named[0].id, named[0].owner_id)
    unhide(table, named)


def amounts_asked(exchange: Exchange, sides: dict[int, Character]) -> dict[int, dict[str, int]]:
    """By target, all that the blows do to their pools. It has the same keys however the dice fall."""
    asked = {key: {HP_NOW: hp} for key, hp in rules.hp_moved(exchange).items()}
    for blow in exchange.blows:
        own, target, cast = asked[blow.target], sides[blow.target], rules.cast_of(exchange, blow)
        harm = blow.damage or (cast and cast.shared_damage)
        for pool in {share.pool for share in harm.shares if share.pool} if harm else ():
            own[loss_path(pool)] = own.get(loss_path(pool), 0) + rules.losses(exchange, blow).get(pool, 0)
        if cast and cast.temporary:
            own[HP_TEMPORARY] = max(own.get(HP_TEMPORARY, 0), rules.temporary_hp(exchange, blow))
        if target.game.dying and not target.is_npc:
            own[HP_WOUND] = max(own.get(HP_WOUND, 1), 1 + rules.is_critical(exchange, blow))
    return asked


def _asked_of_sheets(
    exchange: Exchange,
    sides: dict[int, Character],
    sheets: dict[int, Sheet],
    paid: Mapping[int, Mapping[str, int]],
) -> dict[int, dict[str, Any]]:
    """By character, what the ledger needs to make the exchange again on other sheets."""
    asked: dict[int, dict[str, Any]] = {**amounts_asked(exchange, sides)}
    for key, own in asked.items():
        for pool in (each for each in sheets[key].pools if loss_path(each) in own):
            own[f"pools.{pool}"] = -paid.get(key, {}).get(pool, 0)
    for key, by_pool in paid.items():
        if by_pool.get(HP):
            asked.setdefault(key, {HP_NOW: 0})[HP_PAID] = by_pool[HP]
    for hold in (each.effect.hold for each in exchange.casts if each.effect and each.effect.hold):
        asked.setdefault(hold.by, {})[HOLD_BEGUN] = hold.entry
    for blow in exchange.blows:
        if (cast := rules.cast_of(exchange, blow)) and rules.leaves_effect(exchange, blow):
            asked[blow.target][
                f"effects.{exact(cast.leaves, sheets[blow.target].effects) or cast.leaves}"
            ] = "set"
    return asked


def was_critical(table: Table, attacker: Character) -> bool:
    """Whether the latest exchange of a character's in this channel had a critical hit of theirs."""
    kept = exchanges.latest_of(table.scope, table.caller.channel_id, attacker.owner_id, attacker.id)
    made = kept.content.exchange if kept else None
    return bool(made and any(b.attacker == attacker.id and rules.is_critical(made, b) for b in made.blows))


def outdate(table: Table, kept: StoredExchange) -> None:
    """Has the cards that show an exchange put right."""
    ask = kept.content.exchange.ask
    table.news += [Outdated("exchange", kept.id), *([Outdated("ask", ask)] if ask else [])]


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
    is_old = table.caller.at - kept.at > GRACE_SECONDS
    if is_old and table.settings.is_slow:
        if not players.is_still_open(table, kept.channel_id, kept.at):
            return tr("You have acted since, or had a turn.")
    elif is_old and not (fight and fight.passes <= content.passes + 1):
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
