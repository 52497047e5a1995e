"""Rolled scores: rolling a set, judging it, rolling again and equalizing."""

import re
from itertools import islice

from bot.dice import Source
from bot.language import game_term, joined, sentences, tr, tr_plural
from bot.names import exact, listed
from bot.refusal import Refusal
from bot.rules.game import METHOD_NAMES, ROLLED_METHODS, Game, Method, StatRoll
from bot.rules.sheets import creation
from bot.rules.sheets.sheet import CreationState, Equalized, Rolled, Sheet
from bot.rules.typed import names_in


def _rule(game: Game) -> StatRoll:
    if not game.creation.roll:
        raise Refusal(tr("Scores are not rolled in {game}. Use /build new.", game=game.name))
    return game.creation.roll


def order(game: Game) -> tuple[str, ...]:
    """The attributes, in the order in which their scores are rolled."""
    roll = game.creation.roll
    return roll.order if roll and roll.order else game.attributes.names


def roll_score(game: Game, source: Source) -> Rolled:
    """Throws the dice of one score."""
    rule = _rule(game)
    faces = sorted(islice(source(rule.sides), rule.dice), reverse=True)
    return Rolled(
        kept=tuple(faces[: rule.keep]),
        dropped=tuple(faces[rule.keep :]),
        times=rule.times if rule.times > 1 else None,
    )


def start(game: Game, name: str, wanted: Method | None, set_number: int | None, source: Source) -> Sheet:
    """A new sheet in creation, with a set of scores just rolled."""
    making = CreationState(method=creation.choose_method(game, wanted, rolled=True), finished=False)
    return creation.with_full_pools(
        game, _with_set(game, creation.blank(game, name, making), set_number, source)
    )


def _with_set(game: Game, sheet: Sheet, set_number: int | None, source: Source) -> Sheet:
    dice = {name: roll_score(game, source) for name in order(game)}
    scores = {name: dice[name].score for name in game.attributes.names}
    first = tuple(scores.values())
    return sheet.but(attributes=scores).making(
        dice=dice,
        first_rolled=first,
        set_number=set_number,
        counts_as_first=None,
        equalized=None,
        placed=None,
    )


def unfit_reasons(game: Game, sheet: Sheet) -> list[str]:
    """Why the game calls this set too weak to play. A fit set has no reasons."""
    rule, making = game.creation.unfit, sheet.creation
    if not making.first_rolled:
        return []
    scores = making.first_rolled if rule.as_first_rolled else tuple(sheet.attributes.values())
    reasons: list[str] = []
    modifier_sum = sum(map(game.bonus, scores))
    if rule.modifier_sum is not None and modifier_sum <= rule.modifier_sum:
        reasons.append(tr("its modifiers sum to {total}", total=modifier_sum))
    low = sum(score <= rule.low_score for score in scores) if rule.low_score is not None else 0
    if low >= rule.low_count:
        reasons.append(
            tr_plural(
                "{count} score is {low} or less", "{count} scores are {low} or less", low, low=rule.low_score
            )
        )
    return reasons


def against_the_rule(game: Game, sheet: Sheet) -> bool:
    """Whether this is a later set, at a table where the first one stands."""
    roll, making = game.creation.roll, sheet.creation
    return bool(
        roll and roll.again == "never" and (making.set_number or 0) > 1 and not making.counts_as_first
    )


def as_successor(successor: Sheet, predecessor: Sheet) -> Sheet:
    """The successor, whose set counts as a first if their player rolled none between it and the
    predecessor's. While the predecessor was in play, nobody could tell what that set was for."""
    before = predecessor.creation.set_number
    is_next = before and successor.creation.set_number == before + 1
    return successor.making(counts_as_first=True) if is_next else successor


def may_roll_again(game: Game, sheet: Sheet) -> bool:
    """Whether the table's rule lets this sheet's set be replaced."""
    rule = game.creation.roll
    if not rule or sheet.creation.method not in ROLLED_METHODS or sheet.creation.finished:
        return False
    if sheet.expoints.spent:  # a new set would wipe out what they bought
        return False
    return rule.again == "free" or (rule.again == "unfit" and bool(unfit_reasons(game, sheet)))


def roll_again(game: Game, sheet: Sheet, set_number: int, source: Source) -> Sheet:
    """The sheet with a new set of scores, or a refusal that says why the old one stays."""
    if sheet.expoints.spent:
        raise Refusal(
            tr(
                "{name} has spent {Expoints} on this set, so it stays. /roll-stats makes a new character.",
                name=sheet.name,
            )
        )
    if not may_roll_again(game, sheet):
        if _rule(game).again == "unfit":
            allowed = tr("At this table a set is rolled again only if it is unfit, and this one is fit.")
        else:
            allowed = tr("At this table a set is never rolled again.")
        raise Refusal(sentences(allowed, tr("Keep it, or ask a GM about stat-rerolls.")))
    return _with_set(game, sheet, set_number, source)


def _move(sheet: Sheet, lowered: str, raised: str, points: int) -> Sheet:
    scores = sheet.attributes
    return sheet.but(
        attributes={**scores, lowered: scores[lowered] - points, raised: scores[raised] + points}
    )


def unequalized(sheet: Sheet) -> Sheet:
    """The sheet with any points that were moved between a pair put back."""
    moved = sheet.creation.equalized
    return _move(sheet, moved.raised, moved.lowered, moved.points).making(equalized=None) if moved else sheet


def equalizations(game: Game, sheet: Sheet) -> list[Equalized]:
    """Every move still open. Each point must bring the pair closer, so it needs a gap of 2."""
    rule, making = game.creation.equalize, sheet.creation
    if not rule or making.method not in ROLLED_METHODS or making.finished:
        return []
    done = making.equalized
    moves = []
    for pair in rule.pairs:
        raised, lowered = sorted(pair, key=sheet.attributes.__getitem__)
        if not done or (done.lowered, done.raised) == (lowered, raised):
            gap = sheet.attributes[lowered] - sheet.attributes[raised]
            most = min(gap // 2, rule.moves - (done.points if done else 0))
            moves += [Equalized(lowered=lowered, raised=raised, points=n) for n in range(1, most + 1)]
    return moves


def find_pair(game: Game, typed: str) -> tuple[str, str]:
    """The tied pair of attributes that the player means, by one of its names or both."""
    if not game.creation.equalize:
        raise Refusal(tr("{game} has no equalizing.", game=game.name))
    pairs, names, also = game.creation.equalize.pairs, game.attributes.names, game.other_names
    words = [typed] if exact(typed, names, also) else names_in(re.sub(r"[-+]", " ", typed), names, also)
    named = set(map(game.find_attribute, words))
    for pair in pairs:
        if named and named <= set(pair):
            return pair
    tied = listed(joined("/", map(game_term, pair)) for pair in pairs)
    raise Refusal(tr("That is not a tied pair. The pairs are {pairs}.", pairs=tied))


def equalize(game: Game, sheet: Sheet, pair: tuple[str, str], points: int) -> Sheet:
    """Moves points from the higher score of a pair to the lower, or says why they can't move."""
    making, moves = sheet.creation, equalizations(game, sheet)
    done = making.equalized
    for move in moves:
        if move.lowered in pair and move.points == points:
            total = move.but(points=points + (done.points if done else 0))
            return _move(sheet, move.lowered, move.raised, points).making(equalized=total)
    if making.method not in ROLLED_METHODS:
        raise Refusal(
            tr(
                "Only rolled scores can be equalized, and {name}'s come from the {method} method.",
                name=sheet.name,
                method=METHOD_NAMES[making.method],
            )
        )
    if done and done.lowered not in pair:
        raise Refusal(
            tr(
                "Only one pair can be equalized, and {name} chose {pair}. "
                "Take that back in /build assign to choose another.",
                name=sheet.name,
                pair=joined("/", map(game_term, (done.lowered, done.raised))),
            )
        )

    def scored(name: str) -> str:
        return joined(" ", [game_term(name), sheet.attributes[name]])

    first, second = map(scored, pair)
    if any(move.lowered in pair for move in moves):
        raise Refusal(
            tr("{first} and {second} can move only 1 point. Use points:1.", first=first, second=second)
        )
    if done and game.creation.equalize and done.points >= game.creation.equalize.moves:
        raise Refusal(
            tr(
                "{name} has already moved {points}, which is the most that equalizing allows.",
                name=sheet.name,
                points=done.points,
            )
        )
    others = [
        joined(" / ", [scored(move.lowered), scored(move.raised)]) for move in moves if move.points == 1
    ]
    close = tr("{first} and {second} are already as close as they can get.", first=first, second=second)
    raise Refusal(sentences(close, tr("Try {choices}.", choices=listed(others, "or")) if others else None))
