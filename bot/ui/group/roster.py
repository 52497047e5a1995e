"""Characters who move to another campaign, or retire."""

from collections.abc import Iterator

from bot.actions.group import retiring
from bot.actions.group.moving import Moved
from bot.actions.group.retiring import AskToPassOn, Retired
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import GOOD, GRAVE, Button, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, escape, lines, mention, small
from bot.ui.group.awards import spend_button


def show_moved(*results: Moved) -> Reply:
    """Where characters are now, and whom their players play in each place."""
    told = (line for result in results for line in _describe_move(result))
    text = lines(*told, small("Their history goes with them, but can no longer be undone."))
    return Reply(text, colour=GOOD, private=results[0].character.has_secret_numbers, offers_undo=False)


def _describe_move(result: Moved) -> Iterator[str]:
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


def show_retired(result: Retired | AskToPassOn) -> Reply:
    """A farewell, and what the successor has from it; or the question before it."""
    if isinstance(result, AskToPassOn):
        return _ask_to_pass_on(result)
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
    words = heir.game.words
    if points != before.expoints:
        gain = f"{words.expoints} earned {before.expoints.earned:,} → **{points.earned:,}**"
    elif heir.sheet.game != result.change.character.sheet.game:
        gain = f"They play another game, and keep their own {words.so_many_expoints(points.earned)}."
    else:
        gain = f"They have earned {words.so_many_expoints(points.earned)}, so there are none to pass on."
    text = lines(
        farewell, f"{bold(heir.name)} succeeds {name}, and {mention(heir.owner_id)} now plays them.", gain
    )
    can_spend = points.available and heir.game.sells_anything
    return Reply(text, [[spend_button(result.entry_number)]] if can_spend else [], GOOD)


def _ask_to_pass_on(question: AskToPassOn) -> Reply:
    character, heir = question.character, question.heir
    theirs, heirs = (each.game.words.so_many_expoints(question.amount) for each in (character, heir))
    text = lines(
        f"{bold(character.name)} plays {escape(character.game.name)}, "
        f"and {bold(heir.name)} plays {escape(heir.game.name)}.",
        f"{theirs} in one game may be worth far more or less in the other. "
        f"Should {bold(heir.name)} take over without them?",
        small("A GM can give a fair amount afterwards, with `/expoints award`."),
    )
    buttons = [Button("Pass on nothing", answer_pass_on(character.id, heir.id, False), "primary")]
    if question.by_gm:
        buttons.append(Button(f"Give {heirs}", answer_pass_on(character.id, heir.id, True), "danger"))
    return Reply(text, [[*buttons, Button("Cancel", cancel())]], private=True)


@control("pass-on")
async def answer_pass_on(interaction: Interaction, character_id: int, heir_id: int, pass_on: bool) -> None:
    """The answer to whether a successor in another game gets the Expoints."""
    await write(
        interaction,
        lambda table: retiring.answer_pass_on(table, character_id, heir_id, pass_on=pass_on),
        lambda done: show_retired(done).but(closes=True),
    )
