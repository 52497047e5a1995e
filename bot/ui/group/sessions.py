"""The start of a game session, its notes, and the award at its end."""

from collections.abc import Sequence

from bot.actions.core.characters import Character
from bot.actions.core.table import Table
from bot.actions.group import recaps, sessions
from bot.actions.group.awards import require_may_award
from bot.actions.group.sessions import AskHowMany, Ended, Noted, RollCall
from bot.language import game_term, tr
from bot.names import a_few
from bot.rules import typed
from bot.rules.game import Game
from bot.rules.play.learning import Practice
from bot.ui.frame import live
from bot.ui.frame.aftermath import follow_with
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import (
    GOOD,
    GRAVE,
    OPTIONS_A_MENU,
    PAGE_ROOM,
    Button,
    Form,
    Input,
    Menu,
    Option,
    PlayerMenu,
    Reply,
    Row,
)
from bot.ui.frame.respond import Interaction, ask, look, recorded_entry, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, shorten, small
from bot.ui.group import awards
from bot.ui.group import recaps as recaps_ui
from bot.ui.group.gm_menu import gm_menu
from bot.ui.group.recaps import attend_button, correct_button
from bot.ui.undo import history

_NAMES_SHOWN = 20
_CHOICES_SHOWN = 2 * OPTIONS_A_MENU
_ROUND_STEPS = (50, 10, 1)


def show_roll_call(found: RollCall) -> Reply:
    """An open game session, and who has come so far."""
    names = [named.name for named in found.attending]
    text = lines(
        recaps_ui.heading(found.session),
        small(dotted(escape(found.campaign), tr("began {when}", when=f"<t:{found.session.started_at}:R>"))),
        tr("**Here:** {names}", names=escape(a_few(names, _NAMES_SHOWN))) if names else None,
        small(tr("Whoever rolls is counted too. `/session note` adds a line to the recap.")),
    )
    buttons = [attend_button(found.session), correct_button(found.session)]
    menus = [gm_menu(found.game, in_session=True)] if found.game else []
    return Reply(text, [buttons, *menus], GOOD, live=("roll call", found.session.id))


@live.drawer("roll call", from_anywhere=True)
def _draw(table: Table, session_id: int) -> Reply:
    found = sessions.roll_call(table, session_id)
    if found.session.ended_at is None:
        return show_roll_call(found)
    return live.stub(tr("Session {number} is over.", number=found.session.number))


def show_note(result: Noted) -> Reply:
    """A new note, which its writer or a GM can remove."""
    noted = mark("📝") + tr("Noted for session {number}", number=result.session.number)
    text = lines(small(noted), escape(result.note.text))
    return Reply(text, [[Button(tr("Remove"), remove_note(result.session.id, result.note.id))]])


async def show_ended(interaction: Interaction, result: Ended) -> Reply:
    """The recap, followed by the award or by the question of one."""
    recap = recaps_ui.show(await look(interaction, lambda table: recaps.show(table, result.session.number)))
    if result.practised:
        recap = recap.but(then=_show_practice(result.practised))
    gone = (
        small(tr("Left out as no longer in play here: {names}.", names=escape(a_few(result.gone))))
        if result.gone
        else None
    )
    if isinstance(result.award, AskHowMany):
        question = _ask_how_many(result.award)
        return follow_with(recap, question.but(text=lines(question.text, gone)))
    if result.award and (entry := recorded_entry(interaction)):
        award = awards.show_awarded(result.award)
        buttons = [button for row in award.rows if isinstance(row, list) for button in row]
        unpaid = None
        if result.spares:
            names = escape(a_few([named.name for named in result.spares.chosen]))
            unpaid = small(tr("Left out, as each player is paid once: {names}.", names=names))
            amount = result.award.award.amount
            buttons.append(Button(tr("GM: pay them too"), award_spares(result.spares.offer_id, amount)))
        buttons.append(history.undo_button(entry.number))
        award = award.but(text=lines(award.text, gone, unpaid), rows=[buttons])
        return follow_with(recap, award).but(offers_undo=False)  # it is the award that can be undone
    return recap


def _show_practice(practised: Sequence[tuple[Character, list[Practice]]]) -> Reply:
    """How each marked skill's roll went."""

    def describe(game: Game, tried: Practice) -> str:
        skill, was, now = (
            escape(game_term(tried.skill)),
            *map(game.way.figure, (tried.was, tried.was + tried.gained)),
        )
        if tried.gained:
            return tr(
                "{skill} {old} → **{new}** (rolled {total})",
                skill=skill,
                old=was,
                new=now,
                total=tried.rolled,
            )
        return tr("{skill} stays {old} (rolled {total})", skill=skill, old=was, total=tried.rolled)

    told = (lines(bold(each.name), *(describe(each.game, one) for one in tried)) for each, tried in practised)
    return Reply(shorten(lines(f"## {tr('Learning by doing')}", *told), PAGE_ROOM))


def _usual_awards(question: AskHowMany) -> range:
    """Round amounts, in steps of a sixth at most of what the second level takes."""
    step = next(each for each in _ROUND_STEPS if each <= max(1, question.first_level // 6))
    return range(step, step * OPTIONS_A_MENU + 1, step)


def _ask_how_many(question: AskHowMany) -> Reply:
    offer_id, names = question.offer_id, [named.name for named in question.chosen]
    players = tuple(dict.fromkeys(named.owner_id for named in question.chosen))
    rows: list[Row] = []
    if len(players) <= OPTIONS_A_MENU:
        rows.append(PlayerMenu(tr("Pick players"), choose_players(offer_id), players))
    if question.choices:
        rows.append(_choice_menu(question))
    if names:
        amounts = [
            Option(question.words.so_many_expoints(amount), str(amount)) for amount in _usual_awards(question)
        ]
        rows += [
            Menu(tr("How many each?"), award(offer_id), amounts),
            [Button(tr("Another amount"), type_award(offer_id))],
        ]
    text = lines(
        tr("{Expoints} for session {number}?", number=question.number, words=question.words),
        tr("They go to {names}.", names=bold(a_few(names, _NAMES_SHOWN)))
        if names
        else tr("Nobody is chosen yet."),
    )
    return Reply(text, rows, GOOD, private=True)


def _choice_menu(question: AskHowMany) -> Menu:
    options = [
        Option(
            tr("Leave out {name}", name=each.name)
            if each in question.chosen
            else tr("Pay {name} too", name=each.name),
            str(each.id),
        )
        for each in question.choices[:_CHOICES_SHOWN]
    ]
    return Menu(tr("A player came with several characters"), toggle_character(question.offer_id), options)


@control("session-here")
async def attend(interaction: Interaction, session_id: int, on_recap: bool = False) -> None:
    """I'm here."""
    await write(
        interaction,
        lambda table: sessions.attend(table, session_id),
        lambda found: show_roll_call(found).but(replaces=not on_recap),
    )


@control("note-remove")
async def remove_note(interaction: Interaction, session_id: int, note_id: int) -> None:
    """Takes a note out of the recap, and out of its own message."""
    await write(
        interaction,
        lambda table: sessions.remove_note(table, session_id, note_id),
        lambda session: Reply(
            small(tr("A note for session {number} was removed.", number=session.number)),
            colour=GRAVE,
            replaces=True,
        ),
    )


@control("session-players")
async def choose_players(interaction: Interaction, offer_id: int) -> None:
    """Changes who gets a game session's award."""
    await write(
        interaction,
        lambda table: sessions.choose_players(table, offer_id, map(int, picked_values(interaction))),
        lambda question: _ask_how_many(question).but(replaces=True),
        private=True,
    )


@control("session-character")
async def toggle_character(interaction: Interaction, offer_id: int) -> None:
    """Changes which of a player's characters get a game session's award."""
    await write(
        interaction,
        lambda table: sessions.toggle_character(table, offer_id, int(picked_values(interaction)[0])),
        lambda question: _ask_how_many(question).but(replaces=True),
        private=True,
    )


@control("session-spares")
async def award_spares(interaction: Interaction, offer_id: int, amount: int) -> None:
    """Gives a game session's award to the characters who were left out as their player's second."""
    await write(
        interaction,
        lambda table: sessions.award_chosen(table, offer_id, amount),
        lambda awarded: awards.show_awarded(awarded).but(closes=False),
    )


async def _award(interaction: Interaction, offer_id: int, amount: str) -> None:
    await write(
        interaction,
        lambda table: sessions.award_chosen(table, offer_id, typed.number(amount, tr("The award"))),
        awards.show_awarded,
    )


@control("session-award")
async def award(interaction: Interaction, offer_id: int) -> None:
    """Makes a game session's award, of the amount that was picked."""
    await _award(interaction, offer_id, picked_values(interaction)[0])


@control("session-amount")
async def type_award(interaction: Interaction, offer_id: int) -> None:
    """Asks for an amount that the menu does not have."""

    def form(_: None) -> Form:
        amount = Input("amount", tr("How many each?"), longest=9)
        return Form(tr("The award for the session"), typed_award(offer_id), [amount])

    await ask(interaction, require_may_award, form)


@control("session-typed")
async def typed_award(interaction: Interaction, offer_id: int) -> None:
    """Makes a game session's award, of the amount that was typed."""
    await _award(interaction, offer_id, form_values(interaction)["amount"])
