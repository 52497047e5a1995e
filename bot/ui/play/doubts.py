"""Why Fate asks before it acts on the latest dice."""

from bot.actions.core.characters import Character
from bot.actions.play.doubts import Doubts
from bot.ui.frame.text import bold, lines

_SECRET_SINCE = "The latest roll was a secret one, which Fate can't touch. This is from before it."


def describe_doubts(doubts: Doubts, owner: Character | None, acting: Character | None) -> str:
    """A sentence for each doubt about the dice of `owner`, for a caller who is playing `acting`."""
    return lines(
        _SECRET_SINCE if doubts.has_secret_since else None,
        _say_whose(owner, acting) if doubts.is_anothers else None,
        "This is over an hour old." if doubts.is_old else None,
    )


def _say_whose(owner: Character | None, acting: Character | None) -> str:
    if not owner:
        return "This was rolled without a character."
    if not acting:
        return f"This is {bold(owner.name)}'s."
    return f"You are playing {bold(acting.name)}, and this is {bold(owner.name)}'s."
