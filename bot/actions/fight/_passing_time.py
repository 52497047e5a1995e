"""What becomes of each fighter's effects and pools as one turn ends and the next begins."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from bot.actions.core.changes import Edit, EntryNote, prepare_edit
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import _long_fights, _rounds
from bot.rules import amounts
from bot.rules.fight import effects
from bot.rules.fight.initiative import Place, has_come
from bot.rules.game import HP
from bot.rules.play import pools
from bot.rules.sheets.kit import Modifier, Moment
from bot.rules.sheets.sheet import Sheet
from bot.rules.undo import replay
from bot.rules.undo.ledger import HP_NOW
from bot.store import ledger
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
    expired: list[str]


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

    @cached_property
    def thrown(self) -> dict[str, int]:
        turns = ledger.undone_values(self._table.scope, f"turn.{self._handover.fight.id}")
        return {key: amount for turn in turns for key, amount in turn.get("ticks", {}).items()}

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

    def play(self) -> Passed:
        handover, fighter = self._handover, self._fighter
        is_alive = fighter.sheet.condition != "dead"
        if fighter.id in handover.ending:
            self._sheet = effects.at_turns_end(self._sheet)
        if is_alive and handover.round != handover.fight.round:
            self._refill()
        self._sheet = effects.at_moment(self._sheet, handover.has_come)
        if is_alive and fighter.id in handover.beginning:
            self._tick()
            self._sheet = effects.at_turns_start(self._sheet)
        for pool in self._refilled:
            self._spend_again(pool)
        edit = None
        if self._asked or self._sheet is not fighter.sheet:
            edit = Edit(fighter.id, fighter.owner_id, fighter.sheet, self._sheet, self._asked)
            edit = prepare_edit(self._table, handover.why, edit)
        expired = [name for name in fighter.sheet.effects if name not in self._sheet.effects]
        return Passed(edit, self._ticks, self._thrown, expired)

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
            if each.of in self._sheet.pools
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
        key, earlier = f"{self._handover.round} {self._fighter.id} {digest}", self._taken_back.thrown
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
