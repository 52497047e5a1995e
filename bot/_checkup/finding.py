"""One line of the report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """The result of one check. NOTE is advice, LINK is the invite link, and only FIX is a failure."""

    verdict: Literal["OK", "NOTE", "FIX", "LINK"]
    topic: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.topic + ':':<12} {self.text}"


def ok(topic: str, text: str) -> Finding:
    """A finding that needs nothing done."""
    return Finding("OK", topic, text)


def note(topic: str, text: str) -> Finding:
    """A finding that gives advice, and does not fail the check."""
    return Finding("NOTE", topic, text)


def fault(topic: str, text: str) -> Finding:
    """A finding that fails the check. `text` says what to do."""
    return Finding("FIX", topic, text)
