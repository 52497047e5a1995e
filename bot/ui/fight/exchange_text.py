"""An exchange in words. Of a foe, the table is told only totals, the damage dealt and its condition."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.actions.core.targets import pack_name
from bot.actions.fight.exchanges import PlayedExchange
from bot.language import game_term, number, tr, tr_context, tr_plural
from bot.names import a_few, listed
from bot.rules.fight import exchange as rules
from bot.rules.fight import gear
from bot.rules.fight.exchange import Blow, RollRef
from bot.rules.game import HP
from bot.rules.game.judging import Count, Under
from bot.rules.play.rolls import Roll
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import bold, dotted, escape, length, lines, mark, shorten, small, struck
from bot.ui.wording import kit_text
from bot.ui.wording.changes import announce_condition, describe_condition, fate_line
from bot.ui.wording.roll_text import describe_terms, state_result
from bot.ui.wording.sheet_text import health_line

_TOLD_ONE_BY_ONE = 4
_FALLS_AS_HEADINGS = 2
_CROWD = 12
_NAME_ROOMS = (20, 12, 8)  # tried in turn, so that fifty targets fit one message
_HEALTH_BARS = 6
_EFFECT_ROOM = 200
_ROOM = TEXT_LIMIT - 100  # leaves space for a line of news


def name_group(characters: list[Character]) -> str:
    """Several of one pack go by its name. This is plain text."""
    names = [each.name for each in characters]
    packs = {pack_name(name) for name in names}
    if len(names) > 1 and len(packs) == 1 and (pack := packs.pop()):
        return f"{pack} ×{len(names)}"
    return a_few(names, 3)


def title_of(roll: Roll) -> str:
    """TEMPORARY"""
    return game_term(roll.check or "")


def _total(roll: Roll) -> str:
    words = f" ({escape(words)})" if (words := _outcome_in_words(roll)) else ""
    total = state_result(roll, is_hidden=True) if isinstance(roll.way, Count) else f"**{roll.totals[0]}**"
    return f"{escape(title_of(roll))}\xa0{total}{words}"


def _outcome_in_words(roll: Roll) -> str:
    """A total says little in a game where it is set against the roller's own ability."""
    if roll.words or not isinstance(roll.way, Under):
        return roll.words
    return tr("Failure") if roll.failed else tr("Success")


def heading(played: PlayedExchange) -> str:
    """Who does what to whom."""
    exchange, sides = played.exchange, played.sides
    targets = [sides[each] for each in dict.fromkeys(blow.target for blow in exchange.blows)]
    if cast := exchange.cast:
        caster, spell = sides[cast.caster], bold(cast.spell)
        casts = (
            tr(
                "{name} casts {spell} on {targets}",
                name=bold(caster.name),
                spell=spell,
                targets=bold(name_group(targets)),
            )
            if targets
            else tr("{name} casts {spell}", name=bold(caster.name), spell=spell)
        )
        is_told = cast.intensity > 1 and not caster.has_secret_numbers
        return dotted(casts, tr("Intensity {intensity}", intensity=cast.intensity) if is_told else None)
    by = [sides[each] for each in dict.fromkeys(blow.attacker for blow in exchange.blows)]
    is_told = not any(each.has_secret_numbers for each in by)
    weapon = escape(gear.name_weapon(by[0].game, by[0].sheet, exchange.blows[0].weapon)) if is_told else None
    attacks = tr_plural(
        "{names} attacks {targets}",
        "{names} attack {targets}",
        len(by),
        names=bold(name_group(by)),
        targets=bold(name_group(targets)),
    )
    return dotted(mark("⚔️") + attacks, weapon)


def _falls(played: PlayedExchange) -> Iterator[str]:
    turned = [(played.before[key], each.sheet) for key, each in played.sides.items() if key in played.before]
    turned = [(before, after) for before, after in turned if before.condition != after.condition]
    if len(turned) <= _FALLS_AS_HEADINGS:
        yield from (announce_condition(*pair) for pair in turned)
    elif down := sum(after.condition != "up" for _, after in turned):
        # Translators: so many characters have fallen.
        yield "### " + tr_plural("{count} down", "{count} down", down)


def _describe_healing(target: Character, whom: str, rolled: int, missing: int | None) -> str:
    """What a foe regains would tell how hurt it was, so of a foe the table hears only the roll."""
    if target.has_secret_numbers or missing is None:
        return tr("{name} is healed for **{amount:,}**", name=whom, amount=rolled)
    if not missing:
        return tr("{name} is at full {HP} already", name=whom, words=target.game.words)
    return tr(
        "{name} regains **{amount:,}** {HP}", name=whom, amount=min(rolled, missing), words=target.game.words
    )


def _describe_effect(played: PlayedExchange) -> Iterator[str]:
    """What the ✨ on each target stands for. The figures of a foe's spell stay hidden."""
    exchange, cast = played.exchange, played.exchange.cast
    if not (cast and cast.effect and any(rules.lands(exchange, blow) for blow in exchange.blows)):
        return
    caster = played.sides[cast.caster]
    figures = "" if caster.has_secret_numbers else kit_text.effect_line(cast.effect, caster.game.words)
    yield dotted(
        mark("✨") + tr("{spell} is in effect", spell=bold(cast.spell)),
        escape(shorten(figures, _EFFECT_ROOM)),
    )


def _hit(whom: str, damage: int) -> str:
    return mark("💥") + tr("**{amount:,}** damage to {name}", amount=damage, name=whom)


def _miss(whom: str) -> str:
    return mark("❌") + tr("Misses {name}", name=whom)


def _verdict(played: PlayedExchange, blow: Blow, whom: str) -> str:
    cast, result = played.exchange.cast, rules.result(played.exchange, blow)
    if not result.lands:
        return mark("🛡️") + tr("{name} resists", name=whom) if cast else _miss(whom)
    effect = f" {mark('✨')}".rstrip() if cast and cast.effect else ""
    if cast and cast.healing:
        return (
            mark("💚")
            + _describe_healing(played.sides[blow.target], whom, result.hp, blow.hp_missing)
            + effect
        )
    if result.hp or not cast:
        return _hit(whom, -result.hp) + effect
    # Translators: a spell does.
    return mark("✨") + tr("Takes hold of {name}", name=whom)


def _describe_rolls(played: PlayedExchange, blow: Blow) -> str:
    target, against = played.sides[blow.target], _total(blow.evasion) if blow.evasion else None
    if blow.defence is not None and played.exchange.cast:
        return tr("Can't evade")
    if blow.defence is not None and not target.has_secret_numbers:
        name = target.game.attack.against if target.game.attack else None
        against = f"{escape(game_term(name or ''))}\xa0**{blow.defence}**"
    aim = _total(blow.attack) if blow.attack else ""
    aim = (
        tr("{roll} against {defence}", roll=aim, defence=against) if aim and against else aim or against or ""
    )
    if not (blow.damage and rules.lands(played.exchange, blow)):
        return aim
    exchange, wound, dealt = played.exchange, _total(blow.damage), blow.damage.totals[0]
    if blow.critical and rules.is_critical(exchange, blow):
        wound, dealt = listed([wound, _total(blow.critical)]), dealt + blow.critical.totals[0]
    is_hidden = target.has_secret_numbers
    if spare := rules.margin(exchange, blow):
        is_telling = is_hidden and blow.defence is not None  # the roll less this is the foe's defence
        # Translators: {damage} is a sum so far, such as “Damage 7”. To spare is by how much the attack won.
        wound = (
            tr("{damage} and what it had to spare", damage=wound)
            if is_telling
            else tr("{damage} and **{spare}** to spare", damage=wound, spare=spare)
        )
        dealt += spare
    if blow.guard:
        stopped = escape(title_of(blow.guard)) if is_hidden and not blow.guard.faces else _total(blow.guard)
        wound, dealt = tr("{damage} less {guard}", damage=wound, guard=stopped), dealt - blow.guard.totals[0]
    if dealt < exchange.least:
        wound = tr("{damage}, but at least {least}", damage=wound, least=exchange.least)
    return dotted(aim or tr("Can't evade"), wound)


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
    ending = name.removeprefix(pack or name)[:4]
    return shorten(pack or name, room - len(ending)) + ending


def _by_target(played: PlayedExchange, room: int) -> str:
    """A line for each target. Where they would not fit, names get shorter, and at last hits go uncounted."""
    blows: dict[int, list[Blow]] = {}
    for blow in played.exchange.blows:
        blows.setdefault(blow.target, []).append(blow)
    for name_room in _NAME_ROOMS if len(blows) > _CROWD else (None, *_NAME_ROOMS):
        told = lines(*(_sum_up(played, each, name_room) for each in blows.values()))
        if length(told) <= room:
            break
    return told


def _sum_up(played: PlayedExchange, blows: list[Blow], name_room: int | None) -> str:
    """All that befell one target."""
    exchange, target = played.exchange, played.sides[blows[0].target]
    whom = escape(shorten_name(target.name, name_room)) if name_room else bold(target.name)
    down = None if target.sheet.condition == "up" else describe_condition(target.sheet)
    if exchange.cast:
        save = blows[0].evasion
        return dotted(_verdict(played, blows[0], whom) + (f" ({save.totals[0]})" if save else ""), down)
    hits = [result for blow in blows if (result := rules.result(exchange, blow)).lands]
    outcome = _hit(whom, -sum(hit.hp for hit in hits)) if hits else _miss(whom)
    if len(blows) == 1 or name_room == _NAME_ROOMS[-1]:
        return dotted(outcome, down)
    # Translators: so many attacks out of those that were made.
    count = tr_plural("{count} of {made} hit", "{count} of {made} hit", len(hits), made=len(blows))
    return dotted(outcome, count, down)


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
        levels = [
            f"{escape(game_term(name))}\xa0{number(pool.current)}/{number(pool.max)}"
            for name, pool in spent.items()
        ]
        yield small(dotted(escape(actor.name), *levels, fate_line(actor)))


def _fate_line(played: PlayedExchange) -> str:
    if not (twist := played.twist):
        return ""
    roll = rules.roll_at(played.exchange, twist.spot)
    name, words = escape(twist.payer.name), twist.payer.game.words
    whose = escape(name_roll(played, twist.spot) if twist.forced else title_of(roll))
    is_rerolled = roll.rerolls != twist.was.rerolls
    spends = (
        tr("{name} spends {Fate} to re-roll {roll}", name=name, roll=whose, words=words)
        if is_rerolled
        else tr(
            "{name} spends {Fate} for +{amount} on {roll}",
            name=name,
            amount=roll.bonuses[-1].amount,
            roll=whose,
            words=words,
        )
    )
    is_moved = is_rerolled or twist.was.totals != roll.totals
    change = f": {struck(str(twist.was.totals[0]))} → **{roll.totals[0]}**" if is_moved else ""
    return small(mark("✨") + spends + change)


def _casting_and_fuel(played: PlayedExchange) -> Iterator[str]:
    if not (cast := played.exchange.cast):
        return
    caster = played.sides[cast.caster]
    words = caster.game.words
    if cast.casting:
        yield _total(cast.casting)
    if cast.fuel and not caster.has_secret_numbers:
        burnt = tr(
            "{name} burns {cost:,} {HP} and {fate} as fuel",
            name=escape(caster.name),
            cost=cast.fuel,
            fate=words.so_much_fate(1),
            words=words,
        )
        yield small(mark("🩸") + burnt)


def _own_terms(played: PlayedExchange) -> Iterator[str]:
    """A single blow has room for the players' dice."""
    exchange = played.exchange
    for spot in rules.roll_refs(exchange) if len(exchange.blows) <= 1 else ():
        roll, roller = rules.roll_at(exchange, spot), played.sides[rules.roller_at(exchange, spot)]
        if roll.faces and not roller.has_secret_numbers:
            yield small(f"{escape(title_of(roll))}: {describe_terms(roll, roller.game.words)}")


def summary(played: PlayedExchange) -> str:
    """What the table is told: the result first, and then how it came about."""
    above = lines(_fate_line(played), heading(played), *_casting_and_fuel(played))
    below = lines(*_describe_effect(played), *_falls(played), *_own_terms(played), *_pools_left(played))
    if len(played.exchange.blows) <= _TOLD_ONE_BY_ONE:
        return lines(above, *_one_by_one(played), below)
    return lines(above, _by_target(played, _ROOM - length(above) - length(below)), below)


def name_roll(played: PlayedExchange, spot: RollRef) -> str:
    """Such as “Wolf 2's Dodge”. This is plain text."""
    exchange = played.exchange
    roller, roll = played.sides[rules.roller_at(exchange, spot)], rules.roll_at(exchange, spot)
    return tr("{name}'s {roll}", name=roller.name, roll=title_of(roll))


def describe_blow(played: PlayedExchange, spot: RollRef) -> str:
    """Which attack of several a roll belongs to. This is plain text."""
    exchange = played.exchange
    if len(exchange.blows) < 2 or exchange.cast:
        return ""
    blow = exchange.blows[spot.blow]
    return tr(
        "Attack {number}: {name} on {target}",
        number=spot.blow + 1,
        name=played.sides[blow.attacker].name,
        target=played.sides[blow.target].name,
    )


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
            defence = (
                tr_context("the total that hits a foe", "{defence} to hit", defence=defences[key])
                if key in defences
                else None
            )
            yield lines(dotted(bold(foe.name), defence), health_line(foe.game, foe.sheet))
