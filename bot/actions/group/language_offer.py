"""Telling a GM, once, that their table can have its replies in the language of their Discord."""

from typing import NamedTuple

from bot.actions.core.news import CallerErased, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.language import languages
from bot.store import servers


class LanguageOnOffer(NamedTuple):
    """The caller is a GM who reads this language, at a table that has never chosen one."""

    language: str


@follower
def _offer_language(table: Table) -> None:
    language, settings = table.caller.language, table.settings
    if not language or language not in languages()[1:] or settings.language or settings.language_offered:
        return
    if table.is_gm and not of_type(table.news, CallerErased):
        servers.save_settings(table.scope, settings.but(language_offered=True))
        table.news.append(LanguageOnOffer(language))
