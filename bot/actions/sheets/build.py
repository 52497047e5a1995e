"""The steps of creation. The editor and the typed commands both come here."""

from typing import NamedTuple

from bot.actions.core.changes import Change, EntryNote, Rule, create, free_name, save
from bot.actions.core.characters import Character, Who, find, find_controlled, is_waiting
from bot.actions.core.table import Table
from bot.actions.sheets.rolled import default_name
from bot.language import storable, tr
from bot.refusal import Refusal
from bot.rules.game import Game, Method
from bot.rules.levels import choices, classes, grants
from bot.rules.sheets import abilities, creation, rolled, scores, skills
from bot.rules.sheets.abilities import AbilityRequest
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.skill_figures import Given
from bot.rules.sheets.stats import settle_maximums
from bot.rules.undo.ledger import Asked

_STARTED_BUILDING = storable("Started building")
_SET_SCORES = storable("Set scores")
_EQUALIZED = storable("Equalized")
_TOOK_EQUALIZING_BACK = storable("Took equalizing back")
_CHOSE_RACE = storable("Chose a race")
_SET_SKILLS = storable("Set skills")
_TOOK_TRUMP = storable("Took a trump")
_TOOK_FAULT = storable("Took a fault")
_TOOK_POWER = storable("Took a power")
_TOOK_ABILITY_BACK = storable("Took an ability back")
_FINISHED_CREATION = storable("Finished creation")
_APPROVED = storable("Approved")


class Unspent(NamedTuple):
    """Finishing waits for a confirmation."""

    character: Character


class Finished(NamedTuple):
    """A character whose creation has ended, and whether a GM has yet to approve."""

    character: Character
    waiting: bool


def new(
    table: Table,
    name: str | None,
    method: Method | None = None,
    race: str | None = None,
    size: int | None = None,
    calling: str | None = None,
    level: int | None = None,
) -> Character:
    """Starts a character whose scores are not rolled, and makes them the caller's active one."""
    game = table.game()
    sheet = bare = creation.start(game, name or free_name(table, default_name(table.caller.name)), method)
    if race is not None or size is not None:
        sheet = creation.with_race(game, sheet, race, size)
    if level is not None:
        classes.require_classes(game)
        sheet = classes.with_earned_for(game, sheet, level)
    if calling is not None:
        sheet = classes.with_classes(game, sheet, calling)
    sheet = grants.follow(game, bare, creation.with_full_pools(game, sheet))
    return create(table, EntryNote(_STARTED_BUILDING), sheet)


def in_creation(table: Table, who: Who) -> Character:
    """A character that the caller may change, and who is not finished yet."""
    character = find_controlled(table, who)
    creation.require_open(character.sheet)
    return character


def with_skills(table: Table, who: Who) -> Character:
    """As `in_creation`, but refuses a game that has no skills."""
    character = in_creation(table, who)
    skills.rules_of(character.game)
    return character


def _take_step(table: Table, who: Who, what: str, rule: Rule, asked: Asked | None = None) -> Change:
    character = in_creation(table, who)
    game = character.game
    after = settle_maximums(game, rule(game, character.sheet))
    creation.require_legal(game, character.sheet, after)
    return save(table, EntryNote(what, building=True, asked=asked), character, after)


def assign(table: Table, who: Who, typed: str) -> Change:
    """Sets scores from typed text: all in order, or some by name."""
    return _take_step(
        table, who, _SET_SCORES, lambda g, s: scores.assign_typed(g, s, scores.read_scores(g, typed))
    )


def set_score(table: Table, who: Who, attribute: str, score: int) -> Change:
    """Gives one attribute its score, as the editor does."""

    def rule(game: Game, sheet: Sheet) -> Sheet:
        return scores.place(game, sheet, game.find_attribute(attribute), score)

    return _take_step(table, who, _SET_SCORES, rule)


def swap(table: Table, who: Who, first: str, second: str) -> Change:
    """Has two attributes trade their scores."""

    def rule(game: Game, sheet: Sheet) -> Sheet:
        one, other = map(game.find_attribute, (first, second))
        placed = rolled.unequalized(sheet).attributes
        return scores.assign(game, sheet, {one: placed[other], other: placed[one]})

    return _take_step(table, who, _SET_SCORES, rule)


def equalize(table: Table, who: Who, pair: str, points: int) -> Change:
    """Moves points from the higher score of a tied pair to the lower."""
    return _take_step(
        table, who, _EQUALIZED, lambda g, s: rolled.equalize(g, s, rolled.find_pair(g, pair), points)
    )


def unequalize(table: Table, who: Who) -> Change:
    """Gives back the points that equalizing moved."""
    return _take_step(table, who, _TOOK_EQUALIZING_BACK, lambda _, sheet: rolled.unequalized(sheet))


def set_race(table: Table, who: Who, race: str | None, size: int | None) -> Change:
    """Chooses a race, a Size or both."""
    asked: Asked = {"size": "set", "size_typed": "set"}  # a race that keeps the Size has still chosen it
    return _take_step(table, who, _CHOSE_RACE, lambda g, s: creation.with_race(g, s, race, size), asked)


def type_ranks(table: Table, who: Who, typed: str) -> Change:
    """Buys skill ranks from a typed list."""
    return _take_step(
        table, who, _SET_SKILLS, lambda game, sheet: creation.with_typed_ranks(game, sheet, typed)
    )


def set_ranks(table: Table, who: Who, skill: str, ranks: int) -> Change:
    """Buys or refunds ranks, so that one skill has this many, or comes to this figure."""

    def rule(game: Game, sheet: Sheet) -> Sheet:
        return creation.with_skill(game, sheet, skills.find(game, sheet, skill), Given(ranks))

    return _take_step(table, who, _SET_SKILLS, rule)


def add(table: Table, who: Who, wish: AbilityRequest) -> Change:
    """Buys a trump, a fault or a rank of a power."""
    what = {"trump": _TOOK_TRUMP, "fault": _TOOK_FAULT, "power": _TOOK_POWER}[wish.kind]
    return _take_step(table, who, what, lambda game, sheet: abilities.buy(game, sheet, wish)[0])


def remove(table: Table, who: Who, name: str) -> Change:
    """Takes back an ability's latest taking, with a refund."""
    return _take_step(
        table, who, _TOOK_ABILITY_BACK, lambda g, s: abilities.take_back(s, abilities.find_held(s, name, g))
    )


def is_incomplete(character: Character) -> bool:
    """Whether a character in creation has anything left to spend or to choose."""
    game, sheet = character.game, character.sheet
    is_unchosen = game.classes and (not sheet.classes or choices.open_choices(game, sheet))
    return bool(is_unchosen) or creation.is_incomplete(game, sheet)


def finish(
    table: Table, who: Who, *, confirmed: bool = False, set_number: int | None = None
) -> Finished | Unspent:
    """Ends creation, or asks first. A card of rolled scores gives the number of the set that it shows."""
    character = in_creation(table, who)
    if set_number not in (None, character.sheet.creation.set_number):
        raise Refusal(
            tr(
                "That card is out of date: {name} has been rolled again. Use the newest one.",
                name=character.name,
            )
        )
    sheet = creation.finish(character.game, character.sheet)
    if not confirmed and is_incomplete(character):
        return Unspent(character)
    approved = character.is_npc or not table.settings.approval
    character = save(
        table, EntryNote(_FINISHED_CREATION, kind="amount"), character, sheet.but(approved=approved)
    ).character
    return Finished(character, is_waiting(table, character))


def approve(table: Table, character_id: int, as_seen: int) -> Character:
    """Lets a finished character play, unless they have changed since the GM saw them."""
    table.require_gm(tr("Only a GM can approve a character."))
    character = find(table, Who(id=character_id))
    if not character.sheet.creation.finished:
        raise Refusal(
            tr(
                "{name} is still in creation. Approve them once they have used /build finish.",
                name=character.name,
            )
        )
    if as_seen != creation.fingerprint(character.sheet):
        raise Refusal(
            tr(
                "{name} has changed since that message. Look again with /sheet show, and approve there.",
                name=character.name,
            )
        )
    if character.sheet.approved:
        raise Refusal(tr("{name} is approved already.", name=character.name))
    return save(table, EntryNote(_APPROVED), character, character.sheet.but(approved=True)).character
