"""The pings of a slow table, its reminders, and being away."""

from typing import cast

from bot.actions.by_post import waiting
from bot.actions.by_post.waiting import Absences, Late
from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.fight import initiative
from bot.actions.pace.deadlines import ASKED_LONG_AGO, HALF_TIME, TIME_UP
from bot.actions.pace.players import Wanted
from bot.language import tr
from bot.store.by_post.absences import Way
from bot.ui.fight import asks
from bot.ui.fight import initiative as trackers
from bot.ui.frame.aftermath import pinging, tells_of
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.later import Occasion, when_due
from bot.ui.frame.reply import Button, Menu, Option, Reply
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, lines, mark, small

_MOST_OFFERED = 50


@tells_of(Wanted)
def _ping(reply: Reply, news: list[Wanted]) -> Reply:
    return reply if reply.private else pinging(reply, [each for item in news for each in item.user_ids])


def _under(note: str, tracker: Reply) -> Reply:
    """A reminder is the tracker anew, so that its reader can act without scrolling."""
    return tracker.but(text=lines(note, tracker.text))


@when_due(HALF_TIME)
async def _remind(occasion: Occasion) -> None:
    def draw(table: Table) -> Reply | None:
        deadline = occasion.timer.subject
        tracker = waiting.find_waiting(table, deadline) if occasion.now < deadline else None
        return tracker and _under(
            mark("⏳") + tr("Half of the time has gone."), trackers.show(tracker._replace(turn_passed=True))
        )

    await occasion.post(await occasion.look(draw))


@when_due(ASKED_LONG_AGO)
async def _remind_of_check(occasion: Occasion) -> None:
    def draw(table: Table) -> Reply | None:
        if not (found := waiting.find_unanswered(table, occasion.timer.subject)):
            return None
        asked, user_ids = found
        return pinging(_under(mark("⏳") + tr("This check is still waiting."), asks.show(asked)), user_ids)

    await occasion.post(await occasion.look(draw))


def _show_late(late: Late | None) -> Reply | None:
    if not late:
        return None
    name = bold(trackers.name_who_is_up(late.tracker))
    if late.after:
        return _under(
            mark("⏰") + tr("Time is up for {name}, and the turn has passed.", name=name),
            trackers.show(late.after),
        )
    tracker = trackers.show(late.tracker._replace(turn_passed=True)).but(ping=None, also_pings=())
    return pinging(
        _under(mark("⏰") + tr("Time is up for {name}. A GM can press Next.", name=name), tracker),
        late.gm_ids,
    )


@when_due(TIME_UP)
async def _end_turn(occasion: Occasion) -> None:
    reply = await occasion.commit(lambda table: waiting.time_up(table, occasion.timer.subject), _show_late)
    if (
        not reply and occasion.timer.taken_at
    ):  # the turn was passed, and the bot stopped before it could say so
        reply = await occasion.look(_draw_anew)
    await occasion.post(reply)


def _draw_anew(table: Table) -> Reply | None:
    return trackers.show(initiative.show(table)._replace(turn_passed=True)) if table.setup.fight_id else None


def _show_absence(way: Way | None) -> Reply:
    state = {
        None: tr("While you are away, what should become of your turns?"),
        "skip": tr("You are away, and your turns are skipped."),
        "gm": tr("You are away, and the GM plays your turns."),
    }[way]
    buttons = {
        "skip": Button(tr("Skip them"), set_away("skip")),
        "gm": Button(tr("The GM plays them"), set_away("gm")),
        None: Button(tr("I'm back"), set_away(""), "primary"),
    }
    text = lines(
        state, small(tr("You get no pings until this fight ends, or you press Away… and come back."))
    )
    return Reply(text, [[button for key, button in buttons.items() if key != way]], private=True)


def _show_absences(found: Absences) -> Reply:
    reply = _show_absence(found.own) if found.is_playing else Reply(tr("Whose player is away?"), private=True)
    options = [Option(each.name, str(each.id), tr("away") if way else "") for each, way in found.others]
    return reply.but(
        rows=[*reply.rows, Menu(tr("GM: mark a player as away"), pick_absent(), options[:_MOST_OFFERED])]
    )


def _show_absence_of(found: tuple[Character, Way | None]) -> Reply:
    fighter, way = found
    name = bold(fighter.name)
    state = {
        None: tr("{name}'s player is here. If they are away, what should become of their turns?", name=name),
        "skip": tr("{name}'s player is away, and their turns are skipped.", name=name),
        "gm": tr("{name}'s player is away, and the GM plays their turns.", name=name),
    }[way]
    labels = {"skip": tr("Skip them"), "gm": tr("The GM plays them"), None: tr("They are back")}
    buttons = [
        Button(label, set_away_for(fighter.id, key or "")) for key, label in labels.items() if key != way
    ]
    return Reply(state, [buttons], private=True, replaces=True)


@control("away")
async def ask_about_absence(interaction: Interaction) -> None:
    """The button on a slow table's tracker."""
    await read(interaction, waiting.list_absences, _show_absences, private=True)


@control("away-pick")
async def pick_absent(interaction: Interaction) -> None:
    """A GM picks whose player is away."""
    character_id = int(picked_values(interaction)[0])
    await read(interaction, lambda t: waiting.absence_of(t, character_id), _show_absence_of, private=True)


@control("away-for")
async def set_away_for(interaction: Interaction, character_id: int, way: str) -> None:
    """And what becomes of their turns. An empty way says that they are back."""
    await write(
        interaction,
        lambda table: waiting.set_away_for(table, character_id, cast(Way, way) or None),
        _show_absence_of,
    )


@control("away-set")
async def set_away(interaction: Interaction, way: str) -> None:
    """Its answer. An empty one says that the player is back."""

    def show(now: Way | None) -> Reply:
        reply = (
            _show_absence(now)
            if now
            else Reply(tr("Welcome back. Your turns are yours again."), private=True)
        )
        return reply.but(replaces=True)

    await write(interaction, lambda table: waiting.set_away(table, cast(Way, way) or None), show)
