"""Fate on an exchange: what someone could do to its rolls, and settling it again when they do."""

from collections import Counter
from typing import NamedTuple

from bot.actions.core.changes import USED_FATE, Edit, EntryNote, record
from bot.actions.core.characters import Character, Who, find, find_acting, may_see_numbers, owns, require_able
from bot.actions.core.table import Table
from bot.actions.fight import _past_turns, exchanges
from bot.actions.fight._fate_help import TO_HIT, could_help, has_hidden_number, prevails, wants_to_land
from bot.actions.fight.exchanges import FateChange, PlayedExchange
from bot.actions.play import hp_rolls, spends
from bot.actions.play.doubts import NO_DOUBTS, Doubts, find_doubts
from bot.actions.play.spends import Use
from bot.actions.undo import replays
from bot.language import sentences, tr
from bot.names import exact
from bot.refusal import Refusal
from bot.rules.fight import effects, engine
from bot.rules.fight import exchange as rules
from bot.rules.fight.attacks import Combatants
from bot.rules.fight.exchange import OF_A_CAST, Blow, Exchange, RollRef, blows_at
from bot.rules.play import fate, learning, rolls
from bot.rules.play.rolls import Roll
from bot.rules.sheets.kit import Effect
from bot.rules.sheets.sheet import Sheet
from bot.store import exchanges as stored
from bot.store.characters import NPC
from bot.store.exchanges import OtherRoll, StoredExchange

_MOST_CHOICES = 25  # one menu


class Choice(NamedTuple):
    """One thing that a Fate Point could do to one roll of an exchange."""

    spot: RollRef
    use: Use
    payer: Character
    forced: bool
    turns: int | None  # for a bonus, how many blows it would turn; None where that is not for them to know
    is_losing: bool  # whether the roll, as it is, goes against the payer's side
    damage_after: int | None = None  # with a bonus; None where that hangs on dice, or is not for them to know


class Picker(NamedTuple):
    """The question of what to spend Fate on in an exchange."""

    played: PlayedExchange
    choices: list[Choice]  # the worst blow first, and for each blow the most useful first
    left_out: int = 0  # how many more could help, but do not fit
    doubts: Doubts = NO_DOUBTS
    acting: Character | None = None  # whom the caller is playing


class _Payers:
    """Whose Fate Points the caller would spend on each roll, and whether they can."""

    def __init__(self, table: Table, played: PlayedExchange) -> None:
        self._table, self._played = table, played
        self._bystander = find_acting(table)
        self._paid: dict[int, Sheet | Refusal] = {}

    def payer(self, spot: RollRef) -> Character:
        """Their own side's in that blow, or else their own character, who may be looking on."""
        exchange, sides = self._played.exchange, self._played.sides
        ids = [rules.roller_at(exchange, spot)]
        ids += [each for blow in blows_at(exchange, spot) for each in (blow.target, blow.attacker)]
        own = [sides[each] for each in dict.fromkeys(ids) if owns(self._table, sides[each])]
        if own and own[0].id == ids[0]:
            return own[0]
        bystander = self._bystander and sides.get(self._bystander.id, self._bystander)
        if (
            payer := next((each for each in own if each.sheet.fate), None)
            or bystander
            or next(iter(own), None)
        ):
            return payer
        raise spends.nobody_to_pay()

    def paid(self, payer: Character) -> Sheet:
        """Their sheet less a point. One who was felled by this exchange may still spend on it."""
        if payer.id not in self._paid:
            try:
                in_it = payer.id in self._played.sides
                dying = in_it and hp_rolls.is_felled_by(self._table, self._played.kept.entry, payer)
                require_able(self._table, payer, dying=dying)
                self._paid[payer.id] = fate.spend(payer.game, payer.sheet, dying=dying)
            except Refusal as refusal:
                self._paid[payer.id] = refusal
        if isinstance(found := self._paid[payer.id], Refusal):
            raise Refusal(found.sentence)
        return found


def _check_choice(table: Table, played: PlayedExchange, payers: _Payers, spot: RollRef, use: Use) -> Choice:
    """Refuses what is not open to the caller."""
    exchange, payer = played.exchange, payers.payer(spot)
    roll, forced = rules.roll_at(exchange, spot), payer.id != rules.roller_at(exchange, spot)
    if use == "bonus" and forced:
        raise Refusal(
            tr(
                "A {Fate} bonus is for a character's own roll. You can force a re-roll of this one.",
                words=payer.game.words,
            )
        )
    if not roll.faces:
        raise Refusal(tr("That roll has no dice for {Fate} to act on.", words=payer.game.words))
    payers.paid(payer)
    if use == "bonus":
        rolls.require_bonus(payer.game, roll)
    else:
        rolls.require_reroll(payer.game, roll)
    blows = blows_at(exchange, spot)
    is_losing = any(
        prevails(exchange, blow, spot.role) != wants_to_land(played, payer, blow) for blow in blows
    )
    is_hidden = any(has_hidden_number(table, played, blow, spot.role) for blow in blows)
    is_graded = rolls.with_bonus(roll, payer.game.fate.after).words != roll.words
    does_more = spot.role == "attack" and (exchange.adds_margin or is_graded)
    if use == "bonus" and spot.role in TO_HIT and spot.role != "casting" and not (is_losing or does_more):
        raise Refusal(tr("That roll has won already, so a bonus would change nothing."))
    turns = None
    if use == "bonus" and spot.role in TO_HIT and not is_hidden:
        raised = rules.with_roll(exchange, spot, rolls.with_bonus(roll, payer.game.fate.after))
        turns = sum(
            prevails(raised, after, spot.role) != prevails(exchange, blow, spot.role)
            for after, blow in zip(blows_at(raised, spot), blows, strict=True)
        )
    is_foreseen = use == "bonus" and not is_hidden and all(_is_foreseeable(table, played, b) for b in blows)
    if not is_foreseen:
        return Choice(spot, use, payer, forced, turns, is_losing)
    raised = rules.with_roll(exchange, spot, rolls.with_bonus(roll, payer.game.fate.after))
    return Choice(spot, use, payer, forced, turns, is_losing, damage_at(raised, spot))


def _is_foreseeable(table: Table, played: PlayedExchange, blow: Blow) -> bool:
    """Whether all that decides a blow's damage has been thrown, and seen by the caller."""
    if blow.damage and not blow.struck:
        return False
    has_fixed_guard = blow.guard and not blow.guard.faces
    has_unseen_defences = blow.defences and not rules.losses(played.exchange, blow)
    return may_see_numbers(table, played.sides[blow.target]) or not (has_fixed_guard or has_unseen_defences)


def damage_at(exchange: Exchange, spot: RollRef) -> int:
    """The damage of the blows that a roll bears on."""
    return sum(sum(rules.losses(exchange, blow).values()) for blow in blows_at(exchange, spot))


def _usefulness(choice: Choice) -> tuple[int, bool]:
    """A sort key that goes by nothing hidden: a sure thing, a second chance, the damage, then the rest."""
    if choice.turns:
        return 0, False
    if choice.spot.role not in TO_HIT:
        return 2 if choice.is_losing else 3, choice.use == "reroll"
    is_futile = choice.turns == 0 and choice.spot.role != "casting"
    return (1 if choice.is_losing and not is_futile else 4), choice.use == "bonus"


def _urgency(played: PlayedExchange, choice: Choice) -> tuple[int, int, int]:
    """A sort key: hits on the payer, then hits on their side, the most damage first; then the rest."""
    keys = [
        (int(blow.target != choice.payer.id), result.hp, choice.spot.blow)
        for blow in blows_at(played.exchange, choice.spot)
        if (result := rules.result(played.exchange, blow)).lands
        if not wants_to_land(played, choice.payer, blow)
    ]
    return min(keys, default=(2, 0, 0))


def _fit_one_menu(choices: list[Choice]) -> list[Choice]:
    """Keeps their order. Each blow gets its best choice in before any gets its second."""
    so_far, ranks = Counter[int](), []
    for place, choice in enumerate(choices):
        ranks.append((so_far[choice.spot.blow], place))
        so_far[choice.spot.blow] += 1
    return [choices[place] for place in sorted(place for _, place in sorted(ranks)[:_MOST_CHOICES])]


def list_choices(table: Table, exchange_id: int, only: Use | None = None) -> Picker:
    """The ways in which the caller's Fate could help them in an exchange now."""
    played = exchanges.show(table, exchange_id)
    exchanges.require_open(table, played)
    payers, choices, refusals = _Payers(table, played), [], []
    uses: tuple[Use, ...] = (only,) if only else ("reroll", "bonus")
    for spot in rules.roll_refs(played.exchange):
        for use in uses:
            try:
                choices.append(_check_choice(table, played, payers, spot, use))
            except Refusal as refusal:
                refusals.append(refusal)
    if not choices:
        raise (
            refusals[0]
            if refusals
            else Refusal(tr("No dice were rolled there, so {Fate} has nothing to act on."))
        )
    helpful = [each for each in choices if could_help(table, played, each.payer, each.spot, each.use)]
    if not helpful:
        name, words = choices[0].payer.name, choices[0].payer.game.words
        no_help = {
            "reroll": tr("No re-roll there would help {name}.", name=name),
            "bonus": tr("No bonus there would help {name}.", name=name),
            None: tr("Nothing that {Fate} can do there would help {name}.", name=name, words=words),
        }
        raise Refusal(sentences(no_help[only], tr("Keep the point for another roll.")))
    helpful.sort(key=lambda choice: (_urgency(played, choice), _usefulness(choice)))
    fitting = _fit_one_menu(helpful)
    return Picker(played, fitting, len(helpful) - len(fitting))


def spend_on_latest(table: Table, who: Who, use: Use, after_roll: int) -> Picker | PlayedExchange | None:
    """For /fate spend: the channel's latest exchange of the caller's, or of the character named, unless the
    roll with this id is later. If it has one roll and leaves no doubt, Fate is spent on that."""
    user_id, channel_id = table.caller.user_id, table.caller.channel_id
    named = find(table, who).id if who.name else None
    owners = [who.player or user_id, *([NPC] if who == Who() and table.is_gm else [])]
    found = [stored.latest_of(table.scope, channel_id, owner, named) for owner in owners]
    kept = max(filter(None, found), key=lambda each: each.entry, default=None)
    if not kept or kept.content.last_roll < after_roll:
        return None
    offered = list_choices(table, kept.id, use)
    first = offered.choices[0]
    doubts = find_doubts(table, who, first.payer, kept.at, kept.content.last_roll)
    if len(list(rules.roll_refs(kept.content.exchange))) > 1 or first.forced or any(doubts):
        return offered._replace(doubts=doubts, acting=find_acting(table))
    return spend(table, kept.id, kept.revision, first.spot, use)


spends.OTHER_DICE.append(spend_on_latest)


def spend(table: Table, exchange_id: int, revision: int, spot: RollRef, use: Use) -> PlayedExchange:
    """Changes one roll, and settles the exchange again as if it had gone that way at the time."""
    played = exchanges.show(table, exchange_id)
    exchanges.require_open(table, played)
    exchange = played.exchange
    if played.kept.revision != revision or spot not in rules.roll_refs(exchange):
        raise Refusal(tr("{Fate} has changed those rolls since. Press {Fate}… again."))
    payers = _Payers(table, played)
    choice = _check_choice(table, played, payers, spot, use)
    payer, forced = choice.payer, choice.forced
    was = rules.roll_at(exchange, spot)
    roller, sides = rules.roller_at(exchange, spot), played.sides | {payer.id: payer}
    if use == "bonus":
        roll = rolls.with_bonus(was, payer.game.fate.after)
    else:
        is_harmful = exchange.kind == "hazard" and spot.role in OF_A_CAST
        roll = rolls.reroll(payer.game, was, table.dice, forced=forced, harmful=is_harmful)
    sheets = {key: each.sheet for key, each in sides.items()} | {payer.id: payers.paid(payer)}
    heroes = {key for key, each in sides.items() if not each.is_npc}
    combatants = Combatants(sides[roller].game, sheets, table.dice, heroes)
    if roller in heroes:
        roll, combatants.sheets[roller] = learning.learn_again(combatants.game, sheets[roller], was, roll)
    what = spends.BONUS_AFTER if use == "bonus" else spends.reroll(forced=forced)
    changed = change_roll(
        table, played._replace(sides=sides), spot, roll, EntryNote(what, gm_only=USED_FATE), combatants
    )
    return changed._replace(twist=FateChange(changed.sides[payer.id], spot, was, forced))


def change_roll(
    table: Table,
    played: PlayedExchange,
    spot: RollRef,
    roll: Roll,
    why: EntryNote,
    combatants: Combatants | None = None,
) -> PlayedExchange:
    """Settles an exchange again with another roll at one spot, as an entry that amends it. `combatants` have
    any price that has been paid for that."""
    sides, was = played.sides, rules.roll_at(played.exchange, spot)
    game, sheets = (
        sides[rules.roller_at(played.exchange, spot)].game,
        {key: each.sheet for key, each in sides.items()},
    )
    combatants = combatants or Combatants(game, sheets, table.dice)
    settled, edits = _settle_again(
        table, played, sides, combatants, rules.with_roll(played.exchange, spot, roll)
    )
    saved = record(table, why._replace(kind="amount", amends=played.kept.entry), edits)
    now = sides | {
        edit.id: sides[edit.id]._replace(sheet=edit.after)
        for edit in saved
        if edit.id in sides and edit.after
    }
    assert table.entry
    replaced = OtherRoll(entry=table.entry.number, blow=spot.blow, role=spot.role, roll=was)
    content = played.kept.content.but(other_rolls=(*played.kept.content.other_rolls, replaced))
    kept = stored.revise(table.scope, played.kept._replace(content=content), settled)
    exchanges.outdate(table, kept)
    return PlayedExchange(kept, now, played.before)


def _settle_again(
    table: Table, played: PlayedExchange, sides: dict[int, Character], combatants: Combatants, after: Exchange
) -> tuple[Exchange, list[Edit]]:
    """A miss that has become a hit rolls its damage, and effects and concentration come or go."""
    kept, before = played.kept, played.exchange
    at_risk = [held for held in before.holds if not held.given_up]
    were_lost = [engine.is_hold_lost(combatants, before, held.hold.by) for held in at_risk]
    for number in range(len(after.blows)):
        after = engine.follow_through(combatants, after, number)

    def put(bearer: int, name: str, effect: Effect | None) -> None:
        if not _is_superseded(table, kept, bearer, name):
            aged = _past_turns.age_effect(table, kept, bearer, effect)
            combatants.sheets[bearer] = effects.with_effect(combatants.sheets[bearer], name, aged)

    was, left = rules.effects_left(before), rules.effects_left(after)
    for slot in (each for each in left if left[each] != was[each]):
        put(*slot, left[slot])
    asked = _move_pools(table, played, sides, combatants, after)
    for held, was_lost in zip(at_risk, were_lost, strict=True):
        if (is_lost := engine.is_hold_lost(combatants, after, held.hold.by)) and not was_lost:
            combatants.end_hold(held)
        for bearer, name, effect in held.effects if was_lost and not is_lost else ():
            if name not in combatants.sheets[bearer].effects:
                put(bearer, name, effect)
    edits = [
        Edit(key, each.owner_id, each.sheet, combatants.sheets[key], asked.get(key))
        for key, each in sides.items()
        if key in asked or combatants.sheets[key] is not each.sheet
    ]
    return after, edits


def _is_superseded(table: Table, kept: StoredExchange, character_id: int, name: str) -> bool:
    """Whether something later, and no mere passing of turns, has put that effect on or taken it off."""
    return any(
        exact(f"effects.{name}", step.paths)
        for step in replays.steps_since(table, character_id, kept.entry)
        if step.number > kept.entry and step.stands and step.amends != kept.entry
        if step.kind not in ("turn", "round", "undo")
    )


def _move_pools(
    table: Table,
    played: PlayedExchange,
    sides: dict[int, Character],
    combatants: Combatants,
    settled: Exchange,
) -> dict[int, dict[str, int]]:
    """Replays each target whose amounts have changed, and gives the new ones."""
    was, now = (exchanges.amounts_asked(each, sides) for each in (played.exchange, settled))
    asked = {key: amounts for key, amounts in now.items() if amounts != was[key]}
    for key, amounts in asked.items():
        replayed = hp_rolls.replay_with_amounts(table, played.kept.entry, sides[key], amounts)
        combatants.sheets[key] = combatants.sheets[key].but(pools=replayed.pools)
    return asked
