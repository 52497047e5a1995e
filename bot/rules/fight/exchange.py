"""An exchange: the rolls of an attack, a volley or a spell. Its outcome is a pure function of those rolls, so
Fate changes one and the same function settles it again."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.rules.play.rolls import Roll
from bot.rules.sheets.kit import Effect
from bot.rules.value import Value

Role = Literal["attack", "evasion", "damage", "critical", "guard", "casting", "healing"]
_OF_A_BLOW: tuple[Role, ...] = ("attack", "evasion", "damage", "critical", "guard")
_OF_A_CAST: tuple[Role, ...] = ("casting", "healing")


class Blow(Value):
    """One attack, or what a spell does to one target."""

    attacker: int
    target: int
    weapon: str = ""
    attack: Roll | None = None
    evasion: Roll | None = None  # against a spell, the save
    defence: int | None = None  # with neither of these two, it can't miss
    damage: Roll | None = None
    guard: Roll | None = None
    critical: Roll | None = None  # the damage dice again
    struck: bool = False  # whether those two have been thrown
    displaced: Effect | None = None  # the target's effect of the spell's name, from before
    hp_missing: int | None = None  # the most that a healing spell could give the target back


class Cast(Value):
    """The part of a spell that is the same for every target."""

    spell: str
    caster: int
    intensity: int
    casting: Roll | None = None
    healing: Roll | None = None
    harms: bool = False
    fixed_harm: int | None = None  # or else the margin
    effect: Effect | None = None
    fuel: int = 0  # the HP that the caster paid


class Exchange(Value):
    """Every roll of one command's attacks or spell, with the rules that settle them."""

    blows: tuple[Blow, ...]
    ties_hit: bool = False
    least: int = 0  # HP that a hit takes
    cast: Cast | None = None
    critical: int | None = None  # the face that always hits
    adds_margin: bool = False


class Result(NamedTuple):
    """What one blow does to its target."""

    lands: bool
    hp: int  # negative for a wound, and never capped by what the target has


class RollRef(NamedTuple):
    """Where a roll is in an exchange. A spell's own rolls count as its first blow's."""

    blow: int
    role: Role


def attack_and_defence(exchange: Exchange, blow: Blow) -> tuple[int, int] | None:
    """What the roll to hit counts for, and what it is set against; None if it can't miss."""
    roll = exchange.cast.casting if exchange.cast else blow.attack
    against = blow.evasion.score if blow.evasion else blow.defence
    return None if roll is None or against is None else (roll.score, against)


def is_critical(exchange: Exchange, blow: Blow) -> bool:
    """Whether an attack's die shows the face that doubles its damage dice."""
    return bool(exchange.critical and blow.attack and blow.attack.natural >= exchange.critical)


def lands(exchange: Exchange, blow: Blow) -> bool:
    """Whether an attack hits, or a spell takes."""
    roll, totals = exchange.cast.casting if exchange.cast else blow.attack, attack_and_defence(exchange, blow)
    if roll and roll.way and roll.failed:
        return False
    if not totals or is_critical(exchange, blow):
        return True
    return totals[0] >= totals[1] if exchange.ties_hit else totals[0] > totals[1]


def margin(exchange: Exchange, blow: Blow) -> int:
    """What an attack had to spare, in a game where that adds to its damage."""
    if not (exchange.adds_margin and blow.attack):
        return 0
    rolled, against = attack_and_defence(exchange, blow) or (blow.attack.score, 0)
    return max(0, rolled - against)


def result(exchange: Exchange, blow: Blow) -> Result:
    """What a blow comes to. One that lands must have had its damage thrown."""
    if not lands(exchange, blow):
        return Result(False, 0)
    cast, totals = exchange.cast, attack_and_defence(exchange, blow)
    if blow.damage:
        stopped = blow.guard.totals[0] if blow.guard else 0
        again = blow.critical.totals[0] if blow.critical and is_critical(exchange, blow) else 0
        return Result(
            True, -max(exchange.least, blow.damage.totals[0] + again + margin(exchange, blow) - stopped)
        )
    if cast and cast.healing:
        return Result(True, max(0, cast.healing.totals[0]))
    if cast and cast.harms and totals:
        return Result(True, -(totals[0] - totals[1] if cast.fixed_harm is None else cast.fixed_harm))
    return Result(True, 0)


def hp_moved(exchange: Exchange) -> dict[int, int]:
    """By character, the HP that the blows give or take. Every target is in it, missed or not."""
    moved = Counter[int]()
    for blow in exchange.blows:
        moved[blow.target] += result(exchange, blow).hp
    return dict(moved)


def participant_ids(exchange: Exchange) -> list[int]:
    """Everyone who takes part, attackers first."""
    caster = [exchange.cast.caster] if exchange.cast else []
    blows = exchange.blows
    return list(
        dict.fromkeys([*caster, *(blow.attacker for blow in blows), *(blow.target for blow in blows)])
    )


def roll_at(exchange: Exchange, spot: RollRef) -> Roll:
    """The roll that one of `roll_refs` points to."""
    roll: Roll = getattr(exchange.cast if spot.role in _OF_A_CAST else exchange.blows[spot.blow], spot.role)
    return roll


def roller_at(exchange: Exchange, spot: RollRef) -> int:
    """Whose roll that is."""
    if exchange.cast and spot.role in _OF_A_CAST:
        return exchange.cast.caster
    blow = exchange.blows[spot.blow]
    return blow.target if spot.role in ("evasion", "guard") else blow.attacker


def with_roll(exchange: Exchange, spot: RollRef, roll: Roll) -> Exchange:
    """The exchange with another roll at a spot."""
    if exchange.cast and spot.role in _OF_A_CAST:
        return exchange.but(cast=exchange.cast.but(**{spot.role: roll}))
    blows = list(exchange.blows)
    blows[spot.blow] = blows[spot.blow].but(**{spot.role: roll})
    return exchange.but(blows=tuple(blows))


def roll_refs(exchange: Exchange, *, counting: bool = True) -> Iterator[RollRef]:
    """The rolls that are `counting` as things stand, which a miss's damage is not; or else all of them."""
    for role in _OF_A_CAST:
        if exchange.cast and getattr(exchange.cast, role):
            yield RollRef(0, role)
    for number, blow in enumerate(exchange.blows):
        for role in _OF_A_BLOW if not counting or lands(exchange, blow) else _OF_A_BLOW[:2]:
            if getattr(blow, role) and (role != "critical" or not counting or is_critical(exchange, blow)):
                yield RollRef(number, role)
