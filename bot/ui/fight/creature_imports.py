"""What was read of another tool's creatures, and the buttons that correct and take them."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.actions.fight import creature_imports as imports
from bot.actions.fight.bestiary import Saved
from bot.actions.fight.creature_imports import ACTIONS_SHOWN, PASTE_BOX, Preview
from bot.language import game_term, tr, tr_plural
from bot.names import a_few
from bot.readers.monsters.block import Doubt, DoubtKind
from bot.readers.monsters.terms import ARMOR_CLASS
from bot.rules.game import HP, Game
from bot.rules.sheets import stats
from bot.rules.sheets.sheet import Sheet
from bot.ui.fight.bestiary import show_saved
from bot.ui.frame.controls import control, form_values
from bot.ui.frame.reply import GRAVE, TEXT_LIMIT, Button, Form, Input, Reply, pager
from bot.ui.frame.respond import Interaction, ask, read, write
from bot.ui.frame.text import bold, dotted, escape, length, lines, mark, plain, shorten, small
from bot.ui.wording import creature_text

_BOXES = ("text", "more", "rest")
_LINE_ROOM = 240
_ROOM = TEXT_LIMIT - 400  # the buttons' words count too
_WHOLE_FILE = "what-was-read.txt"


def _describe_doubts(doubts: Sequence[Doubt]) -> Iterator[str]:
    def about(kind: DoubtKind) -> str:
        return "; ".join(each.about for each in doubts if each.kind == kind)

    worded: dict[DoubtKind, str] = {
        "missing": tr("Not found, so the usual stands in: {things}.", things=about("missing")),
        "mismatch": tr("These do not add up, so check them: {things}.", things=about("mismatch")),
        "unread": tr("I could not read all of this: {things}.", things=about("unread")),
        "cut": tr("The text may be cut off in {things}.", things=about("cut")),
        "spell": tr("Left out, as the library has no such spells: {things}.", things=about("spell")),
        "column": tr("Columns passed over: {things}.", things=about("column")),
        "row": tr("Passed over, as no creature: {rows}.", rows=about("row")),
        "other": " ".join(each.about for each in doubts if each.kind == "other"),
        "partly": tr("Partly for the table to apply: {things}.", things=about("partly")),
        "unapplied": tr("For the table to apply: {part}.", part=about("unapplied")),
    }
    yield from (sentence for kind, sentence in worded.items() if about(kind))


def _describe_creature(game: Game, sheet: Sheet, doubts: Sequence[Doubt]) -> Iterator[str]:
    yield dotted(bold(sheet.name), escape(creature_text.main_figures(game, sheet)))
    yield small(escape(shorten(dotted(*creature_text.traits(game, sheet)), 3 * _LINE_ROOM)))
    deeds = creature_text.deed_lines(game, sheet)
    for name in list(deeds)[:ACTIONS_SHOWN]:
        yield f"• {escape(shorten(f'{name}: {deeds[name]}', _LINE_ROOM))}"
    if more := list(deeds)[ACTIONS_SHOWN:]:
        yield f"• {escape(a_few(more, 12))}"
    yield small(escape(creature_text.describe_spells(sheet)))
    yield from (mark("⚠️") + escape(each) for each in _describe_doubts(doubts))


def show_preview(found: Preview) -> Reply:
    """A page of what was read. If it is too long for a message, the whole of it is attached."""
    doubtful = tr_plural(
        "{count:,} has figures to check, and comes first.",
        "{count:,} have figures to check, and come first.",
        found.doubtful,
    )
    text = lines(
        "## " + tr_plural("I read {count:,} creature", "I read {count:,} creatures", found.total),
        small(tr("Nothing is stored until you press the button.")),
        doubtful if found.doubtful and found.total > 1 else None,
        tr("This replaces the bestiary's {names}.", names=bold(a_few(found.replaced)))
        if found.replaced
        else None,
        *(escape(each) for each in _describe_doubts(found.doubts)),
        *(line for sheet, doubts in found.shown for line in _describe_creature(found.game, sheet, doubts)),
    )
    files = {_WHOLE_FILE: plain(text).encode()} if length(text) > _ROOM else {}
    if files:
        text = lines(shorten(text, _ROOM), small(tr("The attached file has the whole of this page.")))
    buttons = [Button(tr("Add to the bestiary"), take(found.offer_id), "success")]
    if found.total == 1:
        buttons.append(
            Button(tr("Correct {HP} or AC", words=found.game.words), open_correction(found.offer_id))
        )
    buttons.append(Button(tr("Cancel"), discard(found.offer_id)))
    rows = [buttons, pager(found.page, found.pages, partial(turn_page, found.offer_id))]
    return Reply(text, rows, private=True, files=files)


def show_import(result: Preview | Saved) -> Reply:
    """The reply to /bestiary import."""
    return show_preview(result) if isinstance(result, Preview) else show_saved(result)


def _show_again(found: Preview) -> Reply:
    return show_preview(found).but(replaces=True)


def paste_form(_game: Game) -> Form:
    """The form of /bestiary paste."""
    first = Input(_BOXES[0], tr("One or more stat blocks"), tr("From the name down"), longest=PASTE_BOX)
    more = [
        Input(box, tr("More, if the box above is full"), longest=PASTE_BOX, required=False)
        for box in _BOXES[1:]
    ]
    return Form(tr("Paste a stat block"), pasted(), [first, *more])


def _correction_form(found: Preview) -> Form:
    game, (sheet, _) = found.game, found.shown[0]
    defence = stats.stat(game, sheet, ARMOR_CLASS) if ARMOR_CLASS in game.stats else 0
    inputs = [
        Input("hp", game.words.pool(HP), value=str(sheet.hp.max), longest=9),
        Input("ac", game_term(ARMOR_CLASS), value=str(defence), longest=9),
    ]
    return Form(sheet.name, corrected(found.offer_id), inputs)


@control("creatures-pasted")
async def pasted(interaction: Interaction) -> None:
    """Takes the form of /bestiary paste."""
    values = form_values(interaction)
    boxes = [values.get(box, "") for box in _BOXES]
    await write(interaction, lambda table: imports.paste(table, boxes), show_preview, private=True)


@control("creatures-page")
async def turn_page(interaction: Interaction, offer_id: int, page: int) -> None:
    """Another page of what was read."""
    await read(interaction, lambda table: imports.preview(table, offer_id, page), _show_again, private=True)


@control("creatures-correct")
async def open_correction(interaction: Interaction, offer_id: int) -> None:
    """Opens the form for one creature's HP and Armor Class."""
    await ask(interaction, lambda table: imports.preview(table, offer_id), _correction_form)


@control("creatures-corrected")
async def corrected(interaction: Interaction, offer_id: int) -> None:
    """Takes that form."""
    hp, defence = (form_values(interaction).get(each, "") for each in ("hp", "ac"))
    await write(
        interaction, lambda table: imports.correct(table, offer_id, hp, defence), _show_again, private=True
    )


@control("creatures-take")
async def take(interaction: Interaction, offer_id: int) -> None:
    """Stores what was read."""
    await write(interaction, lambda table: imports.take(table, offer_id), show_saved, private=True)


@control("creatures-discard")
async def discard(interaction: Interaction, offer_id: int) -> None:
    """Stores none of it."""
    await write(
        interaction,
        lambda table: imports.discard(table, offer_id),
        lambda _: Reply(tr("Nothing was changed."), colour=GRAVE, replaces=True),
        private=True,
    )
