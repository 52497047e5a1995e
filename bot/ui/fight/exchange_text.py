"""An exchange in words. Of a foe, the table is told only totals, the damage dealt and its condition."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.actions.core.targets import pack_name
from bot.actions.fight.exchanges import PlayedExchange
from bot.names import a_few
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import Blow, RollRef
from bot.rules.game import HP
from bot.rules.game.judging import Count, Under
from bot.rules.play.rolls import Roll
from bot.ui.frame.text import bold, dotted, escape, lines, shorten, small
from bot.ui.wording import kit_text
from bot.ui.wording.changes import announce_condition, fate_line
from bot.ui.wording.roll_text import describe_terms, state_result
from bot.ui.wording.sheet_text import health_line

_TOLD_ONE_BY_ONE = 4
_FALLS_AS_HEADINGS = 2
_CROWD, _NAME_IN_A_CROWD = 12, 20  # so that fifty targets fit one message
_HEALTH_BARS = 6
_EFFECT_ROOM = 200
_DOWN = {"up": "", "unconscious": " 💤", "dead": " 💀"}


def name_group(characters: list[Character]) -> str:
    """Several of one pack go by its name. This is plain text."""
    names = [each.name for each in characters]
    packs = {pack_name(name) for name in names}
    if len(names) > 1 and len(packs) == 1 and (pack := packs.pop()):
        return f"{pack} ×{len(names)}"
    return a_few(names, 3)


def _total(roll: Roll) -> str:
    words = f" ({escape(words)})" if (words := _outcome_in_words(roll)) else ""
    total = state_result(roll, is_hidden=True) if isinstance(roll.way, Count) else f"**{roll.totals[0]}**"
    return f"{escape(roll.check or '')}\xa0{total}{words}"


def _outcome_in_words(roll: Roll) -> str:
    """A total says little in a game where it is set against the roller's own ability."""
    if roll.words or not isinstance(roll.way, Under):
        return roll.words
    return "Failure" if roll.failed else "Success"


def heading(played: PlayedExchange) -> str:
    """Who does what to whom."""
    exchange, sides = played.exchange, played.sides
    targets = [sides[each] for each in dict.fromkeys(blow.target for blow in exchange.blows)]
    if cast := exchange.cast:
        whom = f" on {bold(name_group(targets))}" if targets else ""
        is_told = cast.intensity > 1 and not sides[cast.caster].has_secret_numbers
        intensity = f"Intensity {cast.intensity}" if is_told else None
        return dotted(f"{bold(sides[cast.caster].name)} casts {bold(cast.spell)}{whom}", intensity)
    by = [sides[each] for each in dict.fromkeys(blow.attacker for blow in exchange.blows)]
    weapon = None if any(each.has_secret_numbers for each in by) else escape(exchange.blows[0].weapon)
    verb = "attacks" if len(by) == 1 else "attack"
    return dotted(f"⚔️ {bold(name_group(by))} {verb} {bold(name_group(targets))}", weapon)


def _falls(played: PlayedExchange) -> Iterator[str]:
    turned = [(played.before[key], each.sheet) for key, each in played.sides.items() if key in played.before]
    turned = [(before, after) for before, after in turned if before.condition != after.condition]
    if len(turned) <= _FALLS_AS_HEADINGS:
        yield from (announce_condition(*pair) for pair in turned)
    elif down := sum(after.condition != "up" for _, after in turned):
        yield f"### {down} down"


def _describe_healing(target: Character, whom: str, rolled: int, missing: int | None) -> str:
    """What a foe regains would tell how hurt it was, so of a foe the table hears only the roll."""
    if target.has_secret_numbers or missing is None:
        return f"{whom} is healed for **{rolled:,}**"
    hp = escape(target.game.words.hp)
    return (
        f"{whom} regains **{min(rolled, missing):,}** {hp}" if missing else f"{whom} is at full {hp} already"
    )


def _describe_effect(played: PlayedExchange) -> Iterator[str]:
    """What the ✨ on each target stands for. The figures of a foe's spell stay hidden."""
    exchange, cast = played.exchange, played.exchange.cast
    if not (cast and cast.effect and any(rules.lands(exchange, blow) for blow in exchange.blows)):
        return
    caster = played.sides[cast.caster]
    figures = "" if caster.has_secret_numbers else kit_text.effect_line(cast.effect, caster.game.words)
    yield dotted(f"✨ {bold(cast.spell)} is in effect", escape(shorten(figures, _EFFECT_ROOM)))


def _verdict(played: PlayedExchange, blow: Blow, whom: str) -> str:
    cast, result = played.exchange.cast, rules.result(played.exchange, blow)
    if not result.lands:
        return f"🛡️ {whom} resists" if cast else f"❌ Misses {whom}"
    effect = " ✨" if cast and cast.effect else ""
    if cast and cast.healing:
        return f"💚 {_describe_healing(played.sides[blow.target], whom, result.hp, blow.hp_missing)}{effect}"
    if result.hp or not cast:
        return f"💥 **{-result.hp:,}** damage to {whom}{effect}"
    return f"✨ Takes hold of {whom}"


def _describe_rolls(played: PlayedExchange, blow: Blow) -> str:
    target, against = played.sides[blow.target], _total(blow.evasion) if blow.evasion else None
    if blow.defence is not None and played.exchange.cast:
        return "Can't evade"
    if blow.defence is not None and not target.has_secret_numbers:
        name = target.game.attack.against if target.game.attack else None
        against = f"{escape(name or '')}\xa0**{blow.defence}**"
    aim = " against ".join(filter(None, [_total(blow.attack) if blow.attack else None, against]))
    if not (blow.damage and rules.lands(played.exchange, blow)):
        return aim
    exchange, wound, dealt = played.exchange, _total(blow.damage), blow.damage.totals[0]
    if blow.critical and rules.is_critical(exchange, blow):
        wound, dealt = f"{wound} and {_total(blow.critical)}", dealt + blow.critical.totals[0]
    is_hidden = target.has_secret_numbers
    if spare := rules.margin(exchange, blow):
        is_telling = is_hidden and blow.defence is not None  # the roll less this is the foe's defence
        wound += " and what it had to spare" if is_telling else f" and **{spare}** to spare"
        dealt += spare
    if blow.guard:
        stopped = escape(blow.guard.check or "") if is_hidden and not blow.guard.faces else _total(blow.guard)
        wound, dealt = f"{wound} less {stopped}", dealt - blow.guard.totals[0]
    if dealt < exchange.least:
        wound += f", but at least {exchange.least}"
    return dotted(aim or "Can't evade", wound)


def _one_by_one(played: PlayedExchange) -> Iterator[str]:
    exchange, sides = played.exchange, played.sides
    several_attack = len({blow.attacker for blow in exchange.blows}) > 1
    for blow in exchange.blows:
        by = escape(sides[blow.attacker].name) if several_attack else None
        yield _verdict(played, blow, bold(sides[blow.target].name))
        yield small(dotted(by, _describe_rolls(played, blow)))


def shorten_name(name: str, room: int) -> str:
    """A name cut to fit, which keeps its number in its pack."""
    pack = pack_name(name)
    number = name.removeprefix(pack or name)[:4]
    return shorten(pack or name, room - len(number)) + number


def _by_target(played: PlayedExchange) -> Iterator[str]:
    exchange = played.exchange
    targets = list(dict.fromkeys(blow.target for blow in exchange.blows))
    for target in (played.sides[each] for each in targets):
        blows = [blow for blow in exchange.blows if blow.target == target.id]
        whom = (
            escape(shorten_name(target.name, _NAME_IN_A_CROWD))
            if len(targets) > _CROWD
            else bold(target.name)
        )
        down = _DOWN[target.sheet.condition]
        if exchange.cast:
            save = blows[0].evasion
            yield _verdict(played, blows[0], whom) + (f" ({save.totals[0]})" if save else "") + down
            continue
        hits = [result for blow in blows if (result := rules.result(exchange, blow)).lands]
        lost = -sum(hit.hp for hit in hits)
        outcome = f"💥 **{lost:,}** damage to {whom}" if hits else f"❌ Misses {whom}"
        yield dotted(outcome + down, f"{len(hits)} of {len(blows)} hit" if len(blows) > 1 else None)


def _pools_left(played: PlayedExchange) -> Iterator[str]:
    """The players' HP where it has moved, and what whoever acted has left."""
    exchange, sides = played.exchange, played.sides
    moved = [each for key, each in sides.items() if each.sheet.hp != played.before.get(key, each.sheet).hp]
    players = [each for each in moved if not each.has_secret_numbers]
    for each in players if len(players) <= _HEALTH_BARS else ():
        yield lines(small(escape(each.name)), health_line(each.game, each.sheet))
    actor = played.twist.payer if played.twist else sides[rules.participant_ids(exchange)[0]]
    if not actor.has_secret_numbers:
        was = played.before.get(actor.id, actor.sheet).pools
        spent = {
            name: pool for name, pool in actor.sheet.pools.items() if name != HP and pool != was.get(name)
        }
        levels = [f"{escape(name)}\xa0{pool.current:,}/{pool.max:,}" for name, pool in spent.items()]
        yield small(dotted(escape(actor.name), *levels, fate_line(actor)))


def _fate_line(played: PlayedExchange) -> str:
    if not (twist := played.twist):
        return ""
    roll = rules.roll_at(played.exchange, twist.spot)
    use = "to re-roll" if roll.rerolls != twist.was.rerolls else f"for +{roll.bonuses[-1].amount} on"
    whose = name_roll(played, twist.spot) if twist.forced else roll.check or ""
    is_same = twist.was.totals == roll.totals and roll.rerolls == twist.was.rerolls
    change = escape(whose) + ("" if is_same else f": ~~{twist.was.totals[0]}~~ → **{roll.totals[0]}**")
    return small(f"✨ {escape(twist.payer.name)} spends {twist.payer.game.words.fate} {use} {change}")


def _casting_and_fuel(played: PlayedExchange) -> Iterator[str]:
    if not (cast := played.exchange.cast):
        return
    caster = played.sides[cast.caster]
    words = caster.game.words
    if cast.casting:
        yield _total(cast.casting)
    if cast.fuel and not caster.has_secret_numbers:
        yield small(
            f"🩸 {escape(caster.name)} burns {cast.fuel:,} {words.hp} and {words.so_much_fate(1)} as fuel"
        )


def _own_terms(played: PlayedExchange) -> Iterator[str]:
    """A single blow has room for the players' dice."""
    exchange = played.exchange
    for spot in rules.roll_refs(exchange) if len(exchange.blows) <= 1 else ():
        roll, roller = rules.roll_at(exchange, spot), played.sides[rules.roller_at(exchange, spot)]
        if roll.faces and not roller.has_secret_numbers:
            yield small(f"{escape(roll.check or '')}: {describe_terms(roll, roller.game.words)}")


def summary(played: PlayedExchange) -> str:
    """What the table is told: the result first, and then how it came about."""
    blows = _one_by_one if len(played.exchange.blows) <= _TOLD_ONE_BY_ONE else _by_target
    parts = (
        _casting_and_fuel(played),
        blows(played),
        _describe_effect(played),
        _falls(played),
        _own_terms(played),
        _pools_left(played),
    )
    return lines(_fate_line(played), heading(played), *(line for part in parts for line in part))


def name_roll(played: PlayedExchange, spot: RollRef) -> str:
    """Such as “Wolf 2's Dodge”. This is plain text."""
    exchange = played.exchange
    return f"{played.sides[rules.roller_at(exchange, spot)].name}'s {rules.roll_at(exchange, spot).check}"


def describe_blow(played: PlayedExchange, spot: RollRef) -> str:
    """Which attack of several a roll belongs to. This is plain text."""
    exchange = played.exchange
    if len(exchange.blows) < 2 or exchange.cast:
        return ""
    blow = exchange.blows[spot.blow]
    return f"Attack {spot.blow + 1}: {played.sides[blow.attacker].name} on {played.sides[blow.target].name}"


def every_roll(played: PlayedExchange) -> Iterator[str]:
    """Each roll with its dice and terms, as far as the viewer may see them."""
    exchange, last = played.exchange, ""
    for spot in rules.roll_refs(exchange):
        roll, roller = rules.roll_at(exchange, spot), played.sides[rules.roller_at(exchange, spot)]
        is_seen = played.seen_by_gm or not roller.has_secret_numbers
        if not (is_seen or roll.faces):
            continue  # with no dice, it is one of a foe's own numbers
        title = describe_blow(played, spot)
        yield lines(
            bold(title) if title != last else None,
            f"{escape(name_roll(played, spot))} {state_result(roll, is_hidden=not is_seen)}",
            small(describe_terms(roll, roller.game.words)) if is_seen else None,
        )
        last = title
    defences = {blow.target: blow.defence for blow in exchange.blows if blow.defence}
    for key, foe in played.sides.items():
        if foe.has_secret_numbers and played.seen_by_gm:
            defence = f"{defences[key]} to hit" if key in defences else None
            yield lines(dotted(bold(foe.name), defence), health_line(foe.game, foe.sheet))
