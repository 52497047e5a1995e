"""Showing, listing, finishing and deleting sheets."""

from bot.actions.core.characters import Character, Who, find
from bot.actions.core.pages import nearest_page
from bot.actions.core.table import Table
from bot.actions.sheets import build, sheet
from bot.actions.sheets.build import Finished, Unspent
from bot.actions.sheets.restore import Restored
from bot.actions.sheets.sheet import AskToReplace, Deleted, ImportedSheet, Roster, SheetView
from bot.language import game_term, number, say, sentences, tr
from bot.names import listed
from bot.rules.game import HP
from bot.rules.levels import choices
from bot.rules.sheets import creation, purses
from bot.rules.undo.ledger import difference
from bot.ui.frame import live
from bot.ui.frame.controls import cancel, control, id_of, picked_values
from bot.ui.frame.reply import BAD, GOOD, GRAVE, NEUTRAL, Button, Menu, Option, Reply, Row, divided, pager
from bot.ui.frame.respond import Card, Interaction, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, mention, small
from bot.ui.sheets import rolled
from bot.ui.sheets.check_menus import check_rows
from bot.ui.sheets.editor.page import open_step, unfinished_step
from bot.ui.sheets.editor.scores import advice
from bot.ui.sheets.own_menu import own_menu
from bot.ui.wording import sheet_text
from bot.ui.wording.changes import describe_changes, describe_condition
from bot.ui.wording.scores import purse_amount
from bot.ui.wording.sheet_text import MAIN

_COLOURS = {"up": NEUTRAL, "unconscious": BAD, "dead": GRAVE}
# Where a Finish button is: on a sheet, or else on the card of the set with this number, or with 0 on neither.
_ON_SHEET = -1
_CHANGES_TOLD = 4


def show(look: SheetView, section: str = MAIN, page: int = 0, news: str = "") -> Reply:
    """One page of a sheet, under any `news`. A player sees only a foe's condition."""
    character = look.character
    game, held = character.game, character.sheet
    if not look.numbers:
        return Reply(f"{bold(held.name)} · {describe_condition(held)}", colour=_COLOURS[held.condition])
    sections = sheet_text.section_names(held)
    section = section if section in sections else MAIN
    pages = sheet_text.pages(character, section)
    page = nearest_page(page, pages)
    state = sheet_text.describe_status(held, waiting=look.waiting)
    heading = lines(
        news,
        f"## {escape(held.name)}",
        small(
            dotted(
                tr("NPC") if character.is_npc else mention(character.owner_id),
                escape(sheet_text.level_and_race(game, held)),
                state,
            )
        ),
        _way_to_a_successor(character) if section == MAIN else None,
    )
    footer = small(
        escape(dotted(game.name, *(() if character.is_npc else sheet_text.describe_origin(game, held))))
    )
    tabs = [
        Button(
            say(sheet_text.SECTION_TITLES[name]), turn_page(character.id, 0, name), disabled=name == section
        )
        for name in sections
    ]
    rows: list[Row] = [
        pager(page, len(pages), lambda number: turn_page(character.id, number, section)),
        tabs if len(tabs) > 1 else [],
        *(_next_steps(look) if section == MAIN and not held.retired else ()),
    ]
    text = lines(heading, divided(pages[page], footer))
    return Reply(
        text,
        rows,
        _COLOURS[held.condition],
        private=character.has_secret_numbers,
        portrait=held.portrait,
        alt_texts={held.portrait: tr("A portrait of {name}", name=held.name)} if held.portrait else {},
    )


def _way_to_a_successor(character: Character) -> str:
    held, game = character.sheet, character.game
    if character.is_npc or held.condition != "dead" or held.succeeded or not game.has_expoints:
        return ""
    return small(
        tr(
            "To pass their {Expoints} on, make a new character, and then use {command}",
            command=escape(f"/sheet retire character:{held.name} successor:…"),
            words=game.words,
        )
    )


def card(character_id: int) -> Card:
    """Draws a sheet again, as one of its buttons is pressed."""
    return lambda table: show(sheet.show(table, Who(id=character_id)))


def _next_steps(look: SheetView) -> list[Row]:
    character, held = look.character, look.character.sheet
    rows: list[Row] = []
    if not look.waiting and held.condition != "dead":
        rows += [*check_rows(character), own_menu(character)]
    if not held.creation.finished:
        rows.append(
            [
                Button(tr("Continue building"), open_step(character.id, "", "")),
                Button(tr("Finish"), finish(character.id, _ON_SHEET)),
            ]
        )
    elif look.waiting:
        yes = Button(tr("Approve"), approve(character.id, creation.fingerprint(held)), "success")
        rows.append([yes, decline_button(character)])
    return rows


def show_roster(found: Roster) -> Reply:
    """A player's characters, with a menu for that player to switch between them."""
    player, elsewhere = mention(found.owner_id), small(escape(say(found.away)))
    if not found.characters:
        if found.campaign:
            none = tr(
                "{player} has no character in {campaign} yet.", player=player, campaign=bold(found.campaign)
            )
        else:
            none = tr("{player} has no character here yet.", player=player)
        return Reply(
            lines(sentences(none, tr("Make one with {commands}.", commands=found.how_to_make)), elsewhere)
        )
    entries = []
    for place, character in enumerate(found.characters):
        held = character.sheet
        facts = dotted(
            f"{character.game.words.pool(HP)} {number(held.hp.current)}/{number(held.hp.max)}",
            None if held.condition == "up" else describe_condition(held),
            None if held.creation.finished else tr("in creation"),
            tr("waiting for approval") if held.creation.finished and character.id in found.waiting else None,
            escape(held.game),
        )
        standing = tr("retired") if held.retired else None if place else tr("active")
        entries.append(lines(dotted(bold(held.name), standing), small(facts)))
    others = [Option(each.name, str(each.id)) for each in found.characters[1:] if not each.sheet.retired]
    rows = [Menu(tr("Play as…"), use(), others)] if found.is_callers else []
    if found.campaign:
        heading = tr("Characters of {player} in {campaign}", player=player, campaign=bold(found.campaign))
    else:
        heading = tr("Characters of {player}", player=player)
    return Reply(lines(heading, *entries, elsewhere), rows)


def show_now_playing(character: Character) -> Reply:
    """Tells the table of a player's new active character."""
    return Reply(
        tr("{player} now plays {name}.", player=mention(character.owner_id), name=bold(character.name))
    )


def ask_to_delete(character: Character) -> Reply:
    """The question before a character is deleted."""
    buttons = [Button(tr("Delete"), delete(character.id), "danger"), Button(tr("Cancel"), cancel())]
    return Reply(
        lines(
            tr("Delete {name}?", name=bold(character.name)),
            small(tr("`/sheet restore` can bring them back.")),
        ),
        [buttons],
        BAD,
        private=True,
    )


def _show_deleted(result: Deleted) -> Reply:
    gone = result.character
    text = lines(
        tr("{name} was deleted.", name=bold(gone.name)),
        small(tr("`/sheet restore` brings them back at any time.")),
    )
    return Reply(text, colour=GRAVE, private=gone.has_secret_numbers, closes=True)


def show_restored(result: Restored) -> Reply:
    """A deleted character, back again."""
    character, renamed_from, with_game_file = result
    text = lines(
        tr("{name} is back.", name=bold(character.name)),
        sheet_text.health_line(character.game, character.sheet),
        small(
            renamed_from
            and tr("Another is called {name} now, so this one is numbered.", name=escape(renamed_from))
        ),
        small(tr("The game file of {game} is back too, for this sheet.", game=escape(character.game.name)))
        if with_game_file
        else None,
    )
    return Reply(text, colour=GOOD, private=character.has_secret_numbers)


def show_imported(arrival: ImportedSheet | AskToReplace) -> Reply:
    """An imported sheet, or the question of what to do with its namesake."""
    if isinstance(arrival, AskToReplace):
        return _ask_to_replace(arrival)
    character = arrival.look.character
    average = character.game.attributes.average
    player = mention(character.owner_id)
    if character.is_npc:
        deed = tr("Replaced an NPC from a file.") if arrival.replaced else tr("Imported an NPC.")
    elif arrival.replaced:
        deed = tr("{player} replaced this sheet from a file.", player=player)
    else:
        deed = tr("{player} imported a character.", player=player)
    changes = (
        describe_changes(difference(arrival.replaced, character.sheet), character.game.words)
        if arrival.replaced
        else []
    )
    assumed, renamed_from = escape(listed(map(game_term, arrival.assumed))), arrival.renamed_from
    news = lines(
        mark("📥") + deed,
        small(
            dotted(
                *changes[:_CHANGES_TOLD], tr("more in `/sheet history`") if changes[_CHANGES_TOLD:] else None
            )
        ),
        small(
            renamed_from
            and tr("There is one called {name} already, so this one is numbered.", name=escape(renamed_from))
        ),
        small(
            tr("Not in the file, and so set to {average}: {attributes}.", average=average, attributes=assumed)
        )
        if arrival.assumed
        else None,
    )
    return show(arrival.look, news=news).but(closes=True)


def _ask_to_replace(question: AskToReplace) -> Reply:
    buttons = [
        Button(tr("Replace"), answer_import(question.offer_id, True), "danger"),
        Button(tr("Keep both"), answer_import(question.offer_id, False)),
        Button(tr("Cancel"), cancel()),
    ]
    text = lines(
        tr(
            "{name} is here already. Replace that sheet with the file, or keep both?",
            name=bold(question.name),
        ),
        small(tr("A sheet that is replaced keeps its history, and Undo brings the old one back.")),
    )
    return Reply(text, [buttons], private=True)


def show_finished(result: Finished | Unspent) -> Reply:
    """The finished sheet, or the question before it."""
    if isinstance(result, Unspent):
        return _ask_to_finish(result.character)
    look = SheetView(result.character, waiting=result.waiting)
    return show(look, news=_describe_readiness(result)).but(closes=True, colour=GOOD)


def _describe_readiness(result: Finished) -> str:
    if result.waiting:
        return mark("⏳") + tr("Finished, and waiting for a GM to approve.")
    return mark("✅") + tr("Finished and ready to play.")


def _ask_to_finish(character: Character) -> Reply:
    game, held = character.game, character.sheet
    name, unplaced = bold(held.name), held.creation.placed is not None
    left = [purse_amount(game, purse, n) for purse, n in purses.unspent(game, held).items() if n]
    outcome = tr("They lapse.")
    if gained := creation.expoints_from_finishing(game, held):
        outcome = tr(
            "The fault points become {earned}; anything else lapses.",
            earned=game.words.so_many_expoints(gained),
        )
    text = lines(
        tr("{name} has no class yet.", name=name) if game.classes and not held.classes else None,
        tr("{name} has choices left. `/sheet level` offers them later, but for gear.", name=name)
        if choices.open_choices(game, held)
        else None,
        tr("{name} has no race yet.", name=name) if creation.lacks_race(game, held) else None,
        tr("{name} has scores still to place. They would stay as they stand.", name=name)
        if unplaced
        else None,
        sentences(tr("{name} has {left} unspent.", name=name, left=listed(left)), outcome) if left else None,
        advice(character),
    )
    buttons = [
        Button(tr("Finish anyway"), finish_anyway(character.id, held.creation.set_number or 0), "danger"),
        Button(tr("Keep building"), open_step(character.id, unfinished_step(character), "")),
    ]
    return Reply(text, [buttons], private=True, replaces=True)


@control("sheet")
async def turn_page(interaction: Interaction, character_id: int, page: int, section: str) -> None:
    """A button that goes to another section or page of a sheet."""
    await read(
        interaction,
        lambda t: sheet.show(t, Who(id=character_id)),
        lambda look: show(look, section, page).but(replaces=True),
    )


@control("use")
async def use(interaction: Interaction) -> None:
    """The menu that switches a player's active character."""
    who = Who(id=int(picked_values(interaction)[0]))

    def owners_list(table: Table) -> Reply:
        return show_roster(sheet.roster(table, find(table, who).owner_id)._replace(is_callers=True))

    await write(interaction, lambda table: sheet.use(table, who), show_now_playing, card=owners_list)


@control("import")
async def answer_import(interaction: Interaction, offer_id: int, replace: bool) -> None:
    """The answer to “replace, or keep both?”"""
    await write(
        interaction, lambda table: sheet.import_offered(table, offer_id, replace=replace), show_imported
    )


@control("delete")
async def delete(interaction: Interaction, character_id: int) -> None:
    """The yes to deleting a character."""
    await write(interaction, lambda table: sheet.delete(table, character_id), _show_deleted)


@control("finish")
async def finish(interaction: Interaction, character_id: int, shown_on: int = 0) -> None:
    """A button that ends creation, or asks first if something is left to choose."""

    def action(table: Table) -> Finished | Unspent:
        return build.finish(table, Who(id=character_id), set_number=shown_on if shown_on > 0 else None)

    def in_brief(result: Finished | Unspent) -> Reply:
        if isinstance(result, Unspent):
            return show_finished(result)
        character = result.character
        text = f"{bold(character.name)}: {_describe_readiness(result)}"
        return Reply(text, colour=GOOD, private=character.has_secret_numbers)

    if shown_on == _ON_SHEET:
        await write(interaction, action, in_brief, card=card(character_id))
    else:
        await write(
            interaction, action, show_finished, card=rolled.card(character_id, shown_on) if shown_on else None
        )


@control("finish-anyway")
async def finish_anyway(interaction: Interaction, character_id: int, set_number: int = 0) -> None:
    """The yes to ending creation with something left to choose."""
    await write(
        interaction,
        lambda table: build.finish(
            table, Who(id=character_id), confirmed=True, set_number=set_number or None
        ),
        show_finished,
    )


@control("approve")
async def approve(interaction: Interaction, character_id: int, as_seen: int, on_list: bool = False) -> None:
    """A GM's yes to a character. `as_seen` is the fingerprint of the sheet that they were shown."""

    def approved(character: Character) -> Reply:
        text = tr(
            "{gm} approved {name}, who can now play.",
            gm=mention(interaction.user.id),
            name=bold(character.name),
        )
        return Reply(mark("✅") + text, colour=GOOD)

    await write(
        interaction,
        lambda table: build.approve(table, character_id, as_seen),
        approved,
        card=live.card("pending", 0) if on_list else card(character_id),
    )


def decline_button(character: Character) -> Button:
    """For the sheet of a character who waits."""
    return Button(tr("Decline"), id_of("decline", character.id))
