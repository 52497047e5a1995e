"""An exchange in words. Of a foe, the table is told only totals, the damage dealt and its condition."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.actions.core.targets import pack_name
from bot.actions.fight.exchanges import PlayedExchange
from bot.language import game_term, number, tr, tr_context, tr_plural
from bot.names import a_few, listed
from bot.rules.fight import attacks, gear
from bot.rules.fight import exchange as rules
from bot.rules.fight.exchange import Blow, RollRef
from bot.rules.game import HP
from bot.rules.sheets.kit import Action
from bot.rules.sheets.sheet import Sheet
from bot.ui.fight._blow_text import (
    CROWD,
    describe_by_target,
    describe_one_by_one,
    describe_verdict,
    set_against,
    state_total,
)
from bot.ui.frame.reply import TEXT_LIMIT
from bot.ui.frame.text import (
    before_a_figure,
    bold,
    dotted,
    escape,
    length,
    lines,
    mark,
    shorten,
    small,
    struck,
)
from bot.ui.wording import action_text, effect_text, roll_text
from bot.ui.wording.changes import announce_condition, fate_line
from bot.ui.wording.roll_text import describe_terms, state_result, title_of
from bot.ui.wording.sheet_text import health_line

_TOLD_ONE_BY_ONE = 4
_FALLS_AS_HEADINGS = 2
_GROUPS_NAMED = _EFFECTS_TOLD = _SHARED_ROLLS_TOLD = 3
_HEALTH_BARS = 6
_EFFECT_ROOM = _BRIEF_ROOM = 200
_ROOM = TEXT_LIMIT - 100  # leaves space for a line of news


def name_group(characters: list[Character]) -> str:
    """Several of one pack go by its name. This is plain text."""
    packs: dict[tuple[str, int], list[str]] = {}
    for each in characters:
        pack = pack_name(each.name)
        packs.setdefault((pack, 0) if pack else (each.name, each.id), []).append(each.name)
    if len(packs) > _GROUPS_NAMED:
        return a_few([each.name for each in characters], _GROUPS_NAMED)
    return listed(
        f"{pack} ×{len(names)}" if len(names) > 1 else names[0] for (pack, _), names in packs.items()
    )


def quote(text: str | None) -> str:
    """A rule in its own words, set apart from ours."""
    return lines(*(f"> {escape(line)}" for line in (text or "").splitlines() if line))


def heading(played: PlayedExchange) -> str:
    """Who does what to whom."""
    exchange, sides = played.exchange, played.sides
    targets = [sides[each] for each in dict.fromkeys(blow.target for blow in exchange.blows)]
    if exchange.kind:
        return _heading_of_deed(played)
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


def in_brief(played: PlayedExchange) -> str:
    """What it did to each target, without its dice."""
    return describe_by_target(played, _BRIEF_ROOM)


def _heading_of_deed(played: PlayedExchange) -> str:
    """Of an action, an opposed check or a hazard."""
    exchange, sides = played.exchange, played.sides
    ids = rules.actor_ids(exchange) or [blow.target for blow in exchange.blows]
    by = [sides[each] for each in ids]
    others = [sides[each] for each in dict.fromkeys(blow.target for blow in exchange.blows)]
    others = others if {each.id for each in others} - set(ids) else []
    names, targets, action = bold(name_group(by)), bold(name_group(others)), bold(exchange.name)
    if exchange.kind == "hazard":
        return dotted(names, *(escape(title_of(blow.save)) for blow in exchange.blows[:1] if blow.save))
    if exchange.kind == "opposed":
        return tr("{name} against {targets}", name=names, targets=targets)
    if others:
        uses = tr_plural(
            "{names} uses {action} on {targets}",
            "{names} use {action} on {targets}",
            len(by),
            names=names,
            action=action,
            targets=targets,
        )
    else:
        uses = tr_plural("{names} uses {action}", "{names} use {action}", len(by), names=names, action=action)
    is_told = exchange.level and not by[0].has_secret_numbers
    return dotted(uses, tr_context("of a spell", "Level {level}", level=exchange.level) if is_told else None)


def _falls(played: PlayedExchange) -> Iterator[str]:
    turned = [(played.before[key], each.sheet) for key, each in played.sides.items() if key in played.before]
    turned = [(before, after) for before, after in turned if before.condition != after.condition]
    if len(turned) <= _FALLS_AS_HEADINGS:
        yield from (announce_condition(*pair) for pair in turned)
    elif down := sum(after.condition != "up" for _, after in turned):
        # Translators: so many characters have fallen.
        yield "### " + tr_plural("{count} down", "{count} down", down)


def _describe_effects(played: PlayedExchange) -> Iterator[str]:
    """What the ✨ on each target stands for. Of a foe's, only how long it lasts is told."""
    exchange = played.exchange
    casts = [rules.cast_of(exchange, blow) for blow in exchange.blows if rules.leaves_effect(exchange, blow)]
    for cast in list({each.leaves: each for each in casts if each}.values())[:_EFFECTS_TOLD]:
        caster, effect = played.sides[cast.caster], cast.effect
        assert effect
        is_secret = caster.has_secret_numbers and not effect.condition
        figures = (
            effect_text.describe_time_left(effect)
            if is_secret
            else effect_text.effect_line(effect, caster.game.words)
        )
        name = bold(effect_text.name_effect(caster.game, cast.leaves))
        yield dotted(
            mark("✨") + tr("{spell} is in effect", spell=name), escape(shorten(figures, _EFFECT_ROOM))
        )


def _describe_holds(played: PlayedExchange) -> Iterator[str]:
    """What has become of the concentration that the exchange put at risk."""
    exchange = played.exchange
    for held in exchange.holds:
        if not (holder := played.sides.get(held.hold.by)):
            continue
        name, action = escape(holder.name), escape(held.hold.action)
        own = (blow for blow in exchange.blows if blow.target == holder.id)
        saves = [roll for blow in own if (roll := rules.concentration_roll(exchange, blow))]
        if held.given_up or attacks.is_helpless(holder.game, holder.sheet):
            yield roll_text.describe_lost_hold(name, action)
        elif saves:
            roll = next((each for each in saves if each.failed), saves[-1])
            told = (
                roll_text.describe_lost_hold(name, action)
                if roll.failed
                else roll_text.describe_kept_hold(name, action)
            )
            yield dotted(told, set_against(state_total(roll), roll.target and f"**{roll.target.number}**"))


def _pools_left(played: PlayedExchange) -> Iterator[str]:
    """The players' pools where they have moved, and what whoever acted has left."""
    exchange, sides = played.exchange, played.sides
    actor = played.twist.payer if played.twist else sides[rules.participant_ids(exchange)[0]]
    before = {key: played.before.get(key, each.sheet) for key, each in sides.items()}
    players = [
        each for key, each in sides.items() if not each.is_npc and each.sheet.pools != before[key].pools
    ]
    players = [each for each in players if each.sheet.hp != before[each.id].hp or each.id != actor.id]
    for each in players if len(players) <= _HEALTH_BARS else ():
        others = _levels_moved(each, before[each.id]) if each.id != actor.id else []
        yield small(dotted(escape(each.name), *others))
        yield health_line(each.game, each.sheet) if each.sheet.hp != before[each.id].hp else ""
    if not actor.has_secret_numbers:
        was = played.before.get(actor.id, actor.sheet)
        yield small(
            dotted(escape(actor.name), *_levels_moved(actor, was), *_stock_left(actor, was), fate_line(actor))
        )


def _levels_moved(character: Character, before: Sheet) -> list[str]:
    moved = {
        name: pool
        for name, pool in character.sheet.pools.items()
        if name != HP and pool != before.pools.get(name)
    }
    return [
        f"{before_a_figure(name if pool.own else game_term(name))}\xa0"
        f"{number(pool.current)}/{number(pool.max)}"
        for name, pool in moved.items()
    ]


def _stock_left(user: Character, before: Sheet) -> Iterator[str]:
    sheet = user.sheet
    if sheet.left_out or before.left_out:
        return
    for name in (each for each in sheet.used if sheet.used[each] != before.used.get(each)):
        yield f"{escape(name)}: {action_text.describe_left(sheet, name)}"
    for name in before.items if sheet.items is not before.items else ():
        if (left := sheet.items.get(name, 0)) != before.items[name]:
            yield f"{escape(name)}: {tr_plural('{count} left', '{count} left', left)}"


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


def _shared_rolls(played: PlayedExchange) -> Iterator[str]:
    """What was rolled once for all targets, and what a spell burnt."""
    exchange = played.exchange
    shared = [
        spot
        for spot in rules.roll_refs(exchange)
        if spot.role in ("casting", "shared_damage", "saved_damage")
    ]
    shared = [spot for spot in shared if spot.role != "saved_damage" or rules.roll_at(exchange, spot).faces]
    for spot in shared[:_SHARED_ROLLS_TOLD]:
        roll, blows = rules.roll_at(exchange, spot), rules.blows_at(exchange, spot)
        total = state_total(roll)
        total = tr("{damage} on a success", damage=total) if spot.role == "saved_damage" else total
        is_summed_up = len(exchange.blows) > _TOLD_ONE_BY_ONE and spot.role == "shared_damage"
        yield dotted(
            total,
            roll_text.describe_edges(roll),
            _name_save(played, blows[0]) if blows and is_summed_up else None,
        )
    if not (cast := exchange.cast):
        return
    caster = played.sides[cast.caster]
    words = caster.game.words
    if cast.fuel and not caster.has_secret_numbers:
        burnt = tr(
            "{name} burns {cost:,} {HP} and {fate} as fuel",
            name=escape(caster.name),
            cost=cast.fuel,
            fate=words.so_much_fate(1),
            words=words,
        )
        yield small(mark("🩸") + burnt)


def _name_save(played: PlayedExchange, blow: Blow) -> str | None:
    if not blow.save:
        return None
    title, needed = escape(title_of(blow.save)), blow.save.difficulty
    if not needed or played.sides[blow.attacker].has_secret_numbers:
        return title
    return tr("{save}, difficulty {difficulty}", save=title, difficulty=needed.number)


def _own_terms(played: PlayedExchange) -> Iterator[str]:
    """A single blow has room for the players' dice."""
    exchange = played.exchange
    for spot in rules.roll_refs(exchange) if len(exchange.blows) <= 1 else ():
        roll, roller = rules.roll_at(exchange, spot), played.sides[rules.roller_at(exchange, spot)]
        if roll.faces and not roller.has_secret_numbers:
            yield small(f"{escape(title_of(roll))}: {describe_terms(roll, roller.game.words)}")


def _what_rolls_mean(played: PlayedExchange) -> Iterator[str]:
    """What the game says of a hero's move, and what they learn by it."""
    exchange, told = played.exchange, list[str]()
    game = played.sides[rules.participant_ids(exchange)[0]].game
    for spot in rules.roll_refs(exchange) if game.learning or game.has_moves else ():
        roll, roller = rules.roll_at(exchange, spot), played.sides[rules.roller_at(exchange, spot)]
        if not roller.is_npc:
            told += [
                quote(roll_text.text_of_band(game, roll)),
                small(roll_text.describe_lesson(roll, roller)),
            ]
    yield from list(dict.fromkeys(filter(None, told)))[:_TOLD_ONE_BY_ONE]


def text_of_action(played: PlayedExchange) -> str:
    """The rule of the action, in its user's words. A foe's may have its numbers, and is for a GM."""
    action = _action_as_seen(played)
    return lines(quote(action.text), _note(action)) if action else ""


def _note(action: Action | None) -> str:
    return small(escape(action_text.describe_note(action))) if action else ""


def _action_as_seen(played: PlayedExchange) -> Action | None:
    exchange = played.exchange
    if exchange.kind != "action":
        return None
    user = played.sides[rules.participant_ids(exchange)[0]]
    is_hidden = user.sheet.left_out or (user.has_secret_numbers and not played.seen_by_gm)
    return None if is_hidden else user.sheet.actions.get(exchange.name)


def summary(played: PlayedExchange) -> str:
    """What the table is told: the result first, and then how it came about."""
    exchange, holds = played.exchange, list(_describe_holds(played))
    is_only_text = exchange.kind and not any(
        describe_verdict(played, blow, "x") for blow in exchange.blows[:CROWD]
    )
    if is_only_text:
        return lines(
            heading(played), text_of_action(played._replace(seen_by_gm=False)), *holds, *_pools_left(played)
        )
    above = lines(_fate_line(played), heading(played), *_shared_rolls(played))
    below = lines(
        *_describe_effects(played),
        _note(_action_as_seen(played._replace(seen_by_gm=False))) if exchange.kind else None,
        *_what_rolls_mean(played),
        *holds[:_TOLD_ONE_BY_ONE],
        *_falls(played),
        *_own_terms(played),
        *_pools_left(played),
    )
    if len(exchange.blows) <= _TOLD_ONE_BY_ONE:
        return lines(above, *describe_one_by_one(played), below)
    return lines(above, describe_by_target(played, _ROOM - length(above) - length(below)), below)


def name_roll(played: PlayedExchange, spot: RollRef) -> str:
    """Such as “Wolf 2's Dodge”. This is plain text."""
    exchange = played.exchange
    roller, roll = played.sides[rules.roller_at(exchange, spot)], rules.roll_at(exchange, spot)
    return tr("{name}'s {roll}", name=roller.name, roll=title_of(roll))


def describe_purpose(played: PlayedExchange, spot: RollRef) -> str:
    """What a save is for, where a blow may have two. This is plain text."""
    if spot.role == "concentration":
        return tr("concentration")
    blow = played.exchange.blows[spot.blow] if spot.role == "save" else None
    if not (blow and (cast := rules.cast_of(played.exchange, blow)) and cast.effect):
        return ""
    return tr("against {save}", save=effect_text.name_effect(played.sides[blow.target].game, cast.leaves))


def describe_blow(played: PlayedExchange, spot: RollRef) -> str:
    """Which attack of several a roll belongs to. This is plain text."""
    exchange = played.exchange
    if len(exchange.blows) < 2 or spot.role in rules.OF_A_CAST:
        return ""
    if not rules.is_aimed(exchange, blow := exchange.blows[spot.blow]):
        return ""
    return tr(
        "Attack {number}: {name} on {target}",
        number=spot.blow + 1,
        name=played.sides[blow.attacker].name,
        target=played.sides[blow.target].name,
    )


def every_roll(played: PlayedExchange) -> Iterator[str]:
    """Each roll with its dice and terms, as far as the viewer may see them."""
    exchange, last = played.exchange, ""
    yield from filter(None, [text_of_action(played)])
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
