"""What each blow of an exchange comes to, in words."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.actions.core.characters import Character
from bot.actions.core.targets import pack_name
from bot.actions.fight.exchanges import PlayedExchange
from bot.actions.maps.areas import acts_on_others
from bot.language import game_term, tr, tr_plural
from bot.names import listed
from bot.rules.fight import exchange as rules
from bot.rules.fight import gear
from bot.rules.fight.exchange import Blow, Exchange
from bot.rules.game import HP
from bot.rules.game.judging import Count, Under
from bot.rules.play.rolls import Roll
from bot.ui.frame.text import bold, dotted, escape, length, lines, mark, shorten, small
from bot.ui.wording import effect_text, roll_text
from bot.ui.wording.changes import describe_condition
from bot.ui.wording.roll_text import state_result, title_of

CROWD = 12
_NAME_ROOMS = (20, 12, 8)  # tried in turn, so that fifty targets fit one message


def state_total(roll: Roll) -> str:
    """A roll's title and its total, which is all that the table is told of a foe's."""
    title = escape(title_of(roll))
    if roll.fails_by is not None:
        return f"{title}: {roll_text.describe_failing(roll)}"
    words = f" ({escape(words)})" if (words := _outcome_in_words(roll) or _describe_shares(roll)) else ""
    total = state_result(roll, is_hidden=True) if isinstance(roll.way, Count) else f"**{roll.totals[0]}**"
    return f"{title}\xa0{total}{words}"


def _describe_shares(roll: Roll) -> str:
    kinds = [game_term(kind) if (kind := share.pool or share.type) else "" for share in roll.shares]
    if len(kinds) < 2:
        return "".join(kinds)
    return ", ".join(
        f"{amount} {kind}".strip() for amount, kind in zip(roll.share_totals, kinds, strict=True)
    )


def _outcome_in_words(roll: Roll) -> str:
    """A total says little in a game where it is set against the roller's own ability."""
    if roll.words or not isinstance(roll.way, Under):
        return roll.words
    return tr("Failure") if roll.failed else tr("Success")


def _describe_healing(played: PlayedExchange, blow: Blow, whom: str) -> str:
    target = played.sides[blow.target]
    if temporary := rules.temporary_hp(played.exchange, blow):
        gains = tr(
            "{name} gains **{amount:,}** temporary {HP}", name=whom, amount=temporary, words=target.game.words
        )
        return mark("💚") + gains
    return mark("💚") + _describe_regaining(
        target, whom, rules.result(played.exchange, blow).hp, blow.hp_missing
    )


def _describe_regaining(target: Character, whom: str, rolled: int, missing: int | None) -> str:
    """What a foe regains would tell how hurt it was, so of a foe the table hears only the roll."""
    if target.has_secret_numbers or missing is None:
        return tr("{name} is healed for **{amount:,}**", name=whom, amount=rolled)
    if not missing:
        return tr("{name} is at full {HP} already", name=whom, words=target.game.words)
    return tr(
        "{name} regains **{amount:,}** {HP}", name=whom, amount=min(rolled, missing), words=target.game.words
    )


def _hit(whom: str, damage: int) -> str:
    return mark("💥") + tr("**{amount:,}** damage to {name}", amount=damage, name=whom)


def _miss(whom: str) -> str:
    return mark("❌") + tr("Misses {name}", name=whom)


def describe_losses(target: Character, lost: Mapping[str, int]) -> list[str]:
    """What a target loses from each pool, and whether that has left it empty."""
    told: list[str] = []
    for pool, amount in lost.items():
        name = escape(game_term(pool) if pool in target.game.pools else pool)
        if pool == HP:
            told.append(tr("takes **{amount:,}** damage", amount=amount))
        elif pool in target.sheet.pools:
            told.append(tr("loses **{amount:,}** {pool}", amount=amount, pool=name))
            told += [] if target.sheet.pools[pool].current else [tr("no {pool} left", pool=name)]
    return told


def describe_verdict(
    played: PlayedExchange, blow: Blow, whom: str, *, briefly: bool = False, total: str = ""
) -> str:
    """What one blow comes to. It is empty for a step that does nothing that the bot knows of."""
    exchange, target = played.exchange, played.sides[blow.target]
    if exchange.kind == "opposed":
        winner = escape(played.sides[blow.attacker].name)
        beats = mark("✅") + tr(
            "{name} beats {other}", name=winner if briefly else f"**{winner}**", other=whom
        )
        return (beats if rules.lands(exchange, blow) else mark("🛡️") + tr("{name} wins", name=whom)) + total
    cast, result = rules.cast_of(exchange, blow), rules.result(exchange, blow)
    lost = dict(rules.losses(exchange, blow))
    if cast and cast.healing and result.lands:
        outcome = _describe_healing(played, blow, whom)
    elif not result.lands:
        resists = tr("{name} saves", name=whom) if blow.save else tr("{name} resists", name=whom)
        outcome = _miss(whom) if rules.is_aimed(exchange, blow) else mark("🛡️") + resists
    elif HP in lost and (lost[HP] or not exchange.cast):
        outcome = _hit(whom, lost.pop(HP))
    elif _is_left_to_the_table(played, blow):
        outcome = tr("{name} only gets a reminder: nothing is rolled or applied", name=whom)
    else:
        outcome, lost = _landing(exchange, blow, whom), {pool: n for pool, n in lost.items() if pool != HP}
    is_told = not (
        blow.save or blow.attack or rules.losses(exchange, blow).get(HP) or (cast and cast.healing)
    )
    effect = "" if is_told else _name_effects_left(played, [blow], briefly=briefly)
    defences = map(effect_text.describe_keyword, blow.defences) if rules.losses(exchange, blow) else ()
    notes = [] if briefly else [*map(escape, defences), _describe_immunity(played, blow)]
    told = outcome + effect + total if exchange.cast else outcome + total + effect
    return dotted(told, *describe_losses(target, lost), *notes)


def _is_left_to_the_table(played: PlayedExchange, blow: Blow) -> bool:
    """Whether an area leaves a bare reminder, though it is for the table to say on whom it works."""
    cast, user = rules.cast_of(played.exchange, blow), played.sides[blow.attacker].sheet
    action = user.actions.get(cast.spell) if cast and cast.effect and not user.left_out else None
    return bool(action and action.note and action.area and not acts_on_others(action))


def _name_effects_left(played: PlayedExchange, blows: list[Blow], *, briefly: bool) -> str:
    """To go after a target's result. A spell's effect has the spell's name, so the mark is enough."""
    exchange = played.exchange
    casts = [rules.cast_of(exchange, blow) for blow in blows if rules.leaves_effect(exchange, blow)]
    if not casts or briefly or exchange.cast:
        return f" {mark('✨')}".rstrip() if casts else ""
    game = played.sides[blows[0].target].game
    names = dict.fromkeys(
        shorten(effect_text.name_effect(game, each.leaves), _NAME_ROOMS[0]) for each in casts if each
    )
    return f" · {mark('✨')}{escape(', '.join(names))}"


def _landing(exchange: Exchange, blow: Blow, whom: str) -> str:
    if blow.save and not rules.is_aimed(exchange, blow):
        return mark("❌") + tr("{name} fails the save", name=whom)
    if rules.is_aimed(exchange, blow):
        return mark("💥") + tr("Hits {name}", name=whom)
    if exchange.cast or rules.leaves_effect(exchange, blow):
        # Translators: a spell does.
        return mark("✨") + tr("Takes hold of {name}", name=whom)
    return whom if blow.immune or rules.losses(exchange, blow) else ""


def _describe_immunity(played: PlayedExchange, blow: Blow) -> str | None:
    cast = rules.cast_of(played.exchange, blow)
    if not (cast and blow.immune and rules.lands(played.exchange, blow)):
        return None
    return escape(
        tr("immune {type}", type=effect_text.name_effect(played.sides[blow.target].game, cast.leaves))
    )


def set_against(roll: str, defence: str | None) -> str:
    """A roll and what it has to beat, or whichever of them there is."""
    return (
        tr("{roll} against {defence}", roll=roll, defence=defence)
        if roll and defence
        else roll or defence or ""
    )


def _describe_save(played: PlayedExchange, blow: Blow) -> str | None:
    """A foe's difficulty is one of its numbers."""
    if not (blow.save and blow.save.faces and (rules.lands(played.exchange, blow) or not blow.attack)):
        return None
    is_told = not played.sides[blow.attacker].has_secret_numbers and blow.save.fails_by is None
    needed = blow.save.difficulty if is_told and not blow.save.way else None
    return dotted(
        set_against(state_total(blow.save), needed and f"**{needed.number}**"),
        roll_text.describe_edges(blow.save),
    )


def _describe_rolls(played: PlayedExchange, blow: Blow) -> str:
    return dotted(_describe_aim_and_damage(played, blow), _describe_save(played, blow))


def _describe_aim_and_damage(played: PlayedExchange, blow: Blow) -> str:
    target, against = played.sides[blow.target], state_total(blow.evasion) if blow.evasion else None
    if blow.defence is not None and not rules.is_aimed(played.exchange, blow):
        return tr("Can't evade")
    if blow.defence is not None and not target.has_secret_numbers:
        name = target.game.attack.against if target.game.attack else None
        against = f"{escape(game_term(name or ''))}\xa0**{blow.defence}**"
    aim = dotted(
        set_against(state_total(blow.attack) if blow.attack else "", against),
        tr("Fumble") if rules.is_fumble(played.exchange, blow) else None,
        *(roll_text.describe_edges(roll) for roll in (blow.attack, blow.evasion) if roll),
    )
    if not (blow.damage and rules.lands(played.exchange, blow)):
        return aim
    exchange, wound, dealt = played.exchange, state_total(blow.damage), blow.damage.totals[0]
    if blow.critical and rules.is_critical(exchange, blow):
        wound, dealt = listed([wound, state_total(blow.critical)]), dealt + blow.critical.totals[0]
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
        stopped = (
            escape(title_of(blow.guard)) if is_hidden and not blow.guard.faces else state_total(blow.guard)
        )
        wound, dealt = tr("{damage} less {guard}", damage=wound, guard=stopped), dealt - blow.guard.totals[0]
    if dealt < exchange.least and not blow.defences:
        wound = tr("{damage}, but at least {least}", damage=wound, least=exchange.least)
    return dotted(aim or tr("Can't evade"), wound)


def describe_one_by_one(played: PlayedExchange) -> Iterator[str]:
    """Each blow with its rolls."""
    exchange, sides = played.exchange, played.sides
    several_attack = len({blow.attacker for blow in exchange.blows}) > 1
    several_steps = len({blow.weapon for blow in exchange.blows}) > 1 and bool(exchange.kind)
    for blow in exchange.blows:
        user = sides[blow.attacker]
        by = escape(user.name) if several_attack else None
        step = escape(gear.name_weapon(user.game, user.sheet, blow.weapon)) if several_steps else None
        yield describe_verdict(played, blow, bold(sides[blow.target].name))
        yield small(dotted(by, step, _describe_rolls(played, blow)))


def shorten_name(name: str, room: int) -> str:
    """A name cut to fit, which keeps its number in its pack."""
    pack = pack_name(name)
    ending = name.removeprefix(pack or name)[:4]
    return shorten(pack or name, room - len(ending)) + ending


def describe_by_target(played: PlayedExchange, room: int) -> str:
    """A line for each target. Where they would not fit, names get shorter, and at last hits go uncounted."""
    blows: dict[int, list[Blow]] = {}
    for blow in played.exchange.blows:
        blows.setdefault(blow.target, []).append(blow)
    for name_room in _NAME_ROOMS if len(blows) > CROWD else (None, *_NAME_ROOMS):
        told = lines(*(_sum_up(played, each, name_room) for each in blows.values()))
        if length(told) <= room:
            break
    return told


def _sum_up(played: PlayedExchange, blows: list[Blow], name_room: int | None) -> str:
    """All that befell one target."""
    exchange, target = played.exchange, played.sides[blows[0].target]
    whom = escape(shorten_name(target.name, name_room)) if name_room else bold(target.name)
    down = None if target.sheet.condition == "up" else describe_condition(target.sheet)
    is_brief = name_room == _NAME_ROOMS[-1]
    if blows[1:]:  # a step that the table applies is no hit
        blows = [blow for blow in blows if describe_verdict(played, blow, whom)] or blows[:1]
    if len(blows) == 1 and not rules.is_aimed(exchange, blows[0]):
        save = blows[0].evasion or blows[0].save
        total = (
            f" ({save.totals[0]})"
            if save and save.fails_by is None and not (is_brief and exchange.kind)
            else ""
        )
        return dotted(describe_verdict(played, blows[0], whom, briefly=is_brief, total=total), down)
    lost = sum((Counter(rules.losses(exchange, blow)) for blow in blows), Counter[str]())
    hits = sum(rules.lands(exchange, blow) for blow in blows)
    outcome = _hit(whom, lost.pop(HP, 0)) if hits or lost else _miss(whom)
    outcome += _name_effects_left(played, blows, briefly=is_brief)
    # Translators: so many attacks out of those that were made.
    count = tr_plural("{count} of {made} hit", "{count} of {made} hit", hits, made=len(blows))
    return dotted(
        outcome, *describe_losses(target, lost), None if len(blows) == 1 or is_brief else count, down
    )
