"""The initiative tracker."""

from collections.abc import Iterator
from itertools import groupby

from bot.actions.core import targets
from bot.actions.core.characters import Character, Who
from bot.actions.core.pages import page_of
from bot.actions.core.table import Table
from bot.actions.fight import initiative, orders
from bot.actions.fight.initiative import Joined, Tracker
from bot.actions.undo.kinds import Undone
from bot.language import game_term, number, say, tr, tr_context, tr_plural, voice
from bot.names import a_few
from bot.rules import limits
from bot.rules.fight import attacks, gear
from bot.rules.fight.initiative import Place
from bot.rules.game import HP
from bot.rules.sheets.sheet import Sheet
from bot.store.characters import NPC
from bot.ui.fight import exchange_text, exchanges
from bot.ui.frame import live
from bot.ui.frame.aftermath import follow_with, tells_of
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import BAD, GRAVE, TEXT_LIMIT, Button, Menu, Option, Reply, Row, divided, pager
from bot.ui.frame.respond import Interaction, in_voice, read, write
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
from bot.ui.play import rolls
from bot.ui.undo import history
from bot.ui.wording import kit_text
from bot.ui.wording.changes import describe_condition

_PAGE = 15
_ROOM = TEXT_LIMIT - 300  # leaves space for an undo's heading
_EFFECTS_ROOM = 240  # for one fighter's
_LEAST_EFFECTS_ROOM = 16
_NAME_IN_NEWS = 24
# The room for a fighter's name, and how many ticks are told. A page takes the first with which it fits.
_FITTINGS = ((2 * limits.NAME, 6), (_NAME_IN_NEWS, 6), (16, 1))
_TARGETS_OFFERED = 75
_OUTCOMES = {  # by whether it is the foes who are down
    True: tr("Every foe is down. A GM can end the fight."),
    False: tr("Every hero is down. A GM can end the fight."),
}


def _wounds(sheet: Sheet) -> str:
    """All that the table is told of a foe's HP."""
    if sheet.condition == "dead":
        return tr_context("a fighter's health", "dead")
    if sheet.condition != "up":
        return tr_context("a fighter's health", "down")
    if sheet.hp.current == sheet.hp.max:
        return tr_context("a fighter's health", "unhurt")
    if 2 * sheet.hp.current > sheet.hp.max:
        return tr_context("a fighter's health", "hurt")
    return tr_context("a fighter's health", "badly hurt")


def _name(sheet: Sheet, room: int, *, is_up: bool) -> str:
    name = exchange_text.shorten_name(sheet.name, room) if length(sheet.name) > room else sheet.name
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
        return dotted(_wounds(sheet), acted)
    refilled = [name for name, rule in game.pools.items() if rule.each_round]
    pools = [
        f"{escape(game.words.pool(pool))} {number(sheet.pools[pool].current)}/{number(sheet.pools[pool].max)}"
        for pool in (HP, *refilled[:1])
    ]
    if sheet.hp.temp:
        pools[0] += f" +{number(sheet.hp.temp)}"
    return dotted(*pools, None if sheet.condition == "up" else describe_condition(sheet), acted)


def _effects(bearer: Character, room: int, *, numbers: bool) -> str:
    """A fighter's effects within `room`: every name if they fit, and what as many as possible do."""
    names, spelled_out = [], []
    for name, effect in bearer.sheet.effects.items():
        is_secret = effect.cast_by == "foe" or (bearer.has_secret_numbers and not effect.cast_by)
        figures = "" if is_secret and not numbers else kit_text.effect_line(effect, bearer.game.words)
        names.append(escape(name))
        spelled_out.append(escape(f"{name} ({figures})" if figures else name))
    spare = room - length(", ".join(names))
    if spare < 0:
        return escape(shorten(", ".join(bearer.sheet.effects), max(1, room // 2)))  # escaping may double it
    told = []
    for name, in_full in zip(names, spelled_out, strict=True):
        extra = length(in_full) - length(name)
        told.append(in_full if extra <= spare else name)
        spare -= extra if extra <= spare else 0
    return ", ".join(told)


def _in_order(tracker: Tracker) -> list[tuple[Place, Character]]:
    """Whoever has put off their turn stands behind the one who is up."""
    fight, order = tracker.fight, tracker.order
    waiting = [each for each in order if each[0].delayed == fight.round > each[0].acted]
    others = [each for each in order if each not in waiting] if waiting else order
    after = max((index + 1 for index, (place, _) in enumerate(others) if place.seat == fight.turn), default=0)
    return [*others[:after], *waiting, *others[after:]]


def _page_text(tracker: Tracker, shown: list[tuple[Place, Character]], numbers: bool) -> str:
    """The heading and the news, over a line for each fighter. Their effects share the room that is left."""
    bearers = sum(bool(character.sheet.effects) for _, character in shown)
    for name_room, ticks_told in _FITTINGS:
        top = lines(_heading(tracker), *_news(tracker, ticks_told))
        rows = list(_rows(tracker, shown, name_room, numbers))
        share = (_ROOM - length(lines(top, *rows))) // max(1, bearers) - len(" · **")
        if share >= _LEAST_EFFECTS_ROOM:
            break
    for index, (_, character) in enumerate(shown):
        if character.sheet.effects:
            rows[index] += f" · *{_effects(character, min(share, _EFFECTS_ROOM), numbers=numbers)}*"
    return divided(top, lines(*rows))


def _rows(
    tracker: Tracker, shown: list[tuple[Place, Character]], name_room: int, numbers: bool
) -> Iterator[str]:
    """A pack's total stands once, at its first member. A plain table has it at each, in place of a dot."""
    marked = min(tracker.up, key=lambda each: each.sheet.condition != "up", default=None)
    for seat, members in groupby(shown, key=lambda each: each[0].seat):
        for index, (place, character) in enumerate(members):
            lead = "` ·`" if index and not voice().plain else f"`{place.total:02}`"
            name = _name(character.sheet, name_room, is_up=seat == tracker.fight.turn)
            if character is marked:  # the heading says so too
                # Translators: beside the fighter whose turn it is.
                name = dotted(name, tr("their turn")) if voice().plain else f"{name} ◀"
            yield dotted(
                f"{lead} {name}",
                _state(character, has_acted=character.id in tracker.have_acted, numbers=numbers),
            )


def _who_is_up(tracker: Tracker) -> str:
    up = tracker.up
    return (targets.pack_name(up[-1].name) if len(up) > 1 else None) or up[0].name


def _heading(tracker: Tracker) -> str:
    fight, current = tracker.fight, tracker.current
    in_round = tr("Round {round}", round=fight.round)
    if current:
        title = tr("{name}'s turn", name=escape(_who_is_up(tracker)))
        note = dotted(in_round, None if current.is_npc else mention(current.owner_id))
    elif fight.round:
        title, note = in_round, tr("A GM presses Next to go on.")
    else:
        title, note = tr("Roll for initiative"), tr("Press Join. When everyone is in, a GM presses Next.")
    return lines(f"## {title}", small(note))


def _briefly(name: str) -> str:
    return exchange_text.shorten_name(name, _NAME_IN_NEWS)


def _effect_on(effect: str, name: str) -> str:
    return tr("{effect} on {name}", effect=effect, name=name)


def _news(tracker: Tracker, ticks_told: int) -> Iterator[str]:
    by_id = {character.id: character for _, character in tracker.order}
    ticks = [
        tick for tick in tracker.ticks if tick.pool == HP or not by_id[tick.character_id].has_secret_numbers
    ]
    for tick in ticks[:ticks_told]:
        bearer = by_id[tick.character_id]
        fall = None if bearer.sheet.condition == "up" else describe_condition(bearer.sheet)
        yield dotted(
            f"{escape(_briefly(tick.effect))}: {escape(_briefly(bearer.name))} **{signed(tick.amount)}** "
            f"{escape(bearer.game.words.pool(tick.pool))}",
            fall,
        )
    if untold := len(ticks[ticks_told:]):
        yield small(tr_plural("And {count} more.", "And {count} more.", untold))
    if ended := [_effect_on(_briefly(name), _briefly(by_id[key].name)) for key, name in tracker.expired]:
        yield tr("Ended: {effects}", effects=escape(a_few(ended)))
    if outcome := _outcome(tracker):
        yield outcome
    if left := [_briefly(each.name) for each in tracker.removed]:
        yield small(
            tr_plural(
                "Left the fight: {names}", "Left the fight: {names}", len(left), names=escape(a_few(left))
            )
        )


def _outcome(tracker: Tracker) -> str | None:
    """A sentence, once one side has nobody left standing."""
    for are_foes, sentence in _OUTCOMES.items():
        side = [each for _, each in tracker.order if each.is_npc == are_foes]
        if side and all(each.sheet.condition != "up" for each in side):
            return say(sentence)
    return None


def _attacks_left(fighter: Character) -> int | None:
    """How many attacks a fighter could make now with what they wield; None if there is no limit."""
    game, sheet = fighter.game, fighter.sheet
    if not game.attack or attacks.is_helpless(game, sheet):
        return 0
    return attacks.affordable_attacks(game, sheet, gear.in_hand(game, sheet)[1])


def _attack_prompt(name: str, attacker: Character) -> str:
    if attacker.is_npc:  # whose weapon and AP are hidden
        return tr("{name} attacks…", name=name)
    weapon, times = gear.in_hand(attacker.game, attacker.sheet)[0], _attacks_left(attacker)
    weapon = shorten(weapon if weapon in attacker.sheet.weapons else game_term(weapon), 30)
    return tr(
        "{name} attacks: {weapon}…", name=name, weapon=f"{weapon} ×{times}" if times and times > 1 else weapon
    )


def _targets(tracker: Tracker) -> Row:
    """The menu for whoever is up, if they can attack. A player's has the foes, and a foe's the heroes."""
    attacker = next((each for each in tracker.up if _attacks_left(each) != 0), None)
    if not attacker:
        return []
    others = [
        each
        for _, each in tracker.order
        if each.is_npc != attacker.is_npc
        and each.sheet.condition == "up"
        and each.sheet.game == attacker.sheet.game
    ]
    options = [Option(each.name, str(each.id), _wounds(each.sheet)) for each in others[:_TARGETS_OFFERED]]
    if len(tracker.up) > 1 and len(others) > 1:
        options = [Option(tr("The whole party"), str(orders.WHOLE_PARTY)), *options[: _TARGETS_OFFERED - 1]]
    return Menu(
        _attack_prompt(_who_is_up(tracker), attacker),
        attack(tracker.fight.id, tracker.fight.revision),
        options,
    )


def show(tracker: Tracker, page: int | None = None, *, numbers: bool = False) -> Reply:
    """The order, and whose turn it is. With `numbers`, a private copy that has the foes' too."""
    fight, order, current = tracker.fight, _in_order(tracker), tracker.current
    position = next((index for index, (_, character) in enumerate(order) if character is current), 0)
    page, pages = page_of(position // _PAGE if page is None else page, len(order), _PAGE)
    text = _page_text(tracker, order[page * _PAGE :][:_PAGE], numbers)
    pages_row = pager(page, pages, lambda other: turn_page(fight.id, other, numbers))
    if numbers:
        return Reply(text, [pages_row], BAD, private=True)
    ping = current.owner_id if current and tracker.turn_passed and not current.is_npc else None
    stub = _stub(tracker) if tracker.turn_passed else None
    return Reply(
        text,
        [pages_row, _targets(tracker), _buttons(tracker)],
        BAD,
        ping=ping,
        live=("fight", fight.id),
        stub=stub,
    )


def _buttons(tracker: Tracker) -> list[Button]:
    fight, is_decided = tracker.fight, bool(_outcome(tracker))
    are_all_dead = is_decided and all(each.sheet.condition == "dead" for _, each in tracker.order)
    onward = Button(tr("Next"), end_turn(fight.id, fight.revision), "primary")
    return [
        *([] if are_all_dead else [onward]),
        Button(tr("Join"), join(fight.id)),
        *([Button(tr("End the fight"), end_fight(fight.id), "danger")] if is_decided else []),
    ]


def _stub(tracker: Tracker) -> Reply:
    """What the trackers before this one shrink to."""
    return Reply(
        small(
            tr("On to {name}, round {round}.", name=escape(_who_is_up(tracker)), round=tracker.fight.round)
            if tracker.up
            else tr("The turn has passed.")
        ),
        colour=GRAVE,
    )


@live.drawer("fight")
def _draw(table: Table, fight_id: int) -> Reply:
    return show(initiative.show(table, fight_id))


@tells_of(Tracker)
def _follow_with_tracker(reply: Reply, trackers: list[Tracker]) -> Reply:
    return follow_with(reply, show(trackers[-1]))


@history.shows_undo_of("turn", "round")
def _show_undo(result: Undone, heading: str) -> Reply:
    if result.tracker:
        reply = show(result.tracker)
        return reply.but(text=lines(small(heading), reply.text))
    heroes = [edit for edit in result.edits if edit.owner_id != NPC]  # the fight is in another channel
    return history.show_reverted_sheets(result._replace(edits=heroes), heading)


def draw_for_viewer(table: Table, fight_id: int | None, page: int | None, *, private: bool) -> Reply:
    """/initiative show. In private, a GM gets the foes' numbers."""
    return show(initiative.show(table, fight_id), page, numbers=private and table.is_gm)


def show_joined(result: Joined) -> Reply:
    """One character's roll carries its Fate buttons; a pack's total is on the tracker."""
    return rolls.show_roll(result.rolls[0]) if result.is_one and result.rolls else show(result.tracker)


def show_ended(tracker: Tracker) -> Reply:
    """The last word on a fight, which also shrinks its trackers."""
    names = {character.id: character.name for _, character in tracker.order}
    effects = [_effect_on(name, names[key]) for key, name in tracker.expired]
    text = lines(
        tr_plural(
            "The fight is over, after {count:,} round.",
            "The fight is over, after {count:,} rounds.",
            tracker.fight.round,
        ),
        small(tr("Ended with it: {effects}", effects=escape(a_few(effects)))) if effects else None,
    )
    stub = Reply(small(tr("This fight is over.")), colour=GRAVE)
    return Reply(text, colour=GRAVE, live=("fight", tracker.fight.id), stub=stub, offers_undo=False)


@control("join")
async def join(interaction: Interaction, fight_id: int) -> None:
    """Rolls initiative for whoever pressed Join."""

    def render(result: Joined) -> Reply:
        return show(result.tracker).but(replaces=True, then=show_joined(result))

    await write(interaction, lambda table: initiative.join(table, Who(), fight_id=fight_id), render)


@control("next")
async def end_turn(interaction: Interaction, fight_id: int, revision: int) -> None:
    """The Next button, which works only in the turn that it was drawn for."""
    await write(
        interaction,
        lambda table: initiative.end_turn(table, fight_id, revision),
        lambda passed: show(passed).but(shrinks_source=True),
    )


@control("end-fight")
async def end_fight(interaction: Interaction, fight_id: int) -> None:
    """The button that a tracker has once one side is down."""
    await write(
        interaction,
        lambda table: initiative.end(table, fight_id),
        lambda ended: show_ended(ended).but(shrinks_source=True),
    )


@control("tracker")
async def turn_page(interaction: Interaction, fight_id: int, page: int, private: bool = False) -> None:
    """Another page of the tracker."""
    is_own_copy = bool(interaction.message and interaction.message.flags.ephemeral)  # a player's may be too
    await read(
        interaction,
        in_voice(lambda table: draw_for_viewer(table, fight_id, page, private=private), private=is_own_copy),
        lambda reply: reply.but(replaces=True),
        private=private,
    )


@control("tracker-attack")
async def attack(interaction: Interaction, fight_id: int, revision: int) -> None:
    """Whoever is up attacks the target that was picked."""
    await write(
        interaction,
        lambda table: orders.attack_from_tracker(
            table, fight_id, revision, int(picked_values(interaction)[0])
        ),
        exchanges.show,
        card=lambda table: _draw(table, fight_id),
    )
