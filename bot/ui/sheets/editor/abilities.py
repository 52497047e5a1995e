"""The step that takes trumps, faults and powers, and takes them back."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.language import game_term, say, tr
from bot.rules.game import KINDS, Kind
from bot.rules.sheets import abilities, purses
from bot.rules.sheets.abilities import AbilityRequest
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import OPTIONS_A_MENU, PAGE_ROOM, Button, Form, Menu, Option, Row
from bot.ui.frame.respond import Interaction, ask
from bot.ui.frame.text import dotted, escape, lines, paged, small
from bot.ui.sheets.editor.page import MOST_MENUS, TOO_DEAR, Page, apply, open_for, open_step, step
from bot.ui.wording import catalogue
from bot.ui.wording.sheet_text import KIND_TITLES, ability_lines

_TAKEN = "taken"
_CASTS = "*"  # before a name, as a focus or a menu's value: it waits for its Casting Attribute


def _kind(name: str) -> Kind:
    return next((kind for kind in KINDS if kind == name), KINDS[0])


def _menu(character: Character, kind: Kind) -> Menu:
    game, sheet = character.game, character.sheet
    means = purses.most_spendable(game, sheet, "abilities")
    options = []
    for name in game.shelves[kind]:
        if not abilities.obstacle(game, sheet, kind, name):
            option = catalogue.option(character, kind, name)
            if kind != "fault" and (abilities.next_price(game, sheet, name) or 0) > means:
                option = option._replace(note=dotted(say(TOO_DEAR), option.note))
            if catalogue.asks_only_attribute(character, kind, name):
                option = option._replace(value=_CASTS + name)
            options.append(option)
    prompts = {"trump": tr("Take a trump"), "fault": tr("Take a fault"), "power": tr("Take a power")}
    return Menu(prompts[kind], take(character.id, kind), options)


@step("abilities", tr("Trumps, faults and powers"), lambda character: character.game.abilities)
def _abilities(character: Character, focus: str) -> Page:
    game, held = character.game, character.sheet
    if focus.startswith(_CASTS):
        return _casting(character, focus.removeprefix(_CASTS))
    first, *more = paged(ability_lines(game, held), PAGE_ROOM)
    note = (
        tr("The rest are on the sheet.")
        if more
        else tr("Faults give points that also buy attributes and ranks.")
    )
    text = lines(first or tr("None taken yet."), small(note))
    if focus == _TAKEN and held.abilities:
        options = [
            Option(game_term(name), name, f"{game_term(one.kind)} · {one.takes[-1].cost}")
            for name, one in held.abilities.items()
        ]
        more_of_them = Button(tr("Take more"), open_step(character.id, "abilities", ""))
        return Page(text, [Menu(tr("Take one back"), take_back(character.id), options), [more_of_them]])
    rows: list[Row] = []
    shown = KINDS
    if sum(-(-len(shelf) // OPTIONS_A_MENU) for shelf in game.shelves.values()) > MOST_MENUS:
        shown = (_kind(focus),)
        rows.append(
            [
                Button(say(KIND_TITLES[k]), open_step(character.id, "abilities", k), disabled=k in shown)
                for k in KINDS
            ]
        )
    rows += [_menu(character, kind) for kind in shown]
    buttons = [Button(say(catalogue.UNLISTED[kind]), unlisted(character.id, kind)) for kind in shown]
    buttons += (
        [Button(tr("Take back"), open_step(character.id, "abilities", _TAKEN))] if held.abilities else []
    )
    return Page(text, [*rows, buttons])


def _casting(character: Character, name: str) -> Page:
    game, scores = character.game, character.sheet.attributes
    best_first = sorted(enumerate(game.attributes.names), key=lambda each: -scores[each[1]])
    buttons = [
        Button(f"{game_term(each)} {scores[each]}", cast_with(character.id, place, name))
        for place, each in best_first
    ]
    rows = [buttons[start : start + 4] for start in range(0, len(buttons), 4)]  # on a phone, two by two
    question = lines(f"### {escape(game_term(name))}", tr("Which attribute does your character cast with?"))
    return Page(question, [*rows, [Button(tr("Cancel"), open_step(character.id, "abilities", ""))]])


@control("cast-with")
async def cast_with(interaction: Interaction, character_id: int, place: int, name: str) -> None:
    """Takes a power that makes a caster, with the attribute at this place in the game's list."""

    def action(table: Table) -> Change:
        who = Who(id=character_id)
        game = build.in_creation(table, who).game
        attribute = dict(enumerate(game.attributes.names)).get(place)  # its name would not fit the id
        return build.add(table, who, AbilityRequest(game.kind_of(name) or "power", name, attribute=attribute))

    await apply(interaction, action, "abilities", "power")


async def _ask_figures(interaction: Interaction, character_id: int, kind: str, name: str) -> None:
    def form(character: Character) -> Form:
        return catalogue.form(character, _kind(kind), name, take_typed(character_id, kind, name))

    await ask(interaction, lambda table: build.in_creation(table, Who(id=character_id)), form)


@control("take")
async def take(interaction: Interaction, character_id: int, kind: str) -> None:
    """The menu that buys an ability, after asking for whatever the game file does not say."""
    (value,) = picked_values(interaction)
    name, needs_figures = catalogue.read_pick(value)
    if value.startswith(_CASTS):
        await open_for(interaction, Who(id=character_id), "abilities", value)
    elif needs_figures:
        await _ask_figures(interaction, character_id, kind, name)
    else:
        await apply(
            interaction,
            lambda t: build.add(t, Who(id=character_id), AbilityRequest(_kind(kind), name)),
            "abilities",
            kind,
        )


@control("take-form")
async def unlisted(interaction: Interaction, character_id: int, kind: str) -> None:
    """Opens the form for an ability that the game file does not have."""
    await _ask_figures(interaction, character_id, kind, "")


@control("take-typed")
async def take_typed(interaction: Interaction, character_id: int, kind: str, name: str) -> None:
    """Takes the form with an ability's figures, and buys it."""

    def action(table: Table) -> Change:
        return build.add(table, Who(id=character_id), catalogue.read_request(interaction, _kind(kind), name))

    await apply(interaction, action, "abilities", kind)


@control("take-back")
async def take_back(interaction: Interaction, character_id: int) -> None:
    """The menu that gives up an ability, with a refund."""
    await apply(
        interaction,
        lambda t: build.remove(t, Who(id=character_id), picked_values(interaction)[0]),
        "abilities",
        _TAKEN,
    )
