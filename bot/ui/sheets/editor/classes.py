"""The steps of a game with classes, and the same menus for a new level."""

from collections.abc import Callable
from typing import get_args

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who, find_controlled
from bot.actions.core.table import Table
from bot.actions.sheets import build, levels
from bot.language import game_term, tr
from bot.names import listed
from bot.rules.levels import choices, classes
from bot.rules.levels.choices import Choice, Sort
from bot.rules.sheets import features
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import GOOD, OPTIONS_A_MENU, Button, Form, Input, Menu, Option, Reply, Row
from bot.ui.frame.respond import Interaction, ask, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, shorten, small
from bot.ui.sheets import _choice_text
from bot.ui.sheets.editor import page
from bot.ui.sheets.editor.page import Page, apply_and_advance, step
from bot.ui.wording.changes import show_change

_LEVEL = "level"  # in place of a step's name, for a character who is finished
_SORTS: dict[str, tuple[Sort, ...]] = {
    "features": ("feature", "increases"),
    "training": ("skills", "expertise"),
    "gear": ("gear",),
    "spells": ("cantrips", "spells"),
    _LEVEL: get_args(Sort),
}
_LIST_ROOM = 380


def _has_classes(character: Character) -> object:
    return character.game.classes


@step("class", tr("Class"), _has_classes)
def _class(character: Character, _focus: str) -> Page:
    game, sheet = character.game, character.sheet
    options = [
        Option(
            game_term(name),
            name,
            dotted(f"d{each.hit_die}", listed(map(game_term, each.usual.scores[:2]))),
            [name] == list(sheet.classes),
        )
        for name, each in game.classes.items()
    ]
    text = bold(classes.name_classes(game, sheet)) if sheet.classes else tr("Which class is your character?")
    if game.features:
        text = lines(text, *_held(character, _SORTS[_LEVEL]))
    rows: list[Row] = [Menu(tr("Choose a class"), choose_class(character.id), options)]
    labels = tr("Start above level 1"), tr("Another class, or several")
    return Page(text, [*rows, [Button(label, name_class(character.id)) for label in labels]])


def _held(character: Character, sorts: tuple[Sort, ...]) -> list[str]:
    rows = _choice_text.chosen_so_far(character, sorts)
    return [
        f"**{title}:** {escape(shorten(names, _LIST_ROOM // 2 if len(sorts) > 2 else 2 * _LIST_ROOM))}"
        for title, names in rows
    ]


def _offered(character: Character, name: str) -> list[Choice]:
    every = choices.every_choice(character.game, character.sheet)
    return [c for c in every if c.sort in _SORTS[name] and c.options and (c.left > 0 or c.sort == "gear")]


def _draw(character: Character, name: str, focus: str) -> Page:
    """One list at a time. The focus is its choice's number and its group."""
    offered = _offered(character, name)
    lists = {
        f"{levels.number_of(c.key)} {group}": (c, group)
        for c in offered
        for group in c.groups
        if c.groups[group]
    }
    held = [] if name == _LEVEL else _held(character, _SORTS[name])
    if not lists:
        done = (
            tr("There is nothing left to choose here.")
            if character.sheet.classes
            else tr("Choose a class first.")
        )
        return Page(lines(*held, small(done)), [])
    focus = focus if focus in lists else next(iter(lists))
    choice, group = lists[focus]
    options = [
        _choice_text.option_of(character, choice, each) for each in choice.groups[group][: 2 * OPTIONS_A_MENU]
    ]
    number, rows = levels.number_of(choice.key), list[Row]()
    if len(lists) > 1:
        titles = [
            Option(
                _choice_text.name_group(c, g) if c.sort in ("gear", "spells") else _choice_text.ask_for(c),
                key,
            )
            for key, (c, g) in list(lists.items())[:OPTIONS_A_MENU]
            if key != focus
        ]
        rows.append(Menu(tr("Another list"), open_list(character.id, name), titles))
    is_several = choice.left > 1 or choice.sort == "gear"
    which = _choice_text.name_group(choice, group) if choice.sort in ("gear", "spells") else None
    rows.append(
        Menu(
            dotted(_choice_text.ask_for(choice), which),
            take(character.id, name, number, group),
            options,
            several=is_several,
        )
    )
    if choice.sort == "feature" or (
        choice.sort == "increases" and choice.left >= character.game.levelling.increase
    ):
        label = tr("A feat instead…") if choice.sort == "increases" else tr("From another book…")
        rows.append([Button(label, name_other(character.id, name, number))])
    asks = (f"• {escape(_choice_text.ask_for(each))}" for each in offered if each.left > 0)
    return Page(lines(*asks, *held), rows)


def _register(name: str, title: str, applies: Callable[[Character], object]) -> None:
    step(name, title, applies)(lambda character, focus: _draw(character, name, focus))


_register("features", tr("Features"), _has_classes)
_register("training", tr("Skills"), lambda character: character.game.classes and character.game.skills)
_register("gear", tr("Gear"), lambda character: character.game.classes and character.game.library)
_register(
    "spells", tr("Spells"), lambda each: each.game.library and features.casting_classes(each.game, each.sheet)
)


def show_choices(character: Character, focus: str = "") -> Reply:
    """What a finished character has yet to choose, for their player."""
    drawn = _draw(character, _LEVEL, focus)
    title = dotted(character.name, classes.name_classes(character.game, character.sheet))
    for_me = [Button(tr("Choose for me"), choose_for_me(character.id), "primary")] if drawn.rows else []
    return Reply(lines(f"## {escape(title)}", drawn.text), [*drawn.rows, for_me], private=True)


def show_level(result: list[Change] | Character) -> Reply:
    """The reply to /sheet level."""
    if isinstance(result, Character):
        return show_choices(result)
    told, waiting = [], False
    for character, before, _ in result[:OPTIONS_A_MENU]:
        game, sheet = character.game, character.sheet
        gained = [features.word_name(game, each) for each in classes.new_features(game, before, sheet)]
        hp = f"{escape(game_term(game.words.hp))} {before.hp.max} → **{sheet.hp.max}**"
        told.append(dotted(bold(character.name), escape(classes.name_classes(game, sheet)), hp))
        told.append(small(escape(shorten(listed(gained), _LIST_ROOM))) if gained and len(result) < 9 else "")
        waiting |= bool(choices.open_choices(game, sheet))
    first, is_private = result[0].character, any(each.character.has_secret_numbers for each in result)
    advice = small(tr("`/sheet level` shows each player what they have to choose.")) if waiting else None
    if len(result) > 1:
        return Reply(lines(f"## {tr('A new level')}", *told, advice), colour=GOOD, private=is_private)
    then = show_choices(first) if waiting else None
    return Reply(lines(f"## {tr('A new level')}", *told), colour=GOOD, private=is_private, then=then)


def _after(interaction: Interaction, change: Change, name: str, focus: str = "") -> Reply:
    if not change.character.sheet.creation.finished:
        return page.show_after_change(interaction, change, name, focus)
    reply = show_choices(change.character, focus)
    return reply.but(text=lines(reply.text, show_change(change).text), replaces=True)


@control("class")
async def choose_class(interaction: Interaction, character_id: int) -> None:
    """The menu of the game's classes, which goes on to the next step."""
    await apply_and_advance(
        interaction,
        lambda t: levels.set_class(t, Who(id=character_id), picked_values(interaction)[0]),
        "class",
    )


@control("class-form")
async def name_class(interaction: Interaction, character_id: int) -> None:
    """Opens the form for a class with its level, one that is not listed, or several."""

    def form(_: Character) -> Form:
        field = Input("class", tr("Such as: Fighter 3, Wizard 2"))
        return Form(tr("Class and level"), typed_class(character_id), [field])

    await ask(interaction, lambda table: build.in_creation(table, Who(id=character_id)), form)


@control("class-typed")
async def typed_class(interaction: Interaction, character_id: int) -> None:
    """Takes that form."""
    await apply_and_advance(
        interaction,
        lambda t: levels.set_class(t, Who(id=character_id), form_values(interaction)["class"]),
        "class",
    )


@control("choice-list")
async def open_list(interaction: Interaction, character_id: int, name: str) -> None:
    """The menu that goes to another list of options."""
    focus = picked_values(interaction)[0]

    def draw(character: Character) -> Reply:
        if character.sheet.creation.finished:
            return show_choices(character, focus).but(replaces=True)
        return page.show(character, name, focus)

    await read(interaction, lambda table: find_controlled(table, Who(id=character_id)), draw, private=True)


@control("choice")
async def take(interaction: Interaction, character_id: int, name: str, number: int, group: int) -> None:
    """The menu of one choice's options."""
    await write(
        interaction,
        lambda table: levels.choose(table, Who(id=character_id), number, picked_values(interaction)),
        lambda change: _after(interaction, change, name, f"{number} {group}"),
        private=True,
    )


@control("choice-form")
async def name_other(interaction: Interaction, character_id: int, name: str, number: int) -> None:
    """Opens the form for a feat or a subclass of any name."""

    def form(_: Character) -> Form:
        return Form(
            tr("From another book"), typed_other(character_id, name, number), [Input("name", tr("Name"))]
        )

    await ask(interaction, lambda table: find_controlled(table, Who(id=character_id)), form)


@control("choice-typed")
async def typed_other(interaction: Interaction, character_id: int, name: str, number: int) -> None:
    """Takes that form."""

    def action(table: Table) -> Change:
        return levels.choose_other(table, Who(id=character_id), number, form_values(interaction)["name"])

    await write(interaction, action, lambda change: _after(interaction, change, name), private=True)


@control("choose-for-me")
async def choose_for_me(interaction: Interaction, character_id: int) -> None:
    """Fills in whatever is left, and shows it all."""
    await write(
        interaction,
        lambda table: levels.choose_the_rest(table, Who(id=character_id)),
        lambda change: _after(interaction, change, "class"),
        private=True,
    )
