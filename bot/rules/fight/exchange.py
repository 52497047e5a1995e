"""An exchange: the rolls of whatever was done with one command. Its outcome is a pure function of those
rolls, so Fate changes one and the same function settles it again."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.rules.game import HP, Concentration
from bot.rules.play import damage
from bot.rules.play.rolls import Roll
from bot.rules.sheets.kit import Effect, Hold, Modifier
from bot.rules.value import Value

Role = Literal[
    "attack", "evasion", "damage", "critical", "guard", "save", "concentration",
    "casting", "healing", "shared_damage", "saved_damage",
]  # fmt: skip
OF_A_CAST: tuple[Role, ...] = ("casting", "healing", "shared_damage", "saved_damage")
OF_THE_TARGET: tuple[Role, ...] = ("evasion", "guard", "save", "concentration")
_OF_A_BLOW: tuple[Role, ...] = ("attack", "evasion", "damage", "critical", "guard", "save", "concentration")
# Besides attacks with weapons and spells, which were stored before there were others.
Kind = Literal["action", "opposed", "hazard"]
Slot = tuple[int, str]  # where an effect goes: its bearer's id, and its name


class Blow(Value):
    """One attack, or what a spell or an action does to one target."""

    attacker: int
    target: int
    weapon: str = ""
    attack: Roll | None = None
    evasion: Roll | None = None  # set against the attack, or against a casting roll
    defence: int | None = None  # with neither of these two, nor a save, it can't miss
    damage: Roll | None = None
    guard: Roll | None = None
    critical: Roll | None = None  # the damage dice again
    struck: bool = False  # whether what follows a hit has been thrown
    displaced: Effect | None = None  # the target's effect of the same name, from before
    hp_missing: int | None = None  # the most that healing could give the target back
    step: int | None = None  # which of the exchange's `casts` it belongs to
    save: Roll | None = None  # judged by itself
    defences: tuple[Modifier, ...] = ()  # the target's, against these types of damage
    immune: bool = False  # to the effect
    evades: bool = False  # whether the target takes half on a failed save, and none on a success
    concentration: Roll | None = None  # thrown once the target is hurt
    critical_if_hit: bool = False  # whatever its die shows


class Cast(Value):
    """The part of a spell, or of one step of an action, that is the same for every target."""

    spell: str  # its name
    caster: int
    intensity: int  # or its level
    casting: Roll | None = None
    healing: Roll | None = None
    harms: bool = False
    fixed_harm: int | None = None  # or else the margin
    effect: Effect | None = None
    fuel: int = 0  # the HP that the caster paid
    aims: bool = False  # whether it has to hit, so that a save decides only the effect
    shared_damage: Roll | None = None
    saved_damage: Roll | None = None  # what those who save take
    halves: bool = False  # whether they take half instead
    temporary: bool = False  # whether the healing is temporary HP
    effect_name: str | None = None

    @property
    def leaves(self) -> str:
        """The name of its effect."""
        return self.effect_name or self.spell


class Held(Value):
    """All that one character's concentration kept going when an exchange began."""

    hold: Hold
    effects: tuple[tuple[int, str, Effect], ...]  # each with its bearer and its name
    given_up: bool = False  # for this very action


class Exchange(Value):
    """Every roll of one command, with the rules that settle them."""

    blows: tuple[Blow, ...]
    ties_hit: bool = False
    least: int = 0  # HP that a hit takes
    cast: Cast | None = None  # of a spell
    critical: int | None = None  # the face that always hits
    adds_margin: bool = False
    fumble: int | None = None  # the face that always misses
    kind: Kind | None = None
    name: str = ""  # of an action
    level: int | None = None  # if that is above its least
    casts: tuple[Cast, ...] = ()  # of any of those kinds
    holds: tuple[Held, ...] = ()
    concentration: Concentration | None = None
    ask: int | None = None  # the call for a check that a hazard answers


class Result(NamedTuple):
    """What one blow does to its target."""

    lands: bool
    hp: int  # negative for a wound, and never capped by what the target has


class RollRef(NamedTuple):
    """Where a roll is in an exchange. For a roll of a cast, `blow` is the number of the cast."""

    blow: int
    role: Role


def casts_of(exchange: Exchange) -> tuple[Cast, ...]:
    """Its spell, or the steps of its action."""
    return (exchange.cast,) if exchange.cast else exchange.casts


def cast_of(exchange: Exchange, blow: Blow) -> Cast | None:
    """The spell or the step that a blow belongs to. An attack with a weapon has none."""
    return exchange.cast if blow.step is None else exchange.casts[blow.step]


def _aimed_roll(exchange: Exchange, blow: Blow) -> Roll | None:
    cast = None if blow.attack else cast_of(exchange, blow)
    return cast.casting if cast else blow.attack


def attack_and_defence(exchange: Exchange, blow: Blow) -> tuple[int, int] | None:
    """What the roll to hit counts for, and what it is set against; None if it can't miss."""
    roll = _aimed_roll(exchange, blow)
    against = blow.evasion.score if blow.evasion else blow.defence
    return None if roll is None or against is None else (roll.score, against)


def is_critical(exchange: Exchange, blow: Blow) -> bool:
    """Whether an attack doubles its damage dice."""
    return _shows_critical(exchange, blow) or (blow.critical_if_hit and lands(exchange, blow))


def _shows_critical(exchange: Exchange, blow: Blow) -> bool:
    return bool(exchange.critical and blow.attack and blow.attack.natural >= exchange.critical)


def is_fumble(exchange: Exchange, blow: Blow) -> bool:
    """Whether an attack's die shows the face that always misses."""
    return bool(exchange.fumble and blow.attack and blow.attack.natural <= exchange.fumble)


def is_aimed(exchange: Exchange, blow: Blow) -> bool:
    """Whether a blow is an attack, which hits or misses."""
    cast = cast_of(exchange, blow)
    return not cast or cast.aims


def lands(exchange: Exchange, blow: Blow) -> bool:
    """Whether an attack hits, or anything else takes hold."""
    if blow.save and not is_aimed(exchange, blow):
        return blow.save.failed
    roll, totals = _aimed_roll(exchange, blow), attack_and_defence(exchange, blow)
    if (roll and (roll.way or roll.fails_by is not None) and roll.failed) or is_fumble(exchange, blow):
        return False
    if not totals or _shows_critical(exchange, blow):
        return True
    return totals[0] >= totals[1] if exchange.ties_hit else totals[0] > totals[1]


def leaves_effect(exchange: Exchange, blow: Blow) -> bool:
    """Whether a blow puts an effect on its target."""
    cast = cast_of(exchange, blow)
    if not (cast and cast.effect) or blow.immune or not lands(exchange, blow):
        return False
    return not blow.save or blow.save.failed


def margin(exchange: Exchange, blow: Blow) -> int:
    """What an attack had to spare, in a game where that adds to its damage."""
    if not (exchange.adds_margin and blow.attack):
        return 0
    rolled, against = attack_and_defence(exchange, blow) or (blow.attack.score, 0)
    return max(0, rolled - against)


def losses(exchange: Exchange, blow: Blow) -> dict[str, int]:
    """By pool, what a blow takes from its target. One that lands must have had its damage thrown."""
    cast, has_landed = cast_of(exchange, blow), lands(exchange, blow)
    if blow.damage:
        return _losses_to_a_hit(exchange, blow, blow.damage) if has_landed else {}
    if cast and cast.harms and has_landed and (totals := attack_and_defence(exchange, blow)):
        harm = totals[0] - totals[1] if cast.fixed_harm is None else cast.fixed_harm
        return {HP: damage.after_defences(harm, (), blow.defences)}
    if not cast or not (roll := cast.shared_damage if has_landed or cast.halves else cast.saved_damage):
        return {}
    halves = 2 if not cast.halves else 1 + has_landed - blow.evades
    amounts = [max(0, amount) * halves // 2 for amount in roll.share_totals]
    return damage.by_pool(roll, amounts, blow.defences)


def _losses_to_a_hit(exchange: Exchange, blow: Blow, roll: Roll) -> dict[str, int]:
    amounts = list(roll.share_totals)
    amounts[0] += margin(exchange, blow)
    if blow.critical and is_critical(exchange, blow):
        amounts = [once + again for once, again in zip(amounts, blow.critical.share_totals, strict=True)]
    if blow.save and blow.save.faces and not blow.save.failed:
        amounts = damage.after_save(roll, amounts)
    lost = damage.by_pool(roll, amounts, blow.defences)
    if HP in lost:
        least = 0 if blow.defences and lost[HP] < sum(amounts) else exchange.least
        lost[HP] = max(least, lost[HP] - (blow.guard.totals[0] if blow.guard else 0))
    return {pool: max(0, amount) for pool, amount in lost.items()}


def result(exchange: Exchange, blow: Blow) -> Result:
    """What a blow comes to. One that lands must have had its damage thrown."""
    cast, has_landed = cast_of(exchange, blow), lands(exchange, blow)
    if cast and cast.healing and has_landed:
        return Result(True, 0 if cast.temporary else max(0, cast.healing.totals[0]))
    return Result(has_landed, -losses(exchange, blow).get(HP, 0))


def temporary_hp(exchange: Exchange, blow: Blow) -> int:
    """Those that a blow gives its target."""
    cast = cast_of(exchange, blow)
    return max(1, cast.healing.totals[0]) if cast and cast.healing and cast.temporary else 0


def hp_moved(exchange: Exchange) -> dict[int, int]:
    """By character, the HP that the blows give or take. Every target is in it, missed or not."""
    moved = Counter[int]()
    for blow in exchange.blows:
        moved[blow.target] += result(exchange, blow).hp
    return dict(moved)


def concentration_roll(exchange: Exchange, blow: Blow) -> Roll | None:
    """The target's roll to keep concentrating, against the difficulty that the blow's damage sets."""
    roll, rule = blow.concentration, exchange.concentration
    if not (roll and roll.faces and rule) or (wound := -result(exchange, blow).hp) <= 0:
        return None
    return roll.but(difficulty=roll.judge.difficulty(rule.difficulty(wound), True))


def breaks_concentration(exchange: Exchange, blow: Blow) -> bool:
    """Whether the target has failed that roll."""
    roll = concentration_roll(exchange, blow)
    return bool(roll and roll.failed)


def effects_left(exchange: Exchange) -> dict[Slot, Effect | None]:
    """What is now wherever the exchange could have put an effect."""
    left: dict[Slot, Effect | None] = {}
    for blow in exchange.blows:
        if (cast := cast_of(exchange, blow)) and cast.effect:
            slot = blow.target, cast.leaves
            left[slot] = cast.effect if leaves_effect(exchange, blow) else left.get(slot, blow.displaced)
    return left


def actor_ids(exchange: Exchange) -> list[int]:
    """Those who did something. To suffer a hazard is no deed."""
    ids = [*(cast.caster for cast in casts_of(exchange)), *(blow.attacker for blow in exchange.blows)]
    return [] if exchange.kind == "hazard" else list(dict.fromkeys(ids))


def participant_ids(exchange: Exchange) -> list[int]:
    """Everyone who takes part, attackers first; and last, those under a concentration that it may end."""
    blows = exchange.blows
    ids = [cast.caster for cast in casts_of(exchange)]
    ids += [*(blow.attacker for blow in blows), *(blow.target for blow in blows)]
    return list(dict.fromkeys([*ids, *(bearer for held in exchange.holds for bearer, _, _ in held.effects)]))


def blows_at(exchange: Exchange, spot: RollRef) -> list[Blow]:
    """The blows that a roll bears on: a cast's bear on all of its own."""
    if spot.role not in OF_A_CAST:
        return [exchange.blows[spot.blow]]
    return [blow for blow in exchange.blows if exchange.cast or blow.step == spot.blow]


def roll_at(exchange: Exchange, spot: RollRef) -> Roll:
    """The roll that one of `roll_refs` points to."""
    holders = casts_of(exchange) if spot.role in OF_A_CAST else exchange.blows
    roll: Roll = getattr(holders[spot.blow], spot.role)
    return roll


def roller_at(exchange: Exchange, spot: RollRef) -> int:
    """Whose roll that is."""
    if spot.role in OF_A_CAST:
        return casts_of(exchange)[spot.blow].caster
    blow = exchange.blows[spot.blow]
    return blow.target if spot.role in OF_THE_TARGET else blow.attacker


def with_roll(exchange: Exchange, spot: RollRef, roll: Roll) -> Exchange:
    """The exchange with another roll at a spot."""
    if exchange.cast and spot.role in OF_A_CAST:
        return exchange.but(cast=exchange.cast.but(**{spot.role: roll}))
    field = "casts" if spot.role in OF_A_CAST else "blows"
    holders = list(getattr(exchange, field))
    holders[spot.blow] = holders[spot.blow].but(**{spot.role: roll})
    return exchange.but(**{field: tuple(holders)})


def roll_refs(exchange: Exchange, *, counting: bool = True) -> Iterator[RollRef]:
    """The rolls that are `counting` as things stand, which a miss's damage is not; or else all of them."""
    for holders, roles in ((casts_of(exchange), OF_A_CAST), (exchange.blows, _OF_A_BLOW)):
        for number, holder in enumerate(holders):
            for role in roles:
                if getattr(holder, role) and (not counting or _counts(exchange, RollRef(number, role))):
                    yield RollRef(number, role)


def _counts(exchange: Exchange, spot: RollRef) -> bool:
    if spot.role in ("attack", "evasion", "casting", "healing"):
        return True
    blows = blows_at(exchange, spot)
    match spot.role:
        case "shared_damage":
            return casts_of(exchange)[spot.blow].halves or any(lands(exchange, blow) for blow in blows)
        case "saved_damage":
            return not all(lands(exchange, blow) for blow in blows)
        case "concentration":
            return bool(concentration_roll(exchange, blows[0]))
        case "save" if not is_aimed(exchange, blows[0]):
            return True
    return lands(exchange, blows[0]) and (spot.role != "critical" or is_critical(exchange, blows[0]))
