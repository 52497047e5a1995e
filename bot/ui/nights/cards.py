"""The card of a game night, from the offer of times to the last reminder."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import reduce
from zoneinfo import ZoneInfo

import discord

from bot.actions.core.table import Table
from bot.actions.group import recaps, sessions
from bot.actions.group.recaps import Recap
from bot.actions.nights import plans
from bot.actions.nights.plans import DAY_BEFORE, HOUR_BEFORE, KIND, OVER, Changed, Plan
from bot.actions.undo.kinds import Undone
from bot.language import say, tr, tr_plural
from bot.names import a_few
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.nights.calendar_file import write_calendar
from bot.rules.nights.night import Night
from bot.rules.nights.zones import city_of
from bot.ui.frame import live
from bot.ui.frame.aftermath import follow_with, pinging
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.later import Occasion, when_due
from bot.ui.frame.reply import GOOD, GRAVE, NEUTRAL, Button, Form, Input, Menu, Option, Reply, Row, divided
from bot.ui.frame.respond import (
    Interaction,
    ask,
    commit,
    in_voice,
    note_on_lack,
    read,
    respond,
    write,
)
from bot.ui.frame.text import escape, lines, mark, mention, small
from bot.ui.group import recaps as recaps_ui
from bot.ui.group.sessions import show_roll_call
from bot.ui.undo import history

EVENTS = discord.Permissions(create_events=True)
_NAMED = 10
_SOON = 3_600
_REPEATS = {"weekly": tr("every week"), "fortnightly": tr("every other week")}
_WEEKDAYS = (tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun"))


def title_of(night: Night) -> str:
    """In plain text."""
    return night.title or say(tr("Game night"))


def _people(user_ids: Iterable[int]) -> str:
    return a_few([*map(mention, user_ids)], _NAMED)


def _when(at: int) -> str:
    return f"<t:{at}:F>"


def _label(night: Night, index: int) -> Option:
    """A menu can't show each reader's own time, so it has the number that the card gives that one."""
    local = datetime.fromtimestamp(night.times[index], ZoneInfo(night.zone))
    label = f"{index + 1}. {say(_WEEKDAYS[local.weekday()])} {local:%Y-%m-%d %H:%M}"
    return Option(label, str(index), tr("on the clock of {city}", city=city_of(night.zone)))


def _describe_others(plan: Plan, can: list[int]) -> str:
    cannot = plan.night.who_cannot(plan.answers)
    silent = [each for each in plan.party if each not in (*can, *cannot)]
    return lines(
        tr("**Can't:** {players}", players=_people(cannot)) if cannot else None,
        tr("**No answer yet:** {players}", players=_people(silent)) if silent else None,
    )


def _show_offer(plan: Plan) -> tuple[str, list[Row]]:
    night, indexes = plan.night, range(len(plan.night.times))
    can = [night.who_can(plan.answers, index) for index in indexes]
    best = max(indexes, key=lambda index: len(can[index]))
    times = (
        lines(
            f"**{index + 1}.** {_when(night.times[index])}",
            small(_people(can[index])) if can[index] else None,
        )
        for index in indexes
    )
    verdict = tr_plural(
        "**Best so far:** {when}, with {count} player",
        "**Best so far:** {when}, with {count} players",
        len(can[best]),
        when=_when(night.times[best]),
    )
    options = [_label(night, index) for index in indexes]
    rows: list[Row] = [
        Menu(tr("When can you come?"), answer_times(night.id), options, several=True),
        Menu(tr("GM: pick the time"), pick(night.id), options),
        [Button(tr("None of these"), answer(night.id, -1)), Button(tr("GM: call off"), call_off(night.id))],
    ]
    others = _describe_others(plan, [each for players in can for each in players])
    return divided(lines(*times), lines(verdict if can[best] else None, others)), rows


def _show_settled(plan: Plan, at: int, picked: int) -> tuple[str, list[Row]]:
    night = plan.night
    coming = tr("**Coming:** {players}", players=_people(plan.coming)) if plan.coming else None
    start = [Button(tr("GM: start"), start_session(night.id), "success")] if at - plan.now <= _SOON else []
    skip = [Button(tr("GM: skip this one"), call_off(night.id, night.number))] if night.repeat else []
    rows: list[Row] = [
        [
            Button(tr("I'm coming"), answer(night.id, picked), "primary"),
            Button(tr("I can't"), answer(night.id, -1)),
        ],
        [Button(tr("Calendar file"), export(night.id)), *start],
        [Button(tr("GM: move…"), ask_when(night.id)), Button(tr("GM: call off"), call_off(night.id)), *skip],
    ]
    return divided(f"**{_when(at)}** · <t:{at}:R>", lines(coming, _describe_others(plan, plan.coming))), rows


def show(plan: Plan, note: str | None = None) -> Reply:
    """A plan, under any note on what has just happened. The newest card follows it."""
    night = plan.night
    is_settled = night.at and night.picked is not None
    text, rows = _show_settled(plan, night.at or 0, night.picked or 0) if is_settled else _show_offer(plan)
    repeat = small(say(_REPEATS[night.repeat])) if night.repeat else None
    return Reply(
        lines(note, f"## {escape(title_of(night))}", repeat, text),
        rows,
        GOOD if is_settled else NEUTRAL,
        live=(KIND, night.id),
        stub=live.stub(tr("The game night is further down.")),
    )


def _describe_change(before: Night | None, after: Night | None) -> str | None:
    if not (before and before.at) or (after and after.at == before.at):
        return None
    when = _when(before.at)
    if after and after.at and after.id == before.id:
        if after.number < before.number:
            return tr("The night of {when} is back on.", when=_when(after.at))
        if after.number == before.number:
            return tr("Moved from {when}.", when=when)
    elif before.repeat:
        return tr("The night of {when} is off, and so are those after it.", when=when)
    return tr("The night of {when} is off.", when=when)


def _concerned(changed: Changed) -> list[int]:
    """Those who were or are coming; and at a move, those who could not."""
    before, after = changed
    is_moved = before and after and after.night.moved_to and after.night.number == before.night.number
    could_not = before.night.who_cannot(before.answers) if before and is_moved else []
    return [*(user_id for plan in changed if plan for user_id in plan.coming), *could_not]


def show_changed(changed: Changed, teller: int, heading: str | None = None) -> Reply:
    """The plan as it is now, with a ping for those whose evening that changes."""
    before, after = changed
    note = _describe_change(before.night if before else None, after.night if after else None)
    if after:
        reply = show(after, lines(heading, note))
    else:
        reply = Reply(lines(heading, note or tr("The game night is called off.")), colour=GRAVE)
    return pinging(reply, [each for each in _concerned(changed) if each != teller])


async def change(interaction: Interaction, action: Callable[[Table], Changed]) -> None:
    """Answers a GM who plans, picks, moves or calls off."""

    async def work() -> Reply:
        changed = await commit(interaction, action)
        reply = show_changed(changed, interaction.user.id)
        need = tr("With Create Events, I would put the night among this server's events too.")
        if not (changed.after and changed.after.night.at):
            return reply
        note = await note_on_lack(interaction, EVENTS, need)
        return follow_with(reply, note) if note else reply

    await respond(interaction, work)


def find_recap_and_plan(table: Table, number: int | None) -> tuple[Recap | None, Plan | None]:
    """For /session show, which has the next night unless a session is named."""
    plan = None if number else plans.upcoming(table)
    try:
        return recaps.show(table, number), plan
    except Refusal:
        if not plan:
            raise
        return None, plan


def show_recap_and_plan(found: tuple[Recap | None, Plan | None]) -> Reply:
    """The recap, and then the card."""
    recap, plan = found
    return reduce(follow_with, [*([recaps_ui.show(recap)] if recap else []), *([show(plan)] if plan else [])])


@live.drawer(KIND, from_anywhere=True, lasting=True)
def _draw(table: Table, plan_id: int) -> Reply:
    plan = plans.upcoming(table)
    if plan and plan.night.id == plan_id:
        return show(plan)
    return live.stub(tr("This game night is over, or was called off."))


@history.shows_undo_of(KIND)
def _show_undo(result: Undone, heading: str) -> Reply:
    return show_changed(result.subject, result.entry.actor_id or 0, heading)


@when_due(DAY_BEFORE)
@when_due(HOUR_BEFORE)
async def _remind(occasion: Occasion) -> None:
    """After an outage, only the latest reminder that is due still matters."""

    def draw(table: Table) -> Reply | None:
        plan, at = plans.upcoming(table), occasion.timer.subject
        is_overtaken = occasion.now >= at - (_SOON if occasion.timer.kind == DAY_BEFORE else 0)
        if not plan or plan.night.at != at or is_overtaken:
            return None
        return pinging(show(plan, mark("⏰") + tr("A reminder.")), plan.coming)

    await occasion.post(await occasion.look(draw))


@when_due(OVER)
async def _go_on(occasion: Occasion) -> None:
    await occasion.post(await occasion.commit(plans.go_on, lambda _: None))


async def _answer(interaction: Interaction, plan_id: int, indexes: list[int]) -> None:
    await write(
        interaction,
        lambda table: plans.answer(table, plan_id, indexes),
        lambda plan: show(plan).but(replaces=True),
    )


@control("night-times")
async def answer_times(interaction: Interaction, plan_id: int) -> None:
    """The times at which the presser can come."""
    await _answer(interaction, plan_id, [*map(int, picked_values(interaction))])


@control("night-answer")
async def answer(interaction: Interaction, plan_id: int, index: int) -> None:
    """Yes to one time, or with -1 no to all."""
    await _answer(interaction, plan_id, [index] if index >= 0 else [])


@control("night-pick")
async def pick(interaction: Interaction, plan_id: int) -> None:
    """The GM's choice."""
    await change(interaction, lambda table: plans.pick(table, plan_id, int(picked_values(interaction)[0])))


@control("night-off")
async def call_off(interaction: Interaction, plan_id: int, number: int = -1) -> None:
    """Calls off the plan, or the one night of its series that has this number."""
    await change(
        interaction, lambda table: plans.call_off(table, plan_id, only_number=None if number < 0 else number)
    )


@control("night-move")
async def ask_when(interaction: Interaction, plan_id: int) -> None:
    """Opens the form for moving a night."""

    def form(_: Plan) -> Form:
        when = Input("when", tr("To when?"), tr("sat 19:00"), longest=limits.REASON)
        return Form(tr("Move this night"), move(plan_id), [when])

    await ask(interaction, lambda table: plans.find_for_gm(table, plan_id), form)


@control("night-moved")
async def move(interaction: Interaction, plan_id: int) -> None:
    """That form."""
    await change(interaction, lambda table: plans.move(table, plan_id, form_values(interaction)["when"]))


@control("night-start")
async def start_session(interaction: Interaction, plan_id: int) -> None:
    """Starts the game session, under the night's title."""
    await write(
        interaction,
        lambda table: sessions.start(table, plans.find(table, plan_id).night.title),
        show_roll_call,
    )


def address_of(guild_id: int, night: Night) -> str:
    """The link to the channel that a night was planned in."""
    return f"https://discord.com/channels/{guild_id}/{night.channel_id}"


@control("night-file")
async def export(interaction: Interaction, plan_id: int) -> None:
    """The night as a file for a calendar."""

    def write_file(table: Table) -> bytes:
        night, caller = plans.find(table, plan_id).night, table.caller
        if not night.at:
            raise Refusal(tr("No time has been picked yet."))
        title = title_of(night)
        return table.aside(
            "calendar", lambda _: write_calendar(night, title, address_of(caller.guild_id, night), caller.at)
        )

    await read(
        interaction,
        in_voice(write_file, private=True),
        lambda data: Reply(
            tr("Open this to put the night in your calendar."), files={"game-night.ics": data}
        ),
        private=True,
    )
