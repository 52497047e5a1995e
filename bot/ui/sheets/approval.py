"""The list of what waits for a GM, and declining a character."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import approval
from bot.actions.sheets import sheet as sheet_actions
from bot.actions.sheets.approval import Pending, Price
from bot.language import game_term, tr, tr_plural
from bot.rules import limits
from bot.rules.sheets import creation
from bot.ui.frame import live
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import BAD, FATE, Button, Form, Input, Menu, Option, Reply, Row, pager
from bot.ui.frame.respond import Card, Interaction, ask, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, mention, shorten, small
from bot.ui.sheets import expoints, sheet
from bot.ui.sheets.editor.page import open_step
from bot.ui.wording import sheet_text
from bot.ui.wording.changes import quote_reason

_NAME_ON_A_BUTTON = 24


def show(found: Pending) -> Reply:
    """Who and what waits, each with its two buttons."""
    if not found.total:
        hint = (
            None
            if found.is_needed
            else tr("Approval is not needed here. `/rules set approval:True` asks for it.")
        )
        return Reply(lines(tr("Nobody is waiting for a GM."), small(hint)), private=True)
    rows: list[Row] = []
    for character in found.characters:
        yes = sheet.approve(character.id, creation.fingerprint(character.sheet), on_list=True)
        rows.append(_answers(character.name, yes, ask_why(character.id, True)))
    for price in found.prices:
        yes, no = expoints.approve(price.offer_id, True), expoints.decline(price.offer_id, True)
        about = tr("{name}'s {purchase}", name=price.character.name, purchase=game_term(price.order.name))
        rows.append(_answers(about, yes, no))
    rows.append(
        Menu(tr("Look at a sheet"), look_at(), [Option(each.name, str(each.id)) for each in found.characters])
    )
    rows.append(pager(found.page, found.pages, turn_page))
    heading = tr_plural("{count:,} waiting for a GM", "{count:,} waiting for a GM", found.total)
    text = lines(f"## {heading}", *map(_character, found.characters), *map(_price, found.prices))
    return Reply(text, rows, FATE, private=True)


def _answers(about: str, yes: str, no: str) -> list[Button]:
    name = shorten(about, _NAME_ON_A_BUTTON)
    return [
        Button(tr("Approve {name}", name=name), yes, "success"),
        Button(tr("Decline {name}", name=name), no),
    ]


def _character(character: Character) -> str:
    game, held = character.game, character.sheet
    facts = dotted(game.name, sheet_text.name_race(game, held), *sheet_text.describe_origin(game, held))
    return lines(f"{bold(held.name)} {mention(character.owner_id)}", small(escape(facts)))


def _price(price: Price) -> str:
    order = price.order
    figures = dotted(
        None if order.cost is None else tr("price {price:,}", price=order.cost),
        None if order.amount is None else tr("amount {amount:,}", amount=order.amount),
    )
    wish = tr(
        "{name} would buy {purchase}", name=bold(price.character.name), purchase=bold(game_term(order.name))
    )
    return lines(wish, small(tr("Typed: {figures}", figures=figures)))


def card() -> Card:
    """Draws the list again, as one of its buttons is pressed."""
    return live.card("pending", 0)


@live.drawer("pending")
def _draw(table: Table, page: int) -> Reply:
    return show(approval.pending(table, page))


@control("pending")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Another page of /party pending."""
    await read(
        interaction,
        lambda table: approval.pending(table, page),
        lambda found: show(found).but(replaces=True),
        private=True,
    )


@control("pending-look")
async def look_at(interaction: Interaction) -> None:
    """Shows the sheet that was picked from the list."""
    who = Who(id=int(picked_values(interaction)[0]))
    await read(interaction, lambda table: sheet_actions.show(table, who), sheet.show, private=True)


@control("decline")
async def ask_why(interaction: Interaction, character_id: int, on_list: bool = False) -> None:
    """Decline, which asks for the reason."""

    def form(character: Character) -> Form:
        reason = Input("reason", tr("What should the player change?"), longest=limits.REASON)
        return Form(tr("Decline {name}", name=character.name), decline(character_id, on_list), [reason])

    await ask(interaction, lambda table: approval.to_decline(table, character_id), form)


@control("declined")
async def decline(interaction: Interaction, character_id: int, on_list: bool = False) -> None:
    """Sends a character back into creation, and tells their player."""

    def declined(change: Change) -> Reply:
        character = change.character
        text = lines(
            tr(
                "{gm} sent {name} back into creation.",
                gm=mention(interaction.user.id),
                name=bold(character.name),
            ),
            quote_reason(change.reason),
            small(tr("{player}: make the change, and finish again.", player=mention(character.owner_id))),
        )
        buttons = [Button(tr("Continue building"), open_step(character.id, "", ""), "primary")]
        return Reply(text, [buttons], BAD, ping=character.owner_id)

    await write(
        interaction,
        lambda table: approval.decline(table, character_id, form_values(interaction)["reason"]),
        declined,
        card=card() if on_list else sheet.card(character_id),
    )
