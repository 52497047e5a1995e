"""A GM correcting who came to a game session, and its title, on the roll call or the recap itself."""

from bot.actions.core.pages import nearest_page
from bot.actions.group import recaps, sessions
from bot.actions.group.sessions import RollCall
from bot.language import say, tr
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import (
    OPTIONS_A_MENU,
    Button,
    Form,
    Input,
    Menu,
    Option,
    PlayerMenu,
    Reply,
    Row,
    pager,
)
from bot.ui.frame.respond import Action, Interaction, ask, look, read, write
from bot.ui.frame.text import lines, small
from bot.ui.group import recaps as recaps_ui
from bot.ui.group.sessions import show_roll_call

_AWARDS_STAND = tr(
    "Correcting the list changes no award. To pay someone who was left out, use `/expoints award`."
)


async def _card(interaction: Interaction, found: RollCall, on_recap: bool) -> Reply:
    """The message that was pressed, as it is now. A roll call becomes the recap once its session is over."""
    if not on_recap and found.session.ended_at is None:
        return show_roll_call(found).but(replaces=True)
    recap = await look(interaction, lambda table: recaps.show(table, found.session.number))
    return recaps_ui.show(recap).but(replaces=True)


async def _card_with_menus(interaction: Interaction, found: RollCall, on_recap: bool, page: int = 0) -> Reply:
    session, card = found.session, await _card(interaction, found, on_recap)
    options = [Option(named.name, str(named.id)) for named in found.attending]
    pages = [options[start : start + OPTIONS_A_MENU] for start in range(0, len(options), OPTIONS_A_MENU)]
    rows: list[Row] = [PlayerMenu(tr("Add players who came"), add_players(session.id, on_recap))]
    if pages:
        page = nearest_page(page, pages)
        rows.append(Menu(tr("Take someone off the list"), remove(session.id, on_recap, page), pages[page]))
        rows.append(pager(page, len(pages), lambda other: correct(session.id, on_recap, other)))
    buttons = [
        Button(tr("Change the title"), ask_for_title(session.id, on_recap)),
        Button(tr("Done"), finish(session.id, on_recap), "success"),
    ]
    if session.ended_at is None:
        buttons.append(recaps_ui.attend_button(session, on_recap=on_recap))
    note = None if session.ended_at is None else small(say(_AWARDS_STAND))
    return card.but(text=lines(card.text, note), rows=[*rows, buttons])


async def _save(interaction: Interaction, action: Action[RollCall], on_recap: bool, page: int = 0) -> None:
    await write(interaction, action, lambda found: _card_with_menus(interaction, found, on_recap, page))


@control("session-correct")
async def correct(interaction: Interaction, session_id: int, on_recap: bool, page: int) -> None:
    """Puts the menus for correcting a game session on its roll call or its recap."""
    await read(
        interaction,
        lambda table: sessions.roll_call_to_correct(table, session_id),
        lambda found: _card_with_menus(interaction, found, on_recap, page),
    )


@control("session-add")
async def add_players(interaction: Interaction, session_id: int, on_recap: bool) -> None:
    """Counts the players who were picked as having come."""
    await _save(
        interaction,
        lambda table: sessions.add_players(table, session_id, map(int, picked_values(interaction))),
        on_recap,
    )


@control("session-remove")
async def remove(interaction: Interaction, session_id: int, on_recap: bool, page: int) -> None:
    """Takes the character who was picked off the list."""
    await _save(
        interaction,
        lambda table: sessions.remove_attendance(table, session_id, int(picked_values(interaction)[0])),
        on_recap,
        page,
    )


@control("session-title")
async def ask_for_title(interaction: Interaction, session_id: int, on_recap: bool) -> None:
    """Opens a form that holds the title."""

    def form(found: RollCall) -> Form:
        title = Input("title", tr("Title"), tr("Such as: Into the mine"), found.session.title, required=False)
        return Form(
            tr("Session {number}", number=found.session.number), retitle(session_id, on_recap), [title]
        )

    await ask(interaction, lambda table: sessions.roll_call_to_correct(table, session_id), form)


@control("session-titled")
async def retitle(interaction: Interaction, session_id: int, on_recap: bool) -> None:
    """Saves the title that was typed."""
    await _save(
        interaction,
        lambda table: sessions.retitle(table, session_id, form_values(interaction)["title"]),
        on_recap,
    )


@control("session-corrected")
async def finish(interaction: Interaction, session_id: int, on_recap: bool) -> None:
    """Takes the menus off again."""
    await read(
        interaction,
        lambda table: sessions.roll_call_to_correct(table, session_id),
        lambda found: _card(interaction, found, on_recap),
    )
