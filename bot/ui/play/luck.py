"""A player's dice beside fair ones, with a chart."""

from bot.language import sentences, tr, tr_plural
from bot.names import listed
from bot.rules.play.luck import UNUSUAL, Die, Luck
from bot.store.upkeep import ROLL_DAYS
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted, lines, mention, small

_KINDS_TOLD, _KINDS_DRAWN = 12, 4
_FEW = 30  # throws


async def show(interaction: Interaction, user_id: int, luck: Luck) -> Reply:
    """The verdict, each kind of die, and the faces of those that were thrown most."""
    if not luck.dice:
        none = tr(
            "{player} has rolled no dice in the open here in {days} days.",
            player=mention(user_id),
            days=ROLL_DAYS,
        )
        return Reply(none, private=True)
    odd = [luck.oddest] if luck.oddest and luck.rarity >= UNUSUAL else []
    kinds = list(dict.fromkeys([*odd, *luck.dice]))
    drawn = [
        {
            "title": f"d{die.sides}",
            "counts": die.counts,
            "fair": tr("fair: {each:g} of each", each=round(die.thrown / die.sides, 1)),
        }
        for die in kinds[:_KINDS_DRAWN]
    ]
    (chart,) = await interaction.client.workshop.typeset(
        interaction.user.id, "luck", drawn, "png", guild_id=interaction.guild_id
    )
    text = lines(
        tr("{player}'s dice", player=mention(user_id)),
        _verdict(luck),
        *map(_line, kinds[:_KINDS_TOLD]),
        small(tr("The latest public rolls of {days} days, as they fell before any {Fate}.", days=ROLL_DAYS)),
    )
    alt_text = sentences(
        tr("A chart of how often each face has come up."), *map(_extremes, kinds[:_KINDS_DRAWN])
    )
    return Reply(text, files={"luck.png": chart}, alt_texts={"luck.png": alt_text})


def _extremes(die: Die) -> str:
    most, least = max(die.counts), min(die.counts)
    return tr(
        "On the d{sides}, {common} came up most ({most:,}) and {rare} least ({least:,}).",
        sides=die.sides,
        common=die.counts.index(most) + 1,
        most=most,
        rare=die.counts.index(least) + 1,
        least=least,
    )


def _line(die: Die) -> str:
    return dotted(
        f"**{listed([f'd{die.sides}', *['dF'] * (die.sides == 3)])}**",
        tr_plural("{count:,} throw", "{count:,} throws", die.thrown),
        tr("mean **{mean:.1f}**, fair {fair:g}", mean=die.mean, fair=die.fair_mean),
    )


def _verdict(luck: Luck) -> str:
    if luck.oddest and luck.rarity >= UNUSUAL:
        sides = luck.oddest.sides
        heading = {
            1: tr("The d{sides} has rolled high", sides=sides),
            -1: tr("The d{sides} has rolled low", sides=sides),
            0: tr("The d{sides} has rolled unevenly", sides=sides),
        }[luck.leaning]
        meaning = tr("Fair dice stray this far at most 1 time in {times:,}.", times=luck.rarity)
    elif sum(die.thrown for die in luck.dice) < _FEW:
        heading, meaning = tr("Too early to tell"), tr("In so few throws, fair dice do almost anything.")
    else:
        heading, meaning = tr("Nothing unusual"), tr("This is no evidence against fair dice.")
    return f"## {heading}\n{meaning}"
