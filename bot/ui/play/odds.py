"""Exact odds, with a chart."""

from collections.abc import Sequence
from decimal import Decimal

from bot.dice import Expression
from bot.dice.chances import EXPLOSION_DEPTH, Summary
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted, escape, exactly, lines, percent, small


async def show(interaction: Interaction, expression: Expression, notes: Sequence[str] = ()) -> Reply:
    """One roll's odds with their chart, or a line for each of several."""
    workshop, user_id = interaction.client.workshop, interaction.user.id
    summaries = await workshop.summaries(user_id, expression.parts or [expression], interaction.guild_id)
    hints = [small(escape(hint)) for hint in (*notes, *expression.hints)]
    if expression.parts:
        return Reply(lines(*map(_in_brief, expression.parts, summaries), *hints))
    (summary,) = summaries
    (chart,) = await workshop.typeset(
        user_id, "odds", chart_data(summary), "png", guild_id=interaction.guild_id
    )
    success = summary.success
    deep = (
        f"Each die is followed through {EXPLOSION_DEPTH} explosions. "
        f"The chance of more is {percent(summary.cut_off)}."
    )
    text = lines(
        dotted(f"Odds of **{escape(expression.text)}**", escape(expression.comment)),
        f"## {'About ' * bool(summary.cut_off)}{percent(success)}\nChance of success{exactly(success, 4)}"
        if success is not None
        else None,
        _mean(summary),
        _range(summary),
        small(dotted(*(f"{escape(name)} is {value}" for name, value in dict(expression.names).items()))),
        small(f"The middle half of rolls is from {summary.quartiles[0]} to {summary.quartiles[1]}."),
        small(f"For each of the {expression.repeats} rolls.") if expression.repeats > 1 else None,
        small(deep) if summary.cut_off else None,
        *hints,
    )
    return Reply(text, files={"odds.png": chart})


def _mean(summary: Summary) -> str:
    average = f"{Decimal(f'{round(summary.mean * 100)}e-2'):,f}".rstrip("0").rstrip(".")
    return f"Mean **{average}**{exactly(summary.mean, 2)}"


def _range(summary: Summary) -> str:
    """An end that further explosions would move is no end."""
    return {
        (False, False): f"Range **{summary.lowest}** to **{summary.highest}**",
        (False, True): f"Range **{summary.lowest}** or more",
        (True, False): f"Range **{summary.highest}** or less",
        (True, True): "No lowest total, and no highest",
    }[summary.open_ends]


def _in_brief(expression: Expression, summary: Summary) -> str:
    about = "about " * bool(summary.cut_off)
    chance = None if summary.success is None else f"Succeeds {about}**{percent(summary.success)}**"
    return lines(
        dotted(f"Odds of **{escape(expression.text)}**", escape(expression.comment)),
        dotted(chance, _mean(summary), _range(summary)),
    )


def chart_data(summary: Summary) -> dict[str, object]:
    """The bars and the caption, as the chart's template takes them."""

    def label(total: int) -> str:
        return str(total) if abs(total) < 10**7 else f"{total:.2e}"

    step = summary.step
    return {
        "bars": [
            {"label": label(bar.start), "chance": bar.chance, "success": bar.success} for bar in summary.bars
        ],
        "judged": summary.success is not None,
        "caption": "Chance of each total" if step == 1 else f"Chance of each span of {label(step)} totals",
    }
