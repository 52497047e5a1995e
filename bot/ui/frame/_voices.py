"""Which language each message is in: the campaign's for what the table sees, the reader's for the rest."""

from collections import ChainMap
from typing import NamedTuple

import discord

from bot.actions.core.table import Table
from bot.language import ENGLISH, USUAL_BLANKS, Voice, closest_language
from bot.ui.frame.reply import Reply


class Voices(NamedTuple):
    """The two ways of speaking that one interaction may need."""

    public: Voice
    private: Voice


def readers_language(interaction: discord.Interaction) -> str | None:
    """The language of the person's Discord, if we have it."""
    return closest_language(str(interaction.locale.value))


def away_from_a_table(interaction: discord.Interaction) -> Voices:
    """In a DM, or before the campaign is known, there is only the reader."""
    voice = Voice(readers_language(interaction) or ENGLISH)
    return Voices(voice, voice)


def at(table: Table) -> Voices:
    """With the words and names of the games that the table's action has used."""
    games, settings = table.games_used, table.settings

    def voice(language: str) -> Voice:
        names = [game.names[language] for game in games if language in game.names]
        blanks = games[0].words.blanks if games else USUAL_BLANKS
        return Voice(
            language, blanks, names[0] if len(names) == 1 else ChainMap(*names), bool(settings.plain)
        )

    public = voice(settings.language or ENGLISH)
    is_shared = table.caller.language in (None, public.language)
    return Voices(public, public if is_shared else voice(table.caller.language or ENGLISH))


def is_private(interaction: discord.Interaction, reply: Reply) -> bool:
    """Whether only its reader will see a message."""
    source = interaction.message
    return reply.private or bool(reply.replaces and source and source.flags.ephemeral)


def privacies(interaction: discord.Interaction, reply: Reply | None) -> set[bool]:
    """`is_private`, for a reply and each that follows it."""
    return {is_private(interaction, reply), *privacies(interaction, reply.then)} if reply else set()


def mixed(interaction: discord.Interaction, public: Reply, private: Reply) -> Reply:
    """From one reply in two voices, each of its messages in the voice of those who see it."""
    then = mixed(interaction, public.then, private.then) if public.then and private.then else public.then
    return (private if is_private(interaction, public) else public).but(then=then)
