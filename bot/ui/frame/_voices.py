"""Which language each message is in: the campaign's for what the table sees, the reader's for the rest."""

from collections import ChainMap
from collections.abc import Mapping
from typing import NamedTuple

import discord

from bot.actions.core.table import Table
from bot.language import ENGLISH, USUAL_BLANKS, Voice, closest_language
from bot.rules.game import Game, game_file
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
    language = readers_language(interaction) or ENGLISH
    # Scores that are rolled there, and the help, are the default game's.
    games = [] if language == ENGLISH else [game_file.read_game(game_file.bundled()[game_file.DEFAULT_GAME])]
    voice = Voice(language, names=_names_in(games, language))
    return Voices(voice, voice)


def at(table: Table) -> Voices:
    """With the words and names of the games that the table's action has used."""
    public = _in_language(table, table.settings.language or ENGLISH)
    is_shared = table.caller.language in (None, public.language)
    return Voices(public, public if is_shared else for_reader(table, table.caller.language))


def for_reader(table: Table, language: str | None) -> Voice:
    """For someone whose Discord is in this language, or in none that we have."""
    return _in_language(table, language or table.settings.language or ENGLISH)


def _in_language(table: Table, language: str) -> Voice:
    games = table.games_used
    blanks = games[0].words.blanks if games else USUAL_BLANKS
    return Voice(language, blanks, _names_in(games, language), bool(table.settings.plain))


def _names_in(games: list[Game], language: str) -> Mapping[str, str]:
    names = [game.names[language] for game in games if language in game.names]
    return ChainMap(*names) if len(names) > 1 else names[0] if names else {}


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
