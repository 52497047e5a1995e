"""The initiative tracker."""

from bot.actions import initiative
from bot.actions.characters import Character, Who
from bot.actions.initiative import Joined, Tracker
from bot.names import a_few
from bot.rules.initiative import Place
from bot.ui import rolls
from bot.ui.changes import CONDITIONS
from bot.ui.controls import control
from bot.ui.reply import BAD, GRAVE, Button, Reply, divided, pager
from bot.ui.respond import Interaction, read, write
from bot.ui.text import bold, counted, dotted, escape, lines, mention, small

_PAGE = 15


def _line(place: Place, character: Character, *, current: bool) -> str:
    held = character.sheet
    name = (
        f"~~{escape(held.name)}~~"
        if held.condition == "dead"
        else bold(held.name)
        if current
        else escape(held.name)
    )
    refilled = [name for name, rule in character.game.pools.items() if rule.each_round]
    pools = [
        f"{escape(pool)} {held.pools[pool].current:,}/{held.pools[pool].max:,}"
        for pool in ("HP", *refilled[:1])
    ]
    state = None if held.condition == "up" else CONDITIONS[held.condition]
    about = dotted(name, *(() if character.has_secret_numbers else pools), state)
    return f"`{place.total:02}` {about}{' ◀' if current else ''}"


def show(tracker: Tracker, page: int | None = None) -> Reply:
    fight, order, current = tracker.fight, tracker.order, tracker.current
    pages = max(1, -(-len(order) // _PAGE))
    position = next((number for number, (_, character) in enumerate(order) if character is current), 0)
    page = position // _PAGE if page is None else max(0, min(page, pages - 1))
    if current:
        heading = lines(
            f"## {escape(current.name)}'s turn",
            small(dotted(f"Round {fight.round}", None if current.is_npc else mention(current.owner_id))),
        )
    elif fight.round:
        heading = lines(f"## Round {fight.round}", small("A GM presses Next to go on."))
    else:
        heading = lines(
            "## Roll for initiative", small("Press Join. When everyone is in, a GM presses Next.")
        )
    left = tracker.removed and small(f"Left the fight: {escape(a_few([c.name for c in tracker.removed]))}")
    shown = [
        _line(place, character, current=character is current)
        for place, character in order[page * _PAGE :][:_PAGE]
    ]
    buttons = [Button("Next", end_turn(fight.id, fight.revision), "primary"), Button("Join", join(fight.id))]
    ping = current.owner_id if current and tracker.turn_passed and not current.is_npc else None
    rows = [pager(page, pages, lambda number: turn_page(fight.id, number)), buttons]
    return Reply(divided(lines(heading, left or None), lines(*shown)), rows, BAD, ping=ping)


def joined(result: Joined) -> Reply:
    """One character's roll carries its Fate buttons; a pack's totals are on the tracker."""
    return rolls.made(result.rolls[0]) if len(result.rolls) == 1 else show(result.tracker)


def ended(tracker: Tracker) -> Reply:
    return Reply(f"The fight is over, after {counted(tracker.fight.round, 'round')}.", colour=GRAVE)


@control("join")
async def join(interaction: Interaction, fight_id: int) -> None:
    def render(result: Joined) -> Reply:
        return show(result.tracker).but(replaces=True, then=joined(result))

    await write(interaction, lambda table: initiative.join(table, Who(), fight_id=fight_id), render)


@control("next")
async def end_turn(interaction: Interaction, fight_id: int, revision: int) -> None:
    await write(interaction, lambda table: initiative.end_turn(table, fight_id, revision), show)


@control("tracker")
async def turn_page(interaction: Interaction, fight_id: int, page: int) -> None:
    await read(
        interaction,
        lambda t: initiative.show(t, fight_id),
        lambda found: show(found, page).but(replaces=True),
    )
