"""Rolling sets of scores."""

from typing import NamedTuple

from bot.actions.core.changes import ROLLED_DICE, EntryNote, create, free_name, save
from bot.actions.core.characters import Character, Who, find, find_active, find_controlled
from bot.actions.core.news import Outdated, Recorded, of_type
from bot.actions.core.perform import follower
from bot.actions.core.table import Table
from bot.dice import Source
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import Game, Method
from bot.rules.game.game_file import DEFAULT_GAME, bundled, read_game
from bot.rules.sheets import creation, rolled
from bot.rules.sheets.sheet import Sheet
from bot.store import characters, offers

_ROLLED_SCORES = storable("Rolled scores")
_ROLLED_SCORES_AGAIN = storable("Rolled scores again")
_OFFER = "set"
# Erasing one's data restarts the count of sets, so a count that begins this soon after an erasure says so.
_RECOUNT_SECONDS = 7 * 86_400
_NAMELESS = "Adventurer"
_NEW = EntryNote(_ROLLED_SCORES, gm_only=ROLLED_DICE)


class RolledSet(NamedTuple):
    """Saved as a character, waiting as an offer, or (away from a server) neither."""

    game: Game
    sheet: Sheet
    character_id: int | None = None
    offer_id: int | None = None


class NotRolled(NamedTuple):
    """The answer to /roll-stats in a game whose scores are not rolled."""

    game: Game
    name: str


def default_name(display_name: str) -> str:
    """What to call a character whose player gave no name: the player's own, if it will do."""
    try:
        return limits.name(display_name)
    except Refusal:
        return _NAMELESS


def _saved(character: Character) -> RolledSet:
    return RolledSet(character.game, character.sheet, character.id)


def roll_unsaved(display_name: str, name: str | None, method: Method | None, dice: Source) -> RolledSet:
    """Rolls a set in the default game, away from a server, where nothing is counted or stored."""
    game = read_game(bundled()[DEFAULT_GAME])
    return RolledSet(game, rolled.start(game, name or default_name(display_name), method, None, dice))


def roll_stats(table: Table, name: str | None, method: Method | None) -> RolledSet | NotRolled:
    """Rolls and counts a set. It becomes a character if it has a name or the player has none in play."""
    game = table.game()
    if not creation.methods(game, rolled=True):
        return NotRolled(game, limits.name(name) if name else "")
    user_id = table.caller.user_id
    number = characters.count_set(table.scope, user_id, table.caller.at - _RECOUNT_SECONDS)
    sheet = rolled.start(game, name or default_name(table.caller.name), method, number, table.dice)
    if characters.is_recounted(table.scope, user_id):
        sheet = sheet.making(recounted=True)
    if _claim_first_set(table, game) and number > 1:
        sheet = sheet.making(counts_as_first=True)
    if name or not find_active(table):
        return _saved(create(table, _NEW, sheet))
    return _offer(table, sheet)


def _claim_first_set(table: Table, game: Game) -> bool:
    """Whether a first set is due to the caller, which this uses up. One is due in each game, and another
    whenever a character of theirs has died or retired."""
    scope, user_id = table.scope, table.caller.user_id
    games, to_replace = (
        characters.games_rolled_in(scope, user_id),
        characters.awaiting_successor(scope, user_id),
    )
    replaced = set(games.get(game.id, ()))
    if game.id in games and to_replace <= replaced:
        return False
    characters.save_games_rolled_in(scope, user_id, games | {game.id: sorted(replaced | to_replace)})
    return True


def _offer(table: Table, sheet: Sheet) -> RolledSet:
    offer_id = table.offer(_OFFER, sheet)
    return RolledSet(table.game(sheet.game), sheet, offer_id=offer_id)


def _take(table: Table, offer_id: int) -> Sheet:
    offer = offers.take(table.scope, offer_id, _OFFER, Sheet)
    if not offer:
        raise Refusal(
            tr("That set has been kept, rolled again or left too long. Use /roll-stats for a new one.")
        )
    if offer[0] != table.caller.user_id:
        raise Refusal(tr("That set is another player's. Roll your own with /roll-stats."))
    sheet = offer[1]
    creation.choose_method(table.game(sheet.game), sheet.creation.method, rolled=True)
    return sheet


def keep(table: Table, offer_id: int) -> RolledSet:
    """Makes a character of a set that was only offered."""
    sheet = _take(table, offer_id)
    sheet = creation.with_full_pools(table.game(sheet.game), sheet.but(name=free_name(table, sheet.name)))
    return _saved(create(table, _NEW, sheet))


def roll_offer_again(table: Table, offer_id: int) -> RolledSet:
    """Replaces an offered set with a new one, if the table's rule allows that."""
    sheet = _take(table, offer_id)
    number = characters.count_set(table.scope, table.caller.user_id)
    return _offer(table, rolled.roll_again(table.game(sheet.game), sheet, number, table.dice))


def roll_again(table: Table, character_id: int, set_number: int) -> RolledSet:
    """Gives a character in creation a new set, in place of the one that the button was drawn for."""
    character = find_controlled(table, Who(id=character_id))
    creation.require_open(character.sheet)
    if character.sheet.creation.set_number != set_number:
        raise Refusal(tr("That set has been rolled again already. Use the buttons on the newest one."))
    number = characters.count_set(table.scope, character.owner_id)
    sheet = rolled.roll_again(character.game, character.sheet, number, table.dice)
    return _saved(
        save(table, EntryNote(_ROLLED_SCORES_AGAIN, gm_only=ROLLED_DICE), character, sheet).character
    )


def card(table: Table, character_id: int, set_number: int) -> RolledSet | None:
    """A character's set as it is now; None if it has been rolled again."""
    character = find(table, Who(id=character_id))
    return _saved(character) if character.sheet.creation.set_number == set_number else None


@follower
def _outdate_rolled_sets(table: Table) -> None:
    """Any change to a character in creation may overtake the card of their rolled scores."""
    table.news += [
        Outdated("set", each) for item in of_type(table.news, Recorded) for each in item.in_creation
    ]
