"""Buttons, menus and forms. Each carries an id that names a handler and its arguments, so nothing is held in
memory and all of them outlive a restart. Names and arguments are a public format: old messages hold them."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, Concatenate, NamedTuple, ParamSpec, cast
from urllib.parse import quote, unquote

from bot.language import tr
from bot.store.campaigns import Thing
from bot.store.scope import MAIN
from bot.ui.frame import _stamps
from bot.ui.frame.layout import REPEAT_MARK
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import GRAVE, Reply
from bot.ui.frame.respond import Interaction, refuse, respond

P = ParamSpec("P")


class Control(NamedTuple):
    """What runs when a button, a menu or a form is used."""

    handler: Callable[..., Awaitable[None]]
    types: list[type]  # int, str or bool

    @property
    def optional(self) -> int:
        """How many of the last arguments have defaults."""
        return len(self.handler.__defaults__ or ())


CONTROLS: dict[str, Control] = {}


def control(
    name: str,
) -> Callable[[Callable[Concatenate[Interaction, P], Awaitable[None]]], Callable[P, str]]:
    """Registers a handler. Calling the decorated name gives the id that runs it with those arguments.

    An id reads `name|optional|optional:required:required`. The last required argument may hold colons, so
    those with defaults go in front, where one can be added without changing what an old id means.

    A first argument called `character_id`, `roll_id` or the like decides the campaign: see `_stamps`.
    With one called `revision`, it also tells `live` what the control's card shows."""

    def register(handler: Callable[Concatenate[Interaction, P], Awaitable[None]]) -> Callable[P, str]:
        assert name not in CONTROLS, name
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        signature = inspect.Signature(parameters)
        CONTROLS[name] = Control(handler, [parameter.annotation for parameter in parameters])
        _stamps.register(name, list(signature.parameters))

        def id_for(*arguments: Any, **by_name: Any) -> str:
            if by_name:
                bound = signature.bind(*arguments, **by_name)
                bound.apply_defaults()
                arguments = bound.args
            return id_of(name, *arguments)

        return cast(Callable[P, str], id_for)

    return register


def id_of(name: str, *arguments: int | str | bool) -> str:
    """The id of a control by its name, for a module that could import it only in a circle."""
    required = len(CONTROLS[name].types) - CONTROLS[name].optional
    texts = [str(int(each) if isinstance(each, bool) else each) for each in arguments]
    head = "|".join([name, *map(quote, texts[required:])])
    return ":".join([head, *texts[:required]])


def _decoded(custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[Any], Thing]:
    head, _, packed = custom_id.lstrip(REPEAT_MARK).partition(":")
    name, *given = head.split("|")
    name, _, stamp = name.partition(_stamps.MARK)
    handler, types = CONTROLS[name]
    optional = CONTROLS[name].optional
    required = len(types) - optional
    texts = packed.split(":", required - 1) if required else []
    if len(texts) < required or len(given) > optional:
        raise ValueError(custom_id)
    texts += map(unquote, given)
    arguments = [
        text == "1" if kind is bool else kind(text) for kind, text in zip(types, texts, strict=False)
    ]
    return handler, arguments, _stamps.thing_named(name, int(stamp or MAIN), arguments)


async def route(interaction: Interaction) -> None:
    """Runs the handler that a pressed button, a menu or a submitted form names."""
    try:
        handler, arguments, progress(interaction).pressed = _decoded(_data(interaction)["custom_id"])
    except (KeyError, ValueError):
        await refuse(interaction, tr("I don't know that button. Run its command again for a new one."))
    else:
        await handler(interaction, *arguments)


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data)


def picked_values(interaction: Interaction) -> list[str]:
    """What was picked in a menu."""
    return list(_data(interaction)["values"])


def form_values(interaction: Interaction) -> dict[str, str]:
    """What was put into a form, by input."""
    inputs = [label["component"] for label in _data(interaction)["components"]]
    return {one["custom_id"]: one.get("value") or "".join(one.get("values", ())) for one in inputs}


@control("cancel")
async def cancel(interaction: Interaction) -> None:
    """Closes a question without acting on it."""
    await respond(
        interaction, lambda: Reply(tr("Nothing was changed."), colour=GRAVE, replaces=True), private=True
    )
