"""A freshly rolled set of scores."""

from bot.actions.core.characters import load_character
from bot.actions.core.table import Table
from bot.actions.sheets import build, rolled
from bot.actions.sheets.rolled import NotRolled, RolledSet
from bot.language import game_term, say, tr
from bot.names import capitalized, listed
from bot.rules.game import Unfit
from bot.rules.sheets import rolled as rules
from bot.rules.sheets.story import NAME
from bot.ui.frame import live
from bot.ui.frame.controls import control, id_of
from bot.ui.frame.reply import BAD, NEUTRAL, Button, Reply, divided
from bot.ui.frame.respond import Card, Interaction, write
from bot.ui.frame.text import bold, dotted, escape, lines, mark, signed, small
from bot.ui.sheets import editor, story
from bot.ui.sheets.editor.page import open_step
from bot.ui.wording import scores
from bot.ui.wording.sheet_text import set_warnings

_SET = "set"


def show(result: RolledSet | NotRolled) -> Reply:
    """The card of a rolled set, which follows its character until they are finished."""
    if isinstance(result, NotRolled):
        advice = tr(
            "Scores are not rolled for {game} at this table. The editor leads you through building them.",
            game=bold(result.game.name),
        )
        return Reply(
            advice, [[Button(tr("Open the editor"), start_building(result.name), "primary")]], private=True
        )
    game, held = result.game, result.sheet
    making = held.creation
    rows = [
        dotted(
            f"{scores.chip(game, held.attributes[name])} {bold(game_term(name))}",
            scores.faces(making.dice[name]),
        )
        for name in rules.order(game)
    ]
    fit = "" if game.creation.unfit == Unfit() else tr("Fit for adventure.")
    unfit = rules.unfit_reasons(game, held)
    verdict = mark("⚠️") + tr("**Unfit for adventure**: {reasons}.", reasons=listed(unfit)) if unfit else fit
    modifiers = signed(sum(map(game.bonus, held.attributes.values())))
    total = tr("Modifiers sum to **{total}**.", total=modifiers) if game.modifiers else ""
    kept = tr("not saved yet") if result.offer_id else tr("not saved")
    if result.character_id:
        kept = tr("finished") if making.finished else tr("saved")
    which = tr("set {number}", number=making.set_number) if making.set_number else None
    pair = making.equalized
    moved = tr("equalized {pair}", pair=escape(scores.name_pair(pair))) if pair else None
    heading = lines(
        f"## {escape(held.name)}",
        small(dotted(capitalized(say(scores.METHODS[making.method])), which, moved, kept)),
        *map(small, set_warnings(game, held)),
    )
    text = divided(lines(heading, *rows), lines(total, verdict))
    subject = (_SET, result.character_id) if result.character_id else None
    return Reply(text, [_buttons(result)], BAD if unfit else NEUTRAL, live=subject)


def _buttons(result: RolledSet) -> list[Button]:
    game, held, character_id, offer_id = result
    again = rules.may_roll_again(game, held)
    if offer_id:
        keeping = Button(tr("Keep as a new character"), keep(offer_id), "primary")
        return [keeping, *[Button(tr("Roll again"), roll_offer_again(offer_id))] * again]
    if not character_id or held.creation.finished:
        return []
    offered = [
        (again, Button(tr("Roll again"), roll_again(character_id, held.creation.set_number or 0), "primary")),
        (
            held.creation.method == "assign",
            Button(tr("Arrange"), open_step(character_id, "scores", ""), "primary"),
        ),
        (rules.equalizations(game, held), Button(tr("Equalize"), open_step(character_id, "equalize", ""))),
        (
            game.skills or game.abilities or game.races,
            Button(tr("Continue building"), open_step(character_id, "", "")),
        ),
        (True, Button(tr("Name"), story.open_form(character_id, NAME))),
        (True, Button(tr("Finish"), id_of("finish", character_id, held.creation.set_number or 0), "success")),
    ]
    return [button for applies, button in offered if applies]


def card(character_id: int, set_number: int) -> Card:
    """Draws a set again, as one of its buttons is pressed. One rolled again stays for all to see."""

    def draw(table: Table) -> Reply | None:
        current = rolled.card(table, character_id, set_number)
        return show(current) if current else None

    return draw


@live.drawer(_SET, from_anywhere=True)
def _draw(table: Table, character_id: int) -> Reply:
    character = load_character(table, character_id)
    if not (character and character.sheet.creation.dice):
        return live.stub(tr("These scores are on no sheet here any more."))
    return show(RolledSet(character.game, character.sheet, character_id))


@control("keep")
async def keep(interaction: Interaction, offer_id: int) -> None:
    """Makes a character of a set that was not saved yet."""
    await write(
        interaction, lambda table: rolled.keep(table, offer_id), lambda kept: show(kept).but(replaces=True)
    )


@control("offer-again")
async def roll_offer_again(interaction: Interaction, offer_id: int) -> None:
    """Rolls a new set in place of one that was not saved yet."""
    await write(
        interaction,
        lambda table: rolled.roll_offer_again(table, offer_id),
        lambda new: show(new).but(retires=True),
    )


@control("roll-again")
async def roll_again(interaction: Interaction, character_id: int, set_number: int) -> None:
    """Rolls a character's scores again. The old card stays for all to see, without its buttons."""
    await write(
        interaction,
        lambda table: rolled.roll_again(table, character_id, set_number),
        show,
        card=card(character_id, set_number),
    )


@control("build")
async def start_building(interaction: Interaction, name: str) -> None:
    """Opens the editor on a new character, at a table that does not roll scores."""
    await write(interaction, lambda table: build.new(table, name or None), editor.show)
