"""Classes, levels and their choices, in creation and after it."""

import zlib
from collections.abc import Sequence

from bot.actions.core import targets
from bot.actions.core.changes import Change, Edit, EntryNote, Rule, asked_by, consequence, save, save_all
from bot.actions.core.characters import Character, Who, find_controlled, require_control
from bot.actions.core.table import Table
from bot.actions.sheets import build
from bot.language import storable
from bot.rules.game import Game
from bot.rules.levels import choices, classes, grants, usual
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import Sheet, require_alive
from bot.rules.undo.ledger import EVERY_FIELD

_CHOSE_CLASS = storable("Chose a class")
_CHOSE = storable("Made a choice")
_HAD_CHOSEN = storable("Had the rest chosen")
_WENT_UP = storable("Went up a level")
_BEHIND_GRANTS = ("classes", "first_class", "race", "features", "attributes")


@consequence
def _give_what_is_due(table: Table, why: EntryNote, edits: list[Edit]) -> tuple[EntryNote, list[Edit]]:
    """An undo has replayed it, and a sheet from a file has its own."""
    if why.undoes or why.kind in ("exchange", "turn", "round", "rules"):
        return why, edits
    return why, [_with_grants(table, why, edit) for edit in edits]


def _with_grants(table: Table, why: EntryNote, edit: Edit) -> Edit:
    before, after = edit.before, edit.after
    if not (before and after) or all(
        getattr(before, each) == getattr(after, each) for each in _BEHIND_GRANTS
    ):
        return edit
    game = table.game(after.game)
    if not (game.features or game.classes) or EVERY_FIELD in asked_by(why, edit):
        return edit
    return edit._replace(after=grants.follow(game, before, after), prepared=None)


def number_of(key: str) -> int:
    """What stands for a choice in a control's id."""
    return zlib.crc32(key.encode())


def _key_of(character: Character, number: int) -> str:
    keys = (each.key for each in choices.every_choice(character.game, character.sheet))
    return next((key for key in keys if number_of(key) == number), "")


def _change(table: Table, character: Character, what: str, rule: Rule) -> Change:
    is_building = not character.sheet.creation.finished
    why = EntryNote(what, building=is_building, kind="set" if is_building else "amount")
    return save(table, why, character, rule(character.game, character.sheet))


def set_class(table: Table, who: Who, typed: str) -> Change:
    """Gives a character in creation their class, or classes."""
    return _change(
        table, build.in_creation(table, who), _CHOSE_CLASS, lambda g, s: classes.with_classes(g, s, typed)
    )


def choose(table: Table, who: Who, number: int, picks: Sequence[str]) -> Change:
    """Takes some options of one choice."""
    character = find_controlled(table, who)
    key = _key_of(character, number)
    return _change(table, character, _CHOSE, lambda game, sheet: choices.choose(game, sheet, key, picks))


def choose_other(table: Table, who: Who, number: int, typed: str) -> Change:
    """Takes a feat or a subclass of any name, in place of a choice."""
    character = find_controlled(table, who)
    key = _key_of(character, number)
    return _change(table, character, _CHOSE, lambda game, sheet: choices.take_other(game, sheet, key, typed))


def choose_the_rest(table: Table, who: Who) -> Change:
    """Choose for me."""

    def rule(game: Game, sheet: Sheet) -> Sheet:
        chosen = usual.choose_the_rest(game, sheet)
        creation.require_legal(game, sheet, chosen)
        return chosen

    return _change(table, find_controlled(table, who), _HAD_CHOSEN, rule)


def level_up(table: Table, who: Who, typed: str | None = None) -> list[Change] | Character:
    """One more level for each who is named. One character who has none due, but has choices left from the
    last, is given back for those."""
    named = [require_control(table, each) for each in targets.resolve(table, who).living()]
    first = named[0]
    classes.require_classes(first.game)
    is_idle = len(named) == 1 and not (typed or table.is_gm or classes.levels_due(first.game, first.sheet))
    if is_idle and choices.open_choices(first.game, first.sheet):
        return first
    for character in named:
        require_alive(character.sheet)
    raised = [(each, classes.level_up(each.game, each.sheet, typed, by_gm=table.is_gm)) for each in named]
    return save_all(table, EntryNote(_WENT_UP, kind="amount"), raised)
