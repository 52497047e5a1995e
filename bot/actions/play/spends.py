"""What Fate on a roll shares with Fate on other topics' dice, such as an attack's."""

from collections.abc import Callable
from typing import Literal

from bot.actions.core.characters import Who
from bot.actions.core.table import Table
from bot.language import sentences, storable, tr
from bot.refusal import Refusal
from bot.store.rolls import StoredRoll

BONUS_AFTER = storable("{Fate}: bonus after")
_FORCED, _REROLLED = storable("{Fate}: forced a re-roll"), storable("{Fate}: re-roll")

Use = Literal["reroll", "bonus"]
OtherDice = tuple[object, ...]  # another topic's result, which `ui.play.rolls.show_other_dice` shows

# For /fate spend. Each answers for its topic's latest dice, if they came after the roll with the given id.
OTHER_DICE: list[Callable[[Table, Who, Use, int], OtherDice | None]] = []
# Each is told of a roll that Fate has changed, and may give the place in a fight that it has now.
ROLL_FOLLOWERS: list[Callable[[Table, StoredRoll], int | None]] = []


def reroll(*, forced: bool) -> str:
    """What the ledger calls one."""
    return _FORCED if forced else _REROLLED


def nobody_to_pay(*, is_gm: bool = False) -> Refusal:
    """For someone with no character, who as a GM could have had a foe pay."""
    advice = tr("No foe has any either. /npc add makes one.") if is_gm else tr("Make one with /roll-stats.")
    return Refusal(sentences(tr("{FatePoints} belong to characters, and you have none here."), advice))
