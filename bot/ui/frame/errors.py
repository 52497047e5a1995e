"""What a player is told when something does not work."""

import logging
import secrets
import unicodedata

from bot.actions.core.characters import SharedName, name_with_number
from bot.dice import Mistake
from bot.language import say, sentences, tr
from bot.refusal import Redirect, Refusal
from bot.ui.frame.reply import Reply
from bot.ui.frame.text import channel, escape, lines, mention, small

log = logging.getLogger(__name__)

# What fits one line of code on a phone, each side of the mark.
_BEFORE, _AFTER = 18, 12


def show_refusal(refusal: Refusal, advice: str = "") -> Reply:
    """A private message with the refusal, and any `advice`, which is Markdown."""
    text = escape(say(refusal.sentence))
    if isinstance(refusal, Mistake):
        text = lines(text, _marked(refusal))
    elif isinstance(refusal, Redirect):
        text += f" {channel(refusal.channel_id)}"
    elif isinstance(refusal, SharedName):
        for named in refusal.sharing:
            owner = mention(named.owner_id) if named.owner_id else tr("an NPC")
            text += f"\n• {escape(name_with_number(named))}, {owner}"
    return Reply(lines(text, advice, small(tr("Nothing was changed."))), colour=None, private=True)


def _marked(mistake: Mistake) -> str:
    # Nothing can be escaped inside a code block, so backticks give way to a look-alike.
    text = "".join("ˋ" if c == "`" else c if c.isprintable() else " " for c in mistake.text)
    at = mistake.at
    before = ("…" if at > _BEFORE else "") + text[max(0, at - _BEFORE) : at]
    after = text[at : at + _AFTER] + ("…" if len(text) > at + _AFTER else "")
    indent = "".join("\u3000" if unicodedata.east_asian_width(c) in "FW" else " " for c in before)
    return f"```\n{before}{after}\n{indent}^\n```"


def report_incident(error: BaseException, *, saved: bool) -> Reply:
    """Logs a fault of the bot's under a new id, and gives the reply that names that id."""
    incident = secrets.token_hex(3)
    log.error("Incident %s", incident, exc_info=error)
    outcome = (
        tr("That was saved, but I could not show it.")
        if saved
        else tr("That failed, and nothing was changed.")
    )
    blame = tr("The fault is mine: tell the host about incident `{incident}`.", incident=incident)
    return Reply(sentences(outcome, blame), colour=None, private=True)
