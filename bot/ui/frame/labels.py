"""The labels of suggestions. When a command is edited, pasted or recalled, Discord's client may send the
label in place of the value. So a label is its value and a note in brackets, which comes off on arrival."""

import re
from collections.abc import Iterator
from typing import Any

import discord
from discord import app_commands

from bot.ui.frame import _mentions
from bot.ui.frame.text import length, shorten

_LONGEST = 100
# Brackets that no keyboard has, so that what a player types is left alone.
_OPEN, _CLOSE = "⟨", "⟩"
_LAST_NOTE = re.compile(f" ?{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}(?=[^{_OPEN}]*$)")
_UNBRACKETED = str.maketrans(_OPEN + _CLOSE, "()")


def choice(label: str, value: str) -> app_commands.Choice[str]:
    """A suggestion. What `label` has besides the value becomes its note."""
    room = _LONGEST - length(f"{value} {_OPEN}{_CLOSE}")
    note = label.removeprefix(value).lstrip(" ·:").translate(_UNBRACKETED)
    note = shorten(note, room) if room > 1 else ""
    if _needs_a_note(value):
        return app_commands.Choice(name=f"{value} {_OPEN}{note}{_CLOSE}", value=f"{value} {_OPEN}{_CLOSE}")
    return app_commands.Choice(name=f"{value} {_OPEN}{note}{_CLOSE}" if note else value, value=value)


def _needs_a_note(value: str) -> bool:
    """An empty note is taken off in place of a value's own brackets, and keeps the tags in a name that
    version 1.0 has stored."""
    return _OPEN in value or bool(_mentions.TAG.search(value))


def fits(value: str) -> bool:
    """Whether Discord would take a suggestion of this value."""
    return 0 < length(value) <= _LONGEST - 3 * _needs_a_note(value)


def _given(options: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for option in options:
        yield from _given(option["options"]) if "options" in option else [option]


def read_as_values(interaction: discord.Interaction) -> None:
    """Makes each option what its sender meant, before any command sees it: a suggestion loses its note, and
    what was typed loses its tags."""
    data: Any = interaction.data
    for option in _given(data.get("options", [])):
        text = option.get("value")
        if not isinstance(text, str):
            continue
        if _OPEN in text and (declared := _with_suggestions(interaction, option["name"])):
            value = _LAST_NOTE.sub("", text)
            is_number = declared.type is discord.AppCommandOptionType.integer and value.isdecimal()
            option["value"] = int(value) if is_number else value
        elif "<" in text:
            option["value"] = _mentions.as_typed(interaction, text)


def _with_suggestions(interaction: discord.Interaction, name: str) -> app_commands.Parameter | None:
    parameters = (
        interaction.command.parameters if isinstance(interaction.command, app_commands.Command) else ()
    )
    return next((each for each in parameters if each.display_name == name and each.autocomplete), None)
