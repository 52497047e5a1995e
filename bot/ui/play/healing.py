"""What healing came to."""

from bot.actions.core.characters import Character
from bot.ui.frame.text import bold


def describe_regained(character: Character, regained: int, healed: int | None = None) -> str:
    """The HP that a character has got back, which the maximum may keep below what was `healed`."""
    name, hp, word = bold(character.name), character.sheet.hp, character.game.words.hp
    if not regained and hp.current >= hp.max:
        return f"{name} is at full {word} already, and regains nothing"
    if healed and regained < healed:
        return f"{name} regains **{regained:,}** {word} of the {healed:,} healed"
    return f"{name} regains **{regained:,}** {word}"
