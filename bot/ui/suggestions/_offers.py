"""What every suggestion goes through. It only reads, never defers, and answers with nothing when anything
is amiss."""

import logging
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from bot.actions.core import targets
from bot.actions.core.characters import Character, Who, find_visible
from bot.actions.core.table import Table
from bot.actions.fight import orders
from bot.names import ranked
from bot.refusal import Refusal
from bot.ui.frame import labels
from bot.ui.frame.respond import Interaction, in_voice, look

log = logging.getLogger(__name__)


Options = app_commands.Namespace
Offers = Iterable[tuple[str, str]]  # each a label and a value
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

MOST_CHOICES, LONGEST_CHOICE = 25, 100


async def gather_offers(interaction: Interaction, source: Callable[[Table], Offers]) -> list[tuple[str, str]]:
    """Asks the table for labels and values. A refusal or an error gives none."""
    try:
        interaction.client.gate.admit(("typing", interaction.user.id))
        return await look(interaction, in_voice(lambda table: list(source(table)), private=True))
    except Refusal:
        return []
    except Exception:
        log.exception("Autocomplete failed")
        return []


def as_choices(offers: Offers) -> list[app_commands.Choice[str]]:
    """As many of the offers as Discord takes, less any whose value is too long."""
    fitting = {value: label for label, value in offers if labels.fits(value)}
    return [labels.choice(fitting[value], value) for value in list(fitting)[:MOST_CHOICES]]


def from_table(source: Callable[[Table, str, Options], Offers]) -> Autocomplete:
    """`source` gives the labels and values for what has been typed, and for the other options so far."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(
            await gather_offers(interaction, lambda table: source(table, typed, interaction.namespace))
        )

    return complete


def about_character(source: Callable[[Character, Options], dict[str, str]]) -> Autocomplete:
    """`source` gives each value with its label, for the character that the command is aimed at so far."""

    return _about(aimed_at, source)


def about_actor(source: Callable[[Character, Options], dict[str, str]]) -> Autocomplete:
    """As `about_character`, for a command in which a GM who names nobody acts for the foe that is up."""

    def actor(table: Table, options: Options) -> Character:
        foes = [] if options.player or options.character else orders.foes_up_for_gm(table)
        return foes[0] if foes else aimed_at(table, options)

    return _about(actor, source)


def aimed_at(table: Table, options: Options) -> Character:
    """The first character that a command names so far, if the caller may see their numbers."""
    player = options.player.id if options.player else None
    first = targets.resolve(table, Who(player, options.character or None)).characters[0]
    return find_visible(table, Who(id=first.id)) if first.has_secret_numbers else first


def _about(
    find: Callable[[Table, Options], Character], source: Callable[[Character, Options], dict[str, str]]
) -> Autocomplete:
    def matching(table: Table, typed: str, options: Options) -> Offers:
        offers = source(find(table, options), options)
        return [(offers[value], value) for value in ranked(typed, offers)]

    return from_table(matching)


def unlabelled(names: Iterable[str]) -> dict[str, str]:
    """Offers that are shown just as they are typed."""
    return {name: name for name in names}


def ranked_offers(typed: str, names: Iterable[str]) -> Offers:
    """The names that match what has been typed, the best first, each as its own label."""
    return [(name, name) for name in ranked(typed, names)]
