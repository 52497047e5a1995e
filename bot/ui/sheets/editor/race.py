"""The step that chooses a race and a Size."""

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.language import game_term, number, tr
from bot.rules import typed
from bot.rules.game import Game, Race
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.reply import Button, Form, Input, Menu, Option
from bot.ui.frame.respond import Interaction, ask
from bot.ui.frame.text import bold, dotted, lines, signed, small
from bot.ui.sheets.editor.page import Page, apply, apply_and_advance, step
from bot.ui.wording.sheet_text import level_and_race


def _describe(game: Game, race: Race) -> str:
    raises = ", ".join(f"{game_term(name)} {signed(by)}" for name, by in race.scores.items())
    return dotted(tr("Size {size}", size=race.size) if game.sizes else None, raises)


@step("race", tr("Race"), lambda character: character.game.races or character.game.sizes)
def _race(character: Character, _focus: str) -> Page:
    game, held = character.game, character.sheet
    races = [
        Option(game_term(name), name, _describe(game, race), name == held.race)
        for name, race in game.races.items()
    ]
    sizes = [
        Option(
            tr("Size {size}: {animal}", size=place, animal=game_term(size.like)),
            str(place),
            tr("up to {pounds:,.10g} lb and {feet:g} ft", pounds=size.pounds, feet=size.feet),
        )
        for place, size in sorted(game.sizes.items())
    ]
    text = lines(
        f"{bold(level_and_race(game, held))} · {number(held.hp.max)} {game_term(game.words.hp)}"
        if held.race or held.size
        else tr("Which race is your character?"),
        small(tr("Your sheet will say that you chose this Size yourself.")) if held.size_typed else None,
    )
    rows = [
        Menu(tr("Choose a race"), choose_race(character.id), races),
        Menu(tr("Another Size"), choose_size(character.id), sizes),
    ]
    return Page(text, [*rows, [Button(tr("Another race"), name_race(character.id))]])


@control("race")
async def choose_race(interaction: Interaction, character_id: int) -> None:
    """The menu of listed races, which goes on to the next step."""
    await apply_and_advance(
        interaction,
        lambda t: build.set_race(t, Who(id=character_id), picked_values(interaction)[0], None),
        "race",
    )


@control("size")
async def choose_size(interaction: Interaction, character_id: int) -> None:
    """The menu of Sizes, which leaves the race as it is."""
    size = int(picked_values(interaction)[0])
    await apply(interaction, lambda table: build.set_race(table, Who(id=character_id), None, size), "race")


@control("race-form")
async def name_race(interaction: Interaction, character_id: int) -> None:
    """Opens the form for a race that is not listed."""

    def form(character: Character) -> Form:
        size = (
            [Input("size", tr("Size"), value=str(character.sheet.size), longest=3)]
            if character.game.sizes
            else []
        )
        return Form(tr("Another race"), typed_race(character_id), [Input("race", tr("Race")), *size])

    await ask(interaction, lambda table: build.in_creation(table, Who(id=character_id)), form)


@control("race-typed")
async def typed_race(interaction: Interaction, character_id: int) -> None:
    """Takes the form for a race that is not listed."""

    def action(table: Table) -> Change:
        given = form_values(interaction)
        size = typed.number(given["size"], tr("Size")) if "size" in given else None
        return build.set_race(table, Who(id=character_id), given["race"], size)

    await apply_and_advance(interaction, action, "race")
