"""What Fate on a roll and Fate on an exchange say alike."""

from bot.refusal import Refusal

BONUS_AFTER = "Fate: bonus after"


def reroll(*, forced: bool) -> str:
    """What the ledger calls one."""
    return "Fate: forced a re-roll" if forced else "Fate: re-roll"


def nobody_to_pay(*, is_gm: bool = False) -> Refusal:
    """For someone with no character, who as a GM could have had a foe pay."""
    advice = "No foe has any either. /npc add makes one." if is_gm else "Make one with /roll-stats."
    return Refusal(f"Fate Points belong to characters, and you have none here. {advice}")
