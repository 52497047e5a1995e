"""The first and the last step, which are both words: the idea, and the finishing touches."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.play import items
from bot.actions.sheets import build, sheet
from bot.actions.sheets.sheet import Edited
from bot.language import game_term, tr, tr_plural
from bot.rules import typed
from bot.rules.sheets import story
from bot.ui.frame.controls import control, form_values
from bot.ui.frame.reply import Button, Form, Input, Reply
from bot.ui.frame.respond import Interaction, ask, write
from bot.ui.frame.text import bold, escape, lines, shorten, small
from bot.ui.sheets import story as story_ui
from bot.ui.sheets.editor.page import Page, apply, show_after_change, step, step_after
from bot.ui.sheets.own_menu import kit_buttons


def _written(character: Character, field: str, room: int) -> str:
    return escape(shorten(" ".join(story.read(character.sheet, field).split()), room))


@step("idea", tr("The idea"), lambda character: character.game.creation.idea)
def _idea(character: Character, _focus: str) -> Page:
    name = character.game.creation.idea or ""
    fields = [
        lines(bold(game_term(field)), _written(character, field, 200) or small(escape(game_term(prompt))))
        for field, prompt in character.game.story[name].items()
    ]
    return Page(lines(*fields), [[Button(tr("Write it"), write_in(character.id, "idea", name))]])


@step("touches", tr("Finishing touches"), lambda _: True)
def _touches(character: Character, _focus: str) -> Page:
    game, held = character.game, character.sheet
    forms = [name for name in game.forms if name != game.creation.idea]
    fields = [story.NAME, *(field for name in forms for field in game.forms[name])]
    written = [
        f"{bold(game_term(field))} {text}" for field in fields if (text := _written(character, field, 40))
    ]
    items = tr_plural("**Inventory** {count} item", "**Inventory** {count} items", len(held.items))
    buttons = [
        Button(game_term(name), write_in(character.id, "touches", name)) for name in (story.IDENTITY, *forms)
    ]
    text = lines(
        *written,
        items if held.items else None,
        small(tr("All optional, and `/sheet edit` changes them at any time.")),
    )
    return Page(
        text, [[*buttons, Button(tr("Add an item"), name_item(character.id))], kit_buttons(character)]
    )


@control("words")
async def write_in(interaction: Interaction, character_id: int, step_name: str, name: str) -> None:
    """Opens a form of text fields from a step of the editor."""

    def form(found: sheet.Form) -> Form:
        return story_ui.form(found, save_words(character_id, step_name, story_ui.digest_fields(found)))

    await ask(interaction, lambda table: sheet.form(table, Who(id=character_id), name), form)


@control("words-typed")
async def save_words(interaction: Interaction, character_id: int, step_name: str, opened: str = "") -> None:
    """Takes that form, and draws the editor again."""

    def drawn(result: Edited) -> Reply:
        story_ui.keep_refused(interaction, result, lambda digest: save_words(character_id, step_name, digest))
        goes_on = step_name == "idea" and not result.refused
        name = step_after(result.change.character, step_name) if goes_on else step_name
        return show_after_change(
            interaction, result.change, name, was_on=step_name, news=story_ui.describe_refused(result)
        )

    await write(
        interaction,
        lambda t: story_ui.save_changed_fields(t, interaction, character_id, opened),
        drawn,
        private=True,
    )


@control("item-form")
async def name_item(interaction: Interaction, character_id: int) -> None:
    """Opens the form for a starting item."""

    def form(_: Character) -> Form:
        inputs = [Input("name", tr("Item or coin")), Input("quantity", tr("How many"), value="1", longest=9)]
        return Form(tr("Add an item"), typed_item(character_id), inputs)

    await ask(interaction, lambda table: build.in_creation(table, Who(id=character_id)), form)


@control("item-typed")
async def typed_item(interaction: Interaction, character_id: int) -> None:
    """Takes the form for a starting item."""

    def action(table: Table) -> Change:
        given = form_values(interaction)
        return items.add_item(
            table, Who(id=character_id), given["name"], typed.number(given["quantity"], tr("How many"))
        )

    await apply(interaction, action, "touches")
