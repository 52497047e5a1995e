"""One line of the report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A NOTE is advice, and LINK the way to invite the bot. Only FIX fails the check."""

    verdict: Literal["OK", "NOTE", "FIX", "LINK"]
    topic: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.topic + ':':<12} {self.text}"


def ok(topic: str, text: str) -> Finding:
    """Nothing is to be done."""
    return Finding("OK", topic, text)


def note(topic: str, text: str) -> Finding:
    """The bot works, and could be better off."""
    return Finding("NOTE", topic, text)


def fault(topic: str, text: str) -> Finding:
    """`text` says what to do."""
    return Finding("FIX", topic, text)
