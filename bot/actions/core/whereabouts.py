"""Telling someone where a player's character is, when that is another campaign."""

from bot.actions.core.table import Table
from bot.language import joined, sentences, tr, tr_plural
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
    """Such as “Mira and Pia are in Main. Wren is in Friday (archived).”"""
    told: list[str] = []
    for campaign in dict.fromkeys(away.values()):
        names = [named.name for named, home in away.items() if home == campaign]
        where = tr("{campaign} (archived)", campaign=campaign.name) if campaign.archived else campaign.name
        told.append(
            tr_plural(
                "{names} is in {campaign}.",
                "{names} are in {campaign}.",
                len(names),
                names=a_few(names, 3),
                campaign=where,
            )
        )
    return sentences(*told[:3], tr("There are more.") if told[3:] else None)


def refusal_pointing_there(table: Table, problem: str, away: Away) -> Refusal:
    """A refusal that says where the characters are, as it was likely typed in the wrong channel."""
    named, campaign = next(iter(away.items()))
    sentence = sentences(problem, describe_whereabouts(away))
    if named.owner_id == table.caller.user_id or table.at(campaign.id).is_gm:
        command = f"/sheet move campaign:{table.campaign.name} character:{named.name}"
        sentence = sentences(
            sentence, tr("To leave that table for this one, use {command}.", command=command)
        )
    if places := campaigns.places(table.scope.at(campaign.id)):
        # Translators: a link to a channel follows.
        played_in = tr("{campaign} is played here:", campaign=campaign.name)
        return Redirect(joined("\n", [sentence, played_in]), places[0])
    return Refusal(sentence)
