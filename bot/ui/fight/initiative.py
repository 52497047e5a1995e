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
from bot.names import a_few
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
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, counted, dotted, escape, length, lines, mention, shorten, signed, small
from bot.ui.play import rolls
from bot.ui.undo import history
from bot.ui.wording import kit_text
from bot.ui.wording.changes import describe_condition

_PAGE = 15
_NEWS_TOLD = 6
_ROOM = TEXT_LIMIT - 200  # leaves space for an undo's heading
_EFFECTS_ROOM = 240  # for one fighter's
_NAME_IN_NEWS = 24
_TARGETS_OFFERED = 75


def _wounds(sheet: Sheet) -> str:
    """All that the table is told of a foe's HP."""
    if sheet.condition != "up":
        return "down"
    if sheet.hp.current == sheet.hp.max:
        return "unhurt"
    return "hurt" if 2 * sheet.hp.current > sheet.hp.max else "badly hurt"


def _line(character: Character, *, is_up: bool, is_marked: bool, has_acted: bool, numbers: bool) -> str:
    """A fighter's name and state, without their effects."""
    sheet, game = character.sheet, character.game
    name = bold(sheet.name) if is_up else escape(sheet.name)
    if sheet.condition == "dead":
        name = f"~~{escape(sheet.name)}~~"
    name += " ◀" * is_marked
    has_ap = game.attack and game.attack.pool
    acted = "✓ has acted" if has_acted and not has_ap and sheet.condition == "up" else None
    if character.has_secret_numbers and not numbers:
        return dotted(name, _wounds(sheet), acted)
    refilled = [name for name, rule in game.pools.items() if rule.each_round]
    pools = [
        f"{escape(game.words.pool(pool))} {sheet.pools[pool].current:,}/{sheet.pools[pool].max:,}"
        for pool in (HP, *refilled[:1])
    ]
    if sheet.hp.temp:
        pools[0] += f" +{sheet.hp.temp:,}"
    return dotted(name, *pools, None if sheet.condition == "up" else describe_condition(sheet), acted)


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
    after = max(
        (number + 1 for number, (place, _) in enumerate(others) if place.seat == fight.turn), default=0
    )
    return [*others[:after], *waiting, *others[after:]]


def _rows(tracker: Tracker, shown: list[tuple[Place, Character]], room: int, numbers: bool) -> Iterator[str]:
    """A line for each fighter. Their effects share what is left of `room`."""
    states = list(_states(tracker, shown, numbers))
    bearers = sum(bool(character.sheet.effects) for _, character in shown)
    share = (room - length(lines(*states))) // max(1, bearers) - len(" · **")
    for state, (_, character) in zip(states, shown, strict=True):
        effects = (
            _effects(character, min(share, _EFFECTS_ROOM), numbers=numbers) if character.sheet.effects else ""
        )
        yield dotted(state, effects and f"*{effects}*")


def _states(tracker: Tracker, shown: list[tuple[Place, Character]], numbers: bool) -> Iterator[str]:
    """A pack's total stands once, at its first member."""
    marked = min(tracker.up, key=lambda each: each.sheet.condition != "up", default=None)
    for seat, members in groupby(shown, key=lambda each: each[0].seat):
        for number, (place, character) in enumerate(members):
            lead = "` ·`" if number else f"`{place.total:02}`"
            line = _line(
                character,
                is_up=seat == tracker.fight.turn,
                is_marked=character is marked,
                has_acted=character.id in tracker.have_acted,
                numbers=numbers,
            )
            yield f"{lead} {line}"


def _who_is_up(tracker: Tracker) -> str:
    up = tracker.up
    return (targets.pack_name(up[-1].name) if len(up) > 1 else None) or up[0].name


def _heading(tracker: Tracker) -> str:
    fight, current = tracker.fight, tracker.current
    if current:
        player = None if current.is_npc else mention(current.owner_id)
        return lines(
            f"## {escape(_who_is_up(tracker))}'s turn", small(dotted(f"Round {fight.round}", player))
        )
    if fight.round:
        return lines(f"## Round {fight.round}", small("A GM presses Next to go on."))
    return lines("## Roll for initiative", small("Press Join. When everyone is in, a GM presses Next."))


def _briefly(name: str) -> str:
    return exchange_text.shorten_name(name, _NAME_IN_NEWS)


def _news(tracker: Tracker) -> Iterator[str]:
    by_id = {character.id: character for _, character in tracker.order}
    ticks = [
        tick for tick in tracker.ticks if tick.pool == HP or not by_id[tick.character_id].has_secret_numbers
    ]
    for tick in ticks[:_NEWS_TOLD]:
        bearer = by_id[tick.character_id]
        fall = None if bearer.sheet.condition == "up" else describe_condition(bearer.sheet)
        yield dotted(
            f"{escape(_briefly(tick.effect))}: {escape(_briefly(bearer.name))} **{signed(tick.amount)}** "
            f"{escape(bearer.game.words.pool(tick.pool))}",
            fall,
        )
    if ticks[_NEWS_TOLD:]:
        yield small(f"And {len(ticks) - _NEWS_TOLD} more.")
    if ended := [f"{_briefly(name)} on {_briefly(by_id[key].name)}" for key, name in tracker.expired]:
        yield f"Ended: {escape(a_few(ended))}"
    if outcome := _outcome(tracker):
        yield outcome
    if tracker.removed:
        yield small(f"Left the fight: {escape(a_few([each.name for each in tracker.removed]))}")


def _outcome(tracker: Tracker) -> str | None:
    """A sentence, once one side has nobody left standing."""
    for are_foes, sentence in [
        (True, "Every foe is down. A GM can end the fight."),
        (False, "Every hero is down. A GM can end the fight."),
    ]:
        side = [each for _, each in tracker.order if each.is_npc == are_foes]
        if side and all(each.sheet.condition != "up" for each in side):
            return sentence
    return None


def _attacks_left(fighter: Character) -> int | None:
    """How many attacks a fighter could make now with what they wield; None if there is no limit."""
    game, sheet = fighter.game, fighter.sheet
    if not game.attack or attacks.is_helpless(game, sheet):
        return 0
    return attacks.affordable_attacks(game, sheet, gear.in_hand(game, sheet)[1])


def _targets(tracker: Tracker) -> Row:
    """The menu for whoever is up, if they can attack. A player's has the foes, and a foe's the heroes."""
    attacker = next((each for each in tracker.up if _attacks_left(each) != 0), None)
    if not attacker:
        return []
    how = ""  # of a foe, the weapon and the AP are hidden
    if not attacker.is_npc:
        weapon, times = gear.in_hand(attacker.game, attacker.sheet)[0], _attacks_left(attacker)
        how = f": {shorten(weapon, 30)}" + (f" ×{times}" if times and times > 1 else "")
    others = [
        each
        for _, each in tracker.order
        if each.is_npc != attacker.is_npc
        and each.sheet.condition == "up"
        and each.sheet.game == attacker.sheet.game
    ]
    options = [Option(each.name, str(each.id), _wounds(each.sheet)) for each in others[:_TARGETS_OFFERED]]
    if len(tracker.up) > 1 and len(others) > 1:
        options = [Option("The whole party", str(orders.WHOLE_PARTY)), *options[: _TARGETS_OFFERED - 1]]
    return Menu(
        f"{_who_is_up(tracker)} attacks{how}…", attack(tracker.fight.id, tracker.fight.revision), options
    )


def show(tracker: Tracker, page: int | None = None, *, numbers: bool = False) -> Reply:
    """The order, and whose turn it is. With `numbers`, a private copy that has the foes' too."""
    fight, order, current = tracker.fight, _in_order(tracker), tracker.current
    position = next((number for number, (_, character) in enumerate(order) if character is current), 0)
    page, pages = page_of(position // _PAGE if page is None else page, len(order), _PAGE)
    top = lines(_heading(tracker), *_news(tracker))
    text = divided(top, lines(*_rows(tracker, order[page * _PAGE :][:_PAGE], _ROOM - length(top), numbers)))
    pages_row = pager(page, pages, lambda number: turn_page(fight.id, number, numbers))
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
    onward = Button("Next", end_turn(fight.id, fight.revision), "primary")
    return [
        *([] if are_all_dead else [onward]),
        Button("Join", join(fight.id)),
        *([Button("End the fight", end_fight(fight.id), "danger")] if is_decided else []),
    ]


def _stub(tracker: Tracker) -> Reply:
    """What the trackers before this one shrink to."""
    return Reply(
        small(
            f"On to {escape(_who_is_up(tracker))}, round {tracker.fight.round}."
            if tracker.up
            else "The turn has passed."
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
    effects = a_few([f"{name} on {names[key]}" for key, name in tracker.expired]) if tracker.expired else None
    text = lines(
        f"The fight is over, after {counted(tracker.fight.round, 'round')}.",
        small(effects and f"Ended with it: {escape(effects)}"),
    )
    stub = Reply(small("This fight is over."), colour=GRAVE)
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
    await read(
        interaction,
        lambda table: draw_for_viewer(table, fight_id, page, private=private),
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
