"""An entry of the ledger, put into words."""

from bot.language import retell
from bot.rules.game import Words
from bot.store.ledger import Entry

# These went into a roll, which no undo takes back: only what they cost is returned.
_INTO_A_ROLL = {
    "Fate: re-roll",
    "Fate: forced a re-roll",
    "Fate: bonus after",
    "Used a waiting bonus",
    "An effect ended with a roll",
    "Learnt from a roll",
}


def name_of(entry: Entry, words: Words) -> str:
    """What an entry is called, in the language and in its game's words."""
    return retell(entry.what, words=words)


def leaves_its_roll(entry: Entry) -> bool:
    """Whether the roll that an entry changed still stands once the entry is undone."""
    return entry.what in _INTO_A_ROLL and not entry.amends
