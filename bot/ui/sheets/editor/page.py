"""The frame around every step: its heading, what is left to spend, and the way on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.actions.core.changes import Change
from bot.actions.core.characters import Character, Who
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.actions.undo import history
from bot.actions.undo.history import AskToUndo
from bot.actions.undo.kinds import Undone
from bot.language import Text, number, say, tr
from bot.rules.levels import choices
from bot.rules.sheets import creation, purses
from bot.ui.frame.controls import control, id_of, picked_values
from bot.ui.frame.reply import Button, Reply, Row, divided
from bot.ui.frame.respond import Interaction, read, recorded_entry, write
from bot.ui.frame.text import dotted, escape, lines, mark, small
from bot.ui.wording.scores import left_to_spend, name_pair
from bot.ui.wording.sheet_text import name_race

_ORDER = (
    "idea", "class", "race", "scores", "equalize", "features", "training", "skills", "abilities",
    "gear", "spells", "touches",
)  # fmt: skip
TOO_DEAR = Text(lambda spoken: "⛔ " * (not spoken.plain) + tr("can't afford").wording(spoken))
# As many as a page can show at once, with room for its buttons.
MOST_MENUS = 5


class Page(NamedTuple):
    """What a step draws inside the editor's frame."""

    text: str
    rows: Sequence[Row]


# A page is drawn for a character and a focus: the attribute, skill or shelf in hand, or "" for none yet.
Draw = Callable[[Character, str], Page]


class Step(NamedTuple):
    """One stage of the editor: its title, whom it is for, and how it is drawn."""

    title: str
    applies: Callable[[Character], object]
    draw: Draw


_STEPS: dict[str, Step] = {}


def step(name: str, title: str, applies: Callable[[Character], object]) -> Callable[[Draw], Draw]:
    """Registers the function that draws a step, for the characters to whom it `applies`."""

    def register(draw: Draw) -> Draw:
        _STEPS[name] = Step(title, applies, draw)
        return draw

    return register


def _steps_of(character: Character) -> list[str]:
    return [name for name in _ORDER if _STEPS[name].applies(character)]


def step_after(character: Character, name: str) -> str:
    """The step that follows this one; for the last, itself."""
    return next((each for each in _steps_of(character) if _ORDER.index(each) > _ORDER.index(name)), name)


def unfinished_step(character: Character) -> str:
    """The first step with something left to choose or to spend."""
    game, sheet = character.game, character.sheet
    left = purses.unspent(game, sheet)
    sorts = {each.sort for each in choices.open_choices(game, sheet)}
    waiting = {
        "class": game.classes and not sheet.classes,
        "race": creation.lacks_race(game, sheet),
        "scores": sheet.creation.placed is not None or left.get("scores"),
        "skills": left.get("ranks"),
        "abilities": left.get("abilities") or left.get("faults"),
        "features": sorts & {"feature", "increases"},
        "training": sorts & {"skills", "expertise"},
        "gear": "gear" in sorts,
        "spells": sorts & {"cantrips", "spells"},
    }
    return next((name for name, is_waiting in waiting.items() if is_waiting), "")


def _pools(character: Character) -> str:
    """The pools' maximums, which change with the player's choices. Nothing in a game with HP alone."""
    pools = {
        name: pool
        for name, pool in character.sheet.pools.items()
        if not (pool.own and character.sheet.classes)
    }
    return (
        dotted(
            *(
                f"{escape(character.game.words.pool(name))}\xa0**{number(pool.max)}**"
                for name, pool in pools.items()
            )
        )
        if len(pools) > 1
        else ""
    )


def show(
    character: Character, name: str = "", focus: str = "", news: str = "", undo: Button | None = None
) -> Reply:
    """One step of the editor; by default the first."""
    names = _steps_of(character)
    name = "training" if name == "skills" and character.game.classes else name
    place = names.index(name) if name in names else 0
    current = _STEPS[names[place]]
    page = current.draw(character, focus if name in names else "")
    heading = lines(
        f"## {say(current.title)}",
        small(
            dotted(
                escape(character.name),
                escape(name_race(character.game, character.sheet)),
                tr("step {step} of {steps}", step=place + 1, steps=len(names)),
            )
        ),
        _pools(character),
        left_to_spend(character.game, character.sheet),
        news,
    )
    last = place + 1 == len(names)
    way_on = [Button(tr("Back"), open_step(character.id, names[place - 1], ""))] if place else []
    way_on += [] if last else [Button(tr("Next"), open_step(character.id, names[place + 1], ""), "primary")]
    way_on.append(Button(tr("Finish"), id_of("finish", character.id), "success" if last else "secondary"))
    if character.game.classes and build.is_incomplete(character):
        way_on.insert(0, Button(tr("Choose for me"), id_of("choose-for-me", character.id), "success"))
    rows = [*page.rows, [*way_on, undo] if undo else way_on]
    return Reply(divided(heading, page.text), rows, private=True, replaces=True, offers_undo=False)


def show_after_change(
    interaction: Interaction,
    change: Change,
    name: str,
    focus: str = "",
    *,
    was_on: str = "",
    attribute: int = -1,
    news: str = "",
) -> Reply:
    """A step, drawn after a change that was made on step `was_on`, or on this one. Undo goes back there,
    and to the `attribute` of this number."""
    character, entry = change.character, recorded_entry(interaction)
    moved = change.before.creation.equalized
    if moved and not character.sheet.creation.equalized and name != "equalize":
        news = mark("⚠️") + tr("That took back the equalizing of {pair}.", pair=escape(name_pair(moved)))
    undo = entry and Button(
        tr("Undo"), undo_here(character.id, entry.number, was_on or name, False, attribute)
    )
    return show(character, name, focus, news, undo)


async def apply(
    interaction: Interaction, action: Callable[[Table], Change], name: str, focus: str = ""
) -> None:
    """Makes a change, and draws a step again."""
    await write(
        interaction, action, lambda change: show_after_change(interaction, change, name, focus), private=True
    )


async def apply_and_advance(interaction: Interaction, action: Callable[[Table], Change], name: str) -> None:
    """Makes the change that a step is for, and draws the next."""

    def next_step(change: Change) -> Reply:
        return show_after_change(interaction, change, step_after(change.character, name), was_on=name)

    await write(interaction, action, next_step, private=True)


async def open_for(interaction: Interaction, who: Who, name: str, focus: str = "") -> None:
    """Answers with a step of the editor, for a character who is still in creation."""
    await read(
        interaction, lambda t: build.in_creation(t, who), lambda found: show(found, name, focus), private=True
    )


@control("edit")
async def open_step(interaction: Interaction, character_id: int, name: str, focus: str) -> None:
    """A button that goes to a step, or to one attribute, skill or kind of ability in it."""
    await open_for(interaction, Who(id=character_id), name, focus)


@control("edit-focus")
async def focus_on(interaction: Interaction, character_id: int, name: str) -> None:
    """A menu that picks the attribute, skill or group to work on in a step."""
    await open_for(interaction, Who(id=character_id), name, picked_values(interaction)[0])


@control("edit-undo")
async def undo_here(
    interaction: Interaction,
    character_id: int,
    number: int,
    name: str,
    redo: bool = False,
    attribute: int = -1,
) -> None:
    """Undoes or redoes a step without leaving the editor."""

    def action(table: Table) -> tuple[Undone | AskToUndo, Character]:
        done = history.redo(table, number, confirmed=True) if redo else history.undo(table, number)
        return done, build.in_creation(table, Who(id=character_id))

    def drawn(result: tuple[Undone | AskToUndo, Character]) -> Reply:
        done, character = result
        assert isinstance(done, Undone)
        names = dict(enumerate(character.game.attributes.names))
        if done.original:
            again = Button(tr("Undo"), undo_here(character_id, done.original.number, name, False, attribute))
            return show(character, name, names.get(attribute + 1, ""), undo=again)
        again = Button(tr("Redo"), undo_here(character_id, done.number, name, True, attribute))
        return show(character, name, names.get(attribute, ""), undo=again)

    await write(interaction, action, drawn, private=True)
