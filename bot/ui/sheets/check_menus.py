"""The menus that roll a check from a sheet."""

from bot.actions.core.characters import Character, Who, find_controlled
from bot.actions.core.pages import cut_page
from bot.language import game_term, tr
from bot.names import fold
from bot.rules.game import INITIATIVE
from bot.rules.play import checks
from bot.rules.sheets import skills
from bot.ui.frame.controls import control, id_of
from bot.ui.frame.reply import OPTIONS_A_MENU, Button, Menu, Option, Reply, Row, pager
from bot.ui.frame.respond import Interaction, read
from bot.ui.frame.text import bold

_CHECKS_A_PAGE = 4 * OPTIONS_A_MENU


def _check_names(character: Character) -> list[str]:
    game = character.game
    own = skills.alone_by_label(game, character.sheet)
    names = dict.fromkeys([*checks.own_moves(game, character.sheet), *checks.check_names(game), *own])
    return [name for name in names if name != INITIATIVE]


def _menu(character: Character, names: list[str]) -> Menu:
    options = [Option(game_term(name), name) for name in names]
    return Menu(tr("Roll a check"), id_of("check", character.id), options)


def check_rows(character: Character) -> list[Row]:
    """For a sheet: one menu, with untrained skills last, and a button for all checks if they don't fit."""
    game, sheet = character.game, character.sheet

    def is_untrained(name: str) -> bool:
        return bool(game.skill_attributes.get(name)) and name not in sheet.skills

    names = sorted(_check_names(character), key=is_untrained)
    more = (
        [Button(tr("All checks"), list_checks(character.id, 0, False))] if len(names) > OPTIONS_A_MENU else []
    )
    return [_menu(character, names[:OPTIONS_A_MENU]), more]


@control("checks")
async def list_checks(interaction: Interaction, character_id: int, page: int, in_place: bool) -> None:
    """Every check of a character's, from A to Z. A further page is drawn `in_place` of the last."""

    def show(character: Character) -> Reply:
        names = sorted(_check_names(character), key=lambda name: fold(game_term(name)))
        listed, shown, pages = cut_page(page, names, _CHECKS_A_PAGE)
        rows: list[Row] = [
            _menu(character, listed),
            pager(shown, pages, lambda number: list_checks(character_id, number, True)),
        ]
        return Reply(tr("Which check does {name} roll?", name=bold(character.name)), rows, replaces=in_place)

    await read(interaction, lambda table: find_controlled(table, Who(id=character_id)), show, private=True)
