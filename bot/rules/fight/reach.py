"""Which of a character's attacks suits a target's distance on a map."""

from fractions import Fraction

from bot.rules.fight import deeds
from bot.rules.game import Game
from bot.rules.maps import measures
from bot.rules.sheets.kit import Action, Deed, Weapon
from bot.rules.sheets.sheet import Sheet

_CELLS_OF_A_LONG_REACH = 2


def other_attacks(game: Game, sheet: Sheet) -> list[str]:
    """What could take the place of the usual attack: ranged weapons, other weapons, and then actions."""
    actions = [
        name
        for name in deeds.attacks_at_will(game, sheet)
        if not (sheet.actions[name].follows or sheet.actions[name].area)
    ]
    return [*sorted(sheet.weapons, key=lambda name: not sheet.weapons[name].ranged), *actions]


def reach_of(game: Game, sheet: Sheet, deed: Deed) -> Fraction | None:
    """How far all of an attack reaches, if that is known."""
    held = deeds.of_sheet(sheet)
    parts = [held[step.name] for step in deed.steps] if isinstance(deed, Action) and deed.steps else [deed]
    known = [most for each in parts if (most := measures.range_of(game, sheet, each))]
    return max(min(known), game.map.cell_length) if known else None


def is_melee(most: Fraction | int, cell_length: Fraction | int) -> bool:
    """Whether what reaches this far is a blow, and no shot."""
    return most <= _CELLS_OF_A_LONG_REACH * cell_length


def _shoots(game: Game, sheet: Sheet, deed: Deed) -> bool:
    if isinstance(deed, Action) and deed.with_weapon:
        deed = sheet.weapons.get(sheet.wielded or "", Weapon())
    if isinstance(deed, Weapon):
        return deed.ranged
    return not is_melee(reach_of(game, sheet, deed) or 0, game.map.cell_length)


def better_attack(game: Game, sheet: Sheet, length: Fraction) -> str | None:
    """One of `other_attacks`, if the usual one falls short, or would be a shot at the next cell."""

    def suits(deed: Deed, *, if_unknown: bool) -> bool:
        most, shoots = reach_of(game, sheet, deed), _shoots(game, sheet, deed)
        if length <= game.map.cell_length:
            return not shoots and (bool(most) or if_unknown)
        return length <= most if most else shoots or if_unknown

    if suits(deeds.usual_attack(game, sheet)[1], if_unknown=True):
        return None
    held = deeds.of_sheet(sheet)
    return next((name for name in other_attacks(game, sheet) if suits(held[name], if_unknown=False)), None)
