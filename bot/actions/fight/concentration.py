"""Concentration, whichever action hurts or fells its holder. An exchange rolls its own saves.

Nothing on a holder's sheet says that they concentrate: they do while anyone has an effect that they hold."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.actions.core.changes import ROLLED_DICE, Edit, EntryNote, as_saved, asked_by, consequence
from bot.actions.core.characters import Character, has_appeared, load_character, load_characters
from bot.actions.core.news import of_type
from bot.actions.core.table import Table
from bot.actions.play.rests import Resting
from bot.language import tr
from bot.refusal import Refusal
from bot.rules.fight import attacks, effects
from bot.rules.fight.exchange import Held
from bot.rules.play import checks, rests
from bot.rules.play import rolls as roll_rules
from bot.rules.play.rolls import CONCENTRATION, Roll, Stake
from bot.rules.sheets.kit import Effect, Hold
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo.ledger import HOLD_BEGUN, HP_NOW
from bot.store import characters, ledger, rolls
from bot.store.rolls import StoredRoll


class SaveMade(NamedTuple):
    """News of a save that a character had to make: to keep concentrating, or to be rid of an effect."""

    character: Character
    record: StoredRoll


class HoldEnded(NamedTuple):
    """News that a concentration has ended with no roll."""

    holder: str
    action: str


def find_holds(
    table: Table, holder_ids: Collection[int], at_hand: Mapping[int, Character]
) -> tuple[list[Held], dict[int, Character]]:
    """All that these characters concentrate on, oldest first, and those who are under it. Anyone `at_hand`
    counts as they are there."""
    stored = [each for each in characters.under_holds(table.scope, holder_ids) if each not in at_hand]
    found: dict[Hold, list[tuple[int, str, Effect]]] = {}
    bearers = {}
    for bearer in (*at_hand.values(), *load_characters(table, stored)):
        for name, effect in bearer.sheet.effects.items():
            if effect.hold and effect.hold.by in holder_ids:
                found.setdefault(effect.hold, []).append((bearer.id, name, effect))
                bearers[bearer.id] = bearer
    return [
        Held(hold=hold, effects=tuple(found[hold])) for hold in sorted(found, key=lambda h: h.entry)
    ], bearers


def keep_roll(table: Table, character: Character, roll: Roll) -> None:
    """Stores a roll that nobody asked for as its roller's own, for Fate to act on. If effects hang on it, the
    table is told, unless it knows nothing of that roller."""
    is_secret = character.is_npc and not has_appeared(table, character.id)
    caller = table.caller
    record = StoredRoll(0, caller.channel_id, character.owner_id, character.id, caller.at, is_secret, 0, roll)
    record = rolls.insert(table.scope, record)
    if not is_secret and roll.stake and roll.stake.effects:
        table.news.append(SaveMade(character, record))


@consequence
def _see_to_holds(table: Table, why: EntryNote, edits: list[Edit]) -> tuple[EntryNote, list[Edit]]:
    sheets = (sheet for edit in edits if (sheet := edit.before) and why.kind != "rules")
    if not any(table.game(sheet.game).concentration for sheet in sheets):
        return why, edits
    return _Holds(table, why, edits).see_to()


def _cannot_hold(table: Table, sheet: Sheet | None) -> bool:
    return not sheet or bool(sheet.retired) or attacks.is_helpless(table.game(sheet.game), sheet)


class _Holds:
    def __init__(self, table: Table, why: EntryNote, edits: list[Edit]) -> None:
        self._table, self._why, self._edits = table, why, list(edits)
        self._places = {edit.id: place for place, edit in enumerate(edits) if edit.id}
        self._rests = dict(of_type(table.news, Resting))

    def see_to(self) -> tuple[EntryNote, list[Edit]]:
        at_risk = (holder for edit in self._edits for holder in self._put_at_risk(edit))
        if not (suspects := {*at_risk, *self._rests}):
            return self._why, self._edits
        at_hand = {key: self._now(key) for key in self._places}
        holds, bearers = find_holds(
            self._table, suspects, {key: each for key, each in at_hand.items() if each}
        )
        newest = {held.hold.by: held for held in holds}
        for held in holds:
            holder = self._now(held.hold.by)
            is_given_up = newest[held.hold.by] is not held or self._is_followed_by_another(held.hold)
            if (
                not holder
                or _cannot_hold(self._table, holder.sheet)
                or is_given_up
                or self._is_outlasted(holder, held)
            ):
                self._end_without_a_roll(held, holder, bearers)
            elif (wound := self._wound_of(holder.id)) and not self._passes_save(holder, held, wound):
                self._end(held, bearers)
        return self._why, self._edits

    def _is_outlasted(self, holder: Character, held: Held) -> bool:
        return holder.id in self._rests and any(
            rests.outlasts(holder.game, self._rests[holder.id], name, effect)
            for _, name, effect in held.effects
        )

    def _is_followed_by_another(self, hold: Hold) -> bool:
        """Whether an undo brings back what its holder has given up since, for something that is over too."""
        if not self._why.undoes:
            return False
        later = ledger.asked_after(self._table.scope, hold.entry)
        return any(
            by == hold.by and asked.get(HOLD_BEGUN) not in (None, self._why.undoes) for by, asked in later
        )

    def _put_at_risk(self, edit: Edit) -> list[int]:
        """The holders who may not be able to go on after an edit."""
        if not (edit.id and edit.before):
            return []
        had = {effect.hold for effect in edit.before.effects.values()}
        held = {effect.hold for effect in edit.after.effects.values()} if edit.after else set()
        falls = _cannot_hold(self._table, edit.after) and not _cannot_hold(self._table, edit.before)
        return [hold.by for hold in held - had if hold] + [edit.id] * bool(falls or self._wound_of(edit.id))

    def _wound_of(self, character_id: int) -> int:
        why = self._why
        if character_id not in self._places or why.kind == "exchange" or why.amends:
            return 0
        asked = asked_by(why, self._edits[self._places[character_id]]).get(HP_NOW)
        return max(0, -asked) if isinstance(asked, int) else 0

    def _now(self, character_id: int) -> Character | None:
        if character_id not in self._places:
            return load_character(self._table, character_id)
        edit = self._edits[self._places[character_id]]
        return next(iter(as_saved(self._table, [edit])), None)

    def _put(self, character: Character, sheet: Sheet) -> None:
        if character.id not in self._places:
            self._places[character.id] = len(self._edits)
            # It asks for nothing, whatever the entry asks of those whom it names.
            self._edits.append(Edit(character.id, character.owner_id, character.sheet, sheet, {}))
        place = self._places[character.id]
        self._edits[place] = self._edits[place]._replace(after=sheet, prepared=None)

    def _end(self, held: Held, bearers: Mapping[int, Character]) -> None:
        for bearer_id, name, _ in held.effects:
            if bearer := self._now(bearer_id) if bearer_id in self._places else bearers[bearer_id]:
                self._put(bearer, effects.without(bearer.sheet, [name]))

    def _end_without_a_roll(
        self, held: Held, holder: Character | None, bearers: Mapping[int, Character]
    ) -> None:
        """An undo is a replay of what stands, so it can't add to that."""
        if self._why.undoes:
            raise Refusal(
                tr(
                    "That would leave {action} in effect with nobody able to concentrate on it. "
                    "Undo the later changes first, or use /effect remove.",
                    action=held.hold.action,
                )
            )
        self._end(held, bearers)
        if holder and (not holder.is_npc or has_appeared(self._table, holder.id)):
            self._table.news.append(HoldEnded(holder.name, held.hold.action))

    def _passes_save(self, holder: Character, held: Held, wound: int) -> bool:
        table, game, rule = self._table, holder.game, holder.game.concentration
        if not rule:
            return True
        stake = Stake(kind=CONCENTRATION, entry=ledger.next_number(table.scope), effects=held.effects)
        planned = checks.plan_save(game, holder.sheet, rule.save, rule.difficulty(wound)).but(stake=stake)
        roll, sheet = roll_rules.apply_waiting_bonus(
            game, holder.sheet, planned.thrown(table.dice), started=False
        )
        self._put(holder, sheet)
        self._why = self._why._replace(gm_only=self._why.gm_only or ROLLED_DICE)
        keep_roll(table, holder._replace(sheet=sheet), roll)
        return not roll.failed
