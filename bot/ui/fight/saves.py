"""The saves that nobody asked for, told on the card of whatever called for them."""

from bot.actions.fight.concentration import HoldEnded, SaveMade
from bot.language import tr, tr_plural
from bot.rules.play.fate import may_reroll
from bot.ui.fight import _blow_text
from bot.ui.frame.aftermath import add_button, announce, tells_of
from bot.ui.frame.reply import TEXT_LIMIT, Button, Reply
from bot.ui.frame.text import dotted, escape, length, lines
from bot.ui.play import rolls
from bot.ui.wording import roll_text

_MOST_TOLD = 6


def _fitting(reply: Reply, told: list[str]) -> list[str]:
    room = TEXT_LIMIT - 200 - (0 if reply.private else length(reply.text))
    count = next(
        n for n in range(min(len(told), _MOST_TOLD), -1, -1) if not n or length(lines(*told[:n])) < room
    )
    untold = len(told) - count
    return [*told[:count], *[tr_plural("And {count} more.", "And {count} more.", untold)] * bool(untold)]


@tells_of(SaveMade)
def _tell_of_saves(reply: Reply, news: list[SaveMade]) -> Reply:
    told = [
        dotted(roll_text.describe_stake(record.roll, character), _blow_text.state_total(record.roll))
        for character, record in news
    ]
    reply = announce(reply, _fitting(reply, told))
    (character, record), game = news[0], news[0].character.game
    can_pay = not character.is_npc and character.sheet.fate and may_reroll(game, 0)
    # A card shrinks once Fate has changed a roll that it has a button for, which a tracker must not.
    if len(news) > 1 or reply.live or reply.private or not (can_pay and record.roll.failed):
        return reply
    label = rolls.priced(tr("Re-roll the save"), game.words.fate)
    return add_button(reply, Button(label, rolls.reroll(record.id, record.revision)))


@tells_of(HoldEnded)
def _tell_of_ended_holds(reply: Reply, news: list[HoldEnded]) -> Reply:
    told = [roll_text.describe_lost_hold(escape(holder), escape(action)) for holder, action in news]
    return announce(reply, _fitting(reply, told))
