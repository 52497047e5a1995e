"""Characters who move to another campaign, or retire."""

from bot.actions.moving import Moved
from bot.actions.retiring import Retired
from bot.ui.expoints import spend_button
from bot.ui.reply import GOOD, GRAVE, Reply
from bot.ui.text import bold, counted, escape, lines, mention, small


def moved(result: Moved) -> Reply:
    """Where a character is now, and whom their player plays in each place."""
    character, origin, destination = result.character, result.origin.name, result.destination.name
    left_playing = (
        result.left_playing
        and f"In {escape(origin)}, {mention(character.owner_id)} plays {bold(result.left_playing.name)}."
    )
    text = lines(
        f"{bold(character.name)} moves from {bold(origin)} to {bold(destination)}.",
        "⏳ They wait there for a GM's approval." if result.waiting else None,
        small(left_playing),
        small("Their history goes with them, but can no longer be undone."),
    )
    return Reply(text, colour=GOOD, private=character.has_secret_numbers, offers_undo=False)


def retired(result: Retired) -> Reply:
    """A farewell, and what the successor has from it."""
    name = bold(result.change.character.name)
    farewell = None if result.change.before.retired else f"{name} retires, and leaves the party."
    if not result.succession:
        command = escape(f"/sheet retire character:{result.change.character.name} successor:")
        hint = f"Their sheet stays. To pass their Expoints on, at any time: {command}"
        return Reply(lines(farewell, small(hint)), colour=GRAVE)
    heir, before = result.succession.character, result.succession.before
    points = heir.sheet.expoints
    gain = f"Expoints earned {before.expoints.earned:,} → **{points.earned:,}**"
    if points == before.expoints:
        gain = f"They have earned {counted(points.earned, 'Expoint')}, so there are none to pass on."
    text = lines(
        farewell, f"{bold(heir.name)} succeeds {name}, and {mention(heir.owner_id)} now plays them.", gain
    )
    return Reply(text, [[spend_button()]] if points.available else [], GOOD)
