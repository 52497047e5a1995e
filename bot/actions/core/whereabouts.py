"""Telling someone where a player's character is, when that is another campaign."""

from bot.actions.core.table import Table
from bot.names import a_few
from bot.refusal import Redirect, Refusal
from bot.store import campaigns, characters
from bot.store.campaigns import Campaign
from bot.store.characters import Named

Away = dict[Named, Campaign]


def find_elsewhere(table: Table, owner_id: int | None) -> Away:
    """One player's characters in other campaigns, or every player's, each with its campaign."""
    if not table.setup.has_campaigns:
        return {}
    by_id = {campaign.id: campaign for campaign in campaigns.every(table.scope)}
    return {named: by_id[home] for named, home in characters.elsewhere(table.scope, owner_id).items()}


def describe_whereabouts(away: Away) -> str:
    """Such as “Mira and Pia are in Main; Wren is in Friday (archived).”"""
    clauses = []
    for campaign in dict.fromkeys(away.values()):
        names = [named.name for named, home in away.items() if home == campaign]
        where = f"{campaign.name} (archived)" if campaign.archived else campaign.name
        clauses.append(f"{a_few(names, 3)} {'is' if len(names) == 1 else 'are'} in {where}")
    return "; ".join(clauses[:3]) + ("; and there are more." if clauses[3:] else ".")


def refusal_pointing_there(table: Table, problem: str, away: Away) -> Refusal:
    """A refusal that says where the characters are, as it was likely typed in the wrong channel."""
    named, campaign = next(iter(away.items()))
    sentence = f"{problem} {describe_whereabouts(away)}"
    if named.owner_id == table.caller.user_id or table.at(campaign.id).is_gm:
        command = f"/sheet move campaign:{table.campaign.name} character:{named.name}"
        sentence += f" To leave that table for this one, use {command}."
    if places := campaigns.places(table.scope.at(campaign.id)):
        return Redirect(f"{sentence}\n{campaign.name} is played in", places[0])
    return Refusal(sentence)
