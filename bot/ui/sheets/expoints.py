"""A character's Expoints, and buying with them by taps."""

from typing import get_args

from bot.actions.core.characters import Character, Who, find_controlled
from bot.actions.core.table import Table
from bot.actions.sheets import expoints
from bot.actions.sheets.expoints import Balance, Bought, Requested
from bot.names import listed
from bot.rules.game import Kind
from bot.rules.play import checks
from bot.rules.sheets import purses, skills
from bot.rules.sheets.expoints import Buyable, Order, on_offer
from bot.ui.frame import live
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import FATE, GOOD, GRAVE, OPTIONS_A_MENU, Button, Form, Menu, Option, Reply, divided
from bot.ui.frame.respond import Card, Interaction, ask, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, mention, small
from bot.ui.group.awards import spend_button
from bot.ui.wording import catalogue
from bot.ui.wording.changes import ability_line, show_change
from bot.ui.wording.sheet_text import next_level


def _kind(name: str) -> Buyable:
    kinds: tuple[Buyable, ...] = get_args(Buyable)
    return next((kind for kind in kinds if kind == name), "attribute")


def _ability_kind(name: str) -> Kind:
    return "power" if name == "power" else "trump"


def step_label(character: Character, kind: Buyable, name: str) -> str:
    """What one step would do, in plain text."""
    held = character.sheet
    if kind == "trump" or kind == "power":
        return dotted(name, catalogue.summary(character, kind, name))
    now = (
        held.attributes[name]
        if kind == "attribute"
        else held.skills.get(skills.by_label(character.game, held)[name], 0)
    )
    game = character.game
    if (
        kind == "skill"
        and game.checks
        and game.skills
        and game.skills.worth
        and name in game.skill_attributes
    ):
        raised = skills.with_ranks(held, name, now + 1)
        return f"{name} {checks.figure(game, held, name)} → {checks.figure(game, raised, name)}"
    return f"{name} {now} → {now + 1}"


def _affordable(character: Character, kind: Buyable) -> tuple[str, Menu] | None:
    game, held = character.game, character.sheet
    prices = {n: p for n, p in on_offer(game, held, kind).items() if (p or 1) <= held.expoints.available}
    if not prices or held.condition == "dead":
        return None
    if kind == "trump" or kind == "power":
        options = [catalogue.option(character, kind, name) for name in prices]
        summary = f"a {kind}"
    else:
        labels = skills.by_label(game, held)
        names = sorted(prices, key=lambda name: labels.get(name) not in held.skills)  # trained skills first
        options = [Option(step_label(character, kind, name), f"!{name}") for name in names]
        step = "an attribute point" if kind == "attribute" else "a skill rank"
        summary = f"{step} ({next(iter(prices.values()))})"
    prompt = f"Buy {summary.partition(' (')[0]}"
    return summary, Menu(prompt, buy(character.id, held.expoints.spent, kind), options[:OPTIONS_A_MENU])


def show(balance: Balance) -> Reply:
    character = balance.character
    points = character.sheet.expoints
    awards = [
        dotted(f"+{amount:,}", escape(entry.reason), f"<t:{entry.at}:d>") for entry, amount in balance.awards
    ]
    prospects, menus = _prospects(character)
    totals = small(f"{points.earned:,} earned · {points.spent:,} spent")
    text = divided(
        lines(
            f"{bold(character.name)} has",
            f"## {character.game.words.so_many_expoints(points.available)}",
            totals,
        ),
        lines(small("Latest awards"), *awards) if awards else None,
        prospects,
    )
    return Reply(text, menus, GOOD, private=character.has_secret_numbers)


def _prospects(character: Character) -> tuple[str, list[Menu]]:
    game, held = character.game, character.sheet
    if held.retired:
        return "The retired buy nothing.", []
    if not held.creation.finished and any(purses.unspent(game, held).values()):
        return "These can be spent after `/build finish`.", []
    if offers := [offer for kind in get_args(Buyable) if (offer := _affordable(character, kind))]:
        affordable = f"Affordable: {listed(summary for summary, _ in offers)}."
        return lines(affordable, small("`/expoints spend` has everything on offer.")), [
            menu for _, menu in offers
        ]
    if game.expoints.levels and not (game.expoints.rank or game.expoints.attribute):
        return dotted(f"Level **{game.level(held.expoints.earned)}**", next_level(game, held)), []
    cheapest = game.expoints.rank or game.expoints.attribute or 0
    saving = f" The next step costs {cheapest}." if cheapest > held.expoints.available else ""
    return f"Nothing is affordable yet.{saving}", []


def show_purchase(result: Bought | Requested) -> Reply:
    purchase = result.purchase
    in_words = (
        result.character if isinstance(result, Requested) else result.change.character
    ).game.words.so_many_expoints
    if isinstance(result, Requested):
        wanted = escape(ability_line(purchase.name, purchase.sheet.abilities[purchase.name]))
        text = lines(
            f"⏳ {bold(result.character.name)} would spend {in_words(purchase.cost)}",
            wanted,
            small("A typed price waits for a GM."),
        )
        buttons = [
            Button("Approve", approve(result.offer_id), "success"),
            Button("Decline", decline(result.offer_id)),
        ]
        return Reply(text, [buttons], FATE, closes=True)
    reply = show_change(result.change, f"spends {in_words(purchase.cost)} on {bold(purchase.name)}")
    left = result.change.character.sheet.expoints.available
    text = lines(reply.text, small(f"{in_words(left)} left"))
    return reply.but(text=text, colour=GOOD, closes=True, rows=[[spend_button()]] if left else [])


def _card(who: Who) -> Card:
    return lambda table: show(expoints.show(table, who))


@control("expoints")
async def spend_mine(interaction: Interaction) -> None:
    await read(interaction, lambda table: expoints.show(table, Who()), show, private=True)


@control("buy")
async def buy(interaction: Interaction, character_id: int, spent: int, kind: str) -> None:
    name, needs_figures = catalogue.read_pick(picked_values(interaction)[0])
    who = Who(id=character_id)

    def form(character: Character) -> Form:
        return catalogue.form(
            character, _ability_kind(kind), name, buy_typed(character_id, spent, kind, name)
        )

    if needs_figures:
        await ask(interaction, lambda table: find_controlled(table, who), form)
    else:
        order = Order(kind=_kind(kind), name=name)
        await write(
            interaction, lambda t: expoints.spend(t, who, order, spent), show_purchase, card=_card(who)
        )


@control("pay")
async def buy_typed(interaction: Interaction, character_id: int, spent: int, kind: str, name: str) -> None:
    def action(table: Table) -> Bought | Requested:
        wish = catalogue.read_request(interaction, _ability_kind(kind), name)
        return expoints.spend(table, Who(id=character_id), Order(**vars(wish)), spent)

    await write(interaction, action, show_purchase, card=_card(Who(id=character_id)))


def _list_card(on_list: bool) -> Card | None:
    return live.card("pending", 0) if on_list else None


@control("price-yes")
async def approve(interaction: Interaction, offer_id: int, on_list: bool = False) -> None:
    await write(
        interaction,
        lambda table: expoints.approve(table, offer_id),
        lambda done: show_purchase(done).but(retires=True),
        card=_list_card(on_list),
    )


@control("price-no")
async def decline(interaction: Interaction, offer_id: int, on_list: bool = False) -> None:
    def declined(result: tuple[Character, Order]) -> Reply:
        character, order = result
        text = (
            f"{mention(interaction.user.id)} declined {bold(character.name)}'s price for {bold(order.name)}."
        )
        return Reply(lines(text, small("Nothing was spent.")), colour=GRAVE, retires=True)

    await write(
        interaction, lambda table: expoints.decline(table, offer_id), declined, card=_list_card(on_list)
    )
