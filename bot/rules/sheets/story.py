"""The words on a sheet: its name, portrait and text fields."""

import re
from collections.abc import Mapping

from bot.language import tr
from bot.names import exact, pick_to_change, quoted, tidy
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game
from bot.rules.sheets.sheet import Sheet

NAME, PORTRAIT = "Name", "Portrait"
IDENTITY, BASICS = "Name and portrait", "The basics"
_PROMPTS = {NAME: "", PORTRAIT: "The web address of a picture"}
_NO_LASTING_PICTURE = re.compile(
    r"https?://[\w.]*discord(?:app)?\.(?:com|net)/(?:ephemeral-attachments|channels)/", re.I
)


def forms(game: Game) -> dict[str, dict[str, str]]:
    """Each form that can be opened, with its fields and their prompts: the groups, then each field alone."""
    fields = _PROMPTS | game.story_fields
    basics = {field: fields[field] for field in (NAME, PORTRAIT, "Description", "Contacts", "Notes")}
    return {
        BASICS: basics,
        IDENTITY: _PROMPTS,
        **game.forms,
        **{field: {field: prompt} for field, prompt in fields.items()},
    }


def find_form(game: Game, typed: str) -> str:
    """The text field, or the group of them, that a typed name means."""
    names = list(forms(game))
    if exact(typed, ["portrait url", "picture"]):
        return PORTRAIT
    missing = tr("There is no field called {typed}.", typed=quoted(typed))
    advice = tr("Scores and race are changed with /build, or by a GM with /sheet set.")
    return exact(f"the {typed}", names) or pick_to_change(
        typed, names, missing, advice=advice, also=game.other_names
    )


def read(sheet: Sheet, field: str) -> str:
    """A field's present text; empty if it has none."""
    return {NAME: sheet.name, PORTRAIT: sheet.portrait or ""}.get(field, sheet.story.get(field, ""))


def write(sheet: Sheet, values: Mapping[str, str]) -> Sheet:
    """A blank value, or a lone dash, clears a field."""
    for field, typed in values.items():
        text = "" if tidy(typed) == "-" else typed
        if field == NAME:
            sheet = sheet.but(name=limits.name(text))
        elif field == PORTRAIT:
            sheet = sheet.but(portrait=_portrait(text))
        else:
            story = {**sheet.story, field: limits.text(text)}
            sheet = sheet.but(story={name: words for name, words in story.items() if words})
    return sheet


def _portrait(typed: str) -> str | None:
    address = limits.text(typed).strip("<>")
    if _NO_LASTING_PICTURE.match(address):
        raise Refusal(
            tr(
                "That links to a message, or to a picture that Discord will delete. "
                "Post the picture in a channel, open it, and copy its own link."
            )
        )
    return address or None
