"""The preview of a character from another tool's file."""

from collections.abc import Awaitable, Callable, Iterator
from typing import get_args

import discord

from bot.actions.core.pages import nearest_page
from bot.actions.sheets import heroes, sheet
from bot.actions.sheets.heroes import Preview
from bot.language import game_term, number, tr
from bot.names import listed
from bot.readers.heroes.building import Built
from bot.readers.heroes.files import is_own_export
from bot.readers.heroes.record import RemarkKind
from bot.readers.monsters.block import Reading
from bot.readers.monsters.terms import ARMOR_CLASS
from bot.rules import limits
from bot.rules.game import HP
from bot.ui.frame import files
from bot.ui.frame.controls import cancel, control, form_values
from bot.ui.frame.reply import PAGE_ROOM, Button, Form, Input, Reply, pager
from bot.ui.frame.respond import Interaction, ask, commit, look, once, read, respond, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, paged, small
from bot.ui.sheets.sheet import show_imported
from bot.ui.wording import kit_text, sheet_text

_NAMES_A_LINE = 15
_WARNINGS = ("no class", "missing", "uncertain", "odd", "unread", "no room")


async def import_file(
    interaction: Interaction,
    attachment: discord.Attachment,
    npc: bool | None,
    offer_creature: Callable[[Reading], Awaitable[Reply]],
) -> None:
    """Answers /sheet import, whichever tool the file is from. Foes are another topic's to offer."""
    workshop, user_id = interaction.client.workshop, interaction.user.id

    async def work() -> Reply:
        with workshop.one_at_a_time("upload", user_id):
            data = await once(interaction, lambda: files.download(attachment, limits.HERO_BYTES))
            found = None
            if not is_own_export(data):
                game = await look(interaction, heroes.game_for_files)
                found = await once(
                    interaction, lambda: workshop.read_file(user_id, game, data, interaction.guild_id)
                )
            if isinstance(built := found, Built):
                return show_preview(await commit(interaction, lambda t: heroes.offer(t, built, bool(npc))))
            if isinstance(found, Reading):
                return await offer_creature(found)
            return show_imported(await commit(interaction, lambda t: sheet.import_or_ask(t, data, npc)))

    await respond(interaction, work)


def _describe_remarks(kind: RemarkKind, names: str) -> str:
    return {
        "no class": tr(
            "The file names no class, so the level, hit dice, slots and counters are not right. "
            "Fill the class in, and import it again."
        ),
        "edition": tr("This character uses the rules of 2024. Features and spells work here as in 2014."),
        "swapped": tr("The scores and their modifiers had changed places, and I have put them right."),
        "missing": tr("These are not in the file, so the rules have filled them in: {names}.", names=names),
        "uncertain": tr("I am not sure of these, so check them: {names}.", names=names),
        "odd": tr(
            "These are as the file has them, though the rules give another figure: {names}.", names=names
        ),
        "unapplied": tr(
            "What these add is not in the figures, so the table applies it: {names}.", names=names
        ),
        "unread": tr("I could not read these, and left them out: {names}.", names=names),
        "no room": tr("These are past a sheet's limits, and were left out: {names}.", names=names),
        "own spell": tr(
            "These spells are not in the library, and only pay their slot: {names}.", names=names
        ),
        "no slot": tr("There is no slot to cast these with: {names}.", names=names),
        "recorded": tr("These are recorded only by name: {names}.", names=names),
        "replaced": tr(
            "The file does not have these as the sheet does now, so they go: {names}.", names=names
        ),
    }[kind]


def _in_lines(names: list[str]) -> Iterator[str]:
    for start in range(0, len(names), _NAMES_A_LINE):
        yield escape(listed(names[start : start + _NAMES_A_LINE]))


def _entries(found: Preview) -> Iterator[str]:
    game, held = found.game, found.sheet
    yield escape(dotted(*(f"{game_term(name)} {score}" for name, score in held.attributes.items())))
    yield from (f"{bold(name)} {escape(figures)}" for name, figures in kit_text.attack_rows(game, held))

    spells = [name for name, action in held.actions.items() if action.spell_level is not None]
    yield from (tr("The spells are {names}.", names=names) for names in _in_lines(spells))
    for kind in sorted(get_args(RemarkKind), key=lambda each: each not in _WARNINGS):
        about = [each.about for each in found.remarks if each.kind == kind]
        for names in _in_lines(about):
            sentence = _describe_remarks(kind, names)
            yield mark("⚠️") + sentence if kind in _WARNINGS else small(sentence)
    yield small(tr("Backstory, looks, portrait, languages, tools and passing conditions are not imported."))


def show_preview(found: Preview, page: int = 0) -> Reply:
    """What was read, and the button that takes it."""
    game, held, offer_id = found.game, found.sheet, found.offer_id
    pages = paged(_entries(found), PAGE_ROOM, most=60)
    page = nearest_page(page, pages)
    text = lines(
        f"## {escape(held.name)}",
        small(escape(dotted(sheet_text.level_and_race(game, held), game_term(game.name)))),
        dotted(
            f"{escape(game.words.pool(HP))} **{number(held.hp.current)}/{number(held.hp.max)}**",
            f"{escape(game_term(ARMOR_CLASS))} **{number(heroes.figures(found)[1])}**",
        ),
        pages[page],
        tr(
            "This updates {name}, who keeps their wounds, spent counters, effects and history, "
            "and their {Expoints} if those are higher.",
            name=bold(held.name),
        )
        if found.updates
        else tr("Nothing is saved until you take it."),
    )
    buttons = [
        Button(tr("Update") if found.updates else tr("Import"), take(offer_id, False), "success"),
        *[Button(tr("Keep both"), take(offer_id, True))] * found.updates,
        Button(tr("Correct"), open_correction(offer_id)),
        Button(tr("Cancel"), cancel()),
    ]
    return Reply(text, [pager(page, len(pages), lambda to: turn_page(offer_id, to)), buttons], private=True)


def _correction_form(found: Preview) -> Form:
    hp, armour_class = heroes.figures(found)
    inputs = [
        Input("hp", tr("Maximum {HP}"), value=str(hp), longest=7),
        Input("ac", game_term(ARMOR_CLASS), value=str(armour_class), longest=7),
    ]
    return Form(tr("Correct the figures"), correct(found.offer_id), inputs)


@control("hero-page")
async def turn_page(interaction: Interaction, offer_id: int, page: int) -> None:
    """A button that goes to another page of a preview."""
    await read(
        interaction,
        lambda table: heroes.preview(table, offer_id),
        lambda found: show_preview(found, page).but(replaces=True),
        private=True,
    )


@control("hero-correct")
async def open_correction(interaction: Interaction, offer_id: int) -> None:
    """The button that opens the form for HP and Armor Class."""
    await ask(interaction, lambda table: heroes.preview(table, offer_id), _correction_form)


@control("hero-corrected")
async def correct(interaction: Interaction, offer_id: int) -> None:
    """That form's answer."""
    typed = form_values(interaction)
    await write(
        interaction,
        lambda table: heroes.correct(table, offer_id, typed.get("hp", ""), typed.get("ac", "")),
        lambda found: show_preview(found).but(replaces=True),
        private=True,
    )


@control("hero-take")
async def take(interaction: Interaction, offer_id: int, as_new: bool) -> None:
    """The button that takes what a preview shows."""
    await write(interaction, lambda table: heroes.take(table, offer_id, as_new=as_new), show_imported)
