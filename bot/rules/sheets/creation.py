"""Starting, steering and finishing a character."""

import json
import zlib

from bot.language import game_term, sentences, tr
from bot.names import did_you_mean, exact, listed, quoted
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import METHOD_NAMES, ROLLED_METHODS, Game, Method
from bot.rules.sheets import abilities, purses, skill_figures, skills
from bot.rules.sheets.sheet import CreationState, Sheet
from bot.rules.sheets.stats import settle_maximums


def methods(game: Game, *, rolled: bool) -> list[Method]:
    """The game's ways of making scores: either those with dice, or those without."""
    return [method for method in game.creation.methods if (method in ROLLED_METHODS) == rolled]


def choose_method(game: Game, wanted: Method | None, *, rolled: bool) -> Method:
    """The wanted method, or the game's first. One that the table does not use is refused."""
    offered = methods(game, rolled=rolled)
    if offered and wanted in (None, *offered):
        return wanted or offered[0]
    if wanted:
        unused = tr(
            "The {method} method is not in use for {game} at this table.",
            method=METHOD_NAMES[wanted],
            game=game.name,
        )
    elif rolled:
        unused = tr("Rolled scores are not in use for {game} at this table.", game=game.name)
    else:
        unused = tr("Built scores are not in use for {game} at this table.", game=game.name)
    if offered:
        advice = tr("Choose {choices}.", choices=listed((METHOD_NAMES[each] for each in offered), "or"))
    else:
        advice = tr("Use {command}.", command="/build new" if rolled else "/roll-stats")
    allow = tr(
        "To copy in a character from paper, ask a GM for /rules set methods:{methods}.",
        methods=", ".join([*game.creation.methods, "manual"]),
    )
    raise Refusal(sentences(unused, advice, allow if wanted == "manual" else None))


def blank(game: Game, name: str, making: CreationState) -> Sheet:
    """A sheet with average scores."""
    scores = dict.fromkeys(game.attributes.names, game.attributes.average)
    sheet = Sheet(
        game=game.id, name=limits.name(name), attributes=scores, fate=game.fate.start, creation=making
    )
    return settle_maximums(game, sheet)


def start(game: Game, name: str, wanted: Method | None) -> Sheet:
    """A new sheet whose scores are not rolled, as its method deals them."""
    method = choose_method(game, wanted, rolled=False)
    copied = (method == "manual" and game.creation.manual_is_free) or None
    sheet = blank(game, name, CreationState(method=method, finished=False, copied=copied))
    names = game.attributes.names
    if method == "array":
        sheet = sheet.but(attributes=dict(zip(names, game.creation.array, strict=True)))
    elif method == "point-buy":
        sheet = sheet.but(attributes={name: score_range(game, sheet, name).start for name in names})
    return with_full_pools(game, sheet)


def with_full_pools(game: Game, sheet: Sheet) -> Sheet:
    """With every pool full."""
    return settle_maximums(game, sheet.but(pools={}))


def score_range(game: Game, sheet: Sheet, attribute: str) -> range:
    """The scores that can be bought, or typed in by hand."""
    lowest, highest = game.attributes.lowest, game.highest_score(attribute, sheet.race)
    buy = game.creation.point_buy
    if sheet.creation.method != "point-buy" or not buy:
        return range(lowest, highest + 1)
    if buy.prices:
        return range(min(*buy.prices, highest), min(max(buy.prices), highest) + 1)
    return range(min(lowest if buy.lowest is None else buy.lowest, highest), highest + 1)


def require_open(sheet: Sheet) -> None:
    """Refuses a step of creation to a character who is finished."""
    if sheet.creation.finished:
        raise Refusal(
            tr(
                "{name} is finished. Raise things with /expoints spend, or ask a GM for /sheet set.",
                name=sheet.name,
            )
        )


def require_legal(game: Game, before: Sheet, after: Sheet) -> None:
    """Refuses a step that overspends, or leaves an ability without what it needs. What was wrong already,
    as after a GM lowers the budget, may be put right a step at a time."""
    for problem in sorted(abilities.unsupported(game, after) - abilities.unsupported(game, before)):
        raise Refusal(problem)
    owed = purses.debts(game, before)
    for name, debt in purses.debts(game, after).items():
        if debt > owed.get(name, 0):
            raise Refusal(_describe_overspending(game, after, name))


def _describe_overspending(game: Game, sheet: Sheet, name: str) -> str:
    held = purses.purses(game, sheet)
    purse = held[name]

    def spent_of(kind: str) -> str:
        # Translators: {spent} has its noun, as in “22 skill ranks of 20”.
        return tr(
            "{spent} of {most}",
            spent=purses.so_many(kind, held[kind].spent, game.words),
            most=held[kind].holds,
        )

    over = [name] if name != "faults" else [each for each, p in held.items() if p.left < 0 and p.rate]
    if not over:
        return tr(
            "That fault's points have become {Expoints} already. Take another fault worth {worth} first.",
            worth=-purse.left,
        )
    if name == "faults":
        advice = tr(
            "Going over would need {needed}, and {name} would have {held}. "
            "Spend less, or take a fault first.",
            needed=purses.so_many(name, purse.spent, game.words),
            name=sheet.name,
            held=purse.holds,
        )
    elif name == "scores" and sorted(sheet.attributes.values()) == sorted(game.creation.array):
        advice = tr(
            "Those scores are the standard array, which at the book's own prices costs {cost}. "
            "Use /build new method:array, or ask a GM for /rules set point-budget:{cost}.",
            cost=purse.spent,
        )
    else:
        advice = tr("Take back {excess} somewhere.", excess=-purse.left)
    return sentences(tr("That comes to {spending}.", spending=listed(map(spent_of, over))), advice)


def with_race(game: Game, sheet: Sheet, race: str | None, size: int | None) -> Sheet:
    """A listed race brings its Size. Any other race is a name and a Size."""
    if not (game.races or game.sizes):
        raise Refusal(tr("{game} has no races or Sizes. Leave those out.", game=game.name))
    name = sheet.race if race is None else exact(race, game.races, game.other_names) or limits.name(race)
    usual = game.races[name].size if name in game.races else None
    if size is None and usual is None and game.sizes:
        missing = tr("{typed} is not a listed race.", typed=quoted(name or ""))
        offer = did_you_mean(name or "", game.races, game.other_names)
        raise Refusal(sentences(missing, offer, tr("For another race, give its size too.")))
    size = require_size(game, (usual or 0) if size is None else size)
    for attribute, score in sheet.attributes.items():
        if score > (highest := game.highest_score(attribute, name)):
            raise Refusal(
                tr(
                    "{attribute} is {score}, and that race's maximum is {most}. "
                    "Lower it, or choose another race.",
                    attribute=game_term(attribute),
                    score=score,
                    most=highest,
                )
            )
    return sheet.but(race=name, size=size, size_typed=bool(game.sizes) and size != usual)


def require_size(game: Game, size: int) -> int:
    """Gives the Size back, or refuses one that the game does not have."""
    if not game.sizes and size:
        raise Refusal(tr("{game} has no Sizes. Leave that out.", game=game.name))
    if game.sizes and size not in game.sizes:
        raise Refusal(
            tr(
                "There is no Size {size}. Sizes run from {least} to {most}.",
                size=size,
                least=min(game.sizes),
                most=max(game.sizes),
            )
        )
    return size


def with_typed_ranks(game: Game, sheet: Sheet, text: str) -> Sheet:
    """With the ranks bought that a list such as `stealth 4, bows 3` asks for."""
    skills.rules_of(game)
    seen = set()
    for name, given in skill_figures.read_list(text, tr("stealth 4, bows 3, occupation: sailor 2")):
        skill = skills.find_new(game, sheet, name) or skills.find(game, sheet, name)
        if skill in seen:
            raise Refusal(tr("{name} is named twice. Give it once.", name=skills.word_name(game, skill)))
        seen.add(skill)
        is_from_paper = sheet.creation.copied and skill_figures.has_figure(game, skill)
        sheet = with_skill(game, sheet, skill, given._replace(per_cent=True) if is_from_paper else given)
    return sheet


def with_skill(game: Game, sheet: Sheet, skill: str, given: skill_figures.Given) -> Sheet:
    """With a skill bought up or down to so many ranks, or to a whole figure."""
    if not skill_figures.is_figure(game, skill, given):
        bought = skills.buy_ranks(game, sheet, skill, given.number)
        return skill_figures.with_ranks_alone(bought, skill, given.number)
    take = skill_figures.with_figure if sheet.creation.copied else skill_figures.buy_figure
    return take(game, sheet, skill, given.number)


def low_scores(game: Game, sheet: Sheet) -> list[str]:
    """Those under what the game advises."""
    buy = game.creation.point_buy
    return [name for name, score in sheet.attributes.items() if buy and score < buy.advised]


def expoints_from_finishing(game: Game, sheet: Sheet) -> int:
    """The Expoints that finishing now would earn."""
    return purses.unspent(game, sheet).get("faults", 0) if game.creation.unspent_faults == "expoints" else 0


def finish(game: Game, sheet: Sheet) -> Sheet:
    """The sheet out of creation. What is unspent lapses or becomes Expoints, and a debt is refused."""
    require_open(sheet)
    for name in purses.debts(game, sheet):
        raise Refusal(_describe_overspending(game, sheet, name))
    left, gained = purses.balances(game, sheet), expoints_from_finishing(game, sheet)
    if gained:
        left["faults"] -= gained
    expoints = sheet.expoints.but(earned=sheet.expoints.earned + gained)
    lapsed = {name: amount for name, amount in left.items() if amount}
    return with_raises(game, sheet).but(expoints=expoints).making(finished=True, left=lapsed, placed=None)


def raises_due(game: Game, sheet: Sheet) -> dict[str, int]:
    """By attribute, all that a character's race and their increases add."""
    of_race = game.races[sheet.race].scores if sheet.race in game.races else {}
    return {name: of_race.get(name, 0) + sheet.increases.get(name, 0) for name in of_race | sheet.increases}


def with_raises(game: Game, sheet: Sheet) -> Sheet:
    """With those in the scores. Until creation ends they are kept apart from what is placed or bought."""
    due, added = raises_due(game, sheet), sheet.creation.raised or {}
    if sheet.creation.finished or due == added:
        return sheet
    lowest, highest = game.attributes.lowest, game.attributes.highest
    scores = {
        name: max(lowest, min(highest, score + due.get(name, 0) - added.get(name, 0)))
        for name, score in sheet.attributes.items()
    }
    return sheet.but(attributes=scores).making(raised=due or None)


def with_score_raised(sheet: Sheet, attribute: str) -> Sheet:
    """A finished character, with the point of an increase added."""
    added = sheet.creation.raised or {}
    sheet = sheet.but(attributes=sheet.attributes | {attribute: sheet.attributes[attribute] + 1})
    return sheet.making(raised=added | {attribute: added.get(attribute, 0) + 1})


def lacks_race(game: Game, sheet: Sheet) -> bool:
    """Whether the game has races, and the character none."""
    return bool(game.races) and not sheet.race


def is_incomplete(game: Game, sheet: Sheet) -> bool:
    """Whether finishing now would leave points unspent, scores unplaced or the race unchosen."""
    is_placing = sheet.creation.placed is not None
    return any(purses.unspent(game, sheet).values()) or is_placing or lacks_race(game, sheet)


def reopen(game: Game, sheet: Sheet) -> Sheet:
    """What lapsed comes back; what was bought since stays paid for."""
    if not sheet.creation.finished:
        raise Refusal(tr("{name} is still in creation. /build finish ends it.", name=sheet.name))
    return purses.rebalance(game, sheet, sheet.creation.left).making(finished=False, left={})


def fingerprint(sheet: Sheet) -> int:
    """Differs if anything that a GM would look at before approving differs."""
    chosen = sheet.model_dump(mode="json", include={"attributes", "skills", "abilities", "race", "size"})
    if sheet.skill_points:  # only then, so that the Approve buttons on old messages still fit
        chosen["skill_points"] = sheet.skill_points
    if sheet.classes:
        chosen |= {"classes": sheet.classes, "features": sheet.features}
    return zlib.crc32(json.dumps(chosen, sort_keys=True).encode())
