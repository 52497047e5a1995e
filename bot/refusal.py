"""The one error meant for a player's eyes."""


class Refusal(Exception):
    """Says what was wrong and what would be right, as plain text: the reply path escapes all of it."""


class Redirect(Refusal):
    """A refusal whose sentence ends with a link to the channel to go to."""

    def __init__(self, sentence: str, channel_id: int) -> None:
        super().__init__(sentence)
        self.channel_id = channel_id
