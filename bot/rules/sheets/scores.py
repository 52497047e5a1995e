"""Placing, buying and typing in scores during creation."""

from bot.language import game_term, joined, sentences, tr
from bot.names import listed
from bot.refusal import Refusal
from bot.rules import typed
from bot.rules.game import Game
from bot.rules.sheets.creation import score_range
from bot.rules.sheets.rolled import unequalized
from bot.rules.sheets.sheet import Sheet


def is_placed(sheet: Sheet) -> bool:
    """Whether the scores are a given set to arrange, rather than free to choose."""
    return sheet.creation.method in ("assign", "array")


def read_scores(game: Game, text: str) -> dict[str, int]:
    """The scores in typed text, by attribute: all in order, or some by name."""
    if not (names := game.attributes.names):
        raise Refusal(tr("{game} has no attributes. /build skills gives ranks.", game=game.name))
    numbers, example = typed.bare_numbers(text), joined(" ", [game_term(names[0]), game.attributes.average])
    if numbers is not None:
        if len(numbers) != len(names):
            raise Refusal(
                tr(
                    "I need {needed} scores, and that is {given}. "
                    "Give them in the order {order}; or name some, as in “{example}”.",
                    needed=len(names),
                    given=len(numbers),
                    order=joined(", ", map(game_term, names)),
                    example=example,
                )
            )
        return dict(zip(names, numbers, strict=True))
    scores = {}
    for word, score in typed.named_numbers(text, example):
        name = game.find_attribute(word)
        if name in scores:
            raise Refusal(tr("{name} is named twice. Give it once.", name=game_term(name)))
        scores[name] = score
    return scores


def assign(game: Game, sheet: Sheet, wanted: dict[str, int]) -> Sheet:
    """The sheet with these scores, as far as its method of creation allows them."""
    if sheet.creation.method == "in-order":
        raise Refusal(
            tr(
                "{name}'s scores were rolled in order and stay where they fell. "
                "To place your own, use /roll-stats method:assign.",
                name=sheet.name,
            )
        )
    if is_placed(sheet):
        return _still_equalized(sheet, _arrange(game, unequalized(sheet), wanted)).making(placed=None)
    for name, score in wanted.items():
        allowed = score_range(game, sheet, name)
        if score not in allowed and score != sheet.attributes[name]:
            raise Refusal(
                tr(
                    "{attribute} can be from {least} to {most} here, and {score} is not.",
                    attribute=game_term(name),
                    least=allowed[0],
                    most=allowed[-1],
                    score=score,
                )
            )
    return sheet.but(attributes={**sheet.attributes, **wanted})


def assign_typed(game: Game, sheet: Sheet, wanted: dict[str, int]) -> Sheet:
    """As `assign`, and notes whether an array still has scores waiting. Rolled ones may stay as they fell."""
    after, names, placed = assign(game, sheet, wanted), game.attributes.names, sheet.creation.placed
    if sheet.creation.method != "array" or (placed is None and is_rearranged(game, sheet)):
        return after
    waiting = [name for name in names[placed:] if name not in wanted]
    return after.making(placed=names.index(waiting[0])) if len(waiting) > 1 else after


def is_rearranged(game: Game, sheet: Sheet) -> bool:
    """Whether a set that is to be placed stands otherwise than it was dealt."""
    held = unequalized(sheet)
    dealt = held.creation.first_rolled or game.creation.array
    return is_placed(held) and dealt != tuple(map(held.attributes.get, game.attributes.names))


def place(game: Game, sheet: Sheet, attribute: str, score: int) -> Sheet:
    """Gives one attribute its score, as the editor does down the list, and notes how far that has got."""
    after, names = assign(game, sheet, {attribute: score}), game.attributes.names
    placed = names.index(attribute) + 1
    is_part_way = is_placed(sheet) and placed < len(names) - 1  # the last takes what is left
    return after.making(placed=placed) if is_part_way else after


def is_past_unplaced(game: Game, sheet: Sheet, attribute: str) -> bool:
    """Whether placing a score here would skip an attribute that still waits for one."""
    placed = sheet.creation.placed
    return placed is not None and attribute in game.attributes.names[placed + 1 :]


def _still_equalized(before: Sheet, arranged: Sheet) -> Sheet:
    """Equalizing holds for as long as its pair keep the scores that they had."""
    moved, dealt = before.creation.equalized, unequalized(before).attributes
    if not moved or any(arranged.attributes[name] != dealt[name] for name in (moved.lowered, moved.raised)):
        return arranged
    pair = {name: before.attributes[name] for name in (moved.lowered, moved.raised)}
    return arranged.but(attributes=arranged.attributes | pair).making(equalized=moved)


def _arrange(game: Game, sheet: Sheet, wanted: dict[str, int]) -> Sheet:
    have = sorted(sheet.attributes.values(), reverse=True)
    unplaced = [name for name, score in sheet.attributes.items() if wanted.get(name) != score]
    for name, score in wanted.items():
        if name not in unplaced:
            continue
        # From the far end, so that placing in order never disturbs what is already placed.
        holders = [
            n for n in reversed(game.attributes.names) if n in unplaced and sheet.attributes[n] == score
        ]
        if not holders:
            if score in have:
                problem = tr(
                    "There is no other {score} to give {attribute}.", score=score, attribute=game_term(name)
                )
            else:
                problem = tr(
                    "There is no {score} to give {attribute}.", score=score, attribute=game_term(name)
                )
            raise Refusal(sentences(problem, tr("The scores to place are {scores}.", scores=listed(have))))
        sheet = swap(sheet, name, name if name in holders else holders[0])
        unplaced.remove(name)
    return sheet


def swap(sheet: Sheet, first: str, second: str) -> Sheet:
    """The sheet with two attributes' scores traded, and the dice behind them too."""
    sheet = unequalized(sheet)
    scores, dice = sheet.attributes, sheet.creation.dice
    if dice:
        sheet = sheet.making(dice={**dice, first: dice[second], second: dice[first]})
    return sheet.but(attributes={**scores, first: scores[second], second: scores[first]})
