"""Suggestions of campaigns, games and who could join or leave the party."""

from bot.actions.core import characters
from bot.actions.core.characters import Who
from bot.actions.core.table import Table
from bot.actions.group import campaigns, house, moving, party, retiring
from bot.language import game_term, in_english, tr
from bot.names import exact, ranked
from bot.rules.nights import zones
from bot.store.campaigns import MAIN_NAME
from bot.ui.frame.text import dotted
from bot.ui.suggestions._characters import offer_by_name, owned_by
from bot.ui.suggestions._offers import MOST_CHOICES, Offers, Options, from_table, ranked_offers


@from_table
def character_to_move(table: Table, typed: str, options: Options) -> Offers:
    """Those here that could be sent away, and those elsewhere that could be brought."""
    player = options.player.id if options.player else None
    to_here = exact(options.campaign or "", [table.campaign.name])
    away = moving.fetchable(table, player) if to_here or not options.campaign else {}
    found = characters.rank_by_name(typed, away)[:MOST_CHOICES]
    values = [value for _, value in offer_by_name(table, found)]
    to_bring = [
        (dotted(value, tr("in {campaign}", campaign=away[named].name)), value)
        for value, named in zip(values, found, strict=True)
    ]
    if to_here:
        return to_bring
    here = (
        owned_by(table, typed, player)
        if player
        else offer_by_name(table, characters.offer_names(table, typed))
    )
    return [*here, *to_bring]


@from_table
def successor(table: Table, typed: str, options: Options) -> Offers:
    """The living characters of the player whose character retires."""
    who = Who(options.player.id if options.player else None, options.character or None)
    return ranked_offers(typed, [each.name for each in retiring.successors(table, who)])


@from_table
def party_stat(table: Table, typed: str, _options: Options) -> Offers:
    """What /party show can add for everyone."""
    names = party.stats_offered(table)
    by_either_name = {name: name for name in names} | {in_english(name): name for name in names}
    return [(by_either_name[name], by_either_name[name]) for name in ranked(typed, by_either_name)]


def _campaigns(table: Table, typed: str, archived: bool) -> Offers:
    names = campaigns.offered(table, archived=archived)
    return [
        (dotted(name, tr("here") if name == table.campaign.name else None), name)
        for name in ranked(typed, names)
    ]


@from_table
def campaign(table: Table, typed: str, _options: Options) -> Offers:
    """The campaigns that are open."""
    return _campaigns(table, typed, archived=False)


@from_table
def campaign_but_main(table: Table, typed: str, _options: Options) -> Offers:
    """Those whose GMs and name can be changed, and that can be archived."""
    return [offer for offer in _campaigns(table, typed, archived=False) if offer[1] != MAIN_NAME]


@from_table
def archived_campaign(table: Table, typed: str, _options: Options) -> Offers:
    """Those that /campaign reopen could be asked for."""
    return _campaigns(table, typed, archived=True)


@from_table
def game(table: Table, typed: str, _options: Options) -> Offers:
    """The built-in games and the server's own, found by id or by name."""
    names = house.games(table)
    for built_in in sorted(names.keys() - table.setup.game_ids):
        table.game(built_in)  # for the translation of its name
    labels = {game_id: f"{game_id} {game_term(in_english(name))}" for game_id, name in names.items()}
    games = {label: game_id for game_id, label in labels.items()}
    games |= {f"{game_id} {in_english(name)}": game_id for game_id, name in names.items()}
    return [(labels[games[found]], games[found]) for found in ranked(typed, games)]


@from_table
def time_zone(table: Table, typed: str, _options: Options) -> Offers:
    """Zones, by their city or their whole name."""
    by_city = table.aside("zones", lambda _: zones.by_city())
    found = dict.fromkeys(by_city[city] for city in ranked(zones.city_of(typed), by_city))
    return [(zone, zone) for zone in found]
