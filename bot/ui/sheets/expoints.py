"""A character's Expoints, and buying with them by taps."""

from typing import get_args

from bot.actions.core.characters import Character, Who, find_controlled
from bot.actions.core.pages import cut_page
from bot.actions.core.table import Table
from bot.actions.sheets import expoints
from bot.actions.sheets.build import Unspent
from bot.actions.sheets.expoints import Balance, Bought, Requested
from bot.actions.undo.reasons import reason_of
from bot.language import game_term, number, say, sentences, tr
from bot.names import listed
from bot.rules.game import ONE_OF_KIND, Game, Kind
from bot.rules.levels import classes
from bot.rules.play import checks
from bot.rules.sheets import features, skills
from bot.rules.sheets.expoints import Buyable, Order, must_finish_first, on_offer
from bot.ui import shortcuts
from bot.ui.frame import live
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import (
    FATE,
    GOOD,
    GRAVE,
    OPTIONS_A_MENU,
    Button,
    Form,
    Menu,
    Option,
    Reply,
    Row,
    divided,
    pager,
)
from bot.ui.frame.respond import Card, Interaction, ask, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, mention, small
from bot.ui.group.awards import LEVEL_UP, spend_button
from bot.ui.sheets import sheet
from bot.ui.wording import catalogue
from bot.ui.wording.changes import ability_line, show_change
from bot.ui.wording.sheet_text import earned_and_spent, next_level

_MENUS_A_PAGE = 6
_PROMPTS: dict[Buyable, str] = {
    "attribute": tr("Buy an attribute point"),
    "skill": tr("Buy a skill rank"),
    "trump": tr("Buy a trump"),
    "power": tr("Buy a power"),
}


def _kind(name: str) -> Buyable:
    kinds: tuple[Buyable, ...] = get_args(Buyable)
    return next((kind for kind in kinds if kind == name), "attribute")


def _ability_kind(name: str) -> Kind:
    return "power" if name == "power" else "trump"


def step_label(character: Character, kind: Buyable, name: str) -> str:
    """What one step would do, in plain text."""
    held = character.sheet
    if kind == "trump" or kind == "power":
        return dotted(game_term(name), catalogue.summary(character, kind, name))
    now = (
        held.attributes[name]
        if kind == "attribute"
        else held.skills.get(skills.by_label(character.game, held)[name], 0)
    )
    game = character.game
    skill = skills.by_label(game, held)[name] if kind == "skill" else ""
    if game.checks and game.skills and game.skills.worth and skill in skills.with_checks(game, held):
        raised = skills.with_ranks(held, skill, now + 1)
        was, then = (checks.figure(game, each, skill) for each in (held, raised))
        return f"{name_purchase(game, kind, name)} {was} → {then}"
    return f"{name_purchase(game, kind, name)} {now} → {now + 1}"


def name_purchase(game: Game, kind: Buyable, name: str) -> str:
    """Something on offer, as it is shown and can be typed."""
    return skills.word_label(game, name) if kind == "skill" else game_term(name)


def _affordable(character: Character, kind: Buyable) -> tuple[str, list[Option]] | None:
    """A few words on what a step of this kind costs, and every one that the character can pay for."""
    game, held = character.game, character.sheet
    prices = {n: p for n, p in on_offer(game, held, kind).items() if (p or 1) <= held.expoints.available}
    if not prices or held.condition == "dead":
        return None
    if kind == "trump" or kind == "power":
        options = [catalogue.option(character, kind, name) for name in prices]
        summary = say(ONE_OF_KIND[kind])
    else:
        labels = skills.by_label(game, held)
        names = sorted(prices, key=lambda name: labels.get(name) not in held.skills)  # trained skills first
        options = [Option(step_label(character, kind, name), f"!{name}") for name in names]
        step = tr("an attribute point") if kind == "attribute" else tr("a skill rank")
        summary = f"{step} ({next(iter(prices.values()))})"
    return summary, options


def _page_of_menus(character: Character, offers: dict[Buyable, list[Option]], page: int) -> list[Row]:
    """The options in menus of Discord's size, a few menus to a page."""
    starts = [(kind, start) for kind in offers for start in range(0, len(offers[kind]), OPTIONS_A_MENU)]
    shown, page, pages = cut_page(page, starts, _MENUS_A_PAGE)
    rows: list[Row] = []
    for kind, start in shown:
        options = offers[kind][start : start + OPTIONS_A_MENU]
        first_name, _ = catalogue.read_pick(options[0].value)
        prompt = say(_PROMPTS[kind])
        if start:
            # Translators: a long list goes on in a further menu, as in “Buy a skill rank, from Stealth”.
            prompt = tr(
                "{prompt}, from {first}", prompt=prompt, first=name_purchase(character.game, kind, first_name)
            )
        rows.append(Menu(prompt, buy(character.id, character.sheet.expoints.spent, kind, page), options))
    return [*rows, pager(page, pages, lambda other: turn_page(character.id, other))]


def show(balance: Balance, page: int = 0) -> Reply:
    """A character's Expoints and latest awards, with a page of menus of what they can buy."""
    character = balance.character
    points = character.sheet.expoints
    awards = [
        dotted(number(amount, "+,"), escape(reason_of(entry)), f"<t:{entry.at}:d>")
        for entry, amount in balance.awards
    ]
    prospects, rows = _prospects(character, page)
    text = divided(
        lines(
            tr("{name} has to spend", name=bold(character.name)),
            f"## {character.game.words.so_many_expoints(points.available)}",
            small(earned_and_spent(character.sheet)),
        ),
        lines(small(tr("Latest awards")), *awards) if awards else None,
        prospects,
    )
    return Reply(text, rows, GOOD, private=character.has_secret_numbers)


def _prospects(character: Character, page: int) -> tuple[str, list[Row]]:
    game, held = character.game, character.sheet
    if held.retired:
        return tr("The retired buy nothing."), []
    if must_finish_first(game, held):
        return tr("These can be spent after `/build finish`."), [
            [Button(tr("Finish"), sheet.finish(character.id))]
        ]
    if offers := {kind: offer for kind in get_args(Buyable) if (offer := _affordable(character, kind))}:
        affordable = tr("Affordable: {things}.", things=listed(summary for summary, _ in offers.values()))
        rows = _page_of_menus(character, {kind: options for kind, (_, options) in offers.items()}, page)
        return lines(affordable, small(tr("`/expoints spend` has everything on offer."))), rows
    if game.expoints.levels and not (game.expoints.rank or game.expoints.attribute):
        level = tr("Level {level}", level=f"**{features.level_of(game, held)}**")
        due = [shortcuts.button(LEVEL_UP, character.id)] if classes.levels_due(game, held) else []
        return dotted(level, next_level(game, held)), [due]
    cheapest = game.expoints.rank or game.expoints.attribute or 0
    saving = tr("The next step costs {cost}.", cost=cheapest) if cheapest > held.expoints.available else None
    return sentences(tr("Nothing is affordable yet."), saving), []


def show_purchase(result: Bought | Requested | Unspent) -> Reply:
    """What was bought, a price that waits for a GM, or the question before finishing creation."""
    if isinstance(result, Unspent):
        question = sheet.show_finished(result)
        return question.but(
            text=lines(tr("Nothing is bought yet, as creation has to end first."), question.text)
        )
    purchase = result.purchase
    in_words = (
        result.character if isinstance(result, Requested) else result.change.character
    ).game.words.so_many_expoints
    if isinstance(result, Requested):
        wanted = escape(ability_line(purchase.name, purchase.sheet.abilities[purchase.name]))
        text = lines(
            mark("⏳")
            + tr("{name} would spend {cost}", name=bold(result.character.name), cost=in_words(purchase.cost)),
            wanted,
            small(tr("A typed price waits for a GM.")),
        )
        buttons = [
            Button(tr("Approve"), approve(result.offer_id), "success"),
            Button(tr("Decline"), decline(result.offer_id)),
        ]
        return Reply(text, [buttons], FATE, closes=True)
    spent = tr(
        "Spent {cost} on {purchase}", cost=in_words(purchase.cost), purchase=bold(game_term(purchase.name))
    )
    reply, left = show_change(result.change, spent), result.change.character.sheet.expoints.available
    text = lines(reply.text, small(tr("Left: {amounts}", amounts=in_words(left))))
    buttons = [spend_button(result.entry_number)] if left else []
    return reply.but(text=text, colour=GOOD, closes=True, rows=[buttons])


def _card(who: Who, page: int = 0) -> Card:
    return lambda table: show(expoints.show(table, who), page)


def _show_or_ask_whose(found: Balance | list[Character]) -> Reply:
    if isinstance(found, Balance):
        return show(found)
    buttons = [Button(character.name, turn_page(character.id, 0)) for character in found]
    return Reply(tr("More than one of your characters got that award. Who is spending?"), [buttons], GOOD)


@control("expoints")
async def spend_mine(interaction: Interaction, under_entry: int = 0) -> None:
    """Spend mine, under an award, a purchase or a succession."""
    await read(
        interaction, lambda table: expoints.show_mine(table, under_entry), _show_or_ask_whose, private=True
    )


@control("expoints-page")
async def turn_page(interaction: Interaction, character_id: int, page: int) -> None:
    """Shows a page of what a character can buy."""
    await read(
        interaction,
        lambda table: expoints.show(table, Who(id=character_id)),
        lambda balance: show(balance, page).but(replaces=True),
    )


@control("buy")
async def buy(interaction: Interaction, character_id: int, spent: int, kind: str, page: int = 0) -> None:
    """Buys what was picked from a menu, or first asks for the figures that the game file lacks."""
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
            interaction,
            lambda table: expoints.spend_or_ask(table, who, order, spent),
            show_purchase,
            card=_card(who, page),
        )


@control("pay")
async def buy_typed(interaction: Interaction, character_id: int, spent: int, kind: str, name: str) -> None:
    """Buys an ability with the figures that were typed into its form."""

    def action(table: Table) -> Bought | Requested | Unspent:
        wish = catalogue.read_request(interaction, _ability_kind(kind), name)
        return expoints.spend_or_ask(table, Who(id=character_id), Order(**vars(wish)), spent)

    await write(interaction, action, show_purchase, card=_card(Who(id=character_id)))


def _list_card(on_list: bool) -> Card | None:
    return live.card("pending", 0) if on_list else None


@control("price-yes")
async def approve(interaction: Interaction, offer_id: int, on_list: bool = False) -> None:
    """A GM's yes to a typed price, on its own message or on the list of what waits."""
    await write(
        interaction,
        lambda table: expoints.approve(table, offer_id),
        lambda done: show_purchase(done).but(retires=True),
        card=_list_card(on_list),
    )


@control("price-no")
async def decline(interaction: Interaction, offer_id: int, on_list: bool = False) -> None:
    """A GM's no to a typed price, which spends nothing."""

    def declined(result: tuple[Character, Order]) -> Reply:
        character, order = result
        text = tr(
            "{gm} declined {name}'s price for {purchase}.",
            gm=mention(interaction.user.id),
            name=bold(character.name),
            purchase=bold(game_term(order.name)),
        )
        return Reply(lines(text, small(tr("Nothing was spent."))), colour=GRAVE, retires=True)

    await write(
        interaction, lambda table: expoints.decline(table, offer_id), declined, card=_list_card(on_list)
    )
