"""Why Fate asks before it acts on the latest dice."""

from bot.actions.core.characters import Character
from bot.actions.play.doubts import Doubts
from bot.language import tr
from bot.ui.frame.text import bold, lines


def describe_doubts(doubts: Doubts, owner: Character | None, acting: Character | None) -> str:
    """A sentence for each doubt about the dice of `owner`, for a caller who is playing `acting`."""
    return lines(
        tr("The latest roll was a secret one, which {Fate} can't touch. This is from before it.")
        if doubts.has_secret_since
        else None,
        _say_whose(owner, acting) if doubts.is_anothers else None,
        tr("This is over an hour old.") if doubts.is_old else None,
    )


def _say_whose(owner: Character | None, acting: Character | None) -> str:
    if not owner:
        return tr("This was rolled without a character.")
    if not acting:
        return tr("This is {owner}'s.", owner=bold(owner.name))
    return tr(
        "You are playing {name}, and this is {owner}'s.", name=bold(acting.name), owner=bold(owner.name)
    )
