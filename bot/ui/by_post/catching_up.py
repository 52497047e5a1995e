"""The list of what a player has missed."""

from bot.actions.by_post import catching_up
from bot.actions.by_post.catching_up import Happening, Missed, OwnChange
from bot.actions.core.table import Table
from bot.actions.fight import fate
from bot.actions.fight.exchanges import PlayedExchange
from bot.actions.fight.fate import Picker
from bot.actions.play.rolls import RollResult
from bot.actions.undo.reasons import reason_of
from bot.language import retell, tr
from bot.ui.fight import exchange_text
from bot.ui.frame.controls import control, picked_values
from bot.ui.frame.reply import Menu, Option, Reply
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import bold, dotted, escape, lines, mark, plain, small
from bot.ui.play import rolls
from bot.ui.wording import roll_text
from bot.ui.wording.changes import describe_changes

_EXCHANGE, _ROLL = "x", "r"  # before an id, among the menu's values


def _describe(happening: Happening) -> tuple[str, str]:
    """What it was, and how it went."""
    what = happening.what
    if isinstance(what, PlayedExchange):
        return exchange_text.heading(what), exchange_text.in_brief(what)
    if isinstance(what, OwnChange):
        words = what.character.game.words
        title = dotted(
            bold(what.character.name),
            escape(retell(what.entry.what, words=words)),
            escape(reason_of(what.entry)),
        )
        return title, dotted(*describe_changes(what.fields, words))
    heading, _, result = roll_text.summarize_roll(what.record, what.character).rpartition("\n")
    return heading, result.rpartition(" · ")[0]


def _option(happening: Happening) -> Option:
    what, (heading, outcome) = happening.what, _describe(happening)
    assert not isinstance(what, OwnChange)
    value = f"{_EXCHANGE}{what.kept.id}" if isinstance(what, PlayedExchange) else f"{_ROLL}{what.record.id}"
    return Option(plain(heading), value, plain(outcome).partition("\n")[0])


def show(missed: Missed) -> Reply:
    """Oldest first, with a menu of what Fate can still change."""
    told = [
        lines(
            *_describe(each),
            small(
                dotted(
                    f"<t:{each.at}:R>",
                    mark("✨") + tr("{Fate} can still change this.") if each.is_open else None,
                )
            ),
        )
        for each in missed.happenings
    ]
    text = lines(
        f"## {tr('Since your last turn')}",
        small(tr("Only the latest are here.")) if missed.has_more else None,
        lines(*told) or tr("Nothing has happened."),
    )
    options = [_option(each) for each in missed.happenings if each.is_open]
    return Reply(text, [Menu(tr("{Fate} on a roll…"), open_for_fate(), options)], private=True)


@control("catch-up")
async def catch_up(interaction: Interaction, fight_id: int) -> None:
    """The button on a slow table's tracker."""
    await read(interaction, lambda table: catching_up.since_last_turn(table, fight_id), show, private=True)


@control("catch-up-fate")
async def open_for_fate(interaction: Interaction) -> None:
    """Shows what Fate could do to something on the list."""
    picked = picked_values(interaction)[0]

    def find(table: Table) -> RollResult | Picker:
        opening = fate.list_choices if picked.startswith(_EXCHANGE) else catching_up.open_roll
        return opening(table, int(picked[1:]))

    await read(interaction, find, rolls.show(interaction), private=True)
