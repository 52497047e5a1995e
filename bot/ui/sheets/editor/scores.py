"""The steps that place, buy and equalize scores."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.language import tr
from bot.names import listed
from bot.rules.game import ROLLED_METHODS
from bot.rules.sheets import creation, purses, rolled, scores
from bot.rules.sheets.sheet import Equalized, Sheet
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import OPTIONS_A_MENU, Button, Form, Input, Menu, Option, Reply, Row
from bot.ui.frame.respond import Interaction, ask, write
from bot.ui.frame.text import bold, counted, dotted, escape, lines, signed, small
from bot.ui.sheets.editor.page import (
    TOO_DEAR,
    Page,
    apply,
    focus_on,
    open_step,
    show,
    show_after_change,
    step,
    step_after,
)
from bot.ui.wording.scores import chip, table

_ALL_DONE = "-"
_BUTTONS = 15


@step("scores", "Attributes", lambda c: c.game.attributes.names and c.sheet.creation.method != "in-order")
def _scores(character: Character, focus: str) -> Page:
    names = character.game.attributes.names
    if focus != _ALL_DONE and focus not in names:
        focus = _where_it_stopped(character)
    return (_placing if scores.is_placed(character.sheet) else _buying)(character, focus)


def _where_it_stopped(character: Character) -> str:
    names, placed = character.game.attributes.names, character.sheet.creation.placed
    if placed is not None and placed < len(names):
        return names[placed]
    return _ALL_DONE if scores.is_rearranged(character.game, character.sheet) else names[0]


def _placing(character: Character, focus: str) -> Page:
    """The attributes before the focus count as placed; the others hold what is left, in no order yet."""
    game, held = character.game, rolled.unequalized(character.sheet)
    names = game.attributes.names
    swapping = Menu(
        tr("Swap two"), swap(character.id), [Option(f"{n} {held.attributes[n]}", n) for n in names], 2
    )
    if focus in (_ALL_DONE, names[-1]):
        again = Button(tr("Place again"), open_step(character.id, "scores", names[0]))
        return Page(lines(table(game, character.sheet), small("All placed.")), [swapping, [again]])
    waiting = names[names.index(focus) :]
    left = sorted((held.attributes[name] for name in waiting), reverse=True)
    listing = [f"{chip(game, held.attributes[name])} {escape(name)}" for name in names if name not in waiting]
    text = lines(
        *listing,
        f"Which score goes to {bold(focus)}?",
        small(f"Left to place: {', '.join(map(str, left))}"),
        small(
            "Until you do, the rest stand as "
            f"{escape(', '.join(f'{n} {held.attributes[n]}' for n in waiting))}."
        ),
    )
    buttons = [
        Button(str(score), set_to(character.id, score, focus), "primary") for score in dict.fromkeys(left)
    ]
    previous = (
        [Button(tr("Back one"), open_step(character.id, "scores", names[len(listing) - 1]))]
        if listing
        else []
    )
    return Page(text, [buttons, [*previous, Button(tr("Type them"), type_scores(character.id))]])


def _buying(character: Character, focus: str) -> Page:
    game, held = character.game, character.sheet
    choices = [Option(f"{name} {held.attributes[name]}", name) for name in game.attributes.names]
    rows: list[Row] = [
        Menu(tr("Go to another attribute"), focus_on(character.id, "scores"), choices),
        [Button(tr("Type them"), type_scores(character.id))],
    ]
    if focus == _ALL_DONE:
        return Page(lines(table(game, held), advice(character)), rows)
    offer = _score_buttons(character, focus) or _score_menu(character, focus)
    question = None
    if not isinstance(offer, Menu):  # the points again, as a phone can't show these buttons and the heading
        left = purses.unspent(game, held).get("scores")
        question = lines(
            f"### {escape(focus)}?", None if left is None else small(f"{counted(left, 'point')} left")
        )
    return Page(lines(table(game, held), advice(character), question), [offer, *rows])


def _costs(character: Character, attribute: str) -> dict[int, int]:
    """For each score that an attribute can have, the points that changing to it would take."""
    game, held = character.game, character.sheet
    buy = game.creation.point_buy if held.creation.method == "point-buy" else None
    allowed, now = creation.score_range(game, held, attribute), held.attributes[attribute]
    return {score: purses.price(buy, score) - purses.price(buy, now) if buy else 0 for score in allowed}


def _score_buttons(character: Character, attribute: str) -> list[Button]:
    """One tap each, where there are few scores and no price or modifier to explain."""
    game, costs = character.game, _costs(character, attribute)
    means = purses.most_spendable(game, character.sheet, "scores")
    buy, now = game.creation.point_buy, character.sheet.attributes[attribute]
    if len(costs) > _BUTTONS or game.modifiers or (buy and buy.prices):
        return []
    return [
        Button(
            str(score),
            set_to(character.id, score, attribute),
            "primary" if score == now else "secondary",
            cost > means,
        )
        for score, cost in costs.items()
    ]


def _score_menu(character: Character, attribute: str) -> Menu:
    game, costs = character.game, _costs(character, attribute)
    means = purses.most_spendable(game, character.sheet, "scores")
    now = character.sheet.attributes[attribute]
    start = max(0, min(now - min(costs) - OPTIONS_A_MENU, len(costs) - 2 * OPTIONS_A_MENU))
    options = []
    for score, cost in list(costs.items())[start : start + 2 * OPTIONS_A_MENU]:
        modifier = f"modifier {signed(game.bonus(score))}" if game.modifiers else None
        price = f"costs {cost}" if cost > 0 else f"gives back {-cost}"
        note = dotted(TOO_DEAR if cost > means else None, modifier, price if cost else None)
        options.append(Option(f"{attribute} {score}", str(score), note))
    return Menu(f"Set {attribute} (now {now})", set_chosen(character.id, attribute), options)


def advice(character: Character) -> str:
    """A line on scores that are lower than the game advises, if there are any."""
    low, buy = creation.low_scores(character.game, character.sheet), character.game.creation.point_buy
    if not (low and buy):
        return ""
    which = f" See {escape(listed(low))}." if len(low) <= 4 else ""
    return small(f"At least {buy.advised} in each attribute is advised.{which}")


def preview(held: Sheet, move: Equalized) -> str:
    """What an equalizing move would make of its two scores."""
    high, low = held.attributes[move.lowered], held.attributes[move.raised]
    return f"{move.lowered} {high} → {high - move.points}, {move.raised} {low} → {low + move.points}"


@step(
    "equalize", "Equalize", lambda c: c.game.creation.equalize and c.sheet.creation.method in ROLLED_METHODS
)
def _equalize(character: Character, _focus: str) -> Page:
    game, held = character.game, character.sheet
    moves, done = rolled.equalizations(game, held), held.creation.equalized
    options = [Option(preview(held, move), f"{move.points}:{move.lowered}") for move in moves]
    if done:
        note = f"Moved {counted(done.points, 'point')} from {bold(done.lowered)} to {bold(done.raised)}."
    else:
        note = (
            "You may bring one tied pair closer together."
            if moves
            else "No tied pair is far enough apart to move."
        )
    taking_back = [Button(tr("Take it back"), unequalize(character.id))] if done else []
    return Page(
        lines(table(game, held), note),
        [Menu(tr("Choose a move"), equalize(character.id), options), taking_back],
    )


async def _set(interaction: Interaction, character_id: int, score: int, attribute: str) -> None:
    def action(table: Table) -> Change | Character:
        who = Who(id=character_id)
        character = build.in_creation(table, who)
        is_ahead = scores.is_past_unplaced(character.game, character.sheet, attribute)
        return character if is_ahead else build.set_score(table, who, attribute, score)

    def move_on(change: Change | Character) -> Reply:
        if isinstance(change, Character):
            return show(change, "scores", news="⚠️ That step was out of date. This one comes first.")
        character = change.character
        names = (*character.game.attributes.names, _ALL_DONE)
        place = names.index(attribute) if attribute in names else -1
        name, focus = "scores", names[place + 1]
        all_spent = purses.unspent(character.game, character.sheet).get("scores") == 0
        if focus == _ALL_DONE and all_spent and not advice(character):
            name, focus = step_after(character, "scores"), ""
        return show_after_change(interaction, change, name, focus, was_on="scores", attribute=place)

    await write(interaction, action, move_on, private=True)


@control("score")
async def set_to(interaction: Interaction, character_id: int, score: int, attribute: str) -> None:
    """A button that gives an attribute this score."""
    await _set(interaction, character_id, score, attribute)


@control("score-menu")
async def set_chosen(interaction: Interaction, character_id: int, attribute: str) -> None:
    """A menu that gives an attribute the picked score."""
    await _set(interaction, character_id, int(picked_values(interaction)[0]), attribute)


@control("swap")
async def swap(interaction: Interaction, character_id: int) -> None:
    """The menu in which two attributes are picked to trade their scores."""
    first, second = picked_values(interaction)
    await apply(
        interaction, lambda t: build.swap(t, Who(id=character_id), first, second), "scores", _ALL_DONE
    )


@control("scores-form")
async def type_scores(interaction: Interaction, character_id: int) -> None:
    """Opens the form in which all scores are typed at once."""

    def form(character: Character) -> Form:
        dealt = rolled.unequalized(character.sheet).attributes
        now = "\n".join(f"{name} {dealt[name]}" for name in character.game.attributes.names)
        return Form(
            tr("Attributes"), typed_scores(character_id), [Input("scores", "Scores", value=now, longest=1000)]
        )

    await ask(interaction, lambda table: build.in_creation(table, Who(id=character_id)), form)


@control("scores-typed")
async def typed_scores(interaction: Interaction, character_id: int) -> None:
    """Takes the form of typed scores."""
    typed = form_values(interaction)["scores"]
    await apply(
        interaction, lambda table: build.assign(table, Who(id=character_id), typed), "scores", _ALL_DONE
    )


@control("equalize")
async def equalize(interaction: Interaction, character_id: int) -> None:
    """The menu of equalizing moves."""
    points, attribute = picked_values(interaction)[0].split(":")
    await apply(
        interaction, lambda t: build.equalize(t, Who(id=character_id), attribute, int(points)), "equalize"
    )


@control("unequalize")
async def unequalize(interaction: Interaction, character_id: int) -> None:
    """The button that takes an equalizing move back."""
    await apply(interaction, lambda table: build.unequalize(table, Who(id=character_id)), "equalize")
