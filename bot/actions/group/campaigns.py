"""Making and keeping campaigns: their names, GMs and places."""

from typing import NamedTuple

from bot.actions.core.pages import cut_page
from bot.actions.core.table import Place, Table
from bot.actions.group import house
from bot.language import game_term, sentences, tr
from bot.names import look_alike, pick_to_change, quoted
from bot.refusal import Redirect, Refusal
from bot.rules import limits
from bot.rules.game.house import Settings
from bot.store import campaigns, characters, initiative, ledger, sessions
from bot.store.campaigns import Campaign
from bot.store.characters import Named
from bot.store.scope import MAIN
from bot.store.servers import Setup

_PAGE = 6
_ALL_ARE_LISTED = tr("/campaign list has them all.")
_WHO_CHANGES_PLACES = tr("Only a GM, or someone with Manage Server, can change a campaign's places.")


class Overview(NamedTuple):
    """A campaign at a glance: its game, its GMs, where it is played and by whom."""

    setup: Setup
    game_name: str
    places: list[int]
    party: list[Named]
    gms_changed_at: int | None


class Listing(NamedTuple):
    """One page of the server's campaigns."""

    overviews: list[Overview]
    here: int  # the id of the campaign that asked
    page: int
    pages: int


class Placed(NamedTuple):
    """A channel, category or thread that has passed from one campaign to another."""

    place_id: int
    was: Campaign
    now: Campaign
    left_behind: int  # how many players have characters in the campaign that it was in
    session_left_open: bool  # whether that one has a game session open


class NewCampaign(NamedTuple):
    """A campaign that has just been made, and the place that it was given."""

    overview: Overview
    placed: Placed


def table_named(table: Table, typed: str | None) -> Table:
    """The table of the campaign that a `campaign` option names; with none, this one."""
    if typed is None:
        return table
    ids = {campaign.name: campaign.id for campaign in campaigns.every(table.scope)}
    missing = tr("There is no campaign called {typed}.", typed=quoted(typed))
    return table.at(ids[pick_to_change(typed, ids, missing, advice=_ALL_ARE_LISTED)])


def table_by_id(table: Table, campaign_id: int) -> Table:
    """The table of the campaign that a button names, unless that is another server's."""
    if table.campaign.id != campaign_id:
        raise Refusal(sentences(tr("This server has no such campaign."), _ALL_ARE_LISTED))
    return table


def show(table: Table) -> Overview:
    """The campaign as it is now."""
    scope = table.scope
    setup = table.setup._replace(gm_ids=campaigns.gm_ids(scope))
    game_name = game_term(house.games(table)[table.settings.game])
    return Overview(
        setup, game_name, campaigns.places(scope), characters.party(scope), campaigns.gms_changed_at(scope)
    )


def show_named(table: Table, typed: str | None) -> Overview:
    """The campaign that a `campaign` option names; with none, this one."""
    return _show_to(table, table_named(table, typed))


def _show_to(asking: Table, shown: Table) -> Overview:
    asking.game(shown.settings.game)  # a reply has the translated names of the games that its table used
    return show(shown)


def listing(table: Table, page: int = 0) -> Listing:
    """A page of the server's campaigns, the archived ones last."""
    every = sorted(campaigns.every(table.scope), key=lambda campaign: campaign.archived)
    listed, page, pages = cut_page(page, every, _PAGE)
    shown = [_show_to(table, table.at(campaign.id)) for campaign in listed]
    return Listing(shown, table.campaign.id, page, pages)


def new(table: Table, typed_name: str, typed_game: str | None, place: Place) -> NewCampaign:
    """Makes a campaign in a place, with the caller as its GM. It plays Main's game unless told otherwise."""
    main = table.at(MAIN)
    main.require_gm(tr("Only a GM can make a campaign."))
    name = _free_name(table, typed_name)
    _require_room(table)
    game = house.find_game(table, typed_game) if typed_game else main.settings.game
    settings = Settings(game=game, language=table.settings.language, plain=table.settings.plain)
    made = table.at(campaigns.insert(table.scope, name, settings, table.caller.user_id))
    placed = _take(made, place)
    return NewCampaign(_show_to(table, made), placed)


def _free_name(table: Table, typed: str, but_for: int | None = None) -> str:
    name = limits.name(typed)
    others = {each.name: each for each in campaigns.every(table.scope) if each.id != but_for}
    if taken := look_alike(name, others):
        has_one = tr("This server has a campaign called {campaign} already.", campaign=taken)
        if others[taken].archived:
            raise Refusal(sentences(has_one, tr("Use another name, or /campaign reopen.")))
        raise Refusal(sentences(has_one, tr("Use another name.")))
    return name


def _require_room(table: Table) -> None:
    if sum(not campaign.archived for campaign in campaigns.every(table.scope)) >= limits.CAMPAIGNS:
        is_full = tr("This server has {most} campaigns, which is the limit.", most=limits.CAMPAIGNS)
        raise Refusal(sentences(is_full, tr("Make room with {command}.", command="/campaign archive")))


def _require_steward(table: Table, who_may: str) -> None:
    """Manage Server is enough to change GMs and places, and gives no sight of anything."""
    if not (table.caller.manages_server or table.is_gm):
        raise Refusal(sentences(who_may, table.whose_gm))


def _require_not_main(table: Table, why: str) -> None:
    if table.campaign.id == MAIN:
        advice = (
            tr("For another, use the campaign option.")
            if table.setup.has_campaigns
            else tr("/campaign new makes another.")
        )
        raise Refusal(sentences(why, advice))


def require_open(table: Table) -> None:
    """Refuses an archived campaign."""
    if table.campaign.archived:
        raise Refusal(
            tr("{campaign} is archived. Its GMs can use /campaign reopen.", campaign=table.campaign.name)
        )


def _holder(table: Table, place: Place) -> Table:
    return table.at(campaigns.holder(table.scope, (place.id, *place.above)))


def add_place(table: Table, place: Place) -> Placed:
    """Gives a place to the campaign."""
    _require_steward(table, _WHO_CHANGES_PLACES)
    require_open(table)
    is_mains = table.campaign.id == MAIN == _holder(table, place).campaign.id
    if is_mains or place.id in campaigns.places(table.scope):
        raise Refusal(
            tr(
                "That place belongs to {campaign} already. "
                "To give it to another campaign, name that one in the campaign option.",
                campaign=table.campaign.name,
            )
        )
    return _take(table, place)


def _take(table: Table, place: Place) -> Placed:
    holder = _holder(table, place)
    if holder is not table:
        if not (table.caller.manages_server or holder.is_gm):
            raise Refusal(
                tr(
                    "That place belongs to {holder}. "
                    "Only a GM of both campaigns, or someone with Manage Server, can give it to {campaign}.",
                    holder=holder.campaign.name,
                    campaign=table.campaign.name,
                )
            )
        _require_no_fight(holder, place)
    if len(campaigns.places(table.scope)) >= limits.PLACES:
        raise Refusal(
            tr(
                "{campaign} has {most} places, which is the limit. Free one with "
                "/campaign place remove:True; a category counts as one, with all its channels.",
                campaign=table.campaign.name,
                most=limits.PLACES,
            )
        )
    campaigns.take_place(table.scope, place.id)
    return _placed(place, holder, table)


def remove_place(table: Table, place: Place) -> Placed:
    """Frees a place of the campaign's, which falls to the campaign of what it lies in, or else to Main."""
    _require_steward(table, _WHO_CHANGES_PLACES)
    if place.id not in campaigns.places(table.scope):
        holder = _holder(table, place)
        if holder is not table:
            advice = tr(
                "It belongs to {campaign}: name that in the campaign option.", campaign=holder.campaign.name
            )
        elif table.campaign.id == MAIN:
            advice = tr("Main has whatever is not another's. /campaign place gives it to another.")
        else:
            advice = tr(
                "It lies in a category or a channel that is. "
                "Remove that instead, or use /campaign place campaign:Main."
            )
        not_given = tr("That is not one of the places given to {campaign}.", campaign=table.campaign.name)
        raise Refusal(sentences(not_given, advice))
    campaigns.free_place(table.scope, place.id)
    heir = _holder(table, place)
    if heir is not table:
        _require_no_fight(table, place)
    return _placed(place, table, heir)


def _placed(place: Place, was: Table, now: Table) -> Placed:
    return Placed(
        place.id, was.campaign, now.campaign, len(characters.party(was.scope)), bool(was.setup.session_id)
    )


def _require_no_fight(losing: Table, place: Place) -> None:
    """A channel inside the place that has been given to a campaign of its own stays where it is."""
    fights, kept = initiative.campaigns_by_channel(losing.scope), campaigns.places(losing.scope)
    going = [place]
    for each in going:
        if fights.get(each.id) == losing.campaign.id or (each is place and place.id in fights):
            # Translators: a link to a channel follows.
            raise Redirect(tr("There is a fight in that place. Use /initiative end first, in:"), each.id)
        going += [inner for inner in each.inside if inner.id not in kept]


def set_gm(table: Table, user_id: int, *, remove: bool = False, is_bot: bool = False) -> Overview:
    """Names a GM of the campaign, or removes one."""
    _require_steward(table, tr("Only a GM, or someone with Manage Server, can change a campaign's GMs."))
    _require_not_main(table, tr("Main's GMs are those with Manage Server or the role in /rules set gm-role."))
    gm_ids, name = table.setup.gm_ids, table.campaign.name
    if remove and user_id not in gm_ids:
        raise Refusal(tr("That person is not a GM of {campaign}. /campaign show lists them.", campaign=name))
    if remove and len(gm_ids) == 1:
        raise Refusal(
            tr(
                "The last GM can't leave {campaign}. Name another first, or use /campaign archive.",
                campaign=name,
            )
        )
    if not remove and user_id in gm_ids:
        raise Refusal(
            tr("That person is a GM of {campaign} already. To remove them, add remove:True.", campaign=name)
        )
    if not remove and is_bot:
        raise Refusal(tr("A bot can't be a GM. Choose a person."))
    if not remove and len(gm_ids) >= limits.GMS:
        is_full = tr("{campaign} has {most} GMs, which is the limit.", campaign=name, most=limits.GMS)
        raise Refusal(sentences(is_full, tr("Make room with {command}.", command="/campaign gm remove:True")))
    campaigns.set_gm(table.scope, user_id, table.caller.at, named=not remove)
    return show(table)


def rename(table: Table, typed: str) -> tuple[str, str]:
    """Gives the campaign a new name, and returns the old one and the new."""
    table.require_gm(tr("Only a GM can rename the campaign."))
    _require_not_main(table, tr("Main keeps its name, as it holds whatever is in no other campaign."))
    name = _free_name(table, typed, but_for=table.campaign.id)
    campaigns.rename(table.scope, name)
    return table.campaign.name, name


class Archived(NamedTuple):
    """News that the table's campaign has been archived."""


def ask_to_archive(table: Table) -> Overview:
    """The campaign, if it could be archived now."""
    table.require_gm(tr("Only a GM can archive the campaign."))
    _require_not_main(table, tr("Main can't be archived, as it holds whatever is in no other campaign."))
    if table.campaign.archived:
        raise Refusal(
            tr(
                "{campaign} is archived already. /campaign reopen brings it back.",
                campaign=table.campaign.name,
            )
        )
    for channel_id, campaign_id in initiative.campaigns_by_channel(table.scope).items():
        if campaign_id == table.campaign.id:
            raise Redirect(
                # Translators: a link to a channel follows.
                tr("{campaign} is in a fight. Use /initiative end first, in:", campaign=table.campaign.name),
                channel_id,
            )
    return show(table)


def archive(table: Table) -> Overview:
    """Frees the campaign's places and ends its game session. All else is kept. Gives it as it was."""
    overview = ask_to_archive(table)
    sessions.end(table.scope, table.caller.at, ledger.next_number(table.scope) - 1)
    campaigns.set_archived(table.scope, True)
    table.news.append(Archived())
    return overview


def reopen(table: Table) -> Campaign:
    """Brings an archived campaign back, with no places yet."""
    table.require_gm(tr("Only a GM can reopen the campaign."))
    if not table.campaign.archived:
        raise Refusal(
            tr(
                "{campaign} is not archived. /campaign place gives it somewhere to play.",
                campaign=table.campaign.name,
            )
        )
    _require_room(table)
    campaigns.set_archived(table.scope, False)
    return table.campaign


def offered(table: Table, *, archived: bool) -> list[str]:
    """The names of the server's open campaigns, or of its archived ones."""
    return [each.name for each in campaigns.every(table.scope) if each.archived == archived]
