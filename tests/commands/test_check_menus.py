"""Every check can be rolled by tapping on a sheet."""

import pytest

from bot.rules.game.game_file import bundled, read_game
from bot.rules.play.checks import check_names


def check_menus(seen):
    return [menu for menu in seen.menus if menu["placeholder"] != "Do something else"]


def offered(seen):
    return {option["value"] for menu in check_menus(seen) for option in menu["options"]}


@pytest.mark.parametrize("game", bundled())
async def test_every_check_is_in_a_menu(play, game):
    await play.gm.types("rules set", game=game)
    await play.ada.builds("Mira")
    seen = await play.ada.types("sheet show")
    assert ("All checks" in seen.buttons) == (game in ("immortal-legacy", "5e"))
    if "All checks" in seen.buttons:
        assert (await play.ben.presses(seen, "All checks")).refused
        seen = await play.ada.presses(seen, "All checks")
    assert offered(seen) == set(check_names(read_game(bundled()[game]))) - {"Initiative"}
    last = check_menus(seen)[-1]
    name = last["options"][-1]["label"]
    assert f"Mira · {name}" in await play.ada.picks(seen, last["placeholder"], name)


async def test_more_checks_than_a_message_holds_are_paged(play):
    names = [f"Knack {number}" for number in range(50)]
    bases = "".join(f'"Trade {number}" = 1\n' for number in range(50))
    text = bundled()["d20"].replace("[skills.of]", f"names = {names}\n[skills.base]\n{bases}[skills.of]")
    await play.gm.types("rules import", file=("many.toml", text.encode()))
    await play.ada.builds("Mira")
    first = await play.ada.presses(await play.ada.types("sheet show"), "All checks")
    found = offered(first)
    found |= offered(await play.ada.presses(first, "More"))
    assert found == set(check_names(read_game(text))) - {"Initiative"}
