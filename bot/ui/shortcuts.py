"""Any command as a button, or as a line of a menu, so that nobody has to know its name.

It runs the command itself, with the same checks and the same reply. A form asks for any options."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from discord import AppCommandOptionType, app_commands

from bot.actions.core.characters import Who, find
from bot.actions.core.table import Table
from bot.language import say, tr, tr_description
from bot.refusal import Refusal
from bot.rules import typed
from bot.rules.game import Game
from bot.ui.frame.controls import control, form_values, picked_values
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import Button, Form, Input, Menu, Option, Reply
from bot.ui.frame.respond import Interaction, ask, look, respond

_NOBODY = 0
_FOR_GMS = "GM:"


class Shortcut(NamedTuple):
    """A command, with some options given and up to five asked for. Old messages hold its key."""

    key: str
    label: str
    command: str  # such as "npc add"
    asks: Sequence[Input] = ()  # each with an option's name as its id; the rest comes from that option
    given: Mapping[str, Any] = {}
    suits: Callable[[Game], object] = lambda _game: True


_registered: dict[str, Shortcut] = {}


def register(*shortcuts: Shortcut) -> tuple[Shortcut, ...]:
    """Makes these usable, and gives them back. Call it at import."""
    for each in shortcuts:
        assert each.key not in _registered, each.key
        _registered[each.key] = each
    return shortcuts


def optional(option: str, label: str) -> Input:
    """An option that the form asks for, and that may be left empty."""
    return Input(option, label, required=False)


def button(shortcut: Shortcut, whose: int = _NOBODY) -> Button:
    """Its button. `whose` is the id of a character, for the command's option `character`."""
    return Button(say(shortcut.label), press(whose, shortcut.key))


def menu(prompt: str, shortcuts: Iterable[Shortcut], game: Game, whose: int = _NOBODY) -> Menu:
    """Those that suit the game. Each names its command, for whoever would rather type it next time."""
    options = [
        Option(say(each.label), each.key, f"/{each.command}") for each in shortcuts if each.suits(game)
    ]
    return Menu(prompt, pick(whose), options)


def _command(interaction: Interaction, shortcut: Shortcut) -> app_commands.Command[Any, ..., Any]:
    commands = (
        each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command)
    )
    return next(each for each in commands if each.qualified_name == shortcut.command)


def _completed(field: Input, option: app_commands.Parameter) -> Input:
    choices: dict[str, str] = {str(each.value): tr_description(each.name) for each in option.choices}
    if option.type is AppCommandOptionType.boolean:
        choices = {"true": tr("Yes"), "false": tr("No")}
    prompt = say(field.prompt) or tr_description(option.description)
    return field._replace(
        label=say(field.label), prompt=prompt, options=[*choices], labels=[*choices.values()]
    )


def _value(option: app_commands.Parameter, label: str, text: str) -> object:
    if option.type is AppCommandOptionType.integer:
        return typed.number(text, label)
    if option.choices and text not in {each.value for each in option.choices}:
        raise _unknown()
    return text == "true" if option.type is AppCommandOptionType.boolean else text


def _unknown() -> Refusal:
    return Refusal(tr("I don't know that button. Run its command again for a new one."))


async def _fail(interaction: Interaction, refusal: Refusal) -> None:
    async def work() -> Reply:
        await look(interaction, lambda table: table.game())  # for its language
        raise refusal

    await respond(interaction, work, private=True)


async def _use(
    interaction: Interaction, whose: int, key: str, answers: Mapping[str, str] | None = None
) -> None:
    if not (shortcut := _registered.get(key)):
        return await _fail(interaction, _unknown())
    command = _command(interaction, shortcut)
    options = {each.display_name: each for each in command.parameters}

    def arguments(table: Table) -> dict[str, Any]:
        table.game()  # for its words
        if command.description.startswith(_FOR_GMS):
            table.require_gm(tr("Only a GM can do that."))
        values = {
            each.id: _value(options[each.id], each.label, text)
            for each in shortcut.asks
            if answers and ((text := answers.get(each.id, "")).strip() or each.required)
        }
        if whose and "character" in options:
            values["character"] = f"{find(table, Who(id=whose)).name} #{whose}"
        return {options[name].name: value for name, value in (dict(shortcut.given) | values).items()}

    def form(_: object) -> Form:
        inputs = [_completed(each, options[each.id]) for each in shortcut.asks]
        return Form(say(shortcut.label), submit(whose, key), inputs)

    if shortcut.asks and not answers:
        return await ask(interaction, arguments, form)
    try:
        given = await look(interaction, arguments)
    except Refusal as refusal:
        return await _fail(interaction, refusal)
    progress(interaction).begin_as_a_command()
    run: Callable[..., Awaitable[None]] = command.callback
    return await run(command.binding, interaction, **given)


@control("shortcut")
async def press(interaction: Interaction, whose: int, key: str) -> None:
    """Runs a shortcut's command, or opens its form."""
    await _use(interaction, whose, key)


@control("shortcut-pick")
async def pick(interaction: Interaction, whose: int) -> None:
    """As `press`, for the one that was picked in a menu."""
    await _use(interaction, whose, picked_values(interaction)[0])


@control("shortcut-form")
async def submit(interaction: Interaction, whose: int, key: str) -> None:
    """Runs a shortcut's command with what was put into its form."""
    await _use(interaction, whose, key, form_values(interaction))
