import tracemalloc

import pytest

from bot.names import fold
from bot.refusal import Refusal
from bot.rules import limits
from bot.rules.game import _game_cache
from bot.rules.game.game_file import bundled, decode, read_game, read_upload
from bot.rules.sheets import story
from bot.rules.sheets.sheet_file import read_sheet, write_sheet
from bot.rules.sheets.validity import check_sheet
from bot.ui.frame.text import escape
from tests.hostile import DEEP_FILE, densest_game, refused_game_files, refused_sheets
from tests.sheets import DEEP, LEGACY, at_every_limit

GAME_FILES, SHEETS = refused_game_files(), refused_sheets()


@pytest.mark.parametrize("name", GAME_FILES)
def test_a_costly_game_file_is_refused_with_its_cause(name):
    data, cause = GAME_FILES[name]
    with pytest.raises(Refusal, match=cause):
        read_upload(decode(data))


@pytest.mark.parametrize("name", SHEETS)
def test_a_costly_sheet_is_refused_with_its_cause(name):
    data, cause = SHEETS[name]
    with pytest.raises(Refusal, match=cause):
        read_sheet(data, lambda _: LEGACY)


def test_dots_and_brackets_in_words_count_for_nothing():
    words = "a." * 15 + "[" * 15
    prompts = [f'"{words}\\""', f"'{words}'", f'"""\n{words}"\n"""', f"'''{words}''''"]
    form = "".join(f"Field{number} = {prompt}  # {words}\n" for number, prompt in enumerate(prompts))
    assert len(read_game(f"{DEEP_FILE}[story.More]\n{form}").story["More"]) == 4


def kept_after(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("function", [fold, escape])
def test_long_texts_are_not_kept(function):
    assert kept_after(lambda: all(function(f"{number}{'é' * 6_000}") for number in range(200))) < 50_000


def test_a_score_that_is_refused_is_not_kept():
    DEEP.bonus(10**8)
    assert 10**8 not in DEEP.known_bonuses


def test_the_games_that_are_kept_are_weighed_at_no_less_than_they_take():
    many_entries = "".join(f"T{number}={{}}\n" for number in range(180))
    for text in (
        densest_game("weighed").decode(),
        bundled()["immortal-legacy"].replace("[abilities.trumps]\n", f"[abilities.trumps]\n{many_entries}"),
    ):
        taken = kept_after(lambda text=text: read_game(text))
        assert taken <= _game_cache._games[text, None][1]


def test_the_largest_sheet_of_the_largest_game_imports():
    letter = "𝔸"  # four bytes
    forms = "".join(
        f"[story.F{form}]\n" + "".join(f'"{letter * 29}{form}x{field}" = ""\n' for field in range(5))
        for form in range(4)
    )
    game = read_game(
        bundled()["immortal-legacy"].partition('[story."')[0].replace('idea = "The idea"', "") + forms
    )
    sheet = check_sheet(
        game, story.write(at_every_limit(game, letter), {"Portrait": "https://a.bc/" + "d" * 980})
    )
    held = sheet.abilities.items()
    sheet = sheet.but(
        abilities={n: one.but(takes=tuple(t.but(amount=10**6) for t in one.takes)) for n, one in held}
    )
    data = write_sheet(sheet)
    assert len(data) > limits.UPLOAD_BYTES
    assert read_sheet(data, lambda _: game).sheet == sheet
