"""The GM's foes: listing, adding and removing them."""

from statistics import mode

from bot.actions.core.characters import Character
from bot.actions.core.pages import nearest_page
from bot.actions.fight import npc
from bot.language import game_term, tr, tr_plural
from bot.names import a_few
from bot.rules.fight import creatures
from bot.rules.game import USUAL_WORDS, Game, Words
from bot.rules.sheets.sheet import Sheet
from bot.ui.fight import initiative
from bot.ui.fight._library_text import describe_unapplied
from bot.ui.frame.controls import control
from bot.ui.frame.reply import GRAVE, PAGE_ROOM, Button, Reply, divided, pager
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, paged, shorten, signed, small
from bot.ui.wording.changes import describe_held_skills
from bot.ui.wording.sheet_text import health_line

_FIGURES_ROOM = 600
_PACKS_APART = 5


def show_foes(found: list[Character], page: int = 0) -> Reply:
    """A page of /npc list, with each foe's HP."""
    pages = paged(
        (lines(bold(foe.name), small(health_line(foe.game, foe.sheet))) for foe in found), PAGE_ROOM, most=15
    )
    page = nearest_page(page, pages)
    title = tr_plural("{count:,} NPC", "{count:,} NPCs", len(found))
    text = lines(f"## {title}", pages[page] or tr("Add some with `/npc add`."))
    return Reply(text, [pager(page, len(pages), turn_foes_page)], private=True, replaces=True)


def _names(names: list[str]) -> str:
    is_a_run = len(names) > 4 and len({npc.pack_name(name) or name for name in names}) == 1
    # Translators: a run of foes, such as “Wolf 1 to Wolf 6”.
    return bold(tr("{first} to {last}", first=names[0], last=names[-1]) if is_a_run else a_few(names))


def _as_typed(names: list[str]) -> str:
    """What names just these new foes in a command, such as `Wolf` or `Wolf 4-6`."""
    if len(names) == 1 or not (pack := npc.pack_name(names[0])):
        return names[0]
    return pack if names[0] == f"{pack} 1" else f"{names[0]}-{names[-1].rpartition(' ')[2]}"


def _describe_source(source: npc.Source | None) -> str | None:
    if not source:
        return None
    if source.entry:
        return lines(
            tr("The numbers come from the library's {name}.", name=bold(source.sheet.name)),
            small(describe_unapplied(source.entry)),
        )
    if source.is_creature:
        return tr("The numbers come from the bestiary's {name}.", name=bold(source.sheet.name))
    return tr("The numbers come from the foe {name}.", name=bold(source.sheet.name))


def _describe_lack_of_source(name: str) -> str:
    # Translators: “from” is the name of an option, and stays English.
    return tr(
        "The library has no creature called {name}, so this one is blank. Its names are English, and "
        "the `from` option of `/npc add` picks one for a foe of any name.",
        name=bold(npc.pack_name(name) or name),
    )


def _describe_adding(names: list[str], hp: int, words: Words, *, are_average: bool) -> str:
    if are_average:
        return tr_plural(
            "Added {names}, with {hp:,} {HP} and average scores.",
            "Added {names}, with {hp:,} {HP} each and average scores.",
            len(names),
            names=_names(names),
            hp=hp,
            words=words,
        )
    return tr_plural(
        "Added {names}, with {hp:,} {HP}.",
        "Added {names}, with {hp:,} {HP} each.",
        len(names),
        names=_names(names),
        hp=hp,
        words=words,
    )


def _describe_figures(sheet: Sheet, game: Game | None) -> str:
    """The scores that stand out, and the skills. Empty if there are none."""
    usual = mode(sheet.attributes.values() or [0])
    has_usual = list(sheet.attributes.values()).count(usual) > 1 or len(sheet.attributes) == 1
    scores = {name: score for name, score in sheet.attributes.items() if score != usual or not has_usual}
    figures = [f"{game_term(name)} {score}" for name, score in scores.items()]
    told = shorten(", ".join([*figures, *describe_held_skills(sheet, game)]), _FIGURES_ROOM)
    # Translators: ends a list of a foe's scores, as in “Muscle 6, Agility 7; other scores 5”.
    others = tr("other scores {score}", score=usual)
    return f"{told}; {others}" if told and has_usual else told


def _describe_armour(sheet: Sheet) -> str | None:
    name = tr("Armour") if sheet.worn == creatures.ARMOUR else sheet.worn
    return sheet.worn and f"{name} {signed(sheet.armours.get(sheet.worn, 0))}"


def show_new_foes(added: npc.Added) -> Reply:
    """The reply to /npc add, with a button that brings just these foes into the fight."""
    return show_new_packs([added])


def show_new_packs(packs: list[npc.Added]) -> Reply:
    """As `show_new_foes`, for several packs that were added together."""
    foes = [foe for pack in packs for foe in pack.foes]
    told = [
        show_added([foe.sheet for foe in members], members[0].game.words, members[0].game, source).text
        for members, source in packs
    ]
    reply = Reply(divided(*told) if len(told) <= _PACKS_APART else lines(*told), private=True)
    bringing = Button(tr("Bring into the fight"), bring_into_fight(foes[0].id, foes[-1].id), "primary")
    return reply.but(rows=[[bringing, Button(tr("Just show"), show_to_table(foes[0].id, foes[-1].id))]])


def show_added(
    sheets: list[Sheet],
    words: Words = USUAL_WORDS,
    game: Game | None = None,
    source: npc.Source | None = None,
) -> Reply:
    """New foes' names and figures, and whose they were copied from."""
    names = [sheet.name for sheet in sheets]
    pack, first = _as_typed(names), sheets[0]
    figures, armour = _describe_figures(first, game), _describe_armour(first)
    unarmed = tr("Unarmed, until /gear weapon character:{name}", name=pack) if figures or armour else None
    actions = a_few(list(first.actions)) if any(each.hit for each in first.actions.values()) else None
    text = lines(
        _describe_adding(names, first.hp.max, words, are_average=bool(first.attributes and not figures)),
        _describe_source(source),
        _describe_lack_of_source(names[0]) if game and game.library and not (source or figures) else None,
        small(escape(figures)),
        small(escape(dotted(first.wielded or actions or unarmed, armour))),
        small(tr("For a fight in another channel, use /initiative join character:{name}", name=escape(pack))),
    )
    return Reply(text, private=True)


def show_removed(gone: list[Character]) -> Reply:
    """The foes that are gone, and the way to bring one back."""
    text = lines(
        tr("Removed {names}.", names=_names([foe.name for foe in gone])),
        small(tr("`/sheet restore` brings one back at any time.")),
    )
    return Reply(text, colour=GRAVE, private=True)


@control("npcs-join")
async def bring_into_fight(interaction: Interaction, character_id: int, last_id: int) -> None:
    """Brings the foes with these ids, and those between, into the channel's fight."""
    await write(
        interaction, lambda table: npc.bring_into_fight(table, character_id, last_id), initiative.show
    )


@control("npcs-show")
async def show_to_table(interaction: Interaction, character_id: int, last_id: int) -> None:
    """Tells the channel of these foes, whom players can then aim at with no initiative."""

    def render(foes: list[Character]) -> Reply:
        names = _names([foe.name for foe in foes])
        return Reply(tr_plural("{names} is here.", "{names} are here.", len(foes), names=names))

    await write(interaction, lambda table: npc.show_to_table(table, character_id, last_id), render)


@control("npcs")
async def turn_foes_page(interaction: Interaction, page: int) -> None:
    """Another page of /npc list."""
    await read(interaction, npc.roster, lambda found: show_foes(found, page), private=True)
