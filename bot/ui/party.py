"""The party and the NPCs at a glance."""

from bot.actions import npc, party
from bot.actions.characters import Character
from bot.actions.party import PartyPage
from bot.names import listed
from bot.rules.sheet import Sheet
from bot.ui.changes import fate_line
from bot.ui.controls import control
from bot.ui.reply import GRAVE, PAGE_ROOM, Reply, divided, pager
from bot.ui.respond import Interaction, read
from bot.ui.sheet_text import health
from bot.ui.text import bold, counted, dotted, escape, lines, mention, paged, small


def show(found: PartyPage) -> Reply:
    if not found.size:
        return Reply("Nobody has a character yet. Make one with `/roll-stats` or `/build new`.")
    entries = [
        lines(
            f"{bold(character.name)} {mention(character.owner_id)}",
            health(character.game, character.sheet),
            small(dotted(fate_line(character), counted(character.sheet.expoints.available, "Expoint"))),
        )
        for character in found.characters
    ]
    return Reply(
        divided(f"## The party of {found.size:,}", *entries), [pager(found.page, found.pages, turn_page)]
    )


def foes(found: list[Character], page: int = 0) -> Reply:
    pages = paged(
        (lines(bold(foe.name), small(health(foe.game, foe.sheet))) for foe in found), PAGE_ROOM, most=15
    )
    page = max(0, min(page, len(pages) - 1))
    text = lines(f"## {counted(len(found), 'NPC')}", pages[page] or "Add some with `/npc add`.")
    return Reply(text, [pager(page, len(pages), turn_foes_page)], private=True, replaces=True)


def _names(names: list[str]) -> str:
    return escape(listed(names) if len(names) < 5 else f"{names[0]} to {names[-1]}")


def foes_added(sheets: list[Sheet]) -> Reply:
    names = [sheet.name for sheet in sheets]
    pack = npc.pack_name(names[0]) if len(names) > 1 else names[0]
    text = lines(
        f"Added **{_names(names)}**, with {sheets[0].hp.max:,} HP{' each' if len(names) > 1 else ''} "
        "and average scores.",
        small(f"Bring them into a fight with /initiative join character:{escape(pack or names[0])}"),
    )
    return Reply(text, private=True)


def foes_removed(gone: list[Character]) -> Reply:
    text = lines(
        f"Removed **{_names([foe.name for foe in gone])}**.",
        small("`/sheet restore` brings one back at any time."),
    )
    return Reply(text, colour=GRAVE, private=True)


@control("party")
async def turn_page(interaction: Interaction, page: int) -> None:
    await read(
        interaction, lambda table: party.show(table, page), lambda found: show(found).but(replaces=True)
    )


@control("npcs")
async def turn_foes_page(interaction: Interaction, page: int) -> None:
    await read(interaction, npc.roster, lambda found: foes(found, page), private=True)
