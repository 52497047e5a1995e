"""The party at a glance."""

from bot.actions.core.characters import Character
from bot.actions.core.party_members import DraftPassedOver
from bot.actions.group import party
from bot.actions.group.party import PartyPage
from bot.language import in_english, number, say, sentences, tr
from bot.rules import limits
from bot.rules.play.figures import Figure
from bot.rules.sheets import features
from bot.ui.frame.aftermath import tells_of
from bot.ui.frame.controls import control
from bot.ui.frame.reply import PAGE_ROOM, Reply, divided, pager
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import bold, dotted, escape, lines, mention, small
from bot.ui.group import stash
from bot.ui.wording.changes import fate_line
from bot.ui.wording.sheet_text import describe_status, health_line, other_pools


def show(found: PartyPage) -> Reply:
    """A page of the party, with each member's health, Fate and Expoints."""
    held, more = stash.at_a_glance(found.stash)
    if not found.size:
        nobody = (
            tr("Nobody has a character in {campaign} yet.", campaign=bold(found.campaign))
            if found.campaign
            else tr("Nobody has a character yet.")
        )
        return Reply(
            divided(sentences(nobody, tr("Make one with `/roll-stats` or `/build new`.")), held), [more]
        )
    figures = [_figure(found.stat, figure) for figure in found.figures] or [""] * len(found.characters)

    def entry(character: Character, figure: str, *, with_pools: bool) -> str:
        game, sheet = character.game, character.sheet
        return lines(
            f"{bold(character.name)} {mention(character.owner_id)}",
            figure,
            health_line(game, sheet),
            other_pools(sheet.but(pools={name: sheet.pools[name] for name in game.pools}))
            if with_pools
            else None,
            small(
                dotted(
                    fate_line(character),
                    _expoints(character),
                    describe_status(character.sheet, waiting=character.id in found.waiting),
                )
            ),
        )

    members = list(zip(found.characters, figures, strict=True))
    entries = [entry(*each, with_pools=True) for each in members]
    if len(divided(*entries, held)) > PAGE_ROOM:
        entries = [entry(*each, with_pools=False) for each in members]

    def page_id(page: int) -> str:
        return turn_stat_page(page, in_english(found.stat)[: limits.NAME]) if found.stat else turn_page(page)

    heading = lines("## " + tr("The party of {size:,}", size=found.size), small(escape(found.campaign)))
    return Reply(divided(heading, *entries, held), [[*pager(found.page, found.pages, page_id), *more]])


def _expoints(character: Character) -> str:
    game, points = character.game, character.sheet.expoints
    if game.expoints.levels:
        return tr("Level {level}", level=features.level_of(game, character.sheet))
    return game.words.so_many_expoints(points.available) if game.has_expoints or points.earned else ""


def _figure(name: str, figure: Figure | None) -> str:
    name = escape(say(name))
    if not figure:
        # Translators: the character has no such skill or stat.
        return tr("No {name}", name=name)
    check = escape(say(figure.check))
    if figure.value is None:
        return f"{name} **{check}**"
    # Translators: how good a check of a skill is, such as “check +3”.
    adds = None if figure.adds is None else tr("check {figure}", figure=check)
    return dotted(f"{name} **{number(figure.value)}**", adds)


@tells_of(DraftPassedOver)
def _tell_of_drafts(reply: Reply, news: list[DraftPassedOver]) -> Reply:
    told = [
        tr("{draft} is still in creation, so this is for {name}.", draft=bold(draft), name=bold(in_play))
        for draft, in_play in dict.fromkeys(news)
    ]
    return reply.but(text=lines(reply.text, *map(small, told)))


@control("party")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Shows another page of the party in place of this one."""
    await read(
        interaction, lambda table: party.show(table, page), lambda found: show(found).but(replaces=True)
    )


@control("party-stat")
async def turn_stat_page(interaction: Interaction, page: int, stat: str) -> None:
    """Another page of the party, with the same figure for everyone."""
    await read(
        interaction, lambda table: party.show(table, page, stat), lambda found: show(found).but(replaces=True)
    )
