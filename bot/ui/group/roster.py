"""Characters who move to another campaign, or retire."""

from collections.abc import Iterator

from bot.actions.group.moving import Moved
from bot.actions.group.retiring import Retired
from bot.ui.frame.reply import GOOD, GRAVE, Reply
from bot.ui.frame.text import bold, escape, lines, mention, small
from bot.ui.group.awards import spend_button


def show_moved(*results: Moved) -> Reply:
    """Where characters are now, and whom their players play in each place."""
    told = (line for result in results for line in _move_told(result))
    text = lines(*told, small("Their history goes with them, but can no longer be undone."))
    return Reply(text, colour=GOOD, private=results[0].character.has_secret_numbers, offers_undo=False)


def _move_told(result: Moved) -> Iterator[str]:
    character, origin, destination = result.character, result.origin.name, result.destination.name
    player = mention(character.owner_id)
    yield f"{bold(character.name)} moves from {bold(origin)} to {bold(destination)}."
    if result.waiting:
        yield "⏳ They wait there for a GM's approval."
    if result.other_game:
        yield f"⚠️ They stay in {escape(character.game.name)}, which is not that table's game."
    if result.displaced:
        yield small(
            f"In {escape(destination)}, {player} now plays them and not {bold(result.displaced.name)}."
        )
    if result.left_playing:
        yield small(f"In {escape(origin)}, {player} plays {bold(result.left_playing.name)}.")


def show_retired(result: Retired) -> Reply:
    """A farewell, and what the successor has from it."""
    name = bold(result.change.character.name)
    words = result.change.character.game.words
    farewell = None if result.change.before.retired else f"{name} retires, and leaves the party."
    if not result.succession:
        command = escape(f"/sheet retire character:{result.change.character.name} successor:…")
        hint = f"Their sheet stays. To pass their {words.expoints} on, at any time: {command}"
        return Reply(
            lines(farewell, small(hint) if result.change.character.game.has_expoints else None), colour=GRAVE
        )
    heir, before = result.succession.character, result.succession.before
    points = heir.sheet.expoints
    gain = f"{words.expoints} earned {before.expoints.earned:,} → **{points.earned:,}**"
    if points == before.expoints:
        gain = f"They have earned {words.so_many_expoints(points.earned)}, so there are none to pass on."
    text = lines(
        farewell, f"{bold(heir.name)} succeeds {name}, and {mention(heir.owner_id)} now plays them.", gain
    )
    return Reply(text, [[spend_button()]] if points.available and heir.game.sells_anything else [], GOOD)
