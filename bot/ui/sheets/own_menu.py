"""What a player does with a sheet, as one menu."""

from itertools import product

from bot.actions.core.characters import Character
from bot.language import tr
from bot.rules import limits
from bot.rules.fight import gear
from bot.rules.game import Game
from bot.rules.sheets import stats
from bot.ui import shortcuts
from bot.ui.frame.reply import Button, Input, Menu
from bot.ui.group.awards import LEVEL_UP
from bot.ui.shortcuts import Shortcut, optional

_NAME, _AMOUNT = Input("name", tr("Name")), Input("amount", tr("How much"))
_SHORT = "short"
_OF_A_WEAPON = {
    "skill": Input("skill", tr("Skill")),
    "harm": Input("harm", tr("Harm")),
    "dice": optional("dice", tr("Dice")),  # which one from a library comes with
    "ap": Input("ap", tr("Cost")),
}
_OF_A_SPELL = (
    Input("element", tr("Element")),
    optional("save", tr("Resisted with")),
    optional("harm", tr("Harm")),
    optional("heals", tr("Healing")),
)


def _weapon(needed: list[str]) -> Shortcut:
    return Shortcut(
        "-".join(["my-weapon", *needed]),
        tr("Add a weapon"),
        "gear weapon",
        [_NAME, *(_OF_A_WEAPON[option] for option in needed), optional("ranged", tr("Shot or thrown"))],
        suits=lambda game: game.attack and gear.options_of(game)[0] == needed,
    )


def _has_slots(game: Game) -> bool:
    return not game.spells and bool(game.library or game.levelling.slots)


_HEALTH = shortcuts.register(
    Shortcut("my-damage", tr("Take damage"), "hp damage", [_AMOUNT]),
    Shortcut("my-heal", tr("Heal"), "hp heal", [_AMOUNT]),
    Shortcut(
        "my-forward",
        tr("Take +1 forward"),
        "effect add",
        [Input("name", tr("Name"), tr("What gives it"))],
        {"modifies": "all +1", "ends": "next-roll"},
        lambda game: game.checks and game.checks.bands,
    ),
    Shortcut(
        "my-move",
        tr("Add a move"),
        "action add",
        [
            _NAME,
            Input("hit", tr("Roll plus"), tr("An attribute, or a number")),
            Input(
                "text",
                tr("What happens"),
                tr("On a 10 or more, on a 7 to 9, and on a miss"),
                longest=limits.TEXT,
            ),
        ],
        suits=lambda game: game.has_moves,
    ),
    Shortcut(
        "my-short-rest", tr("Take a short rest"), "rest", (), {"kind": _SHORT}, lambda g: _SHORT in g.rests
    ),
    Shortcut("my-night", tr("Take a night's rest"), "rest"),
    Shortcut(
        "my-rest",
        tr("Take another kind of rest"),
        "rest",
        [Input("kind", tr("Kind of rest"))],
        suits=lambda game: game.rests.keys() - {_SHORT},
    ),
    Shortcut("my-item", tr("Add an item"), "item add", [_NAME, optional("quantity", tr("How many"))]),
)
_GEAR = shortcuts.register(
    *(
        _weapon([option for option in options if option])
        for options in product(("skill", ""), ("harm", "dice"), ("ap", ""))
    ),
    Shortcut(
        "my-armour",
        tr("Add armour"),
        "gear armour",
        [_NAME, optional("bonus", tr("Protection"))],
        suits=lambda game: game.attack and game.attack.armour,
    ),
    Shortcut(
        "my-slot-spell",
        tr("Add a spell"),
        "spell add",
        [_NAME, optional("level", tr("Level"))],
        suits=_has_slots,
    ),
)
_OF_A_CASTER = shortcuts.register(
    Shortcut(
        "my-spell", tr("Add a spell"), "spell add", [_NAME, *_OF_A_SPELL], suits=lambda game: game.spells
    )
)
_COUNTER, SPEND = shortcuts.register(
    Shortcut(
        "my-counter",
        tr("Add a counter"),
        "pool add",
        [_NAME, Input("maximum", tr("How many")), optional("rest", tr("Refilled by a rest"))],
    ),
    Shortcut("my-expoints", tr("Spend {Expoints}"), "expoints show", suits=lambda game: game.sells_anything),
)
_KEEPING = shortcuts.register(
    Shortcut("my-words", tr("Edit the name and story"), "sheet edit"),
    Shortcut("my-print", tr("Print the sheet"), "sheet print"),
    Shortcut("my-export", tr("Export the sheet"), "sheet export"),
)


def _kit(character: Character) -> tuple[Shortcut, ...]:
    return _GEAR + (_OF_A_CASTER if stats.casting_attribute(character.game, character.sheet) else ())


def kit_buttons(character: Character) -> list[Button]:
    """The forms for a weapon, armour and a spell, as far as the character can have those."""
    return [shortcuts.button(each, character.id) for each in _kit(character) if each.suits(character.game)]


def own_menu(character: Character) -> Menu:
    """The menu under a sheet. Each line's command decides who may use it."""
    offered = (*_HEALTH, *_kit(character), _COUNTER, LEVEL_UP, SPEND, *_KEEPING)
    return shortcuts.menu(tr("Do something else"), offered, character.game, character.id)
