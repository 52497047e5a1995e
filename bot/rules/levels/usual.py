"""Choose for me: a legal and sensible answer to whatever is still open."""

from bot.rules.game import CharacterClass, Game, slot_name
from bot.rules.levels import choices, classes
from bot.rules.levels.choices import Choice
from bot.rules.library import taking
from bot.rules.library.shelves import library_of
from bot.rules.sheets import creation, purses, scores
from bot.rules.sheets.sheet import Sheet

_UNLISTED = CharacterClass(hit_die=2)


def choose_the_rest(game: Game, sheet: Sheet) -> Sheet:
    """With every open choice made, by what the game's file says is usual for the character's classes."""
    classes.require_classes(game)
    if not sheet.creation.finished:
        sheet = _with_basics(game, sheet)
    while still_open := choices.open_choices(game, sheet):
        choice = still_open[0]
        sheet = choices.take(game, sheet, choice, _best(game, sheet, choice))
    return sheet


def _own_classes(game: Game, sheet: Sheet) -> list[CharacterClass]:
    names = sorted(sheet.classes, key=lambda name: -sheet.classes[name])
    return [game.classes.get(name, _UNLISTED) for name in names]


def _with_basics(game: Game, sheet: Sheet) -> Sheet:
    if not sheet.classes:
        sheet = classes.with_classes(game, sheet, next(iter(game.classes)))
    usual = _own_classes(game, sheet)[0].usual
    if creation.lacks_race(game, sheet):
        sheet = creation.with_race(game, sheet, usual.race or next(iter(game.races)), None)
    own = _own_classes(game, sheet)
    needed = [name for each in own for way in each.needs[:1] for name in way] if len(own) > 1 else []
    order = list(dict.fromkeys([*usual.scores[:1], *needed, *usual.scores, *game.attributes.names]))
    if given := _scores_to_place(game, sheet):
        sheet = scores.assign(game, sheet, dict(zip(order, sorted(given, reverse=True), strict=True)))
    sheet = _with_points_spent(game, sheet.making(placed=None), order)
    for typed in (
        () if sheet.weapons or sheet.armours else game.classes.get(sheet.first_class or "", own[0]).usual.gear
    ):
        if found := taking.find_gear(game, typed):
            sheet = taking.with_gear(sheet, *found)
    return sheet


def _scores_to_place(game: Game, sheet: Sheet) -> list[int]:
    """None if the player has begun on them."""
    held = list(sheet.attributes.values())
    if scores.is_placed(sheet):
        return [] if scores.is_rearranged(game, sheet) else held
    is_untouched = sheet.creation.method == "manual" and len(set(held)) == 1
    return list(game.creation.array) if is_untouched else []


def _with_points_spent(game: Game, sheet: Sheet, order: list[str]) -> Sheet:
    """Up to the game's array first, and then wherever they still reach."""
    if sheet.creation.method != "point-buy":
        return sheet
    for aims in (sorted(game.creation.array, reverse=True), [game.attributes.highest] * len(order)):
        for name, aim in zip(order, aims, strict=False):
            for score in range(
                sheet.attributes[name] + 1, min(aim, creation.score_range(game, sheet, name)[-1]) + 1
            ):
                raised = sheet.but(attributes=sheet.attributes | {name: score})
                sheet = raised if purses.purses(game, raised)["scores"].left >= 0 else sheet
    return sheet


def _best(game: Game, sheet: Sheet, choice: Choice) -> str:
    usual, options = [each.usual for each in _own_classes(game, sheet)], choice.options
    wanted = [name for each in usual for name in (*each.scores, *each.skills, *each.spells)]
    if choice.sort == "spells":
        options = choice.groups[_neediest_level(sheet, choice)]
    if first := next((name for name in wanted if name in options), None):
        return first
    if choice.sort in ("spells", "cantrips"):
        spells = library_of(game).spells.entries
        return min(options, key=lambda name: ("wholly", "partly", "not").index(spells[name].applied))
    return options[0]


def _neediest_level(sheet: Sheet, choice: Choice) -> int:
    """Spells are spread as the slots are, so that each level has one before any has two."""
    held = [action.spell_level for action in sheet.actions.values()]

    def slots(level: int) -> int:
        pool = sheet.pools.get(slot_name(level))
        return pool.max if pool else 1

    return min(choice.groups, key=lambda level: (held.count(level) / slots(level), level))
