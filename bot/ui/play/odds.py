"""Exact odds, with a chart."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from bot.dice import Expression
from bot.dice.chances import EXPLOSION_DEPTH, Summary
from bot.language import game_term, number, retell, sentences, tr
from bot.ui.frame.reply import Reply
from bot.ui.frame.respond import Interaction
from bot.ui.frame.text import dotted, escape, exactly, lines, percent, small


async def show(interaction: Interaction, expression: Expression, notes: Sequence[str] = ()) -> Reply:
    """One roll's odds with their chart, or a line for each of several."""
    workshop, user_id = interaction.client.workshop, interaction.user.id
    summaries = await workshop.summaries(user_id, expression.parts or [expression], interaction.guild_id)
    hints = [small(escape(retell(hint))) for hint in (*notes, *expression.hints)]
    if expression.parts:
        return Reply(lines(*map(_in_brief, expression.parts, summaries), *hints))
    (summary,) = summaries
    (chart,) = await workshop.typeset(
        user_id, "odds", chart_data(summary), "png", guild_id=interaction.guild_id
    )
    lower, upper = summary.quartiles[:2]
    middle = tr("The middle half of rolls is from {lower} to {upper}.", lower=lower, upper=upper)
    deep = tr(
        "Each die is followed through {depth} explosions. The chance of more is {chance}.",
        depth=EXPLOSION_DEPTH,
        chance=percent(summary.cut_off),
    )
    named = (
        tr("{name} is {value}", name=escape(game_term(name)), value=value)
        for name, value in dict(expression.names).items()
    )
    text = lines(
        _heading(expression),
        _chance(summary),
        _mean(summary),
        _range(summary),
        small(dotted(*named)),
        small(middle),
        small(tr("For each of the {repeats} rolls.", repeats=expression.repeats))
        if expression.repeats > 1
        else None,
        small(deep) if summary.cut_off else None,
        *hints,
    )
    peak = max(summary.bars, key=lambda each: each.chance)
    tallest = tr(
        "A bar chart of the totals. The tallest bar is at {total}, with {chance}.",
        total=peak.start,
        chance=percent(Fraction(peak.chance)),
    )
    return Reply(text, files={"odds.png": chart}, alt_texts={"odds.png": sentences(tallest, middle)})


def _heading(expression: Expression) -> str:
    return dotted(tr("Odds of **{dice}**", dice=escape(expression.text)), escape(expression.comment))


def _chance(summary: Summary) -> str | None:
    if (success := summary.success) is None:
        return None
    figure = tr("About {chance}", chance=percent(success)) if summary.cut_off else percent(success)
    return f"## {figure}\n{tr('Chance of success')}{exactly(success, 4)}"


def _mean(summary: Summary) -> str:
    hundredths = round(summary.mean * 100)
    places = 2 if hundredths % 10 else 1 if hundredths % 100 else 0
    average = number(Decimal(f"{hundredths}e-2"), f",.{places}f")
    return tr("Mean **{mean}**", mean=average) + exactly(summary.mean, 2)


def _range(summary: Summary) -> str:
    """Explosions leave an end of it open."""
    return {
        (False, False): tr(
            "Range **{lowest}** to **{highest}**", lowest=summary.lowest, highest=summary.highest
        ),
        (False, True): tr("Range **{lowest}** or more", lowest=summary.lowest),
        (True, False): tr("Range **{highest}** or less", highest=summary.highest),
        (True, True): tr("No lowest total, and no highest"),
    }[summary.open_ends]


def _in_brief(expression: Expression, summary: Summary) -> str:
    chance = None
    if summary.success is not None:
        share = percent(summary.success)
        chance = (
            tr("Succeeds about **{chance}**", chance=share)
            if summary.cut_off
            else tr("Succeeds **{chance}**", chance=share)
        )
    return lines(_heading(expression), dotted(chance, _mean(summary), _range(summary)))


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
        "caption": tr("Chance of each total")
        if step == 1
        else tr("Chance of each span of {totals} totals", totals=label(step)),
        "legend": tr("success"),
    }
