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
from bot.ui.fight import exchanges
from bot.ui.frame import live
from bot.ui.frame.aftermath import follow_with, tells_of
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import BAD, GRAVE, Button, Menu, Option, Reply, Row, divided, pager
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, counted, dotted, escape, lines, mention, shorten, signed, small
from bot.ui.play import rolls
from bot.ui.undo import history
from bot.ui.wording.changes import describe_condition

_PAGE = 15
_NEWS_TOLD = 6
_EFFECTS_ROOM = 60
_TARGETS_OFFERED = 75


def _wounds(sheet: Sheet) -> str:
    """All that the table is told of a foe's HP."""
    if sheet.condition != "up":
        return "down"
    if sheet.hp.current == sheet.hp.max:
        return "unhurt"
    return "hurt" if 2 * sheet.hp.current > sheet.hp.max else "badly hurt"


def _line(character: Character, *, is_up: bool, is_marked: bool, numbers: bool) -> str:
    held = character.sheet
    name = bold(held.name) if is_up else escape(held.name)
    if held.condition == "dead":
        name = f"~~{escape(held.name)}~~"
    name += " ◀" * is_marked
    effects = f"*{escape(shorten(', '.join(held.effects), _EFFECTS_ROOM))}*" if held.effects else None
    if character.has_secret_numbers and not numbers:
        return dotted(name, _wounds(held), effects)
    refilled = [name for name, rule in character.game.pools.items() if rule.each_round]
    pools = [
        f"{escape(character.game.words.pool(pool))} {held.pools[pool].current:,}/{held.pools[pool].max:,}"
        for pool in (HP, *refilled[:1])
    ]
    if held.hp.temp:
        pools[0] += f" +{held.hp.temp:,}"
    return dotted(name, *pools, None if held.condition == "up" else describe_condition(held), effects)


def _in_order(tracker: Tracker) -> list[tuple[Place, Character]]:
    """Whoever has put off their turn stands behind the one who is up."""
    fight, order = tracker.fight, tracker.order
    waiting = [each for each in order if each[0].delayed == fight.round > each[0].acted]
    others = [each for each in order if each not in waiting] if waiting else order
    after = max(
        (number + 1 for number, (place, _) in enumerate(others) if place.seat == fight.turn), default=0
    )
    return [*others[:after], *waiting, *others[after:]]


def _rows(tracker: Tracker, shown: list[tuple[Place, Character]], numbers: bool) -> Iterator[str]:
    """A pack's total stands once, at its first member."""
    marked = min(tracker.up, key=lambda each: each.sheet.condition != "up", default=None)
    for seat, members in groupby(shown, key=lambda each: each[0].seat):
        for number, (place, character) in enumerate(members):
            lead = "` ·`" if number else f"`{place.total:02}`"
            is_up, is_marked = seat == tracker.fight.turn, character is marked
            yield f"{lead} {_line(character, is_up=is_up, is_marked=is_marked, numbers=numbers)}"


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


def _news(tracker: Tracker) -> Iterator[str]:
    by_id = {character.id: character for _, character in tracker.order}
    ticks = [
        tick for tick in tracker.ticks if tick.pool == HP or not by_id[tick.character_id].has_secret_numbers
    ]
    for tick in ticks[:_NEWS_TOLD]:
        bearer = by_id[tick.character_id]
        fall = None if bearer.sheet.condition == "up" else describe_condition(bearer.sheet)
        yield dotted(
            f"{escape(tick.effect)}: {escape(bearer.name)} **{signed(tick.amount)}** "
            f"{escape(bearer.game.words.pool(tick.pool))}",
            fall,
        )
    if ticks[_NEWS_TOLD:]:
        yield small(f"And {len(ticks) - _NEWS_TOLD} more.")
    if ended := [f"{name} on {by_id[key].name}" for key, name in tracker.expired]:
        yield f"Ended: {escape(a_few(ended))}"
    foes = [each for each in by_id.values() if each.is_npc]
    if foes and all(each.sheet.condition != "up" for each in foes):
        yield "Every foe is down. A GM can `/initiative end`."
    if tracker.removed:
        yield small(f"Left the fight: {escape(a_few([each.name for each in tracker.removed]))}")


def _targets(tracker: Tracker) -> Row:
    """A player's are the foes, and a foe's the players' characters."""
    up = [each for each in tracker.up if each.sheet.condition == "up"]
    if not (up and up[0].game.attack):
        return []
    how = ""  # of a foe, the weapon and the AP are hidden
    if not up[0].is_npc:
        name, weapon = gear.in_hand(up[0].game, up[0].sheet)
        if (times := attacks.affordable_attacks(up[0].game, up[0].sheet, weapon)) == 0:
            return []
        how = f": {shorten(name, 30)}" + (f" ×{times}" if times and times > 1 else "")
    others = [
        each for _, each in tracker.order if each.is_npc != up[0].is_npc and each.sheet.condition == "up"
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
    text = divided(
        lines(_heading(tracker), *_news(tracker)),
        lines(*_rows(tracker, order[page * _PAGE :][:_PAGE], numbers)),
    )
    pages_row = pager(page, pages, lambda number: turn_page(fight.id, number, numbers))
    if numbers:
        return Reply(text, [pages_row], BAD, private=True)
    buttons = [Button("Next", end_turn(fight.id, fight.revision), "primary"), Button("Join", join(fight.id))]
    ping = current.owner_id if current and tracker.turn_passed and not current.is_npc else None
    stub = _stub(tracker) if tracker.turn_passed else None
    return Reply(
        text, [pages_row, _targets(tracker), buttons], BAD, ping=ping, live=("fight", fight.id), stub=stub
    )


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
    def render(result: Joined) -> Reply:
        return show(result.tracker).but(replaces=True, then=show_joined(result))

    await write(interaction, lambda table: initiative.join(table, Who(), fight_id=fight_id), render)


@control("next")
async def end_turn(interaction: Interaction, fight_id: int, revision: int) -> None:
    await write(
        interaction,
        lambda table: initiative.end_turn(table, fight_id, revision),
        lambda passed: show(passed).but(shrinks_source=True),
    )


@control("tracker")
async def turn_page(interaction: Interaction, fight_id: int, page: int, private: bool = False) -> None:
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
