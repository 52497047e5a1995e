"""A player's dice beside fair ones, with a chart."""

from bot.rules.play.luck import UNUSUAL, Die, Luck
from bot.store.upkeep import ROLL_DAYS
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import counted, lines, mention, small

_KINDS_TOLD, _KINDS_DRAWN = 12, 4
_FEW = 30  # throws


async def show(interaction: Interaction, user_id: int, luck: Luck) -> Reply:
    """The verdict, each kind of die, and the faces of those that were thrown most."""
    if not luck.dice:
        return Reply(
            f"{mention(user_id)} has rolled no dice in the open here in {ROLL_DAYS} days.", private=True
        )
    odd = [luck.oddest] if luck.oddest and luck.rarity >= UNUSUAL else []
    kinds = list(dict.fromkeys([*odd, *luck.dice]))
    drawn = [{"title": f"d{die.sides}", "counts": die.counts} for die in kinds[:_KINDS_DRAWN]]
    (chart,) = await interaction.client.workshop.typeset(
        interaction.user.id, "luck", drawn, "png", guild_id=interaction.guild_id
    )
    text = lines(
        f"{mention(user_id)}'s dice",
        _verdict(luck),
        *map(_line, kinds[:_KINDS_TOLD]),
        small(f"The latest public rolls of {ROLL_DAYS} days, as they fell before any Fate."),
    )
    return Reply(text, files={"luck.png": chart})


def _line(die: Die) -> str:
    kind = f"d{die.sides}" + " and dF" * (die.sides == 3)
    return f"**{kind}** · {counted(die.thrown, 'throw')} · mean **{die.mean:.1f}**, fair {die.fair_mean:g}"


def _verdict(luck: Luck) -> str:
    if luck.oddest and luck.rarity >= UNUSUAL:
        how = {1: "high", -1: "low", 0: "unevenly"}[luck.leaning]
        rarity = f"Fair dice stray this far at most 1 time in {luck.rarity:,}."
        return f"## The d{luck.oddest.sides} has rolled {how}\n{rarity}"
    if sum(die.thrown for die in luck.dice) < _FEW:
        return "## Too early to tell\nIn so few throws, fair dice do almost anything."
    return "## Nothing unusual\nThis is no evidence against fair dice."
