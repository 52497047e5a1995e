"""The server's characters taken together."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from bot.actions.characters import Character, several
from bot.actions.table import Table
from bot.refusal import Refusal
from bot.store import characters
from bot.store.characters import Stored

PAGE = 10
T = TypeVar("T")


class PartyPage(NamedTuple):
    characters: list[Character]
    page: int
    pages: int
    size: int


class Campaign(NamedTuple):
    characters: list[Stored]
    games: dict[str, str]  # the server's own game files, by id


def show(table: Table, page: int = 0) -> PartyPage:
    party = characters.party(table.scope)
    pages = max(1, -(-len(party) // PAGE))
    page = max(0, min(page, pages - 1))
    shown = several(table, [named.id for named in party[page * PAGE : (page + 1) * PAGE]])
    return PartyPage(shown, page, pages, len(party))


def export(table: Table) -> Campaign:
    """Every sheet and game file of the server's, all in memory at once."""
    return export_to(table, lambda sheets, games: Campaign(list(sheets), games))


def export_to(table: Table, pack: Callable[[Iterable[Stored], dict[str, str]], T]) -> T:
    """What `pack` makes of the server's sheets, which it is given one at a time, and its game files."""
    table.require_gm("export the party")

    def packed(apart: Table) -> T:
        if not (everyone := characters.games_played(apart.scope)):
            raise Refusal("This server has no sheets yet. Players make one with /roll-stats or /build new.")
        sheets = filter(None, (characters.get(apart.scope, character_id) for character_id in everyone))
        return pack(sheets, {game_id: apart.game_text(game_id) for game_id in apart.setup.game_ids})

    return table.aside("export", packed)
