"""What comes up on a table, and its buttons."""

from collections.abc import Iterator

from bot.actions.binder import table_rolls
from bot.actions.binder.table_rolls import Request, Rolled
from bot.actions.fight.creature_imports import PASTE_BOX
from bot.language import number, say, tr, tr_plural
from bot.rules.binder.tables import Result, Throw
from bot.ui.binder import tables
from bot.ui.fight.npc import show_new_packs
from bot.ui.frame.controls import control, form_values
from bot.ui.frame.reply import Button, Form, Input, Reply
from bot.ui.frame.respond import Interaction, ask, write
from bot.ui.frame.text import dotted, escape, lines, shorten, small
from bot.ui.group import stash

_AS_A_HEADING = 40  # characters
_THROWS_ROOM = 150


def _describe_throw(throw: Throw) -> str:
    dice = f"{throw.dice} → {number(throw.total)}" if throw.dice else ""
    return escape(": ".join(filter(None, (say(throw.table), dice))))


def _describe_result(result: Result, *, is_alone: bool, with_throws: bool) -> Iterator[str]:
    text = escape(result.text)
    yield f"• {text}" if not is_alone else f"## {text}" if len(result.text) <= _AS_A_HEADING else text
    if with_throws:
        yield small(
            shorten(dotted(*map(_describe_throw, result.throws)), _THROWS_ROOM * (4 if is_alone else 1))
        )


def _describe_results(rolled: Rolled) -> Iterator[str]:
    """Plain cards from one deck share a line."""
    outcome = rolled.outcome
    with_throws = outcome.secret or not outcome.from_hidden
    if all(
        len(each.throws) == 1 and not each.throws[0].dice and len(each.text) <= 3 for each in outcome.results
    ):
        yield "## " + escape(dotted(*(each.text for each in outcome.results)))
        yield small(_describe_throw(outcome.results[0].throws[0])) if with_throws else ""
        return
    for result in outcome.results:
        yield from _describe_result(result, is_alone=len(outcome.results) == 1, with_throws=with_throws)


def _buttons(rolled: Rolled) -> Iterator[Button]:
    request, is_secret = rolled.request, rolled.outcome.secret
    if is_secret:
        yield Button(tr("Reveal"), reveal(rolled.offer_id), "primary")
    if rolled.foes:
        foes = ", ".join(f"{name} ×{number(count)}" for name, count in rolled.foes.items())
        yield Button(tr("GM: add {foes}", foes=foes), add_foes(rolled.offer_id), "primary")
    if request and rolled.cards_left != 0:
        yield Button(tr("Again"), roll(*request))
    if request and rolled.cards_left is not None:
        yield Button(tr("Shuffle"), tables.shuffle(request.table_id))
    yield Button(tr("To the stash"), ask_for_loot(rolled.offer_id))


def show(rolled: Rolled) -> Reply:
    """The results first, each over the dice that gave it."""
    left = rolled.cards_left
    text = lines(
        *_describe_results(rolled),
        None
        if left is None
        else small(tr_plural("{count:,} card is left.", "{count:,} cards are left.", left)),
    )
    return Reply(text, [list(_buttons(rolled))], private=rolled.outcome.secret)


@control("table-roll")
async def roll(interaction: Interaction, table_id: int, times: int, bonus: int, secret: bool) -> None:
    """Rolls on a table from its card, or once more."""
    await write(
        interaction, lambda table: table_rolls.roll(table, Request(table_id, times, bonus, secret)), show
    )


@control("result-reveal")
async def reveal(interaction: Interaction, offer_id: int) -> None:
    """Shows the table a secret result."""
    await write(
        interaction,
        lambda table: table_rolls.reveal(table, offer_id),
        lambda rolled: show(rolled).but(closes=True),
    )


@control("result-foes")
async def add_foes(interaction: Interaction, offer_id: int) -> None:
    """Adds the creatures in a result."""
    await write(
        interaction, lambda table: table_rolls.add_foes(table, offer_id), show_new_packs, private=True
    )


@control("result-loot")
async def ask_for_loot(interaction: Interaction, offer_id: int) -> None:
    """Opens a form with the result as items, as only a person can tell what in a sentence is loot."""

    def form(items: str) -> Form:
        field = Input(
            "items",
            tr("One item a line, with its number"),
            value=shorten(items, PASTE_BOX),
            longest=PASTE_BOX,
        )
        return Form(tr("Put in the stash"), stash_loot(offer_id), [field])

    await ask(interaction, lambda table: table_rolls.describe_loot(table, offer_id), form)


@control("result-stashed")
async def stash_loot(interaction: Interaction, offer_id: int) -> None:
    """That form."""
    typed = form_values(interaction)["items"]
    await write(
        interaction,
        lambda table: table_rolls.stash_loot(table, offer_id, typed),
        lambda moved: stash.show_moves(*moved),
    )
