"""A server's settings, and the house rules that it lays over a game."""

import re
from typing import Any, Literal, cast

from bot.language import game_term, tr
from bot.names import OtherNames, exact, listed, pick, quoted, ways_to_type
from bot.refusal import Refusal
from bot.rules.game import METHOD_NAMES, FateRerolls, Game, Method, RollAgain, _game_cache
from bot.rules.game.game_faults import game_faults
from bot.rules.game.game_file import DEFAULT_GAME, read_game
from bot.rules.typed import names_in
from bot.rules.value import Value

Pace = Literal["live", "slow"]
Lateness = Literal["remind", "pass"]  # what a late turn leads to: the GM is told, or it is passed
_IN_PART = "as far as they fit"


class House(Value):
    """None leaves a rule as the game file has it."""

    methods: tuple[Method, ...] | None = None
    roll_order: tuple[str, ...] | None = None
    stat_rerolls: RollAgain | None = None
    point_budget: int | None = None
    fate_rerolls: FateRerolls | None = None


class Settings(Value):
    """What a table has chosen with /rules set."""

    game: str = DEFAULT_GAME
    gm_role: int | None = None
    approval: bool = False
    house: dict[str, House] = {}
    language: str | None = None  # of what the whole table reads; None until a GM has chosen
    plain: bool | None = None  # whether replies leave out bars, marks and strike-throughs
    pace: Pace | None = None
    turn_hours: int | None = None
    late: Lateness | None = None
    timezone: str | None = None
    # Whether a GM has been told that theirs is spoken. It is no rule, so it is not in the ledger.
    language_offered: bool | None = None

    @property
    def is_slow(self) -> bool:
        """Whether the table plays over days."""
        return self.pace == "slow"

    @property
    def hours_a_turn(self) -> int:
        """How long a turn may take at a slow table."""
        return self.turn_hours or 24


def game_under_house_rules(text: str, house: House) -> Game:
    """The game in `text` under these house rules."""
    return _game_cache.get_or_read(text, house, lambda: _under(read_game(text), house))


def game_under_fitting_rules(text: str, house: House) -> Game:
    """The game under those of the house rules that fit it.

    If a GM replaces a shared game file, another campaign's house rules stay, except any that the new file no
    longer supports."""
    if game := cached_game(text, house):
        return game
    try:
        return game_under_house_rules(text, house)
    except Refusal:
        fitting = game_under_house_rules(text, still_fitting(text, house))
        return _game_cache.get_or_read(text, (house, _IN_PART), lambda: fitting)


def cached_game(text: str, house: House, *, strict: bool = False) -> Game | None:
    """The game under these house rules, if it has been read before. `strict` ones must all fit."""
    return _game_cache.get_cached(text, house) or (
        None if strict else _game_cache.get_cached(text, (house, _IN_PART))
    )


def _under(game: Game, house: House) -> Game:
    if house == House():
        return game
    creation, fate = game.creation, game.fate
    if house.methods:
        is_free = creation.manual_is_free or "manual" not in creation.methods
        creation = creation.but(methods=house.methods, manual_is_free=is_free)
    if house.roll_order or house.stat_rerolls:
        if not (roll := creation.roll):
            raise Refusal(
                tr(
                    "{game} has no rolled scores, so roll-order and stat-rerolls do not apply.",
                    game=game.name,
                )
            )
        roll = roll.but(order=house.roll_order or roll.order, again=house.stat_rerolls or roll.again)
        creation = creation.but(roll=roll)
    if house.point_budget is not None:
        if not creation.point_buy:
            raise Refusal(tr("{game} has no point-buy, so point-budget does not apply.", game=game.name))
        creation = creation.but(point_buy=creation.point_buy.but(budget=house.point_budget))
    if house.fate_rerolls:
        fate = fate.but(rerolls=house.fate_rerolls)
    played = game.but(creation=creation, fate=fate)
    for _, problem in game_faults(played):
        raise Refusal(tr("That does not fit {game}: {problem}", game=game.name, problem=problem))
    return played


def still_fitting(text: str, house: House) -> House:
    """The house rules that make sense under a new game file."""
    book = read_game(text)
    for rule, value in house:
        try:
            _under(book, House().but(**{rule: value}))
        except Refusal:
            house = house.but(**{rule: None})
    return house


def flatten_settings(settings: Settings) -> dict[str, Any]:
    """The settings as the ledger has them: "approval", "house.deep-and-dark.point_budget" and so on."""
    values = settings.model_dump(mode="json", exclude_none=True, exclude={"language_offered"})
    by_game = values.pop("house").items()
    return values | {
        f"house.{game}.{rule}": value for game, rules in by_game for rule, value in rules.items()
    }


def rebuild_settings(values: dict[str, Any]) -> Settings:
    """The reverse of `flatten_settings`."""
    settings: dict[str, Any] = {"house": {}}
    for path, value in values.items():
        if value is not None and path.startswith("house."):
            _, game, rule = path.split(".")
            settings["house"].setdefault(game, {})[rule] = value
        elif value is not None:
            settings[path] = value
    return Settings.model_validate(settings)


def read_methods(book: Game, typed: str) -> tuple[Method, ...]:
    """The methods of creation that a GM has typed, out of those that the game has and `manual`."""
    offered = tuple(dict.fromkeys((*book.creation.methods, "manual")))
    if exact(typed, ["all"]):
        return book.creation.methods  # a GM who goes back to the book does not mean to lift its budgets
    spoken: OtherNames = {method: ways_to_type(name) for method, name in METHOD_NAMES.items()}
    chosen = [
        pick(word, METHOD_NAMES, tr("There is no method called {typed}.", typed=quoted(word)), also=spoken)
        for word in names_in(typed, METHOD_NAMES, spoken)
    ]
    if not chosen or not set(chosen) <= set(offered):
        methods = listed(METHOD_NAMES[each] for each in offered)
        raise Refusal(
            tr(
                "The methods of {game} are {methods}. Name those to allow, or “all”.",
                game=book.name,
                methods=methods,
            )
        )
    return cast(tuple[Method, ...], tuple(dict.fromkeys(chosen)))


def read_order(book: Game, typed: str) -> tuple[str, ...]:
    """The order of rolling scores that a GM has typed, with each attribute once."""
    names = book.attributes.names
    if exact(typed, ["book", "default"]):
        return names
    words = names_in(re.sub("->|[→>]", ",", typed), names, book.other_names)
    order = tuple(
        pick(
            word,
            names,
            tr("There is no attribute called {typed}.", typed=quoted(word)),
            also=book.other_names,
        )
        for word in words
    )
    if sorted(order) != sorted(names):
        wrong = listed(game_term(name) for name in names if order.count(name) != 1)
        raise Refusal(
            tr("The order must name every attribute exactly once. Check {attributes}.", attributes=wrong)
        )
    return order
