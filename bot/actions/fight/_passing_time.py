"""What becomes of each fighter's effects and pools as one turn ends and the next begins."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from bot.actions.core.changes import Edit, EntryNote, prepare_edit
from bot.actions.core.characters import Character, load_whole
from bot.actions.core.table import Table
from bot.actions.fight import _long_fights, _rounds
from bot.dice import Source
from bot.rules import amounts
from bot.rules.fight import effects
from bot.rules.fight.initiative import Place, has_come
from bot.rules.game import HP
from bot.rules.play import pools, rolls
from bot.rules.play.rolls import ENDING, Roll, Stake
from bot.rules.sheets.kit import Modifier, Moment
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo import replay
from bot.rules.undo.ledger import HP_NOW
from bot.store.initiative import Deed, Fight


class Tick(NamedTuple):
    """What an effect did as its bearer's turn began."""

    character_id: int
    effect: str
    pool: str
    amount: int


class Handover(NamedTuple):
    """How the turn passes."""

    fight: Fight  # as it was
    round: int
    coming: Place | None  # whose turn begins; nobody's does if it had begun before a delay
    living: tuple[Place, ...]
    ending: frozenset[int]  # the ids of those whose effects see their turn end
    beginning: frozenset[int]  # and begin
    why: EntryNote

    def has_come(self, moment: Moment) -> bool:
        """Whether the turn that begins is one that an effect was waiting for."""
        return bool(self.coming and has_come(moment, self.fight.id, self.round, self.coming, self.living))


class Passed(NamedTuple):
    """What that does to one fighter."""

    edit: Edit | None
    ticks: list[Tick]
    thrown: dict[str, int]  # how the ticks' dice fell
    expired: list[str]  # but for the hidden, and those that a save has ended
    saves: list[Roll]  # against effects, as the turn ended
    recharged: list[str]  # the actions that are back


def pass_time(table: Table, handover: Handover, fighters: Sequence[Character]) -> list[Passed]:
    """Works out what a handover does to each fighter, and saves nothing."""

    def work(table: Table, fighters: Sequence[Character]) -> list[Passed]:
        taken_back = _TakenBack(table, handover)
        return [_PassingTime(table, handover, taken_back, each).play() for each in fighters]

    return _long_fights.work_on_each(table, handover, fighters, work)


class _TakenBack:
    """What holds from an earlier time that the fight got this far, before it went back."""

    def __init__(self, table: Table, handover: Handover) -> None:
        self._table, self._handover = table, handover
        self.dice = _rounds.KeptDice(table, handover.fight.id)

    @cached_property
    def deeds(self) -> dict[int, list[Deed]]:
        by_character: dict[int, list[Deed]] = {}
        for deed in _rounds.deeds_in_round(self._table, self._handover.fight.id, self._handover.round):
            by_character.setdefault(deed.character_id, []).append(deed)
        return by_character


class _PassingTime:
    """One fighter's sheet, through a handover."""

    def __init__(self, table: Table, handover: Handover, taken_back: _TakenBack, fighter: Character) -> None:
        self._table, self._handover, self._taken_back, self._fighter = table, handover, taken_back, fighter
        self._sheet = fighter.sheet
        self._asked: dict[str, Any] = {}
        self._refilled: list[str] = []
        self._ticks: list[Tick] = []
        self._thrown: dict[str, int] = {}
        self._saves: list[Roll] = []
        self._recharged: list[str] = []

    def play(self) -> Passed:
        handover, fighter = self._handover, self._fighter
        is_alive = fighter.sheet.condition != "dead"
        if fighter.id in handover.ending:
            self._sheet = effects.at_turns_end(self._sheet)
        if is_alive and fighter.id in handover.ending:
            self._save_against_effects()
        if is_alive and handover.round != handover.fight.round:
            self._refill()
        self._sheet = effects.at_moment(self._sheet, handover.has_come)
        if is_alive and fighter.id in handover.beginning:
            self._tick()
            self._sheet = effects.at_turns_start(self._sheet)
            self._recharge()
        for pool in self._refilled:
            self._spend_again(pool)
        edit = None
        if self._asked or self._sheet is not fighter.sheet:
            edit = Edit(fighter.id, fighter.owner_id, fighter.sheet, self._sheet, self._asked)
            edit = prepare_edit(self._table, handover.why, edit)
        shaken_off = {name for roll in self._saves if roll.stake for _, name, _ in roll.stake.effects}
        ended = {
            name: each for name, each in fighter.sheet.effects.items() if name not in self._sheet.effects
        }
        expired = [name for name, each in ended.items() if not (each.hidden or name in shaken_off)]
        ticks = [tick for tick in self._ticks if not fighter.sheet.effects[tick.effect].hidden]
        return Passed(edit, ticks, self._thrown, expired, self._saves, self._recharged)

    def _dice_for(self, round_number: int, name: str) -> Source:
        key = f"{round_number} {self._fighter.id} {zlib.crc32(name.encode())}"
        return self._taken_back.dice.source(key, self._thrown)

    def _save_against_effects(self) -> None:
        game = self._fighter.game
        for name, effect in self._sheet.effects.items():
            save = effect.save if effect.ends == "save" and name in self._sheet.effects else None
            if not (save and (planned := effects.plan_save(game, self._sheet, save))):
                continue
            stake = Stake(kind=ENDING, effects=((self._fighter.id, name, effect),))
            roll = planned.but(stake=stake).thrown(self._dice_for(self._handover.fight.round, f"save {name}"))
            roll, self._sheet = rolls.apply_waiting_bonus(game, self._sheet, roll, started=False)
            self._sheet = self._sheet if roll.failed else effects.without(self._sheet, [name])
            self._saves.append(roll)

    def _recharge(self) -> None:
        if not (used := self._sheet.used):
            return
        actions = load_whole(self._table, self._fighter).sheet.actions
        back = []
        for name in (each for each in used if each in actions):
            least = (uses := actions[name].uses) and uses.recharge
            if least == 1 or (
                least and next(self._dice_for(self._handover.round, f"uses {name}")(6)) >= least
            ):
                back.append(name)
                self._recharged += [name] * (least != 1)
        if back:
            self._sheet = self._sheet.but(
                used={name: gone for name, gone in used.items() if name not in back}
            )

    def _refill(self) -> None:
        game = self._fighter.game
        self._sheet = pools.new_round(game, self._sheet)
        self._refilled = [name for name, rule in game.pools.items() if rule.each_round]
        self._asked |= {f"pools.{name}": "full" for name in self._refilled}

    def _spend_again(self, pool: str) -> None:
        """What was spent in this round before it was taken back stays spent."""
        path, total = f"pools.{pool}", 0
        for deed in self._taken_back.deeds.get(self._fighter.id, ()):
            if moved := replay.pool_movement(deed.fields, path):
                self._asked[replay.carried_path(path, deed.entry)] = moved if deed.stands else 0
                total += moved if deed.stands else 0
        if total:
            self._sheet = pools.apply_tick(self._sheet, pool, total)

    def _tick(self) -> None:
        ticks = [
            Tick(self._fighter.id, name, each.of, self._throw(name, each))
            for name, effect in self._sheet.effects.items()
            for each in effect.each_turn
            if (held := self._sheet.pools.get(each.of)) and not (effect.innate and held.current == held.max)
        ]
        for pool in dict.fromkeys(tick.pool for tick in ticks):
            of_pool = [tick for tick in ticks if tick.pool == pool]
            amount = sum(tick.amount for tick in of_pool)
            is_secret = self._fighter.has_secret_numbers  # what a foe regains would tell how hurt it was
            self._ticks += of_pool if is_secret else _as_regained(of_pool, self._sheet, pool)
            self._sheet = pools.apply_tick(self._sheet, pool, amount)
            if pool in self._refilled:
                self._asked[replay.tick_path(f"pools.{pool}")] = amount
            elif pool == HP:
                self._asked[HP_NOW] = amount

    def _throw(self, effect_name: str, modifier: Modifier) -> int:
        amount = amounts.read(modifier.by)
        if not amount.dice:
            return amount.flat
        # The ledger keeps this key for good, so it holds nobody's words.
        digest = zlib.crc32(f"{effect_name} {modifier.of} {modifier.by}".encode())
        key, earlier = f"{self._handover.round} {self._fighter.id} {digest}", self._taken_back.dice.earlier
        self._thrown[key] = earlier[key] if key in earlier else amount.thrown(self._table.dice)
        return self._thrown[key]


def _as_regained(ticks: list[Tick], sheet: Sheet, pool: str) -> list[Tick]:
    """One pool's ticks, less what it has no room for. A gain that comes to nothing is left out."""
    room = sheet.pools[pool].max - sheet.pools[pool].current - sum(min(0, tick.amount) for tick in ticks)
    kept = []
    for tick in ticks:
        gain = min(tick.amount, room)
        room -= max(0, gain)
        if gain:
            kept.append(tick._replace(amount=gain))
    return kept
