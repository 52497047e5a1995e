"""Handing a character to another player."""

from bot.actions.core.characters import Character
from bot.actions.group import giving
from bot.actions.group.giving import Offered
from bot.actions.undo.kinds import Undone
from bot.language import tr
from bot.ui.frame.controls import control, id_of
from bot.ui.frame.reply import GOOD, GRAVE, Button, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, lines, mark, mention
from bot.ui.undo import history
from bot.ui.wording.sheet_text import MAIN


def show_offer(offered: Offered) -> Reply:
    """Asks the player."""
    text = tr(
        "{player}, will you play {name}?",
        player=mention(offered.receiver_id),
        name=bold(offered.character.name),
    )
    buttons = [
        Button(tr("Accept"), accept(offered.offer_id), "primary"),
        Button(tr("Decline"), decline(offered.offer_id)),
    ]
    warning = tr("Once they accept, the table can read this NPC's sheet and history. Decline calls it off.")
    to_gm = Reply(mark("⚠️") + warning, colour=None, private=True) if offered.character.is_npc else None
    return Reply(text, [buttons], ping=offered.receiver_id, then=to_gm)


def _describe_owner(character: Character) -> str:
    if character.is_npc:
        return tr("{name} is an NPC again.", name=bold(character.name))
    return tr("{player} now plays {name}.", player=mention(character.owner_id), name=bold(character.name))


@control("gift-accept")
async def accept(interaction: Interaction, offer_id: int) -> None:
    """The player's yes."""

    def show(character: Character) -> Reply:
        sheet = Button(tr("Sheet"), id_of("sheet", character.id, 0, MAIN))
        return Reply(_describe_owner(character), [[sheet]], GOOD, replaces=True)

    await write(interaction, lambda table: giving.accept(table, offer_id), show)


@control("gift-decline")
async def decline(interaction: Interaction, offer_id: int) -> None:
    """The player's no, or the giver's second thoughts."""
    await write(
        interaction,
        lambda table: giving.decline(table, offer_id),
        lambda _: Reply(tr("The character was not handed over."), colour=GRAVE, replaces=True),
    )


@history.shows_undo_of(giving.KIND)
def _show_undo(result: Undone, heading: str) -> Reply:
    return Reply(lines(heading, _describe_owner(result.subject)))
