"""The bestiary. All of it is behind the GM's screen."""

from bot.actions.fight import bestiary
from bot.actions.fight.bestiary import AskToReplace, Exported, Listing, Saved
from bot.actions.undo.kinds import Undone
from bot.language import game_term, number, say, tr, tr_plural
from bot.names import a_few, quoted
from bot.rules.game import HP, Words
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import BAD, GOOD, GRAVE, Button, Reply, pager
from bot.ui.frame.respond import Interaction, read, write
from bot.ui.frame.text import bold, dotted, escape, lines, signed, small
from bot.ui.undo import history


def show_saved(result: Saved | AskToReplace) -> Reply:
    """What a save or an import added and changed, or the question before that."""
    if isinstance(result, AskToReplace):
        return _ask_to_replace(result)
    passed_over = escape(a_few([quoted(row) for row in result.passed_over]))
    text = lines(
        tr("Added to the bestiary: {names}.", names=bold(a_few(result.added))) if result.added else None,
        tr("Changed in the bestiary: {names}.", names=bold(a_few(result.changed)))
        if result.changed
        else None,
        tr_plural("{count:,} creature as before.", "{count:,} creatures as before.", result.unchanged)
        if result.unchanged
        else None,
        tr("Passed over, as no creature: {rows}.", rows=passed_over) if result.passed_over else None,
        small(tr("`/npc add` brings one in by its name.")),
    )
    return Reply(text, colour=GOOD, private=True, closes=True)


def _ask_to_replace(question: AskToReplace) -> Reply:
    text = lines(
        tr_plural(
            "The bestiary already has {names}. Replace it?",
            "The bestiary already has {names}. Replace them?",
            len(question.names),
            names=bold(a_few(question.names)),
        ),
        small(tr("To keep both, use `/bestiary save` with another `name`.")),
    )
    buttons = [
        Button(tr("Replace"), save_anyway(question.offer_id), "danger"),
        Button(tr("Cancel"), cancel()),
    ]
    return Reply(text, [buttons], BAD, private=True)


def show_removed(name: str) -> Reply:
    """A creature that is gone."""
    return Reply(
        lines(tr("{name} is out of the bestiary.", name=bold(name)), small(tr("Foes made from it stay."))),
        colour=GRAVE,
        private=True,
    )


def _entry(sheet: Sheet, words: Words) -> str:
    armour = (
        tr("armour {bonus}", bonus=signed(sheet.armours[sheet.worn])) if sheet.worn in sheet.armours else None
    )
    facts = dotted(
        f"{words.pool(HP)} {number(sheet.hp.max)}",
        f"{game_term('Size')} {sheet.size}" if sheet.size else None,
        sheet.wielded,
        armour,
    )
    return lines(bold(sheet.name), small(escape(facts)))


def show_listing(found: Listing) -> Reply:
    """A page of the creatures."""
    hint = tr("`/bestiary save` keeps a foe, and `/bestiary export` gives a spreadsheet to fill in.")
    title = tr_plural("{count:,} creature", "{count:,} creatures", found.total)
    entries = (_entry(sheet, found.words) for sheet in found.creatures)
    text = lines(f"## {title}", *entries, None if found.total else hint)
    return Reply(text, [pager(found.page, found.pages, turn_page)], private=True, replaces=True)


def show_exported(result: Exported) -> Reply:
    """The spreadsheet."""
    skills = escape(say(a_few(result.skills_left_out)))
    left_out, misfits = escape(a_few(result.left_out)), escape(a_few(result.misfits))
    text = lines(
        tr_plural(
            "{count:,} creature for {game}",
            "{count:,} creatures for {game}",
            result.total,
            game=bold(game_term(result.game.name)),
        ),
        small(
            tr(
                "Edit it in any spreadsheet, save it as CSV, and give it to `/bestiary import`. "
                "Only `name` is needed."
            )
        ),
        small(tr("The file has no actions or resistances. `/sheet export` of a foe has everything."))
        if result.game.library
        else None,
        small(tr("Left out, as they are of another game: {names}.", names=left_out))
        if result.left_out
        else None,
        small(tr("The file has no room for these skills, which the creatures keep: {skills}.", skills=skills))
        if result.skills_left_out
        else None,
        small(tr("The game's file has changed, so mend these before you import it: {names}.", names=misfits))
        if result.misfits
        else None,
    )
    return Reply(text, private=True, files={"bestiary.csv": result.data})


@control("bestiary-replace")
async def save_anyway(interaction: Interaction, offer_id: int) -> None:
    """The yes to replacing a creature."""
    await write(interaction, lambda table: bestiary.save_offered(table, offer_id), show_saved, private=True)


@control("bestiary")
async def turn_page(interaction: Interaction, page: int) -> None:
    """Another page of /bestiary list."""
    await read(interaction, lambda table: bestiary.listing(table, page), show_listing, private=True)


@history.shows_undo_of("bestiary")
def _show_undo(_result: Undone, heading: str) -> Reply:
    return Reply(heading, private=True)
