"""Forms for the words on a sheet."""

import zlib
from collections.abc import Callable, Iterable

from bot.actions.core.characters import Who
from bot.actions.core.table import Table
from bot.actions.sheets import sheet
from bot.actions.sheets.sheet import Edited
from bot.language import game_term, say, tr
from bot.names import tidy_lines
from bot.rules import limits
from bot.rules.sheets import story
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.controls import control, form_values
from bot.ui.frame.reply import Form, Input, Reply
from bot.ui.frame.respond import Interaction, ask, write
from bot.ui.frame.text import escape, lines, mark
from bot.ui.wording.changes import show_change


def _digest(field: str, text: str) -> str:
    return f"{zlib.crc32(f'{field}:{tidy_lines(text)}'.encode()):08x}"


def digest_fields(found: sheet.Form) -> str:
    """For a form's id: enough of each field to tell later whether it was changed in the form."""
    character, name = found
    return _digest_all(character.sheet, story.forms(character.game)[name])


def _digest_all(sheet: Sheet, fields: Iterable[str]) -> str:
    return "-".join(_digest(field, story.read(sheet, field)) for field in fields)


def keep_refused(interaction: Interaction, result: Edited, form_id: Callable[[str], str]) -> None:
    """Keeps the refused fields of a form that was saved in part. `form_id` gives its id for a digest."""
    if result.refused:
        typed = form_values(interaction)
        reopened = form_id(_digest_all(result.change.character.sheet, typed))
        interaction.client.drafts.keep(
            interaction, reopened, {field: typed[field] for field in result.refused}
        )


def save_changed_fields(table: Table, interaction: Interaction, character_id: int, opened: str) -> Edited:
    """Saves the fields that were changed in a form, and so leaves alone what was changed elsewhere since."""
    values = {
        field: text for field, text in form_values(interaction).items() if _digest(field, text) not in opened
    }
    return sheet.edit_form(table, Who(id=character_id), values)


def describe_refused(result: Edited) -> str:
    """A line for each field that was refused."""
    return lines(
        *(
            mark("⚠️")
            + tr("**{field} was not saved.** {why}", field=escape(game_term(field)), why=escape(say(why)))
            for field, why in result.refused.items()
        )
    )


def form(found: sheet.Form, form_id: str | None = None) -> Form:
    """A form with the present text of a group of fields."""
    character, name = found
    inputs = [
        Input(
            field,
            game_term(field),
            game_term(prompt),
            story.read(character.sheet, field),
            longest=limits.NAME if field == story.NAME else limits.TEXT,
            required=field == story.NAME,
        )
        for field, prompt in story.forms(character.game)[name].items()
    ]
    return Form(
        f"{game_term(name)}: {character.name}", form_id or save(character.id, digest_fields(found)), inputs
    )


@control("story")
async def open_form(interaction: Interaction, character_id: int, name: str) -> None:
    """A button that opens the form for a group of text fields."""
    await ask(interaction, lambda table: sheet.form(table, Who(id=character_id), name), form)


@control("story-save")
async def save(interaction: Interaction, character_id: int, opened: str = "") -> None:
    """Takes a submitted form. `opened` is the digest of its fields as they were when it opened."""

    def saved(result: Edited) -> Reply:
        keep_refused(interaction, result, lambda digest: save(character_id, digest))
        problems = Reply(describe_refused(result), colour=None, private=True) if result.refused else None
        return show_change(result.change).but(then=problems)

    await write(
        interaction, lambda table: save_changed_fields(table, interaction, character_id, opened), saved
    )
