"""What is known of an interaction so far, as it goes from a press to an action to a reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.store.campaigns import Thing
from bot.store.ledger import Entry
from bot.store.scope import MAIN
from bot.ui.frame._voices import Voices


@dataclass
class Progress:
    """One interaction so far. `entry` and `news` are what the action's `Table` had at the commit."""

    pressed: Thing | None = None
    campaign_id: int = MAIN
    is_saved: bool = False
    entry: Entry | None = None
    news: Sequence[object] = ()
    voices: Voices | None = None  # those of its campaign, once an action has found that
    speaks_privately: bool = False  # whether the reply is being worded for its reader alone
    results: list[Any] = field(default_factory=list)  # of its steps so far: see `respond.once`
    steps_taken: int = 0
    shrunk: int | None = None  # the id of a live card that the reply has turned into its stub
    is_as_a_command: bool = False  # a press that runs a command, whose reply leaves the pressed card alone

    def begin_as_a_command(self) -> None:
        """Forgets the steps that found out which command a press stands for."""
        self.results.clear()
        self.is_as_a_command = True


def progress(interaction: discord.Interaction) -> Progress:
    """The same one each time, for an interaction."""
    if Progress not in interaction.extras:
        interaction.extras[Progress] = Progress()
    found: Progress = interaction.extras[Progress]
    return found
