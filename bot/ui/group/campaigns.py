"""Campaigns: their cards, and what is said when one changes."""

from bot.actions.group import campaigns, moving
from bot.actions.group.campaigns import Listing, NewCampaign, Overview, Placed
from bot.language import say, sentences, tr, tr_context, tr_plural
from bot.names import a_few, listed
from bot.store.campaigns import Campaign
from bot.store.scope import MAIN
from bot.ui.frame import places
from bot.ui.frame.controls import cancel, control, picked_values
from bot.ui.frame.reply import BAD, GOOD, GRAVE, Button, PlayerMenu, Reply, Row, divided, pager
from bot.ui.frame.respond import Interaction, commit, read, respond, write
from bot.ui.frame.text import bold, channel, dotted, escape, lines, mention, small
from bot.ui.group import house, roster

_NAMES_SHOWN = 12
_TO_TAKE_A_PLACE = tr("Giving it a place again takes a GM of that place too, or someone with Manage Server.")


def _places(overview: Overview, most: int) -> str:
    given = [channel(place_id) for place_id in overview.places]
    if overview.setup.campaign.id != MAIN:
        return a_few(given, most) if given else tr("nowhere")
    if not overview.setup.has_campaigns:
        return tr("the whole server")
    if given:
        return tr("{places}, and wherever no other campaign is", places=a_few(given, most))
    return tr("wherever no other campaign is")


def show(overview: Overview, news: str = "") -> Reply:
    """A campaign's game, GMs, places and party."""
    setup, changed_at = overview.setup, overview.gms_changed_at
    party = (
        a_few([named.name for named in overview.party], _NAMES_SHOWN) if overview.party else tr("nobody yet")
    )
    hint = None
    if setup.campaign.archived:
        hint = tr("Archived. Its GMs can use `/campaign reopen`.")
    elif not setup.has_campaigns:
        hint = tr(
            "For a second table, with its own game, GMs and party, a GM uses `/campaign new` in its channel."
        )
    text = lines(
        news,
        f"## {escape(setup.campaign.name)}",
        tr("**Game:** {game}", game=escape(say(overview.game_name))),
        tr("**GMs:** {gms}", gms=house.describe_gms(setup)),
        small(tr("Last changed {when}", when=f"<t:{changed_at}:R>")) if changed_at else None,
        tr("**Played in:** {places}", places=_places(overview, len(overview.places))),
        tr("**Party:** {names}", names=escape(party)),
        small(hint),
    )
    return Reply(text, colour=GRAVE if setup.campaign.archived else GOOD)


def show_listing(found: Listing) -> Reply:
    """A page of the server's campaigns."""

    def entry(overview: Overview) -> str:
        campaign, gm_ids = overview.setup.campaign, overview.setup.gm_ids
        gms = a_few([mention(each) for each in gm_ids], 3)
        run_by = tr_plural("GM {gms}", "GMs {gms}", len(gm_ids), gms=gms) if gm_ids else None
        return lines(
            dotted(
                bold(campaign.name),
                tr_plural("{count:,} player", "{count:,} players", len(overview.party)),
                tr_context("a campaign", "archived") if campaign.archived else None,
                tr("here") if campaign.id == found.here else None,
            ),
            escape(say(overview.game_name)),
            small(dotted(run_by, None if campaign.archived else _places(overview, 3))),
        )

    return Reply(
        divided(f"## {tr('Campaigns')}", *map(entry, found.overviews)),
        [pager(found.page, found.pages, turn_page)],
    )


def _with_those_left_behind(reply: Reply, placed: Placed) -> Reply:
    """The place may be where another campaign's players still expect to play."""
    was = escape(placed.was.name)
    if placed.session_left_open:
        still_open = tr("{campaign} still has a session open, which can only be ended there.", campaign=was)
        reply = reply.but(text=lines(reply.text, small(still_open)))
    if not placed.left_behind:
        return reply
    text = lines(
        reply.text, small(tr("Characters stay in {campaign} until they are brought over.", campaign=was))
    )
    arguments = placed.now.id, placed.was.id
    rows: list[Row] = [
        PlayerMenu(tr("GM: bring these players' characters"), bring_theirs(*arguments)),
        [Button(tr("Bring mine"), bring_mine(*arguments))],
    ]
    return reply.but(text=text, rows=rows)


def show_new(result: NewCampaign) -> Reply:
    """A new campaign, and the next steps."""
    reply = show(result.overview, tr("A new campaign begins, with no house rules yet."))
    way_back = small(tr("Wrong place? `/campaign place remove:True` gives it up."))
    return _with_those_left_behind(reply.but(text=lines(reply.text, way_back)), result.placed)


def show_placed(result: Placed) -> Reply:
    """Which campaign a place belongs to now."""
    place, now = channel(result.place_id), bold(result.now.name)
    if result.was == result.now:
        text = tr(
            "Done. {place} stays with {campaign} either way, by its category or channel.",
            place=place,
            campaign=now,
        )
        return Reply(text, colour=GOOD)
    text = tr(
        "{place} now belongs to {campaign}, and no longer to {former}.",
        place=place,
        campaign=now,
        former=bold(result.was.name),
    )
    return _with_those_left_behind(Reply(text, colour=GOOD), result)


def show_gms_changed(overview: Overview, by: int, user_id: int) -> Reply:
    """Who did it is said aloud, as a GM sees what is hidden."""
    setup = overview.setup
    name, who, whom = bold(setup.campaign.name), mention(by), mention(user_id)
    is_gm = user_id in setup.gm_ids
    if user_id == by and is_gm:
        did = tr("{who} made themselves a GM of {campaign}.", who=who, campaign=name)
    elif user_id == by:
        did = tr("{who} stepped down as a GM of {campaign}.", who=who, campaign=name)
    elif is_gm:
        did = tr("{who} made {whom} a GM of {campaign}.", who=who, whom=whom, campaign=name)
    else:
        did = tr("{who} removed {whom} as a GM of {campaign}.", who=who, whom=whom, campaign=name)
    return Reply(lines(did, small(tr("Its GMs: {gms}", gms=listed(map(mention, setup.gm_ids))))), colour=GOOD)


def show_renamed(names: tuple[str, str]) -> Reply:
    """The old name and the new."""
    return Reply(tr("{old} is now called {new}.", old=bold(names[0]), new=bold(names[1])), colour=GOOD)


def ask_to_archive(overview: Overview) -> Reply:
    """What archiving would do, with a button to go on."""
    campaign = overview.setup.campaign
    text = lines(
        "## " + tr("Archive {campaign}?", campaign=escape(campaign.name)),
        tr("It gives up {places}.", places=_places(overview, 10)) if overview.places else None,
        tr("Its open session ends, with no award.") if overview.setup.session_id else None,
        small(
            tr("Its characters, foes, rules and recaps are all kept, and `/campaign reopen` brings it back.")
        ),
        small(say(_TO_TAKE_A_PLACE)) if overview.places else None,
    )
    buttons = [Button(tr("Archive"), archive(campaign.id), "danger"), Button(tr("Cancel"), cancel())]
    return Reply(text, [buttons], BAD, private=True)


def _archived(overview: Overview) -> Reply:
    text = lines(
        tr("{campaign} is archived.", campaign=bold(overview.setup.campaign.name)),
        small(
            tr(
                "Nothing is lost. `/sheet move` fetches a character from it, "
                "and `/campaign reopen` brings it back."
            )
        ),
    )
    return Reply(text, colour=GRAVE, closes=True)


def show_reopened(campaign: Campaign) -> Reply:
    """A campaign that is back, and needs a place."""
    text = lines(
        tr("{campaign} is open again.", campaign=bold(campaign.name)),
        small(sentences(tr("It has no place yet."), _TO_TAKE_A_PLACE)),
    )
    return Reply(text, [[Button(tr("Play it here"), play_here(campaign.id), "primary")]], GOOD)


@control("campaigns")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Another page of /campaign list."""
    await read(
        interaction,
        lambda table: campaigns.listing(table, page),
        lambda found: show_listing(found).but(replaces=True),
    )


@control("campaign-archive")
async def archive(interaction: Interaction, campaign_id: int) -> None:
    """The yes to /campaign archive."""
    await write(
        interaction, lambda table: campaigns.archive(campaigns.table_by_id(table, campaign_id)), _archived
    )


@control("campaign-here")
async def play_here(interaction: Interaction, campaign_id: int) -> None:
    """Gives a campaign the channel that this button is in."""

    async def work() -> Reply:
        place = await places.place_of(interaction, None)
        done = await commit(
            interaction, lambda table: campaigns.add_place(campaigns.table_by_id(table, campaign_id), place)
        )
        return show_placed(done).but(retires=True)

    await respond(interaction, work)


async def _bring(interaction: Interaction, campaign_id: int, origin_id: int, user_ids: list[int]) -> None:
    await write(
        interaction,
        lambda table: moving.bring(campaigns.table_by_id(table, campaign_id), origin_id, user_ids),
        lambda results: roster.show_moved(*results),
    )


@control("bring-mine")
async def bring_mine(interaction: Interaction, campaign_id: int, origin_id: int) -> None:
    """Moves the presser's active character over from the campaign that had this place."""
    await _bring(interaction, campaign_id, origin_id, [interaction.user.id])


@control("bring-theirs")
async def bring_theirs(interaction: Interaction, campaign_id: int, origin_id: int) -> None:
    """The same for the players that were picked."""
    await _bring(interaction, campaign_id, origin_id, list(map(int, picked_values(interaction))))
