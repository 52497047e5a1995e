"""The one error meant for a player's eyes."""

from bot.language import in_english


class Refusal(Exception):
    """Says what was wrong and what would be right, as plain text: the reply path escapes all of it.

    Make its sentence with `tr`, and the reply gives it in the reader's language. `str` gives English."""

    @property
    def sentence(self) -> str:
        """What it says, still able to be translated, as the part of another message or for a reply."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else super().__str__()

    def __str__(self) -> str:
        return in_english(self.sentence)


class Redirect(Refusal):
    """A refusal whose sentence ends with a link to the channel to go to."""

    def __init__(self, sentence: str, channel_id: int) -> None:
        super().__init__(sentence)
        self.channel_id = channel_id
