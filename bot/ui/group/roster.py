"""Characters who move to another campaign, or retire."""

from collections.abc import Iterator

from bot.actions.core.characters import Character
from bot.actions.group import retiring
from bot.actions.group.moving import Moved
from bot.actions.group.retiring import AskToPassOn, Retired
from bot.language import game_term, number, tr
from bot.rules.sheets.sheet import Sheet
from bot.ui.frame.controls import cancel, control
from bot.ui.frame.reply import GOOD, GRAVE, Button, Reply
from bot.ui.frame.respond import Interaction, write
from bot.ui.frame.text import bold, escape, lines, mark, mention, small
from bot.ui.group.awards import spend_button


def show_moved(*results: Moved) -> Reply:
    """Where characters are now, and whom their players play in each place."""
    told = (line for result in results for line in _describe_move(result))
    text = lines(*told, small(tr("Their history goes with them, but can no longer be undone.")))
    return Reply(text, colour=GOOD, private=results[0].character.has_secret_numbers, offers_undo=False)


def _describe_move(result: Moved) -> Iterator[str]:
    character, origin, destination = result.character, result.origin.name, result.destination.name
    player = mention(character.owner_id)
    name = bold(character.name)
    yield tr(
        "{name} moves from {origin} to {destination}.",
        name=name,
        origin=bold(origin),
        destination=bold(destination),
    )
    if result.waiting:
        yield mark("⏳") + tr("They wait there for a GM's approval.")
    if result.other_game:
        yield mark("⚠️") + tr("They stay in {game}, which is not that table's game.", game=_game_of(character))
    if result.displaced:
        yield small(
            tr(
                "In {campaign}, {player} now plays {name} and not {former}.",
                campaign=escape(destination),
                player=player,
                name=name,
                former=bold(result.displaced.name),
            )
        )
    if result.left_playing:
        yield small(
            tr(
                "In {campaign}, {player} plays {name}.",
                campaign=escape(origin),
                player=player,
                name=bold(result.left_playing.name),
            )
        )


def _game_of(character: Character) -> str:
    return escape(game_term(character.game.name))


def _farewell(sheet: Sheet) -> str:
    if sheet.retired:
        return ""
    if sheet.condition == "dead":
        return tr("{name} is laid to rest.", name=bold(sheet.name))
    return tr("{name} retires, and leaves the party.", name=bold(sheet.name))


def show_retired(result: Retired | AskToPassOn) -> Reply:
    """A farewell, and what the successor has from it; or the question before it."""
    if isinstance(result, AskToPassOn):
        return _ask_to_pass_on(result)
    name = bold(result.change.character.name)
    words = result.change.character.game.words
    farewell = _farewell(result.change.before)
    if not result.succession:
        command = escape(f"/sheet retire character:{result.change.character.name} successor:…")
        hint = tr(
            "Their sheet stays. To pass their {Expoints} on, at any time: {command}",
            command=command,
            words=words,
        )
        return Reply(
            lines(farewell, small(hint) if result.change.character.game.has_expoints else None), colour=GRAVE
        )
    heir, before = result.succession.character, result.succession.before
    points = heir.sheet.expoints
    words = heir.game.words
    earned = words.so_many_expoints(points.earned)
    if points != before.expoints:
        rise = f"{number(before.expoints.earned)} → **{number(points.earned)}**"
        gain = f"{tr('{Expoints} earned', words=words)} {rise}"
    elif heir.sheet.game != result.change.character.sheet.game:
        gain = tr("They play another game, and keep their own {earned}.", earned=earned)
    else:
        gain = tr("They have earned {earned}, so there are none to pass on.", earned=earned)
    text = lines(
        farewell,
        tr(
            "{heir} succeeds {name}, and {player} now plays them.",
            heir=bold(heir.name),
            name=name,
            player=mention(heir.owner_id),
        ),
        gain,
    )
    can_spend = points.available and heir.game.sells_anything
    return Reply(text, [[spend_button(result.entry_number)]] if can_spend else [], GOOD)


def _ask_to_pass_on(question: AskToPassOn) -> Reply:
    character, heir = question.character, question.heir
    theirs, heirs = (each.game.words.so_many_expoints(question.amount) for each in (character, heir))
    text = lines(
        tr(
            "{name} plays {game}, and {heir} plays {other_game}.",
            name=bold(character.name),
            game=_game_of(character),
            heir=bold(heir.name),
            other_game=_game_of(heir),
        ),
        tr(
            "{amount} in one game may be worth far more or less in the other. "
            "Should {heir} take over without them?",
            amount=theirs,
            heir=bold(heir.name),
        ),
        small(tr("A GM can give a fair amount afterwards, with `/expoints award`.")),
    )
    buttons = [Button(tr("Pass on nothing"), answer_pass_on(character.id, heir.id, False), "primary")]
    if question.by_gm:
        buttons.append(
            Button(tr("Give {amount}", amount=heirs), answer_pass_on(character.id, heir.id, True), "danger")
        )
    return Reply(text, [[*buttons, Button(tr("Cancel"), cancel())]], private=True)


@control("pass-on")
async def answer_pass_on(interaction: Interaction, character_id: int, heir_id: int, pass_on: bool) -> None:
    """The answer to whether a successor in another game gets the Expoints."""
    await write(
        interaction,
        lambda table: retiring.answer_pass_on(table, character_id, heir_id, pass_on=pass_on),
        lambda done: show_retired(done).but(closes=True),
    )
