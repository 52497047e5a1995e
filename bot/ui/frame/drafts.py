"""What was typed into a form that was refused, so that the form has it when it is opened again.

A draft is never stored. It is in memory until its form is accepted, its player erases their data, or ten
minutes pass. It goes by the form's id, and the id of a form for a sheet's words changes with those words,
so an old draft never hides newer text."""

import asyncio
import sys
from collections.abc import Mapping
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.actions.core.news import CallerErased, of_type
from bot.language import tr
from bot.ui.frame.controls import form_values
from bot.ui.frame.progress import progress
from bot.ui.frame.reply import Form
from bot.ui.frame.respond import Interaction

_KEPT_SECONDS = 10 * 60
_MOST_BYTES = 2 * 1024 * 1024

_Key = tuple[int | None, int, str]  # the server, the player and the form


class _Draft(NamedTuple):
    typed: dict[str, str]
    expiry: asyncio.TimerHandle


def _key(interaction: Interaction, form_id: str) -> _Key:
    return interaction.guild_id, interaction.user.id, form_id


def _submitted_form(interaction: Interaction) -> str | None:
    return interaction.custom_id if interaction.type is discord.InteractionType.modal_submit else None


def _size(draft: _Draft) -> int:
    return sys.getsizeof(draft.typed) + sum(map(sys.getsizeof, draft.typed.values()))


class Drafts:
    """Every player's drafts. The oldest give way when there are too many."""

    def __init__(self) -> None:
        self._drafts = LRUCache[_Key, _Draft](_MOST_BYTES, _size)

    def keep(self, interaction: Interaction, form_id: str, values: Mapping[str, str]) -> None:
        """Keeps these inputs for the next time that this player opens this form."""
        key = _key(interaction, form_id)
        self._forget(key)
        expiry = asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._forget, key)
        self._drafts[key] = _Draft(dict(values), expiry)

    def _forget(self, key: _Key) -> None:
        if draft := self._drafts.pop(key, None):
            draft.expiry.cancel()

    def note_refusal(self, interaction: Interaction) -> str:
        """Keeps all that was typed, if it is a form that was refused. Where that is long, says so."""
        if not (form_id := _submitted_form(interaction)):
            return ""
        self.keep(interaction, form_id, typed := form_values(interaction))
        is_long = any("\n" in each for each in typed.values())
        return tr("Open the form again within ten minutes, and it has what you typed.") if is_long else ""

    def note_success(self, interaction: Interaction) -> None:
        """Forgets the draft of a form that was accepted, and all of a player's who has erased their data."""
        if form_id := _submitted_form(interaction):
            self._forget(_key(interaction, form_id))
        if of_type(progress(interaction).news, CallerErased):
            for key in [key for key in self._drafts if key == _key(interaction, key[-1])]:
                self._forget(key)

    def fill(self, interaction: Interaction, form: Form) -> Form:
        """The form with this player's draft in it, if they have one."""
        if not (draft := self._drafts.get(_key(interaction, form.id))):
            return form
        return form._replace(
            inputs=[each._replace(value=draft.typed.get(each.id, each.value)) for each in form.inputs]
        )
