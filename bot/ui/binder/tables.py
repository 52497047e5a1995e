"""The cards for keeping random tables: one table, the list, and the forms."""

from bot.actions.binder import tables
from bot.actions.binder.tables import Listing, Opened, Saved
from bot.actions.core.pages import nearest_page
from bot.actions.fight.creature_imports import PASTE_BOX
from bot.actions.undo.kinds import Undone
from bot.language import joined, say, tr, tr_plural
from bot.names import a_few
from bot.readers.tables import files
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.binder.tables import AtHand
from bot.store.binder.clocks import Clock
from bot.store.binder.tables import KIND, StoredTable
from bot.ui.frame.controls import control, form_values, id_of, picked_values
from bot.ui.frame.files import stem
from bot.ui.frame.reply import GOOD, GRAVE, NEUTRAL, Button, Form, Input, Menu, Option, Reply, pager
from bot.ui.frame.respond import Interaction, ask, read, write
from bot.ui.frame.text import bold, dotted, escape, length, lines, mark, paged, shorten, small
from bot.ui.undo import history

_ROWS_ROOM = 2_400
_TABLES_TOLD, _FAULTS_TOLD = 10, 5


def _describe_size(at_hand: AtHand) -> str:
    content = at_hand.table
    if content.deck:
        return tr_plural(
            "{left:,} of {count:,} card left",
            "{left:,} of {count:,} cards left",
            len(content.faces),
            left=len(at_hand.left),
        )
    return tr_plural("{die}, {count:,} entry", "{die}, {count:,} entries", len(content.rows), die=content.die)


def describe_hiding(stored: StoredTable | Clock) -> str | None:
    """A note for a table or a clock that only GMs see."""
    return mark("🔒") + tr("hidden from players") if stored.hidden else None


def _buttons(opened: Opened) -> list[Button]:
    stored, is_deck = opened.stored, opened.at_hand.table.deck
    buttons = [
        Button(tr("Draw") if is_deck else tr("Roll"), id_of("table-roll", stored.id, 1, 0, False), "primary")
    ]
    if is_deck:
        buttons.append(Button(tr("Shuffle"), shuffle(stored.id)))
    if opened.may_change:
        buttons.append(Button(tr("Edit"), edit(stored.id)))
        buttons.append(
            Button(tr("Show to players") if stored.hidden else tr("Hide"), hide(stored.id, not stored.hidden))
        )
    return [*buttons, Button(tr("Export"), export(stored.id))]


def show_table(opened: Opened, page: int = 0) -> Reply:
    """A table to read."""
    stored, rows = opened.stored, opened.at_hand.table.rows
    pages = paged(
        (f"`{files.faces_of(row)}` {shorten(escape(row.text), _ROWS_ROOM)}" for row in rows),
        _ROWS_ROOM,
        most=20,
    )
    page = nearest_page(page, pages)
    about = small(dotted(_describe_size(opened.at_hand), describe_hiding(stored)))
    return Reply(
        lines(f"## {escape(say(stored.name))}", about, pages[page]),
        [pager(page, len(pages), lambda other: turn_page(stored.id, other)), _buttons(opened)],
        GRAVE if stored.hidden else NEUTRAL,
        private=True,
    )


def show_saved(saved: Saved) -> Reply:
    """A table as it was understood; or for several, the die of each."""
    faults = [f"• {escape(say(joined(': ', fault)))}" for fault in saved.faults[:_FAULTS_TOLD]]
    is_one_entry = all(len(each.at_hand.table.rows) == 1 for each in saved.opened)
    notes = lines(
        mark("⚠️") + tr("That is one entry. Put a semicolon between entries, or each on its own line.")
        if is_one_entry
        else None,
        small(tr("Passed over, as they have no die: {names}.", names=escape(a_few(saved.passed_over))))
        if saved.passed_over
        else None,
        small(tr("Replaced: {names}.", names=escape(a_few(saved.replaced)))) if saved.replaced else None,
        small(tr("Not there yet, and so left as text: {names}.", names=escape(a_few(saved.missing))))
        if saved.missing
        else None,
        lines(mark("⚠️") + tr("Some tables were left out. Mend these, and import the file again:"), *faults)
        if faults
        else None,
    )
    if len(saved.opened) == 1:
        reply = show_table(saved.opened[0])
        return reply.but(text=lines(reply.text, notes))
    told = [dotted(bold(each.stored.name), _describe_size(each.at_hand)) for each in saved.opened]
    if (more := len(told) - _TABLES_TOLD) > 0:
        told[_TABLES_TOLD:] = [tr_plural("And {count} more.", "And {count} more.", more)]
    heading = "## " + tr_plural("{count:,} table", "{count:,} tables", len(saved.opened))
    options = [Option(each.stored.name, str(each.stored.id)) for each in saved.opened[:25]]
    return Reply(
        lines(heading, *told, notes), [Menu(tr("Open a table…"), open_picked(), options)], GOOD, private=True
    )


def show_listing(listing: Listing) -> Reply:
    """The tables to pick from."""
    told = (
        f"• {escape(say(each.name))}" + (f" *({tr('hidden from players')})*" if each.hidden else "")
        for each in listing.found
    )
    options = [Option(say(each.name), str(each.id)) for each in listing.found]
    return Reply(
        lines(f"## {tr('Tables and decks')}", *told),
        [Menu(tr("Open a table…"), open_picked(), options), pager(listing.page, listing.pages, turn_list)],
        private=True,
    )


def show_removed(removed: tuple[StoredTable, list[str]]) -> Reply:
    """A table that is gone, and those that call it."""
    stored, callers = removed
    text = lines(
        tr("The table {name} is removed.", name=bold(stored.name)),
        small(tr("A call to it is now plain text in: {names}.", names=escape(a_few(callers))))
        if callers
        else None,
    )
    return Reply(text, colour=GRAVE, private=True)


def show_shuffled(opened: Opened) -> Reply:
    """A deck that is whole again."""
    name, cards = bold(say(opened.stored.name)), len(opened.at_hand.table.faces)
    text = tr_plural(
        "{name} is shuffled, with its {count:,} card.",
        "{name} is shuffled, with all {count:,} cards.",
        cards,
        name=name,
    )
    return Reply(text, [_buttons(opened)[:1]], private=bool(opened.stored.hidden))


def _form(title: str, control_id: str, name: str, entries: str = "") -> Form:
    example = tr("1–3 2d4 wolves\n4–5 A pedlar\n6 [[Treasure]]")
    return Form(
        title,
        control_id,
        [
            Input("name", tr("Name"), value=name, longest=limits.NAME),
            Input("entries", tr("Entries, as they stand in the book"), example, entries, PASTE_BOX),
        ],
    )


async def add(
    interaction: Interaction, name: str, entries: str | None, deck: bool | None, secret: bool | None
) -> None:
    """Answers /table add: with the table, or with a form to paste it into."""
    if entries:
        await write(
            interaction,
            lambda table: tables.add(table, name, entries, deck=deck, secret=secret),
            show_saved,
            private=True,
        )
    else:
        form_id = pasted(*(-1 if flag is None else int(flag) for flag in (deck, secret)))
        await ask(
            interaction,
            lambda table: tables.plan(table, name),
            lambda called: _form(tr("A new table"), form_id, called),
        )


@control("table-pasted")
async def pasted(interaction: Interaction, deck: int, secret: int) -> None:
    """The form for a new table. An option that was left out is -1."""
    typed = form_values(interaction)
    is_deck, is_secret = (None if flag < 0 else bool(flag) for flag in (deck, secret))
    await write(
        interaction,
        lambda table: tables.add(table, typed["name"], typed["entries"], deck=is_deck, secret=is_secret),
        show_saved,
        private=True,
    )


@control("table-picked")
async def open_picked(interaction: Interaction) -> None:
    """A table from a list."""
    table_id = int(picked_values(interaction)[0])
    await read(interaction, lambda table: tables.open_table(table, table_id), show_table, private=True)


@control("table")
async def turn_page(interaction: Interaction, table_id: int, page: int) -> None:
    """More of a long table."""
    await read(
        interaction,
        lambda table: tables.open_table(table, table_id),
        lambda opened: show_table(opened, page).but(replaces=True),
        private=True,
    )


@control("tables")
async def turn_list(interaction: Interaction, page: int) -> None:
    """More of a long list."""
    await read(
        interaction,
        lambda table: tables.listing(table, page),
        lambda listing: show_listing(listing).but(replaces=True),
        private=True,
    )


@control("table-edit")
async def edit(interaction: Interaction, table_id: int) -> None:
    """Opens a table's form."""

    def form(stored: StoredTable) -> Form:
        if length(entries := files.write_typed(stored.read())) > PASTE_BOX:
            raise Refusal(
                tr("That table is too long for a form. Export it, and give the edited file to /table import.")
            )
        return _form(tr("Edit the table"), edited(table_id), stored.name, entries)

    await ask(interaction, lambda table: tables.find_editable(table, table_id), form)


def _in_place(opened: Opened) -> Reply:
    return show_table(opened).but(replaces=True)


@control("table-edited")
async def edited(interaction: Interaction, table_id: int) -> None:
    """That form."""
    typed = form_values(interaction)
    await write(
        interaction,
        lambda table: tables.edit(table, table_id, typed["name"], typed["entries"]),
        _in_place,
        private=True,
    )


@control("table-hide")
async def hide(interaction: Interaction, table_id: int, hidden: bool) -> None:
    """Hides a table from players, or shows it to them."""
    await write(
        interaction, lambda table: tables.set_hidden(table, table_id, hidden), _in_place, private=True
    )


@control("table-shuffle")
async def shuffle(interaction: Interaction, table_id: int) -> None:
    """Puts a deck's cards back."""
    await write(interaction, lambda table: tables.shuffle(table, table_id), show_shuffled)


@control("table-export")
async def export(interaction: Interaction, table_id: int) -> None:
    """A table as a spreadsheet."""

    def show(stored: StoredTable) -> Reply:
        name = say(stored.name)
        text = lines(
            bold(name),
            small(tr("Edit it in any spreadsheet, save it as CSV, and give it to `/table import`.")),
        )
        return Reply(text, files={f"{stem(name, 'table')}.csv": files.write_file(name, stored.read())})

    await read(interaction, lambda table: tables.find(table, table_id), show, private=True)


@history.shows_undo_of(KIND)
def _show_undo(result: Undone, heading: str) -> Reply:
    """The table hears of cards that go back into a deck that it draws from."""
    changed: list[StoredTable] = result.subject
    names = escape(a_few([each.name for each in changed])) if changed else None
    is_open_deck = all(not (each.hidden or each.removed) and each.read().deck for each in changed[:2])
    return Reply(lines(heading, names), private=len(changed) > 1 or not is_open_deck)
