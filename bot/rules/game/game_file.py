"""Reading a game from its TOML. The file is data: nothing in it is run."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from importlib import resources
from itertools import accumulate
from typing import Any

from pydantic import ValidationError

from bot.language import tr
from bot.rules import limits
from bot.rules.game import Game, _game_cache
from bot.rules.game.game_faults import game_faults
from bot.rules.value import MOST_FAULTS, WHOLE_FILE, Fault, FaultyFile, faults_of, normalize_text

DEFAULT_GAME = "deep-and-dark"
_WHAT = tr("That game file can't be used.")
# Text pasted from a web page has no-break spaces, which TOML refuses and nobody can see.
_ODD_SPACE = re.compile(r"[^\S\r\n\t ]")
# A string or a comment. One that is never closed runs to the end, so nothing is searched twice.
_WORDS = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*|'''
    r"'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*'?",
    re.DOTALL,
)
_TOO_MANY_DOTS = re.compile(rf"(?:\.[^.=,\n]*+){{{limits.FILE_DEPTH}}}")


@cache
def bundled() -> dict[str, str]:
    """The text of each game that ships with the bot, by id."""
    files = sorted((resources.files("data") / "games").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): file.read_text("utf-8")
        for file in files
        if file.name.endswith(".toml")
    }


def decode(data: bytes) -> str:
    """The text of an uploaded game file. One that is too large, or not UTF-8, is refused."""
    limits.upload(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = tr("this is not UTF-8; save the file as UTF-8")
        raise FaultyFile(_WHAT, [(tr("line {line}", line=line), problem)]) from None


def read_game(text: str) -> Game:
    """The game in a file's text, or a refusal with each fault and its place."""
    return _game_cache.get_or_read(text, None, lambda: _read(text))


def read_upload(text: str) -> Game:
    """As `read_game`, under a limit that a file which is already stored is not held to."""
    bare = _bare(text)
    # Each of these signs brings a value or a table with it; a table's entry has two of them.
    values = max(bare.count("="), bare.count(",")) + sum(map(bare.count, ".[{"))
    _require_shallow(bare)
    if values > limits.GAME_VALUES:
        problem = tr("it has more than {most:,} values and tables", most=limits.GAME_VALUES)
        raise FaultyFile(_WHAT, [(WHOLE_FILE, problem)])
    return read_game(text)


def _bare(text: str) -> str:
    """The text without its strings and comments, and with its lines where they were."""
    return _WORDS.sub(lambda words: "\n" * words[0].count("\n"), text)


def _require_shallow(bare: str) -> None:
    """Before the parser sees it, as the cost of a dotted key grows with the square of its length."""
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", bare))
    if dotted := _TOO_MANY_DOTS.search(bare):
        line = bare.count("\n", 0, dotted.start()) + 1
        problem = tr("a key has {most} parts at most", most=limits.FILE_DEPTH)
        raise FaultyFile(_WHAT, [(tr("line {line}", line=line), problem)])
    if max(accumulate(steps), default=0) > limits.FILE_DEPTH:
        raise FaultyFile(_WHAT, [(WHOLE_FILE, tr("it is nested too deeply to be a game"))])


def _read(text: str) -> Game:
    _require_shallow(_bare(text))
    faults: list[Fault] = []
    try:
        settings = _tidied(tomllib.loads(_ODD_SPACE.sub(" ", text)), "", faults)
    except ValueError as error:
        raise FaultyFile(_WHAT, [(tr("not TOML"), str(error)[:200])]) from None
    game = _validated(settings, faults)
    if faults := faults + game_faults(game):
        raise FaultyFile(_WHAT, faults)
    return game


def _validated(settings: dict[str, Any], faults: list[Fault]) -> Game:
    """Where a number or a keyword was wanted, a number in quotes or a keyword in any case will do."""
    try:
        return Game.model_validate(settings)
    except ValidationError as error:
        found = error.errors(include_url=False, include_context=False)[:MOST_FAULTS]
        if not sum(_mend(settings, each["loc"], each["type"], each["input"]) for each in found):
            raise FaultyFile(_WHAT, faults + faults_of(error, Game)) from None
    try:
        return Game.model_validate(settings)
    except ValidationError as error:
        raise FaultyFile(_WHAT, faults + faults_of(error, Game)) from None


def _mend(table: Any, place: tuple[int | str, ...], problem: str, given: object) -> bool:
    if not isinstance(given, str) or "[key]" in place or problem == "extra_forbidden":
        return False
    is_number = re.fullmatch(r"[-+−]?[0-9]{1,10}", given)
    if not (is_number or problem == "literal_error"):
        return False
    with suppress(LookupError, TypeError):  # the place may be in what a short form stands for
        for step in (each for each in place if not str(each).startswith("<")):
            if table[step] == given:
                table[step] = int(given.replace("−", "-")) if is_number else given.lower()
                return True
            table = table[step]
    return False


def _tidied(value: Any, place: str, faults: list[Fault]) -> Any:
    if isinstance(value, str):
        return normalize_text(value)
    if isinstance(value, list):
        return [_tidied(item, place, faults) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        name = normalize_text(key)
        inner = f"{place}.{name}".lstrip(".")[:200]
        if name in table:
            faults.append((inner, tr("this is given twice")))
        table[name] = _tidied(item, inner, faults)
    return table
