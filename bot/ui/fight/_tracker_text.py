"""The tracker in words: whose turn it is, the news, and a line for each fighter."""

from collections.abc import Callable, Iterator
from itertools import groupby

from bot.actions.core import targets
from bot.actions.core.characters import Character
from bot.actions.fight.initiative import Tracker
from bot.language import game_term, number, say, tr, tr_plural, voice
from bot.names import a_few
from bot.rules import limits
from bot.rules.fight import attacks
from bot.rules.fight.initiative import Place
from bot.rules.game import HP
from bot.rules.levels import encounters
from bot.rules.sheets.kit import Effect
from bot.rules.sheets.sheet import Sheet
from bot.ui.fight import _blow_text
from bot.ui.frame.reply import (
    TEXT_LIMIT,
    divided,
)
from bot.ui.frame.text import (
    bold,
    dotted,
    escape,
    length,
    lines,
    mark,
    mention,
    shorten,
    signed,
    small,
    struck,
)
from bot.ui.maps.pads import describe_walk
from bot.ui.wording import effect_text
from bot.ui.wording.changes import describe_condition, describe_wounds

PAGE = 15
_ROOM = TEXT_LIMIT - 300  # leaves space for an undo's heading
_EFFECTS_ROOM = 240  # for one fighter's
_LEAST_EFFECTS_ROOM = 16
_NAME_IN_NEWS = 24
# The room for a fighter's name, and how many ticks are told. A page takes the first with which it fits.
_FITTINGS = ((2 * limits.NAME, 6), (_NAME_IN_NEWS, 6), (16, 1))
_HELPLESS_TOLD = 2
_OUTCOMES = {  # by whether it is the foes who are down
    True: tr("Every foe is down. A GM can end the fight."),
    False: tr("Every hero is down. A GM can end the fight."),
}


def _name(sheet: Sheet, room: int, *, is_up: bool) -> str:
    name = _blow_text.shorten_name(sheet.name, room) if length(sheet.name) > room else sheet.name
    if sheet.condition == "dead":
        return struck(escape(name))
    return bold(name) if is_up else escape(name)


def _state(character: Character, *, has_acted: bool, numbers: bool) -> str:
    """How a fighter is, without their effects."""
    sheet, game = character.sheet, character.game
    has_ap = game.attack and game.attack.pool
    # Translators: beside a fighter who has attacked or cast a spell in this round.
    acted = mark("✓") + tr("has acted") if has_acted and not has_ap and sheet.condition == "up" else None
    if character.has_secret_numbers and not numbers:
        return dotted(describe_wounds(sheet), acted)
    refilled = [name for name, rule in game.pools.items() if rule.each_round]
    pools = [
        f"{escape(game.words.pool(pool))} {number(sheet.pools[pool].current)}/{number(sheet.pools[pool].max)}"
        for pool in (HP, *refilled[:1])
    ]
    if sheet.hp.temp:
        pools[0] += f" +{number(sheet.hp.temp)}"
    return dotted(*pools, None if sheet.condition == "up" else describe_condition(sheet), acted)


def _seen_effects(bearer: Character, *, numbers: bool) -> dict[str, Effect]:
    passing = {name: effect for name, effect in bearer.sheet.effects.items() if not effect.innate}
    return {name: effect for name, effect in passing.items() if numbers or not effect.hidden}


def _effects(bearer: Character, room: int, *, numbers: bool) -> str:
    """A fighter's effects within `room`: every name if they fit, and what as many as possible do."""
    plain_names, spelled_out = [], []
    for own_name, effect in _seen_effects(bearer, numbers=numbers).items():
        is_secret = effect.cast_by == "foe" or (bearer.has_secret_numbers and not effect.cast_by)
        does = (
            ""
            if effect.condition or (is_secret and not numbers)
            else effect_text.describe_doing(effect, bearer.game.words)
        )
        figures = dotted(
            does, effect_text.describe_time_left(effect), tr("hidden") if effect.hidden else None
        )
        plain_names.append(name := effect_text.name_effect(bearer.game, own_name))
        spelled_out.append(escape(f"{name} ({figures})" if figures else name))
    names = list(map(escape, plain_names))
    spare = room - length(", ".join(names))
    if spare < 0:
        return escape(shorten(", ".join(plain_names), max(1, room // 2)))  # escaping may double it
    told = []
    for name, in_full in zip(names, spelled_out, strict=True):
        extra = length(in_full) - length(name)
        told.append(in_full if extra <= spare else name)
        spare -= extra if extra <= spare else 0
    return ", ".join(told)


def describe_page(tracker: Tracker, shown: list[tuple[Place, Character]], numbers: bool) -> str:
    """The heading and the news, over a line for each fighter. Their effects share the room that is left."""
    bearers = {each.id for _, each in shown if each.sheet.effects and _seen_effects(each, numbers=numbers)}
    for name_room, ticks_told in _FITTINGS:
        top = lines(_heading(tracker), *_news(tracker, ticks_told))
        rows = list(_rows(tracker, shown, name_room, numbers))
        share = (_ROOM - length(lines(top, *rows))) // max(1, len(bearers)) - len(" · **")
        if share >= _LEAST_EFFECTS_ROOM:
            break
    for index, (_, character) in enumerate(shown):
        if character.id in bearers:
            rows[index] += f" · *{_effects(character, min(share, _EFFECTS_ROOM), numbers=numbers)}*"
    return divided(top, lines(*rows))


def _rows(
    tracker: Tracker, shown: list[tuple[Place, Character]], name_room: int, numbers: bool
) -> Iterator[str]:
    """A pack's total stands once, at its first member. A plain table has it at each, in place of a dot."""
    done = {place.character_id for place, _ in tracker.order if place.done}
    up = seen_up(tracker) or tracker.up
    marked = min(up, key=lambda each: (each.id in done, each.sheet.condition != "up"), default=None)
    holders = {
        effect.hold.by for _, each in tracker.order for effect in each.sheet.effects.values() if effect.hold
    }
    for seat, members in groupby(shown, key=lambda each: each[0].seat):
        for index, (place, character) in enumerate(members):
            lead = "` ·`" if index and not voice().plain else f"`{place.total:02}`"
            name = _name(character.sheet, name_room, is_up=seat == tracker.fight.turn)
            if character is marked:  # the heading says so too
                # Translators: beside the fighter whose turn it is.
                name = dotted(name, tr("their turn")) if voice().plain else f"{name} ◀"
            yield dotted(
                f"{lead} {name}",
                _state(
                    character,
                    has_acted=character.id in tracker.have_acted and not place.done,
                    numbers=numbers,
                ),
                _describe_walk(tracker, character, numbers=numbers),
                tr("concentrating") if character.id in holders else None,
                tr("done") if place.done else None,
                tr("away") if tracker.is_away(character) else None,
                tr("hidden") if place.hidden else None,
            )


def _describe_walk(tracker: Tracker, fighter: Character, *, numbers: bool) -> str | None:
    """A foe's would tell its speed, and how deep in the fog it stood."""
    token = tracker.scene and tracker.scene.token_of(fighter.id)
    if not (tracker.scene and token) or (fighter.has_secret_numbers and not numbers):
        return None
    return describe_walk(tracker.scene, token)


def seen_up(tracker: Tracker) -> list[Character]:
    """Those whose turn it is, less the hidden."""
    return [
        character
        for place, character in tracker.order
        if place.seat == tracker.fight.turn and not place.hidden
    ]


def name_who_is_up(tracker: Tracker) -> str:
    """A fighter, a pack or a side, in plain text."""
    if not (up := seen_up(tracker)):
        return tr("the GM")
    if tracker.fight.ordering == "sides" and len(up) > 1:
        return tr("the foes") if up[0].is_npc else tr("the party")
    return (targets.pack_name(up[-1].name) if len(up) > 1 else None) or up[0].name


def _whose_turn(tracker: Tracker) -> str:
    if not (up := seen_up(tracker)):
        return tr("The GM's turn")
    if tracker.fight.ordering == "sides" and len(up) > 1:
        return tr("The foes' turn") if up[0].is_npc else tr("The party's turn")
    return tr("{name}'s turn", name=escape(name_who_is_up(tracker)))


def _heading(tracker: Tracker) -> str:
    fight = tracker.fight
    in_round = tr("Round {round}", round=fight.round)
    if tracker.current:
        deadline = tracker.slow and tracker.slow.deadline
        due = tr("due {when}", when=f"<t:{deadline}:f> (<t:{deadline}:R>)") if deadline else None
        title, note = (
            _whose_turn(tracker),
            dotted(in_round, " ".join(map(mention, tracker.awaited[:PAGE])), due),
        )
    elif fight.round:
        title, note = in_round, tr("A GM presses Next to go on.")
    else:
        title, note = tr("Roll for initiative"), tr("Press Join. When everyone is in, a GM presses Next.")
    return lines(f"## {title}", small(note))


def _briefly(name: str) -> str:
    return _blow_text.shorten_name(name, _NAME_IN_NEWS)


def _effect_on(effect: str, name: str) -> str:
    return tr("{effect} on {name}", effect=effect, name=name)


def name_expired(tracker: Tracker, fit: Callable[[str], str]) -> list[str]:
    """The effects that have just ended, with each name cut to `fit`."""
    seen = {character.id: character for place, character in tracker.order if not place.hidden}
    return [
        _effect_on(fit(effect_text.name_effect(seen[key].game, name)), fit(seen[key].name))
        for key, name in tracker.expired
        if key in seen
    ]


def _why_helpless(tracker: Tracker) -> Iterator[str]:
    """For those who are up, and whom an effect keeps from acting."""
    causes = [
        (each, cause)
        for each in seen_up(tracker)
        if each.sheet.condition == "up" and (cause := attacks.helpless_by(each.sheet))
    ]
    for fighter, cause in causes[:_HELPLESS_TOLD]:
        name, effect = (
            escape(_briefly(fighter.name)),
            escape(_briefly(effect_text.name_effect(fighter.game, cause))),
        )
        if fighter.sheet.effects[cause].hidden:
            yield tr("{name} can't act.", name=name)
        else:
            yield tr("{name} can't act, because of {effect}.", name=name, effect=effect)


def _news(tracker: Tracker, ticks_told: int) -> Iterator[str]:
    by_id = {character.id: character for place, character in tracker.order if not place.hidden}
    ticks = [tick for tick in tracker.ticks if tick.character_id in by_id]
    ticks = [tick for tick in ticks if tick.pool == HP or not by_id[tick.character_id].has_secret_numbers]
    if missing := [_briefly(each.name) for each in tracker.missing]:
        yield tr("Yet to join: {names}.", names=escape(a_few(missing)))
    yield from _why_helpless(tracker)
    for tick in ticks[:ticks_told]:
        bearer = by_id[tick.character_id]
        fall = None if bearer.sheet.condition == "up" else describe_condition(bearer.sheet)
        effect = escape(_briefly(effect_text.name_effect(bearer.game, tick.effect)))
        name, pool = escape(_briefly(bearer.name)), escape(bearer.game.words.pool(tick.pool))
        yield dotted(f"{effect}: {name} **{signed(tick.amount)}** {pool}", fall)
    if untold := len(ticks[ticks_told:]):
        yield small(tr_plural("And {count} more.", "And {count} more.", untold))
    if ended := name_expired(tracker, _briefly):
        yield tr("Ended: {effects}", effects=escape(a_few(ended)))
    if back := [_briefly(name) for key, name in tracker.recharged if key in by_id and not by_id[key].is_npc]:
        yield tr("Ready again: {actions}", actions=escape(a_few(back)))
    if outcome := describe_outcome(tracker):
        yield outcome
    if left := [_briefly(each.name) for each in tracker.removed]:
        yield small(
            tr_plural(
                "Left the fight: {names}", "Left the fight: {names}", len(left), names=escape(a_few(left))
            )
        )


def describe_hardness(tracker: Tracker) -> str:
    """A sentence for a GM on how hard the fight is, where the game and the foes say enough to tell."""
    foes, heroes = ([each for _, each in tracker.order if each.is_npc == side] for side in (True, False))
    game = foes[0].game if foes else None
    word = game and encounters.hardness(game, [each.sheet for each in heroes], [each.sheet for each in foes])
    if game is None or word is None:
        return ""
    worth = game.words.so_many_expoints(sum(each.sheet.worth or 0 for each in foes))
    hardness = escape(game_term(word)) if word else tr("slight")
    return tr(
        "For this party the fight is **{hardness}**. Its foes are worth {worth}.",
        hardness=hardness,
        worth=worth,
    )


def describe_outcome(tracker: Tracker) -> str | None:
    """A sentence, once one side has nobody left standing."""
    for are_foes, sentence in _OUTCOMES.items():
        side = [each for place, each in tracker.order if each.is_npc == are_foes and not place.hidden]
        if side and all(each.sheet.condition != "up" for each in side):
            return say(sentence)
    return None
