"""What is held about a player, and erasing it."""

from bot.actions import privacy
from bot.language import number, say, tr
from bot.store.upkeep import ROLL_DAYS
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import BAD, GRAVE, Button, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import lines, small


def _counts(held: dict[str, int]) -> str:
    return lines(*(f"• {say(what)}: **{number(count)}**" for what, count in held.items()))


def show(held: dict[str, int]) -> Reply:
    """The private card that lists what is held about a player."""
    text = lines(
        "## " + tr("What I hold about you here"),
        tr("Your Discord id, and with it:"),
        _counts(held),
        small(tr("Rolls are erased after {days} days. I never read the channel's messages.", days=ROLL_DAYS)),
        small(tr("`/sheet export` gives you a sheet, and `/privacy delete` erases all of this.")),
    )
    return Reply(text, private=True)


def ask_to_erase(held: dict[str, int], user_id: int) -> Reply:
    """The question before erasing, with what would go and a button that only this player can use."""
    text = lines(
        "## " + tr("Erase your data on this server?"),
        _counts(held),
        tr(
            "In other people's history, your id, your words and your characters' names are blanked. "
            "**`/undo` can't bring any of it back.**"
        ),
    )
    return Reply(
        text,
        [[Button(tr("Erase for good"), erase(user_id), "danger"), Button(tr("Cancel"), cancel())]],
        BAD,
        private=True,
    )


@control("erase")
async def erase(interaction: Interaction, asked_by: int) -> None:
    """The Erase for good button: erases the player, and then has the traces overwritten."""

    def done(_: None) -> Reply:
        interaction.client.housekeeping.overwrite_soon()
        return Reply(
            lines(
                tr("Your data on this server is erased."),
                small(tr("Its last traces leave my files within an hour.")),
            ),
            colour=GRAVE,
            replaces=True,
        )

    await write(interaction, lambda table: privacy.erase(table, asked_by), done, private=True)
