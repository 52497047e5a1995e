"""Keeping a game night among the server's events, where the bot may."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord

from bot.actions.core.table import Table
from bot.actions.nights import plans
from bot.actions.nights.plans import EVENT
from bot.rules.nights.night import LENGTH
from bot.ui.frame.later import Occasion, when_due
from bot.ui.nights.cards import address_of, title_of


def _as_wanted(table: Table) -> dict[str, Any] | None:
    """The event that the campaign should have now, as Discord takes one."""
    plan = plans.upcoming(table)
    if not plan or not (at := plan.night.at) or at <= table.caller.at:
        return None
    return {
        "name": str(title_of(plan.night)),
        "scheduled_start_time": datetime.fromtimestamp(at, UTC).isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(at + LENGTH, UTC).isoformat(),
        "entity_type": discord.EntityType.external.value,
        "entity_metadata": {"location": address_of(table.caller.guild_id, plan.night)},
        "privacy_level": discord.PrivacyLevel.guild_only.value,
    }


@when_due(EVENT)
async def _bring_into_line(occasion: Occasion) -> None:
    http, guild = occasion.client.http, occasion.client.get_guild(occasion.guild_id)
    if not (guild and guild.me and guild.me.guild_permissions.create_events):
        return
    wanted, event_id = await occasion.look(lambda table: (_as_wanted(table), plans.event_id(table)))
    if event_id:
        with suppress(discord.HTTPException):  # someone has deleted it, or it has begun
            if wanted:
                await http.edit_scheduled_event(guild.id, event_id, **wanted)
                return
            await http.delete_scheduled_event(guild.id, event_id)
    # An event has no nonce, so a repeat might make a second.
    is_new = wanted and not occasion.timer.taken_at
    made = (
        int((await http.create_guild_scheduled_event(guild.id, **wanted))["id"])
        if wanted and is_new
        else None
    )
    await occasion.commit(lambda table: plans.note_event(table, made), lambda _: None)
