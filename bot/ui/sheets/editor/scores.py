"""The steps that place, buy and equalize scores."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.language import game_term, joined, say, sentences, tr, tr_plural
from bot.names import listed
from bot.rules.game import ROLLED_METHODS
from bot.rules.sheets import creation, purses, rolled, scores
from bot.rules.sheets.sheet import Equalized, Sheet
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import OPTIONS_A_MENU, Button, Form, Input, Menu, Option, Reply, Row
from bot.ui.frame.respond import Interaction, ask, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, small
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


@step("scores", tr("Attributes"), lambda c: c.game.attributes.names and c.sheet.creation.method != "in-order")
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


def _scored(sheet: Sheet, attribute: str) -> str:
    return f"{game_term(attribute)} {sheet.attributes[attribute]}"


def _placing(character: Character, focus: str) -> Page:
    """The attributes before the focus count as placed; the others hold what is left, in no order yet."""
    game, held = character.game, rolled.unequalized(character.sheet)
    names = game.attributes.names
    swapping = Menu(
        tr("Swap two"), swap(character.id), [Option(_scored(held, name), name) for name in names], 2
    )
    if focus in (_ALL_DONE, names[-1]):
        again = Button(tr("Place again"), open_step(character.id, "scores", names[0]))
        return Page(lines(table(game, character.sheet), small(tr("All placed."))), [swapping, [again]])
    waiting = names[names.index(focus) :]
    left = sorted((held.attributes[name] for name in waiting), reverse=True)
    listing = [
        f"{chip(game, held.attributes[name])} {escape(game_term(name))}"
        for name in names
        if name not in waiting
    ]
    standing = escape(", ".join(_scored(held, name) for name in waiting))
    text = lines(
        *listing,
        tr("Which score goes to {attribute}?", attribute=bold(game_term(focus))),
        small(tr("Left to place: {scores}", scores=joined(", ", left))),
        small(tr("Until you do, the rest stand as {scores}.", scores=standing)),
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
    choices = [Option(_scored(held, name), name) for name in game.attributes.names]
    rows: list[Row] = [
        Menu(tr("Go to another attribute"), focus_on(character.id, "scores"), choices),
        [Button(tr("Type them"), type_scores(character.id))],
    ]
    text = lines(table(game, held), advice(character), _on_raises(character))
    if focus == _ALL_DONE:
        return Page(text, rows)
    offer = _score_buttons(character, focus) or _score_menu(character, focus)
    question = None
    if not isinstance(offer, Menu):  # the points again, as a phone can't show these buttons and the heading
        left = purses.unspent(game, held).get("scores")
        question = lines(
            f"### {escape(game_term(focus))}?",
            None if left is None else small(tr_plural("{count} point left", "{count} points left", left)),
        )
    return Page(lines(text, question), [offer, *rows])


def _on_raises(character: Character) -> str:
    """A score on a paper sheet has those in it already."""
    game, sheet = character.game, character.sheet
    if sheet.creation.method != "manual" or not any(race.scores for race in game.races.values()):
        return ""
    return small(tr("Leave out what the race and the levels add: that is added when you finish."))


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
        modifier = tr("modifier {modifier:+}", modifier=game.bonus(score)) if game.modifiers else None
        price = tr("costs {price}", price=cost) if cost > 0 else tr("gives back {price}", price=-cost)
        note = dotted(say(TOO_DEAR) if cost > means else None, modifier, price if cost else None)
        options.append(Option(f"{game_term(attribute)} {score}", str(score), note))
    prompt = tr("Set {attribute} (now {score})", attribute=game_term(attribute), score=now)
    return Menu(prompt, set_chosen(character.id, attribute), options)


def advice(character: Character) -> str:
    """A line on scores that are lower than the game advises, if there are any."""
    low, buy = creation.low_scores(character.game, character.sheet), character.game.creation.point_buy
    if not (low and buy):
        return ""
    which = tr("See {attributes}.", attributes=escape(listed(map(game_term, low)))) if len(low) <= 4 else None
    return small(sentences(tr("At least {least} in each attribute is advised.", least=buy.advised), which))


def preview(held: Sheet, move: Equalized) -> str:
    """What an equalizing move would make of its two scores."""
    high, low = held.attributes[move.lowered], held.attributes[move.raised]
    lowered, raised = game_term(move.lowered), game_term(move.raised)
    return f"{lowered} {high} → {high - move.points}, {raised} {low} → {low + move.points}"


@step(
    "equalize",
    tr("Equalize"),
    lambda c: c.game.creation.equalize and c.sheet.creation.method in ROLLED_METHODS,
)
def _equalize(character: Character, _focus: str) -> Page:
    game, held = character.game, character.sheet
    moves, done = rolled.equalizations(game, held), held.creation.equalized
    options = [Option(preview(held, move), f"{move.points}:{move.lowered}") for move in moves]
    if done:
        note = tr_plural(
            "Moved {count} point from {lowered} to {raised}.",
            "Moved {count} points from {lowered} to {raised}.",
            done.points,
            lowered=bold(game_term(done.lowered)),
            raised=bold(game_term(done.raised)),
        )
    elif moves:
        note = tr("You may bring one tied pair closer together.")
    else:
        note = tr("No tied pair is far enough apart to move.")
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
            return show(
                change, "scores", news=mark("⚠️") + tr("That step was out of date. This one comes first.")
            )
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
        dealt = rolled.unequalized(character.sheet)
        now = "\n".join(_scored(dealt, name) for name in character.game.attributes.names)
        return Form(
            tr("Attributes"),
            typed_scores(character_id),
            [Input("scores", tr("Scores"), value=now, longest=1000)],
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
