"""The pings of a slow table, its reminders, and being away."""

from typing import cast

from bot.actions.by_post import waiting
from bot.actions.by_post.waiting import Late
from bot.actions.core.table import Table
from bot.actions.fight import initiative
from bot.actions.pace.deadlines import HALF_TIME, TIME_UP
from bot.actions.pace.players import Wanted
from bot.language import tr
from bot.store.by_post.absences import Way
from bot.ui.fight import initiative as trackers
from bot.ui.frame.aftermath import pinging, tells_of
from bot.ui.frame.controls import control
from bot.ui.frame.later import Occasion, when_due
from bot.ui.frame.reply import Button, Reply
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, lines, mark, small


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


@control("away")
async def ask_about_absence(interaction: Interaction) -> None:
    """The button on a slow table's tracker."""
    await read(interaction, waiting.own_absence, _show_absence, private=True)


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
